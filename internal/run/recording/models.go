package recording

import (
	"slices"

	"example.com/footfall/internal/file/rigfile"
)

// packModels returns the user's own characters that any pane has shown, by the names that the settings give them.
func (r *Recording) packModels() (map[string]rigfile.Bundle, error) {
	bundles := map[string]rigfile.Bundle{}
	for _, run := range r.Runs {
		for _, note := range slices.Concat(run.History.Rules, run.History.Settings) {
			name := string(note.Value.Figure.Model)
			if _, isPacked := bundles[name]; isPacked || rigfile.IsBuiltIn(name) {
				continue
			}
			if rigfile.Named(name).Rig() == nil { // it was refused, and the mannequin was shown
				bundles[name] = rigfile.Bundle{Name: rigfile.Mannequin}
				continue
			}
			bundle, err := rigfile.Pack(name)
			if err != nil {
				return nil, err
			}
			bundles[name] = bundle
		}
	}
	return bundles, nil
}
