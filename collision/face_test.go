package collision

import (
	"math"
	"testing"

	"example.com/footfall/geom"
)

func (r random) flatPiece() *piece {
	size := r.vec(3).Add(geom.V(1.6, 1.6, 1.6))
	shapes := [...]*Shape{Box(size), Ramp(size), Stairs(size, 3), Mesh([]geom.Vec{r.vec(6), r.vec(6), r.vec(6)}, [][3]int{{0, 1, 2}})}
	return &shapes[r.IntN(len(shapes))].pieces[0]
}

// The search knows a piece only by its nearest points, so it shares no plane with the closed forms.
func TestClosedFormsAgreeWithTheSearch(t *testing.T) {
	r := seeded(2)
	var verdicts [unsure + 1]int
	for range 30000 {
		s, p := r.flatPiece(), path{a: r.vec(4), move: r.vec(5), radius: r.Float64() / 2}
		p.b = p.a.Add([...]geom.Vec{{}, {Y: 1}, r.vec(2)}[r.IntN(3)])

		var near separation
		want, reach := s.separation(p.a, p.b), r.Float64()
		if got := s.within(&p, reach, &near); got != (want.distance <= reach) || got && !alike(near, want) {
			t.Fatalf("%+v, %+v: within %v is %v, %+v; want %+v", s, p, reach, got, near, want)
		}

		limit := min(1, 2*r.Float64())
		closed, searched := impact{fraction: limit}, impact{fraction: limit}
		verdict, met := s.sweepFace(&p, &closed), s.sweep(&p, &searched)
		verdicts[verdict]++
		if verdict != unsure && (met != (verdict == meets) || !alike(closed.separation, searched.separation) || math.Abs(closed.fraction-searched.fraction) > 1e-6) {
			t.Fatalf("%+v, %+v: closed form %+v, search %+v", s, p, closed, searched)
		}
	}
	if min(verdicts[misses], verdicts[meets]) < 1000 {
		t.Errorf("too few were settled: %v", verdicts)
	}
}

func alike(a, b separation) bool {
	return math.Abs(a.distance-b.distance) < 1e-5 && a.point.Dist(b.point) < 1e-4 && a.normal.Dist(b.normal) < 1e-2
}
