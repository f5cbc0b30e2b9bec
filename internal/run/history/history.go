// Package history is what a pane remembers: each tick as it was simulated, and each frame as it was drawn.
// From it the past can be shown with no simulation, checked against one, or tried under other settings.
package history

import (
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/movement"
)

// Seconds is how much of the past a window keeps.
const Seconds = 300

// History is ticks and frames, each numbered from the start of the run. The zero value is empty.
type History struct {
	// Linked is whether the run was over a link.
	Linked bool
	// Traits is those of its frames.
	Traits frame.Traits
	// Followed is whether the player's own world stepped a companion.
	Followed bool
	// Stopped is why a poisoned slot stopped the run, if one ever did.
	Stopped string
	// Foreign marks a history from a file, whose states this release may not be able to step.
	Foreign bool

	// These are numbered by tick.
	Ticks    Track[frame.Tick]
	Rules    Notes[*config.Settings]
	Layouts  Notes[engine.Layout]
	Changes  Notes[Change]
	Blockers Notes[collision.Capsule]
	origins  Notes[float64] // of the loops

	// These are numbered by frame, but for Others, which has numbers of its own.
	Frames      Track[FrameRecord]
	Others      Track[OtherRecord]
	Settings    Notes[*config.Settings]
	Imposed     Notes[config.Layer]
	Scenery     Notes[engine.Layout]
	Events      Notes[frame.Event]
	Corrections Notes[frame.Correction]
	Spikes      Notes[Spike]

	reviewed int // the last frame that has been searched for a spike
}

// Change is a state that something outside the step put in place before it: a teleport, or a correction.
type Change struct {
	State       movement.State `column:"state"`
	OfCompanion bool           `column:"of_companion"`
	Teleported  bool           `column:"teleported"`
	To          geom.Vec       `column:"to"`
}

// FrameRecord is the numbers of one frame.
type FrameRecord struct {
	meter.Frame
	// Origin is when the frame's loop began.
	Origin float64 `column:"origin"`
	// LastTick and LastOther are numbers in their tracks.
	LastTick  int64        `column:"last_tick"`
	LastOther int64        `column:"last_other"`
	Pose      engine.Pose  `column:"pose"`
	Look      camera.Look  `column:"look"`
	Speed     float64      `column:"speed"`
	Link      frame.Link   `column:"link"`
	Report    frame.Report `column:"report"`
}

// OtherRecord is another character in a frame.
type OtherRecord struct {
	Time   float64     `column:"time"`
	Player int64       `column:"player"`
	Pose   engine.Pose `column:"pose"`
}

// Span returns the times of the oldest frame and the latest.
func (h *History) Span() (from, to float64) {
	return h.Frames.TimeOf(h.Frames.First()), h.Frames.TimeOf(h.Frames.Last())
}

// OthersIn appends the other characters of a frame.
func (h *History) OthersIn(others []frame.Character, record *FrameRecord) []frame.Character {
	first := len(others)
	for i := min(int(record.LastOther), h.Others.Last()); i >= h.Others.First(); i-- {
		other := h.Others.At(i)
		if other.Time != record.Time {
			break
		}
		others = append(others, frame.Character{Number: int(other.Player), Pose: other.Pose})
	}
	slices.Reverse(others[first:])
	return others
}

// Cut drops all that came after a frame.
func (h *History) Cut(number int) {
	last := h.Frames.At(number)
	h.Frames.cut(number)
	h.Ticks.cut(int(last.LastTick))
	h.Others.cut(int(last.LastOther))
	h.reviewed = min(h.reviewed, number)
	h.trimNotes()
}

// Forget frees most of what came before a time.
func (h *History) Forget(time float64) {
	if chunks := h.Frames.chunks; len(chunks) < 2 || chunks[1].start > time {
		return
	}
	h.Frames.forget(h.Frames.By(time))
	oldest := h.Frames.At(h.Frames.First())
	h.Ticks.forget(int(oldest.LastTick))
	h.Others.forget(h.Others.By(oldest.Time - 1))
	h.trimNotes()
}

func (h *History) trimNotes() {
	from, through := h.Ticks.First(), h.Ticks.Last()
	h.Rules.trim(from, through)
	h.Layouts.trim(from, through)
	h.Changes.trim(from, through)
	h.Blockers.trim(from, through)
	h.origins.trim(from, through)

	from, through = h.Frames.First(), h.Frames.Last()
	h.Settings.trim(from, through)
	h.Imposed.trim(from, through)
	h.Scenery.trim(from, through)
	h.Events.trim(from, through)
	h.Corrections.trim(from, through)
	h.Spikes.trim(from, through)
}

// Clone returns a history that can go its own way.
func (h *History) Clone() *History {
	c := *h
	c.Ticks = h.Ticks.clone()
	c.Rules = slices.Clone(h.Rules)
	c.Layouts = slices.Clone(h.Layouts)
	c.Changes = slices.Clone(h.Changes)
	c.Blockers = slices.Clone(h.Blockers)
	c.origins = slices.Clone(h.origins)

	c.Frames = h.Frames.clone()
	c.Others = h.Others.clone()
	c.Settings = slices.Clone(h.Settings)
	c.Imposed = slices.Clone(h.Imposed)
	c.Scenery = slices.Clone(h.Scenery)
	c.Events = slices.Clone(h.Events)
	c.Corrections = slices.Clone(h.Corrections)
	c.Spikes = slices.Clone(h.Spikes)
	return &c
}

// CanStep reports whether this release's simulation can take up one of the history's states.
func (h *History) CanStep(s *movement.State) bool {
	if !h.Foreign {
		return true
	}
	data, err := s.AppendBinary(nil)
	return err == nil && new(movement.State).UnmarshalBinary(data) == nil && s.Feet().Len() < math.MaxInt32
}
