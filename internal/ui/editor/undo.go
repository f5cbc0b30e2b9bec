package editor

import (
	"slices"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
)

// A step is a revision to go back to, and what the edit that left it was.
type step struct {
	workspace.Workspace
	what string
	// beforeSave is set if Save has since moved the work to a new file. It is the revision
	// that still had the work on this step's page, and so the one that the way back leads to.
	beforeSave *workspace.Workspace
}

// steps is the revisions before the present one, and those that have been undone.
type steps struct {
	undo, redo []step
	// held is whether the mouse is in a drag, and joined whether the next edit is part of the last step.
	held, joined bool
}

// mostSteps bounds the memory of a day's tuning.
const mostSteps = 2000

// Hold says whether the mouse is in a drag. All the edits of one drag are one step.
func (e *Editor) Hold(held bool) {
	e.steps.joined = e.steps.joined && held
	e.steps.held = held
}

// noteStepTo is noteStep, unless going back from the next revision would change nothing.
func (e *Editor) noteStepTo(next workspace.Workspace, what string) {
	if !e.Workspace().On(next).HasSameWork(next) {
		e.noteStep(what)
	}
}

// noteStep remembers the present revision, before an edit leaves it.
func (e *Editor) noteStep(what string) {
	s := &e.steps
	s.redo = nil
	// Turns of the wheel have no end but the next edit of another kind.
	zooming := false
	if last := len(s.undo) - 1; last >= 0 && what == zoomStep {
		zooming = s.undo[last].what == zoomStep && s.undo[last].Place() == e.Workspace().Place()
	}
	if !s.joined && !zooming {
		s.undo = slices.Delete(s.undo, 0, max(0, len(s.undo)+1-mostSteps))
		s.undo = append(s.undo, step{Workspace: *e.Workspace(), what: what})
	}
	s.joined = s.held
}

const zoomStep = "the zoom"

// CanUndo reports whether there is an edit to undo.
func (e *Editor) CanUndo() bool { return len(e.steps.undo) > 0 }

// CanRedo reports whether there is an undone edit to make again.
func (e *Editor) CanRedo() bool { return len(e.steps.redo) > 0 }

// Undo takes back the last edit, on whichever page it was made.
func (e *Editor) Undo() { e.travel(&e.steps.undo, &e.steps.redo, "Undid ", "There is nothing to undo") }

// Redo makes the last undone edit again.
func (e *Editor) Redo() { e.travel(&e.steps.redo, &e.steps.undo, "Redid ", "There is nothing to redo") }

// travel goes to the top revision of one list, and leaves the present one on the other.
func (e *Editor) travel(from, to *[]step, did, nothing string) {
	if len(*from) == 0 {
		e.Say(nothing)
		return
	}
	target := (*from)[len(*from)-1]
	*from = (*from)[:len(*from)-1]
	present := *e.Workspace()
	if present.LabWith(target.Place().Lab) == nil {
		present = present.WithLab(e.bringBack(target.Lab()))
	}
	w := target.On(present)
	if target.beforeSave != nil {
		present = target.beforeSave.On(present)
	}
	// The way back is to the same page, since that is where the edit shows.
	*to = append(*to, step{Workspace: present.Open(w.Lab(), w.Place().Page), what: target.what})
	e.steps.joined = false
	if w.Place() == e.Workspace().Place() {
		e.show(w)
	} else {
		e.start(w)
	}
	e.Say(did + target.what)
}

// bringBack returns a lab of the user's that has given up its tab to another, and follows its files again.
// It is as those now have it or, if they cannot be read, as it last was.
func (e *Editor) bringBack(l *lab.Lab) *lab.Lab {
	e.Files.follow(l)
	if len(l.Files) == 0 || e.InBrowser() {
		return l
	}
	now, _, err := lab.Load(l.Name, l.Options)
	if err != nil {
		e.Files.badLab = err
		return l
	}
	e.Files.follow(now)
	return now
}

// noteMove tells the steps on either side of the present that Save has moved a revision's work to a new file.
func (s *steps) noteMove(beforeSave workspace.Workspace) {
	for _, list := range [...][]step{s.undo, s.redo} {
		if last := len(list) - 1; last >= 0 && list[last].beforeSave == nil {
			list[last].beforeSave = &beforeSave
		}
	}
}
