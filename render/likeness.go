package render

import (
	"math"

	"example.com/footfall/geom"
)

// A likeness is the same for the triangles that are shaded together, as one face: those of one plane,
// or of nearly one slope on a curve or a mesh. Shading each triangle apart would be most of a picture's cost.
type likeness uint64

// Two faces are special. The models are one, since every sample of theirs is shaded anyway.
const (
	theSky likeness = iota
	theModels
)

// The top bits of any other likeness say how the rest was made.
const (
	byItself likeness = (iota + 1) << 61
	bySurface
	byPlane
	bySlope
)

// isCurved reports whether the face's triangles may lie in more than one plane.
func (l likeness) isCurved() bool { return l >= bySlope }

// blendedArea is the largest area, in pixels, of a facet that may be shaded together with its neighbours.
const blendedArea = 1200

// likenessOf takes a triangle that is not a model's, with one of its corners and its area in the picture.
func (t *triangleList) likenessOf(id int, corner geom.Vec, area float64) likeness {
	shading := &t.solids[id]
	normal := shading.normal
	s := &t.surfaces[t.triangles[id].surface]
	number := likeness(t.triangles[id].surface)
	switch {
	case s.kind == flatSurface && s.seamless:
		return bySurface | number
	case s.mesh == 0 && !s.curved:
		for _, x := range [...]float64{normal.X, normal.Y, normal.Z, dot(normal, corner)} {
			number = (number ^ likeness(int64(x*1024+0.3))) * 0x9e3779b97f4a7c15
		}
		return byPlane | number>>3
	case s.mesh != 0 && math.Abs(area) > blendedArea:
		return byItself | likeness(id)
	case s.mesh != 0: // each chunk has its own surface, so go by the mesh and the colour
		number = likeness(s.mesh)<<25 | likeness(s.color.pack()&0xf8f8f8) | 1<<24
	}
	for i, x := range [...]float64{normal.X, normal.Y, normal.Z} {
		number = number<<5 | likeness(int64(5*x+5.5))<<1
		if shading.gridStrength[i] > 0 {
			number++
		}
	}
	return bySlope | number
}
