// Package nav finds paths through a level, on a graph that it makes from the collision by
// trying the real controller. The graph is a cache: each part of it is a pure function of
// what is loaded and of the settings, and is built when it is first asked for.
//
// A grid covers the level. Each cell has a column of nodes, one for each floor above another.
// A node walks to its neighbours, and has links for everything else: drops, jumps and moving decks.
package nav

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/traverse"
	"example.com/footfall/internal/core/streaming"
	"example.com/footfall/movement"
)

// ID names a node: one of a cell's floors, or a moving deck in one of its phases.
type ID struct {
	Cell  Cell
	Deck  collision.Handle
	Layer int32 // the floor, counted from the top, or the deck's phase
}

func (id ID) onDeck() bool { return id.Deck != collision.Handle{} }

type tile struct {
	at      Cell
	columns [tileCells * tileCells]column
}

// Graph holds the ways through one world. The zero value is ready for [Graph.Follow].
type Graph struct {
	world  *engine.World
	layout engine.Layout
	rules  Rules
	static *collision.World // the world without its moving solids

	axisX, axisZ geom.Vec // of the grid
	cellSize     float64  // m
	reach        float64  // m, of the longest leap
	maxGradient  float64  // the rise of the steepest walkable slope, for each metre across
	slopes       traverse.Slopes

	standing, crouched *movement.Controller
	blank              movement.State // what every trial starts from

	tiles [windowTiles * windowTiles]*tile
	decks map[collision.Handle]*deck

	query    collision.Query
	contacts []collision.Contact
	trial    Trial
	work     int32 // done so far on the column that is being linked
}

// Work is counted in units of about a microsecond. It is never measured, so it is the same on every machine.
const (
	columnWork = 1
	stepWork   = 4
)

// Follow brings the graph up to date with a world and its rules, and drops what they have made stale.
func (g *Graph) Follow(w *engine.World, rules Rules) {
	switch {
	case w != g.world || rules != g.rules:
		g.reset(w, rules)
	case !w.Layout().Equal(g.layout):
		for i := range w.Level().Sublevels {
			if w.Layout().Generation(i) != g.layout.Generation(i) {
				g.dropTilesNear(w.SublevelBounds(i))
			}
		}
	default:
		return
	}
	g.layout = w.Layout()
	g.static = streaming.WithoutMovers(w.Solids())
	g.decks = map[collision.Handle]*deck{}
	// These two point at the shapes that they last met, and would keep unloaded ones in memory.
	g.query = collision.Query{}
	g.trial = Trial{}
}

func (g *Graph) reset(w *engine.World, rules Rules) {
	const shortestReach, longestReach = 3, 24 // cells
	*g = Graph{world: w, rules: rules}
	g.standing = rules.trialController(rules.Body.Height)
	g.crouched = rules.trialController(rules.CrouchHeight)

	g.axisX = geom.Vec{X: 1}.Flatten(rules.Up).UnitOr(geom.Vec{Z: 1})
	g.axisZ = g.axisX.Cross(rules.Up)
	g.cellSize = max(0.25, math.Round(rules.Body.Radius*6)/4) // a radius and a half, to the nearest 25 cm

	sin, cos := geom.SinCos(rules.Walk.MaxSlope)
	g.maxGradient = min(sin/cos, 3)
	g.slopes = traverse.SlopesOf(&g.standing.Settings)

	settings := &g.standing.Settings
	longestJump := float64(settings.Walk.SprintSpeed * traverse.JumpTime(settings, 0))
	g.reach = geom.Clamp(longestJump+g.cellSize, shortestReach*g.cellSize, longestReach*g.cellSize)
	g.blank = movement.Spawn(g.crouched, movement.Input{World: &collision.World{}}, geom.Vec{}, g.axisX)
}

func (g *Graph) dropTilesNear(b geom.Bounds) {
	low, high := g.tilesNear(b)
	for i, t := range g.tiles {
		if t != nil && t.at.within(low, high) {
			g.tiles[i] = nil
		}
	}
}

// column returns a cell's floors, and finds them first if they are not cached.
func (g *Graph) column(c Cell) *column {
	index := indexInWindow(c.tile())
	t := g.tiles[index]
	if t == nil || t.at != c.tile() {
		t = &tile{at: c.tile()}
		g.tiles[index] = t
	}
	col := &t.columns[c.indexInTile()]
	if !col.probed {
		work := g.work // the count must be the same whether or not the column was cached
		col.nodes = g.findFloors(c)
		col.probed = true
		g.work = work
	}
	g.work += columnWork
	return col
}

// lineIsClear reports whether no static solid lies between two points.
func (g *Graph) lineIsClear(from, to geom.Vec) bool {
	g.query.Begin(g.static, 0)
	_, blocked := g.query.Ray(from, to.Sub(from), nil)
	g.work++
	return !blocked
}

// Locate returns the node that a character is at, given its feet and what they stand on at a time.
func (g *Graph) Locate(feet geom.Vec, base collision.Handle, time float64) (id ID, ok bool) {
	const around = 2 // cells each way
	if d := g.deck(base); d != nil {
		return ID{Deck: base, Layer: d.phaseAt(time)}, true
	}
	nearest := math.Inf(1)
	toWaist := g.rules.Up.Scale(g.rules.CrouchHeight / 2)
	for z := int32(-around); z <= around; z++ {
		for x := int32(-around); x <= around; x++ {
			c := g.cellAt(feet).plus(Cell{x, z}, 1)
			for layer, n := range g.column(c).nodes {
				rise := math.Abs(g.rise(feet, n.at))
				distance := n.at.Dist(feet) + rise
				if distance < nearest && rise <= g.rules.Walk.StepHeight+g.cellSize && g.lineIsClear(feet.Add(toWaist), n.at.Add(toWaist)) {
					id, ok = ID{Cell: c, Layer: int32(layer)}, true
					nearest = distance
				}
			}
		}
	}
	return id, ok
}

// position returns where a node is.
func (g *Graph) position(id ID) geom.Vec {
	if d := g.deck(id.Deck); d != nil {
		return d.poses[id.Layer].ToWorld(d.spots[0])
	}
	return g.column(id.Cell).nodes[id.Layer].at
}
