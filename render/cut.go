package render

import (
	"cmp"
	"math"
	"slices"

	"example.com/footfall/geom"
)

// crossings appends the points where the cut crosses a triangle.
func (r *Renderer) crossings(points []geom.Vec, t [3]geom.Vec, proud float64) []geom.Vec {
	cut := r.lens.clips[2]
	for i := range t {
		a, b := t[i], t[(i+1)%3]
		if da, db := cut.distance(a), cut.distance(b); (da >= 0) != (db >= 0) {
			points = append(points, a.Lerp(b, da/(da-db)).AddScaled(r.lens.Cut, proud))
		}
	}
	return points
}

// addCaps closes each convex part of the solid just added, where the cut has opened it.
func (r *Renderer) addCaps(m *solidMesh, proud float64) {
	list, first := &r.list, 0
	across := r.lens.Cut.Perpendicular()
	along := r.lens.Cut.Cross(across)
	for _, end := range m.parts {
		rim, middle := list.rim[:0], geom.Vec{}
		for _, t := range m.Triangles[first:end] {
			rim = r.crossings(rim, [3]geom.Vec{list.vertices[t[0]].at, list.vertices[t[1]].at, list.vertices[t[2]].at}, proud)
		}
		for _, p := range rim {
			middle = middle.Add(p)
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

// addCutLine marks where the cut crosses a triangle of a mesh, which has no inside to cap.
func (r *Renderer) addCutLine(t [3]geom.Vec, proud float64) {
	if r.list.rim = r.crossings(r.list.rim[:0], t, proud); len(r.list.rim) != 2 {
		return
	}
	from, to := r.list.rim[0], r.list.rim[1]
	along := to.Sub(from).Unit().Scale(max(0.025, 2.2*r.lens.point*r.lens.perPixel))
	side := along.Cross(r.lens.Cut)
	from, to = from.AddScaled(along, -0.3), to.AddScaled(along, 0.3)
	q := [...]vertex{{at: from.Add(side)}, {at: from.Sub(side)}, {at: to.Sub(side)}, {at: to.Add(side)}}
	r.list.add(&q[0], &q[1], &q[2], r.lens.Cut, r.lens.planes(false))
	r.list.add(&q[0], &q[2], &q[3], r.lens.Cut, r.lens.planes(false))
}
