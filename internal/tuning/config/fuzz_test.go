package config_test

import (
	"testing"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
)

func settingsIn(text string) (config.Layer, error) {
	doc, err := tomlfile.Parse("a.toml", []byte(text))
	if err != nil {
		return nil, err
	}
	return config.FromDoc(doc)
}

// FuzzSettings holds that whatever loads is printed as a file that loads the same.
func FuzzSettings(f *testing.F) {
	f.Add(config.Print(new(config.Resolve()), "."))
	f.Add("Tick = { rate = 30, policy = ' Fixed' }\ngravity.direction = [1, 0, -0.5]\n[keys]\njump = ['space', 'J']\n[mobility]\nmodule = 'MMA4'")
	f.Fuzz(func(t *testing.T, text string) {
		layer, err := settingsIn(text)
		if err != nil || layer.Has(config.Lookup("cues.paths")) || config.Check(layer) != nil { // a path would lead to the disk
			return
		}
		settings := config.Resolve(layer)
		again, err := settingsIn(config.Print(&settings, "."))
		if err != nil || config.Resolve(again) != settings {
			t.Errorf("it does not load back the same: %v", err)
		}
	})
}
