package render

import (
	"image/color"
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
)

// facetBudget is about the most triangles of meshes in one picture. A view that holds
// more is drawn coarser, starting with what that changes least.
const facetBudget = 30_000

// A placedMesh is a mesh that is in view.
type placedMesh struct {
	root      *chunk
	shape     *engine.Shape
	pose      geom.Transform // relative to the camera
	surface   surface
	painted   bool    // by its triangles' own colours
	capOffset float64 // m that the line of its cut stands off the cut's plane
}

// addMeshes draws the meshes in view, as finely as the budget allows.
func (r *Renderer) addMeshes() {
	const finest, coarsest = 0.25, 16 // pixels
	tolerance := 0.0
	for ; tolerance < coarsest; tolerance = max(finest, 1.25*tolerance) {
		count := 0
		for i := 0; i < len(r.inView) && count <= facetBudget; i++ {
			r.eachChunk(&r.inView[i], r.inView[i].root, tolerance, func(c *chunk) { count += len(c.facets) })
		}
		if count <= facetBudget {
			break
		}
	}
	for i := range r.inView {
		m := &r.inView[i]
		m.surface.mesh = i + 1
		r.eachChunk(m, m.root, tolerance, func(c *chunk) { r.addChunk(m, c) })
	}
	clear(r.inView)
	r.inView = r.inView[:0]
}

// sideways is how much less a vertex shows when it moves along a surface than off it.
const sideways = 1.0 / 6

// eachChunk visits the coarsest chunks in view that are true to within some pixels.
func (r *Renderer) eachChunk(m *placedMesh, c *chunk, tolerance float64, visit func(*chunk)) {
	l := &r.lens
	center := m.pose.ToWorld(c.center)
	if !l.sees(center, c.radius, true) {
		return
	}
	allowed := tolerance * l.perPixel
	if !l.ortho {
		allowed *= math.Sqrt(dot(center, center)) - c.radius
	}
	if c.parts == nil || max(c.deviation, sideways*c.spacing) < allowed {
		visit(c)
		return
	}
	for _, part := range c.parts {
		r.eachChunk(m, part, tolerance, visit)
	}
}

func (m *placedMesh) corners(f *facet) (a, b, c geom.Vec) {
	v := m.shape.Vertices
	return m.pose.ToWorld(v[f.corners[0]]), m.pose.ToWorld(v[f.corners[1]]), m.pose.ToWorld(v[f.corners[2]])
}

func (r *Renderer) addChunk(m *placedMesh, c *chunk) {
	l := &r.lens
	list := &r.list
	planes := l.planesNear(m.pose.ToWorld(c.center), c.radius, true)
	var paint color.RGBA // of the latest facet
	s := m.surface
	s.deviation = c.deviation
	list.surfaces = append(list.surfaces, s)
	for i := range c.facets {
		f := &c.facets[i]
		if m.painted && m.shape.Colors[f.source] != paint {
			paint = m.shape.Colors[f.source]
			s.color = m.surface.color
			if paint != (color.RGBA{}) {
				s.color = rgbOf(paint)
			}
			list.surfaces = append(list.surfaces, s)
		}
		var v [3]vertex
		v[0].at, v[1].at, v[2].at = m.corners(f)
		normal := faceNormal(v[0].at, v[1].at, v[2].at).Unit()
		if !l.faces(v[0].at, normal) {
			normal = normal.Neg()
		}
		for j := range v {
			v[j].light = r.solidLight(v[j].at, normal)
		}
		list.add(&v[0], &v[1], &v[2], normal, planes)
	}
	if l.Cut != (geom.Vec{}) && planes != nil {
		s = m.surface.asCap()
		s.bare = true
		list.surfaces = append(list.surfaces, s)
		for i := range c.facets {
			a, b, d := m.corners(&c.facets[i])
			r.addCutLine([3]geom.Vec{a, b, d}, m.capOffset)
		}
	}
}

// castChunk draws a mesh's shadow into the stale tiles, from the coarsest chunks whose error is too small to show.
func (s *sunMap) castChunk(m *placedMesh, c *chunk) {
	tiles := s.tilesAround(s.place(m.pose.ToWorld(c.center)), c.radius/s.texel).Intersect(s.window)
	switch {
	case !s.anyStale(tiles):
	case c.parts == nil || c.deviation < sunBias/2 && c.spacing < 2*s.texel:
		for i := range c.facets {
			a, b, d := m.corners(&c.facets[i])
			s.castTriangle(s.place(a), s.place(b), s.place(d), true, tiles)
		}
	default:
		for _, part := range c.parts {
			s.castChunk(m, part)
		}
	}
}
