package workspace

import (
	"slices"

	"example.com/footfall/internal/tuning/config"
)

// WithSources returns the workspace with its settings file and the file of --preset read again. The latest
// change wins, so where one of them has changed a setting, that replaces the user's edit of it.
func (w Workspace) WithSources(read config.Sources) Workspace {
	before := w
	oldFile, newFile := config.Resolve(w.sources.File), config.Resolve(read.File)
	changedFlags := changedFields(w.sources.Flags, read.Flags)
	w.sources = read
	w.retired = slices.DeleteFunc(slices.Clone(w.retired), func(f *config.Field) bool { return slices.Contains(changedFlags, f) })
	for _, f := range config.Fields {
		if f.Get(&oldFile) == f.Get(&newFile) && !slices.Contains(changedFlags, f) {
			continue
		}
		w.carried = w.carried.without(f)
		// Edits that set the panes apart are a comparison, which a change to the file must not undo.
		if values := before.valuesOf(f); len(slices.Compact(values)) > 1 {
			continue
		}
		for pane := range w.Page().Panes {
			if before.unedited(pane, f) != w.unedited(pane, f) {
				w = w.withTuning(pane, w.variant(pane).without(f))
			}
		}
	}
	return w
}

// valuesOf returns a setting's value in each pane.
func (w Workspace) valuesOf(f *config.Field) (values []config.Value) {
	for pane := range w.Page().Panes {
		values = append(values, f.Get(new(w.Settings(pane))))
	}
	return values
}

// changedFields returns the settings that two versions of a layer disagree on.
func changedFields(before, after config.Layer) []*config.Field {
	return slices.DeleteFunc(slices.Clone(config.Fields), func(f *config.Field) bool {
		was, wasSet := before.Value(f)
		now, isSet := after.Value(f)
		return wasSet == isSet && was == now
	})
}

// On returns an earlier revision on the files that a later one has. It has the values and the words that it
// had, so wherever the files have changed since, it has those as edits. That is how a save or a reload is undone.
func (w Workspace) On(later Workspace) Workspace {
	next := w
	next.sources = later.sources
	next.retired = later.retired
	next.arcShown = later.arcShown
	for _, l := range later.labs {
		next = next.WithLab(l)
	}
	if !w.sameFilesAs(later) {
		next = next.keepingValuesOf(w)
	}
	return next
}

func (w Workspace) sameFilesAs(other Workspace) bool {
	return slices.Equal(w.labs, other.labs) && slices.Equal(w.sources.File, other.sources.File) &&
		slices.Equal(w.sources.Flags, other.sources.Flags) && slices.Equal(w.retired, other.retired)
}

// keepingValuesOf returns the workspace with whatever edits it needs to be as another is, whose files differ.
func (w Workspace) keepingValuesOf(old Workspace) Workspace {
	old.arcShown = w.arcShown
	had := config.Resolve(old.sources.File, old.carried.layer(), old.flags())
	for _, c := range config.Differences(&had, w.sources.File, w.carried.layer(), w.flags()) {
		w.carried = w.carried.with(c)
	}
	open := w.open
	for _, l := range w.labs {
		was := old.LabWith(l.ID())
		if was == nil || was == l && l != w.Lab() {
			continue
		}
		for page := range min(len(l.Pages), len(was.Pages)) {
			w.open = Place{l.ID(), page}
			old.open = w.open
			w = w.keepingPageOf(old)
		}
	}
	w.open = open
	return w
}

func (w Workspace) keepingPageOf(old Workspace) Workspace {
	w = w.withComparison(old.comparison()).keepingLevelOf(old)
	c := w.comparison()
	if w.GivenCaption() != old.GivenCaption() {
		c.caption = old.GivenCaption()
	}
	for pane := range c.variants {
		if w.GivenTitle(pane) != old.GivenTitle(pane) {
			c.variants[pane].title = old.GivenTitle(pane)
		}
	}
	w = w.withComparison(c)
	for pane := range c.variants {
		w = w.withSettings(pane, new(old.Settings(pane)))
	}
	return w
}
