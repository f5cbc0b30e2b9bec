package tracker

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
)

// unlimited stands in for an unlimited latch distance.
const unlimited = 1e4 // m

func (t *Tracker) latchReach(b *Body) float64 {
	if t.Probes.LatchDistance <= 0 {
		return unlimited
	}
	// The setting counts from the feet, and the cast starts above them.
	return t.Probes.LatchDistance + b.spinePoint(-t.Probes.FeetOrigin).Dist(b.Capsule.A) + b.Capsule.Radius - b.scaled(t.Probes.FeetRadius)
}

// findAnchor casts a small sphere down the raw direction. Aiming along the smoothed
// one would feed the easing back into its own goal.
func (t *Tracker) findAnchor(s *State, b *Body) (collision.Hit, bool) {
	return t.castSphere(gravity.Feet, b.spinePoint(-t.Probes.FeetOrigin), b.scaled(t.Probes.FeetRadius), s.up.Neg(), t.latchReach(b))
}

// confirm casts the lower part of the body, a little thinner, against an up.
func (t *Tracker) confirm(b *Body, up geom.Vec, reach float64) (collision.Hit, bool) {
	low := collision.Capsule{A: b.Capsule.A, B: b.spinePoint(-t.Probes.FeetOrigin), Radius: float64(0.9 * b.Capsule.Radius)}
	return t.cast(gravity.Feet, low, up.Neg(), reach)
}

// probeFeetOnGround follows the surface underfoot.
func (t *Tracker) probeFeetOnGround(s *State, b *Body) {
	anchor, anchored := t.findAnchor(s, b)
	under, ok := t.confirm(b, s.up, b.Capsule.Radius)
	standsOn := func(h collision.Hit) bool { return !h.Edge && h.Normal.Dot(s.up) >= min(b.Walkable, pushing) }
	switch {
	case s.ahead.rounding:
		t.roundEdge(s, b)
	case !ok:
		t.latch(s, b, gravity.Floor, b.Ground, s.up)
	case standsOn(under) && under.Normal.Dot(s.up) >= b.Walkable:
		t.latch(s, b, gravity.Feet, under.Contact, under.Normal)
	// An edge has no direction of its own, so stairs do not rock the body. The face
	// beyond takes over half way round, and then the same test keeps it from going back.
	case anchored && standsOn(anchor) && anchor.Point.Dist(under.Point) < b.StepHeight+float64(2*b.Capsule.Radius) &&
		(anchor.Normal.Dot(under.Normal) > s.up.Dot(under.Normal) || isTread(anchor, under)):
		t.latch(s, b, gravity.Feet, anchor.Contact, anchor.Normal)
	default:
		t.latch(s, b, gravity.Feet, under.Contact, s.up)
	}
}

// isTread reports whether the anchor is a floor below an edge, and not a face that
// meets it. That rights a body which came onto stairs from a slope.
func isTread(anchor, edge collision.Hit) bool {
	return edge.Point.Sub(anchor.Point).Dot(anchor.Normal) > 0.02
}

// probeFeetInAir finds what the body would come down on.
func (t *Tracker) probeFeetInAir(s *State, b *Body) {
	anchor, ok := t.findAnchor(s, b)
	if !ok {
		s.source = gravity.Floor
		if s.anchor.solid == (collision.Handle{}) || s.anchor.distance > t.Probes.FloorDistance {
			t.letGo(s, b)
		}
		return
	}
	up := s.up
	// A face counts only if falling straight at it would really end on it.
	if !anchor.Edge && anchor.Normal.Dot(s.up) > 0.2 {
		again, ok := t.confirm(b, anchor.Normal, float64(2*anchor.Fraction)+b.Capsule.Radius)
		if ok && !again.Edge && again.Solid == anchor.Solid && again.Normal.Dot(anchor.Normal) > sharpestSwing {
			// Over a curve each cast overshoots the last by one ratio; this is where they would settle.
			ratio := again.Normal.Dist(anchor.Normal) / max(anchor.Normal.Dist(s.up), 1e-9)
			up = again.Normal.AddScaled(anchor.Normal, min(ratio, 10)).Unit()
		}
	}
	t.latch(s, b, gravity.Feet, anchor.Contact, up)
}
