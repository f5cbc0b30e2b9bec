package movement

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
)

// maxSlides bounds the casts of one move. A corner of three surfaces with a step
// in it needs about six; the rest serve curved walls.
const maxSlides = 12

// maxStrides bounds the parts of one step's walk, whatever the speed.
const maxStrides = 512

// longestStride keeps a wide body from taking several stairs for one drop.
const longestStride = 0.2 // m

// walk moves the character over the ground for dt seconds.
func (b *Body) walk(dt float64) {
	s := b.s
	var skid geom.Vec
	steering := dt
	if b.skidRate > 0 && b.drivenFor <= 0 {
		skid, steering = b.skid(dt)
	}
	velocity, goal := s.velocity.Flatten(s.up), b.Wish().Scale(b.topSpeed())
	var move geom.Vec
	s.velocity, move = b.steer(b.set.Walk.Model, velocity, goal, float64(b.groundRate(velocity, goal)*b.grip()), steering)
	b.walkBy(b.lessPush(move.Add(skid)), dt)
}

// skid slows the character along its course, and returns the move and the part of dt that is left for steering.
func (b *Body) skid(dt float64) (move geom.Vec, left float64) {
	s := b.s
	velocity := s.velocity.Flatten(s.up)
	rate := float64(b.skidRate * b.grip())
	seconds := geom.Clamp((velocity.Len()-b.skidUntil)/rate, 0, dt)
	s.velocity, move = b.approach(DirectModel, velocity, geom.Vec{}, rate, seconds)
	return move, dt - seconds
}

// walkBy takes a level move over the ground, in strides of half a radius so that
// none passes over a step or a ledge. If the ground ends, it falls the rest.
func (b *Body) walkBy(move geom.Vec, dt float64) {
	s := b.s
	strides := b.stridesFor(move)
	stride := move
	if strides > 1 {
		stride = move.Scale(1 / strides)
	}
	for left := strides - 1; left >= 0; left-- {
		before := s.center
		if !b.stride(stride) {
			b.leaveLedge(stride.Scale(left), float64(dt*left)/strides)
			return
		}
		if s.center == before {
			break
		}
		if s.gravity.Bends() || s.gravity.Mode() == gravity.Probes {
			stride = b.followCurve().Apply(stride)
		}
	}
	b.report(&s.ground.Contact)
	s.climb = climbOver(s.ground.floor(s.up), s.up, s.velocity)
}

func (b *Body) stridesFor(move geom.Vec) float64 {
	s := b.s
	longest := min(float64(s.radius/2), longestStride)
	// Round a curve each stride is also a turn. Under probes a curve may begin anywhere
	// in a long move, and a body that trails its ground may be on one already.
	mayCurve := s.gravity.Mode() == gravity.Probes && (move.Dot(move) > longest*longest || s.ground.Normal.Dot(s.up) < uprightCos)
	if mayCurve || s.gravity.Bends() {
		longest = min(float64(s.radius/4), longestStride)
	}
	if move.Dot(move) <= longest*longest {
		return 1
	}
	return geom.Clamp(math.Ceil(move.Len()/longest), 1, maxStrides)
}

// climbOver returns the rise that goes with a level move over a floor.
func climbOver(floor, up, level geom.Vec) float64 {
	rise, lean := -floor.Dot(level), floor.Dot(up)
	if lean == 1 { // most floors are level, and the whole move would wait for the division
		return rise
	}
	return rise / lean
}

// stride takes one short move and finds the ground again, or reports that there
// is none. A step up that leads to no footing is taken back.
func (b *Body) stride(move geom.Vec) bool {
	s := b.s
	center := s.center
	velocity := s.velocity
	asked := move
	trailing := (s.righting || s.gravity.Mode() == gravity.Probes) && !move.IsZero()
	if trailing {
		// Up is only trailing the surface, so the speed is along the surface.
		move = move.Scale(move.Len() / move.AddScaled(s.up, climbOver(s.ground.floor(s.up), s.up, move)).Len())
	}
	steps := b.slideOverGround(move, maxSlides)
	if from := s.ground; b.keepToGround(center, move) {
		if from.Solid != s.ground.Solid && !move.IsZero() && b.strays() {
			s.center, s.velocity = center, geom.Vec{}
			b.stand(&from)
		} else if trailing && !from.Edge && from.Normal != s.ground.Normal {
			b.takeBackOvershoot(center, asked)
		}
		return true
	}
	for steps > 0 { // only the last may have been the bad one
		s.center, s.velocity = center, velocity
		steps = b.slideOverGround(move, steps-1)
		if b.keepToGround(center, move) {
			return true
		}
	}
	return false
}

// takeBackOvershoot shortens a stride round a tight curve to the length that was asked for.
// Coming down along an up that trails the surface adds to it, and more so at a slow tick rate.
func (b *Body) takeBackOvershoot(from, asked geom.Vec) {
	s := b.s
	excess := s.center.Dist(from)/asked.Len() - 1
	if s.ground.Edge || excess < 0.002 || excess > 0.25 { // too little to matter, or a step down
		return
	}
	there, velocity := s.center, s.velocity
	back := asked.Scale(-excess * s.ground.Normal.Dot(s.up))
	b.slideOverGround(back, 0)
	s.velocity = velocity
	if !b.keepToGround(there, back) {
		s.center = there
	}
}

// slideOverGround moves along the floor, up slopes and at most some steps, and along walls. It returns the steps that it took.
func (b *Body) slideOverGround(move geom.Vec, mostSteps int) (steps int) {
	s := b.s
	floor, footing := s.ground.floor(s.up), b.elevation(s.ground.Point)
	if !b.Walkable(floor) { // gravity has turned since it stood here, and it may climb no further
		floor = s.up
	}
	walls, limits := b.planes.walls.emptied(), b.planes.level.emptied()
	var hit collision.Hit
	var receding geom.Vec // the velocity of a wall that is moving away
	for range maxSlides {
		// Always clipping the move that was asked for, never an already clipped
		// one, is what lets a corner come to rest.
		level := limits.clip(move)
		if level.Dot(level) < 1e-20 {
			break
		}
		path := level.AddScaled(s.up, climbOver(floor, s.up, level))
		if !b.advance(path, nil, &hit) {
			break
		}
		move = move.Scale(1 - hit.Fraction)
		if float64(path.Len()*hit.Fraction) > skin {
			walls.emptied() // it may have left them behind
		}
		if b.Walkable(hit.Normal) && !b.tooTall(hit.Contact, footing) {
			floor, footing = hit.Normal, b.elevation(hit.Point)
		} else if top, ok := b.stepUp(hit.Contact, footing, steps < mostSteps); ok {
			floor = s.up
			footing = top
			steps++
		} else {
			walls.add(hit.Normal, 0)
			b.blockedBy(hit.Contact)
			away := hit.Normal.Flatten(s.up).Unit().Neg()
			receding = away.Scale(max(0, b.world.Solid(hit.Solid).VelocityAt(hit.Point, b.end).Sub(s.carried).Dot(away)))
		}
		walls.across(floor, s.up, limits)
	}
	s.velocity = limits.clip(s.velocity.Sub(receding)).Add(receding)
	return steps
}

// keepToGround brings the capsule down to the ground after a move that began at from.
func (b *Body) keepToGround(from, move geom.Vec) bool {
	s := b.s
	aloft := s.center
	// A slope may fall away by this much within the move, whatever the snap distance.
	slopeDrop := float64(move.Len()*b.slopeLimit.rise) + skin
	risen := max(0, b.elevation(aloft)-b.elevation(from))
	g := new(ground)
	if !b.findGround(b.set.Walk.Snap+slopeDrop+risen, float64(s.radius/2), g) {
		return false
	}
	if b.tooDeep(g, b.elevation(from)-b.elevation(s.center), slopeDrop) || b.runsOff(g) {
		s.center = aloft
		return false
	}
	b.stand(g)
	return true
}

// tooDeep reports whether new ground, which the capsule has sunk some way to reach, is too far
// below the old to walk down to. A slope could account for as much as slopeDrop of that way.
func (b *Body) tooDeep(g *ground, sunk, slopeDrop float64) bool {
	old, snap := &b.s.ground, b.set.Walk.Snap+limitSlack
	if b.elevation(old.Point)-b.elevation(g.Point) <= snap || sunk <= slopeDrop {
		return false
	}
	// A wide foot passes from a stair to the floor over the stairs between.
	return !old.Edge || sunk > snap || b.overDrop(old.Contact)
}

// runsOff reports whether the character is leaving a ledge too fast to roll round
// its edge. Following the round foot down would feel like being sucked over.
func (b *Body) runsOff(g *ground) bool {
	if !g.Edge || g.wedged {
		return false
	}
	outward := b.s.velocity.Dot(g.Normal.Flatten(b.s.up).Unit())
	if outward <= 0 || float64(outward*outward) <= float64(b.s.gravity.Strength()*b.s.radius) {
		return false
	}
	return !b.clings(g.Contact) && b.overDrop(g.Contact)
}

// overDrop reports whether an edge has no floor within the snap distance below it.
func (b *Body) overDrop(edge collision.Contact) bool {
	_, found := b.groundBeside(edge, b.set.Walk.Snap)
	return !found
}

// leaveLedge spends what is left of a walk, in distance and time, in the air.
func (b *Body) leaveLedge(move geom.Vec, dt float64) {
	b.SetMode(Falling)
	b.s.jump.coyote = b.set.Jump.Coyote - dt + TimeSlack
	if b.drivenFor > 0 {
		dt = 0
	}
	speed, drop := b.arc(0, dt)
	b.s.velocity = b.s.velocity.AddScaled(b.s.gravity.Up(), speed)
	b.slideThroughAir(move.AddScaled(b.s.gravity.Up(), drop))
}
