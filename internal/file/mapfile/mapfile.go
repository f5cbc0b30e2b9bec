// Package mapfile has what the readers of Tiled, LDtk and Quake maps share: guessing what each
// thing is from its names, turning outlines into solids, and merging tiles.
// Its arithmetic is the same to the bit on every processor.
package mapfile

import (
	"errors"
	"fmt"
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/meshfile"
	"example.com/footfall/internal/file/tomlfile"
)

// The limits, each checked before memory is set aside for what it bounds.
const (
	MaxFileSize = 256 << 20
	MaxCells    = 16_000_000 // of all of a map's layers together
	MaxBlocks   = 600_000    // solids and zones, after merging
	MaxCorners  = 4096       // of one polygon
)

// Role is how a thing in a map acts on a character. Recordings store these numbers.
type Role uint8

// The roles.
const (
	Ignored    Role = 0
	Solid      Role = 1
	OneWay     Role = 2
	Ladder     Role = 3
	Water      Role = 4
	Hazard     Role = 5
	Checkpoint Role = 6
	Clip       Role = 7 // solid, and not drawn
)

func (r Role) String() string {
	return [...]string{"left out", "solid", "one way", "ladder", "water", "hazard", "checkpoint", "solid but unseen"}[r]
}

// IsZone reports whether a character can be inside it.
func (r Role) IsZone() bool { return r >= Ladder && r <= Checkpoint }

// Map is what a file holds, in metres and in our axes.
type Map struct {
	Planar   bool
	Blocks   []Block
	Surfaces []Surface
	Art      *engine.Art // nil if none of its images is there
	Painted  bool        // the art shows every block that is not bare
	Player   *Player     // nil if it marks none
	Reading  []string    // how each layer or value was taken
	Notes    []string
}

// Block is a box or a ramp, as a level file would give it.
type Block struct {
	Role     Role
	Ramp     bool
	Bare     bool // the art does not show it
	Name     string
	At, Size geom.Vec
	Rotate   geom.Vec // degrees
}

// Surface is all the brushes of one role.
type Surface struct {
	Role Role
	Mesh *meshfile.Mesh
}

// Player is the object that marks the spawn.
type Player struct {
	Name         string
	Feet, Facing geom.Vec
	Height       float64 // 0 for a point
}

// Options is what a reader takes beside a path.
type Options struct {
	Scale float64 // 0 leaves the size alone
	Rules []Rule
	// World and Depth choose among an LDtk project's levels. By default, those with the player are read.
	World string
	Depth *int
	// ReadFile is asked for the map and for each file that it names. By default it reads the disk.
	ReadFile func(path string) ([]byte, error)
	// Progress, if set, is told the share that is done, from 0 to 1.
	Progress func(share float64)
}

// Rule is the user's word on whatever has a name. It wins over any guess.
type Rule struct {
	Name  string
	Role  Role
	Place tomlfile.Place
}

// ReadFile reads a map, or a file that one names, from the disk.
func ReadFile(path string) ([]byte, error) { return tomlfile.ReadOrdinary(path, MaxFileSize) }

func (o *Options) read(path string) ([]byte, error) {
	if o.ReadFile == nil {
		return ReadFile(path)
	}
	return o.ReadFile(path)
}

// Text returns a file's text as UTF-8.
func (o *Options) Text(path string) ([]byte, error) {
	data, err := o.read(path)
	if err != nil {
		return nil, err
	}
	text, err := tomlfile.PlainText(data)
	start := strings.TrimSpace(string(text[:min(len(text), 256)]))
	switch {
	case err != nil:
		return nil, Errorf(path, 0, "%v", err)
	case start == "" && len(text) <= 256:
		return nil, Errorf(path, 0, "the file is empty; save it again from its editor")
	case strings.HasPrefix(start, "version https://git-lfs"):
		return nil, Errorf(path, 1, "this is a Git LFS pointer, not the file; run `git lfs pull`")
	}
	return text, nil
}

// Report passes on the share of the work that is done.
func (o *Options) Report(share float64) {
	if o.Progress != nil {
		o.Progress(share)
	}
}

// Errorf returns a mistake at a line of a file, or with line 0, in the file as a whole.
func Errorf(path string, line int, format string, args ...any) error {
	return tomlfile.Problems{{Place: tomlfile.Place{File: path, Line: line}, Message: fmt.Sprintf(format, args...)}}
}

// Locate returns the path of a file that another names. A map never makes us go to a URL or a network share.
func Locate(name, from string) (string, error) {
	if meshfile.IsRemote(name) {
		return "", Errorf(from, 0, "%q is on another machine; copy it beside this file, and name the copy", name)
	}
	return tomlfile.Locate(name, from), nil
}

var errNothingSolid = errors.New("nothing is solid")

// Build makes a map of what fill adds. If that leaves nothing solid, fill runs once more with bolder guesses.
func Build(path string, options Options, fill func(b *Builder) error) (*Map, error) {
	var b *Builder
	for _, bold := range []bool{false, true} {
		b = newBuilder(path, options, bold)
		if err := fill(b); err != nil {
			return nil, err
		}
		m, err := b.finish()
		if !errors.Is(err, errNothingSolid) {
			return m, err
		}
	}
	return nil, b.explainNothingSolid()
}
