package lab

import (
	"example.com/footfall/engine"
	"example.com/footfall/internal/run/film"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/movement"
)

// Session is a page that is being played.
type Session struct {
	Page  *Page
	Panes []*Pane
	Clock engine.Clock
	Look  camera.Look
	// Scripted is true until the user moves.
	Scripted bool

	sources config.Sources
	log     *engine.Log
	command movement.Command // the user's latest
	present float64          // the latest time that has been played
	behind  bool
}

// Start returns a page at time zero.
func Start(page *Page, sources config.Sources) *Session {
	s := &Session{Page: page, sources: sources}
	for i := range page.Panes {
		s.Panes = append(s.Panes, &Pane{index: i})
	}
	s.Restart()
	return s
}

// Restart goes back to time zero and to the script, and keeps the user's edits.
func (s *Session) Restart() {
	if s.Online() && s.log != nil {
		return
	}
	s.Clock.Set(0)
	s.log, s.Scripted, s.command = s.Page.Log(s.SettingsOf(s.Panes[0]).Seed), s.Page.Seconds > 0, movement.Command{}
	s.present, s.behind = 0, s.Page.Recording != nil
	for _, p := range s.Panes {
		p.trail, p.trial, p.fed, p.Crowd.Runners = trail{}, trial{}, fed{lost: true}, p.Crowd.Runners[:0]
		if r := s.Page.Recording; r != nil {
			p.Pane = pane.Project(s.Page.Script, r.Panes[p.index].Film.Clone(), s.SettingsOf(p), s.log, p)
			s.present, s.Look = s.Page.Seconds, p.Look
			s.Clock.Set(max(s.Clock.Now(), p.FrameTime()))
		} else {
			p.Pane = pane.New(s.Page.Script, s.SettingsOf(p), s.log, p, true)
		}
		p.follow(true)
	}
}

// SettingsOf returns what a pane would start again with: the page's settings, and the user's edits.
func (s *Session) SettingsOf(p *Pane) config.Settings {
	return config.Resolve(append(s.Page.Layers(s.sources, p.index), p.Edits)...)
}

// Unedited returns a setting's value in a pane, were the user to take back its edit.
func (s *Session) Unedited(p *Pane, f *config.Field) config.Value {
	return f.Get(new(config.Resolve(append(s.Page.Layers(s.sources, p.index), p.Edits.Without(f))...)))
}

// SetSources changes the settings that lie around the page's own, from the next restart or reset.
func (s *Session) SetSources(sources config.Sources) { s.sources = sources }

// Online reports whether other machines are playing, so that time cannot stop or go back.
func (s *Session) Online() bool { return s.Page.Online != nil }

// Restarts reports whether a network game must begin again for a setting to change.
func Restarts(f *config.Field) bool { return f.Key == "net.role" || f.Key == "tick.rate" }

// Edit changes a setting in a pane. While time stands still or the past is shown, a change to
// more than the view is only tried on the last ten seconds, and takes effect as time goes on.
func (s *Session) Edit(p *Pane, f *config.Field, value config.Value) {
	if p.Edits = p.Edits.Without(f); value != s.Unedited(p, f) {
		p.Edits = append(p.Edits, config.Change{Field: f, Value: value})
	}
	p.chosen = append(p.chosen.Without(f), config.Change{Field: f, Value: value})
	switch settings := *p.Pane.Settings(); {
	case Restarts(f) && value != f.Get(&settings) && (p.Film.Linked || f.Key == "net.role") && s.Page.Recording == nil:
		s.Restart()
	case !f.OfView() && (s.Clock.Paused || s.Behind()):
		if p.trial.changes = p.trial.changes.Without(f); value != f.Get(&settings) {
			p.trial.changes = append(p.trial.changes, config.Change{Field: f, Value: value})
		}
		p.trial.stale, s.Clock.Paused = true, true
	default:
		f.Change(&settings, value)
		p.Configure(settings)
	}
	p.trial.resolve(p)
}

// Control gives the panes the user's command. The first that moves ends the script, or the showing of the past.
func (s *Session) Control(command movement.Command) {
	idle := command.Stick == (movement.Stick{}) && command.Buttons&^(movement.Sprint|movement.Aim) == 0
	switch {
	case s.Behind() && (idle || s.Clock.Paused), s.Scripted && idle:
		s.command = command
		return
	case s.Behind() || s.Scripted:
		s.Scripted, s.command = false, command
		s.playOn()
		return
	case command == s.command:
		return
	}
	s.command = command
	s.log.Add(engine.Sample{At: s.Clock.Now(), Command: command, Live: true})
}

// Pass plays one frame of the real display, which took some real seconds.
func (s *Session) Pass(seconds float64) {
	if s.Scripted && !s.Clock.Paused && s.Clock.Now() >= s.Page.Seconds {
		s.Restart()
	}
	if s.Online() {
		s.Clock.Paused = false
		s.Clock.SetSpeed(1)
	}
	if !s.Clock.Paused {
		s.commitTrials()
		s.Clock.Pass(seconds)
		s.play((*pane.Pane).Present)
	}
	for _, p := range s.Panes {
		p.trial.redraw(p, s.log)
	}
}

// RunTo plays up to a time with no display.
func (s *Session) RunTo(time float64) {
	if s.Page.Recording != nil && time > s.Clock.Now()+MeterWindow {
		s.Clock.Set(time - MeterWindow)
	}
	for s.Clock.Now() < time {
		s.Clock.Set(min(time, s.Clock.Now()+meterInterval))
		s.play((*pane.Pane).RunTo)
	}
	for _, p := range s.Panes {
		p.Meters.read()
	}
}

// StepFrame pauses, and goes to a pane's next frame.
func (s *Session) StepFrame(lead *Pane) {
	if s.Online() {
		return
	}
	s.Clock.Paused = true
	if s.commitTrials(); int(lead.FrameCount()) < lead.Film.Frames.Last() {
		s.seek(lead.Film.Frames.At(int(lead.FrameCount())+1).Time, (*pane.Pane).Seek)
		return
	}
	s.reachPresent()
	next := s.Clock.Now() + 1.0/pane.NoDisplayRate
	if lead.Settings().Frame.Rate > 0 {
		next = max(lead.NextFrame(), s.Clock.Now())
	}
	s.Clock.Set(next)
	s.play((*pane.Pane).Present)
}

// StepTick pauses, and goes to a pane's next tick.
func (s *Session) StepTick(lead *Pane) {
	if lead.Settings().Tick.Policy == engine.Independent || s.Online() {
		s.StepFrame(lead)
		return
	}
	s.Clock.Paused = true
	if s.commitTrials(); lead.TickShown() < lead.Film.Ticks.Last() {
		s.seek(lead.Film.Ticks.At(lead.TickShown()+1).Time, (*pane.Pane).SeekTick)
		return
	}
	if s.reachPresent(); !s.Behind() {
		s.Clock.Set(max(lead.NextTick(), s.Clock.Now()))
		s.play((*pane.Pane).ShowTicksTo)
	}
}

// play brings the panes to the clock: through the film as far as that goes, and then anew.
func (s *Session) play(advance func(*pane.Pane, float64)) {
	now := s.Clock.Now()
	if s.Behind() && now > s.present {
		s.reachPresent()
		s.Clock.Set(now)
	}
	if s.Behind() {
		advance = (*pane.Pane).Seek
	} else {
		s.present = now
	}
	for _, p := range s.Panes {
		running := p.Stopped() == nil
		if p.Look, p.Speed = s.Look, s.Clock.Speed(); s.Clock.Paused {
			p.Speed = 0
		}
		if advance(p.Pane, now); running && p.Stopped() != nil {
			s.Clock.Paused = true
		}
		p.follow(s.Clock.Paused || s.Clock.Speed() < 1)
	}
	if s.Behind() {
		s.Look = s.Panes[0].Look
		return
	}
	for _, p := range s.Panes {
		p.Forget(now - film.Seconds)
		p.Film.Review()
	}
	const longerThanAnyPaneKeeps = film.Seconds + 30
	s.log.Forget(now - longerThanAnyPaneKeeps)
}

// Title returns a pane's title.
func (s *Session) Title(p *Pane) string { return s.Page.PaneTitle(s.sources, p.index, p.Settings()) }
