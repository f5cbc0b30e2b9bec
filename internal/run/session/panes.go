package session

import (
	"cmp"

	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/run/workspace"
)

// matchPanes gives the session the panes of a revision in which some have come or gone. Those that stay play on.
func (s *Session) matchPanes(before *workspace.Workspace) {
	old := s.Panes
	if len(old) == len(s.Page().Panes) {
		return
	}
	withID := func(wanted int) *pane.Pane {
		for i, p := range old {
			if id, _ := before.PaneID(i); id == wanted {
				return p
			}
		}
		return nil
	}
	s.Panes = make([]*pane.Pane, len(s.Page().Panes))
	for i := range s.Panes {
		id, copied := s.workspace.PaneID(i)
		s.Panes[i] = withID(id)
		if s.Panes[i] == nil {
			s.Panes[i] = s.copyPane(cmp.Or(withID(copied), old[0]), i)
		}
	}
}

// copyPane returns a new pane that shares another's past, and goes on from the same moment.
func (s *Session) copyPane(from *pane.Pane, index int) *pane.Pane {
	setup := s.setup(index)
	setup.Script = from.Script() // whose level its history is of
	p := pane.Replay(setup, from.History.Clone())
	p.Seek(s.Clock.Now())
	p.Heard = nil
	if !s.behind {
		p.PlayOn()
	}
	p.TryLevel(from.Scenery().Level())
	if !s.Scripted {
		p.EndScript()
	}
	return p
}
