// Package bench times [movement.Step] on three workloads, which other character
// controllers have run too.
package bench

import (
	"math"
	"runtime"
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
	const wide = 405 // m: halfWidth times the root of ten
	r := Report{Clock: clockName, Characters: characters, Ticks: ticks, Runs: runs}
	never := math.Inf(1)
	var far Figures
	hikers := newCrowd(terrain(halfWidth), characters)
	crowds := []*crowd{newCrowd(flat(), characters), newCrowd(course(), characters), hikers, newCrowd(terrain(wide), characters)}
	figures := []*Figures{&r.Flat, &r.Course, &r.Terrain, &far}
	for i, c := range crowds {
		*figures[i] = c.watch()
		figures[i].TickNS, figures[i].Allocs = never, never
	}
	runtime.GC() // so that no collection of the set-up's garbage runs beside the ticks
	tenth := never
	r.UnitNS = never
	// The workloads take turns, since a shared machine has slow spells that would spoil all the runs of one.
	for range runs {
		r.UnitNS = min(r.UnitNS, nanoseconds(func() { runtime.KeepAlive(unitLoop()) })/unitPasses)
		for i, c := range crowds {
			c.time(figures[i])
		}
		// Some characters have harder ground than others, so the small crowd is each tenth in turn.
		tenth = min(tenth, nanoseconds(func() { hikers.playInParts(10) })/10)
	}
	r.Snapshot = timeSnapshots(runs) // last, since it makes garbage
	for _, f := range figures {
		f.TickUnits = f.TickNS / r.UnitNS
	}
	r.MoreCharacters = Growth{characters / 10, characters, r.Terrain.TickNS * float64(characters*ticks) / tenth}
	r.MoreTriangles = Growth{terrainTriangles(halfWidth), terrainTriangles(wide), far.TickNS / r.Terrain.TickNS}
	return r
}

func nanoseconds(work func()) float64 {
	start := now()
	work()
	return float64(now() - start)
}

const unitPasses = 100_000_000

// unitLoop is fixed arithmetic. The time of one pass roughly cancels the processor's speed.
//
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
