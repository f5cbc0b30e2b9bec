// Package bench times [movement.Step] on three workloads, which other character
// controllers have run too.
package bench

import (
	"math"
	"runtime"
	"unsafe"

	"example.com/footfall/movement"
)

// Characters is the size of the standard crowd, and the most that the workloads have room for.
const Characters = 1000

// Figures is what one controller did on one workload. Times and allocations are for one character's tick.
type Figures struct {
	TickNS          float64 `json:"tick_ns"`
	TickUnits       float64 `json:"tick_units"`
	Allocs          float64 `json:"allocs"`
	GroundedPercent float64 `json:"grounded_percent"`
	MeanPath        float64 `json:"mean_path"` // m, along the level
	FellThrough     int     `json:"fell_through"`
}

// Growth compares the time of a whole tick on the terrain at two sizes.
type Growth struct {
	From  int     `json:"from"`
	To    int     `json:"to"`
	Ratio float64 `json:"time_ratio"`
}

// Report is one run of the benchmark.
type Report struct {
	UnitNS     float64 `json:"unit_ns"`
	Clock      string  `json:"clock"`
	Characters int     `json:"characters"`
	Ticks      int     `json:"ticks"`
	Runs       int     `json:"runs"`

	Flat    Figures `json:"flat"`
	Course  Figures `json:"course"`
	Terrain Figures `json:"terrain"`

	Snapshot       Snapshot `json:"snapshot_restore"`
	MoreCharacters Growth   `json:"more_characters"`
	MoreTriangles  Growth   `json:"more_triangles"`
}

// Run plays each workload with ten or more characters, and keeps the best time of some runs.
func Run(characters, runs int) Report {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	r := Report{UnitNS: unit(runs), Clock: clockName, Characters: characters, Ticks: ticks, Runs: runs}
	measure := func(c *crowd) Figures {
		f := c.measure(runs)
		f.TickUnits = f.TickNS / r.UnitNS
		return f
	}
	r.Flat, r.Course = measure(newCrowd(flat(), characters)), measure(newCrowd(course(), characters))
	hikers := newCrowd(terrain(halfWidth), characters)
	r.Terrain = measure(hikers)

	// Some characters have harder ground than others, so the small crowd is each tenth in turn.
	tenth := best(runs, func() { hikers.playInParts(10) }) / 10
	r.MoreCharacters = Growth{characters / 10, characters, r.Terrain.TickNS * float64(characters*ticks) / tenth}

	const wide = 405 // m: halfWidth times the root of ten
	far := measure(newCrowd(terrain(wide), characters))
	r.MoreTriangles = Growth{terrainTriangles(halfWidth), terrainTriangles(wide), far.TickNS / r.Terrain.TickNS}
	r.Snapshot = snapshot(runs)
	return r
}

func nanoseconds(work func()) float64 {
	start := now()
	work()
	return float64(now() - start)
}

func best(runs int, work func()) float64 {
	least := math.Inf(1)
	for range runs {
		least = min(least, nanoseconds(work))
	}
	return least
}

const unitPasses = 100_000_000

// unit returns the time of one pass of a fixed loop, which roughly cancels the processor's speed.
func unit(runs int) float64 {
	return best(runs, func() { runtime.KeepAlive(unitLoop()) }) / unitPasses
}

//go:noinline
func unitLoop() float64 {
	x := 1.0
	for i := range unitPasses {
		x = float64(x*0.999) + 0.5
		if i&7 == 7 {
			x = math.Sqrt(x)
		}
	}
	return x
}

// Snapshot is the time to save one character in a short history and restore it from there.
type Snapshot struct {
	Bytes      int     `json:"bytes"`
	CopiedNS   float64 `json:"copied_ns"`   // with copy, which uses the processor's widest moves
	AssignedNS float64 `json:"assigned_ns"` // with =, which the compiler does 16 bytes at a time
}

func snapshot(runs int) Snapshot {
	const rounds, depth = 100_000, 8
	runs *= 10 // each is so short that one interruption spoils it
	live, history := newCrowd(flat(), 1).states, make([]movement.State, depth)
	return Snapshot{
		Bytes: int(unsafe.Sizeof(live[0])),
		CopiedNS: best(runs, func() {
			for i := range uint(rounds) {
				copy(history[i%depth:], live)
				copy(live, history[(i+depth/2)%depth:])
			}
		}) / rounds,
		AssignedNS: best(runs, func() {
			for i := range uint(rounds) {
				history[i%depth] = live[0]
				live[0] = history[(i+depth/2)%depth]
			}
		}) / rounds,
	}
}
