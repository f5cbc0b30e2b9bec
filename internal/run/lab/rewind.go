package lab

import (
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/run/recording"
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
	s.Clock.Paused, s.behind = true, true
	s.Clock.Set(min(max(time, from), to))
	for _, p := range s.Panes {
		seek(p.Pane, s.Clock.Now())
		p.follow(true)
		p.Heard, p.trial.stale = p.Heard[:0], true
		p.trial.resolve(p)
	}
	s.Look = s.Panes[0].Look
}

// StepFrameBack goes to a pane's frame before.
func (s *Session) StepFrameBack(lead *Pane) {
	frames := &lead.Film.Frames
	s.Seek(frames.At(frames.By(lead.FrameTime() - 1e-6)).Time)
}

// StepTickBack goes to a pane's tick before.
func (s *Session) StepTickBack(lead *Pane) {
	s.seek(lead.Film.Ticks.At(lead.TickShown()-1).Time, (*pane.Pane).SeekTick)
}

// reachPresent goes to the end of the film, and gives time back to the simulation. A recording stays at its end.
func (s *Session) reachPresent() {
	if !s.behind || s.Page.Recording != nil && s.Scripted {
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
	if slices.ContainsFunc(s.Panes, func(p *Pane) bool { return len(p.trial.changes) > 0 }) {
		s.Scripted = s.Scripted && s.Page.Recording == nil // its input was an answer to another run
		s.playOn()
	}
}

// playOn makes the moment that is shown the present, under the settings that the user has chosen since.
func (s *Session) playOn() {
	for _, p := range s.Panes {
		p.PlayOn()
		settings, changes := *p.Pane.Settings(), p.trial.changes
		if s.behind && s.Clock.Now() < s.present {
			changes = p.chosen
		}
		for _, c := range changes {
			if !Restarts(c.Field) || !p.Film.Linked && c.Field.Key != "net.role" {
				c.Field.Change(&settings, c.Value)
			}
		}
		if p.trial = (trial{stage: p.trial.stage}); settings != *p.Pane.Settings() {
			p.Configure(settings)
		}
		if !s.Scripted {
			p.DropEvents()
		}
	}
	if s.behind, s.present = false, s.Clock.Now(); !s.Scripted {
		s.log.Add(engine.Sample{At: s.Clock.Now(), Command: s.command, Live: true})
	}
}

// Recording returns all that the session remembers. It is good until the session next changes.
func (s *Session) Recording() *recording.Recording {
	r := &recording.Recording{Title: s.Page.Title, Level: s.Page.Level, Parts: s.Page.Parts, Input: s.log.Samples()}
	for _, p := range s.Panes {
		r.Panes = append(r.Panes, recording.Pane{Title: s.Title(p), Film: p.Film})
	}
	return r
}
