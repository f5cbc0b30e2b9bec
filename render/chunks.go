package render

import (
	"math"
	"runtime"
	"sync"
	"weak"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/faces"
)

// A chunk is a region of a mesh. One with parts holds a coarser copy of them, whose
// outline is still the mesh's own, so that chunks of any detail meet with no cracks.
type chunk struct {
	center    geom.Vec
	radius    float64
	facets    []facet
	parts     []*chunk
	spacing   float64 // m between vertices
	deviation float64 // m that the facets may lie off the true surface
}

// A facet is a triangle to draw, and the one of the mesh that it takes its colour from.
type facet struct {
	corners [3]int32
	source  int32
}

// chunkFacets is the most in a chunk with no parts. Fewer cull more closely, and leave more outline.
const chunkFacets = 512

// Prepare does the work that the first picture of a level would, which for a million
// triangles is a noticeable wait. Any goroutine may call it, at any time.
func Prepare(level *engine.Level) {
	for i := range level.Solids {
		if s := level.Solids[i].Shape; s != nil && s.Kind == engine.Mesh {
			chunksOf(s)
		}
	}
}

// chunked caches each shape's chunks for as long as the shape lasts, so that all panes and restarts share them.
var chunked sync.Map // weak.Pointer[engine.Shape] to *chunking

type chunking struct {
	once sync.Once
	root *chunk
}

func chunksOf(s *engine.Shape) *chunk {
	key := weak.Make(s)
	entry, known := chunked.LoadOrStore(key, &chunking{})
	if !known {
		runtime.AddCleanup(s, func(key weak.Pointer[engine.Shape]) { chunked.Delete(key) }, key)
	}
	c := entry.(*chunking)
	c.once.Do(func() { c.root = newChunker(s.Vertices, s.Triangles).root() })
	return c.root
}

// A chunker builds a mesh's tree of chunks. It coarsens by vertex clustering.
type chunker struct {
	vertices []geom.Vec
	facets   []facet
	middles  [][3]float32 // of each facet, while they are sorted
	uses     []vertexUse
	cells    map[[3]int32]int32
	leaders  []leader
}

type vertexUse struct {
	first, last int32 // of the sorted facets that have it, counting from 1
	leader      int32 // that stands for it, in the chunk being coarsened
}

// A leader is the vertex that stands for all those in one cell of a lattice.
type leader struct {
	vertex int32
	off    float64 // from the cell's middle, squared
}

// A region is a run of the sorted facets.
type region struct {
	from, to int
	parts    []region
}

func newChunker(vertices []geom.Vec, triangles [][3]int) *chunker {
	k := &chunker{
		vertices: vertices,
		facets:   make([]facet, 0, len(triangles)),
		middles:  make([][3]float32, 0, len(triangles)),
		uses:     make([]vertexUse, len(vertices)),
		cells:    map[[3]int32]int32{},
	}
	for i, t := range faces.Distinct(triangles, len(vertices)) {
		f := facet{[3]int32{int32(t[0]), int32(t[1]), int32(t[2])}, int32(i)}
		a, b, c := k.positions(f)
		if n := faceNormal(a, b, c); dot(n, n) > 1e-24 {
			m := a.Add(b).Add(c).AddScaled(vertices[0], -3)
			k.facets = append(k.facets, f)
			k.middles = append(k.middles, [3]float32{float32(m.X), float32(m.Y), float32(m.Z)})
		}
	}
	return k
}

func (k *chunker) positions(f facet) (a, b, c geom.Vec) {
	return k.vertices[f.corners[0]], k.vertices[f.corners[1]], k.vertices[f.corners[2]]
}

func (k *chunker) root() *chunk {
	if len(k.facets) == 0 {
		return &chunk{}
	}
	whole := k.divide(0, len(k.facets))
	for i, f := range k.facets {
		for _, v := range f.corners {
			if k.uses[v].last == 0 {
				k.uses[v].first = int32(i + 1)
			}
			k.uses[v].last = int32(i + 1)
		}
	}
	c, _ := k.build(whole)
	return c
}

// divide sorts a run of facets into quarters, and those likewise.
func (k *chunker) divide(from, to int) region {
	r := region{from: from, to: to}
	if to-from > chunkFacets {
		half := k.halve(from, to)
		for _, side := range [...][2]int{{from, half}, {half, to}} {
			if side[1]-side[0] <= chunkFacets/2 {
				r.parts = append(r.parts, region{from: side[0], to: side[1]})
				continue
			}
			quarter := k.halve(side[0], side[1])
			r.parts = append(r.parts, k.divide(side[0], quarter), k.divide(quarter, side[1]))
		}
	}
	return r
}

// halve splits a run of facets at their mean, along the axis on which they vary most, and returns where.
func (k *chunker) halve(from, to int) int {
	var sum, squares [3]float64
	origin := k.middles[from]
	count := 0.0
	for i := from; i < to; i += 1 + (to-from)/64 { // a sample is enough
		for axis := range sum {
			x := float64(k.middles[i][axis] - origin[axis])
			sum[axis] += x
			squares[axis] += x * x
		}
		count++
	}
	axis := 0
	for other := range sum {
		if squares[other]-sum[other]*sum[other]/count > squares[axis]-sum[axis]*sum[axis]/count {
			axis = other
		}
	}
	mean := origin[axis] + float32(sum[axis]/count)
	half := from
	for i := from; i < to; i++ {
		if k.middles[i][axis] < mean {
			k.middles[i], k.middles[half] = k.middles[half], k.middles[i]
			k.facets[i], k.facets[half] = k.facets[half], k.facets[i]
			half++
		}
	}
	least := (to - from) / 16 // a split more uneven than this would make the tree too deep
	return min(max(half, from+least), to-least)
}

// build returns a region's chunk, and the box round it.
func (k *chunker) build(r region) (*chunk, geom.Bounds) {
	c := &chunk{}
	var bounds geom.Bounds
	if r.parts == nil {
		bounds = k.buildLeaf(c, r)
	} else {
		bounds = k.buildParts(c, r)
	}
	c.center = bounds.Center()
	c.radius = bounds.Size().Len() / 2
	return c, bounds
}

// pointIn returns an empty box at one vertex of a region, from which to grow its bounds.
func (k *chunker) pointIn(r region) geom.Bounds {
	start := k.vertices[k.facets[r.from].corners[0]]
	return geom.Span(start, start)
}

// buildLeaf gives a chunk the mesh's own facets. Their spacing is a geometric mean, so that a few large ones do not sway it.
func (k *chunker) buildLeaf(leaf *chunk, r region) geom.Bounds {
	leaf.facets = k.facets[r.from:r.to]
	bounds := k.pointIn(r)
	var logSpacing, sampled float64
	for i, f := range leaf.facets {
		a, b, c := k.positions(f)
		bounds = bounds.Union(geom.Span(a, b)).Union(geom.Bounds{Min: c, Max: c})
		if i%8 == 0 {
			logSpacing += math.Log(faceNormal(a, b, c).Len()) / 2
			sampled++
		}
	}
	leaf.spacing = math.Exp(logSpacing / sampled)
	return bounds
}

// buildParts gives a chunk its parts, and a coarser copy of them.
func (k *chunker) buildParts(c *chunk, r region) geom.Bounds {
	bounds := k.pointIn(r)
	logSpacing := 0.0
	for _, within := range r.parts {
		part, partBounds := k.build(within)
		c.parts = append(c.parts, part)
		c.deviation = max(c.deviation, part.deviation)
		bounds = bounds.Union(partBounds)
		logSpacing += math.Log(part.spacing) * float64(within.to-within.from)
	}
	c.spacing = math.Sqrt(float64(len(r.parts))) * math.Exp(logSpacing/float64(r.to-r.from))
	k.coarsen(c, r, bounds.Min)
	return bounds
}

// coarsen gives a chunk its parts' facets, with the vertices in each cell of a lattice drawn together.
func (k *chunker) coarsen(c *chunk, r region, origin geom.Vec) {
	clear(k.cells)
	k.leaders = k.leaders[:0]
	each := func(visit func(f facet)) {
		for _, part := range c.parts {
			for _, f := range part.facets {
				visit(f)
			}
		}
	}
	each(func(f facet) {
		for _, v := range f.corners {
			k.uses[v].leader = -1
		}
	})
	each(func(f facet) {
		for _, v := range f.corners {
			if k.uses[v].leader < 0 {
				k.assignLeader(v, r, k.vertices[v].Sub(origin).Scale(1/c.spacing))
			}
		}
	})
	moved := 0.0
	each(func(f facet) {
		old := f.corners
		normal := faceNormal(k.positions(f)).Unit()
		for i, v := range old {
			f.corners[i] = k.leaders[k.uses[v].leader].vertex
		}
		for i, v := range old {
			if off := math.Abs(dot(normal, k.vertices[f.corners[i]].Sub(k.vertices[v]))); off > moved {
				moved = off
			}
		}
		if t := f.corners; t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
			c.facets = append(c.facets, f)
		}
	})
	c.deviation += moved
}

// assignLeader gives a vertex its leader, from its place in the lattice. A vertex on the region's outline must not move, so it leads only itself.
func (k *chunker) assignLeader(v int32, r region, at geom.Vec) {
	use := &k.uses[v]
	corner := geom.V(math.Floor(at.X), math.Floor(at.Y), math.Floor(at.Z))
	off := at.Sub(corner).Sub(geom.V(0.5, 0.5, 0.5))
	use.leader = int32(len(k.leaders))
	if int(use.first) > r.from && int(use.last) <= r.to && max(at.X, at.Y, at.Z) < math.MaxInt32 {
		cell := [3]int32{int32(corner.X), int32(corner.Y), int32(corner.Z)}
		if i, taken := k.cells[cell]; taken {
			use.leader = i
			if dot(off, off) < k.leaders[i].off {
				k.leaders[i] = leader{v, dot(off, off)}
			}
			return
		}
		k.cells[cell] = use.leader
	}
	k.leaders = append(k.leaders, leader{v, dot(off, off)})
}
