package collision

import "example.com/footfall/geom"

// A face is the flat side of a piece that a segment is farthest outside. The whole
// piece lies behind its plane, so that plane settles most questions with no search.
type face struct {
	normal geom.Vec
	gap    float64  // from the plane to the end below
	end    geom.Vec // the end of the segment that is nearer to the plane
}

// faceToward finds the face that a path's segment is farthest outside. It reports false for a curved piece.
func (s *piece) faceToward(p *path, f *face) bool {
	var best side
	switch s.kind {
	case trianglePiece:
		n := s.normal
		toA, toB := p.a.Sub(s.a).Dot(n), p.b.Sub(s.a).Dot(n)
		if toA+toB < 0 {
			n = n.Neg()
			toA, toB = -toA, -toB
		}
		best = sideAt(&s.normal, toA, toB)
		f.normal = n
	case boxPiece, rampPiece:
		a, b := p.a.Sub(s.a), p.b.Sub(s.a)
		half := &s.b
		best = sideAt(&boxNormals.top, a.Y-half.Y, b.Y-half.Y)
		best = best.or(&boxNormals.bottom, -a.Y-half.Y, -b.Y-half.Y)
		best = best.or(&boxNormals.right, a.X-half.X, b.X-half.X)
		best = best.or(&boxNormals.left, -a.X-half.X, -b.X-half.X)
		best = best.or(&boxNormals.front, a.Z-half.Z, b.Z-half.Z)
		best = best.or(&boxNormals.back, -a.Z-half.Z, -b.Z-half.Z)
		if s.kind == rampPiece {
			best = best.or(&s.normal, a.Dot(s.normal), b.Dot(s.normal))
		}
		f.normal = *best.normal
	default:
		return false
	}
	f.gap = best.gap
	f.end = p.a
	if best.atB {
		f.end = p.b
	}
	return true
}

var boxNormals = struct{ top, bottom, right, left, front, back geom.Vec }{
	top:    geom.Vec{Y: 1},
	bottom: geom.Vec{Y: -1},
	right:  geom.Vec{X: 1},
	left:   geom.Vec{X: -1},
	front:  geom.Vec{Z: 1},
	back:   geom.Vec{Z: -1},
}

// A side is a face while the best is being chosen. It is small enough to stay in registers.
type side struct {
	normal *geom.Vec
	gap    float64
	atB    bool // the segment's second end is the nearer to the plane
}

// sideAt describes a face, given the distances from its plane to the ends of the segment.
func sideAt(normal *geom.Vec, toA, toB float64) side {
	if toB < toA-flatSlope {
		return side{normal, toB, true}
	}
	return side{normal, toA, false}
}

// or returns another face instead, if the segment is farther outside that one.
func (s side) or(normal *geom.Vec, toA, toB float64) side {
	if toA > s.gap && toB > s.gap {
		return sideAt(normal, toA, toB)
	}
	return s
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
	if !s.faceToward(p, &f) || f.gap < p.radius-2*slop || f.gap < touching {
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

// within finds how a path's segment lies to the piece, if they are no more than reach apart.
func (s *piece) within(p *path, reach float64, sep *separation) bool {
	var f face
	if s.faceToward(p, &f) && f.gap > touching {
		if f.gap > reach {
			return false
		}
		if point := f.end.AddScaled(f.normal, -f.gap); s.faceContains(point, f.normal) {
			sep.set(f.gap, point, f.normal, false)
			return true
		}
		// Most pieces that get this far are out of reach, which shows with no root taken.
		const rounding = 1e-9
		onSegment, onPiece, _ := s.closest(p.a, p.b)
		if gap := onSegment.Sub(onPiece); gap.Dot(gap) > float64(reach*reach)+rounding {
			return false
		}
	}
	s.separate(p.a, p.b, sep)
	return sep.distance <= reach
}
