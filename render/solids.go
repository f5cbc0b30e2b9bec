package render

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
)

// A surface is how a run of triangles is coloured.
type surface struct {
	color  rgb
	kind   surfaceKind
	axes   [3]geom.Vec // of the grid, in the lens's axes
	origin [3]float64  // the grid's coordinates at the camera
}

type surfaceKind uint8

const (
	solidSurface surfaceKind = iota
	cutSurface
	modelSurface
)

var (
	groundColor = rgb{0.72, 0.765, 0.82}
	blockColor  = rgb{0.93, 0.925, 0.91}
	liftColor   = rgb{0.97, 0.68, 0.27}
	spinColor   = rgb{0.96, 0.53, 0.34}
	beltColor   = rgb{0.90, 0.78, 0.30}
	cutColor    = rgb{0.11, 0.14, 0.21}
)

func colorOf(s *engine.Solid, m *solidMesh) rgb {
	switch {
	case s.Color != color.RGBA{}:
		return rgbOf(s.Color)
	case s.Body.Spin != geom.Vec{}:
		return spinColor
	case s.Body.Belt != geom.Vec{}:
		return beltColor
	case s.Body.Carries():
		return liftColor
	case m.radius > 14:
		return groundColor
	}
	return blockColor
}

func (r *Renderer) addSolids(scene *Scene) {
	l := &r.lens
	reach := float64(farPlane)
	if l.ortho {
		reach = math.Hypot(l.cx, l.cy)/l.zoom + 3*l.Span + 60
	}
	for handle, body := range scene.World.Solids().Around(geom.Span(l.At, l.At).Grow(reach)) {
		solid := scene.World.Describe(handle)
		if solid == nil {
			continue
		}
		m, pose := r.meshOf(solid.Shape), body.PoseAt(scene.Time)
		pose.At = pose.At.Sub(l.At)
		center := pose.ToWorld(m.center)
		if !l.sees(center, m.radius, true) {
			continue
		}
		s := r.gridOf(solid, pose, scene.Time)
		s.color = colorOf(solid, m)
		r.list.surfaces = append(r.list.surfaces, s)
		r.addSolid(m, pose)
		if l.Cut != (geom.Vec{}) && math.Abs(dot(center, l.Cut)-l.cutOffset) < m.radius {
			s.kind, s.color = cutSurface, s.color.mix(cutColor, 0.72)
			r.list.surfaces = append(r.list.surfaces, s)
			// Caps of overlapping solids share a plane, so each slot gets its own hair's breadth.
			r.addCaps(m, 1e-5*float64(handle.Slot%512))
		}
	}
}

// gridOf fixes the metre grid to the world, or to a solid that moves.
func (r *Renderer) gridOf(solid *engine.Solid, pose geom.Transform, time float64) surface {
	s := surface{axes: [3]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}}}
	camera := r.lens.At
	if solid.Body.Moves() {
		camera = pose.At.Neg()
	}
	for i := range s.axes {
		if solid.Body.Moves() {
			s.axes[i] = pose.Rotation.Apply(s.axes[i])
		}
		s.origin[i] = math.Mod(dot(s.axes[i], camera.AddScaled(solid.Body.Belt, -time)), 1)
		s.axes[i] = r.lens.toLens(s.axes[i])
	}
	return s
}

func (r *Renderer) addSolid(m *solidMesh, pose geom.Transform) {
	list, planes := &r.list, r.lens.planes(true)
	list.vertices = list.vertices[:0]
	for i, v := range m.Vertices {
		placed := vertex{at: pose.ToWorld(v)}
		if m.Normals != nil {
			placed.light = lightOn(pose.Rotation.Apply(m.Normals[i]))
		}
		list.vertices = append(list.vertices, placed)
	}
	for _, t := range m.Triangles {
		a, b, c := &list.vertices[t[0]], &list.vertices[t[1]], &list.vertices[t[2]]
		normal := faceNormal(a.at, b.at, c.at)
		if !r.lens.faces(a.at, normal) {
			if !m.twoSided {
				continue
			}
			normal = normal.Neg()
		}
		if normal = normal.Unit(); m.Normals == nil {
			a.light = lightOn(normal)
			b.light, c.light = a.light, a.light
		}
		list.add(a, b, c, normal, planes)
	}
}

// addCaps closes each convex part of the solid just added, where the cut has opened it.
func (r *Renderer) addCaps(m *solidMesh, proud float64) {
	list, cut, first := &r.list, r.lens.planes(true)[2], 0
	across := r.lens.Cut.Perpendicular()
	along := r.lens.Cut.Cross(across)
	for _, end := range m.parts {
		rim, middle := list.rim[:0], geom.Vec{}
		for _, t := range m.Triangles[first:end] {
			for i := range t {
				a, b := list.vertices[t[i]].at, list.vertices[t[(i+1)%3]].at
				if da, db := cut.distance(a), cut.distance(b); (da >= 0) != (db >= 0) {
					rim = append(rim, a.Lerp(b, da/(da-db)).AddScaled(r.lens.Cut, proud))
					middle = middle.Add(rim[len(rim)-1])
				}
			}
		}
		first, list.rim = end, rim
		middle = middle.Scale(1 / float64(max(len(rim), 1)))
		// Any measure that grows with the angle will do to sort by.
		turn := func(p geom.Vec) float64 {
			x, y := dot(p.Sub(middle), across), dot(p.Sub(middle), along)
			return math.Copysign(1-x/(math.Abs(x)+math.Abs(y)+1e-30), y)
		}
		slices.SortFunc(rim, func(a, b geom.Vec) int { return cmp.Compare(turn(a), turn(b)) })
		for i, p := range rim {
			list.add(&vertex{at: middle}, &vertex{at: p}, &vertex{at: rim[(i+1)%len(rim)]}, r.lens.Cut, r.lens.planes(false))
		}
	}
}

func (r *Renderer) addModel(m *Model) {
	if m.Mesh == nil || len(m.Mesh.Normals) != len(m.Mesh.Vertices) {
		return
	}
	list, at := &r.list, m.At.Sub(r.lens.At)
	list.surfaces = append(list.surfaces, surface{kind: modelSurface, color: rgbOf(m.Color)})
	sunlit := 0.3 + 0.7*r.sun.lit(at.AddScaled(toSun, 0.2), geom.Vec{})
	toCamera := r.lens.Forward.Neg()
	if !r.lens.ortho {
		toCamera = at.Neg().Unit()
	}
	glint := toCamera.Add(toSun).Unit()
	// Normals scale inversely to the axes.
	nx, ny, nz := m.X.Scale(1/dot(m.X, m.X)), m.Y.Scale(1/dot(m.Y, m.Y)), m.Z.Scale(1/dot(m.Z, m.Z))
	list.vertices = list.vertices[:0]
	for i, v := range m.Mesh.Vertices {
		n := m.Mesh.Normals[i]
		normal := nx.Scale(n.X).AddScaled(ny, n.Y).AddScaled(nz, n.Z).Unit()
		lit, facing := lightOn(normal), float32(max(dot(normal, toCamera), 0))
		shine := float32(max(dot(normal, glint), 0))
		shine *= shine * shine * shine
		// Darkening toward the outline keeps a limb distinct against the body behind it.
		lit = light{lit[0] - 0.75*(1-facing)*(1-facing) + 0.25, lit[1] * sunlit, 0.16 * shine * shine * shine * sunlit}
		list.vertices = append(list.vertices, vertex{at.AddScaled(m.X, v.X).AddScaled(m.Y, v.Y).AddScaled(m.Z, v.Z), lit})
	}
	for _, t := range m.Mesh.Triangles {
		if min(t[0], t[1], t[2]) < 0 || max(t[0], t[1], t[2]) >= len(list.vertices) {
			continue
		}
		a, b, c := &list.vertices[t[0]], &list.vertices[t[1]], &list.vertices[t[2]]
		if r.lens.faces(a.at, faceNormal(a.at, b.at, c.at)) {
			list.add(a, b, c, geom.Vec{}, r.lens.planes(false))
		}
	}
}
