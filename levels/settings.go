package levels

import (
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Setting is one key of a level's [set] table. Value is its TOML, as written.
type Setting struct {
	Key, Value string
	File       string
	Line       int
}

// LoadSettings returns the movement settings that the sandbox would use with a settings
// file, its mobility module's dash and double jump included. The file's other sections
// are checked and left out. An error lists its mistakes, as that of [Load] does.
func LoadSettings(path string) (movement.Settings, error) {
	doc, err := tomlfile.Open(path)
	if err != nil {
		return movement.Settings{}, err
	}
	layer, err := config.FromDoc(doc)
	if err == nil {
		err = config.Check(layer)
	}
	if err != nil {
		return movement.Settings{}, err
	}
	return config.Resolve(layer).Settings, nil
}

// Apply lays a level's settings over some. Keys that are no movement setting, such as
// tick.rate, are checked and left to the caller. After an error nothing has changed.
func Apply(to *movement.Settings, set []Setting) error {
	written := make([]tomlfile.Setting, len(set))
	for i, s := range set {
		written[i] = tomlfile.Setting(s)
	}
	var problems tomlfile.Problems
	layer := config.Read(written, &problems)
	if err := problems.Err(); err != nil {
		return err
	}
	all := config.Resolve()
	all.Settings = *to
	if err := config.CheckOver(&all, layer); err != nil {
		return err
	}
	layer.Apply(&all)
	*to = all.Settings
	return nil
}
