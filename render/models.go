package render

import (
	"math"

	"example.com/footfall/geom"
)

func (r *Renderer) addModel(m *Model) {
	if m.Mesh == nil || len(m.Mesh.Normals) != len(m.Mesh.Vertices) {
		return
	}
	list, at, reach := &r.list, m.At.Sub(r.lens.At), 0.0
	for _, v := range m.Mesh.Vertices {
		if d := dot(v, v); d > reach {
			reach = d
		}
	}
	reach = math.Sqrt(reach * max(dot(m.X, m.X), dot(m.Y, m.Y), dot(m.Z, m.Z)))
	if !r.lens.sees(at, reach, false) {
		return
	}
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
