package render

import (
	"math"

	"example.com/footfall/geom"
)

// A vertex is a corner relative to the camera, with the light that falls on it.
type vertex struct {
	at    geom.Vec
	light light
	texel [2]float32 // its place in its surface's texture, if that has one
}

// light is ambient light from 0 to 1, sunlight before shadows, and a white glint.
type light [3]float32

// A triangle is projected and ready to fill.
type triangle struct {
	outline
	depth        gradient
	light        [3]gradient
	normal       geom.Vec
	gridStrength [3]float32 // how strongly the lines across each of the grid's axes show
	surface      int32
	texelMap     int32  // an index, if its surface has a texture
	footing      uint32 // a small triangle's Footing plus one, once a survey has asked
}

// An outline is three corners from top to bottom, and how x changes down each edge.
type outline struct {
	x, y               [3]float64
	long, upper, lower float64
	nearest, farthest  float64
}

// A gradient is a quantity that is linear across a triangle.
type gradient struct{ dx, dy, origin float64 }

func (g *gradient) at(x, y float64) float64 { return g.dx*x + g.dy*y + g.origin }

// A corner is a position in a picture, and a depth.
type corner struct{ x, y, depth float64 }

// gradientOf returns the gradient through a value at each corner.
func gradientOf(c *[3]corner, perArea, a, b, d float64) gradient {
	dx := ((b-a)*(c[2].y-c[0].y) - (d-a)*(c[1].y-c[0].y)) * perArea
	dy := ((d-a)*(c[1].x-c[0].x) - (b-a)*(c[2].x-c[0].x)) * perArea
	return gradient{dx, dy, a - dx*c[0].x - dy*c[0].y}
}

func twiceArea(c *[3]corner) float64 {
	return (c[1].x-c[0].x)*(c[2].y-c[0].y) - (c[2].x-c[0].x)*(c[1].y-c[0].y)
}

func outlineOf(c [3]corner) outline {
	for _, i := range [...]int{0, 1, 0} {
		if c[i].y > c[i+1].y {
			c[i], c[i+1] = c[i+1], c[i]
		}
	}
	slope := func(a, b corner) float64 { return (b.x - a.x) / (b.y - a.y) }
	return outline{
		x:        [3]float64{c[0].x, c[1].x, c[2].x},
		y:        [3]float64{c[0].y, c[1].y, c[2].y},
		long:     slope(c[0], c[2]),
		upper:    slope(c[0], c[1]),
		lower:    slope(c[1], c[2]),
		nearest:  max(c[0].depth, c[1].depth, c[2].depth),
		farthest: min(c[0].depth, c[1].depth, c[2].depth),
	}
}

// span returns the whole numbers n from low up to high for which (n + shift, y) is
// inside. An edge is always followed from its top, so neighbours leave no cracks.
func (o *outline) span(y, shift float64, low, high int) (from, to int) {
	if y < o.y[0] || y >= o.y[2] {
		return 0, 0
	}
	left := o.x[0] + (y-o.y[0])*o.long
	right := o.x[1] + (y-o.y[1])*o.lower
	if y < o.y[1] {
		right = o.x[0] + (y-o.y[0])*o.upper
	}
	if left > right {
		left, right = right, left
	}
	return ceilWithin(left-shift, low, high), ceilWithin(right-shift, low, high)
}

func ceilWithin(x float64, low, high int) int {
	if !(x > float64(low)) {
		return low
	}
	if x >= float64(high) {
		return high
	}
	return ceil(x)
}

// ceil is quicker than math.Ceil, which must ask what the processor has.
func ceil(x float64) int {
	n := int(x)
	if float64(n) < x {
		n++
	}
	return n
}

// A triangleList is a scene after projection, sorted into bands of rows.
type triangleList struct {
	lens      *lens
	triangles []triangle // the first stands for the sky
	likeness  []uint64   // of each triangle: see likenessOf
	surfaces  []surface
	texelMaps []texelMap
	bins      [][]int32

	vertices  []vertex // scratch, for one mesh
	projected []corner // likewise
	polygons  [2][]vertex
	rim       []geom.Vec
}

func (t *triangleList) reset(l *lens) {
	t.lens = l
	t.triangles = append(t.triangles[:0], triangle{})
	t.surfaces = t.surfaces[:0]
	t.texelMaps = t.texelMaps[:0]
	t.likeness = append(t.likeness[:0], 0)
	t.bins = emptyBins(t.bins, l.size.Y)
}

// corners returns a triangle's vertices, from those of the mesh that is being added.
func (t *triangleList) corners(indices [3]int) (a, b, c *vertex) {
	return &t.vertices[indices[0]], &t.vertices[indices[1]], &t.vertices[indices[2]]
}

// add clips a triangle of the latest surface to some planes, and lists what is left.
func (t *triangleList) add(a, b, c *vertex, normal geom.Vec, planes []plane) {
	whole := true
	for _, p := range planes {
		whole = whole && p.distance(a.at) >= 0 && p.distance(b.at) >= 0 && p.distance(c.at) >= 0
	}
	if whole {
		t.addClipped(a, b, c, normal)
		return
	}
	polygon := append(t.polygons[0][:0], *a, *b, *c)
	spare := t.polygons[1]
	for _, p := range planes {
		polygon, spare = clip(spare[:0], polygon, p), polygon
	}
	for i := 2; i < len(polygon); i++ {
		t.addClipped(&polygon[0], &polygon[i-1], &polygon[i], normal)
	}
	t.polygons = [2][]vertex{polygon, spare}
}

// clip appends the part of a polygon that a plane keeps.
func clip(kept, polygon []vertex, p plane) []vertex {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		da, db := p.distance(a.at), p.distance(b.at)
		if da >= 0 {
			kept = append(kept, a)
		}
		if (da >= 0) == (db >= 0) {
			continue
		}
		if da < 0 { // from the inside out, so that both triangles of an edge find the same point
			a, b = b, a
			da, db = db, da
		}
		share := da / (da - db)
		crossing := vertex{at: a.at.Lerp(b.at, share)}
		for j := range crossing.light {
			crossing.light[j] = a.light[j] + (b.light[j]-a.light[j])*float32(share)
		}
		for j := range crossing.texel {
			crossing.texel[j] = a.texel[j] + (b.texel[j]-a.texel[j])*float32(share)
		}
		kept = append(kept, crossing)
	}
	return kept
}

// addClipped projects a triangle, and lists it for the bands that it touches.
func (t *triangleList) addClipped(a, b, c *vertex, normal geom.Vec) {
	corners := [3]corner{t.lens.project(a.at), t.lens.project(b.at), t.lens.project(c.at)}
	t.addProjected(&corners, a, b, c, normal)
}

func (t *triangleList) addProjected(corners *[3]corner, a, b, c *vertex, normal geom.Vec) {
	size := t.lens.size
	area := twiceArea(corners)
	left := corners[0].x < 0 && corners[1].x < 0 && corners[2].x < 0
	right := corners[0].x > float64(size.X) && corners[1].x > float64(size.X) && corners[2].x > float64(size.X)
	if left || right || !(math.Abs(area) > 1e-6) || len(t.triangles) > idMask {
		return
	}
	tri := triangle{outline: outlineOf(*corners), normal: normal, surface: int32(len(t.surfaces) - 1)}
	top, bottom := ceilWithin(tri.y[0]-1, 0, size.Y), ceilWithin(tri.y[2], 0, size.Y)
	if top >= bottom {
		return
	}
	tri.depth = gradientOf(corners, 1/area, corners[0].depth, corners[1].depth, corners[2].depth)
	for i := range tri.light {
		if a.light[i] == b.light[i] && a.light[i] == c.light[i] {
			tri.light[i].origin = float64(a.light[i])
			continue
		}
		tri.light[i] = gradientOf(corners, 1/area, float64(a.light[i]), float64(b.light[i]), float64(c.light[i]))
	}
	if s := &t.surfaces[tri.surface]; s.texture != nil {
		tri.texelMap = t.mapTexels(corners, 1/area, a, b, c)
	} else if s.kind != modelSurface && !s.bare {
		viewNormal := transform(&t.lens.view, normal)
		for i, axis := range s.axes {
			// Lines across an axis that is nearly the normal would be broad smears.
			tri.gridStrength[i] = saturate(float32(0.76-math.Abs(dot(axis, viewNormal))) * 25)
		}
	}
	addToBins(t.bins, len(t.triangles), top, bottom)
	t.likeness = append(t.likeness, t.likenessOf(&tri, a.at, area/2))
	t.triangles = append(t.triangles, tri)
}
