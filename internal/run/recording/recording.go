// Package recording keeps what was played in a file: the level, the input, and each pane's film.
package recording

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/run/film"
)

// Extension ends the name of a recording that the window saves. Any name will do.
const Extension = ".footfall"

// FileKind is a recording, of any version.
var FileKind = atomicfile.Kind{Name: "a recording", Extension: Extension, Matches: atomicfile.StartsWith(magic)}

// Recording is one page, as it was played.
type Recording struct {
	Title string
	Level *engine.Level
	Parts []levelfile.Part
	Input []engine.Sample
	Panes []Pane
	// CutShort is whether its file ended before it did.
	CutShort bool

	tickFields []string // that its file has
}

// Pane is one pane's part of a recording.
type Pane struct {
	Title string
	Film  *film.Film
}

// Span returns the time of the first frame of any pane, and of the last.
func (r *Recording) Span() (from, to float64) {
	from, to = r.Panes[0].Film.Span()
	for _, p := range r.Panes[1:] {
		first, last := p.Film.Span()
		from, to = min(from, first), max(to, last)
	}
	return from, to
}

// Verify simulates a pane again. Fields that came after the file was made are left out of the comparison.
func (r *Recording) Verify(pane int) *film.Difference {
	return film.Verify(r.Level, r.Panes[pane].Film, func(name string) bool { return slices.Contains(r.tickFields, name) })
}

// Is reports whether a file is a recording, or by its name is meant to be one.
func Is(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // a pipe can be read only once
		return strings.EqualFold(filepath.Ext(path), Extension)
	}
	head := atomicfile.Head(path)
	start := string(head[:min(len(head), len(magic))])
	return start != "" && strings.HasPrefix(magic, start) || strings.EqualFold(filepath.Ext(path), Extension)
}
