// Package faces picks the triangles of a mesh that are worth colliding with and drawing.
package faces

import (
	"iter"
	"math/bits"
)

// Distinct yields each triangle with its index, but for those that name a missing vertex,
// and those with the corners of an earlier one. Copies would each cost as much as the first.
func Distinct(triangles [][3]int, vertices int) iter.Seq2[int, [3]int] {
	return func(yield func(int, [3]int) bool) {
		// A hash table of indices plus one. A map is several times slower.
		slots := make([]int32, 2<<bits.Len(uint(len(triangles))))
		for i, t := range triangles {
			key := sorted(t)
			if key[0] < 0 || key[2] >= vertices {
				continue
			}
			var hash uint64
			for _, corner := range key {
				hash = (hash ^ hash>>32 ^ uint64(corner)) * 0x9e3779b97f4a7c15
			}
			at := int(hash>>33) & (len(slots) - 1)
			for slots[at] != 0 && sorted(triangles[slots[at]-1]) != key {
				at = (at + 1) & (len(slots) - 1)
			}
			if slots[at] != 0 {
				continue
			}
			slots[at] = int32(i + 1)
			if !yield(i, t) {
				return
			}
		}
	}
}

func sorted(t [3]int) [3]int {
	low, high := min(t[0], t[1], t[2]), max(t[0], t[1], t[2])
	return [3]int{low, t[0] + t[1] + t[2] - low - high, high}
}
