package movement

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// fall moves the character through the air for dt seconds. If it lands, it walks the rest.
func (b *Body) fall(dt float64) {
	b.fallBy(b.restWhileTurning(b.bend(b.steerInAir(dt))), dt)
	if b.s.mode != Walking {
		b.followCurve()
	}
}

// steerInAir applies the stick and gravity for dt seconds, and returns the move. While
// the body is still turning to gravity, the stick leads where it will once it has.
func (b *Body) steerInAir(dt float64) geom.Vec {
	s, up := b.s, b.s.gravity.Up()
	level := s.velocity.Flatten(up)
	goal := b.Wish().Scale(b.topSpeed())
	if up != s.up {
		turn := geom.Between(s.up, up, b.rollAxis())
		goal = turn.Apply(goal)
		b.driven = b.driven.Flatten(up).UnitOr(turn.Apply(b.driven).Unit()).Scale(b.driven.Len())
	}
	rate := b.airRate(level, goal)
	// Steering into a steep face would brake the slide down it.
	if !s.slope.IsZero() {
		downhill := s.slope.Flatten(up).Unit()
		if into := goal.Sub(level).Dot(downhill); into < 0 {
			goal = goal.AddScaled(downhill, -into)
		}
	}
	speed, rise := b.riseOrFall(s.velocity.Dot(up), dt)
	level, move := b.coastAndSteer(level, goal, rate, dt)
	s.velocity = level.AddScaled(up, speed)
	return b.withCarried(move.AddScaled(up, rise), dt)
}

// riseOrFall returns the vertical speed after dt seconds, and the rise. Gravity waits for a drive to end.
func (b *Body) riseOrFall(speed, dt float64) (after, rise float64) {
	if b.drivenFor <= 0 || b.drivenRise == 0 && speed >= TimeSlack { // a jump rises as ever through a level drive
		return b.arc(speed, dt)
	}
	driven := min(b.drivenFor, dt)
	if b.pausesThrough(driven) {
		return 0, 0
	}
	speed = b.drivenRise
	if b.drivenFor-driven < TimeSlack {
		speed = b.exitRise()
		b.s.jump.hanging = b.driveShape.Hangs
	}
	after, rise = b.arc(speed, dt-driven)
	return after, rise + float64(b.drivenRise*b.movingPart(driven))
}

// coastAndSteer is steer, after whatever part of dt the character coasts.
func (b *Body) coastAndSteer(velocity, goal geom.Vec, rate, dt float64) (after, move geom.Vec) {
	if b.coastFor <= 0 || b.drivenFor > 0 {
		return b.steer(b.set.Walk.Model, velocity, goal, rate, dt)
	}
	coasting := min(b.coastFor, dt)
	after, move = b.steer(b.set.Walk.Model, velocity, goal, rate, dt-coasting)
	return after, move.AddScaled(velocity, coasting)
}

// withCarried adds the velocity kept from a base, unless the base itself has
// already moved the character through this step.
func (b *Body) withCarried(move geom.Vec, dt float64) geom.Vec {
	if b.rode {
		return move
	}
	return move.AddScaled(b.s.carried, dt)
}

// fallBy takes a move of dt seconds through the air, and after a landing spends the rest on the ground.
func (b *Body) fallBy(move geom.Vec, dt float64) {
	s := b.s
	unspent := b.slideThroughAir(b.lessPush(move))
	s.jump.spendAirTime(float64(dt * (1 - unspent)))
	if s.mode != Walking {
		return
	}
	if b.bounce > 0 {
		b.springOff()
		b.slideThroughAir(b.steerInAir(float64(dt * unspent)))
		return
	}
	if rest := b.levelPart(move).Scale(unspent); !rest.IsZero() {
		b.walkBy(rest, float64(dt*unspent))
	}
}

// slideThroughAir takes a move, sliding along surfaces. If it lands it stops
// there, and returns the share of the move that is left.
func (b *Body) slideThroughAir(move geom.Vec) (unspent float64) {
	s := b.s
	faces := b.planes.inAir.emptied()
	var hit collision.Hit
	var surface geom.Vec // velocity of the last thing hit
	s.slope = geom.Vec{}
	unspent = 1
	for range maxSlides {
		path := b.deflect(faces, move.Scale(unspent))
		if !b.advance(path, nil, &hit) {
			break
		}
		unspent = float64(unspent * (1 - hit.Fraction))
		b.blockedBy(hit.Contact)
		if float64(path.Len()*hit.Fraction) > skin {
			faces.emptied()
		}
		if b.tryLand(&hit.Contact, move, faces) {
			return unspent
		}
		if hit.Edge && s.jump.arcing && b.nudgeRoundCorner(hit.Point, hit.Normal, move) {
			continue
		}
		faces.add(hit.Normal, 0)
		surface = b.world.Solid(hit.Solid).VelocityAt(hit.Point, b.end)
		if up := s.gravity.Up(); move.Dot(up) <= 0 && hit.Normal.Dot(up) > 1e-3 && hit.Normal.Dot(up) < b.slopeLimit.cos {
			s.slope = hit.Normal
		}
	}
	if faces.count > 0 {
		total := b.deflect(faces, s.velocity.Add(s.carried).Sub(surface))
		kept := faces.clip(s.carried.Sub(surface))
		s.velocity, s.carried = total.Sub(kept), kept.Add(surface)
	}
	return 0
}

// deflect returns what is left of a move or a velocity against some faces. A
// steep face never turns level motion into a climb, or it could be jumped up.
func (b *Body) deflect(faces *planes, v geom.Vec) geom.Vec {
	if faces.count == 0 || b.suspended() {
		return faces.clip(v)
	}
	up := b.s.gravity.Up()
	rise := v.Dot(up)
	var limits planes
	for _, n := range faces.normal[:faces.count] {
		if lean, out := n.Dot(up), n.Flatten(up); lean > -1e-3 && out.Len() > 1e-6 {
			// Rising, it may lean in as fast as the face falls back.
			limits.add(out.Unit(), -float64(max(rise, 0)*max(lean, 0))/out.Len())
		}
	}
	return faces.clip(limits.clip(v.Flatten(up)).AddScaled(up, rise))
}

// tryLand stands the character on what it hit, if that is ground.
func (b *Body) tryLand(c *collision.Contact, move geom.Vec, met *planes) bool {
	s := b.s
	// A body that has yet to turn to gravity rests on its side until it has.
	falling := move.Dot(s.gravity.Up()) <= 0
	upright := s.up.Dot(s.gravity.Up()) >= 0.7
	if b.suspended() || !upright || c.Normal.Dot(s.up) < -1e-3 || !falling && !b.Walkable(c.Normal) {
		return false
	}
	if !c.Edge && b.Walkable(c.Normal) && c.Normal.Dot(s.gravity.Up()) < b.slopeLimit.cos-limitSlack { // a wall, which it leans toward
		return false
	}
	var g ground
	if !b.support(c, falling, met, &g) {
		return false
	}
	before := s.velocity.Add(s.carried)
	b.stand(&g)
	relative := before.Sub(s.carried)
	s.velocity = b.levelPart(relative)
	s.jump = jumpState{buffer: s.jump.buffer}
	b.interrupt(ByLanding)
	b.Raise(Landed, max(0, -relative.Dot(s.gravity.Up())))
	return true
}
