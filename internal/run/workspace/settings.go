package workspace

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/footfall/internal/tuning/config"
)

// Stack returns a pane's settings as layers. A later one wins:
//
//  1. the settings file;
//  2. the edits to all panes, from whichever page, and the preset chosen for all;
//  3. the page's own settings and then the pane's, which make the page's point;
//  4. the flags, less those that an edit to all panes has replaced;
//  5. whatever the run imposes, such as a script's events;
//  6. the pane's own edits on this page, and its preset.
func (w Workspace) Stack(pane int) config.Stack {
	page, flags := w.Page(), w.flags()
	stack := config.Stack{Under: slices.Concat(w.sources.File, w.carried.layer(), page.Set, page.Panes[pane].Set, flags)}
	if w.arcShown {
		stack.Over = config.Layer{{Field: arcField, Value: config.Value{On: true}}}
	}
	for _, c := range w.variant(pane).layer() {
		if c.Place != restoredPlace || !flags.Has(c.Field) {
			stack.Over = append(stack.Over, c)
		}
	}
	return stack
}

// flags returns those that the user has not replaced in the window.
func (w Workspace) flags() config.Layer {
	edits := slices.Concat(w.carried.edits, w.carried.tweaked())
	return slices.DeleteFunc(slices.Clone(w.sources.Flags), func(flag config.Change) bool {
		replaces := func(c config.Change) bool { return c.Field == flag.Field && c.Place != restoredPlace }
		return slices.ContainsFunc(edits, replaces) || slices.Contains(w.retired, flag.Field)
	})
}

// Settings returns what a pane starts with.
func (w Workspace) Settings(pane int) config.Settings { return w.Stack(pane).Resolve(nil) }

// Untuned returns the workspace with every setting as its files and flags give it. Its panes and words stay.
func (w Workspace) Untuned() Workspace {
	return w.mapTunings(func(tuning) tuning { return tuning{} })
}

// Check finds the mistakes in the open page's settings, and any character of its own that cannot be shown.
func (w Workspace) Check() error {
	if err := w.CheckSettings(); err != nil {
		return err
	}
	return w.CheckModels()
}

// CheckModels says why one of the open page's characters cannot be shown, if one cannot.
// Such a page still plays, with the mannequin in that character's place.
func (w Workspace) CheckModels() error {
	page := w.Page()
	for pane := range page.Panes {
		stack := w.Stack(pane)
		err := config.CheckModel(stack.Under, stack.Over)
		for _, e := range page.Events {
			err = cmp.Or(err, config.CheckModel(e.Set))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// CheckSettings finds the mistakes that lie between the settings of the open page's panes.
func (w Workspace) CheckSettings() error {
	page := w.Page()
	for pane := range page.Panes {
		stack := w.Stack(pane)
		if err := config.Check(stack.Under, stack.Over); err != nil {
			return err
		}
		var imposed config.Layer
		for _, e := range page.Events {
			linked := len(e.Set) > 0 && stack.Resolve(imposed).Net.Role != config.Offline
			for _, c := range e.Set {
				if c.Field.Key == "net.role" || linked && c.Field.StartsGame() {
					return fmt.Errorf("%v: %s cannot change during a network game; put it in [set]", c.Place, c.Field.Key)
				}
			}
			imposed = imposed.With(e.Set...)
			if err := config.Check(stack.Under, imposed, stack.Over); err != nil {
				return err
			}
		}
	}
	return nil
}

// CheckLab is Check for every page of the open lab.
func (w Workspace) CheckLab() error { return w.checkEachPage(Workspace.Check) }

// CheckLabSettings is CheckSettings for every page of the open lab.
func (w Workspace) CheckLabSettings() error { return w.checkEachPage(Workspace.CheckSettings) }

func (w Workspace) checkEachPage(check func(Workspace) error) error {
	for page := range w.Lab().Pages {
		if err := check(w.Open(w.Lab(), page)); err != nil {
			return err
		}
	}
	return nil
}
