package render

import (
	"cmp"
	"math"
	"slices"

	"example.com/footfall/geom"
)

// crossings appends the points where the cut crosses a triangle's edges, moved off the cut by capOffset.
func (r *Renderer) crossings(points []geom.Vec, t [3]geom.Vec, capOffset float64) []geom.Vec {
	cut := r.lens.clips[2]
	for i := range t {
		a, b := t[i], t[(i+1)%3]
		if da, db := cut.distance(a), cut.distance(b); (da >= 0) != (db >= 0) {
			points = append(points, a.Lerp(b, da/(da-db)).AddScaled(r.lens.Cut, capOffset))
		}
	}
	return points
}

// addCaps closes each convex part of the solid just added, where the cut has opened it.
func (r *Renderer) addCaps(m *solidMesh, capOffset float64) {
	list := &r.list
	first := 0
	across := r.lens.Cut.Perpendicular()
	along := r.lens.Cut.Cross(across)
	for _, end := range m.parts {
		rim := list.rim[:0]
		for _, t := range m.Triangles[first:end] {
			a, b, c := list.corners(t)
			rim = r.crossings(rim, [3]geom.Vec{a.at, b.at, c.at}, capOffset)
		}
		var middle geom.Vec
		for _, p := range rim {
			middle = middle.Add(p)
		}
		first = end
		list.rim = rim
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
func (r *Renderer) addCutLine(t [3]geom.Vec, capOffset float64) {
	r.list.rim = r.crossings(r.list.rim[:0], t, capOffset)
	if len(r.list.rim) != 2 {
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
