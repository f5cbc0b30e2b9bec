package editor

import (
	"slices"

	"example.com/footfall/internal/run/workspace"
)

// A step is a revision to go back to, and what the edit that left it was.
type step struct {
	workspace.Workspace
	what string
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
		s.undo = append(s.undo, step{*e.Workspace(), what})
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
	w := target.On(*e.Workspace())
	// The way back is to the same page, since that is where the edit shows.
	present := *e.Workspace()
	if l := present.LabWith(w.Place().Lab); l != nil {
		present = present.Open(l, w.Place().Page)
	}
	*to = append(*to, step{present, target.what})
	e.steps.joined = false
	if w.Place() == e.Workspace().Place() {
		e.show(w)
	} else {
		e.start(w)
	}
	e.Say(did + target.what)
}
