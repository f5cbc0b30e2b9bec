package tracker

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
)

// aheadRadius is that of the predictive casts: small, so that they meet faces and not edges.
const aheadRadius = 0.05 // m

// probeAhead makes the predictive casts, and reports whether it has committed to a wall.
func (t *Tracker) probeAhead(s *State, b *Body, seconds float64) bool {
	ahead := &s.ahead
	ahead.hold -= seconds
	if going := b.Velocity.UnitOr(b.Wish.Unit()); !going.IsZero() {
		ahead.heading, ahead.hold = going, t.Probes.HeadingHold
	} else if ahead.hold < 0 {
		ahead.heading = geom.Vec{}
		ahead.hold = 0
		ahead.wall = false
		ahead.ledge = false
		return false
	}
	// The way along the surface, which a leaning body's own level is not.
	way := geom.Between(b.Up, s.up, b.Roll).Apply(ahead.heading).Flatten(s.up).Unit()
	// A fast body or a slow tick must not pass what it is looking for.
	travel := float64(b.Velocity.Len() * seconds)
	feet := b.Capsule.A.AddScaled(s.up, -b.Capsule.Radius)
	blocked, arrived := t.probeWall(s, b, feet, way, travel)
	if !arrived {
		from := b.Capsule.A.AddScaled(way, max(b.scaled(t.Probes.LedgeAhead), travel+b.scaled(aheadRadius)))
		_, floor := t.castSphere(gravity.Ledge, from, b.scaled(aheadRadius), s.up.Neg(), b.Capsule.Radius+b.scaled(t.Probes.LedgeDepth-aheadRadius))
		// Once prepared it stays so while on an edge, since the cast is by then past it.
		ahead.ledge = !floor && !blocked || ahead.ledge && b.Ground.Edge
	}
	return s.Committed()
}

// probeWall leans the body toward a wall ahead, and on arriving commits to it if there is room.
func (t *Tracker) probeWall(s *State, b *Body, feet, way geom.Vec, travel float64) (blocked, arrived bool) {
	ahead, radius := &s.ahead, b.scaled(aheadRadius)
	reach, steep := max(b.scaled(t.Probes.WallReach), travel+b.Capsule.Radius), b.Walkable
	full := reach
	if ahead.wall {
		reach, steep = float64(reach*t.Probes.Hysteresis), min(float64(steep*t.Probes.Hysteresis), 0.95)
	}
	height := b.Capsule.A.Dist(b.Capsule.B) + b.Capsule.Radius
	low, lowHit := t.castSphere(gravity.Wall, feet.AddScaled(s.up, min(b.StepHeight+float64(2*radius), height)), radius, way, reach-radius)
	high, highHit := t.castSphere(gravity.Wall, feet.AddScaled(s.up, height), radius, way, reach-radius)
	// Two hits on one face are a wall. A step stops neither, and stairs stop them far apart.
	ahead.wall = lowHit && highHit && !low.Edge && low.Normal.Dot(s.up) < steep && s.allows(low.Normal, b) &&
		-way.Dot(low.Normal.Flatten(s.up).Unit()) > pushing && sameFace(low, high, b.Capsule.Radius)
	if !ahead.wall {
		return lowHit, false
	}
	gap := b.Capsule.A.Sub(low.Point).Dot(low.Normal) - b.Capsule.Radius
	if gap < min(travel, b.scaled(0.1)) && -b.Wish.Dot(low.Normal) > 0 {
		ahead.wall = t.roomOn(b, low.Contact)
		if ahead.wall {
			t.commit(s, b, gravity.Wall, low.Contact)
		}
		return true, true
	}
	// Half way is as far as it can lean with the floor still under its feet.
	furthest := min(float64(s.up.Angle(low.Normal)/2), b.steepest()-1)
	nearness := geom.Clamp(1-(gap-travel)/(full-b.Capsule.Radius+1e-6), 0, 1)
	ahead.lean = geom.Toward(s.up, s.constrained(low.Normal, b), b.Roll, float64(furthest*nearness)).Apply(s.up)
	s.source = gravity.Wall
	return true, false
}

func sameFace(a, b collision.Hit, tolerance float64) bool {
	off := b.Point.Sub(a.Point).Dot(a.Normal)
	return a.Normal.Dot(b.Normal) > sharpestSwing && off < tolerance && off > -tolerance/2
}

// greatestLag is how far up may trail the feet round an edge. Easing alone would
// let a sprint outrun it, and fly off.
const greatestLag = 20 // °

// curveLag is the same for a curved face. It is greater, so that easing alone serves most curves.
const curveLag = 30 // °

// roundEdge swings gravity round an edge that the ledge cast has prepared for,
// as the feet pass over it.
func (t *Tracker) roundEdge(s *State, b *Body) geom.Rotation {
	overTheTop := s.Committed() && b.Ground.Solid == s.anchor.solid
	onEdge := b.Grounded && b.Ground.Edge && (b.OverDrop || s.ahead.rounding || overTheTop) && t.Clings(s, b)
	arrived := s.ahead.rounding && b.Grounded && !b.Ground.Edge && t.latches(b.Ground.Solid)
	s.ahead.rounding = onEdge
	if !onEdge && !arrived {
		return t.roundCurve(s, b)
	}
	s.turn.by = gravity.None
	t.latch(s, b, gravity.Ledge, b.Ground, b.Ground.Normal)
	return s.toward(b.Up, s.up, b, max(0, b.Up.Angle(s.up)-greatestLag))
}

// strideTurn is the most that a surface can turn under the round foot in one stride.
const strideTurn = 17 // °

// roundCurve keeps up from trailing a curved face by so much that the next stride would
// find it too steep. It does so on any face that falls away ahead, and on a tight hollow.
func (t *Tracker) roundCurve(s *State, b *Body) geom.Rotation {
	if !b.Grounded || b.Ground.Edge || s.Committed() || !s.curved && b.Velocity.Dot(b.Ground.Normal) <= 0 {
		return geom.Rotation{}
	}
	lag := geom.Clamp(b.steepest()-strideTurn, 0, curveLag)
	if b.Up.Angle(b.Ground.Normal) <= lag || !t.Clings(s, b) {
		return geom.Rotation{}
	}
	t.latch(s, b, gravity.Feet, b.Ground, b.Ground.Normal)
	return s.toward(b.Up, s.up, b, max(0, b.Up.Angle(s.up)-lag))
}

// steepest returns the angle of the steepest slope that the body stands on.
func (b *Body) steepest() float64 {
	return geom.Atan2(math.Sqrt(1-float64(b.Walkable*b.Walkable)), b.Walkable)
}
