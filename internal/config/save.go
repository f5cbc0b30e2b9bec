package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/footfall/internal/atomicfile"
	"example.com/footfall/internal/tomlfile"
)

const newFileText = "# Footfall's settings. `sandbox config` lists them all.\nformat = 1\n"

// Save writes changes into a settings file, and leaves the rest of its text alone.
// A file that has mistakes, or would have them afterwards, is not touched.
func Save(path string, changes Layer) error {
	text := []byte(newFileText)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		if text, err = tomlfile.ReadFile(path); err != nil {
			return err
		}
	}
	for i := 0; ; i++ {
		doc, err := tomlfile.Parse(path, text)
		if err != nil {
			return err
		}
		layer, err := FromDoc(doc)
		if err != nil {
			return err
		}
		if i < len(changes) {
			c := changes[i]
			if here, err := os.Getwd(); err == nil { // the file may be in another folder
				c.Value.Folders = within(here, c.Value.Folders)
			}
			text = doc.With(c.Field.Key, c.Field.Format(c.Value))
			continue
		}
		if err := Check(layer); err != nil {
			return err
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return fmt.Errorf("%w; choose another file with --config", err)
		}
		return atomicfile.Write(path, text)
	}
}
