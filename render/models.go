package render

import (
	"image"
	"math"
	"slices"

	"example.com/footfall/geom"
)

// modelLists holds the triangles of the skins, and then those of the models, in lists that are projected side by side.
type modelLists struct {
	lists   []*triangleList
	firstID int         // what a sample calls the first of all their triangles
	ramps   []colorRamp // of all those
}

// modelsInAList is enough to be worth a job, and few enough that a crowd is shared evenly among the cores.
const modelsInAList = 384

func (m *modelLists) skins() *triangleList { return m.lists[0] }

// divide makes enough lists for a scene.
func (m *modelLists) divide(scene *Scene) {
	count := 1 + (len(scene.Models)+modelsInAList-1)/modelsInAList
	m.lists = m.lists[:cap(m.lists)]
	for len(m.lists) < count {
		m.lists = slices.Clip(append(m.lists, &triangleList{}))
	}
	m.lists = m.lists[:count]
}

// number counts the lists' triangles on from those of the level. It drops any list that a sample would have no room to name.
func (m *modelLists) number(firstID int) {
	m.firstID = firstID
	m.ramps = m.ramps[:0]
	for _, list := range m.lists {
		list.firstID = firstID + len(m.ramps)
		if list.firstID+len(list.triangles) > idMask {
			list.reset(list.lens)
		}
		m.ramps = append(m.ramps, list.ramps...)
	}
}

// textureOf returns the texture of the triangle that a sample names, or nil.
func (m *modelLists) textureOf(id int) *image.NRGBA {
	skins := m.skins()
	if i := id - m.firstID; i < len(skins.triangles) {
		return skins.surfaces[skins.triangles[i].surface].texture
	}
	return nil
}

// projectModels fills one of the lists.
func (r *Renderer) projectModels(scene *Scene, index int) {
	list := r.models.lists[index]
	list.reset(&r.lens)
	if list == r.models.skins() {
		for i := range scene.Skins {
			r.addSkin(list, &scene.Skins[i])
		}
		return
	}
	for i := (index - 1) * modelsInAList; i < min(index*modelsInAList, len(scene.Models)); i++ {
		r.addModel(list, &scene.Models[i])
	}
}

// addModel lights a model's vertices, and adds those of its triangles that face the camera.
func (r *Renderer) addModel(list *triangleList, m *Model) {
	if m.Mesh == nil {
		return
	}
	origin := m.At.Sub(r.lens.At)
	longest, middling := m.stretches()
	mesh := m.Mesh
	tolerance := curveTolerance * r.lens.pixelAt(dot(origin, r.lens.Forward)-longest)
	for mesh.Coarser != nil && mesh.Coarser.Deviation*middling < tolerance {
		mesh = mesh.Coarser
	}
	radius := longest * mesh.radius()
	if len(mesh.Normals) != len(mesh.Vertices) || !r.lens.sees(origin, radius, false) {
		return
	}
	list.surfaces = append(list.surfaces, surface{kind: modelSurface, color: rgbOf(m.Color)})
	lighting := r.modelLighting(origin)
	normalMatrix := m.Basis.Inv().Transpose()
	list.vertices = slices.Grow(list.vertices[:0], len(mesh.Vertices))[:len(mesh.Vertices)]
	for i := range list.vertices {
		v := &list.vertices[i]
		v.at = origin.Add(transform(&m.Basis, mesh.Vertices[i]))
		v.light = lighting.on(transform(&normalMatrix, mesh.Normals[i]))
	}
	planes := r.lens.planesNear(origin, radius, false)
	list.projectUnclipped(planes)
	for i := range mesh.Triangles {
		list.addFront(&mesh.Triangles[i], planes, false)
	}
}

// projectUnclipped projects each vertex of the mesh that is being added just once, unless there are planes to clip it to.
func (t *triangleList) projectUnclipped(planes []plane) {
	if planes != nil {
		return
	}
	for i := range t.vertices {
		v := &t.vertices[i]
		v.pixel = t.lens.project(v.at)
	}
}

// addFront adds a triangle of a model or a skin, if the camera sees its front or it is two-sided.
func (t *triangleList) addFront(indices *[3]int, planes []plane, twoSided bool) {
	count := uint(len(t.vertices))
	if uint(indices[0]) >= count || uint(indices[1]) >= count || uint(indices[2]) >= count {
		return
	}
	a, b, c := &t.vertices[indices[0]], &t.vertices[indices[1]], &t.vertices[indices[2]]
	if planes == nil {
		if twoSided || twiceArea(&a.pixel, &b.pixel, &c.pixel) < 0 { // Y runs down a picture, so a front is clockwise
			t.addProjected(a, b, c, geom.Vec{})
		}
	} else if twoSided || t.lens.faces(a.at, faceNormal(a.at, b.at, c.at)) {
		t.add(a, b, c, geom.Vec{}, planes)
	}
}

// stretches returns the most by which the basis stretches the mesh, and the next most, which is a limb's girth.
func (m *Model) stretches() (longest, middling float64) {
	x, y, z := m.Basis.Cols()
	a, b, c := x.LenSqr(), y.LenSqr(), z.LenSqr()
	return math.Sqrt(max(a, b, c)), math.Sqrt(max(min(a, b), min(max(a, b), c)))
}

// radius returns that of a ball round the mesh's origin which holds all of it.
func (m *Mesh) radius() float64 {
	farthest := 0.0 // squared
	for _, v := range m.Vertices {
		if squared := dot(v, v); squared > farthest {
			farthest = squared
		}
	}
	return math.Sqrt(farthest)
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
	sunPoint := r.sun.pointOf(r.lens.inView(origin.AddScaled(toSun, 0.2)))
	return modelLighting{
		sunlit:   0.3 + 0.7*r.sun.lit(&sunPoint, sunSlope{}),
		toCamera: toCamera,
		halfway:  toCamera.Add(toSun).Unit(),
	}
}

// on returns the light on a vertex, whose normal may be of any length.
func (m *modelLighting) on(normal geom.Vec) light {
	perLength := 1 / float32(math.Sqrt(float64(float32(dot(normal, normal)+1e-36))))
	toward := func(direction geom.Vec) float32 { return float32(dot(normal, direction)) * perLength }
	// Darkening toward the outline keeps a limb distinct against the body behind it.
	edgeOn := 1 - max(toward(m.toCamera), 0)
	shine := max(toward(m.halfway), 0)
	shine *= shine * shine * shine
	return light{
		ambient: 0.75 + 0.5*toward(toAmbient) - 0.75*edgeOn*edgeOn,
		sun:     max(toward(toSun), 0) * m.sunlit,
		glint:   0.16 * shine * shine * shine * m.sunlit,
	}
}
