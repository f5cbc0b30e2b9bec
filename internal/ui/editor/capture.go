package editor

import (
	"example.com/footfall/internal/run/diagnose"
	"example.com/footfall/internal/run/workspace"
)

// AdoptFeel opens the playground, with every pane moving as a captured character does.
func (e *Editor) AdoptFeel(feel diagnose.Feel) error {
	w := *e.Workspace()
	if playground := w.LabWith("playground"); playground != nil {
		w = w.Open(playground, 0)
	}
	changes, err := feel.Settings(w.Settings(0), feel.Wants(), nil)
	if err != nil {
		return err
	}
	e.start(w)
	e.Choose(workspace.AllPanes)
	if err := e.SetAll(changes); err != nil {
		return err
	}
	e.Say("It now moves as the capture does: " + ListChanges(changes) + ".")
	return nil
}
