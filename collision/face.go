package collision

import "example.com/footfall/geom"

// A face is the flat side of a piece that a segment is farthest outside. The whole
// piece lies behind its plane, so that plane settles most questions with no search.
type face struct {
	normal geom.Vec
	gap    float64  // from the plane to the end below
	end    geom.Vec // the end of the segment that is nearer to the plane
}

// faceToward finds the face that a segment is farthest outside. It reports false for a curved piece.
func (s *piece) faceToward(a, b geom.Vec, f *face) bool {
	switch s.kind {
	case trianglePiece:
		n := s.normal
		toA, toB := a.Sub(s.a).Dot(n), b.Sub(s.a).Dot(n)
		if toA+toB < 0 {
			n = n.Neg()
			toA, toB = -toA, -toB
		}
		f.set(n, a, b, toA, toB)
	case boxPiece, rampPiece:
		p, q := a.Sub(s.a), b.Sub(s.a)
		half := s.b
		f.set(geom.Vec{Y: 1}, a, b, p.Y-half.Y, q.Y-half.Y)
		f.offer(geom.Vec{Y: -1}, a, b, -p.Y-half.Y, -q.Y-half.Y)
		f.offer(geom.Vec{X: 1}, a, b, p.X-half.X, q.X-half.X)
		f.offer(geom.Vec{X: -1}, a, b, -p.X-half.X, -q.X-half.X)
		f.offer(geom.Vec{Z: 1}, a, b, p.Z-half.Z, q.Z-half.Z)
		f.offer(geom.Vec{Z: -1}, a, b, -p.Z-half.Z, -q.Z-half.Z)
		if s.kind == rampPiece {
			f.offer(s.normal, a, b, p.Dot(s.normal), q.Dot(s.normal))
		}
	default:
		return false
	}
	return true
}

// set takes a face, given the distances from its plane to the ends of the segment.
func (f *face) set(normal, a, b geom.Vec, toA, toB float64) {
	if toB < toA-flatSlope {
		a, toA = b, toB
	}
	f.normal = normal
	f.end = a
	f.gap = toA
}

// offer is set, if the segment is farther outside this face than the last.
func (f *face) offer(normal, a, b geom.Vec, toA, toB float64) {
	if toA > f.gap && toB > f.gap {
		f.set(normal, a, b, toA, toB)
	}
}

// faceContains reports whether a point in the plane of a face is on that face.
func (s *piece) faceContains(p, normal geom.Vec) bool {
	if s.kind == trianglePiece {
		a := s.a.Sub(p)
		b := s.b.Sub(p)
		c := s.c.Sub(p)
		across := s.normal.Cross(a)
		return across.Dot(b) >= 0 && across.Dot(c) <= 0 && b.Cross(c).Dot(s.normal) >= 0
	}
	p = p.Sub(s.a)
	within := func(x, half float64) bool { return -half-planeSlack <= x && x <= half+planeSlack }
	return within(p.X, s.b.X) && within(p.Y, s.b.Y) && within(p.Z, s.b.Z) &&
		(s.kind == boxPiece || normal == s.normal || p.Dot(s.normal) <= 0)
}

// planeSlack forgives the rounding of a point that was put on a plane.
const planeSlack = 1e-12 // m

// A verdict is what a face's plane can tell of a sweep.
type verdict uint8

const (
	misses verdict = iota
	meets
	unsure // the piece is curved, or the capsule is by an edge or sunk in it
)

// sweepFace is sweep in closed form, where one face decides.
func (s *piece) sweepFace(p *path, m *impact) verdict {
	var f face
	if !s.faceToward(p.a, p.b, &f) || f.gap < p.radius-2*slop || f.gap < touching {
		return unsure
	}
	closing := -f.normal.Dot(p.move)
	free := max(f.gap-p.radius, 0)
	if closing <= free+slop || free >= float64(closing*m.fraction) {
		return misses
	}
	// The capsule must still be over the face once it has cut slop deep, or it only grazes an edge.
	t := (free + slop) / closing
	gap := f.gap - free - slop
	point := f.end.AddScaled(p.move, t).AddScaled(f.normal, -gap)
	if !s.faceContains(point, f.normal) {
		return unsure
	}
	m.fraction = free / closing
	m.set(gap, point, f.normal, false)
	return meets
}

// within finds how a segment lies to the piece, if they are no more than reach apart.
func (s *piece) within(a, b geom.Vec, reach float64, sep *separation) bool {
	var f face
	if s.faceToward(a, b, &f) && f.gap > touching {
		if f.gap > reach {
			return false
		}
		if point := f.end.AddScaled(f.normal, -f.gap); s.faceContains(point, f.normal) {
			sep.set(f.gap, point, f.normal, false)
			return true
		}
	}
	s.separate(a, b, sep)
	return sep.distance <= reach
}
