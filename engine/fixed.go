package engine

import (
	"sync/atomic"
	"weak"

	"example.com/footfall/collision"
	"example.com/footfall/internal/core/slots"
	"example.com/footfall/internal/core/streaming"
)

// latestFixed is the fixed solids that were indexed last, for as long as any world uses them. One level is
// played in many worlds, and indexing half a million solids for each would take seconds and gigabytes.
var latestFixed atomic.Pointer[weak.Pointer[fixedSolids]]

// fixedSolids is the solids of a level that are in no sublevel. It never changes.
type fixedSolids struct {
	bodies  []collision.Solid
	indexed collision.World
}

// fixedSolidsOf returns some of a level's solids, in the first slots of a collision world.
func fixedSolidsOf(level *Level, solids []int32) *fixedSolids {
	if latest := latestFixed.Load(); latest != nil {
		if fixed := latest.Value(); fixed != nil && fixed.matches(level, solids) {
			return fixed
		}
	}
	fixed := &fixedSolids{bodies: make([]collision.Solid, len(solids))}
	for i, at := range solids {
		fixed.bodies[i] = level.Solids[at].body()
	}
	streaming.Put(&fixed.indexed, slots.Run{Generation: fixedGeneration}, fixed.bodies)
	latestFixed.Store(new(weak.Make(fixed)))
	return fixed
}

// matches compares every solid, since a game may have changed its level since the last world was made.
func (f *fixedSolids) matches(level *Level, solids []int32) bool {
	if len(solids) != len(f.bodies) {
		return false
	}
	for i, at := range solids {
		if level.Solids[at].body() != f.bodies[i] {
			return false
		}
	}
	return true
}
