package collision

import (
	"math"

	"example.com/footfall/geom"
)

// slop is how deep a sweep must cut to count as a hit. At zero, rounding makes
// the edge of a flush neighbour into a bump; much larger, and slow movement
// creeps into walls and is pushed out again.
const slop = 1e-6 // m

// curveSlop is how deep one straight stride may cut into the hollow side of a torus.
const curveSlop = 0.0004 // m

// A path is a capsule and its move, in the frame of a piece.
type path struct {
	a, b, move geom.Vec
	radius     float64
}

// An impact is the earliest hit so far on a path.
type impact struct {
	separation
	fraction float64
}

// sweep reports whether a path meets the piece sooner than m, and if so replaces m.
// A capsule that starts inside may move out, but not further in.
//
// Distance to a convex piece is convex along a line, so the tangent plane at each
// guess never overshoots, and against a flat face the first guess is exact.
func (s *piece) sweep(p *path, m *impact) bool {
	if s.kind == torusPiece {
		t, sep, met := s.sweepTorus(p.a, p.b, p.radius, p.move, m.fraction)
		if met {
			*m = impact{sep, t}
		}
		return met
	}
	var sep separation
	s.separate(p.a, p.b, &sep)
	rest := min(sep.distance, p.radius) // the distance at which it stops
	t := 0.0
	for i := 0; ; i++ {
		closing := -sep.normal.Dot(p.move)
		room := sep.distance - (rest - slop)
		if closing <= 0 || float64(closing*(1-t)) <= room {
			return false
		}
		touch := max(0, t+(sep.distance-rest)/closing)
		if touch >= m.fraction {
			return false
		}
		if room < slop/2 || i == 32 {
			m.fraction = touch
			m.set(sep.distance, sep.point, sep.normal, sep.edge)
			return true
		}
		t += room / closing
		shift := p.move.Scale(t)
		s.separate(p.a.Add(shift), p.b.Add(shift), &sep)
	}
}

// sweepTorus marches, because a tangent plane can overshoot inside the ring.
// Near the surface its strides are as long as the curve allows.
func (s *piece) sweepTorus(a, b geom.Vec, radius float64, move geom.Vec, limit float64) (float64, separation, bool) {
	length := move.Len()
	if length == 0 {
		return 0, separation{}, false
	}
	bend := max(s.b.X-s.b.Y-radius, 0.05)
	stride := max(min(math.Sqrt(2*curveSlop*bend), max(radius, s.b.Y)/2)/length, 1.0/1024)
	sep := s.separation(a, b)
	rest := min(sep.distance, radius)
	at := func(t float64) separation {
		shift := move.Scale(t)
		return s.separation(a.Add(shift), b.Add(shift))
	}
	t := 0.0
	for i := 0; t < limit && i < 2048; i++ {
		gap := sep.distance - rest
		closing := -sep.normal.Dot(move)
		if gap < slop && float64(closing*(1-t)) > slop {
			return t, sep, true
		}
		ahead := stride
		if closing > 0 && gap >= slop {
			ahead = min(ahead, gap/closing)
		}
		next := min(1, t+max(ahead, gap/length))
		sep = at(next)
		// Too deep means that another part of the capsule met the ring on the way.
		for j := 0; sep.distance < rest-2*curveSlop && j < 32; j++ {
			next = float64((t + next) / 2)
			sep = at(next)
		}
		t = next
	}
	return 0, sep, false
}
