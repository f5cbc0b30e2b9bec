package render

import (
	"math"

	"example.com/footfall/geom"
)

// A vertex is a corner relative to the camera, with the light that falls on it.
type vertex struct {
	at    geom.Vec
	pixel corner // once it has been projected
	light light
	texel [2]float32 // its place in its surface's texture, if that has one
}

// light is ambient light from 0 to 1, sunlight before shadows, and a white glint.
type light struct{ ambient, sun, glint float32 }

func (l light) mix(m light, share float32) light {
	return light{
		ambient: l.ambient + (m.ambient-l.ambient)*share,
		sun:     l.sun + (m.sun-l.sun)*share,
		glint:   l.glint + (m.glint-l.glint)*share,
	}
}

// A triangle is projected and ready to fill.
type triangle struct {
	outline     outline
	depth       gradient
	top, bottom int32 // the rows in which it may have a sample
	left, right int32 // likewise, the columns
	surface     int32
	translucent bool // as its surface is
}

// solidShading is what shading reads of a triangle that is not a model's.
type solidShading struct {
	ambient, sun gradient
	normal       geom.Vec
	sunSlope     sunSlope
	gridStrength [3]float32 // how strongly the lines across each of the grid's axes show
	footing      uint32     // a small triangle's Footing plus one, once a survey has asked
	surface      int32
	facesSun     bool
	evenlyLit    bool // so that its gradients are level
}

func (s *solidShading) lightAt(x, y float64) light {
	if s.evenlyLit {
		return light{ambient: float32(s.ambient.origin), sun: float32(s.sun.origin)}
	}
	return light{ambient: float32(s.ambient.at(x, y)), sun: float32(s.sun.at(x, y))}
}

// modelShading is what a texture, or a GPU, needs of a model's triangle besides its ramp.
type modelShading struct {
	lights   [3]light // at the corners of its outline
	texelMap int32    // an index, if its surface has a texture
}

// A triangleList is part of a scene after projection, sorted into bands of rows. It holds either the
// level, whose first triangle stands for the sky, or some of the models.
type triangleList struct {
	lens      *lens
	triangles []triangle
	firstID   int            // what a sample calls the first triangle
	faces     []faceKey      // of each triangle of the level
	solids    []solidShading // likewise
	models    []modelShading // of each triangle of the models
	ramps     []colorRamp    // likewise
	surfaces  []surface
	texelMaps []texelMap
	bins      [][]int32

	vertices []vertex // scratch, for one mesh
	polygons [2][]vertex
	rim      []geom.Vec
}

func (t *triangleList) reset(l *lens) {
	t.lens = l
	t.triangles = t.triangles[:0]
	t.faces = t.faces[:0]
	t.solids = t.solids[:0]
	t.models = t.models[:0]
	t.ramps = t.ramps[:0]
	t.surfaces = t.surfaces[:0]
	t.texelMaps = t.texelMaps[:0]
	t.bins = emptyBins(t.bins, l.size.Y)
}

func (t *triangleList) addSky() {
	t.triangles = append(t.triangles, triangle{})
	t.faces = append(t.faces, theSky)
	t.solids = append(t.solids, solidShading{})
}

// faceOf returns the face of the level that a sample sees, or else theModels.
func (t *triangleList) faceOf(s sample) faceKey {
	if id := s.id(); id < len(t.faces) {
		return t.faces[id]
	}
	return theModels
}

// corners returns a triangle's vertices, from those of the mesh that is being added.
func (t *triangleList) corners(indices [3]int) (a, b, c *vertex) {
	return &t.vertices[indices[0]], &t.vertices[indices[1]], &t.vertices[indices[2]]
}

// add clips a triangle of the latest surface to some planes, and lists what is left.
func (t *triangleList) add(a, b, c *vertex, normal geom.Vec, planes []plane) {
	whole := true
	for i := range planes {
		p := &planes[i]
		whole = whole && p.distance(a.at) >= 0 && p.distance(b.at) >= 0 && p.distance(c.at) >= 0
	}
	if whole {
		a.pixel = t.lens.project(a.at)
		b.pixel = t.lens.project(b.at)
		c.pixel = t.lens.project(c.at)
		t.addProjected(a, b, c, normal)
		return
	}
	polygon := append(t.polygons[0][:0], *a, *b, *c)
	spare := t.polygons[1]
	for _, p := range planes {
		polygon, spare = clip(spare[:0], polygon, p), polygon
	}
	for i := range polygon {
		polygon[i].pixel = t.lens.project(polygon[i].at)
		if i >= 2 {
			t.addProjected(&polygon[0], &polygon[i-1], &polygon[i], normal)
		}
	}
	t.polygons = [2][]vertex{polygon, spare}
}

// clip appends the part of a polygon that a plane keeps.
func clip(kept, polygon []vertex, p plane) []vertex {
	for i := range polygon {
		a, b := &polygon[i], &polygon[(i+1)%len(polygon)]
		da, db := p.distance(a.at), p.distance(b.at)
		if da >= 0 {
			kept = append(kept, *a)
		}
		if (da >= 0) == (db >= 0) {
			continue
		}
		if da < 0 { // from the inside out, so that both triangles of an edge find the same point
			a, b = b, a
			da, db = db, da
		}
		share := da / (da - db)
		crossing := vertex{at: a.at.Lerp(b.at, share), light: a.light.mix(b.light, float32(share))}
		for j := range crossing.texel {
			crossing.texel[j] = a.texel[j] + (b.texel[j]-a.texel[j])*float32(share)
		}
		kept = append(kept, crossing)
	}
	return kept
}

// addProjected lists a triangle of the latest surface, for the bands that it touches.
func (t *triangleList) addProjected(a, b, c *vertex, normal geom.Vec) {
	if a.pixel.y > b.pixel.y {
		a, b = b, a
	}
	if b.pixel.y > c.pixel.y {
		b, c = c, b
	}
	if a.pixel.y > b.pixel.y {
		a, b = b, a
	}
	id := len(t.triangles)
	if !t.lens.overlaps(&a.pixel, &b.pixel, &c.pixel) || id >= idMask {
		return
	}
	var slopes slopes
	slopes.set(&a.pixel, &b.pixel, &c.pixel)
	surface := &t.surfaces[len(t.surfaces)-1]

	t.triangles = append(t.triangles, triangle{})
	tri := &t.triangles[id]
	tri.outline.set(&a.pixel, &b.pixel, &c.pixel)
	tri.depth = slopes.through(a.pixel.depth, b.pixel.depth, c.pixel.depth)
	if math.Abs(tri.depth.dx)+math.Abs(tri.depth.dy) > steepestDepth {
		tri.depth = gradient{origin: b.pixel.depth}
	}
	tri.surface = int32(len(t.surfaces) - 1)
	tri.translucent = surface.translucent
	tri.top, tri.bottom = sampledRange(a.pixel.y, c.pixel.y, t.lens.size.Y)
	tri.left, tri.right = sampledRange(min(a.pixel.x, b.pixel.x, c.pixel.x), max(a.pixel.x, b.pixel.x, c.pixel.x), t.lens.size.X)
	if tri.top < tri.bottom && tri.left < tri.right {
		addToBins(t.bins, id, int(tri.top), int(tri.bottom))
	}

	if surface.kind == modelSurface {
		t.addModelShading(surface, &slopes, a, b, c)
	} else {
		t.addSolidShading(surface, &slopes, a, b, c, normal)
	}
}

// sampledRange returns the rows or columns, of some count, that may have a sample between two places.
func sampledRange(low, high float64, count int) (from, end int32) {
	const inset = 0.12 // no sample is nearer than this to its pixel's edge
	return int32(ceilWithin(low-1+inset, 0, count)), int32(ceilWithin(high-inset, 0, count))
}

// steepestDepth is the most that a triangle's depth may change in a pixel. Only a sliver's is
// steeper, and that would overflow a sample on its way across a picture, so it is drawn level.
const steepestDepth = 0.25

// overlaps reports whether a triangle, whose corners run from top to bottom, has any area that may be in the picture.
func (l *lens) overlaps(a, b, c *corner) bool {
	width, height := 2*l.cx, 2*l.cy
	left := a.x < 0 && b.x < 0 && c.x < 0
	right := a.x > width && b.x > width && c.x > width
	return !left && !right && c.y > 0 && a.y < height && math.Abs(twiceArea(a, b, c)) > 1e-6
}

func (t *triangleList) addSolidShading(s *surface, slopes *slopes, a, b, c *vertex, normal geom.Vec) {
	id := len(t.solids)
	t.solids = append(t.solids, solidShading{})
	shading := &t.solids[id]
	shading.ambient = slopes.through(float64(a.light.ambient), float64(b.light.ambient), float64(c.light.ambient))
	shading.sun = slopes.through(float64(a.light.sun), float64(b.light.sun), float64(c.light.sun))
	shading.evenlyLit = a.light == b.light && a.light == c.light
	shading.normal = normal
	shading.surface = t.triangles[id].surface
	if s.kind == solidSurface {
		shading.facesSun = a.light.sun > 0
		shading.sunSlope = sunSlopeOf(normal, t.lens.sunTexel)
	}
	if !s.bare {
		viewNormal := t.lens.inView(normal)
		for i := range s.axes {
			// Lines across an axis that is nearly the normal would be broad smears.
			shading.gridStrength[i] = saturate(float32(0.76-math.Abs(dot(s.axes[i], viewNormal))) * 25)
		}
	}
	t.faces = append(t.faces, t.faceKeyOf(id, a.at, twiceArea(&a.pixel, &b.pixel, &c.pixel)/2))
}

func (t *triangleList) addModelShading(s *surface, slopes *slopes, a, b, c *vertex) {
	t.ramps = append(t.ramps, rampOf(&t.triangles[len(t.triangles)-1], slopes, a.light.on(s.color), b.light.on(s.color), c.light.on(s.color)))
	t.models = append(t.models, modelShading{[...]light{a.light, b.light, c.light}, int32(len(t.texelMaps))})
	if s.texture != nil {
		t.texelMaps = append(t.texelMaps, texelMapOf(slopes, a, b, c))
	}
}
