package collision

import (
	"math"

	"example.com/footfall/geom"
)

// nearest returns the point of a convex piece that is closest to p, which is p
// itself inside the piece, and whether that point is on an edge or a corner.
func (s *piece) nearest(p geom.Vec) (q geom.Vec, edge bool) {
	switch s.kind {
	case trianglePiece:
		return nearestOnTriangle(p, s.a, s.b, s.c)
	case capsulePiece:
		return nearestOnSegment(p, s.a, s.b), false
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
	x, y, z := q.X != p.X, q.Y != p.Y, q.Z != p.Z
	return q, x && y || z && (x || y)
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

func nearestOnTriangle(p, a, b, c geom.Vec) (geom.Vec, bool) {
	n := b.Sub(a).Cross(c.Sub(a))
	best, bestDist := geom.Vec{}, math.Inf(1)
	for _, side := range [...][2]geom.Vec{{a, b}, {b, c}, {c, a}} {
		if side[1].Sub(side[0]).Cross(p.Sub(side[0])).Dot(n) >= 0 {
			continue
		}
		q := nearestOnSegment(p, side[0], side[1])
		if d := q.Sub(p); d.Dot(d) < bestDist {
			best, bestDist = q, d.Dot(d)
		}
	}
	if !math.IsInf(bestDist, 1) {
		return best, true
	}
	return p.AddScaled(n, -p.Sub(a).Dot(n)/n.Dot(n)), false
}

func nearestOnSegment(p, a, b geom.Vec) geom.Vec {
	d := b.Sub(a)
	if d == (geom.Vec{}) {
		return a
	}
	return a.AddScaled(d, geom.Clamp(p.Sub(a).Dot(d)/d.Dot(d), 0, 1))
}

// nearestOnRing returns the closest point of the circle of a radius around Y.
func nearestOnRing(p geom.Vec, radius float64) geom.Vec {
	return geom.Vec{X: p.X, Z: p.Z}.UnitOr(geom.Vec{X: 1}).Scale(radius)
}
