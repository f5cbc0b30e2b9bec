package tracker

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
)

// The capsule that ProbeSettings is written for.
const (
	nominalRadius = 0.34
	nominalSpine  = 1.76 - 2*nominalRadius // between the centres of its two ends
)

// scaled fits a radius or a reach to the size of a body.
func (b *Body) scaled(length float64) float64 {
	return float64(length*b.Capsule.Radius) / nominalRadius
}

// spinePoint returns the point that is some way above the centre, on a body of nominal size.
func (b *Body) spinePoint(height float64) geom.Vec {
	return b.Capsule.A.Lerp(b.Capsule.B, 0.5+height/nominalSpine)
}

func latchable(_ collision.Handle, s *collision.Solid) bool { return !s.NoLatch }

func (t *Tracker) latches(h collision.Handle) bool {
	s := t.World.Solid(h)
	return s != nil && !s.NoLatch
}

func (t *Tracker) castSphere(by gravity.Source, from geom.Vec, radius float64, direction geom.Vec, reach float64) (collision.Hit, bool) {
	return t.cast(by, collision.Capsule{A: from, B: from, Radius: radius}, direction, reach)
}

// cast returns a hit whose Fraction is a distance. A long cast goes in growing
// legs, so that it gathers only what lies before its first hit.
func (t *Tracker) cast(by gravity.Source, shape collision.Capsule, direction geom.Vec, reach float64) (hit collision.Hit, ok bool) {
	from := shape.A
	if !t.Settings.HighPrecision {
		shape.A = toSingle(shape.A)
		shape.B = toSingle(shape.B)
		direction = toSingle(direction)
	}
	gone := 0.0
	for !ok && gone < reach {
		leg := min(reach-gone, 2+float64(3*gone))
		hit, ok = t.Query.Cast(shape.Shift(direction.Scale(gone)), direction.Scale(leg), latchable)
		gone += float64(leg * hit.Fraction)
	}
	hit.Fraction = gone
	if ok && !t.Settings.HighPrecision {
		// A normal is the difference of two positions, and that is where the rounding shows.
		center := toSingle(hit.Point.AddScaled(hit.Normal, shape.Radius))
		hit.Point = toSingle(hit.Point)
		hit.Normal = center.Sub(hit.Point).UnitOr(hit.Normal)
	}
	t.Casts = append(t.Casts, gravity.Cast{By: by, From: from, To: from.AddScaled(direction, gone), Radius: shape.Radius, Hit: ok, Point: hit.Point})
	return hit, ok
}

// toSingle rounds a vector to single precision.
func toSingle(v geom.Vec) geom.Vec {
	return geom.V(float64(float32(v.X)), float64(float32(v.Y)), float64(float32(v.Z)))
}
