package workspace

import (
	"slices"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
)

// A tuning is some of the user's edits, and a preset laid over them. Choosing another preset
// loses nothing: the edits stay beneath it, and each preset keeps the changes made on top of it.
type tuning struct {
	edits  config.Layer
	preset preset.Preset
	tweaks []tweak
}

// A tweak is the changes that were made to one preset's own settings while it was chosen.
type tweak struct {
	preset  string
	changes config.Layer
}

func (t tuning) isEmpty() bool {
	return len(t.edits) == 0 && t.preset.Name == "" && len(t.tweaks) == 0
}

// layer returns all that the tuning changes.
func (t tuning) layer() config.Layer { return slices.Concat(t.edits, t.preset.Layer, t.tweaked()) }

// tweaked returns the changes made on top of the chosen preset.
func (t tuning) tweaked() config.Layer {
	for _, tw := range t.tweaks {
		if tw.preset == t.preset.Name {
			return tw.changes
		}
	}
	return nil
}

func (t tuning) withTweaked(changes config.Layer) tuning {
	t.tweaks = slices.DeleteFunc(slices.Clone(t.tweaks), func(tw tweak) bool { return tw.preset == t.preset.Name })
	if len(changes) > 0 {
		t.tweaks = append(t.tweaks, tweak{t.preset.Name, changes})
	}
	return t
}

// with returns the tuning with a change on top.
func (t tuning) with(change config.Change) tuning {
	if t.preset.Layer.Has(change.Field) || t.tweaked().Has(change.Field) {
		return t.withTweaked(t.tweaked().With(change))
	}
	t.edits = t.edits.With(change)
	return t
}

// without returns the tuning less its top change to a setting. What a preset sets goes back to the preset's value.
func (t tuning) without(f *config.Field) tuning {
	if !t.preset.Layer.Has(f) {
		t.edits = t.edits.Without(f)
	}
	return t.withTweaked(t.tweaked().Without(f))
}
