package render

import (
	"math"

	"example.com/footfall/geom"
)

// blendedArea is the largest area, in pixels, of a facet that may be shaded together with its neighbours.
const blendedArea = 1200

// The top bits of a likeness say how the rest was made. The sky's is zero.
const (
	byItself uint64 = (iota + 1) << 61
	bySurface
	byPlane
	bySlope
)

// likenessOf returns a number that is the same for triangles with no edge to be seen between them: those of
// one model, of one flat face, or of nearly one slope on a curve or a mesh. Shading each side of each such
// edge would be most of a picture's cost.
func (t *triangleList) likenessOf(tri *triangle, corner geom.Vec, area float64) uint64 {
	s := &t.surfaces[tri.surface]
	number := uint64(tri.surface)
	switch {
	case s.kind == modelSurface || s.kind == flatSurface && s.smooth:
		return bySurface | number
	case s.mesh == 0 && !s.smooth:
		hash := number
		for _, x := range [...]float64{tri.normal.X, tri.normal.Y, tri.normal.Z, dot(tri.normal, corner)} {
			hash = (hash ^ uint64(int64(x*1024+0.3))) * 0x9e3779b97f4a7c15
		}
		return byPlane | hash>>3
	case s.mesh != 0 && math.Abs(area) > blendedArea:
		return byItself | uint64(len(t.triangles))
	case s.mesh != 0: // each chunk has its own surface, so go by the mesh and the colour
		number = uint64(s.mesh)<<25 | uint64(s.color.pack()&0xf8f8f8) | 1<<24
	}
	for i, x := range tri.normal.Array() {
		number = number<<5 | uint64(5*x+5.5)<<1
		if tri.gridStrength[i] > 0 {
			number++
		}
	}
	return bySlope | number
}
