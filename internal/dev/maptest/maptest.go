// Package maptest has what the tests of the map readers share.
package maptest

import (
	"io/fs"
	"testing"

	"example.com/footfall/internal/file/mapfile"
)

// Holding returns options under which one file, called "map", has some text, and there are no others.
func Holding(text string) mapfile.Options {
	return mapfile.Options{ReadFile: func(path string) ([]byte, error) {
		if path != "map" {
			return nil, fs.ErrNotExist
		}
		return []byte(text), nil
	}}
}

// Fuzz checks that a reader takes its seeds, and that whatever it takes lies within a level's range.
func Fuzz(f *testing.F, read func(string, mapfile.Options) (*mapfile.Map, error), seeds ...string) {
	for _, seed := range seeds {
		if _, err := read("map", Holding(seed)); err != nil {
			f.Fatal(err)
		}
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := read("map", Holding(text))
		if err != nil {
			return
		}
		for _, b := range m.Blocks {
			if !mapfile.InRange(b.At) || !mapfile.InRange(b.Size) || !mapfile.InRange(b.Rotate) || min(b.Size.X, b.Size.Y, b.Size.Z) < mapfile.Thinnest {
				t.Fatalf("a block is %+v", b)
			}
		}
		for _, s := range m.Surfaces {
			for _, v := range s.Mesh.Vertices {
				if !mapfile.InRange(v) {
					t.Fatalf("a vertex is at %v", v)
				}
			}
		}
	})
}
