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
	return rgb{grey, grey, grey}.mix(c, vividness).scale(0.84).clamped()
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
	s.kind = flatSurface
	s.color = capColor(s.color)
	s.smooth = true
	round := shape.Kind == engine.Sphere || shape.Kind == engine.Torus || shape.Kind == engine.Cylinder && r.lens.palette.airless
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
			r.beginInk(s.color)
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
	return capShade{up, top, min(0.4, 1.8/(top-bottom))}
}

func (c capShade) vertex(at geom.Vec) vertex {
	lit := evenLight
	lit[0] -= float32(c.rate * (c.top - dot(at, c.up)))
	return vertex{at: at, light: lit}
}

func (r *Renderer) addFlatCap(rim []geom.Vec, middle geom.Vec, shading capShade) {
	hub := shading.vertex(middle)
	for i, p := range rim {
		a, b := shading.vertex(p), shading.vertex(rim[(i+1)%len(rim)])
		r.list.add(&hub, &a, &b, r.lens.Cut, r.lens.planes(false))
	}
}

// addDome lights a round solid's cap as the part that was cut away would be lit, so a planet is a ball and not a disc.
func (r *Renderer) addDome(rim []geom.Vec, middle geom.Vec, shape *engine.Shape, pose geom.Transform) {
	l := &r.lens
	rings := []float64{1, 0.95, 0.82, 0.6, 0.32, 0} // shares of the way from the middle to the rim
	if shape.Kind == engine.Torus {                 // whose every slice is a small cap of its own
		rings = []float64{1, 0.7, 0}
	}
	const mostRings = 6
	spoke := func(p geom.Vec) (vertices [mostRings]vertex) {
		for i, share := range rings {
			at := middle.Lerp(p, share)
			vertices[i] = vertex{at: at, light: r.domeLight(at, shape, pose)}
		}
		return vertices
	}
	last := spoke(rim[len(rim)-1])
	for _, p := range rim {
		this := spoke(p)
		for i := 1; i < len(rings); i++ {
			r.list.add(&last[i-1], &this[i-1], &this[i], l.Cut, l.planes(false))
			r.list.add(&last[i-1], &this[i], &last[i], l.Cut, l.planes(false))
		}
		last = this
	}
}

// domeLight returns the light on the front of a round solid, straight out from a point of its cap.
func (r *Renderer) domeLight(at geom.Vec, shape *engine.Shape, pose geom.Transform) light {
	cut := r.lens.Cut
	core, radius := pose.At, shape.Radius
	if shape.Kind == engine.Torus {
		local := pose.ToLocal(at)
		core = pose.ToWorld(geom.V(local.X, 0, local.Z).Unit().Scale(shape.Radius))
		radius = shape.Tube
	}
	out := at.Sub(core).Scale(1 / radius)
	out = out.AddScaled(cut, -dot(out, cut))
	edge := min(dot(out, out), 1)
	facing := dot(out.AddScaled(cut, math.Sqrt(1-edge)), toSun)
	glow := math.Pow(edge, 8) // keeps the night side's outline clear of the sky
	return light{float32(3.1*facing - 1.3 + 2.2*glow*(1-facing)), float32(max(facing, 0))}
}

// addCutLine marks where the cut crosses a triangle of a mesh, which has no inside to cap.
func (r *Renderer) addCutLine(t [3]geom.Vec, capOffset float64) {
	l := &r.lens
	r.list.rim = r.crossings(r.list.rim[:0], t, capOffset)
	if len(r.list.rim) == 2 {
		r.addStrip(r.list.rim[0], r.list.rim[1], l.Cut, max(0.05, 4.4*l.point*l.perPixel), l.planes(false))
	}
}
