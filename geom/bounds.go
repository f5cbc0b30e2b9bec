package geom

import "math"

// Bounds is a box aligned with the axes.
type Bounds struct{ Min, Max Vec }

// Span returns the bounds of two points.
func Span(a, b Vec) Bounds { return Bounds{lower(a, b), upper(a, b)} }

// Union returns the bounds of b and c together.
func (b Bounds) Union(c Bounds) Bounds { return Bounds{lower(b.Min, c.Min), upper(b.Max, c.Max)} }

// Grow returns b with a margin added on every side.
func (b Bounds) Grow(margin float64) Bounds {
	margin = float64(margin) // a caller's product must not fuse with the sums
	m := Vec{margin, margin, margin}
	return Bounds{b.Min.Sub(m), b.Max.Add(m)}
}

// Shift returns b moved by d.
func (b Bounds) Shift(d Vec) Bounds { return Bounds{b.Min.Add(d), b.Max.Add(d)} }

// Center returns the middle of b.
func (b Bounds) Center() Vec { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns the lengths of b's sides.
func (b Bounds) Size() Vec { return b.Max.Sub(b.Min) }

// Overlaps reports whether b and c share a point.
func (b *Bounds) Overlaps(c *Bounds) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// Contains reports whether all of c lies in b.
func (b *Bounds) Contains(c *Bounds) bool {
	return b.Min.X <= c.Min.X && c.Max.X <= b.Max.X &&
		b.Min.Y <= c.Min.Y && c.Max.Y <= b.Max.Y &&
		b.Min.Z <= c.Min.Z && c.Max.Z <= b.Max.Z
}

// Holds reports whether a point lies in b.
func (b *Bounds) Holds(p Vec) bool {
	return b.Min.X <= p.X && p.X <= b.Max.X &&
		b.Min.Y <= p.Y && p.Y <= b.Max.Y &&
		b.Min.Z <= p.Z && p.Z <= b.Max.Z
}

// Transformed returns the bounds of b once t has placed it in the world.
func (b Bounds) Transformed(t Transform) Bounds {
	if t.Rotation == (Rotation{}) {
		return b.Shift(t.At)
	}
	half := b.Size().Scale(0.5)
	center := t.ToWorld(b.Center())
	var reach Vec
	for _, edge := range [...]Vec{{X: half.X}, {Y: half.Y}, {Z: half.Z}} {
		e := t.Rotation.Apply(edge)
		reach = reach.Add(Vec{math.Abs(e.X), math.Abs(e.Y), math.Abs(e.Z)})
	}
	return Bounds{center.Sub(reach), center.Add(reach)}
}

// lower and upper avoid min and max, whose care for NaN and -0 is slow.
func lower(a, b Vec) Vec {
	if b.X < a.X {
		a.X = b.X
	}
	if b.Y < a.Y {
		a.Y = b.Y
	}
	if b.Z < a.Z {
		a.Z = b.Z
	}
	return a
}

func upper(a, b Vec) Vec {
	if b.X > a.X {
		a.X = b.X
	}
	if b.Y > a.Y {
		a.Y = b.Y
	}
	if b.Z > a.Z {
		a.Z = b.Z
	}
	return a
}
