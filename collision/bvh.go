package collision

import (
	"math/bits"

	"example.com/footfall/geom"
)

// A bvh is a bounding volume hierarchy with eight children to a node. A node keeps
// its children's bounds as a byte each, so a few subtractions of words test all eight.
// A search always meets items in the same order.
type bvh struct {
	bounds geom.Bounds // of all the items
	items  int
	scale  float64   // cells of the grid to a metre
	nodes  []bvhNode // none for a single item
}

const (
	bvhWidth  = 8
	gridCells = 1<<30 - 1 // along the longest side of a tree's bounds
	lastStep  = 127       // of a node's own, coarser grid; the byte's top bit is for the comparison
	eachByte  = 0x0101010101010101
	topBits   = 0x8080808080808080
)

// A gridBox is bounds in cells. Items and searches round alike, and rounding keeps
// order, so bounds that overlap still do once rounded.
type gridBox struct{ low, high [3]int32 }

type bvhNode struct {
	axes  [3]bvhAxis
	child [bvhWidth]int32 // a node, or the complement of an item
}

// A bvhAxis is where a node's children lie along one axis. They keep off the first
// and the last step, which stand for all that lies beyond them.
type bvhAxis struct {
	low, high uint64 // a byte for each child; a missing one starts past the last step
	origin    int32
	shift     uint8 // from cells to steps
}

func (t *bvh) onGrid(b *geom.Bounds, g *gridBox) {
	from := t.bounds.Min
	g.low[0], g.high[0] = t.cell(b.Min.X-from.X), t.cell(b.Max.X-from.X)
	g.low[1], g.high[1] = t.cell(b.Min.Y-from.Y), t.cell(b.Max.Y-from.Y)
	g.low[2], g.high[2] = t.cell(b.Min.Z-from.Z), t.cell(b.Max.Z-from.Z)
}

// cell clamps before it converts, as processors differ on numbers out of range.
func (t *bvh) cell(offset float64) int32 {
	c := offset * t.scale
	switch {
	case c >= gridCells:
		return gridCells
	case c > 0:
		return int32(c)
	}
	return 0
}

// step returns where a cell of the tree's grid falls on the node's coarser one.
func (a *bvhAxis) step(cell int32) uint64 {
	return uint64(uint32(min(max(cell-a.origin, 0)>>(a.shift&31), lastStep)))
}

// overlaps sets the top bit of each child's byte if it overlaps the span of cells.
func (a *bvhAxis) overlaps(low, high int32) uint64 {
	return (a.step(high)*eachByte | topBits - a.low) & (a.high - a.step(low)*eachByte)
}

// overlaps sets the top bit of each child's byte if it overlaps a box, and clears all other bits.
func (n *bvhNode) overlaps(g *gridBox) uint64 {
	x := n.axes[0].overlaps(g.low[0], g.high[0])
	y := n.axes[1].overlaps(g.low[1], g.high[1])
	z := n.axes[2].overlaps(g.low[2], g.high[2])
	return x & y & z & topBits
}

// search yields each item whose bounds overlap b, and a few that nearly do. It
// reports whether yield let it finish.
func (t *bvh) search(b *geom.Bounds, yield func(item int32) bool) bool {
	switch {
	case t.items == 0 || !t.bounds.Overlaps(b):
		return true
	case t.items == 1:
		return yield(0)
	}
	var g gridBox
	t.onGrid(b, &g)
	return t.searchNode(&t.nodes[0], &g, yield)
}

func (t *bvh) searchNode(n *bvhNode, g *gridBox, yield func(item int32) bool) bool {
	for met := n.overlaps(g); met != 0; met &= met - 1 {
		child := n.child[bits.TrailingZeros64(met)/8%bvhWidth]
		if child < 0 && !yield(^child) || child >= 0 && !t.searchNode(&t.nodes[child], g, yield) {
			return false
		}
	}
	return true
}

// collect appends to a list the items that search would yield. A caller that then goes
// through the list lets the processor fetch several of them from memory at once.
func (t *bvh) collect(list []int32, b *geom.Bounds) []int32 {
	switch {
	case t.items == 0 || !t.bounds.Overlaps(b):
		return list
	case t.items == 1:
		return append(list, 0)
	}
	var g gridBox
	t.onGrid(b, &g)
	return t.collectNode(list, &t.nodes[0], &g)
}

func (t *bvh) collectNode(list []int32, n *bvhNode, g *gridBox) []int32 {
	for met := n.overlaps(g); met != 0; {
		child := n.child[bits.TrailingZeros64(met)/8%bvhWidth]
		met &= met - 1
		switch {
		case child < 0:
			list = append(list, ^child)
		case met == 0: // the last child needs no call
			n = &t.nodes[child]
			met = n.overlaps(g)
		default:
			list = t.collectNode(list, &t.nodes[child], g)
		}
	}
	return list
}
