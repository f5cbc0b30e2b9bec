package workspace

import (
	"iter"
	"math/bits"
	"slices"

	"example.com/footfall/engine"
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
	if f.Scope == config.Window || w.coversAll(scope) {
		return AllPanes
	}
	return scope
}

// coversAll reports whether a scope has every pane, as the only pane of a page does.
func (w Workspace) coversAll(scope Scope) bool { return scope == AllPanes || len(w.Page().Panes) == 1 }

// Set returns the workspace with a setting changed in a scope. A change to all panes follows the user to other pages.
func (w Workspace) Set(scope Scope, change config.Change) Workspace {
	f := change.Field
	scope = w.ScopeOf(scope, f)
	if scope == AllPanes && !f.StaysOnPage {
		w.carried = w.carried.without(f)
		elsewhere := config.Resolve(w.sources.File, w.carried.layer(), w.flags())
		if change.Value != f.Get(&elsewhere) {
			w.carried = w.carried.with(change)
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
	w = w.withTuning(pane, w.variant(pane).without(f))
	if change.Value == f.Get(new(w.Settings(pane))) && !w.Page().Imposes(f) {
		return w
	}
	return w.withTuning(pane, w.variant(pane).with(change))
}

// withSettings returns the workspace with whatever edits a pane needs to have just these settings.
func (w Workspace) withSettings(pane int, settings *config.Settings) Workspace {
	// A module goes first, so that the numbers which it could supply are judged against it.
	for _, fromModule := range [...]bool{false, true} {
		now := w.Settings(pane)
		for _, f := range config.Fields {
			if f.FromModule() == fromModule && f.Get(&now) != f.Get(settings) {
				w = w.SetHere(pane, config.Change{Field: f, Value: f.Get(settings)})
			}
		}
	}
	return w
}

// Reset returns the workspace with a setting, in a scope, as the files, the page and any chosen preset give it.
func (w Workspace) Reset(scope Scope, f *config.Field) Workspace {
	scope = w.ScopeOf(scope, f)
	if scope == AllPanes {
		w.carried = w.carried.without(f)
	}
	for pane := range w.Panes(scope) {
		w = w.withTuning(pane, w.variant(pane).without(f))
		// An edit to all panes stays for the others, so this pane may need an edit of its own to cancel it.
		if value := w.unedited(pane, f); value != f.Get(new(w.Settings(pane))) {
			w = w.SetHere(pane, config.Change{Field: f, Value: value})
		}
	}
	return w
}

// unedited returns what a setting would be in a pane if the user had never changed it.
func (w Workspace) unedited(pane int, f *config.Field) config.Value {
	w.carried = w.carried.without(f)
	w = w.withTuning(pane, w.variant(pane).without(f))
	return f.Get(new(w.Settings(pane)))
}

// ResetAll returns the workspace with every setting in a scope as the files and the page give it.
// With one pane as the scope, the others and all other pages keep what they have.
func (w Workspace) ResetAll(scope Scope) Workspace {
	if w.coversAll(scope) {
		w.carried = tuning{}
	}
	for pane := range w.Panes(scope) {
		settings := w.Untuned().Settings(pane)
		settings.CopyWindow(new(w.Settings(pane)))
		w = w.withTuning(pane, tuning{}).withSettings(pane, &settings)
	}
	return w
}

// Edited returns the settings that differ, in a scope, from what is saved. They are in the order of their declaration.
func (w Workspace) Edited(scope Scope) (edited []*config.Field) {
	var changed config.Layer
	if w.coversAll(scope) {
		// What is carried counts even where this page hides it, unless the file has come to say the same.
		file := config.Resolve(w.sources.File, w.flags())
		changed = slices.DeleteFunc(slices.Clone(w.carried.layer()), func(c config.Change) bool { return c.Value == c.Field.Get(&file) })
	}
	saved := w.Untuned()
	for pane := range w.Panes(scope) {
		stack := saved.Stack(pane)
		changed = append(changed, config.Differences(new(w.Settings(pane)), stack.Under, stack.Over)...)
		for _, c := range w.variant(pane).edits {
			if w.Page().Imposes(c.Field) {
				changed = append(changed, c)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(config.Fields), func(f *config.Field) bool { return !changed.Has(f) })
}

// Preset returns the preset that is chosen in a scope, and whether the user has changed any of its settings since.
func (w Workspace) Preset(scope Scope) (chosen preset.Preset, changed bool) {
	pane := max(int(scope), 0)
	chosen = w.carried.preset
	if own := w.variant(pane).preset; own.Name != "" {
		chosen = own
	}
	return chosen, !w.hasAllOf(pane, chosen)
}

// PresetOf returns the preset that a pane has from the user, or else from its file.
func (w Workspace) PresetOf(pane int) preset.Preset {
	if chosen, _ := w.Preset(Scope(pane)); chosen.Name != "" {
		return chosen
	}
	return w.Page().Panes[pane].Preset
}

// WrittenPreset returns the name of the preset that the page's file gives to every pane of a scope, if there is one.
func (w Workspace) WrittenPreset(scope Scope) string {
	panes := w.Page().Panes
	name := panes[max(int(scope), 0)].Preset.Name
	for pane := range w.Panes(scope) {
		if panes[pane].Preset.Name != name {
			return ""
		}
	}
	return name
}

// hasAllOf reports whether a pane has every value of a preset.
func (w Workspace) hasAllOf(pane int, p preset.Preset) bool {
	settings := w.Settings(pane)
	return !slices.ContainsFunc(p.Layer, func(c config.Change) bool { return c.Field.Get(&settings) != c.Value })
}

// WithPreset returns the workspace with a preset laid over a scope's tuning, or with none taken off it.
func (w Workspace) WithPreset(scope Scope, p preset.Preset) Workspace {
	all := w.coversAll(scope)
	if all {
		w.carried.preset = p
	}
	for pane := range w.Panes(scope) {
		t := w.variant(pane).tuning
		t.preset = preset.Preset{}
		// The page's own settings and the pane's edits lie over what is carried, so there the pane needs it too.
		above := slices.Concat(w.Page().Set, w.Page().Panes[pane].Set, w.flags(), t.edits)
		isHidden := slices.ContainsFunc(p.Layer, func(c config.Change) bool { return above.Has(c.Field) })
		isTweaked := slices.ContainsFunc(t.tweaks, func(tw tweak) bool { return tw.preset == p.Name })
		if !all || isHidden || isTweaked {
			t.preset = p
		}
		w = w.withTuning(pane, t)
	}
	return w
}

// ChosenPresets returns the names of the presets that are in use on any page.
func (w Workspace) ChosenPresets() (names []string) {
	w.mapTunings(func(t tuning) tuning {
		if t.preset.Name != "" && !slices.Contains(names, t.preset.Name) {
			names = append(names, t.preset.Name)
		}
		return t
	})
	return names
}

// WithPresetFile returns the workspace with a preset read again, wherever it is chosen.
func (w Workspace) WithPresetFile(p preset.Preset) Workspace {
	return w.mapTunings(func(t tuning) tuning {
		if t.preset.Name == p.Name {
			for _, f := range changedFields(t.preset.Layer, p.Layer) { // a value saved in the file replaces an earlier tweak
				t = t.withTweaked(t.tweaked().Without(f))
			}
			t.preset = p
		}
		return t
	})
}

func (w Workspace) mapTunings(change func(tuning) tuning) Workspace {
	w.carried = change(w.carried)
	w.made = slices.Clone(w.made)
	for i := range w.made {
		variants := slices.Clone(w.made[i].variants)
		for j := range variants {
			variants[j].tuning = change(variants[j].tuning)
		}
		w.made[i].variants = variants
	}
	return w
}

// Cycle returns the workspace with a setting at its next value in a scope's panes, on this page only. Panes that
// differed still differ: where moving them all would make two alike, it moves as many as it can, and the next time moves those back.
func (w Workspace) Cycle(scope Scope, f *config.Field) Workspace {
	// moved returns the workspace with the panes whose bits are set moved on.
	moved := func(panes uint) Workspace {
		next := w
		for pane := range w.Panes(scope) {
			if s := w.Settings(pane); panes&(1<<pane) != 0 {
				next = next.SetHere(pane, config.Change{Field: f, Value: f.Next(&s, f.Get(&s), 1)})
			}
		}
		return next
	}
	everyPane := uint(1)<<len(w.Page().Panes) - 1
	if all := moved(everyPane); scope != AllPanes || all.keepsApart(w) {
		return all
	}
	back := w
	for pane := range w.Panes(scope) {
		back = back.withTuning(pane, back.variant(pane).without(f))
	}
	changes := func(pane int) bool { return back.Settings(pane) != w.Settings(pane) }
	if back.keepsApart(w) && slices.ContainsFunc(slices.Collect(w.Panes(scope)), changes) {
		return back
	}
	best := uint(0)
	for choice := range everyPane {
		if bits.OnesCount(choice) > bits.OnesCount(best) && moved(choice).keepsApart(w) {
			best = choice
		}
	}
	return moved(best)
}

// keepsApart reports whether every two panes that differed in another revision still do.
func (w Workspace) keepsApart(before Workspace) bool {
	for a := range w.Page().Panes {
		for b := range a {
			if w.inEffect(a) == w.inEffect(b) && before.inEffect(a) != before.inEffect(b) {
				return false
			}
		}
	}
	return true
}

// inEffect returns a pane's settings, with those that have no effect in it at their defaults.
func (w Workspace) inEffect(pane int) config.Settings {
	s := w.Settings(pane)
	if s.Tick.Policy == engine.Independent {
		s.Tick = engine.DefaultTicking()
		s.Tick.Policy = engine.Independent
	}
	return s
}
