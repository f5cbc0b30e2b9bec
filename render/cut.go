package render

import (
	"cmp"
	"math"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
)

// capColor deepens a colour and keeps its hue, so that what the cut crosses is the strongest thing in the picture.
func capColor(c rgb) rgb {
	grey := (c.r + c.g + c.b) / 3
	chroma := max(c.r, c.g, c.b) - min(c.r, c.g, c.b)
	vividness := min(max(0.4/(chroma+0.01), 1), 2.8)
	return rgb{grey, grey, grey}.mix(c, vividness).scale(0.2 + 0.7*grey).clamped()
}

// asCap returns the surface of the cut through a solid.
func (s surface) asCap() surface {
	s.kind = flatSurface
	s.color = capColor(s.color)
	s.seamless = true
	s.curved = false
	return s
}

// crossings appends the points where the cut crosses a triangle's edges, moved off the cut by capOffset.
func (r *Renderer) crossings(points []geom.Vec, t [3]geom.Vec, capOffset float64) []geom.Vec {
	cut := r.lens.clips[2]
	for i := range t {
		a, b := t[i], t[(i+1)%3]
		if da, db := cut.distance(a), cut.distance(b); (da >= 0) != (db >= 0) {
			points = append(points, a.Lerp(b, da/(da-db)).AddScaled(r.lens.Cut, capOffset))
		}
	}
	return points
}

// rimOf returns, in order, the points round the cut through a convex part of the solid just added, and their middle.
func (r *Renderer) rimOf(part [][3]int, capOffset float64) (rim []geom.Vec, middle geom.Vec) {
	list := &r.list
	rim = list.rim[:0]
	for _, t := range part {
		a, b, c := list.corners(t)
		rim = r.crossings(rim, [3]geom.Vec{a.at, b.at, c.at}, capOffset)
	}
	list.rim = rim
	for _, p := range rim {
		middle = middle.Add(p)
	}
	middle = middle.Scale(1 / float64(max(len(rim), 1)))
	across := r.lens.Cut.Perpendicular()
	along := r.lens.Cut.Cross(across)
	// Any measure that grows with the angle will do to sort by.
	turn := func(p geom.Vec) float64 {
		x, y := dot(p.Sub(middle), across), dot(p.Sub(middle), along)
		return math.Copysign(1-x/(math.Abs(x)+math.Abs(y)+1e-30), y)
	}
	slices.SortFunc(rim, func(a, b geom.Vec) int { return cmp.Compare(turn(a), turn(b)) })
	return slices.CompactFunc(rim, func(a, b geom.Vec) bool { return dot(a.Sub(b), a.Sub(b)) < 1e-12 }), middle
}

// addCaps closes each convex part of the solid just added, where the cut has opened it.
func (r *Renderer) addCaps(shape *engine.Shape, m *solidMesh, pose geom.Transform, s surface) {
	s = s.asCap()
	round := r.isRound(shape, pose)
	s.curved = round
	shading := r.capShading()
	first := 0
	for i, end := range m.parts {
		rim, middle := r.rimOf(m.Triangles[first:end], s.capOffset)
		first = end
		if i == 0 || !round && len(rim) > 0 {
			r.list.surfaces = append(r.list.surfaces, s)
		}
		switch {
		case len(rim) == 0:
		case round:
			r.addDome(rim, middle, shape, pose)
		default:
			r.addFlatCap(rim, middle, shading)
			r.beginEdges(s.color)
			for j, p := range rim {
				r.addEdge(p, rim[(j+1)%len(rim)], r.lens.Cut, r.lens.planes(false))
			}
		}
	}
}

// A capShade darkens a cap from the top of its solid downward.
type capShade struct {
	up        geom.Vec
	top, rate float64
}

func (r *Renderer) capShading() capShade {
	if r.lens.Overhead {
		return capShade{}
	}
	up := r.lens.Up
	top, bottom := math.Inf(-1), math.Inf(1)
	for i := range r.list.vertices {
		height := dot(r.list.vertices[i].at, up)
		top = max(top, height)
		bottom = min(bottom, height)
	}
	return capShade{up, top, min(0.22, 1/(top-bottom))}
}

func (c capShade) vertex(at geom.Vec) vertex {
	dark := float32(c.rate * (c.top - dot(at, c.up)))
	return vertex{at: at, light: light{ambient: evenLight.ambient - dark, sun: evenLight.sun - 0.4*dark}}
}

func (r *Renderer) addFlatCap(rim []geom.Vec, middle geom.Vec, shading capShade) {
	hub := shading.vertex(middle)
	for i, p := range rim {
		a, b := shading.vertex(p), shading.vertex(rim[(i+1)%len(rim)])
		r.list.add(&hub, &a, &b, r.lens.Cut, r.lens.planes(false))
	}
}

// addCutLine marks where the cut crosses a triangle of a mesh, which has no inside to cap.
func (r *Renderer) addCutLine(t [3]geom.Vec, capOffset float64) {
	l := &r.lens
	r.list.rim = r.crossings(r.list.rim[:0], t, capOffset)
	if len(r.list.rim) == 2 {
		r.addStrip(r.list.rim[0], r.list.rim[1], l.Cut, max(0.05, 4.4*l.point*l.perPixel), l.planes(false))
	}
}
