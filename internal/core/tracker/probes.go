package tracker

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/core/streaming"
)

// probe chooses gravity from the surfaces near by. A committed goal decides; else
// the head, the movement probes or the feet; else a floor near by; else the setting.
func (t *Tracker) probe(s *State, b *Body, seconds float64) (change Change) {
	s.strength = t.Settings.Strength
	change.Swing = t.turnWithAnchor(s, b)
	if s.Committed() && t.holdGoal(s, b, seconds) {
		return change
	}
	if b.Grounded {
		change.Caught = t.probeOnGround(s, b, seconds)
		return change
	}
	s.ahead = ahead{}
	s.curved = false
	change.Caught = t.probeHead(s, b) || t.probeAround(s, b)
	if change.Caught {
		return change
	}
	before, anchored := s.up, s.anchor.solid
	t.probeFeetInAir(s, b)
	// Over a curve, down moves by no more than the body has gone round it.
	const tightestCurve = 1 // m
	if s.source == gravity.Feet && s.anchor.solid == anchored && before.Dist(s.up) <= float64(b.Velocity.Len()*seconds)/tightestCurve {
		change.Swing = geom.Between(before, s.up, b.Roll)
	}
	return change
}

// latch makes a surface gravity's anchor.
func (t *Tracker) latch(s *State, b *Body, by gravity.Source, at collision.Contact, up geom.Vec) {
	s.source, s.up = by, s.constrained(up, b)
	pose := t.World.Solid(at.Solid).PoseAt(t.Time)
	s.anchor = anchor{at.Solid, pose.ToLocal(at.Point), pose.Rotation.Inverse().Apply(s.up), b.distanceTo(at.Point)}
}

func (b *Body) distanceTo(point geom.Vec) float64 {
	c := &b.Capsule
	return max(0, min(point.Dist(c.A), point.Dist(c.B), point.Dist(b.center()))-c.Radius)
}

// turnWithAnchor keeps the last hit in its base's frame, and returns the swing of a rider.
func (t *Tracker) turnWithAnchor(s *State, b *Body) (swing geom.Rotation) {
	base := streaming.Recall(t.World, s.anchor.solid, streaming.KeptAsAnchor)
	if base == nil {
		s.anchor = anchor{}
		return swing
	}
	pose := base.PoseAt(t.Time)
	s.anchor.distance = b.distanceTo(pose.ToWorld(s.anchor.point))
	if base.Spin.IsZero() || !b.Grounded && !s.Committed() {
		return swing
	}
	up := s.constrained(pose.Rotation.Apply(s.anchor.up), b)
	if b.Grounded {
		swing = geom.Between(s.up, up, b.Roll)
		s.smoothed = swing.Apply(s.smoothed)
	}
	s.up = up
	return swing
}

// commit starts a turn onto a surface.
func (t *Tracker) commit(s *State, b *Body, by gravity.Source, at collision.Contact) {
	const belowAnyCosine = -2
	s.turn = turn{by: by, from: s.up, left: t.Probes.CatchTime, aligned: belowAnyCosine}
	s.ahead = ahead{}
	// A low wall ends before the turn onto it does, and the ledge cast is resting.
	s.ahead.ledge = t.Settings.Predictive && b.Grounded
	t.latch(s, b, by, at, at.Normal)
}

// holdGoal carries a turn on, and reports whether it still holds.
func (t *Tracker) holdGoal(s *State, b *Body, seconds float64) bool {
	turn, aligned := &s.turn, b.Up.Dot(s.up)
	turn.touched = turn.touched || b.Blocked.Normal.Dot(s.up) >= b.Walkable || b.Grounded && b.Ground.Normal.Dot(s.up) >= b.Walkable
	// Once it has touched, only having no room to turn can undo a catch.
	if !turn.touched || aligned <= turn.aligned {
		turn.left -= seconds
	}
	turn.aligned = aligned
	switch {
	case aligned >= t.Probes.Aligned && turn.touched:
		turn.by = gravity.None
		return false
	case turn.left <= 0:
		s.up = turn.from
		s.source = gravity.None
		s.anchor = anchor{}
		turn.by = gravity.None
	case turn.by == gravity.Head && !b.Grounded:
		// The head goes on watching the ceiling, which may curve or move.
		reach := float64(b.Capsule.A.Dist(b.Capsule.B)/2) + b.scaled(t.Probes.HeadReach)
		if hit, ok := t.castSphere(gravity.Head, b.center(), b.scaled(t.Probes.HeadRadius), s.up.Neg(), reach); ok && !hit.Edge && hit.Normal.Dot(s.up) > 0.9 {
			t.latch(s, b, gravity.Head, hit.Contact, hit.Normal)
		}
	}
	return true
}

// pushing is the cosine within which a character counts as heading into a surface.
// Nearer zero, brushing along a wall would climb it.
const pushing = 0.5

// canCatch reports whether a contact is a wall or a ceiling that the body could stand on.
func (t *Tracker) canCatch(s *State, b *Body, c collision.Contact) bool {
	return !c.Edge && c.Normal.Dot(s.up) < b.Walkable && t.latches(c.Solid) && s.allows(c.Normal, b)
}

// probeHead looks for a ceiling that the body is rising to, or has just met.
func (t *Tracker) probeHead(s *State, b *Body) bool {
	set := t.Probes
	hit, ok := t.castSphere(gravity.Head, b.spinePoint(set.HeadOrigin), b.scaled(set.HeadRadius), b.Up, b.scaled(set.HeadReach))
	arriving := b.Velocity.Dot(hit.Normal) < 0 || b.Blocked.Normal.Dot(hit.Normal) > 0.9
	caught := ok && arriving && hit.Normal.Dot(b.Up) < -pushing && t.canCatch(s, b, hit.Contact)
	if caught {
		t.commit(s, b, gravity.Head, hit.Contact)
	}
	return caught
}

// probeAround looks for a wall that the body is moving into, starting the way it is going.
func (t *Tracker) probeAround(s *State, b *Body) bool {
	set := t.Probes
	going := b.Wish.UnitOr(b.Velocity.Flatten(b.Up).Unit())
	sin, cos := geom.SinCos(set.MoveSlant)
	way := going.UnitOr(b.Forward)
	for _, out := range [...]geom.Vec{way, way.Cross(b.Up), b.Up.Cross(way), way.Neg()} {
		hit, ok := t.castSphere(gravity.Movement, b.center(), b.scaled(set.MoveRadius), out.Scale(cos).AddScaled(b.Up, sin), b.scaled(set.MoveReach))
		if !ok {
			continue
		}
		caught := -going.Dot(hit.Normal) > pushing && t.canCatch(s, b, hit.Contact) && t.roomOn(b, hit.Contact)
		if caught {
			t.commit(s, b, gravity.Movement, hit.Contact)
		}
		return caught
	}
	return false
}

// probeOnGround reports whether it has committed to a wall.
func (t *Tracker) probeOnGround(s *State, b *Body, seconds float64) bool {
	if !t.latches(b.Ground.Solid) {
		s.ahead = ahead{}
		t.letGo(s, b)
		return false
	}
	// The wall that blocked the last move stands in for the movement probes. A step never blocks.
	if wall := b.Blocked; -b.Wish.Unit().Dot(wall.Normal.Flatten(b.Up).Unit()) > pushing && t.canCatch(s, b, wall) {
		if !t.feetReach(b, wall) || !t.roomOn(b, wall) {
			return false
		}
		t.commit(s, b, gravity.Movement, wall)
		return true
	}
	before := s.up
	t.probeFeetOnGround(s, b)
	s.curved = before != s.up && before.Angle(s.up) > float64(tightCurve*seconds)
	if t.Settings.Predictive {
		return t.probeAhead(s, b, seconds)
	}
	s.ahead = ahead{}
	return false
}

// tightCurve is how quickly the surface must turn for easing to be left far behind it.
const tightCurve = 340 // °/s

// feetReach reports whether a wall comes down to the feet, as a lintel does not.
func (t *Tracker) feetReach(b *Body, wall collision.Contact) bool {
	if wall.Point.Dist(b.Capsule.A) < b.scaled(0.4) {
		return true
	}
	_, ok := t.castSphere(gravity.Feet, b.Capsule.A, float64(0.9*b.Capsule.Radius), wall.Normal.Flatten(b.Up).Unit().Neg(), b.scaled(1.2))
	return ok
}

// roomOn reports whether the body could stand on a wall without meeting the one opposite.
func (t *Tracker) roomOn(b *Body, wall collision.Contact) bool {
	radius := float64(0.9 * b.Capsule.Radius)
	height := b.Capsule.A.Dist(b.Capsule.B) + b.Capsule.Radius + b.Capsule.Radius
	hit, ok := t.castSphere(gravity.Head, b.Capsule.A, radius, wall.Normal, height-b.Capsule.A.Sub(wall.Point).Dot(wall.Normal)-radius)
	return !ok || hit.Normal.Dot(wall.Normal) > -0.9
}

// letGo returns gravity to the setting's direction.
func (t *Tracker) letGo(s *State, b *Body) {
	s.source = gravity.None
	s.up = s.constrained(t.defaultUp(), b)
	s.anchor = anchor{}
}
