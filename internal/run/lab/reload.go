package lab

import "example.com/footfall/internal/tuning/config"

// Reload takes up a new reading of the page, and keeps the user's edits. A script plays again up to the
// same moment. A character that the user is playing stays where it is, and fits says whether all could.
func (s *Session) Reload(page *Page) (fits bool) {
	now, played := s.Clock.Now(), !s.Scripted && page.Recording == nil && s.Page.Recording == nil && len(page.Panes) == len(s.Panes)
	if played {
		s.playOn()
	}
	s.Page, s.Panes = page, s.Panes[:min(len(s.Panes), len(page.Panes))]
	for len(s.Panes) < len(page.Panes) {
		s.Panes = append(s.Panes, &Pane{index: len(s.Panes)})
	}
	if !played {
		s.Restart()
		s.RunTo(min(now, page.Seconds, longestCatchUp))
		return true
	}
	fits = true
	for _, p := range s.Panes {
		moved, stayed := p.MovedTo(page.Script, s.SettingsOf(p))
		p.Pane, p.trial, p.fed, fits = moved, trial{}, fed{lost: true}, fits && stayed
		p.follow(true)
	}
	return fits
}

// longestCatchUp keeps a save from stalling the window on a long script.
const longestCatchUp = 60 // s

// Resource takes up other settings around the page's own, live. What they change overrides the user's edit of it.
func (s *Session) Resource(sources config.Sources) {
	old := s.sources
	s.sources = sources
	for _, p := range s.Panes {
		before, after := config.Resolve(s.Page.Layers(old, p.index)...), config.Resolve(s.Page.Layers(sources, p.index)...)
		for _, f := range config.Fields {
			if value := f.Get(&after); value != f.Get(&before) && (!s.Online() || !Restarts(f)) {
				s.Edit(p, f, value)
			}
		}
	}
}
