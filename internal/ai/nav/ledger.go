package nav

import (
	"math/bits"

	"example.com/footfall/geom"
)

// Budget is the work that one tick may start. What a last cell runs over is taken from the next ticks.
const Budget = 400

// Ledger is which cells' links have been paid for, and so may be used. It is a plain value
// that a follower saves with its state. The graph may hold more or less than this says, so
// when a cell becomes usable follows from the ticks of loads and searches alone.
type Ledger struct {
	credit int32
	tiles  [window * window]struct {
		at   Cell
		paid uint64
	}
}

// Earn gives the ledger one tick's budget.
func (l *Ledger) Earn() { l.credit = min(l.credit+Budget, Budget) }

func (l *Ledger) paid(tile Cell) *uint64 {
	entry := &l.tiles[tile.inWindow()]
	if entry.at != tile {
		entry.at, entry.paid = tile, 0
	}
	return &entry.paid
}

func (l *Ledger) buy(g *Graph, c Cell) {
	if paid := l.paid(c.tile()); *paid>>c.inTile()&1 == 0 {
		*paid |= 1 << c.inTile()
		l.credit -= g.linked(c).work + columnWork
	}
}

// Forget makes the cells round some bounds unusable, until they are paid for again.
func (l *Ledger) Forget(g *Graph, within geom.Bounds) {
	low, high := g.tilesNear(within)
	for i := range l.tiles {
		if l.tiles[i].at.within(low, high) {
			l.tiles[i].paid = 0
		}
	}
}

// surveyed is how many tiles each way are made ready before any search needs them.
const surveyed = 3

// Survey spends what is left of a tick's budget on the cells round a place, nearest tiles first.
func (l *Ledger) Survey(g *Graph, around geom.Vec) {
	middle := g.cellAt(around).tile()
	for ring := range int32(surveyed + 1) {
		for z := -ring; z <= ring; z++ {
			for x := -ring; x <= ring; x++ {
				if max(x, -x, z, -z) != ring {
					continue
				}
				tile := middle.plus(Cell{x, z}, 1)
				for paid := l.paid(tile); ^*paid != 0; {
					if l.credit <= 0 {
						return
					}
					l.buy(g, cellOf(tile, bits.TrailingZeros64(^*paid)))
				}
			}
		}
	}
}

func cellOf(tile Cell, index int) Cell {
	return Cell{tile.X*tileCells + int32(index%tileCells), tile.Z*tileCells + int32(index/tileCells)}
}

// Edge is one link, for drawing.
type Edge struct {
	From, To geom.Vec
	Way      Way
	Low      bool
}

// Edges reports the usable links within a distance of a place: each leap, and each walk
// along the grid once. It builds nothing, so it may miss some just after a rewind.
func (l *Ledger) Edges(g *Graph, around geom.Vec, distance float64, each func(Edge)) {
	for _, t := range g.tiles {
		if t == nil || l.tiles[t.at.inWindow()].at != t.at || g.span(g.pointOf(cellOf(t.at, 36), 0), around) > distance {
			continue
		}
		for i := range t.columns {
			if c := cellOf(t.at, i); l.tiles[t.at.inWindow()].paid>>i&1 == 1 && t.columns[i].linked {
				for j := range t.columns[i].nodes {
					g.edges(c, &t.columns[i].nodes[j], each)
				}
			}
		}
	}
}

func (g *Graph) edges(c Cell, n *node, each func(Edge)) {
	for way, layer := range n.walks[:2] {
		if layer > 0 {
			to := &g.column(c.plus(neighbours[way], 1)).nodes[layer-1]
			each(Edge{n.at, to.at, Walk, n.low || to.low})
		}
	}
	for _, l := range n.leaps {
		to := g.place(l.to)
		if d := g.deck(l.to.Deck); d != nil {
			to = d.poses[l.to.Layer].ToWorld(d.nearest(d.poses[l.to.Layer], n.at))
		}
		each(Edge{From: n.at, To: to, Way: l.way})
	}
}
