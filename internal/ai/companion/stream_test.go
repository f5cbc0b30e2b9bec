package companion_test

import (
	"fmt"
	"image"
	"runtime"
	"slices"
	"testing"
	"time"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/streaming"
	"example.com/footfall/render"
)

// shuttling has both characters walk to and fro on a deck, beside a sublevel of some number of solids.
func shuttling(side int) string {
	text := fmt.Sprintf(`companion = { at = [-3, 0.2, 0] }
		spawn = { at = [0, 0.2, 0] }
		sublevel = [{ name = "deck" }, { name = "town", loaded = false }]
		solid = [%s
			{ shape = "box", at = [0, 0.1, 0], size = [30, 0.2, 4], movable = true, sublevel = "deck" },
			{ shape = "stairs", at = [-20, 0.5, 3.5], size = [1.5, 1, 1.5], steps = 4, repeat = [%d, 1, %d], spacing = [2.5, 0, 2.5], sublevel = "town" }]
		input = [`, floor, side, side)
	for i := range 100 {
		text += fmt.Sprintf("{ at = %d, move = [%d, 0, 0] },", 2*i, 1-i%2*2)
	}
	return text + "]"
}

func heap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestAThousandCyclesLeaveTheHeapFlatAndNoHandleDangling(t *testing.T) {
	b := start(parse(t, shuttling(6)))
	var renderer render.Renderer
	picture := image.NewRGBA(image.Rect(0, 0, 32, 32))
	var before, atStake int
	for cycle := range 1300 {
		if cycle == 300 {
			before = heap()
		}
		b.follower.Handles(func(_ string, h collision.Handle) {
			if solid := b.Describe(h); solid != nil && solid.Sublevel == "deck" {
				atStake++
			}
		})
		b.Unload("deck")
		b.Load("town")
		b.run(0.03)
		// It must remember nothing of the deck, whose slot the town has.
		b.follower.Handles(func(kept string, h collision.Handle) {
			if solid := b.Describe(h); solid != nil && solid.Sublevel == "town" || streaming.Dangles(b.Solids(), h) {
				t.Fatalf("cycle %d: its %s reads as %v", cycle, kept, solid)
			}
		})
		if cycle%50 == 0 {
			renderer.Draw(picture, &render.Scene{World: b.World, Camera: render.Camera{Forward: geom.Vec{Y: -1}, Span: 30}})
		}
		b.Unload("town")
		b.Load("deck")
		b.run(0.06)
		for h := range b.Solids().Around(geom.Bounds{}.Grow(100)) {
			if h.Slot > 1 {
				t.Fatalf("cycle %d: the deck has slot %d", cycle, h.Slot)
			}
		}
	}
	if grown := heap() - before; grown > 200<<10 || atStake == 0 || streaming.Of(b.World).Audit.Unloads != 2600 {
		t.Errorf("the heap grew by %d bytes, over %d audits and %d handles of the deck", grown, streaming.Of(b.World).Audit.Unloads, atStake)
	}
	runtime.KeepAlive(&renderer)
}

func TestUnloadingFreesTheCollision(t *testing.T) {
	s := parse(t, shuttling(1))
	s.Level.Solids[2].Shape.Steps = 10_000
	b := start(s)
	b.run(1)
	before := heap()
	b.Load("town")
	b.run(0.1)
	loaded := heap()
	b.Unload("town")
	b.run(0.1)
	// Each step is a box of three vectors at least.
	if after := heap(); loaded-before < 10_000*72 || after-before > (loaded-before)/4 {
		t.Errorf("loading took %d bytes, and unloading left %d", loaded-before, after-before)
	}
	runtime.KeepAlive(b)
}

// BenchmarkWorstTickDuringALoad loads a sublevel beside a walking companion, and plays until the graph has long
// caught up. Each tick's time is its least over the runs, which leaves out the machine's own hiccups.
func BenchmarkWorstTickDuringALoad(b *testing.B) {
	for _, side := range []int{10, 32} {
		b.Run(fmt.Sprint(side*side, " solids"), func(b *testing.B) {
			s, least := parse(b, shuttling(side)), slices.Repeat([]time.Duration{time.Hour}, 300)
			for b.Loop() {
				bed := start(s)
				bed.run(1)
				for tick := range least {
					began := time.Now()
					if tick == 0 {
						bed.Unload("deck")
						bed.Load("town")
					}
					bed.Step()
					least[tick] = min(least[tick], time.Since(began))
				}
			}
			b.ReportMetric(float64(least[0].Microseconds()), "µs/load")
			b.ReportMetric(float64(slices.Max(least).Microseconds()), "µs/worst-tick")
		})
	}
}
