package bench

import (
	"math"
	"unsafe"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// Snapshot is the cost of [engine.World.Snapshot] and [engine.World.Restore] together, for one character. They
// assign its state, and also keep its last command, its contacts and its producer's memory, and reset its poses.
type Snapshot struct {
	Bytes int     `json:"bytes"` // of the state alone
	NS    float64 `json:"assigned_ns"`
}

// timeSnapshots keeps the best of some runs, in a world of a few characters that have been through a tick.
func timeSnapshots(runs int) Snapshot {
	const characters, rounds = 16, 2000
	floor := engine.Solid{Shape: &engine.Shape{Kind: engine.Box, Size: geom.V(2*halfWidth, 1, 2*halfWidth)}}
	level := &engine.Level{Facing: geom.Vec{X: 1}, Solids: []engine.Solid{floor}}
	world := engine.NewWorld(level, movement.NewController(settings()), engine.DefaultTicking())
	for i := range characters {
		world.SpawnAt(nil, geom.V(float64(i), 0.5, 0))
	}
	world.Step()

	best := math.Inf(1)
	for range runs {
		best = min(best, nanoseconds(func() {
			for range rounds {
				world.Restore(world.Snapshot())
			}
		}))
	}
	return Snapshot{Bytes: int(unsafe.Sizeof(movement.State{})), NS: best / (characters * rounds)}
}
