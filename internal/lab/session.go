package lab

import (
	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/internal/camera"
	"example.com/footfall/internal/config"
	"example.com/footfall/internal/pane"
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
}

// Pane is a pane with what the window adds to it: the user's edits, and live meters.
type Pane struct {
	*pane.Pane
	Edits     config.Layer
	Meters    Meters
	NetMeters NetMeters
	CueLog    []LogLine
	Heard     []pane.Cued // since the window last took them

	index int
	trail trail
	query collision.Query
}

// Ticked feeds the meters.
func (p *Pane) Ticked(from *pane.Pane) {
	p.Meters.addTick(from.MeterTick(), from.Player.State.Up())
	if from.Player.State.Tags().Has(movement.TagDashing) {
		const cameraSettles = 0.5 // s
		p.Meters.DashShowsUntil = from.FrameTime() + MeterWindow + cameraSettles
	}
}

// Drew feeds the meters and the onion skins.
func (p *Pane) Drew(from *pane.Pane) {
	p.Meters.Paths.Frames = append(p.Meters.Paths.Frames, from.MeterFrame())
	p.trail.add(from)
	p.logCues(from.Cued)
	if from.Net != nil {
		p.NetMeters.update(from.Net, from.FrameTime())
		p.NetMeters.Dash.note(from.Cued, from.FrameTime())
	}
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
	s.log, s.Scripted, s.command = s.Page.Log(s.settingsOf(s.Panes[0]).Seed), s.Page.Seconds > 0, movement.Command{}
	for _, p := range s.Panes {
		p.Meters, p.trail, p.CueLog, p.NetMeters = Meters{}, trail{}, nil, NetMeters{}
		p.Pane = pane.New(s.Page.Script, s.settingsOf(p), s.log, p)
	}
}

func (s *Session) settingsOf(p *Pane) config.Settings {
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

// Edit changes a setting in a pane, live.
func (s *Session) Edit(p *Pane, f *config.Field, value config.Value) {
	if p.Edits = p.Edits.Without(f); value != s.Unedited(p, f) {
		p.Edits = append(p.Edits, config.Change{Field: f, Value: value})
	}
	if Restarts(f) && value != f.Get(p.Settings()) && (p.Net != nil || f.Key == "net.role") {
		s.Restart()
		return
	}
	settings := *p.Settings()
	f.Change(&settings, value)
	p.Configure(settings)
}

// Control gives the panes the user's command. The first that moves ends the script.
func (s *Session) Control(command movement.Command) {
	if s.Scripted {
		if command.Stick == (movement.Stick{}) && command.Buttons&^(movement.Sprint|movement.Aim) == 0 {
			return
		}
		s.Scripted = false
		for _, p := range s.Panes {
			p.DropEvents()
		}
	} else if command == s.command {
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
	s.Clock.Pass(seconds)
	s.play((*pane.Pane).Present)
}

// RunTo plays up to a time with no display.
func (s *Session) RunTo(time float64) {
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
	s.Clock.Set(max(lead.NextTick(), s.Clock.Now()))
	s.play((*pane.Pane).ShowTicksTo)
}

// inputMemory is how long the log keeps the user's input: longer than any pane lags.
const inputMemory = 5 // s

func (s *Session) play(advance func(*pane.Pane, float64)) {
	now := s.Clock.Now()
	for _, p := range s.Panes {
		running := p.Stopped() == nil
		if advance(p.Pane, now); running && p.Stopped() != nil {
			s.Clock.Paused = true
		}
		p.Meters.update(p.FrameTime(), s.Clock.Paused || s.Clock.Speed() < 1)
	}
	s.log.Forget(now - inputMemory)
}

// Title returns a pane's title.
func (s *Session) Title(p *Pane) string { return s.Page.PaneTitle(s.sources, p.index, p.Settings()) }
