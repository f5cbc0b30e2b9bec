package movement

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// rideAndBePushed brings the character from the world at the step's start into
// the world at its end.
func (b *Body) rideAndBePushed() {
	s := b.s
	if b.placed || s.crushed {
		return
	}
	carriers := b.expectStep()
	low, high := s.ends()
	if b.ride(); carriers || b.nearBase {
		b.meetCarriers(collision.Capsule{A: low, B: high, Radius: s.radius + skin})
	}
	if !s.crushed {
		b.separate()
	}
}

// meetCarriers lets each moving solid push the capsule, which began the step as from.
func (b *Body) meetCarriers(from collision.Capsule) {
	s := b.s
	for handle, solid := range b.world.Around(from.Bounds().Union(b.shell().Bounds())) {
		b.nearBase = b.nearBase || solid.Carries()
		if solid.Moves() && handle != s.ground.Solid && !s.crushed {
			b.bePushed(handle, solid, from)
		}
	}
}

// ride moves the character with the solid that it stands on.
func (b *Body) ride() {
	s := b.s
	if s.mode != Walking {
		return
	}
	base := b.world.Recall(s.ground.Solid, "base")
	if base == nil {
		b.loseGround()
		return
	}
	if b.rode = true; !base.Carries() {
		return
	}
	// Carrying the foot's centre keeps its gap to a base that tilts.
	foot, belt := s.Capsule().A, base.Belt.Flatten(s.ground.floor(s.up)).Scale(b.dt)
	carried := base.Carry(foot, b.start, b.end)
	s.ground.Point = base.Carry(s.ground.Point, b.start, b.end).Add(belt)
	if base.Spin != (geom.Vec{}) {
		turn := geom.Turn(base.Spin.Unit(), float64(base.Spin.Len()*b.dt))
		s.ground.Normal = turn.Apply(s.ground.Normal)
		b.turnWithBase(float64(base.Spin.Dot(s.up) * b.dt))
	}
	b.nearBase = true
	b.shove(carried.Sub(foot).Add(belt), s.ground.Normal)
	// What stopped it may be only a step, which it takes as it would when walking.
	if short := carried.Add(belt).Sub(s.Capsule().A).Flatten(s.up); short.Len() > restingDepth && !s.crushed {
		velocity, strides := s.velocity, b.stridesFor(short)
		for left := strides; left > 0 && b.stride(short.Scale(1/strides)); {
			left--
		}
		s.velocity, s.blocked = velocity, collision.Contact{}
	}
}

// loseGround lets a character whose ground has been unloaded fall with the speed that it
// had, unless other ground lies flush with it.
func (b *Body) loseGround() {
	if g := new(ground); b.findGround(2*skin, 0, g) {
		b.stand(g)
		b.ride()
		return
	}
	b.SetMode(Falling)
	b.s.jump.coyote = b.set.Jump.Coyote
	b.keepBaseVelocity()
}

func (b *Body) turnWithBase(degreesLeft float64) {
	if s := b.s; !b.set.Movement.IgnoreBaseRotation {
		s.facing = geom.Turn(s.up, degreesLeft).Apply(s.facing).Flatten(s.up).Unit()
		s.spun -= degreesLeft
	}
}

// bePushed sweeps the capsule's motion as a moving solid sees it, so that a fast,
// thin wall pushes the character instead of passing it. from is the capsule at
// the step's start.
func (b *Body) bePushed(handle collision.Handle, solid *collision.Solid, from collision.Capsule) {
	seen := from.Shift(solid.Carry(from.A, b.start, b.end).Sub(from.A))
	relative := b.shell().A.Sub(seen.A)
	hit, ok := b.query.Cast(seen, relative, func(h collision.Handle, _ *collision.Solid) bool { return h == handle })
	if !ok {
		return
	}
	s, depth := b.s, float64(-relative.Dot(hit.Normal)*(1-hit.Fraction))
	b.report(&hit.Contact)
	if s.mode == Walking && hit.Normal.Dot(s.up) < 0.999 && depth < s.radius/2 && b.stepOnto(hit.Contact, depth) {
		return
	}
	b.pushed = b.pushed.AddScaled(hit.Normal, depth)
	b.shove(hit.Normal.Scale(depth), hit.Normal)
	// In the air its own motion may yet carry it clear within this step.
	closing := solid.VelocityAt(hit.Point, b.end).Sub(s.Velocity()).Dot(hit.Normal)
	if s.mode == Walking || s.crushed || closing <= 0 || float64(s.Velocity().Dot(hit.Normal)*b.dt) > depth {
		return
	}
	if b.tryLand(&hit.Contact, s.up.Neg(), &planes{}) {
		b.rode = true
		b.shove(s.carried.Flatten(hit.Normal).Scale(b.dt), hit.Normal)
		return
	}
	s.velocity = s.velocity.AddScaled(hit.Normal, closing)
}

// stepOnto lifts the capsule over a moving step that has come some depth into it.
func (b *Body) stepOnto(step collision.Contact, depth float64) bool {
	s := b.s
	aside := step.Normal.Flatten(s.up).Scale(depth)
	s.center = s.center.Add(aside)
	_, stepped := b.stepUp(step, b.elevation(s.ground.Point), true)
	s.center = s.center.Sub(aside)
	return stepped
}

// shove moves the capsule for a solid whose surface has a normal, sliding along
// whatever stands still. If the surface would pass through its core, it is crushed.
func (b *Body) shove(move, normal geom.Vec) {
	goal := b.s.center.Add(move)
	var faces planes
	var hit collision.Hit
	for range maxSlides {
		if !b.advance(faces.clip(move), standsStill, &hit) {
			break
		}
		faces.add(hit.Normal, 0)
		move = move.Scale(1 - hit.Fraction)
	}
	if goal.Sub(b.s.center).Dot(normal) > b.s.radius {
		b.crush()
	}
}

func standsStill(_ collision.Handle, s *collision.Solid) bool { return !s.Moves() }

// lessPush returns a move without the part that a push has already supplied, so
// that running or flying ahead of a moving wall does not count its speed twice.
func (b *Body) lessPush(move geom.Vec) geom.Vec {
	if b.s.mode == Walking {
		b.pushed = b.pushed.Flatten(b.s.up)
	}
	if b.pushed == (geom.Vec{}) {
		return move
	}
	away := b.pushed.Unit()
	supplied := away.Scale(geom.Clamp(move.Dot(away), 0, b.pushed.Len()))
	b.pushed = b.pushed.Sub(supplied)
	return move.Sub(supplied)
}

// keepBaseVelocity hands the vertical part of a lost base's velocity to gravity.
func (b *Body) keepBaseVelocity() {
	if s := b.s; s.mode != Walking && s.carried != (geom.Vec{}) {
		up := s.gravity.Up()
		s.jump.lift = max(s.jump.lift, s.carried.Dot(up))
		s.velocity, s.carried = s.velocity.AddScaled(up, s.carried.Dot(up)), s.carried.Flatten(up)
	}
}

func (b *Body) crush() {
	s := b.s
	s.crushed, s.velocity, s.carried, s.climb = true, geom.Vec{}, geom.Vec{}, 0
	b.Raise(Crushed, 0)
}
