package nav

import (
	"math"
	"math/bits"

	"example.com/footfall/geom"
)

// Budget is the work that one tick may start. If the last cell costs more than is left, the next ticks pay the rest.
const Budget = 400

// Ledger spreads the building of the graph over ticks. Each tick earns a budget of work, and a
// cell's links may be used only once they are paid for. It is a plain value that a follower
// saves with its state. The graph may have cached more or less than this says, so the tick at
// which a cell becomes usable is the same after a rewind.
type Ledger struct {
	credit int32
	tiles  [windowTiles * windowTiles]account
}

// An account is a tile's entry in the ledger.
type account struct {
	at   Cell
	paid uint64 // one bit for each cell
}

// Earn gives the ledger one tick's budget.
func (l *Ledger) Earn() { l.credit = min(l.credit+Budget, Budget) }

// paidCells returns the bits of a tile's cells that are paid for.
func (l *Ledger) paidCells(tile Cell) *uint64 {
	entry := &l.tiles[indexInWindow(tile)]
	if entry.at != tile {
		*entry = account{at: tile}
	}
	return &entry.paid
}

// buy pays for a cell's links, unless they are paid for already.
func (l *Ledger) buy(g *Graph, c Cell) {
	paid := l.paidCells(c.tile())
	bit := uint64(1) << c.indexInTile()
	if *paid&bit == 0 {
		*paid |= bit
		l.credit -= g.linkedColumn(c).work + columnWork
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

// surveyRadius is how many tiles each way are made ready before any search needs them.
const surveyRadius = 3

// Survey spends what is left of a tick's budget on the cells round a place, nearest tiles first.
func (l *Ledger) Survey(g *Graph, around geom.Vec) {
	middle := g.cellAt(around).tile()
	for ring := range int32(surveyRadius + 1) {
		for z := -ring; z <= ring; z++ {
			for x := -ring; x <= ring; x++ {
				if max(x, -x, z, -z) != ring {
					continue
				}
				tile := middle.plus(Cell{x, z}, 1)
				paid := l.paidCells(tile)
				for *paid != math.MaxUint64 {
					if l.credit <= 0 {
						return
					}
					l.buy(g, cellOf(tile, bits.TrailingZeros64(^*paid)))
				}
			}
		}
	}
}
