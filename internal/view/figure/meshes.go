package figure

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/render"
)

// The mannequin is made of five meshes, stretched to fit. Each spans -1 to 1 in
// X and Z. A bone runs from 0 to 1 in Y, thinning as it goes; the others from -1 to 1.
var (
	ballMesh  = inDetails(func(slices int) *render.Mesh { return rounded(1, slices, slices*2/3) }, 20, 12, 8, 6)
	blockMesh = inDetails(func(slices int) *render.Mesh { return rounded(0.55, slices, (slices+2)/4*2) }, 24, 16, 12, 8)
	boneMesh  = inDetails(bone, 16, 10, 6, 4)

	// The face is the line where these two cross, which shows a coarse mesh long before an outline does.
	headMesh  = inDetails(func(slices int) *render.Mesh { return rounded(0.85, slices, slices*2/3) }, 28, 16, 6)
	visorMesh = inDetails(func(slices int) *render.Mesh { return rounded(0.55, slices, slices*2/3) }, 24, 12, 4)
)

// inDetails returns a mesh with some number of slices round it, and coarser copies with fewer.
func inDetails(build func(slices int) *render.Mesh, slices ...int) *render.Mesh {
	m := build(slices[0])
	m.Deviation = 1 - math.Cos(math.Pi/float64(slices[0]))
	if len(slices) > 1 {
		m.Coarser = inDetails(build, slices[1:]...)
	}
	return m
}

func bone(slices int) *render.Mesh {
	return surfaceOf(slices, 5, func(around, along float64) (at, normal geom.Vec) {
		ring := int(math.Round(along * 5))
		height := [...]float64{0, 0.03, 0.3, 0.7, 0.97, 1}[ring]
		radius := [...]float64{0, 0.82, 1, 0.84, 0.64, 0}[ring]
		sin, cos := geom.SinCos(360 * around)
		lean := [...]float64{-1e3, -0.35, 0, 0.05, 0.35, 1e3}[ring]
		return geom.V(radius*cos, height, -radius*sin), geom.V(cos, lean, -sin).Unit()
	})
}

// rounded returns a superellipsoid: a ball at 1, and nearer a cube as roundness falls.
func rounded(roundness float64, slices, stacks int) *render.Mesh {
	power := func(v geom.Vec, e float64) geom.Vec {
		p := func(x float64) float64 { return math.Copysign(math.Pow(math.Abs(x), e), x) }
		return geom.V(p(v.X), p(v.Y), p(v.Z))
	}
	return surfaceOf(slices, stacks, func(around, along float64) (at, normal geom.Vec) {
		sinUp, cosUp := geom.SinCos(180*along - 90)
		sin, cos := geom.SinCos(360 * around)
		onBall := geom.V(cosUp*cos, sinUp, -cosUp*sin)
		return power(onBall, roundness), power(onBall, 2-roundness).Unit()
	})
}

// surfaceOf samples a closed surface, around Y and along it from bottom to top.
func surfaceOf(slices, stacks int, point func(around, along float64) (at, normal geom.Vec)) *render.Mesh {
	m := &render.Mesh{}
	for stack := range stacks + 1 {
		for slice := range slices {
			at, normal := point(float64(slice)/float64(slices), float64(stack)/float64(stacks))
			m.Vertices = append(m.Vertices, at)
			m.Normals = append(m.Normals, normal)
			this, next := stack*slices+slice, stack*slices+(slice+1)%slices
			if stack > 0 && stack < stacks { // the rings at the poles are points
				m.Triangles = append(m.Triangles, [3]int{this, next, next + slices}, [3]int{this, this - slices, next})
			}
		}
	}
	return m
}
