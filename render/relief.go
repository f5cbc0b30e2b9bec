package render

import (
	"image/color"
	"math"

	"example.com/footfall/geom"
)

// An orthographic view has no perspective to show depth. This file gives it back: tone by height and
// edges from above, and from the side a plane of play that stands apart from its scenery.

// evenLight leaves a colour as it is.
var evenLight = light{ambient: 1, sun: 0.63}

// solidLight returns the light on a vertex of a solid, which is given relative to the camera.
func (r *Renderer) solidLight(at, normal geom.Vec) light {
	l := &r.lens
	lit := lightOn(normal)
	switch {
	case r.survey.world != nil: // its colours must match their legend
	case l.palette.airless:
		lit.ambient = float32(1.9*dot(normal, toSun) - 0.6)
	case l.Overhead:
		const halfTone = 2.0 // m above the spawn at which a surface is half way to its lightest
		height := dot(at, l.Cut) - r.spawnHeight
		tone := max(float32(height/(math.Abs(height)+halfTone)), -0.6)
		lit.ambient += 1.3*tone - 0.45
		lit.sun *= 0.7 + 0.5*tone
	}
	return lit
}

// sceneryShare returns how much of a solid's colour is lost for lying behind a side view's plane of play, from 0 to 1.
func (r *Renderer) sceneryShare(m *solidMesh, pose geom.Transform) float32 {
	const (
		playable = 0.75 // m behind the cut that a body reaches
		fade     = 0.5  // m over which a solid becomes scenery, so that none pops
		deepest  = 20   // m; a solid that runs further back is ground, which the haze fades bit by bit
	)
	l := &r.lens
	if l.Cut == (geom.Vec{}) || l.Overhead || m.chunks != nil || r.survey.world != nil {
		return 0
	}
	toward := pose.Rotation.Inverse().Apply(l.Cut)
	nearest := dot(m.center, toward) + m.radius
	if len(m.faces) > 0 { // a ball and a ring have too many vertices to search
		nearest = math.Inf(-1)
		for _, v := range m.Vertices {
			nearest = max(nearest, dot(v, toward))
		}
	}
	if 2*(nearest-dot(m.center, toward)) > deepest {
		return 0
	}
	front := pose.At.AddScaled(l.Cut, nearest)
	behind := l.cutOffset - dot(front, l.Cut)
	veil := l.palette.veil
	return saturate(float32((behind-playable)/fade)) * (veil + (1-veil)*saturate(float32(behind/deepest)))
}

// asScenery makes a surface flat and quiet. It then takes no grid, shadows or haze, so it is also quick to draw.
func (r *Renderer) asScenery(s *surface, share, haze float32) {
	p := &r.lens.palette
	s.color = s.color.mix(p.scenery, share).mix(p.horizon, haze*haze)
	s.kind = flatSurface
	s.bare = true
	s.seamless = s.curved
	s.flatness = 0.5 + 0.5*haze
}

// beginEdges starts the surface for the edges of a solid of some colour.
func (r *Renderer) beginEdges(of rgb) { r.beginPaint(of.mix(edgeColor, 0.74)) }

var edgeColor = rgb{0.07, 0.09, 0.17}

// addEdge outlines an edge of a face. The line lies just under the face, so only its outer half shows,
// and none of it where a neighbour carries the face on.
func (r *Renderer) addEdge(from, to, normal geom.Vec, planes []plane) {
	const under = 0.004 // m
	l := &r.lens
	width := 2 * max(1.1, 1.15*l.point) * l.perPixel
	r.addStrip(from.AddScaled(normal, -under), to.AddScaled(normal, -under), normal, width, planes)
	if l.Overhead && max(dot(from, l.Cut), dot(to, l.Cut)) < l.cutOffset+0.01 {
		r.addContactShadow(from, to)
	}
}

// addContactShadow darkens whatever lies below an edge and beside it.
func (r *Renderer) addContactShadow(from, to geom.Vec) {
	l := &r.lens
	width := min(0.4*l.zoom, 11*l.point) // pixels
	length := from.Dist(to) * l.zoom
	down := l.Forward.Scale(hidingMargin + 0.03)
	inset := min(0.4*width/length, 0.5) // or the round ends would pile up as a blot at each corner
	r.mark(Stroke{
		From:   from.Lerp(to, inset).Add(down),
		To:     to.Lerp(from, inset).Add(down),
		Points: width / l.point,
		Color:  color.NRGBA{0x10, 0x18, 0x34, uint8(90 * length / (length + width/2))}, // short ones overlap
		Soft:   true,
	})
}

// addTopEdges outlines the faces of the solid just added that an overhead view looks down on.
func (r *Renderer) addTopEdges(m *solidMesh, pose geom.Transform, c rgb) {
	l := &r.lens
	r.beginEdges(c)
	for _, f := range m.faces {
		normal := pose.Rotation.Apply(f.normal)
		if dot(normal, l.Cut) < 0.2 {
			continue
		}
		for i, corner := range f.corners {
			next := f.corners[(i+1)%len(f.corners)]
			r.addEdge(r.list.vertices[corner].at, r.list.vertices[next].at, normal, l.planes(true))
		}
	}
}
