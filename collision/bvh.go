package collision

import "example.com/footfall/geom"

// A bvh is a bounding volume hierarchy laid out depth first, so that a search
// needs no stack and always meets items in the same order.
type bvh struct{ nodes []bvhNode }

type bvhNode struct {
	bounds geom.Bounds
	item   int32 // -1 on an inner node
	skip   int32 // the node that follows this one's subtree
}

type bvhItem struct {
	center [3]float64
	index  int32
}

func buildBVH(bounds []geom.Bounds) bvh {
	if len(bounds) == 0 {
		return bvh{}
	}
	items := make([]bvhItem, len(bounds))
	for i, b := range bounds {
		items[i] = bvhItem{b.Center().Array(), int32(i)}
	}
	t := bvh{nodes: make([]bvhNode, 0, 2*len(bounds)-1)}
	t.add(items, bounds)
	return t
}

func (t *bvh) add(items []bvhItem, bounds []geom.Bounds) geom.Bounds {
	at := len(t.nodes)
	t.nodes = append(t.nodes, bvhNode{})
	node := bvhNode{bounds: bounds[items[0].index], item: items[0].index}
	if len(items) > 1 {
		n := split(items)
		node = bvhNode{bounds: t.add(items[:n], bounds).Union(t.add(items[n:], bounds)), item: -1}
	}
	node.skip = int32(len(t.nodes))
	t.nodes[at] = node
	return node.bounds
}

// split parts the items across the middle of their widest spread, and returns
// the size of the first part. Neither part is empty.
func split(items []bvhItem) int {
	var low, high [3]float64
	low[0], high[0] = spread(items, 0)
	low[1], high[1] = spread(items, 1)
	low[2], high[2] = spread(items, 2)
	axis := 0
	for other := range low {
		if high[other]-low[other] > high[axis]-low[axis] {
			axis = other
		}
	}
	middle, n := (low[axis]+high[axis])/2, 0
	for i := range items {
		if items[i].center[axis] < middle {
			items[i], items[n] = items[n], items[i]
			n++
		}
	}
	if n == 0 || n == len(items) {
		return len(items) / 2
	}
	return n
}

// spread avoids min and max, whose care for NaN and -0 doubles the time of a build.
func spread(items []bvhItem, axis int) (low, high float64) {
	low, high = items[0].center[axis], items[0].center[axis]
	for i := range items {
		if c := items[i].center[axis]; c < low {
			low = c
		} else if c > high {
			high = c
		}
	}
	return low, high
}

// next returns the first leaf at or after node from that overlaps b, or -1.
func (t *bvh) next(from int, b *geom.Bounds) int {
	for i := from; i < len(t.nodes); {
		switch node := &t.nodes[i]; {
		case !node.bounds.Overlaps(b):
			i = int(node.skip)
		case node.item >= 0:
			return i
		default:
			i++
		}
	}
	return -1
}
