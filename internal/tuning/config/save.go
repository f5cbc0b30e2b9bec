package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/file/tomlfile"
)

const newFileText = "# Footfall's settings. `sandbox config` lists them all.\nformat = 1\n"

// FileKind is a settings file or a preset.
var FileKind = atomicfile.Kind{Name: "a valid settings file", Extension: ".toml", Matches: isSettingsFile}

func isSettingsFile(path string) bool {
	if filepath.Base(filepath.Dir(physical(path))) == "modules" { // only its folder tells a module from settings
		return false
	}
	doc, err := tomlfile.Open(path)
	if err != nil || len(doc.Root().Keys()) == 0 { // a page of Markdown headings is valid TOML
		return false
	}
	_, err = FromDoc(doc)
	return err == nil
}

// Save writes changes into a settings file, and leaves the rest of its text alone.
// A file that has mistakes, or would have them afterwards, is not touched.
func Save(path string, changes Layer) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		text, err := edited(path, []byte(newFileText), changes)
		if err != nil {
			return err
		}
		return atomicfile.Create(path, text)
	}
	old, err := tomlfile.ReadFile(path)
	if err != nil {
		return err
	}
	text, err := edited(path, old, changes)
	if err != nil {
		return err
	}
	unchanged := atomicfile.Kind{Name: "as it was a moment ago", Matches: atomicfile.Equals(old)}
	return atomicfile.Output{Path: path, Kind: unchanged}.Write(text)
}

// edited returns a settings file's text with some changes made.
func edited(path string, text []byte, changes Layer) ([]byte, error) {
	for i := 0; ; i++ {
		doc, err := tomlfile.Parse(path, text)
		if err != nil {
			return nil, err
		}
		layer, err := FromDoc(doc)
		if err != nil {
			return nil, err
		}
		if i == len(changes) {
			return text, Check(layer)
		}
		c := changes[i]
		text = doc.With(c.Field.Key, c.Field.FormatIn(filepath.Dir(path), c.Value))
	}
}
