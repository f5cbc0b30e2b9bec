package pace

import "testing"

func TestResolutionFallsToHoldTheRateAndComesBack(t *testing.T) {
	p := New()
	play := func(fullCost, other float64) {
		for range 1200 {
			cost := fullCost * p.scale * p.scale
			p.Even(max(1.0/60, cost+other))
			p.Drew(cost)
		}
	}
	for _, c := range []struct {
		cost, other, scale float64
		warns              bool
	}{{0.028, 0.002, 0.75, false}, {0.2, 0.002, lowestScale, true}, {0.004, 0.002, 1, false}, {0.002, 0.04, 1, true}} {
		play(c.cost, c.other)
		if p.scale != c.scale || p.Behind != c.warns {
			t.Errorf("%+v: scale %v, and that it is behind is %v", c, p.scale, p.Behind)
		}
	}
}
