// Package levels holds the built-in levels, and loads them, level files and settings files.
package levels

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
)

//go:embed *.toml
var files embed.FS

// Names lists the built-in levels.
func Names() []string {
	names, _ := fs.Glob(files, "*.toml") // the pattern is well formed
	for i := range names {
		names[i] = strings.TrimSuffix(names[i], ".toml")
	}
	return names
}

// Load reads the built-in level with a name, or else the level file or the OBJ or
// glTF mesh at that path. It leaves the level's settings for [Apply]. An
// error lists the file's mistakes, each with its line and remedy. Reading stops at
// the first line that is not TOML.
func Load(nameOrPath string) (*engine.Level, []Setting, error) {
	loaded, err := levelfile.NewLoader(Names(), Text).Load(nameOrPath)
	if err != nil {
		return nil, nil, err
	}
	var settings []Setting
	for _, s := range loaded.Set {
		settings = append(settings, Setting(s))
	}
	return loaded.Level, settings, nil
}

// Text returns the TOML that [Load] reads.
func Text(name string) ([]byte, error) {
	if slices.Contains(Names(), name) {
		return files.ReadFile(name + ".toml")
	}
	if _, err := os.Stat(name); err != nil && !strings.ContainsAny(name, `./\`) {
		return nil, fmt.Errorf("no file or built-in level is called %q; %s", name, tomlfile.Suggest(name, Names(), ""))
	}
	return tomlfile.ReadFile(name)
}
