// Package nav finds ways through a level, on a graph made from its collision by trying
// the real controller. The graph is a cache: any part of it is a pure function of what is
// loaded and of the settings, and is built when first asked for.
package nav

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// Rules is the part of the settings that shapes the graph.
type Rules struct {
	Body         movement.BodySettings
	Walk         movement.WalkSettings
	Air          movement.AirSettings
	Jump         movement.JumpSettings
	CrouchHeight float64
	Gravity      float64
	Up           geom.Vec
}

// RulesOf returns the rules that some settings give.
func RulesOf(s *movement.Settings) Rules {
	crouched := geom.Clamp(s.Stance.CrouchHeight, s.Body.Radius+s.Body.Radius, s.Body.Height)
	return Rules{s.Body, s.Walk, s.Air, s.Jump, crouched, s.Gravity.Strength, s.Gravity.Direction.Neg().UnitOr(geom.Vec{Y: 1})}
}

// caution keeps links short of the very best jump, which needs the very best timing.
const caution = 0.93

// trials returns a controller that moves by the rules, but needs no run-up.
func (r *Rules) trials(height float64) *movement.Controller {
	s := movement.DefaultSettings()
	s.Body, s.Walk, s.Air, s.Jump, s.Gravity.Strength, s.Gravity.Direction = r.Body, r.Walk, r.Air, r.Jump, r.Gravity, r.Up.Neg()
	s.Body.Height, s.Walk.Acceleration, s.Walk.Braking, s.Walk.Turning = height, 1e4, 1e4, 1
	s.Jump.Height, s.Walk.SprintSpeed = s.Jump.Height*caution, max(s.Walk.SprintSpeed, s.Walk.Speed)*caution
	return movement.NewController(s)
}

// Cell is a place on the grid, which lies across the default up.
type Cell struct{ X, Z int32 }

// ID names a node: one of a cell's floors, or a moving deck in one of its phases.
type ID struct {
	Cell  Cell
	Deck  collision.Handle
	Layer int32
}

// A tile is a square of cells. The graph keeps a window of them that wraps round, so its memory is bounded.
const (
	tileCells = 8
	window    = 32 // tiles
)

func (c Cell) tile() Cell { return Cell{c.X >> 3, c.Z >> 3} }

func (c Cell) inTile() int { return int(c.Z&(tileCells-1)*tileCells + c.X&(tileCells-1)) }

// inWindow takes a tile.
func (c Cell) inWindow() int { return int(c.Z&(window-1)*window + c.X&(window-1)) }

func (c Cell) plus(d Cell, times int32) Cell { return Cell{c.X + d.X*times, c.Z + d.Z*times} }

var neighbours = [8]Cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

type tile struct {
	at      Cell
	columns [tileCells * tileCells]column
}

// Graph is the ways through one world. The zero value is ready for Follow.
type Graph struct {
	world  *engine.World
	layout engine.Layout
	rules  Rules
	still  *collision.World

	across, along geom.Vec
	cell          float64 // m
	reach         float64 // of the longest leap, m
	rise          float64 // of the steepest walk, for each metre
	walkable      float64 // its cosine

	standing, crouched *movement.Controller
	blank              movement.State

	tiles [window * window]*tile
	decks map[collision.Handle]*deck

	query    collision.Query
	contacts []collision.Contact
	trial    Trial
	work     int32
}

// Follow brings the graph up to a world and its settings, and drops what they have made stale.
func (g *Graph) Follow(w *engine.World, rules Rules) {
	switch {
	case w != g.world || rules != g.rules:
		g.start(w, rules)
	case !w.Layout().Equal(g.layout):
		for i := range w.Level().Sublevels {
			if w.Layout().Generation(i) != g.layout.Generation(i) {
				g.drop(w.SublevelBounds(i))
			}
		}
	default:
		return
	}
	g.layout, g.still, g.decks = w.Layout(), w.Solids().Still(), map[collision.Handle]*deck{}
	g.query = collision.Query{} // or it would keep freed shapes alive
	g.trial = Trial{}
}

func (g *Graph) start(w *engine.World, rules Rules) {
	const longestLeap = 24 // cells
	*g = Graph{world: w, rules: rules, standing: rules.trials(rules.Body.Height), crouched: rules.trials(rules.CrouchHeight)}
	g.across = geom.Vec{X: 1}.Flatten(rules.Up).UnitOr(geom.Vec{Z: 1})
	g.along, g.cell = g.across.Cross(rules.Up), max(0.25, math.Round(rules.Body.Radius*6)/4)
	sin, cos := geom.SinCos(rules.Walk.MaxSlope)
	g.rise, g.walkable = min(sin/cos, 3), cos-1e-4
	set := &g.standing.Settings
	g.reach = geom.Clamp(float64(set.Walk.SprintSpeed*flightTime(set, launchSpeed(set), 0))+g.cell, 3*g.cell, longestLeap*g.cell)
	g.blank = movement.Spawn(g.crouched, movement.Input{World: &collision.World{}}, geom.Vec{}, g.across)
}

// tilesNear returns the corners of the tiles whose links may depend on what is within some bounds.
func (g *Graph) tilesNear(b geom.Bounds) (low, high Cell) {
	center, half := b.Center(), b.Size().Scale(0.5)
	extent := func(axis geom.Vec) geom.Vec {
		return axis.Scale(half.Dot(geom.V(math.Abs(axis.X), math.Abs(axis.Y), math.Abs(axis.Z))) + g.reach + float64(4*g.cell))
	}
	corner := extent(g.across).Add(extent(g.along))
	return g.cellAt(center.Sub(corner)).tile(), g.cellAt(center.Add(corner)).tile()
}

func (c Cell) within(low, high Cell) bool {
	return c.X >= low.X && c.X <= high.X && c.Z >= low.Z && c.Z <= high.Z
}

func (g *Graph) drop(b geom.Bounds) {
	low, high := g.tilesNear(b)
	for i, t := range g.tiles {
		if t != nil && t.at.within(low, high) {
			g.tiles[i] = nil
		}
	}
}

func (g *Graph) cellAt(p geom.Vec) Cell {
	return Cell{int32(math.Round(p.Dot(g.across) / g.cell)), int32(math.Round(p.Dot(g.along) / g.cell))}
}

// pointOf returns a cell's middle at a height.
func (g *Graph) pointOf(c Cell, height float64) geom.Vec {
	return g.rules.Up.Scale(height).AddScaled(g.across, float64(c.X)*g.cell).AddScaled(g.along, float64(c.Z)*g.cell)
}

func (g *Graph) height(p geom.Vec) float64 { return p.Dot(g.rules.Up) }

// span returns the level distance between two points.
func (g *Graph) span(a, b geom.Vec) float64 { return b.Sub(a).Flatten(g.rules.Up).Len() }

// column returns a cell's floors, which it finds if it has not yet.
func (g *Graph) column(c Cell) *column {
	t := &g.tiles[c.tile().inWindow()]
	if *t == nil || (*t).at != c.tile() {
		*t = &tile{at: c.tile()}
	}
	col := &(*t).columns[c.inTile()]
	if !col.probed {
		work := g.work // what was cached must not change the count
		col.nodes, col.probed = g.probe(c), true
		g.work = work
	}
	g.work += columnWork
	return col
}

// Work is counted in units of about a microsecond, and never measured, so it is the same everywhere.
const (
	columnWork = 1
	stepWork   = 4
)

func (g *Graph) clear(from, to geom.Vec) bool {
	g.query.Begin(g.still, 0)
	_, blocked := g.query.Ray(from, to.Sub(from), nil)
	g.work++
	return !blocked
}

// Locate returns the node that a character is at, given its feet and what they stand on at a time.
func (g *Graph) Locate(feet geom.Vec, base collision.Handle, time float64) (id ID, ok bool) {
	if d := g.deck(base); d != nil {
		return ID{Deck: base, Layer: d.phaseAt(time)}, true
	}
	nearest, lift := math.Inf(1), g.rules.Up.Scale(g.rules.CrouchHeight/2)
	for i := range int32(25) {
		c := g.cellAt(feet).plus(Cell{i%5 - 2, i/5 - 2}, 1)
		for layer, n := range g.column(c).nodes {
			rise := math.Abs(g.height(n.at) - g.height(feet))
			if d := n.at.Dist(feet) + rise; d < nearest && rise <= g.rules.Walk.StepHeight+g.cell && g.clear(feet.Add(lift), n.at.Add(lift)) {
				id, nearest, ok = ID{Cell: c, Layer: int32(layer)}, d, true
			}
		}
	}
	return id, ok
}

// place returns where a node is.
func (g *Graph) place(id ID) geom.Vec {
	if d := g.deck(id.Deck); d != nil {
		return d.poses[id.Layer].ToWorld(d.spots[0])
	}
	return g.column(id.Cell).nodes[id.Layer].at
}
