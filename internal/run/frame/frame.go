// Package frame holds what a source tells the rest of the program: one moment of a run, as one screen knows it.
// Drawing, meters, cue logs and history read frames, and never a simulation.
package frame

import (
	"example.com/footfall/collision"
	"example.com/footfall/cues"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/run/diagnose"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Frame is one moment of a run. Its source reuses its slices, so it is good until that source next advances.
type Frame struct {
	// Time is on the pane's clock, which goes on when a script loops.
	Time float64
	// Origin is when, on that clock, the frame's loop began.
	Origin float64
	// Elapsed is the time since then. It is the source's own, and so the same to the bit in every loop.
	Elapsed float64
	// Settings is what the frame ran under. It is never changed in place, so a new pointer means new settings.
	Settings *config.Settings
	// Imposed is the part of those settings that the run itself chose: a script's events, a host, or a recording.
	Imposed config.Layer

	// Steps is the ticks that ran since the frame before.
	Steps []Step
	// Player is the character that the screen follows.
	Player Player
	// Others is every other character on the screen.
	Others []Character
	// Events is what happened since the frame before.
	Events []Event

	// Layout says which sublevels are loaded.
	Layout engine.Layout
	Report Report
	// Stopped is the read of a poisoned slot that has stopped the run, if one has.
	Stopped string

	Network     Network
	Corrections []Correction

	Traits Traits
	// Pivot is where the camera looks, if the source decides that and the camera's own rules do not.
	HasPivot bool
	Pivot    geom.Vec
	// Jolt is the finding that showed in this frame, if the source has judged its frames and one did.
	Jolt     *diagnose.Finding
	JoltSize float64 // m
}

// Traits says how a run's frames differ from a simulation's, which has none of these. Whatever
// reads frames asks for the one trait that matters to it, and never for the kind of source.
type Traits struct {
	// Untunable is whether the run goes the same way under any settings.
	Untunable bool
	// PathOnly is whether only the character's path is known. Its state, its gait and its feet are guesses.
	PathOnly bool
	// Judged is whether the frames come with their jolts already found.
	Judged bool
}

// Character is a body on the screen.
type Character struct {
	// Number is a player's, from 0, or else [Companion].
	Number int
	Pose   engine.Pose
}

// Companion is the companion's number among the characters.
const Companion = wire.Companion

// Player is the character that a screen follows.
type Player struct {
	Character
	// Tick is the latest of its ticks that this screen shows.
	Tick int64

	// Stepped is whether this screen steps the character. Another player's screen does not, and so knows none of the rest.
	Stepped   bool
	State     movement.State
	Simulated engine.Pose // at the latest tick
	Charges   []Charge
	// WalksWithoutStance is whether its walking mode lacks stance settings, so that crouch does nothing.
	WalksWithoutStance bool
}

// Charge is how many uses an ability has left.
type Charge struct {
	Name  string
	Ready float64 // the fraction is how far the next has recharged
	Count int64
}

// Event is something that happened to a character, and asks for a cue.
type Event struct {
	Time   float64 // of its frame
	Player int
	Own    bool    // it is of the player that the screen follows
	Tick   int64   // as this screen counts that player's ticks
	Start  float64 // of the step that raised it, on the pane's clock
	Use    cuepack.Use
	Cue    cues.Event

	// Played is the cue that answered it, or else Missed is why none did.
	Played cues.Tag
	Missed string
}

// Detail is what only overlays show. It is too costly for every frame, so a source fills it when asked.
type Detail struct {
	// Contacts and Casts are of the player's latest tick.
	Contacts []collision.Contact
	Casts    []gravity.Cast
	// Graph and Trail are the companion's, where their overlays are on.
	Graph []nav.Edge
	Trail []geom.Vec
}

// Clear empties the detail, and keeps its memory.
func (d *Detail) Clear() {
	*d = Detail{Contacts: d.Contacts[:0], Casts: d.Casts[:0], Graph: d.Graph[:0], Trail: d.Trail[:0]}
}
