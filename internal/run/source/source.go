// Package source makes frames. A live world, one end of a network game, a recorded history and another game's log
// are four sources behind one interface, so whatever shows a frame does not know which kind it came from.
package source

import (
	"example.com/footfall/engine"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
)

// Source makes the frames of one run. The times that it takes and gives count from its frames' Origin.
type Source interface {
	// Frame returns the latest frame. A new source already has its first.
	Frame() *frame.Frame
	// Advance makes the frame for a later time.
	Advance(time float64)
	// Inspect adds to a detail what the overlays of some settings show of the latest frame.
	Inspect(d *frame.Detail, view *config.Settings)
	// NextTick returns when the next fixed tick is due.
	NextTick() float64

	// Configure changes the settings from the next frame on.
	Configure(stack config.Stack)
	// EndScript cancels the script's events that are still to come.
	EndScript()
}

// Pacer is a source whose frames come at times of its own, and not at the pane's.
type Pacer interface {
	NextFrame() float64
}

// Rewinder is a source that can go back. A link cannot, since its packets have gone.
type Rewinder interface {
	Snapshot() Snapshot
}

// Snapshot is a source as it was at one frame.
type Snapshot interface {
	// Restore takes the source back to that frame, and returns it.
	Restore() Source
}

// Setup is what a simulation runs.
type Setup struct {
	Script *script.Script
	Stack  config.Stack
	// Input is on the pane's clock.
	Input *engine.Log
	// Remedied shows the script's capture with its faults mended.
	Remedied bool
}

// Start returns a simulation at time zero: live, or networked if the settings give it a role.
func Start(setup Setup) Source { return StartAt(setup, 0) }

// StartAt is Start for a loop of the script that begins at a later time on the pane's clock.
func StartAt(setup Setup, origin float64) Source { return start(setup, origin, nil) }

// Resume returns a simulation that takes up a run from some point. A link and a companion start with no memory.
func Resume(setup Setup, from *Resumption) Source { return start(setup, from.Origin, from) }

func start(setup Setup, origin float64, from *Resumption) Source {
	if setup.Script.Capture != nil {
		return newCaptured(setup, origin)
	}
	s := newSimulation(setup, origin, from)
	if s.frame.Settings.Net.Role == config.Offline {
		return newLive(s, from)
	}
	networked, err := newNetworked(s, from)
	if err != nil {
		// A link within the process cannot fail to connect, and a real one's welcome has been checked.
		return newLive(s, from)
	}
	return networked
}
