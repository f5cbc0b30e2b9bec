package session

import (
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/levelfile"
)

// tryLevel gives the panes the workspace's level. While time stands still it is only tried, as a setting is.
// A level that plays as the old one did, such as one that has only been saved or painted, keeps the history.
func (s *Session) tryLevel() {
	if s.hasPlayedIn(s.Page().Level) {
		for _, p := range s.Panes {
			p.UseScript(s.Page().Script)
		}
		return
	}
	if !s.behind && !s.Clock.Paused {
		s.takeUpLevel()
		return
	}
	s.Clock.Paused = true
	for _, p := range s.Panes {
		p.TryLevel(s.Page().Level)
	}
}

// hasPlayedIn reports whether the panes' history would have been the same in a level.
func (s *Session) hasPlayedIn(level *engine.Level) bool {
	return levelfile.PlayAlike(s.Panes[0].Script().Level, level)
}

// takeUpLevel moves the panes to the workspace's level, and reports whether every character still fits where it was.
// Their histories were of another world, so they start afresh.
func (s *Session) takeUpLevel() (fits bool) {
	fits = true
	for i, p := range s.Panes {
		moved, stayed := p.OnLevel(s.setup(i))
		s.Panes[i] = moved
		fits = fits && stayed
	}
	return fits
}

// StandAt puts every pane's character at a place, and hands it to the user.
func (s *Session) StandAt(feet geom.Vec) {
	s.Scripted = false
	s.playOn()
	s.Clock.Paused = false
	for i, p := range s.Panes {
		s.Panes[i] = p.StandingAt(s.setup(i), feet)
	}
}
