package bench

import (
	"math"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
)

func workloads() map[string]workload {
	return map[string]workload{"flat": flat(), "course": course(), "terrain": terrain(halfWidth)}
}

func TestTheSolidsLieWhereTheFormulaSays(t *testing.T) {
	r := testbed.Seeded(1)
	for name, w := range workloads() {
		var q collision.Query
		q.Begin(w.world, 0)
		for range 300 {
			x, z := r.Between(-127, 127), r.Between(-127, 127)
			hit, _ := q.Ray(geom.V(x, 10, z), geom.Vec{Y: -20}, nil)
			testbed.Near(t, name, hit.Point.Y, w.ground(x, z), 1e-3)
		}
	}
}

func TestTheCourseHasFourThousandSolidsAndAFloor(t *testing.T) {
	count := 0
	for range course().world.Around(geom.Bounds{}.Grow(halfWidth)) {
		count++
	}
	if count != 4001 {
		t.Errorf("%d solids", count)
	}
}

func TestTheCrowdMovesAsJoltsDoes(t *testing.T) {
	all := workloads()
	for _, peer := range Peers {
		if peer.Name != "Jolt" {
			continue
		}
		c := newCrowd(all[peer.Workload], 128)
		got := c.watch()
		testbed.Near(t, peer.Workload+": time on the ground", got.GroundedPercent, peer.GroundedPercent, peer.GroundedPercent/10)
		testbed.Near(t, peer.Workload+": path", got.MeanPath, peer.MeanPath, peer.MeanPath/10)
		if allocs := testing.AllocsPerRun(1, c.play); got.FellThrough > 0 || allocs > 0 {
			t.Errorf("%s: %d fell through, and there were %v allocations", peer.Workload, got.FellThrough, allocs)
		}
	}
}

func TestAMissingFloorCountsAsFallingThrough(t *testing.T) {
	w := flat()
	w.world = worldOf()
	if got := newCrowd(w, 3).watch(); got.FellThrough != 3 || got.GroundedPercent != 0 {
		t.Errorf("%+v", got)
	}
}

func TestTheUnitIsTheAgreedLoop(t *testing.T) {
	if x := unitLoop(); x != 2.5532105658202853 {
		t.Errorf("it ends at %v", x)
	}
}

// BenchmarkTick times one character's step on each workload.
func BenchmarkTick(b *testing.B) {
	for name, w := range workloads() {
		b.Run(name, func(b *testing.B) {
			c := newCrowd(w, Characters/4)
			for b.Loop() {
				c.play()
			}
			b.ReportMetric(math.Round(float64(b.Elapsed())/float64(b.N*len(c.commands))), "ns/step")
		})
	}
}

// BenchmarkTheMovesOnTheCourse compares a tick with every move off and with all on.
func BenchmarkTheMovesOnTheCourse(b *testing.B) {
	for _, name := range []string{"off", "on"} {
		c := newCrowd(course(), 32)
		if set := &c.controller.Settings; name == "on" {
			set.Wall.SlideSpeed = 2
			set.Wall.JumpHeight = 1
			set.Mantle.Height = 1.4
			set.Slide.Braking = 10
			set.Dash.Charges = 1
			set.DoubleJump.Count = 1
		}
		c.play() // until the buffers have grown
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				c.play()
			}
		})
	}
}
