// Package recording keeps what was played in a file: the level, the input, and each pane's history.
package recording

import (
	"os"
	"path/filepath"
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/run/history"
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
	Runs  []Run
	// CutShort is whether its file ended before it did.
	CutShort bool
	// Earlier is whether an earlier release made it.
	Earlier bool

	leeway history.Leeway
}

// Run is one pane's part of a recording.
type Run struct {
	Title   string
	History *history.History
}

// Span returns the time of the first frame of any pane, and of the last.
func (r *Recording) Span() (from, to float64) {
	from, to = r.Runs[0].History.Span()
	for _, p := range r.Runs[1:] {
		first, last := p.History.Span()
		from, to = min(from, first), max(to, last)
	}
	return from, to
}

// Verify simulates a pane again. Fields that came after the file was made are left out of the comparison.
func (r *Recording) Verify(pane int) *history.Difference {
	return history.Verify(r.Level, r.Runs[pane].History, r.leeway)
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
