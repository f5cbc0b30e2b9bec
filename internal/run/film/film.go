// Package film is a pane's history: each tick as it was simulated, and each frame as it was
// drawn. It can show the past without simulating it, check it, or try it under other settings.
package film

import (
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/cues"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/net/netcode"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/movement"
)

// Seconds is how much of the past a window keeps.
const Seconds = 300

// slack makes times that are equal on paper equal here.
const slack = 1e-9 // s

// Film is ticks and frames, each numbered from the start of the run.
type Film struct {
	// Linked is whether the run was over a link, and Followed whether its own world stepped a companion.
	Linked, Followed bool
	// Stopped is why a poisoned slot stopped it, if one ever did.
	Stopped string
	// Foreign marks one from a file, whose states this version may not be able to step.
	Foreign bool

	Ticks    Track[Tick]
	Rules    Notes[*config.Settings] // by tick, as are the next three
	Layouts  Notes[engine.Layout]
	Changes  Notes[Change]
	Blockers Notes[collision.Capsule]

	Frames      Track[Frame]
	Others      Track[Other]
	Settings    Notes[*config.Settings] // by frame, as are the rest
	Scenery     Notes[engine.Layout]
	Cues        Notes[Cue]
	Corrections Notes[Correction]
	Spikes      Notes[Spike]

	reviewed int // the last frame that has been searched for a spike
}

// Recordings store the fields of the types below by name. Showing a run needs none
// within a State, so those may change freely. The rest must keep their names.

// Tick is one step.
type Tick struct {
	meter.Tick
	Number     int64
	Start, End float64 // in the world's time, where Time is End on the pane's clock

	Velocity, Up    geom.Vec
	Height          float64
	Tags            movement.Tags
	Rise            float64 // how far the feet left the plane of the ground, between two ticks on it
	Player          Body
	Companion       Body
	SecondPlayer    movement.State
	HasSecondPlayer bool
}

// Body is what a character was told in a step, and its state after.
type Body struct {
	Command movement.Command
	State   movement.State
}

// Change is a state that something outside the step put in place before it: a teleport, or a correction.
type Change struct {
	State       movement.State
	OfCompanion bool
	Teleported  bool
	To          geom.Vec
}

// Frame is one picture.
type Frame struct {
	meter.Frame
	LastTick, LastOther int64 // numbers in their tracks
	Pose                engine.Pose
	Look                camera.Look
	Speed               float64 // of the clock that the user was watching it by, or 0 if that was not running
	Link                Link
	Report              Report
}

// Link is how a client's link was doing.
type Link struct {
	Error          float64 // m
	Buffer         float64 // ticks
	Sent, Received int64   // bytes so far
}

// Other is another character in a frame.
type Other struct {
	Time   float64
	Player int64
	Pose   engine.Pose
}

// Cue is an event that was sent to the registry.
type Cue struct {
	Time   float64 // of its frame
	Player int
	Own    bool
	Tick   int64
	Start  float64
	Use    cuepack.Use
	Event  cues.Event
	Played cues.Tag
	Missed string // why none played
}

// Correction is a rollback, and the time of its frame.
type Correction struct {
	netcode.Correction
	Time float64
}

// Span returns the times of the oldest frame and the latest.
func (f *Film) Span() (from, to float64) {
	return f.Frames.timeOf(f.Frames.First()), f.Frames.timeOf(f.Frames.Last())
}

// OthersIn appends the other characters of a frame.
func (f *Film) OthersIn(seen []netcode.Seen, frame *Frame) []netcode.Seen {
	first := len(seen)
	for i := min(int(frame.LastOther), f.Others.Last()); i >= f.Others.First(); i-- {
		other := f.Others.At(i)
		if other.Time != frame.Time {
			break
		}
		seen = append(seen, netcode.Seen{Player: int(other.Player), Pose: other.Pose})
	}
	slices.Reverse(seen[first:])
	return seen
}

// Cut drops all that came after a frame.
func (f *Film) Cut(frame int) {
	last := f.Frames.At(frame)
	f.Frames.cut(frame)
	f.Ticks.cut(int(last.LastTick))
	f.Others.cut(int(last.LastOther))
	f.reviewed = min(f.reviewed, frame)
	f.trimNotes()
}

// Forget frees most of what came before a time.
func (f *Film) Forget(time float64) {
	if chunks := f.Frames.chunks; len(chunks) < 2 || chunks[1].start > time {
		return
	}
	f.Frames.forget(f.Frames.By(time))
	oldest := f.Frames.At(f.Frames.First())
	f.Ticks.forget(int(oldest.LastTick))
	f.Others.forget(f.Others.By(oldest.Time - 1))
	f.trimNotes()
}

func (f *Film) trimNotes() {
	from, through := f.Ticks.First(), f.Ticks.Last()
	f.Rules.trim(from, through)
	f.Layouts.trim(from, through)
	f.Changes.trim(from, through)
	f.Blockers.trim(from, through)
	from, through = f.Frames.First(), f.Frames.Last()
	f.Settings.trim(from, through)
	f.Scenery.trim(from, through)
	f.Cues.trim(from, through)
	f.Corrections.trim(from, through)
	f.Spikes.trim(from, through)
}

// Clone returns a film that can go its own way.
func (f *Film) Clone() *Film {
	c := *f
	c.Ticks, c.Frames, c.Others = f.Ticks.clone(), f.Frames.clone(), f.Others.clone()
	c.Rules, c.Layouts, c.Changes, c.Blockers = slices.Clone(f.Rules), slices.Clone(f.Layouts), slices.Clone(f.Changes), slices.Clone(f.Blockers)
	c.Settings, c.Scenery, c.Cues = slices.Clone(f.Settings), slices.Clone(f.Scenery), slices.Clone(f.Cues)
	c.Corrections, c.Spikes = slices.Clone(f.Corrections), slices.Clone(f.Spikes)
	return &c
}

// CanStep reports whether this version of the simulation can take up one of the film's states.
func (f *Film) CanStep(s *movement.State) bool {
	if !f.Foreign {
		return true
	}
	data, err := s.AppendBinary(nil)
	return err == nil && new(movement.State).UnmarshalBinary(data) == nil && s.Feet().Len() < math.MaxInt32
}
