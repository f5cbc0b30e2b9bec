package courier

import (
	"math"

	"example.com/footfall/geom"
)

// A blend is the two bones that carry a vertex, and the second's share.
type blend struct {
	first, second int
	share         float64
}

func only(bone int) blend { return blend{bone, bone, 0} }

type vertex struct {
	at, normal geom.Vec
	paint      paint
	blend      blend
}

type mesh struct {
	vertices  []vertex
	triangles [][3]int
	// sides is how many vertices go round a limb.
	sides int
}

// A ring is a level slice of a tube. Its paint runs up to the next.
type ring struct {
	middle       geom.Vec
	width, depth float64 // each from the middle
	paint        paint
	blend        blend
}

// squared bends a sine or a cosine so that a circle becomes a rounded square. A roundness of 1 leaves it alone.
func squared(x, roundness float64) float64 { return math.Copysign(math.Pow(math.Abs(x), roundness), x) }

// tube adds a surface through some rings, which go from the bottom up.
func (m *mesh) tube(roundness float64, rings []ring) {
	point := func(row, side int) geom.Vec {
		r := rings[min(max(row, 0), len(rings)-1)]
		sin, cos := geom.SinCos(360 * float64(side) / float64(m.sides))
		return r.middle.Add(geom.V(r.width*squared(sin, roundness), 0, r.depth*squared(cos, roundness)))
	}
	addRing := func(row int, p paint) {
		for side := range m.sides {
			around := point(row, side+1).Sub(point(row, side-1))
			along := point(row+1, side).Sub(point(row-1, side))
			normal := around.Cross(along).UnitOr(geom.Vec{Y: math.Copysign(1, float64(row)-0.5)})
			m.vertices = append(m.vertices, vertex{point(row, side), normal, p, rings[row].blend})
		}
	}
	for row := range len(rings) - 1 {
		if row == 0 || rings[row].paint != rings[row-1].paint {
			addRing(row, rings[row].paint)
		}
		addRing(row+1, rings[row].paint)
		low := len(m.vertices) - 2*m.sides
		for side := range m.sides {
			a, b := low+side, low+(side+1)%m.sides
			if rings[row].width > 0 {
				m.triangles = append(m.triangles, [3]int{a, b, b + m.sides})
			}
			if rings[row+1].width > 0 {
				m.triangles = append(m.triangles, [3]int{a, b + m.sides, a + m.sides})
			}
		}
	}
}

// blob adds an ellipsoid, or at a lower roundness a cushion.
func (m *mesh) blob(middle, half geom.Vec, roundness float64, p paint, b blend) {
	rows := m.sides / 2
	var rings []ring
	for row := range rows + 1 {
		sin, cos := geom.SinCos(180 * float64(row) / float64(rows))
		out := squared(sin, roundness)
		rings = append(rings, ring{middle.Add(geom.Vec{Y: -half.Y * squared(cos, roundness)}), half.X * out, half.Z * out, p, b})
	}
	m.tube(roundness, rings)
}

// mirror copies to the right side all that was added from some vertex and some triangle on.
func (m *mesh) mirror(firstVertex, firstTriangle int) {
	shift := len(m.vertices) - firstVertex
	for _, v := range m.vertices[firstVertex:] {
		v.at.X, v.normal.X = -v.at.X, -v.normal.X
		v.blend = blend{onRight(v.blend.first), onRight(v.blend.second), v.blend.share}
		m.vertices = append(m.vertices, v)
	}
	for _, t := range m.triangles[firstTriangle:] {
		m.triangles = append(m.triangles, [3]int{t[0] + shift, t[2] + shift, t[1] + shift})
	}
}
