package reach

import (
	"iter"
	"math"

	"example.com/footfall/geom"
)

// A voxel is one box of a grid.
type voxel struct{ x, y, z int32 }

func voxelOf(at geom.Vec, size float64) voxel {
	index := func(x float64) int32 { return int32(geom.Clamp(math.Floor(x/size), -1e9, 1e9)) }
	return voxel{index(at.X), index(at.Y), index(at.Z)}
}

// middle returns the centre of a voxel of some size.
func (v voxel) middle(size float64) geom.Vec {
	return geom.V(float64(v.x)+0.5, float64(v.y)+0.5, float64(v.z)+0.5).Scale(size)
}

// voxelsBetween yields the voxels of a block, corners included.
func voxelsBetween(low, high voxel) iter.Seq[voxel] {
	return func(yield func(voxel) bool) {
		for x := low.x; x <= high.x; x++ {
			for y := low.y; y <= high.y; y++ {
				for z := low.z; z <= high.z; z++ {
					if !yield(voxel{x, y, z}) {
						return
					}
				}
			}
		}
	}
}

// around yields a voxel and the 26 that touch it.
func (v voxel) around() iter.Seq[voxel] {
	return voxelsBetween(voxel{v.x - 1, v.y - 1, v.z - 1}, voxel{v.x + 1, v.y + 1, v.z + 1})
}

// A grid sorts things into buckets by position, so that those near somewhere are found without looking at the rest.
type grid[T any] struct {
	size    float64
	buckets []*bucket[T] // in the order in which they were made
	byVoxel map[voxel]*bucket[T]
	bounds  geom.Bounds
}

// A bucket is the things in one voxel of a grid, and the box round their positions.
type bucket[T any] struct {
	things []T
	bounds geom.Bounds
}

func newGrid[T any](size float64) *grid[T] {
	return &grid[T]{size: size, byVoxel: map[voxel]*bucket[T]{}}
}

func (g *grid[T]) add(at geom.Vec, thing T) {
	here := geom.Span(at, at)
	if len(g.buckets) == 0 {
		g.bounds = here
	}
	g.bounds = g.bounds.Union(here)
	key := voxelOf(at, g.size)
	b := g.byVoxel[key]
	if b == nil {
		b = &bucket[T]{bounds: here}
		g.byVoxel[key] = b
		g.buckets = append(g.buckets, b)
	}
	b.things = append(b.things, thing)
	b.bounds = b.bounds.Union(here)
}

// bucketsIn yields the buckets that reach into a box.
func (g *grid[T]) bucketsIn(box geom.Bounds) iter.Seq[*bucket[T]] {
	return func(yield func(*bucket[T]) bool) {
		if g == nil || !box.Overlaps(&g.bounds) {
			return
		}
		low := voxelOf(nearestIn(g.bounds, box.Min), g.size)
		high := voxelOf(nearestIn(g.bounds, box.Max), g.size)
		voxels := float64(high.x-low.x+1) * float64(high.y-low.y+1) * float64(high.z-low.z+1)
		if voxels > float64(len(g.buckets)) {
			for _, b := range g.buckets {
				if b.bounds.Overlaps(&box) && !yield(b) {
					return
				}
			}
			return
		}
		for v := range voxelsBetween(low, high) {
			b := g.byVoxel[v]
			if b != nil && b.bounds.Overlaps(&box) && !yield(b) {
				return
			}
		}
	}
}

// near yields the things in a box, and some others close to it. A nil grid is empty.
func (g *grid[T]) near(box geom.Bounds) iter.Seq[T] {
	return func(yield func(T) bool) {
		for b := range g.bucketsIn(box) {
			for _, thing := range b.things {
				if !yield(thing) {
					return
				}
			}
		}
	}
}

// cubeAt returns the box that reaches some distance each way from a position.
func cubeAt(at geom.Vec, reach float64) geom.Bounds { return geom.Span(at, at).Grow(reach) }

// nearestIn returns the position in a box that is nearest to another.
func nearestIn(b geom.Bounds, at geom.Vec) geom.Vec {
	return geom.V(
		geom.Clamp(at.X, b.Min.X, b.Max.X),
		geom.Clamp(at.Y, b.Min.Y, b.Max.Y),
		geom.Clamp(at.Z, b.Min.Z, b.Max.Z),
	)
}

// distanceTo returns how far a position is outside a box.
func distanceTo(b geom.Bounds, at geom.Vec) float64 { return at.Dist(nearestIn(b, at)) }

// gapBetween returns the shortest vector from one box to another.
func gapBetween(from, to geom.Bounds) geom.Vec {
	end := nearestIn(to, from.Center())
	return end.Sub(nearestIn(from, end))
}
