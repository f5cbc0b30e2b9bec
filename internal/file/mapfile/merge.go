package mapfile

import (
	"cmp"
	"slices"

	"example.com/footfall/geom"
)

// Depth is the size along Z of a 2D map's blocks, at any scale. A character and its companion fit on them side by side.
const Depth = 2 // m

// A rectangle is upright, and in pixels.
type rectangle struct {
	role                     Role
	left, top, right, bottom float64
}

// mostUnmerged bounds the memory of a map that will be refused. Merging rows seldom saves more than this.
const mostUnmerged = 4 * MaxBlocks

// reserveRectangles makes room for a layer's tiles at once. Growing by steps would take five times the memory.
func (b *Builder) reserveRectangles(tiles []*Thing) {
	count := 0
	for _, tile := range tiles {
		if tile.Verdict.Role != Ignored {
			count += tile.Count
		}
	}
	b.rectangles = slices.Grow(b.rectangles, min(count, MaxBlocks))
}

// addRectangle keeps a rectangle for merging. Tiles come row by row, so most extend the one before.
func (b *Builder) addRectangle(r rectangle) {
	n := len(b.rectangles)
	switch {
	case n > 0 && b.rectangles[n-1].extendRight(r):
	case n == mostUnmerged:
		b.failTooMany()
	default:
		b.rectangles = append(b.rectangles, r)
	}
}

func (r *rectangle) extendRight(next rectangle) bool {
	if r.role != next.role || r.top != next.top || r.bottom != next.bottom || next.left < r.left || next.left > r.right {
		return false
	}
	r.right = max(r.right, next.right)
	return true
}

// extendDown leaves one-way platforms apart, since each has a top to stand on.
func (r *rectangle) extendDown(next rectangle) bool {
	if r.role != next.role || r.role == OneWay || r.left != next.left || r.right != next.right || next.top > r.bottom {
		return false
	}
	r.bottom = max(r.bottom, next.bottom)
	return true
}

// addRectangles merges along rows first, so that a floor is one solid from end to end, whichever layers or levels it crosses.
func (b *Builder) addRectangles() {
	byRow := func(a, b rectangle) int {
		return cmp.Or(int(a.role)-int(b.role), compare(a.top, b.top), compare(a.bottom, b.bottom), compare(a.left, b.left))
	}
	byColumn := func(a, b rectangle) int {
		return cmp.Or(int(a.role)-int(b.role), compare(a.left, b.left), compare(a.right, b.right), compare(a.top, b.top))
	}
	merged := merge(merge(b.rectangles, byRow, (*rectangle).extendRight), byColumn, (*rectangle).extendDown)
	if len(merged)+len(b.built.Blocks) > MaxBlocks {
		b.failTooMany()
		return
	}
	b.built.Blocks = slices.Grow(b.built.Blocks, len(merged))
	for _, r := range merged {
		b.addBlock(b.blockOf(r))
	}
}

// compare is cmp.Compare without its care for NaN, which would double the time of the sorts.
func compare(a, b float64) int {
	switch {
	case a < b:
		return -1
	case a > b:
		return 1
	}
	return 0
}

func merge(all []rectangle, order func(a, b rectangle) int, extend func(*rectangle, rectangle) bool) []rectangle {
	slices.SortFunc(all, order)
	merged := all[:0]
	for _, r := range all {
		if len(merged) == 0 || !extend(&merged[len(merged)-1], r) {
			merged = append(merged, r)
		}
	}
	return merged
}

func (b *Builder) blockOf(r rectangle) Block {
	bounds := geom.Span(b.InWorld(Point{r.left, r.top}), b.InWorld(Point{r.right, r.bottom}))
	size := bounds.Size()
	size.Z = Depth
	return Block{Role: r.role, At: bounds.Center(), Size: size}
}
