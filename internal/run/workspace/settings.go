package workspace

import (
	"fmt"
	"slices"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
)

// Stack returns a pane's settings as layers. A later one wins:
//
//  1. the settings file;
//  2. the edits to all panes, from whichever page;
//  3. the page's own settings and then the pane's, which make the page's point;
//  4. the flags, less those that an edit to all panes has replaced;
//  5. whatever the run imposes, such as a script's events;
//  6. the pane's edits on this page.
func (w Workspace) Stack(pane int) config.Stack {
	page := w.Page()
	stack := config.Stack{Under: slices.Concat(w.sources.File, w.carried, page.Set, page.Panes[pane].Set, w.flags())}
	if w.arcShown {
		stack.Over = config.Layer{{Field: arcField, Value: config.Value{On: true}}}
	}
	stack.Over = append(stack.Over, w.editsOf(pane)...)
	return stack
}

// flags returns those that the user has not replaced in the window.
func (w Workspace) flags() config.Layer {
	return slices.DeleteFunc(slices.Clone(w.sources.Flags), func(c config.Change) bool {
		return w.carried.Has(c.Field) || slices.Contains(w.retired, c.Field)
	})
}

// Settings returns what a pane starts with.
func (w Workspace) Settings(pane int) config.Settings { return w.Stack(pane).Resolve(nil) }

// Untouched returns the workspace as its files and flags give it, with none of the user's edits.
func (w Workspace) Untouched() Workspace {
	w.carried = nil
	w.edits = nil
	w.preset = preset.Preset{}
	return w
}

// Check finds the mistakes that lie between the settings of the open page's panes.
func (w Workspace) Check() error {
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
func (w Workspace) CheckLab() error {
	for page := range w.Lab().Pages {
		if err := w.Open(w.Lab(), page).Check(); err != nil {
			return err
		}
	}
	return nil
}

// Title returns the title of a pane that runs under some settings. Once the user has changed what
// sets the panes apart, the page's own title would mislead, so it is made from the settings.
func (w Workspace) Title(pane int, settings *config.Settings) string {
	page := w.Page()
	compared := page.Compared()
	spec := page.Panes[pane]
	asWritten := config.Resolve(w.sources.File, page.Set, spec.Set)
	changed := slices.ContainsFunc(compared, func(f *config.Field) bool { return f.Get(settings) != f.Get(&asWritten) })
	if spec.Title != "" && (!changed || len(page.Panes) == 1 || page.Recording != nil) {
		return spec.Title
	}
	return lab.Describe(settings, compared)
}
