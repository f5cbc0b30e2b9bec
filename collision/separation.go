package collision

import (
	"math"

	"example.com/footfall/geom"
)

// A separation is how a segment, the core of a capsule, lies to a piece.
type separation struct {
	distance float64  // negative when the segment is in the piece
	point    geom.Vec // on the piece
	normal   geom.Vec // the way out
	edge     bool
}

// touching is the distance under which a direction between two points is noise.
const touching = 1e-7 // m

func (s *piece) separation(a, b geom.Vec) separation {
	switch s.kind {
	case spherePiece:
		return aroundCore(nearestOnSegment(geom.Vec{}, a, b), geom.Vec{}, s.b.X)
	case torusPiece:
		return s.torusSeparation(a, b)
	}
	near := s.sample(a, b, 0)
	if near.slope < -flatSlope {
		if far := s.sample(a, b, 1); far.slope <= 0 {
			near = far
		} else {
			near = s.minimise(a, b, near, far)
		}
	}
	gap := near.onSegment.Sub(near.onPiece)
	if s.kind == capsulePiece {
		return aroundCore(near.onSegment, near.onPiece, s.c.X)
	}
	distance := gap.Len()
	if distance < touching {
		return s.penetration(a, b, near.onPiece)
	}
	return separation{distance, near.onPiece, gap.Scale(1 / distance), near.edge}
}

// flatSlope lets a segment that is parallel to a face settle on its first end.
const flatSlope = 1e-12

// A sample is one point of a segment, paired with its nearest on a piece.
type sample struct {
	along              float64
	slope              float64 // of half the squared distance, along the segment
	onSegment, onPiece geom.Vec
	edge               bool
}

func (s *piece) sample(a, b geom.Vec, along float64) sample {
	m := sample{along: along, onSegment: a.Lerp(b, along)}
	if s.kind == torusPiece {
		m.onPiece = nearestOnRing(m.onSegment, s.b.X)
	} else {
		m.onPiece, m.edge = s.nearest(m.onSegment)
	}
	m.slope = m.onSegment.Sub(m.onPiece).Dot(b.Sub(a))
	return m
}

// minimise finds where the slope crosses zero between two samples. The slope is
// linear by parts against flat faces, so a secant step is often exact; every
// other step bisects, which bounds the rest.
func (s *piece) minimise(a, b geom.Vec, low, high sample) sample {
	best := low
	for i := range 64 {
		share := 0.5
		if i%2 == 0 {
			share = low.slope / (low.slope - high.slope)
		}
		best = s.sample(a, b, geom.Lerp(low.along, high.along, share))
		if math.Abs(best.slope) < flatSlope || high.along-low.along < 1e-11 {
			break
		}
		if best.slope < 0 {
			low = best
		} else {
			high = best
		}
	}
	return best
}

// torusSeparation looks at the segment in parts, since it can near a ring twice.
func (s *piece) torusSeparation(a, b geom.Vec) separation {
	const parts = 6
	last := s.sample(a, b, 0)
	best := aroundCore(last.onSegment, last.onPiece, s.b.Y)
	for i := 1; i <= parts && a != b; i++ {
		next := s.sample(a, b, float64(i)/parts)
		near := next
		if last.slope < 0 && next.slope > 0 {
			near = s.minimise(a, b, last, next)
		}
		if sep := aroundCore(near.onSegment, near.onPiece, s.b.Y); sep.distance < best.distance {
			best = sep
		}
		last = next
	}
	return best
}

// aroundCore returns the separation of p from a ball of a radius at core.
func aroundCore(p, core geom.Vec, radius float64) separation {
	n := p.Sub(core).UnitOr(geom.Vec{Y: 1})
	return separation{distance: p.Dist(core) - radius, point: core.AddScaled(n, radius), normal: n}
}

// penetration returns the shortest way out through a face, for a segment that
// meets the piece at point.
func (s *piece) penetration(a, b, point geom.Vec) separation {
	best := separation{distance: math.Inf(-1), point: point}
	face := func(normal geom.Vec, offset float64) {
		if d := min(a.Dot(normal), b.Dot(normal)) - offset; d > best.distance {
			best.distance, best.normal = d, normal
		}
	}
	slab := func(normal geom.Vec, half float64) {
		face(normal, s.a.Dot(normal)+half)
		face(normal.Neg(), half-s.a.Dot(normal))
	}
	switch s.kind {
	case trianglePiece:
		slab(s.normal, 0)
	case cylinderPiece:
		slab(geom.Vec{Y: 1}, s.b.Y)
		face(nearestOnRing(point, 1), s.b.X)
	case rampPiece:
		face(s.normal, 0)
		fallthrough
	default:
		slab(geom.Vec{Y: 1}, s.b.Y)
		slab(geom.Vec{X: 1}, s.b.X)
		slab(geom.Vec{Z: 1}, s.b.Z)
	}
	return best
}
