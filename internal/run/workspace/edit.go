package workspace

import (
	"iter"
	"slices"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
)

// Scope is the panes that an edit goes to: the index of one, or [AllPanes].
type Scope int

// AllPanes is every pane of the page.
const AllPanes Scope = -1

// Panes returns the indices of a scope's panes.
func (w Workspace) Panes(scope Scope) iter.Seq[int] {
	count := len(w.Page().Panes)
	return func(yield func(int) bool) {
		for pane := range count {
			if (scope == AllPanes || int(scope) == pane) && !yield(pane) {
				return
			}
		}
	}
}

// ScopeOf returns the scope that an edit of a setting really has. A setting of the whole window has no pane of its own.
func (w Workspace) ScopeOf(scope Scope, f *config.Field) Scope {
	if f.Scope == config.Window || len(w.Page().Panes) == 1 {
		return AllPanes
	}
	return scope
}

func (w Workspace) editsOf(pane int) config.Layer {
	for _, e := range w.edits {
		if e.Place == w.open && e.pane == pane {
			return e.changes
		}
	}
	return nil
}

func (w Workspace) withEdits(pane int, changes config.Layer) Workspace {
	w.edits = slices.DeleteFunc(slices.Clone(w.edits), func(e paneEdits) bool { return e.Place == w.open && e.pane == pane })
	if len(changes) > 0 {
		w.edits = append(w.edits, paneEdits{w.open, pane, changes})
	}
	return w
}

// Set returns the workspace with a setting changed in a scope. A change to all panes follows the user to other pages.
func (w Workspace) Set(scope Scope, change config.Change) Workspace {
	f := change.Field
	scope = w.ScopeOf(scope, f)
	// A role would make every other lab a network game, so it stays with its page.
	if scope == AllPanes && f.Key != "net.role" {
		w.carried = w.carried.Without(f)
		elsewhere := config.Resolve(w.sources.File, w.carried, w.flags())
		if change.Value != f.Get(&elsewhere) {
			w.carried = w.carried.With(change)
		}
	}
	for pane := range w.Panes(scope) {
		w = w.SetHere(pane, change)
	}
	return w
}

// SetHere returns the workspace with a setting changed in one pane, and on this page only.
func (w Workspace) SetHere(pane int, change config.Change) Workspace {
	f := change.Field
	w = w.withEdits(pane, w.editsOf(pane).Without(f))
	if change.Value == f.Get(new(w.Settings(pane))) && !w.Page().Imposes(f) {
		return w
	}
	return w.withEdits(pane, w.editsOf(pane).With(change))
}

// SetAll is Set for some changes. Those that a module could supply go last, so that they are judged against the new module.
func (w Workspace) SetAll(scope Scope, changes config.Layer) Workspace {
	for _, fromModule := range [...]bool{false, true} {
		for _, c := range changes {
			if c.Field.FromModule() == fromModule {
				w = w.Set(scope, c)
			}
		}
	}
	return w
}

// Reset returns the workspace with a setting, in a scope, as the files and the page give it.
func (w Workspace) Reset(scope Scope, f *config.Field) Workspace {
	scope = w.ScopeOf(scope, f)
	if scope == AllPanes {
		w.carried = w.carried.Without(f)
	}
	for pane := range w.Panes(scope) {
		w = w.withEdits(pane, w.editsOf(pane).Without(f))
		if w.carried.Has(f) { // which the other panes and pages keep
			w = w.SetHere(pane, config.Change{Field: f, Value: w.unedited(pane, f)})
		}
	}
	return w
}

// unedited returns what a setting would be in a pane if the user had never changed it.
func (w Workspace) unedited(pane int, f *config.Field) config.Value {
	w.carried = w.carried.Without(f)
	w = w.withEdits(pane, w.editsOf(pane).Without(f))
	return f.Get(new(w.Settings(pane)))
}

// Edited returns the settings that the user has changed in a scope, in the order of their declaration.
func (w Workspace) Edited(scope Scope) (edited []*config.Field) {
	for _, f := range config.Fields {
		if w.isEdited(w.ScopeOf(scope, f), f) {
			edited = append(edited, f)
		}
	}
	return edited
}

func (w Workspace) isEdited(scope Scope, f *config.Field) bool {
	if scope != AllPanes && w.carried.Has(f) {
		return f.Get(new(w.Settings(int(scope)))) != w.unedited(int(scope), f)
	}
	for pane := range w.Panes(scope) {
		if w.editsOf(pane).Has(f) {
			return true
		}
	}
	return w.carried.Has(f)
}

// WithPreset returns the workspace with the last preset's settings reset in a scope, and another's set.
func (w Workspace) WithPreset(scope Scope, p preset.Preset) Workspace {
	for _, c := range w.preset.Layer {
		w = w.Reset(scope, c.Field)
	}
	w.preset = p
	return w.SetAll(scope, p.Layer)
}

// WithPresetFile returns the workspace with the chosen preset's file read again.
// Only the settings that the file has changed are touched.
func (w Workspace) WithPresetFile(scope Scope, p preset.Preset) Workspace {
	for _, f := range changedFields(w.preset.Layer, p.Layer) {
		if value, isSet := p.Layer.Value(f); isSet {
			w = w.Set(scope, config.Change{Field: f, Value: value})
		} else {
			w = w.Reset(scope, f)
		}
	}
	w.preset = p
	return w
}

// NamingPreset returns the workspace with a preset as the chosen one, for one that was just saved from it.
func (w Workspace) NamingPreset(p preset.Preset) Workspace {
	w.preset = p
	return w
}
