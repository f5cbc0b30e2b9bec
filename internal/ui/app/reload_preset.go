package app

import (
	"slices"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
)

// changedFields returns the settings that two versions of a layer disagree on.
func changedFields(before, after config.Layer) []*config.Field {
	return slices.DeleteFunc(slices.Clone(config.Fields), func(f *config.Field) bool {
		was, wasSet := before.Value(f)
		now, isSet := after.Value(f)
		return wasSet == isSet && was == now
	})
}

// adoptFlags takes in what a save has changed in the file of --preset, and reports whether it changed anything.
// The other flags stay as they are, since the inspector's Save may have retired some.
func (a *App) adoptFlags(flags config.Layer) bool {
	changed := changedFields(a.files.flags, flags)
	a.files.flags = flags
	for _, f := range changed {
		a.tuning = a.tuning.Without(f)
		a.sources.Flags = a.sources.Flags.Without(f)
		if value, isSet := flags.Value(f); isSet {
			a.sources.Flags = append(a.sources.Flags, config.Change{Field: f, Value: value})
		}
	}
	return len(changed) > 0
}

// reloadChosenPreset takes in what a save has changed in the preset that was chosen in the inspector.
func (a *App) reloadChosenPreset() error {
	if a.preset.Name == "" {
		return nil
	}
	saved, err := preset.UserFolder().Load(a.preset.Name)
	if err == nil {
		err = config.CheckOver(a.lead().Settings(), saved.Layer)
	}
	if err != nil {
		return err
	}
	for _, f := range changedFields(a.preset.Layer, saved.Layer) {
		if value, isSet := saved.Layer.Value(f); isSet {
			a.set(f, value)
		} else {
			a.reset(f)
		}
		a.say("Reloaded the preset " + saved.Name)
	}
	a.preset = saved
	return nil
}
