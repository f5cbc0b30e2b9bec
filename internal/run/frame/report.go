package frame

import (
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/companion"
)

// Report is what streaming has done so far, and what the companion has in mind.
type Report struct {
	Unloads   int64 `column:"unloads"`
	Strangers int64 `column:"strangers"` // reads of a dangling handle that found another solid

	// The most that any one audit has found.
	DanglingSamples int64 `column:"dangling_samples"` // of the stuck detector
	DanglingBases   int64 `column:"dangling_bases"`   // of riders, and gravity's anchors
	DanglingHandles int64 `column:"dangling_handles"` // of every kind
	Stopped         bool  `column:"stopped"`          // by a poisoned slot

	// Followed is whether there is a companion, whom the rest is about.
	Followed     bool                          `column:"followed"`
	Doing        companion.Doing               `column:"doing"`
	Blocked      int32                         `column:"blocked"`
	Rejoins      int32                         `column:"rejoins"`
	TrailSeconds float64                       `column:"trail_seconds"`
	SampleCount  uint8                         `column:"sample_count"`
	PathCount    uint8                         `column:"path_count"`
	SampleSlots  [companion.SampleCount]Sample `column:"samples"`
	PathSlots    [24]Waypoint                  `column:"path"`
}

// Samples returns the stuck detector's, oldest first.
func (r *Report) Samples() []Sample {
	return r.SampleSlots[:min(int(r.SampleCount), len(r.SampleSlots))]
}

// Path returns the coming points of the companion's path.
func (r *Report) Path() []Waypoint {
	return r.PathSlots[:min(int(r.PathCount), len(r.PathSlots))]
}

// Sample is one of the stuck detector's.
type Sample struct {
	Taken   geom.Vec `column:"taken"` // where it was taken
	At      geom.Vec `column:"at"`    // where it now reads as
	Base    geom.Vec `column:"base"`  // the middle of what it takes for its base
	Based   bool     `column:"based"`
	Dangles bool     `column:"dangles"`
}

// Waypoint is one of the coming points of the companion's path.
type Waypoint struct {
	At   geom.Vec `column:"at"`
	Leap bool     `column:"leap"`
}
