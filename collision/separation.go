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

// set goes field by field. Here and in sweeps, results are written through pointers,
// since the compiler copies a struct in wider pieces than it wrote, which stalls the processor.
func (sep *separation) set(distance float64, point, normal geom.Vec, edge bool) {
	sep.distance = distance
	sep.point = point
	sep.normal = normal
	sep.edge = edge
}

func (s *piece) separation(a, b geom.Vec) (sep separation) {
	s.separate(a, b, &sep)
	return sep
}

func (s *piece) separate(a, b geom.Vec, sep *separation) {
	switch s.kind {
	case spherePiece:
		*sep = aroundCore(nearestOnSegment(geom.Vec{}, a, b), geom.Vec{}, s.b.X)
		return
	case torusPiece:
		*sep = s.torusSeparation(a, b)
		return
	}
	onSegment, onPiece, edge := s.closest(a, b)
	gap := onSegment.Sub(onPiece)
	switch distance := gap.Len(); {
	case s.kind == capsulePiece:
		*sep = aroundCore(onSegment, onPiece, s.c.X)
	case distance < touching:
		*sep = s.penetration(a, b, onPiece)
	default:
		sep.set(distance, onPiece, gap.Scale(1/distance), edge)
	}
}

// closest returns the points at which a segment and a convex piece are nearest.
func (s *piece) closest(a, b geom.Vec) (onSegment, onPiece geom.Vec, edge bool) {
	onPiece, edge = s.nearest(a)
	low := sample{0, a.Sub(onPiece).Dot(b.Sub(a))}
	if low.slope >= -flatSlope {
		return a, onPiece, edge
	}
	onPiece, edge = s.nearest(b)
	high := sample{1, b.Sub(onPiece).Dot(b.Sub(a))}
	if high.slope <= 0 {
		return b, onPiece, edge
	}
	return s.minimise(a, b, low, high)
}

// flatSlope lets a segment that is parallel to a face settle on its first end.
const flatSlope = 1e-12

// A sample is one point of a segment.
type sample struct {
	along float64
	slope float64 // of half the squared distance to the piece, along the segment
}

// minimise finds where the slope crosses zero between two samples. The slope is
// piecewise linear against flat faces, so a secant step is often exact; every
// other step bisects, which bounds the rest.
func (s *piece) minimise(a, b geom.Vec, low, high sample) (onSegment, onPiece geom.Vec, edge bool) {
	for i := range 64 {
		share := 0.5
		if i%2 == 0 {
			share = low.slope / (low.slope - high.slope)
		}
		next := sample{along: geom.Lerp(low.along, high.along, share)}
		onSegment = a.Lerp(b, next.along)
		onPiece, edge = s.nearest(onSegment)
		next.slope = onSegment.Sub(onPiece).Dot(b.Sub(a))
		if math.Abs(next.slope) < flatSlope || high.along-low.along < 1e-11 {
			break
		}
		if next.slope < 0 {
			low = next
		} else {
			high = next
		}
	}
	return onSegment, onPiece, edge
}

// torusSeparation looks at the segment in parts, since it can near a ring twice.
func (s *piece) torusSeparation(a, b geom.Vec) separation {
	const parts = 6
	onRing := nearestOnRing(a, s.b.X)
	best := aroundCore(a, onRing, s.b.Y)
	last := sample{0, a.Sub(onRing).Dot(b.Sub(a))}
	for i := 1; i <= parts && a != b; i++ {
		next := sample{along: float64(i) / parts}
		onSegment := a.Lerp(b, next.along)
		onRing = nearestOnRing(onSegment, s.b.X)
		next.slope = onSegment.Sub(onRing).Dot(b.Sub(a))
		if last.slope < 0 && next.slope > 0 {
			onSegment, onRing, _ = s.minimise(a, b, last, next)
		}
		if sep := aroundCore(onSegment, onRing, s.b.Y); sep.distance < best.distance {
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
