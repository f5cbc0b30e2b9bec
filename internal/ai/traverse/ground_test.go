package traverse

import (
	"math"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

func TestPeriodCoversBothTravelAndSpin(t *testing.T) {
	travel := geom.Vec{X: 5}
	turnIn := func(seconds float64) geom.Vec { return geom.Vec{Y: 360 / seconds} }
	for name, c := range map[string]struct {
		solid collision.Solid
		want  float64
	}{
		"still":                   {collision.Solid{Period: 4}, 0},
		"travels":                 {collision.Solid{Travel: travel, Period: 4}, 4},
		"spins":                   {collision.Solid{Spin: turnIn(6)}, 6},
		"a period with no travel": {collision.Solid{Period: 5, Spin: turnIn(6)}, 6},
		"two turns in a trip":     {collision.Solid{Travel: travel, Period: 4, Spin: turnIn(2)}, 4},
		"two turns in three":      {collision.Solid{Travel: travel, Period: 4, Spin: turnIn(6)}, 12},
		"never in step":           {collision.Solid{Travel: travel, Period: 4, Spin: turnIn(math.Pi)}, 4},
	} {
		if got := Period(&c.solid); !(math.Abs(got-c.want) < 1e-9) {
			t.Errorf("%s: %v s, want %v s", name, got, c.want)
		}
	}
}
