package reach

import (
	"fmt"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// Each of these levels is some copies of one piece, so that its size can be chosen.
var growingLevels = []struct {
	name   string
	planar bool
	solids func(pieces int) []engine.Solid
}{
	{"ledges", true, ledges},
	{"tower", true, tower},
	{"town", false, town},
}

// ledges is a row of gaps and climbs, each with a pit that is a trap and a shelf that is out of reach.
func ledges(pieces int) (solids []engine.Solid) {
	for i := range pieces {
		x := 30 * float64(i)
		solids = append(solids,
			slab("", x-3, x+5, 0),
			slab("", x+5, x+8, -5),
			slab("", x+8, x+13, 1),
			slab("", x+13, x+18, 3),
			slab("", x+22, x+25, 1.5),
			box("", geom.V(x, 9, -1.5), geom.V(x+4, 10, 1.5)),
		)
	}
	return solids
}

// tower is shelves that zigzag upward, so that each has all the earlier ones below it.
func tower(pieces int) []engine.Solid {
	solids := []engine.Solid{slab("", -8, 8, 0)}
	for i := range 4 * pieces {
		x, top := float64(i%2*7-6), 2*float64(i+1)
		solids = append(solids, box("", geom.V(x, top-0.3, -1.5), geom.V(x+4, top, 1.5)))
	}
	return solids
}

// town is one floor with blocks of houses on it, in two rows.
func town(pieces int) []engine.Solid {
	solids := []engine.Solid{box("", geom.V(-5, -1, -25), geom.V(float64(pieces)*25/2, 0, 25))}
	for i := range pieces {
		corner := geom.V(float64(i/2)*25, 0, float64(i%2*25-20))
		house := func(x, z, height float64) engine.Solid {
			low := corner.Add(geom.V(x, 0, z))
			return box("", low, low.Add(geom.V(4, height, 4)))
		}
		solids = append(solids, house(0, 0, 1), house(6, 0, 3), house(6, 7, 5), house(13, 7, 12))
	}
	return solids
}

func askWithEveryAirMove(planar bool, solids []engine.Solid) Question {
	s := movement.DefaultSettings()
	s.DoubleJump.Count = 1
	s.Dash.Charges = 1
	return ask(s, planar, solids...)
}

// Ten times the level should cost about ten times as much, in steps and in time.
func BenchmarkGrowth(b *testing.B) {
	for _, level := range growingLevels {
		for _, pieces := range []int{10, 100} {
			b.Run(fmt.Sprint(level.name, "/", pieces), func(b *testing.B) {
				q := askWithEveryAirMove(level.planar, level.solids(pieces))
				for b.Loop() {
					m := Search(b.Context(), q)
					b.ReportMetric(float64(m.Steps), "steps")
					b.ReportMetric(float64(m.Reached()), "places")
				}
			})
		}
	}
}
