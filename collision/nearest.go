package collision

import (
	"math"

	"example.com/footfall/geom"
)

// nearest returns the point of a convex piece that is closest to p, which is p
// itself inside the piece, and whether that point is on an edge or a corner. Of a
// capsule or a torus it takes the core.
func (s *piece) nearest(p geom.Vec) (q geom.Vec, edge bool) {
	switch s.kind {
	case trianglePiece:
		return s.nearestOnTriangle(p)
	case capsulePiece:
		return nearestOnSegment(p, s.a, s.b), false
	case torusPiece:
		return nearestOnRing(p, s.b.X), false
	case rampPiece:
		return nearestInRamp(p, s.b)
	case cylinderPiece:
		return nearestInCylinder(p, s.b.X, s.b.Y)
	}
	q, edge = nearestInBox(p.Sub(s.a), s.b)
	return q.Add(s.a), edge
}

func nearestInBox(p, half geom.Vec) (geom.Vec, bool) {
	q := geom.V(geom.Clamp(p.X, -half.X, half.X), geom.Clamp(p.Y, -half.Y, half.Y), geom.Clamp(p.Z, -half.Z, half.Z))
	outX := q.X != p.X
	outY := q.Y != p.Y
	outZ := q.Z != p.Z
	return q, outX && outY || outZ && (outX || outY) // outside on two axes, the nearest point is on an edge
}

func nearestInRamp(p, half geom.Vec) (geom.Vec, bool) {
	if float64(p.Y*half.X) <= float64(p.X*half.Y) { // under the slope, where it is a box
		if p.X >= -half.X && p.Y <= half.Y {
			return nearestInBox(p, half)
		}
	}
	slope := geom.Vec{X: half.X, Y: half.Y}
	along := p.Dot(slope) / slope.Dot(slope)
	q := slope.Scale(geom.Clamp(along, -1, 1))
	q.Z = geom.Clamp(p.Z, -half.Z, half.Z)
	return q, math.Abs(along) > 1 || q.Z != p.Z
}

func nearestInCylinder(p geom.Vec, radius, halfHeight float64) (geom.Vec, bool) {
	across := geom.Vec{X: p.X, Z: p.Z}
	q := across.Limit(radius)
	beside := q != across
	q.Y = geom.Clamp(p.Y, -halfHeight, halfHeight)
	return q, beside && q.Y != p.Y
}

func (s *piece) nearestOnTriangle(p geom.Vec) (best geom.Vec, edge bool) {
	bestSquared := math.Inf(1)
	from := &s.c
	for _, to := range [...]*geom.Vec{&s.a, &s.b, &s.c} {
		start := *from
		side := to.Sub(start)
		offset := p.Sub(start)
		from = to
		if side.Cross(offset).Dot(s.normal) >= 0 { // p is on the inner side of this edge
			continue
		}
		along := offset.Dot(side)
		length := side.Dot(side)
		if along > 0 && along < length {
			return start.AddScaled(side, along/length), true
		}
		if along > 0 {
			start = *to
		}
		if d := start.Sub(p); d.Dot(d) < bestSquared { // a corner, unless another side has the point
			best, bestSquared = start, d.Dot(d)
			edge = true
		}
	}
	if edge {
		return best, true
	}
	return p.AddScaled(s.normal, -p.Sub(s.a).Dot(s.normal)), false
}

func nearestOnSegment(p, a, b geom.Vec) geom.Vec {
	d := b.Sub(a)
	if d.IsZero() {
		return a
	}
	return a.AddScaled(d, geom.Clamp(p.Sub(a).Dot(d)/d.Dot(d), 0, 1))
}

// nearestOnRing returns the closest point of the circle of a radius around Y.
func nearestOnRing(p geom.Vec, radius float64) geom.Vec {
	return geom.Vec{X: p.X, Z: p.Z}.UnitOr(geom.Vec{X: 1}).Scale(radius)
}
