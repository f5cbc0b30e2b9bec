// Package bench times [movement.Step] on three workloads, which other character
// controllers have run too.
package bench

import (
	"math"
	"runtime"
	"slices"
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
	r.Snapshot = Snapshot{int(unsafe.Sizeof(movement.State{})), never, never}
	// The workloads take turns, since a shared machine has slow spells that would spoil all the runs of one.
	for range runs {
		r.UnitNS = min(r.UnitNS, nanoseconds(func() { runtime.KeepAlive(unitLoop()) })/unitPasses)
		for i, c := range crowds {
			c.time(figures[i])
			r.Snapshot.time(c.start[0])
		}
		// Some characters have harder ground than others, so the small crowd is each tenth in turn.
		tenth = min(tenth, nanoseconds(func() { hikers.playInParts(10) })/10)
	}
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

// Snapshot is the time to save one character in a short history and restore it from there.
type Snapshot struct {
	Bytes      int     `json:"bytes"`
	CopiedNS   float64 `json:"copied_ns"`   // with copy, which uses the processor's widest moves
	AssignedNS float64 `json:"assigned_ns"` // with =, which the compiler does 16 bytes at a time
}

// time runs once more, and keeps the best times so far.
func (s *Snapshot) time(state movement.State) {
	const rounds, depth = 100_000, 8
	live := slices.Clone([]movement.State{state})
	history := slices.Repeat([]movement.State{state}, depth)
	s.CopiedNS = min(s.CopiedNS, nanoseconds(func() {
		for i := range uint(rounds) {
			copy(history[i%depth:], live)
			copy(live, history[(i+depth/2)%depth:])
		}
	})/rounds)
	s.AssignedNS = min(s.AssignedNS, nanoseconds(func() {
		for i := range uint(rounds) {
			history[i%depth] = live[0]
			live[0] = history[(i+depth/2)%depth]
		}
	})/rounds)
}
