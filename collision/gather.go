package collision

import (
	"slices"

	"example.com/footfall/geom"
)

// placed is a solid in its pose at the query's time.
type placed struct {
	solid  *Solid
	handle Handle
	pose   geom.Transform
	turned bool
}

// A candidate is a piece near the query's questions.
type candidate struct {
	bounds geom.Bounds // in the world
	piece  *piece
	owner  int // index in placed
}

// gatherMargin makes one search of the BVH serve several casts.
const gatherMargin = 0.25 // m

// Expect says that the coming questions lie within b, so that one search serves them all.
// It reports whether any solid that may be within b counts as a moving base.
func (q *Query) Expect(b geom.Bounds) (carriers bool) {
	q.expected.Min, q.expected.Max, q.expecting = b.Min, b.Max, true
	q.gather(&b)
	return q.carriers
}

func (q *Query) cover(b *geom.Bounds) {
	if !q.valid || !q.gathered.Contains(b) {
		q.gatherAround(b)
	}
}

// gatherAround serves a question that strays from what was gathered. One that strays
// from what is expected keeps that too, as the next is likely to come back.
func (q *Query) gatherAround(b *geom.Bounds) {
	wider := b.Grow(gatherMargin)
	if q.expecting && wider.Overlaps(&q.expected) {
		wider = wider.Union(q.expected)
	}
	q.gather(&wider)
}

func (q *Query) gather(b *geom.Bounds) {
	q.gathered.Min, q.gathered.Max, q.valid, q.carriers = b.Min, b.Max, true, false
	q.placed, q.near = q.placed[:0], q.near[:0]
	q.world.search(b, q.gatherSolid)
}

func (q *Query) gatherSolid(handle Handle, solid *Solid) bool {
	p := extend(&q.placed)
	p.solid, p.handle, p.pose.At, p.pose.Rotation = solid, handle, solid.Place.At, solid.Place.Rotation
	if solid.Carries() {
		p.pose, q.carriers = solid.PoseAt(q.time), true
	}
	p.turned = p.pose.Rotation != geom.Rotation{}
	shape := solid.Shape
	if len(shape.pieces) == 1 {
		q.gatherPiece(&shape.pieces[0], p)
		return true
	}
	var local geom.Bounds
	local.Min, local.Max = q.gathered.Min.Sub(p.pose.At), q.gathered.Max.Sub(p.pose.At)
	if p.turned {
		local = local.Transformed(geom.Transform{Rotation: p.pose.Rotation.Inverse()})
	}
	return shape.tree.search(&local, func(item int32) bool {
		q.gatherPiece(&shape.pieces[item], p)
		return true
	})
}

func (q *Query) gatherPiece(s *piece, p *placed) {
	c := extend(&q.near)
	c.piece, c.owner = s, len(q.placed)-1
	low, high := s.corners()
	if p.turned {
		c.bounds = geom.Bounds{Min: low, Max: high}.Transformed(p.pose)
	} else {
		c.bounds.Min, c.bounds.Max = low.Add(p.pose.At), high.Add(p.pose.At)
	}
}

// extend adds an element for the caller to fill in place, which spares a large one a copy.
func extend[T any](list *[]T) *T {
	n := len(*list)
	if n == cap(*list) {
		*list = slices.Grow(*list, 1)
	}
	*list = (*list)[:n+1]
	return &(*list)[n]
}

// localize sets the ends and the move of a path, in the solid's frame.
func (p *placed) localize(c *Capsule, move geom.Vec, local *path) {
	local.a, local.b, local.move = c.A.Sub(p.pose.At), c.B.Sub(p.pose.At), move
	if p.turned {
		back := p.pose.Rotation.Inverse()
		local.a, local.b, local.move = back.Apply(local.a), back.Apply(local.b), back.Apply(move)
	}
}

// contact puts a separation from one of the solid's pieces into the world.
func (p *placed) contact(sep *separation, radius float64, c *Contact) {
	point, normal := sep.point, sep.normal
	if p.turned {
		point, normal = p.pose.Rotation.Apply(point), p.pose.Rotation.Apply(normal)
	}
	c.Point, c.Normal, c.Depth, c.Solid, c.Edge = point.Add(p.pose.At), normal, radius-sep.distance, p.handle, sep.edge
}
