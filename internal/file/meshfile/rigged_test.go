package meshfile

import (
	"math"
	"testing"

	"example.com/footfall/geom"
)

func TestEachInterpolationFollowsItsFormula(t *testing.T) {
	// The spline's keys and tangents are those of t³, which it must then be.
	for how, test := range map[interpolation]struct {
		values [][4]float32
		want   func(t float64) float64
	}{
		stepped:     {[][4]float32{{1}, {27}}, func(float64) float64 { return 1 }},
		linear:      {[][4]float32{{1}, {27}}, func(t float64) float64 { return 1 + 13*(t-1) }},
		cubicSpline: {[][4]float32{{3}, {1}, {3}, {27}, {27}, {27}}, func(t float64) float64 { return t * t * t }},
	} {
		clip := Clip{channels: []channel{{interpolation: how, times: []float32{1, 3}, values: test.values}}}
		for time, want := range map[float64]float64{0: 1, 1.5: test.want(1.5), 2.75: test.want(2.75), 3: 27, 9: 27} {
			pose := make([]Transform, 1)
			clip.Sample(pose, time)
			if got := pose[0].Shift.X; !(math.Abs(got-want) < 1e-6) {
				t.Errorf("interpolation %d gives %v at %v s, want %v", how, got, time, want)
			}
		}
	}
}

func TestARotationTakesTheShortWayAtASteadyRate(t *testing.T) {
	sin, cos := geom.SinCos(60)
	turn := channel{property: rotation, times: []float32{0, 1}, values: [][4]float32{{3: 1}, {2: float32(-sin), 3: float32(-cos)}}}
	pose := make([]Transform, 1)
	(&Clip{channels: []channel{turn}}).Sample(pose, 0.25)
	want := geom.Turn(geom.Vec{Z: 1}, 30).Apply(geom.Vec{X: 1})
	if got := geom.FromQuat(pose[0].Turn).Apply(geom.Vec{X: 1}); !(got.Dist(want) < 1e-6) {
		t.Errorf("a quarter of 120° takes X to %v, want %v", got, want)
	}
}
