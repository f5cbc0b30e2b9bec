package session

import (
	"reflect"

	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
)

// Revise takes up a revision of the workspace that has the same page open. While time stands still or the past
// is shown, a change to the drawing redraws that moment. Any other is only tried on the last ten seconds, and
// takes effect as time goes on.
func (s *Session) Revise(w workspace.Workspace) {
	previous := s.workspace
	s.workspace = w
	s.matchPanes(&previous)
	if s.Scripted && s.Page().Seconds == 0 { // as when the page has been saved as a bare level
		s.endScript()
	}
	restart := false
	for i, p := range s.Panes {
		before := p.Wanted()
		p.Retune(w.Stack(i))
		if s.Clock.Paused || s.behind || p.Stopped() {
			p.Redraw()
		}
		restart = restart || needsNewGame(before, p.Wanted())
		if s.behind && p.Trying() {
			s.Clock.Paused = true
		}
	}
	if restart {
		s.startAgain()
	} else if w.Page().Level != previous.Page().Level {
		s.tryLevel()
	}
}

// endScript hands the characters to the user, and loses none of the history.
func (s *Session) endScript() {
	s.Scripted = false
	if s.behind { // the rest is done when play goes on from there
		return
	}
	for _, p := range s.Panes {
		p.EndScript()
	}
	s.logCommand()
}

// needsNewGame reports whether a change of settings is one that a network game cannot make as it runs.
func needsNewGame(before, after *config.Settings) bool {
	return before.Net.Role != after.Net.Role || after.Net.Role != config.Offline && before.Tick.Rate != after.Tick.Rate
}

// longestCatchUp keeps a save from stalling the window on a long script.
const longestCatchUp = 60 // s

// Reload takes up a revision whose page has been read again. The history goes on if it still holds. If not, a script plays
// again up to the same moment, and a character that the user is playing stays where it is. fits says whether all could.
func (s *Session) Reload(w workspace.Workspace) (fits bool) {
	page := w.Page()
	simulated := page.Limits().TakeOver == nil && page.Recording == nil && s.Page().Recording == nil
	switch {
	case simulated && s.historyHoldsFor(w):
		s.Revise(w)
		return true
	case s.Scripted || !simulated || len(page.Panes) != len(s.Panes):
		now := s.Clock.Now()
		if page.Recording == nil {
			now -= s.Panes[0].Frame().Origin
		}
		s.workspace = w
		s.startAgain()
		s.RunTo(min(now, page.Seconds, longestCatchUp))
		return true
	}
	s.playOn()
	s.workspace = w
	return s.takeUpLevel()
}

// historyHoldsFor reports whether a revision can play on from the panes' history. Where the user is playing, new
// settings count from now on, as an edit does. Where a script is, they call for the whole of it again.
func (s *Session) historyHoldsFor(w workspace.Workspace) bool {
	page := w.Page()
	if len(page.Panes) != len(s.Panes) || !s.hasPlayedIn(page.Level) || !reflect.DeepEqual(page.Second, s.Page().Second) {
		return false
	}
	if !s.Scripted {
		return true
	}
	for i := range s.Panes {
		if !pane.PlayAlike(s.workspace.Settings(i), w.Settings(i)) {
			return false
		}
	}
	return page.HasSameEntries(s.Page().Script)
}

// ReloadCues takes up folders of cues and modules that have been read again.
func (s *Session) ReloadCues() {
	for _, p := range s.Panes {
		p.ReloadCues()
	}
}
