package figure

import (
	"image/color"
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/render"
)

// runnerMeshes is one level of detail of a crowd's figure.
type runnerMeshes struct{ head, trunk, limb *render.Mesh }

var (
	nearMeshes   = runnerMeshes{rounded(1, 9, 6), rounded(0.7, 9, 5), rounded(0.6, 6, 4)}
	coarseMeshes = runnerMeshes{rounded(1, 5, 3), rounded(0.7, 5, 3), rounded(0.6, 3, 3)}
	// Far off, each part is a flat card that is turned to the camera, and lit as if it were round.
	cardMeshes = runnerMeshes{
		head:  card([][2]float64{{0, -1}, {0.85, -0.5}, {0.85, 0.5}, {0, 1}}),
		trunk: card([][2]float64{{0.6, -0.9}, {0.9, 0.6}, {0.35, 0.95}}),
		limb:  card([][2]float64{{0.55, -0.9}, {0.85, 0.8}}),
	}
)

// card returns a convex shape that faces along Z, from the corners up its right side. Its left side mirrors them.
func card(rightSide [][2]float64) *render.Mesh {
	m := &render.Mesh{}
	for _, corner := range rightSide {
		sides := []float64{-1, 1}
		if corner[0] == 0 {
			sides = sides[:1]
		}
		for _, side := range sides {
			at := geom.V(side*corner[0], corner[1], 0)
			m.Vertices = append(m.Vertices, at)
			m.Normals = append(m.Normals, geom.V(at.X, 0.6*at.Y, 0.8).Unit())
		}
	}
	// The triangles zigzag upward, so that each is short.
	for i := range len(m.Vertices) - 2 {
		t := [3]int{i, i + 1, i + 2}
		if v := m.Vertices; v[t[1]].Sub(v[t[0]]).Cross(v[t[2]].Sub(v[t[0]])).Z < 0 {
			t[0], t[1] = t[1], t[0]
		}
		m.Triangles = append(m.Triangles, t)
	}
	return m
}

// Runner appends a plain figure for one of a crowd. swing is its stride, from -1 to 1, and toCamera runs from its feet
// to the camera. The further that is, the plainer the figure.
func Runner(models []render.Model, feet anim.Frame, height, swing float64, paint color.RGBA, toCamera geom.Vec) []render.Model {
	const (
		nearWithin  = 7.5 // m
		solidWithin = 13  // m
		armsWithin  = 22  // m
		steepest    = 0.7 // the sine of the angle from above at which a card would look too short
	)
	b := builder{models, height / anim.NominalHeight}
	distance := toCamera.Len()
	meshes := &cardMeshes
	if distance < nearWithin {
		meshes = &nearMeshes
	} else if distance < solidWithin || math.Abs(toCamera.Dot(feet.Up)) > steepest*distance {
		meshes = &coarseMeshes
	}
	right := feet.Right()
	v := geom.V

	// part adds a mesh about a middle. Its half size is forward, up and right.
	part := func(mesh *render.Mesh, middle, up, half geom.Vec, c color.RGBA) {
		half = half.Scale(b.scale)
		if meshes != &cardMeshes {
			b.add(mesh, middle, up.Cross(right).Scale(half.X), up.Scale(half.Y), right.Scale(half.Z), c)
			return
		}
		across := up.Cross(toCamera).UnitOr(right)
		wide := across.Dot(right)
		width := half.X + (half.Z-half.X)*wide*wide
		b.add(mesh, middle, across.Scale(width), up.Scale(half.Y), across.Cross(up).Scale(width), c)
	}
	part(meshes.trunk, feet.Point(0.02*b.scale, 1.17*b.scale, 0), feet.Up, v(0.17, 0.4, 0.23), paint)
	part(meshes.head, feet.Point(0.05*b.scale, 1.63*b.scale, 0), feet.Up, v(0.135, 0.15, 0.135), shell)

	sin, cos := geom.SinCos(38 * swing)
	limb := func(rootUp, rootRight, length, radius, forward float64, c color.RGBA) {
		along := feet.Up.Scale(cos).AddScaled(feet.Forward, forward*sin)
		middle := feet.Point(0, rootUp*b.scale, rootRight*b.scale).AddScaled(along, -length/2*b.scale)
		part(meshes.limb, middle, along, v(radius, 0.6*length, radius), c)
	}
	for _, side := range [...]float64{-1, 1} {
		limb(0.88, 0.1*side, 0.8, 0.11, side, joint)
		if distance < armsWithin {
			limb(1.42, 0.25*side, 0.54, 0.07, -side, shell)
		}
	}
	return b.models
}
