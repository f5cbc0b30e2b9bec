package editor

import (
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
)

// shown is what the screen says of a revision. It is worked out once, and not in every frame.
type shown struct {
	revision int
	titles   []string
	caption  string
	preset   string
	edited   []*config.Field
	unsaved  bool

	// These are set while the level is being edited.
	level     *levelfile.Built
	selection *Selection
}

func describe(w *workspace.Workspace, scope workspace.Scope, revision int) shown {
	s := shown{
		revision: revision,
		caption:  w.Caption(),
		preset:   presetName(w, scope),
		edited:   w.Edited(scope),
		unsaved:  len(w.ForSettingsFile()) > 0 || w.NeedsLab() || len(w.LevelEdits()) > 0,
	}
	for pane := range w.Page().Panes {
		s.titles = append(s.titles, w.Title(pane))
	}
	return s
}

// Revision returns a number that changes whenever the workspace or the scope does.
func (e *Editor) Revision() int { return e.shown.revision }

// Title returns a pane's title.
func (e *Editor) Title(pane int) string { return e.shown.titles[pane] }

// Caption returns the page's caption.
func (e *Editor) Caption() string { return e.shown.caption }

// Edited returns the settings that differ, in the scope, from what is saved.
func (e *Editor) Edited() []*config.Field { return e.shown.edited }
