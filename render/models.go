package render

import (
	"math"

	"example.com/footfall/geom"
)

// addModel lights a model's vertices, and adds those of its triangles that face the camera.
func (r *Renderer) addModel(m *Model) {
	if m.Mesh == nil || len(m.Mesh.Normals) != len(m.Mesh.Vertices) {
		return
	}
	origin := m.At.Sub(r.lens.At)
	radius := m.radius()
	if !r.lens.sees(origin, radius, false) {
		return
	}
	list := &r.list
	list.surfaces = append(list.surfaces, surface{kind: modelSurface, color: rgbOf(m.Color)})
	lighting := r.modelLighting(origin)
	normalMatrix := m.Basis.Inv().Transpose()
	list.vertices = list.vertices[:0]
	for i, v := range m.Mesh.Vertices {
		normal := transform(&normalMatrix, m.Mesh.Normals[i]).Unit()
		at := origin.Add(transform(&m.Basis, v))
		list.vertices = append(list.vertices, vertex{at: at, light: lighting.on(normal)})
	}
	planes := r.lens.planesNear(origin, radius, false)
	for _, t := range m.Mesh.Triangles {
		if min(t[0], t[1], t[2]) < 0 || max(t[0], t[1], t[2]) >= len(list.vertices) {
			continue
		}
		a, b, c := list.corners(t)
		if r.lens.faces(a.at, faceNormal(a.at, b.at, c.at)) {
			list.add(a, b, c, geom.Vec{}, planes)
		}
	}
}

// radius returns that of a ball round the model's origin which holds all of it.
func (m *Model) radius() float64 {
	farthest := 0.0 // squared
	for _, v := range m.Mesh.Vertices {
		if squared := dot(v, v); squared > farthest {
			farthest = squared
		}
	}
	x, y, z := m.Basis.Cols()
	return math.Sqrt(farthest * max(x.LenSqr(), y.LenSqr(), z.LenSqr()))
}

// modelLighting is the part of a model's light that is the same all over it.
type modelLighting struct {
	sunlit   float32 // the share of the sun that reaches it
	toCamera geom.Vec
	halfway  geom.Vec // between the camera and the sun; a surface that faces this way glints
}

func (r *Renderer) modelLighting(origin geom.Vec) modelLighting {
	toCamera := r.lens.Forward.Neg()
	if !r.lens.ortho {
		toCamera = origin.Neg().Unit()
	}
	return modelLighting{
		sunlit:   0.3 + 0.7*r.sun.lit(origin.AddScaled(toSun, 0.2), geom.Vec{}),
		toCamera: toCamera,
		halfway:  toCamera.Add(toSun).Unit(),
	}
}

func (m *modelLighting) on(normal geom.Vec) light {
	plain := lightOn(normal)
	// Darkening toward the outline keeps a limb distinct against the body behind it.
	edgeOn := 1 - saturate(float32(dot(normal, m.toCamera)))
	shine := saturate(float32(dot(normal, m.halfway)))
	shine *= shine * shine * shine
	return light{
		plain[0] - 0.75*edgeOn*edgeOn + 0.25,
		plain[1] * m.sunlit,
		0.16 * shine * shine * shine * m.sunlit,
	}
}
