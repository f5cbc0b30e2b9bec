package tracker_test

import (
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/core/tracker"
	"example.com/footfall/internal/dev/testbed"
)

func TestHoldsIsOnlyAShortCut(t *testing.T) {
	r, held := testbed.Seeded(1), 0
	for range 300 {
		settings, probes := gravity.DefaultSettings(), gravity.DefaultProbeSettings()
		tr := tracker.Tracker{Settings: &settings, Probes: &probes, World: &collision.World{}, Query: &collision.Query{}, Map: &gravity.Map{
			Fields: []gravity.Field{{Shape: gravity.Point, Place: geom.Transform{At: r.Vec(-4, 4)}, Range: 3, Strength: 5}},
			Zones: []gravity.Zone{
				{Place: geom.Transform{At: r.Vec(-4, 4)}, Size: r.Vec(1, 5), Mode: gravity.Probes},
				{Place: geom.Transform{At: r.Vec(-4, 4)}, Size: r.Vec(1, 5), Constraint: gravity.SidewaysTurn},
			},
		}}
		tr.Query.Begin(tr.World, 0)
		long := tr.Start(r.Vec(-4, 4))
		short := long
		for range 20 {
			at := r.Vec(-4, 4)
			body := tracker.Body{Capsule: collision.Capsule{A: at, B: at, Radius: 0.3}, Up: long.Up(), Forward: long.Up().Perpendicular()}
			settings.Strength = r.Between(1, 30)
			if r.IntN(8) == 0 {
				settings.Direction = r.Vec(-2, 2)
			}
			var got tracker.Change
			if tr.Holds(&short, at, body.Up) {
				held++
			} else {
				got = tr.Update(&short, new(body), 0.1)
			}
			if want := tr.Update(&long, &body, 0.1); got != want || short != long {
				t.Fatalf("with the short cut: %+v, %+v\nwithout: %+v, %+v", got, short, want, long)
			}
		}
	}
	if held < 1000 {
		t.Errorf("it held only %d times", held)
	}
}
