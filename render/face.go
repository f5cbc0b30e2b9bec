package render

import (
	"math"

	"example.com/footfall/geom"
)

// A faceKey is the same for the triangles that are shaded together, as one face: those of one plane,
// or of nearly one slope on a curve or a mesh. Shading each triangle apart would be most of a picture's cost.
type faceKey uint64

// Two faces are special. The models are one, since every sample of theirs is shaded anyway.
const (
	theSky faceKey = iota
	theModels
)

// The top bits of any other faceKey say how the rest was made.
const (
	byItself faceKey = (iota + 1) << 61
	bySurface
	byPlane
	bySlope
)

// isCurved reports whether the face's triangles may lie in more than one plane.
func (f faceKey) isCurved() bool { return f >= bySlope }

// blendedArea is the largest area, in pixels, of a facet that may be shaded together with its neighbours.
const blendedArea = 1200

// faceKeyOf takes a triangle that is not a model's, with one of its corners and its area in the picture.
func (t *triangleList) faceKeyOf(id int, corner geom.Vec, area float64) faceKey {
	shading := &t.solids[id]
	normal := shading.normal
	s := &t.surfaces[t.triangles[id].surface]
	number := faceKey(t.triangles[id].surface)
	const (
		planeSteps  = 1024               // in a metre, or in a unit of the normal
		offRound    = 0.3                // of a step, so that a plane at a round number is not on the border of two
		hashFactor  = 0x9e3779b97f4a7c15 // Fibonacci hashing
		coarseColor = 0xf8f8f8           // five bits of each channel
		slopeSteps  = 5                  // in a unit of the normal
	)
	switch {
	case s.kind == flatSurface && s.seamless:
		return bySurface | number
	case s.mesh == 0 && !s.curved:
		for _, x := range [...]float64{normal.X, normal.Y, normal.Z, dot(normal, corner)} {
			number = (number ^ faceKey(int64(x*planeSteps+offRound))) * hashFactor
		}
		return byPlane | number>>3
	case s.mesh != 0 && math.Abs(area) > blendedArea:
		return byItself | faceKey(id)
	case s.mesh != 0: // each chunk has its own surface, so go by the mesh and the colour
		number = faceKey(s.mesh)<<25 | faceKey(s.color.pack()&coarseColor) | 1<<24
	}
	// Each axis adds four bits for its part of the slope, and one for whether it has grid lines.
	for i, x := range [...]float64{normal.X, normal.Y, normal.Z} {
		number = number<<5 | faceKey(int64(slopeSteps*x+(slopeSteps+0.5)))<<1
		if shading.gridStrength[i] > 0 {
			number++
		}
	}
	return bySlope | number
}
