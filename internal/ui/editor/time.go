package editor

import "math"

// Speeds is the steps of slow motion.
var Speeds = []struct {
	Speed float64
	Label string
}{{1, "1×"}, {0.5, "1/2"}, {0.25, "1/4"}, {0.1, "1/10"}, {0.05, "1/20"}}

// SpeedIndex returns the clock's place among the Speeds.
func (e *Editor) SpeedIndex() int {
	for i, s := range Speeds {
		if s.Speed < e.Session.Clock.Speed()+1e-9 {
			return i
		}
	}
	return 0
}

// StepSpeed goes to the next speed of slow motion, or the one before.
func (e *Editor) StepSpeed(step int) {
	e.Session.Clock.SetSpeed(Speeds[Wrap(e.SpeedIndex()+step, len(Speeds))].Speed)
}

// OwnsTime reports whether time is this window's to stop or restart, and says so if not.
func (e *Editor) OwnsTime() bool {
	if e.Session.Online() && !e.gameEnded {
		e.Say("Time cannot stop or go back in a network game")
	}
	return !e.Session.Online()
}

// TogglePause pauses, or plays on.
func (e *Editor) TogglePause() {
	if e.OwnsTime() {
		e.Session.Clock.Paused = !e.Session.Clock.Paused
	}
}

// Restart starts the page again, with its script.
func (e *Editor) Restart() {
	if e.OwnsTime() {
		e.Session.Restart()
	}
}

// SeekBy goes back or forward through the history.
func (e *Editor) SeekBy(seconds float64) {
	if e.OwnsTime() {
		e.Session.Seek(e.Session.Clock.Now() + seconds)
	}
}

// StepFrame goes one of the lead pane's frames forward, or with a negative way back.
func (e *Editor) StepFrame(way int) {
	switch {
	case !e.OwnsTime():
	case way < 0:
		e.Session.StepFrameBack(e.Lead())
	default:
		e.Session.StepFrame(e.Lead())
	}
}

// StepTick is StepFrame for ticks.
func (e *Editor) StepTick(way int) {
	switch {
	case !e.OwnsTime():
	case way < 0:
		e.Session.StepTickBack(e.Lead())
	default:
		e.Session.StepTick(e.Lead())
	}
}

// GoToSpike shows the nearest spike after the playhead, or with a negative way before it.
func (e *Editor) GoToSpike(way int) {
	if !e.OwnsTime() {
		return
	}
	oldest, _ := e.Session.Span()
	var to float64
	nearest := math.Inf(1)
	for _, p := range e.Chosen() {
		for _, note := range p.History.Spikes {
			ahead := float64(way) * (note.Value.Time - e.Session.Clock.Now())
			if note.At != p.FrameNumber() && note.Value.Time >= oldest && ahead > 0 && ahead < nearest {
				to = note.Value.Time
				nearest = ahead
			}
		}
	}
	switch {
	case !math.IsInf(nearest, 1):
		e.Session.Seek(to)
	case way > 0:
		e.Say("There is no later spike")
	default:
		e.Say("There is no earlier spike")
	}
}
