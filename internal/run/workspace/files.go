package workspace

import (
	"slices"

	"example.com/footfall/internal/tuning/config"
)

// Saved returns the workspace once some changes have been written to its settings file.
// Each pane keeps its values, which may so become edits or cease to be.
func (w Workspace) Saved(changes config.Layer) Workspace {
	before := w
	w.sources.File = w.sources.File.With(changes...)
	w.sources.Found = true
	w.retired = slices.Clone(w.retired)
	for _, c := range changes {
		w.carried = w.carried.Without(c.Field)
		w.retired = append(w.retired, c.Field)
	}
	for pane := range w.Page().Panes {
		had := before.Settings(pane)
		for _, c := range changes {
			w = w.SetHere(pane, config.Change{Field: c.Field, Value: c.Field.Get(&had)})
		}
	}
	return w
}

// WithSources returns the workspace with its settings file and the file of --preset read again. The later
// word wins, so where one of them has changed a setting, that replaces the user's edit of it.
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
		w.carried = w.carried.Without(f)
		for pane := range w.Page().Panes {
			if before.unedited(pane, f) != w.unedited(pane, f) {
				w = w.withEdits(pane, w.editsOf(pane).Without(f))
			}
		}
	}
	return w
}

// changedFields returns the settings that two versions of a layer disagree on.
func changedFields(before, after config.Layer) []*config.Field {
	return slices.DeleteFunc(slices.Clone(config.Fields), func(f *config.Field) bool {
		was, wasSet := before.Value(f)
		now, isSet := after.Value(f)
		return wasSet == isSet && was == now
	})
}
