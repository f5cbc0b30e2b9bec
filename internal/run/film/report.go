package film

import (
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/companion"
)

// Report is what a frame's overlays say of streaming, and of what the companion has in mind.
type Report struct {
	Unloads, Strangers int64
	// The most that any one audit has found.
	DanglingSamples, DanglingBases, DanglingHandles int64
	Stopped                                         bool // by a poisoned slot

	Followed               bool
	Doing                  companion.Doing
	Blocked, Rejoins       int32
	SampleCount, PathCount uint8
	Samples                [companion.SampleCount]Sample
	Path                   [24]Waypoint
}

// Sample is one of the stuck detector's.
type Sample struct {
	Taken, At, Base geom.Vec // where it was taken, where it now reads as, and the middle of what it takes for its base
	Based, Dangles  bool
}

// Waypoint is one of the coming points of the companion's path.
type Waypoint struct {
	At   geom.Vec
	Leap bool
}
