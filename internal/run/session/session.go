// Package session plays a workspace's open page: its panes, on one clock and one log of input.
package session

import (
	"example.com/footfall/engine"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/internal/run/source"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/movement"
)

// Session is a page that is being played.
type Session struct {
	Panes []*pane.Pane
	Clock engine.Clock
	Look  camera.Look
	// Scripted is true until the user moves.
	Scripted bool

	workspace workspace.Workspace
	input     *engine.Log
	command   movement.Command // the user's latest
	present   float64          // the latest time that has been played
	behind    bool             // whether the past is being shown
}

// Start returns a workspace's open page, at time zero.
func Start(w workspace.Workspace) *Session {
	s := &Session{workspace: w}
	s.start()
	return s
}

// Workspace returns the revision that is being played.
func (s *Session) Workspace() *workspace.Workspace { return &s.workspace }

// Page returns the page that is being played.
func (s *Session) Page() *lab.Page { return s.workspace.Page() }

// Online reports whether other machines are playing, so that time cannot stop or go back.
func (s *Session) Online() bool { return s.Page().Online != nil }

// GhostOf returns the index of the pane that is laid over another, if one is.
func (s *Session) GhostOf(index int) (ghost int, ok bool) {
	ghost, ok = s.Panes[index].Settings().Overlay.Ghost.Pane()
	return ghost, ok && ghost < len(s.Panes) && ghost != index
}

// Restart plays the page as when it was opened, with the camera unturned. A game with other machines cannot.
func (s *Session) Restart() {
	if !s.Online() {
		s.Clock.Paused = false
		s.Look = camera.Look{}
		s.start()
	}
}

// startAgain goes back to time zero and to the script, and leaves the pause and the camera as the user has them.
func (s *Session) startAgain() {
	if !s.Online() {
		s.start()
	}
}

func (s *Session) start() {
	page := s.Page()
	s.Clock.Set(0)
	s.input = page.Log(s.workspace.Settings(0).Seed)
	s.Scripted = page.Seconds > 0
	s.command = movement.Command{}
	s.present = 0
	s.behind = page.Recording != nil
	s.Panes = make([]*pane.Pane, len(page.Panes))
	for i := range s.Panes {
		if page.Recording == nil {
			s.Panes[i] = pane.Start(s.setup(i))
			continue
		}
		p := pane.Replay(s.setup(i), page.Recording.Runs[i].History.Clone())
		s.Panes[i] = p
		s.present = page.Seconds
		s.Look = p.LookShown()
		s.Clock.Set(max(s.Clock.Now(), p.Frame().Time))
	}
}

func (s *Session) setup(index int) source.Setup {
	page := s.Page()
	return source.Setup{Script: page.Script, Stack: s.workspace.Stack(index), Input: s.input, Remedied: page.Panes[index].Remedied}
}

// Control gives the panes the user's command. The first that moves ends the script, or the showing of the past.
func (s *Session) Control(command movement.Command) {
	idle := command.Stick == (movement.Stick{}) && command.Rise == 0 && command.Buttons&^(movement.Sprint|movement.Aim) == 0
	changed := command != s.command
	s.command = command
	switch {
	case s.Page().Limits().TakeOver != nil:
	case s.behind && (idle || s.Clock.Paused): // the past goes on showing
	case s.Scripted && idle: // the script plays on
	case s.behind || s.Scripted:
		s.Scripted = false
		s.playOn()
	case changed:
		s.logCommand()
	}
}

func (s *Session) logCommand() {
	s.input.Add(engine.Sample{At: s.Clock.Now(), Command: s.command, Live: true})
}

// Pass plays one frame of the real display, which took some real seconds.
func (s *Session) Pass(seconds float64) {
	if s.Online() {
		s.Clock.Paused = false
		s.Clock.SetSpeed(1)
	}
	if s.Clock.Paused {
		for _, p := range s.Panes {
			p.Redraw()
			p.RunTrial()
		}
		return
	}
	s.commitTrials()
	ended := s.Scripted && s.Clock.Now() >= max(s.ScriptEnd(), s.present)
	s.Clock.Pass(seconds)
	if ended && !s.Online() {
		s.loop()
	}
	s.play((*pane.Pane).Present)
}

// RunTo plays up to a time with no display.
func (s *Session) RunTo(time float64) {
	if s.Page().Recording != nil && time > s.Clock.Now()+pane.MeterWindow {
		s.Clock.Set(time - pane.MeterWindow)
	}
	for s.Clock.Now() < time {
		s.Clock.Set(min(time, s.Clock.Now()+pane.MeterInterval))
		s.play((*pane.Pane).RunTo)
	}
	for _, p := range s.Panes {
		p.Meters.Read()
	}
}

// play brings the panes to the clock: through the history as far as that goes, and then with advance.
func (s *Session) play(advance func(*pane.Pane, float64)) {
	now := s.Clock.Now()
	if s.behind && now > s.present {
		s.reachPresent()
		s.Clock.Set(now)
	}
	if s.behind {
		s.replay(now)
		return
	}
	s.present = now
	for _, p := range s.Panes {
		wasStopped := p.Stopped()
		p.Watching = s.watching()
		advance(p, now)
		if p.Stopped() && !wasStopped {
			s.Clock.Paused = true
		}
		p.Refresh()
		p.Forget(now - history.Seconds)
		p.History.Review()
	}
	const longerThanAnyPaneKeeps = history.Seconds + 30
	s.input.Forget(now - longerThanAnyPaneKeeps)
}

// replay plays the history up to a time, with its sounds, and stops where the run did.
func (s *Session) replay(time float64) {
	for _, p := range s.Panes {
		wasStopped := p.Stopped()
		p.Watching = s.watching()
		p.Seek(time)
		if p.Stopped() && !wasStopped {
			s.Clock.Paused = true
		}
	}
	s.Look = s.Panes[0].LookShown()
}

func (s *Session) watching() pane.Watching {
	if s.Clock.Paused {
		return pane.Watching{Look: s.Look}
	}
	return pane.Watching{Look: s.Look, Speed: s.Clock.Speed()}
}

// Recording returns all that the session remembers. It is good until the session next changes.
func (s *Session) Recording() *recording.Recording {
	played := s.Panes[0].Script() // and not a level that is only being tried
	r := &recording.Recording{Title: s.Page().Title, Level: played.Level, Parts: played.Parts, Input: s.input.Samples()}
	for i, p := range s.Panes {
		r.Runs = append(r.Runs, recording.Run{Title: s.workspace.Title(i), History: p.History})
	}
	return r
}
