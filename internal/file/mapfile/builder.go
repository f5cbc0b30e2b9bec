package mapfile

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// Builder gathers a map. A reader gives it lengths in the file's own units.
type Builder struct {
	judge
	painter

	path    string
	options Options
	// A length in the file is divided by perMetre, and then multiplied by scale.
	perMetre, scale float64

	built      Map
	rectangles []rectangle // upright and unnamed, so that they can be merged
	playerRank int
	work       int  // spent on polygons
	bare       bool // the shapes being added have no picture
	err        error
}

func newBuilder(path string, options Options, bold bool) *Builder {
	b := &Builder{path: path, options: options, perMetre: 1, scale: 1}
	if options.Scale != 0 {
		b.scale = options.Scale
	}
	b.judge = judge{
		rules:   map[string]Role{},
		names:   map[string]bool{},
		byTitle: map[string]*tally{},
		bold:    bold,
	}
	b.painter = painter{
		images: map[Picture]int{},
		stamps: map[engine.Stamp]Stamp{},
		isTile: map[Stamp]bool{},
	}
	for _, rule := range options.Rules {
		b.rules[fold(rule.Name)] = rule.Role
	}
	return b
}

// SetUnit says how many of the file's units make a metre, and whether the map is flat. It comes before all else.
func (b *Builder) SetUnit(perMetre float64, planar bool) {
	b.perMetre = perMetre
	b.built.Planar = planar
}

// Metres converts a length.
func (b *Builder) Metres(length float64) float64 { return float64(length / b.perMetre * b.scale) }

// InWorld converts a pixel's place.
func (b *Builder) InWorld(p Point) geom.Vec { return geom.V(b.Metres(p.X), b.Metres(0-p.Y), 0) }

// Notef records what is no mistake but may surprise.
func (b *Builder) Notef(format string, args ...any) {
	const most = 20
	note := fmt.Sprintf("%s: %s", b.path, fmt.Sprintf(format, args...))
	if len(b.built.Notes) < most && !slices.Contains(b.built.Notes, note) {
		b.built.Notes = append(b.built.Notes, note)
	}
}

// Remark adds a line to the account of how the map was taken.
func (b *Builder) Remark(line string) {
	b.built.Reading = append(b.built.Reading, tomlfile.Printable(line))
}

// Failf records a mistake, unless there has been one already.
func (b *Builder) Failf(format string, args ...any) {
	if b.err == nil {
		b.err = Errorf(b.path, 0, format, args...)
	}
}

// Err returns the first mistake. After one, a reader should stop.
func (b *Builder) Err() error { return b.err }

// PrefersPlayer reports whether some labels name the player better than any so far.
func (b *Builder) PrefersPlayer(labels []Label) bool {
	rank, found := spawnRank(labels)
	return found && (b.built.Player == nil || rank < b.playerRank)
}

// OfferPlayer makes an object the spawn if its labels are preferred.
func (b *Builder) OfferPlayer(labels []Label, player Player) {
	if b.PrefersPlayer(labels) {
		b.playerRank, _ = spawnRank(labels)
		player.Name = spawnNames[b.playerRank]
		b.built.Player = &player
	}
}

// OfferFlatPlayer is OfferPlayer for an object of a 2D map, which stands on the middle of its lowest edge.
func (b *Builder) OfferFlatPlayer(labels []Label, outline []Point) {
	low, high := boundsOf(outline)
	b.OfferPlayer(labels, Player{
		Feet:   b.InWorld(Point{(low.X + high.X) / 2, high.Y}),
		Facing: geom.Vec{X: 1}, // the side view looks across this, so any other would mirror the map
		Height: b.Metres(high.Y - low.Y),
	})
}

// AddSurface adds a mesh, which is in metres already.
func (b *Builder) AddSurface(s Surface) { b.built.Surfaces = append(b.built.Surfaces, s) }

// Thinnest is the least size of a block, as it is of a solid in a level file. Anything thinner is left out.
const Thinnest = 0.0001 // m

func (b *Builder) addBlock(block Block) {
	switch {
	case !InRange(block.At) || !InRange(block.Size):
		b.failOutOfRange()
	case len(b.built.Blocks) == MaxBlocks:
		b.failTooMany()
	case min(block.Size.X, block.Size.Y, block.Size.Z) >= Thinnest:
		b.built.Blocks = append(b.built.Blocks, block)
	}
}

// InRange reports whether a position is one that a level may have.
func InRange(v geom.Vec) bool {
	return v.Finite() && max(v.X, v.Y, v.Z, -v.X, -v.Y, -v.Z) <= tomlfile.Coordinate.Max
}

func (b *Builder) failOutOfRange() {
	b.Failf("something in it is over %s m from the origin; move it nearer, or use a smaller scale", tomlfile.FormatNumber(tomlfile.Coordinate.Max))
}

func (b *Builder) failTooMany() {
	b.Failf("it makes over %d solids and zones, even with its tiles merged; split the map, or leave layers out with ignore in [map]", MaxBlocks)
}

func (b *Builder) finish() (*Map, error) {
	if b.err == nil {
		b.addRectangles()
	}
	if b.built.Player != nil && !InRange(b.built.Player.Feet) {
		b.failOutOfRange()
	}
	if b.err != nil {
		return nil, b.err
	}
	if err := b.checkRules(b.options.Rules); err != nil {
		return nil, err
	}
	m := b.built
	if len(m.Surfaces) == 0 && !slices.ContainsFunc(m.Blocks, func(b Block) bool { return !b.Role.IsZone() }) {
		return nil, errNothingSolid
	}
	m.Art = b.finishArt()
	m.Painted = m.Art != nil && !b.hasHoles
	if m.Painted {
		b.markBare(m.Blocks)
	}
	m.Notes = b.built.Notes
	m.Reading = append(b.reading(), b.built.Reading...)
	return &m, nil
}

func (b *Builder) explainNothingSolid() error {
	const mostListed = 12
	var titles []string
	example, most := "", 0
	for _, t := range b.tallies {
		count := 0
		for _, n := range t.counts {
			count += n
		}
		if count > 0 && len(titles) < mostListed {
			titles = append(titles, t.Title)
		}
		if i := slices.IndexFunc(t.Labels, func(l Label) bool { return l.Kind != "property" && l.Kind != offKind }); i >= 0 && count > most {
			example = t.Labels[i].Name
			most = count
		}
	}
	if len(titles) == 0 {
		return Errorf(b.path, 0, "nothing in it is solid, because it is empty; draw some ground in its editor, and save it")
	}
	return Errorf(b.path, 0, "nothing in it is solid, going by its names and properties (it has %s); "+
		"open a level file that says level = %q and, under [map], solid = [%q], or put \"solid\" in a layer's name",
		strings.Join(titles, ", "), filepath.Base(b.path), example)
}
