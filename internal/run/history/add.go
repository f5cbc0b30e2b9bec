package history

import (
	"cmp"

	"example.com/footfall/engine"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/camera"
)

// Showing is what became of a frame on its way to the screen.
type Showing struct {
	// Measured is the frame as the meters take it.
	Measured meter.Frame
	// Events is the frame's own and its footsteps, each with the cue that it played.
	Events []frame.Event
	Look   camera.Look
	// Speed is that of the clock that the user was watching by, or 0 if that was not running.
	Speed float64
}

// Add appends a frame, with its ticks.
func (h *History) Add(f *frame.Frame, shown Showing) {
	number := h.Frames.Last() + 1
	if number == 0 {
		h.Linked = f.Network.Linked
		h.Traits = f.Traits
		h.Followed = f.Report.Followed && !h.Linked
	}
	h.Stopped = cmp.Or(f.Stopped, h.Stopped)
	h.AddSteps(f.Steps)

	if len(h.Settings) == 0 || h.Settings.InForce(number) != f.Settings {
		h.Settings.Add(number, f.Settings)
		h.Imposed.Add(number, f.Imposed)
	}
	noteLayout(&h.Scenery, number, f.Layout)
	for _, other := range f.Others {
		h.Others.Add(&OtherRecord{Time: f.Time, Player: int64(other.Number), Pose: other.Pose})
	}
	for _, e := range shown.Events {
		h.Events.Add(number, e)
	}
	for _, c := range f.Corrections {
		h.Corrections.Add(number, c)
	}
	if f.Jolt != nil {
		h.addCapturedJolt(number, f)
	}
	h.Frames.Add(&FrameRecord{
		Frame:     shown.Measured,
		Origin:    f.Origin,
		LastTick:  int64(h.Ticks.Last()),
		LastOther: int64(h.Others.Last()),
		Pose:      f.Player.Pose,
		Look:      shown.Look,
		Speed:     shown.Speed,
		Link:      f.Network.Link,
		Report:    f.Report,
	})
}

// AddSteps appends ticks with no frame, as those are that end a run.
func (h *History) AddSteps(steps []frame.Step) {
	for i := range steps {
		step := &steps[i]
		number := h.Ticks.Last() + 1
		if number > 0 && step.Origin == h.Ticks.ref(number-1).Origin {
			h.noteChanges(number, step)
		}
		if len(h.Rules) == 0 || !SameRules(h.Rules.InForce(number), step.Rules) {
			h.Rules.Add(number, step.Rules)
		}
		noteLayout(&h.Layouts, number, step.Layout)
		for _, blocker := range step.Blockers {
			h.Blockers.Add(number, blocker)
		}
		h.AddTick(&step.Tick)
	}
}

// noteChanges notes the states that a step did not find as the last tick left them.
func (h *History) noteChanges(number int, step *frame.Step) {
	last := h.Ticks.ref(number - 1)
	if began := &step.PlayerBefore; *began != last.Player.State {
		change := Change{State: *began, Teleported: began.Cuts() != last.Player.State.Cuts(), To: began.Feet()}
		if step.Teleport != nil {
			change.Teleported = true
			change.To = *step.Teleport
		}
		h.Changes.Add(number, change)
	}
	if h.Followed && step.CompanionBefore != last.Companion.State {
		h.Changes.Add(number, Change{State: step.CompanionBefore, OfCompanion: true})
	}
}

// SameRules reports whether two sets of settings take the same steps.
func SameRules(a, b *config.Settings) bool {
	return a == b || a.Settings == b.Settings && a.Faults == b.Faults && a.Tick == b.Tick && a.Frame == b.Frame && a.Stream == b.Stream
}

func noteLayout(notes *Notes[engine.Layout], at int, l engine.Layout) {
	if len(*notes) == 0 || !notes.InForce(at).Equal(l) {
		notes.Add(at, l)
	}
}
