package collision

import (
	"slices"

	"example.com/footfall/geom"
)

type bvhItem struct {
	gridBox
	index int32
}

// center returns twice the middle of a box along an axis, which is always a whole number.
func (b *gridBox) center(axis int) int32 { return b.low[axis] + b.high[axis] }

func (b *gridBox) length(axis int) int32 { return b.high[axis] - b.low[axis] }

func (b *gridBox) include(c *gridBox) {
	for axis := range b.low {
		b.low[axis], b.high[axis] = min(b.low[axis], c.low[axis]), max(b.high[axis], c.high[axis])
	}
}

func buildBVH(bounds []geom.Bounds) bvh {
	return buildBVHOf(len(bounds), func(item int) *geom.Bounds { return &bounds[item] })
}

// buildBVHOf is buildBVH for items whose bounds are not in a list of their own.
func buildBVHOf(count int, boundsOf func(item int) *geom.Bounds) bvh {
	if count == 0 {
		return bvh{}
	}
	t := bvh{bounds: *boundsOf(0), items: count}
	if t.items == 1 {
		return t
	}
	for item := range count {
		t.bounds = t.bounds.Union(*boundsOf(item))
	}
	size := t.bounds.Size()
	t.scale = gridCells / max(size.X, size.Y, size.Z, slop)
	items := make([]bvhItem, count)
	for i := range items {
		items[i].index = int32(i)
		t.onGrid(boundsOf(i), &items[i].gridBox)
	}
	// At worst the items lie in pairs under full nodes, as those of a regular grid may.
	t.nodes = make([]bvhNode, 0, count/2*bvhWidth/(bvhWidth-1)+1)
	t.add(items)
	return t
}

// add makes the subtree of some items, and returns what a parent keeps of it.
func (t *bvh) add(items []bvhItem) (child int32, whole gridBox) {
	if len(items) == 1 {
		return ^items[0].index, items[0].gridBox
	}
	at := len(t.nodes)
	t.nodes = append(t.nodes, bvhNode{})
	var node bvhNode
	var room [bvhWidth][]bvhItem
	var boxes [bvhWidth]gridBox
	parts := divide(append(room[:0], items))
	for i, part := range parts {
		node.child[i], boxes[i] = t.add(part)
	}
	whole = boxes[0]
	for i := range parts {
		whole.include(&boxes[i])
	}
	for axis := range node.axes {
		node.axes[axis] = packAxis(axis, &whole, boxes[:len(parts)])
	}
	t.nodes[at] = node
	return int32(at), whole
}

func packAxis(axis int, whole *gridBox, children []gridBox) bvhAxis {
	a := bvhAxis{origin: whole.low[axis], high: topBits}
	for (whole.high[axis]-a.origin)>>a.shift > lastStep-2 {
		a.shift++
	}
	a.origin -= 1 << a.shift
	for i := range children {
		a.low |= a.step(children[i].low[axis]) << (8 * i)
		a.high |= a.step(children[i].high[axis]) << (8 * i)
	}
	a.low |= (lastStep + 1) * eachByte << (8 * len(children))
	return a
}

// divide splits the largest of some parts until they fill a node, or are single items.
func divide(parts [][]bvhItem) [][]bvhItem {
	for len(parts) < bvhWidth {
		at := 0
		for i := range parts {
			if len(parts[i]) > len(parts[at]) {
				at = i
			}
		}
		largest := parts[at]
		if len(largest) == 1 {
			break
		}
		n := split(largest)
		parts[at] = largest[:n]
		parts = slices.Insert(parts, at+1, largest[n:])
	}
	return parts
}

// split divides the items across the middle of their widest spread, and returns
// the size of the first part. Neither part is empty.
func split(items []bvhItem) int {
	var axis int
	var middle, spread int32 // of the centres, along that axis
	var longest int32        // the length of the longest item along it
	for other := range 3 {
		low, high := items[0].center(other), items[0].center(other)
		var length int32
		for i := range items {
			c := items[i].center(other)
			low, high = min(low, c), max(high, c)
			length = max(length, items[i].length(other))
		}
		if high-low > spread {
			axis = other
			spread = high - low
			middle = low + spread/2
			longest = length
		}
	}
	if spread == 0 {
		return len(items) / 2
	}
	// A few long items, such as a floor among furniture, get a part of their own. Otherwise
	// each would stretch every node above it, and every search would go down to it.
	if long := spread / 4; longest > long && len(items) > bvhWidth {
		if n := partition(items, func(b *gridBox) bool { return b.length(axis) > long }); n < len(items)/bvhWidth {
			return n
		}
	}
	return partition(items, func(b *gridBox) bool { return b.center(axis) <= middle })
}

// partition brings the chosen items to the front, and counts them.
func partition(items []bvhItem, chosen func(*gridBox) bool) (n int) {
	for i := range items {
		if chosen(&items[i].gridBox) {
			items[i], items[n] = items[n], items[i]
			n++
		}
	}
	return n
}
