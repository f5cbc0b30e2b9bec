package levelfile

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/internal/file/mapfile"
	"example.com/footfall/internal/file/meshfile"
	"example.com/footfall/internal/file/tomlfile"
)

// Options is what a load takes beside a name.
type Options struct {
	// CaptureLevel is the level to show a capture on.
	CaptureLevel string
	// Scale and ZUp convert a bare mesh, and Scale a map. A Scale of 0 leaves its size alone.
	Scale float64
	ZUp   bool
	// Progress, if set, is told how much of a mesh or a map has been read, from 0 to 1.
	Progress func(file string, share float64)
}

// Loader reads levels and all that they name, and remembers where from. One serves
// one load of a level, a scenario or a lab, whose pages then share their meshes.
type Loader struct {
	Options

	builtIn   []string
	text      func(nameOrPath string) ([]byte, error)
	joining   bool // the level is another machine's, and may name no file here
	files     []string
	notes     []string
	reading   []string // how each layer of a map was taken
	including []string // the levels that are including one another now
	bare      bool     // a bare mesh or a map was opened
	meshes    map[string]loadedMesh
	shapes    map[convertedMesh]*engine.Shape
	hasSpawn  map[*engine.Level]bool // its spawn is given, so no later mesh moves it
	placed    map[*engine.Level]int  // triangles, counting each copy
	imported  map[*engine.Level]importedCounts
	parts     []Part // the meshes that the table being read has named

	triangles, solids int // of all the levels so far
}

// NewLoader returns a loader that knows some levels by name, and gets any level's TOML from text.
func NewLoader(builtIn []string, text func(nameOrPath string) ([]byte, error)) *Loader {
	return &Loader{
		builtIn:  builtIn,
		text:     text,
		meshes:   map[string]loadedMesh{},
		shapes:   map[convertedMesh]*engine.Shape{},
		hasSpawn: map[*engine.Level]bool{},
		imported: map[*engine.Level]importedCounts{},
		placed:   map[*engine.Level]int{},
	}
}

// Loaded is a level, its settings unjudged, and what a host sends for it.
type Loaded struct {
	Level *engine.Level
	Set   []tomlfile.Setting
	Parts []Part
}

// Files returns every file that was read or looked for, whether or not the load went well.
func (l *Loader) Files() []string { return slices.Clone(l.files) }

// Notes returns what is no mistake but may surprise, such as a part of a mesh that was left out.
func (l *Loader) Notes() []string { return slices.Clone(l.notes) }

// Reading returns how each layer or value of a map was taken, a line for each.
func (l *Loader) Reading() []string { return slices.Clone(l.reading) }

// Imported reports whether Scale and ZUp had a bare mesh or a map to convert.
func (l *Loader) Imported() bool { return l.bare }

// Uses adds a file to Files.
func (l *Loader) Uses(path string) {
	if !slices.Contains(l.files, path) {
		l.files = append(l.files, path)
	}
}

func (l *Loader) notef(format string, args ...any) {
	const most = 50
	note := tomlfile.Printable(fmt.Sprintf(format, args...))
	if len(l.notes) < most && !slices.Contains(l.notes, note) {
		l.notes = append(l.notes, note)
	}
}

// Load reads a built-in level, a level file, a bare mesh or a map.
func (l *Loader) Load(name string) (Loaded, error) { return l.load(name, mapfile.Options{}) }

func (l *Loader) load(name string, forMap mapfile.Options) (Loaded, error) {
	if readerOf(name) != nil {
		return l.loadMap(name, forMap)
	}
	if meshfile.IsMesh(name) {
		return l.loadBare(name)
	}
	if !slices.Contains(l.builtIn, name) {
		l.Uses(name)
	}
	text, err := l.text(name)
	if err != nil {
		return Loaded{}, err
	}
	doc, err := tomlfile.Parse(name, text)
	if err != nil {
		return Loaded{}, err
	}
	var loaded Loaded
	if root := doc.Root(); root.CheckFormat() {
		RefuseBlank(root)
		loaded = l.Read(root)
		root.Done()
	}
	return loaded, doc.Problems.Err()
}

// RefuseBlank notes a mistake if a file has nothing in it, which is how one looks while it is being saved.
func RefuseBlank(root *tomlfile.Table) {
	if root.Blank() && len(root.Doc.Problems) == 0 {
		root.Fail("", errors.New(`this file is empty; add a [[solid]], or level = "flat"`))
	}
}

// maxIncludes bounds a chain of levels that each add to another.
const maxIncludes = 16

// Read reads the level in a table, on top of the one that it names. Mistakes go to its Doc's Problems.
func (l *Loader) Read(t *tomlfile.Table) Loaded {
	loaded := Loaded{Level: new(Empty())}
	forMap := readMapTable(t)
	if t.Has("level") {
		// A base level with mistakes is still used, or its missing parts would cause false ones here.
		if base := l.include(t, forMap); base.Level != nil {
			loaded = base
		}
	}
	l.parts = nil
	loaded.Set = append(loaded.Set, l.add(t, loaded.Level)...)
	loaded.Parts = append(loaded.Parts, l.parts...)
	loaded.Parts = append(loaded.Parts, Part{Text: excerpt(t, asWritten), File: t.Doc.Name})
	return loaded
}

// include loads the level that a table starts from.
func (l *Loader) include(t *tomlfile.Table, forMap mapfile.Options) (base Loaded) {
	written := tomlfile.Get(t, "level", "", readName)
	if written == "" {
		return base
	}
	name := tomlfile.Locate(written, t.Doc.Name)
	_, missing := os.Stat(name)
	if slices.Contains(l.builtIn, strings.ToLower(written)) {
		name = strings.ToLower(written)
	} else if missing != nil && !strings.ContainsAny(written, `./\`) {
		t.Fail("level", fmt.Errorf("no file or built-in level is called %q; %s", written, tomlfile.Suggest(written, l.builtIn, "")))
		return base
	}
	l.including = append(l.including, t.Doc.Name)
	defer func() { l.including = l.including[:len(l.including)-1] }()
	var err error
	isNamed := func(other string) bool { return !slices.Contains(l.builtIn, name) && sameFile(name, other) }
	cycle := slices.IndexFunc(l.including, isNamed)
	switch {
	case cycle >= 0:
		err = fmt.Errorf("a level includes itself (%s names %s); remove this line, or name another level", strings.Join(l.including[cycle:], " names "), name)
	case len(l.including) > maxIncludes:
		err = fmt.Errorf("levels include one another over %d deep; move some of their solids into one file", maxIncludes)
	default:
		base, err = l.load(name, forMap)
	}
	failWithin(t, "level", err)
	return base
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func readName(n *tomlfile.Node) (string, error) {
	name, err := n.Text()
	name = strings.TrimSpace(name)
	if err == nil && name == "" {
		err = errors.New("it is empty; name a file, or remove this line")
	}
	return name, err
}

// failWithin notes the mistakes of a file that a key names. Those with no line of their own get the key's.
func failWithin(t *tomlfile.Table, key string, err error) {
	problems, placed := errors.AsType[tomlfile.Problems](err)
	if err != nil && !placed {
		t.Fail(key, err)
	}
	for _, p := range problems {
		if p.Line == 0 {
			t.Fail(key, p)
		} else if !t.Doc.Problems.Full() {
			t.Doc.Problems = append(t.Doc.Problems, p)
		}
	}
}

// spend counts a shape's triangles, and refuses those that would make too many in all.
func (l *Loader) spend(triangles int) error {
	l.triangles += triangles
	if l.triangles > meshfile.MaxTriangles {
		return fmt.Errorf("this makes over %d triangles in all; use simpler meshes or fewer steps", meshfile.MaxTriangles)
	}
	return nil
}
