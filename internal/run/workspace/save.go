package workspace

import (
	"slices"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
)

// Save puts each edit where it belongs, so that the files then give every pane what it has now. What
// all panes share goes in the settings file. What sets a pane apart, and the user's words, go in a lab.

// ForSettingsFile returns the changes that belong in the settings file.
func (w Workspace) ForSettingsFile() config.Layer {
	changes := config.Layer{}.With(w.carried.layer()...)
	page := w.Page()
	for _, f := range w.Edited(AllPanes) {
		setByPage := page.Set.Has(f) || slices.ContainsFunc(page.Panes, func(p lab.PaneSpec) bool { return p.Set.Has(f) })
		if values := slices.Compact(w.valuesOf(f)); len(values) == 1 && !setByPage && !f.StaysOnPage {
			changes = changes.With(config.Change{Field: f, Value: values[0]})
		}
	}
	// A later change of a setting replaces an earlier one, and one that the file already has is no change.
	saved := config.Resolve(w.sources.File, changes)
	return config.Differences(&saved, w.sources.File)
}

// SavedToSettingsFile returns the workspace once ForSettingsFile has been written.
func (w Workspace) SavedToSettingsFile() Workspace {
	before, changes := w, w.ForSettingsFile()
	w.sources.File = w.sources.File.With(changes...)
	w.sources.Found = w.sources.Found || len(changes) > 0
	w.retired = slices.Clone(w.retired)
	for _, c := range slices.Concat(w.carried.layer(), changes) {
		w.retired = append(w.retired, c.Field)
	}
	w.carried = tuning{}
	for pane := range w.Page().Panes {
		t := w.variant(pane).tuning
		if t.preset.Name == before.carried.preset.Name {
			t = tuning{}
		}
		w = w.withTuning(pane, t)
		for _, c := range changes { // the file's new value may make a pane's own edit needless, or needed
			w = w.SetHere(pane, config.Change{Field: c.Field, Value: c.Field.Get(new(before.Settings(pane)))})
		}
		w = w.withSettings(pane, new(before.Settings(pane)))
	}
	return w
}

// NeedsLab reports whether the open page holds work that only a lab file can keep.
// How all the panes are looked at is not worth a file of its own.
func (w Workspace) NeedsLab() bool {
	c := w.comparison()
	if c.caption != "" || c.hasOwnPanes(w.pageAsRead()) || slices.ContainsFunc(c.variants, func(v variant) bool { return v.title != "" }) {
		return true
	}
	differing := w.Differing()
	return slices.ContainsFunc(w.Edited(AllPanes), func(f *config.Field) bool {
		return !f.OfView() || slices.Contains(differing, f) || w.HasOwnLabFile()
	})
}

// HasOwnLabFile reports whether the open page is in a lab file of the user's.
func (w Workspace) HasOwnLabFile() bool { return w.Page().InLab && len(w.Lab().Files) > 0 }

// Draft returns the open page as a lab that stands alone: with its level, its script and all of
// its settings, so that it plays the same whatever the settings file of whoever opens it.
func (w Workspace) Draft() lab.Draft {
	page := w.Page()
	w.arcShown = false
	d := lab.Draft{Page: page, Title: w.Lab().Title, Caption: w.GivenCaption(), Sections: w.Lab().Sections}
	if w.Lab().IsBuiltIn() { // whose tab is still there
		d.Title = "My " + d.Title
	}
	if d.Caption == "" && page.InLab && w.captionHolds() {
		d.Caption = page.Caption
	}
	first := w.Settings(0)
	defaults := config.Defaults()
	differing := w.allDiffering()
	d.Set = config.Capture(&first, func(f *config.Field) bool {
		matters := f.Scope == config.Simulation || f.Scope == config.Local && f.Get(&first) != f.Get(&defaults)
		return matters && !slices.Contains(differing, f) && first.Travels(f)
	})
	for pane := range page.Panes {
		settings := w.Settings(pane)
		spec := lab.PaneSpec{Title: w.GivenTitle(pane)}
		if own := page.Panes[pane].Title; page.InLab && w.Title(pane) == own {
			spec.Title = own
		}
		// The preset's name is kept for the pane's title. One of the user's own is on no other machine, so the title is kept instead.
		if chosen := w.PresetOf(pane); chosen.Path == "" {
			spec.Preset = chosen
		} else if w.namesPreset(pane) {
			spec.Title = w.Title(pane)
		}
		spec.Set = config.Capture(&settings, func(f *config.Field) bool {
			return (slices.Contains(differing, f) || spec.Preset.Layer.Has(f)) && settings.Travels(f)
		})
		d.Panes = append(d.Panes, spec)
	}
	return d
}

// allDiffering is Differing with the settings that have no effect too.
func (w Workspace) allDiffering() []*config.Field {
	return slices.DeleteFunc(slices.Clone(config.Fields), func(f *config.Field) bool { return len(slices.Compact(w.valuesOf(f))) == 1 })
}

// Amendment returns what must change in the open page's own file, for that to give the panes as they are now.
func (w Workspace) Amendment() lab.Amendment {
	w.arcShown = false
	c, read := w.comparison(), w.pageAsRead()
	a := lab.Amendment{Page: w.open.Page, Caption: c.caption}
	differing := w.allDiffering()
	isShared := func(c config.Change) bool {
		setByPane := slices.ContainsFunc(read.Panes, func(p lab.PaneSpec) bool { return p.Set.Has(c.Field) })
		return !setByPane && !slices.Contains(differing, c.Field)
	}
	givenByPreset := func(f *config.Field) bool { // which lies over what the panes share
		for pane := range c.variants {
			if w.PresetOf(pane).Layer.Has(f) {
				return true
			}
		}
		return false
	}
	for pane, v := range c.variants {
		amended := lab.PaneAmendment{Was: v.id, Title: v.title}
		under := []config.Layer{w.sources.File, read.Set}
		var written lab.PaneSpec
		if v.id == v.origin && v.id < len(read.Panes) {
			written = read.Panes[v.id]
		} else {
			amended.Was = lab.NewPane
		}
		if chosen := w.PresetOf(pane); chosen.Name != written.Preset.Name && w.namesPreset(pane) {
			if chosen.Path == "" {
				amended.Preset = chosen.Name
				written.Set = slices.Concat(chosen.Layer, written.Set[len(written.Preset.Layer):])
			} else {
				amended.Title = w.Title(pane)
			}
		}
		under = append(under, written.Set)
		settings := w.Settings(pane)
		// A flag that the user has left alone is no part of the file.
		flagged := func(c config.Change) bool { return w.flags().Has(c.Field) && !v.layer().Has(c.Field) }
		for _, change := range slices.DeleteFunc(config.Differences(&settings, under...), flagged) {
			if isShared(change) && !givenByPreset(change.Field) {
				a.Set = a.Set.With(change)
			} else {
				amended.Set = append(amended.Set, change)
			}
		}
		a.Panes = append(a.Panes, amended)
	}
	return a
}

// SavedAs returns the workspace once the open page has been written to a lab, and that read back. It is open there.
func (w Workspace) SavedAs(l *lab.Lab, page int) Workspace {
	saved := w.withComparison(asRead(w.open, w.pageAsRead())).WithLab(l)
	saved.open = Place{l.ID(), page}
	saved = saved.withComparison(asRead(saved.open, saved.pageAsRead()))
	for pane := range min(len(w.Page().Panes), len(saved.Page().Panes)) {
		saved = saved.withSettings(pane, new(w.Settings(pane))) // such as a module of the user's own, which no shared file names
	}
	return saved
}
