package movement

import (
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/streaming"
)

// rideAndBePushed brings the character from the world at the step's start into
// the world at its end.
func (b *Body) rideAndBePushed() {
	s := b.s
	if b.placed || s.crushed {
		return
	}
	if carriers := b.expectStep(); !carriers && s.carried.IsZero() {
		b.ride()
		if !b.room.holds(s.center) {
			b.separate()
		}
		return
	}
	drifts := b.driftsWithBase()
	parts := b.partsForPushes(drifts)
	if parts == 1 {
		b.moveWithWorld(drifts)
		return
	}
	start, end := b.start, b.end
	for part := 1.0; part <= parts && !s.crushed; part++ {
		b.setSpan(geom.Lerp(start, end, (part-1)/parts), geom.Lerp(start, end, part/parts))
		b.moveWithWorld(drifts)
	}
	b.setSpan(start, end)
}

// moveWithWorld carries and pushes the character through the present span of time.
func (b *Body) moveWithWorld(drifts bool) {
	s, from := b.s, b.shell()
	b.ride()
	if drifts && s.mode == Falling {
		s.center = s.center.AddScaled(s.carried, b.dt)
		b.rode = true
	}
	for handle, solid := range b.world.Around(from.Bounds().Union(b.shell().Bounds())) {
		b.nearBase = b.nearBase || solid.Carries()
		if solid.Moves() && handle != s.ground.Solid && !s.crushed {
			b.bePushed(handle, solid, from)
		}
	}
	if !s.crushed {
		b.separate()
	}
}

// driftsWithBase reports whether a character in the air should be carried by the
// velocity that it took from a base before it makes its own move, as a rider is.
// It then meets whatever moves with that base just as it would meet still ground.
// Among still solids the two moves are better taken as one.
func (b *Body) driftsWithBase() bool {
	s := b.s
	if s.mode != Falling || s.carried.IsZero() {
		return false
	}
	reach := b.shell().Bounds().Grow(float64((s.carried.Len() + s.velocity.Len()) * b.dt))
	for _, solid := range b.world.Around(reach) {
		if solid.Moves() {
			return b.driftIsClear()
		}
	}
	return false
}

// driftIsClear reports whether drifting first makes no difference to the still solids that the
// step meets. If it did, the character might go round a corner that is really in its way.
func (b *Body) driftIsClear() bool {
	s, shell := b.s, b.shell()
	drift := s.carried.Scale(b.dt)
	if _, blocked := b.query.Cast(shell, drift, standsStill); blocked {
		return false
	}
	own := s.velocity.AddScaled(b.Wish(), float64(b.set.Air.Acceleration*b.dt)).Scale(b.dt)
	before, _ := b.query.Cast(shell, own, standsStill)
	after, _ := b.query.Cast(shell.Shift(drift), own, standsStill)
	return before.Normal.Dist(after.Normal) < 1e-6
}

// ride moves the character with the solid that it stands on.
func (b *Body) ride() {
	s := b.s
	if s.mode != Walking {
		if s.HoldsLedge() {
			b.rideLedge()
		}
		return
	}
	base := streaming.Recall(b.world, s.ground.Solid, streaming.KeptAsBase)
	if base == nil {
		b.loseGround()
		return
	}
	b.rode = true
	b.noteSurface(base)
	if !base.Carries() {
		return
	}
	// Carrying the foot's centre keeps its gap to a base that tilts.
	foot, belt := s.Capsule().A, base.Belt.Flatten(s.ground.floor(s.up)).Scale(b.dt)
	carried := base.Carry(foot, b.start, b.end)
	s.ground.Point = base.Carry(s.ground.Point, b.start, b.end).Add(belt)
	if !base.Spin.IsZero() {
		turn := geom.Turn(base.Spin.Unit(), float64(base.Spin.Len()*b.dt))
		s.ground.Normal = turn.Apply(s.ground.Normal)
		b.turnWithBase(float64(base.Spin.Dot(s.up) * b.dt))
	}
	b.nearBase = true
	b.shove(carried.Sub(foot).Add(belt), s.ground.Normal)
	// What stopped it may be only a step, which it takes as it would when walking.
	if short := carried.Add(belt).Sub(s.Capsule().A).Flatten(s.up); short.Len() > restingDepth && !s.crushed {
		b.walkAside(short)
	}
}

// walkAside takes a level move that is not the character's own, over slopes and steps.
func (b *Body) walkAside(move geom.Vec) {
	s := b.s
	velocity, blocked := s.velocity, s.blocked
	strides := b.stridesFor(move)
	for left := strides; left > 0 && b.stride(move.Scale(1/strides)); {
		left--
	}
	s.velocity = velocity
	s.blocked = blocked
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
}

func (b *Body) turnWithBase(degreesLeft float64) {
	if s := b.s; !b.set.Movement.IgnoreBaseRotation {
		s.facing = geom.Turn(s.up, degreesLeft).Apply(s.facing).Flatten(s.up).Unit()
		s.spun -= degreesLeft
	}
}

// baseMemory is how long a character that has left its base behind keeps that base's frame.
// Much shorter, and a long jump between two decks would change its rules half way. With no
// limit, a slow fall from a fast lift would go on rising for ever.
const baseMemory = 3 // s

// forgetBase makes the vertical part of a lost base's velocity the character's own,
// once that base no longer matters. A game's mode has no use for it from the start.
func (b *Body) forgetBase() {
	s := b.s
	if s.mode == Walking || s.HoldsLedge() {
		return
	}
	if s.mode == Falling && (s.jump.aloft < baseMemory || b.nearBase) {
		return
	}
	up := s.gravity.Up()
	s.velocity = s.velocity.AddScaled(up, s.carried.Dot(up))
	s.carried = s.carried.Flatten(up)
}
