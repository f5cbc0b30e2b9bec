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
	q.expected.Min, q.expected.Max = b.Min, b.Max
	q.expecting = true
	q.gather(&b)
	return q.carriers
}

func (q *Query) ensureGathered(b *geom.Bounds) {
	if !q.valid || !q.gathered.Contains(b) {
		q.gatherAround(b)
	}
}

// gatherAround gathers again, for a question that reaches outside what was gathered. If that is still
// near the expected bounds, it gathers those too, as the next question is likely to be within them.
func (q *Query) gatherAround(b *geom.Bounds) {
	wider := b.Grow(gatherMargin)
	if q.expecting && wider.Overlaps(&q.expected) {
		wider = wider.Union(q.expected)
	}
	q.gather(&wider)
}

// gather lists the pieces that may be within some bounds, for casts and contacts to go through.
func (q *Query) gather(b *geom.Bounds) {
	q.gathered.Min, q.gathered.Max = b.Min, b.Max
	q.valid = true
	q.carriers = false
	q.anyOneWay = false
	q.placed = q.placed[:0]
	q.near = q.near[:0]
	q.world.search(b, q.gatherSolid)
}

func (q *Query) gatherSolid(handle Handle, solid *Solid) bool {
	p := extend(&q.placed)
	p.solid = solid
	p.handle = handle
	q.anyOneWay = q.anyOneWay || solid.OneWay
	p.pose.At = solid.Place.At
	p.pose.Rotation = solid.Place.Rotation
	if solid.Carries() {
		p.pose = solid.PoseAt(q.time)
		q.carriers = true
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
	c.piece = s
	c.owner = len(q.placed) - 1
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
	local.a, local.b = c.A.Sub(p.pose.At), c.B.Sub(p.pose.At)
	local.move = move
	if p.turned {
		back := p.pose.Rotation.Inverse()
		local.a, local.b = back.Apply(local.a), back.Apply(local.b)
		local.move = back.Apply(move)
	}
}

// contact puts a separation from one of the solid's pieces into the world.
func (p *placed) contact(sep *separation, radius float64, c *Contact) {
	point, normal := sep.point, sep.normal
	if p.turned {
		point, normal = p.pose.Rotation.Apply(point), p.pose.Rotation.Apply(normal)
	}
	c.Point = point.Add(p.pose.At)
	c.Normal = normal
	c.Depth = radius - sep.distance
	c.Solid = p.handle
	c.Edge = sep.edge
}
