package editor

import (
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
)

// AddPane adds a copy of a pane, and chooses it, so that the next edit sets it apart.
func (e *Editor) AddPane(copied int) {
	w, err := e.Workspace().AddPane(copied)
	if err == nil {
		err = e.revise(w, "the copy of pane "+lab.Letter(copied))
	}
	if err != nil {
		e.Complain(err)
		return
	}
	added := len(e.Session.Panes) - 1
	e.Choose(workspace.Scope(added))
	e.Say("Pane " + lab.Letter(added) + " is a copy of " + lab.Letter(copied) + ". Your changes now go to it alone.")
}

// RemovePane removes a pane.
func (e *Editor) RemovePane(index int) {
	w, err := e.Workspace().RemovePane(index)
	if err == nil {
		err = e.revise(w, "the removal of pane "+lab.Letter(index))
	}
	if err != nil {
		e.Complain(err)
		return
	}
	e.Say("Removed pane " + lab.Letter(index) + ". Undo brings it back.")
}

// Rename gives a pane a title. An empty one gives the page's back.
func (e *Editor) Rename(index int, title string) error {
	w, err := e.Workspace().Rename(index, title)
	if err != nil {
		return err
	}
	return e.revise(w, "the title of pane "+lab.Letter(index))
}

// SetCaption gives the page a caption. An empty one gives its own back.
func (e *Editor) SetCaption(caption string) error {
	w, err := e.Workspace().WithCaption(caption)
	if err != nil {
		return err
	}
	return e.revise(w, "the caption")
}
