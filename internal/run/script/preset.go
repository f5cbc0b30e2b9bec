package script

import (
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/preset"
)

// ReadPreset returns the preset that a table names, if it names one. Mistakes go to its Doc's Problems.
func ReadPreset(t *tomlfile.Table, loader *levelfile.Loader) preset.Preset {
	if !t.Has("preset") {
		return preset.Preset{}
	}
	p, err := preset.UserFolder().Load(t.Text("preset", ""))
	if p.Path != "" {
		loader.Uses(p.Path)
	}
	if err != nil {
		t.Fail("preset", err)
	}
	return p
}
