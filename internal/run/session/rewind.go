package session

import (
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/pane"
)

// Behind reports whether the past is being shown.
func (s *Session) Behind() bool { return s.behind }

// Span returns the times that the session can go to.
func (s *Session) Span() (from, to float64) {
	for _, p := range s.Panes {
		from = max(from, p.Oldest())
	}
	return from, max(from, s.present)
}

// Seek pauses, and shows a moment of the past. Nothing after it is lost until the user plays on from there.
func (s *Session) Seek(time float64) { s.seek(time, (*pane.Pane).Seek) }

func (s *Session) seek(time float64, seek func(*pane.Pane, float64)) {
	if s.Online() {
		return
	}
	from, to := s.Span()
	s.Clock.Paused = true
	s.Clock.Set(geom.Clamp(time, from, to))
	s.behind = true
	for _, p := range s.Panes {
		p.Watching = s.watching()
		seek(p, s.Clock.Now())
		p.Heard = p.Heard[:0] // scrubbing is silent
	}
	s.Look = s.Panes[0].LookShown()
}

// StepFrameBack goes to a pane's frame before.
func (s *Session) StepFrameBack(lead *pane.Pane) {
	const justBefore = 1e-6 // s
	frames := &lead.History.Frames
	s.Seek(frames.TimeOf(frames.By(lead.Frame().Time - justBefore)))
}

// StepTickBack goes to a pane's tick before.
func (s *Session) StepTickBack(lead *pane.Pane) {
	s.seek(lead.History.Ticks.TimeOf(lead.TickShown()-1), (*pane.Pane).SeekTick)
}

// StepFrame pauses, and goes to a pane's next frame.
func (s *Session) StepFrame(lead *pane.Pane) {
	if s.Online() {
		return
	}
	s.Clock.Paused = true
	s.commitTrials()
	if frames := &lead.History.Frames; lead.FrameNumber() < frames.Last() {
		s.Seek(frames.TimeOf(lead.FrameNumber() + 1))
		return
	}
	s.reachPresent()
	next := s.Clock.Now() + 1.0/frame.DefaultRate
	if lead.HasOwnRate() {
		next = max(lead.NextFrame(), s.Clock.Now())
	}
	s.Clock.Set(next)
	s.play((*pane.Pane).Present)
}

// StepTick pauses, and goes to a pane's next tick.
func (s *Session) StepTick(lead *pane.Pane) {
	if lead.Settings().Tick.Policy == engine.Independent || s.Online() {
		s.StepFrame(lead)
		return
	}
	s.Clock.Paused = true
	s.commitTrials()
	if ticks := &lead.History.Ticks; lead.TickShown() < ticks.Last() {
		s.seek(ticks.TimeOf(lead.TickShown()+1), (*pane.Pane).SeekTick)
		return
	}
	s.reachPresent()
	if !s.behind {
		s.Clock.Set(max(lead.NextTick(), s.Clock.Now()))
		s.play((*pane.Pane).ShowTicksTo)
	}
}

// reachPresent goes to the end of the history, and gives time back to the simulation. A recording stays at its end.
func (s *Session) reachPresent() {
	if !s.behind || s.Page().Recording != nil && s.Scripted {
		return
	}
	s.Clock.Set(s.present)
	for _, p := range s.Panes {
		p.Seek(s.present)
	}
	s.playOn()
}

// commitTrials makes the edits that were only being tried, since time is about to go on.
func (s *Session) commitTrials() {
	if !slices.ContainsFunc(s.Panes, (*pane.Pane).Trying) {
		return
	}
	if s.Page().Recording != nil {
		s.Scripted = false // its input was an answer to another run
	}
	s.playOn()
}

// playOn makes the moment that is shown the present, under the workspace's settings.
func (s *Session) playOn() {
	latest := s.ScriptEnd()
	for _, p := range s.Panes {
		p.PlayOn()
		if !s.Scripted {
			p.EndScript()
		}
	}
	if slices.ContainsFunc(s.Panes, (*pane.Pane).TriesLevel) {
		s.takeUpLevel()
	}
	s.behind = false
	s.present = s.Clock.Now()
	if !s.Scripted {
		s.logCommand()
	} else if s.ScriptEnd() != latest {
		s.dropInputAfter(max(s.ScriptEnd(), s.present))
	}
}
