package footprint_test

import (
	"math"
	"slices"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/view/footprint"
	"example.com/footfall/movement"
)

var v = geom.V

// measure shows a trail one frame, in which the feet that are given are down.
func measure(trail *footprint.Trail, ground *collision.World, time float64, balls ...geom.Vec) {
	var feet [2]footprint.Foot
	for side, ball := range balls {
		feet[side] = footprint.Foot{Ball: ball, Forward: v(1, 0, 0), Down: true}
	}
	trail.Measure(feet, &engine.Pose{Time: time, Up: v(0, 1, 0), Height: 1.76}, ground)
}

func worldOf(body collision.Solid) *collision.World {
	body.Place.At = v(0, -0.5, 0)
	level := &engine.Level{Solids: []engine.Solid{{Shape: &engine.Shape{Kind: engine.Box, Size: v(20, 1, 20)}, Body: body}}}
	return engine.NewWorld(level, movement.NewController(movement.DefaultSettings()), engine.DefaultTicking()).Solids()
}

func TestTheGapIsOfTheWorseFootThatIsDown(t *testing.T) {
	ground := worldOf(collision.Solid{})
	var trail footprint.Trail
	measure(&trail, ground, 0, v(0, 0.01, 0), v(1, -0.2, 0))
	testbed.Near(t, "sunk", trail.Gap, -0.2, 1e-6)
	measure(&trail, ground, 0, v(0, 3, 0), v(1, 0, 0))
	testbed.Near(t, "floating", trail.Gap, 3, 1e-6)
	measure(&trail, ground, 0)
	testbed.Near(t, "in flight", trail.Gap, 0, 0)
	measure(&trail, ground, 0, v(0, 0, 0), v(11, 0, 0))
	if !math.IsInf(trail.Gap, 1) {
		t.Errorf("over nothing the gap is %v", trail.Gap)
	}
}

func TestSlideIsMeasuredOverTheGround(t *testing.T) {
	start := v(2, 0, 0)
	for name, c := range map[string]struct {
		ground collision.Solid
		end    geom.Vec // a second later
		slide  float64
	}{
		"skating":             {collision.Solid{}, v(2.3, 0, 0.4), 0.5},
		"riding a belt":       {collision.Solid{Belt: v(3, 0, 0)}, v(5, 0, 0), 0},
		"left behind by one":  {collision.Solid{Belt: v(3, 0, 0)}, start, 3},
		"riding a turntable":  {collision.Solid{Spin: v(0, 180, 0)}, v(-2, 0, 0), 0},
		"locked to the world": {collision.Solid{Spin: v(0, 180, 0)}, start, 4},
	} {
		ground := worldOf(c.ground)
		var trail footprint.Trail
		measure(&trail, ground, 0, start)
		measure(&trail, ground, 1, c.end)
		testbed.Near(t, name, trail.Slide, c.slide, 1e-5)

		measure(&trail, ground, 1)
		measure(&trail, ground, 1, start)
		testbed.Near(t, name+": the next footfall", trail.Slide, 0, 0)
		prints := slices.Collect(trail.Prints())
		if len(prints) != 2 {
			t.Fatalf("%s: two footfalls left %d prints", name, len(prints))
		}
		first := prints[1].Moved(ground, 1)
		testbed.Near(t, name+": the smear's end", first.At.Add(first.Smear).Dist(c.end), 0, 1e-5)
	}
}
