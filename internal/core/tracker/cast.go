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

// wide scales a radius or a reach to a body.
func (b *Body) wide(length float64) float64 { return float64(length*b.Capsule.Radius) / nominalRadius }

// along returns the point that is some way above the centre, on a body of nominal size.
func (b *Body) along(height float64) geom.Vec {
	return b.Capsule.A.Lerp(b.Capsule.B, 0.5+height/nominalSpine)
}

func latchable(_ collision.Handle, s *collision.Solid) bool { return !s.NoLatch }

func (t *Tracker) latches(h collision.Handle) bool {
	s := t.World.Solid(h)
	return s != nil && !s.NoLatch
}

func (t *Tracker) sphere(by gravity.Source, from geom.Vec, radius float64, direction geom.Vec, reach float64) (collision.Hit, bool) {
	return t.cast(by, collision.Capsule{A: from, B: from, Radius: radius}, direction, reach)
}

// cast returns a hit whose Fraction is a distance. A long cast goes in growing
// legs, so that it gathers only what lies before its first hit.
func (t *Tracker) cast(by gravity.Source, shape collision.Capsule, direction geom.Vec, reach float64) (hit collision.Hit, ok bool) {
	from := shape.A
	if !t.Settings.HighPrecision {
		shape.A, shape.B, direction = single(shape.A), single(shape.B), single(direction)
	}
	gone := 0.0
	for !ok && gone < reach {
		leg := min(reach-gone, 2+float64(3*gone))
		hit, ok = t.Query.Cast(shape.Shift(direction.Scale(gone)), direction.Scale(leg), latchable)
		gone += float64(leg * hit.Fraction)
	}
	if hit.Fraction = gone; ok && !t.Settings.HighPrecision {
		// A normal is the difference of two positions, and that is where the rounding shows.
		center := single(hit.Point.AddScaled(hit.Normal, shape.Radius))
		hit.Point = single(hit.Point)
		hit.Normal = center.Sub(hit.Point).UnitOr(hit.Normal)
	}
	t.Casts = append(t.Casts, gravity.Cast{By: by, From: from, To: from.AddScaled(direction, gone), Radius: shape.Radius, Hit: ok, Point: hit.Point})
	return hit, ok
}

func single(v geom.Vec) geom.Vec {
	return geom.V(float64(float32(v.X)), float64(float32(v.Y)), float64(float32(v.Z)))
}
