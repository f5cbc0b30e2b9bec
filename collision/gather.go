package collision

import (
	"slices"

	"example.com/footfall/geom"
)

// placed is a solid in its pose at the query's time.
type placed struct {
	solid   *Solid
	handle  Handle
	turned  bool // the pose has a rotation
	oneWay  bool
	carries bool // it counts as a moving base
	pose    geom.Transform
}

func (p *placed) setPose(pose geom.Transform) {
	p.pose = pose
	p.turned = pose.Rotation != geom.Rotation{}
}

// A candidate is a piece near the query's questions.
type candidate struct {
	piece *piece
	owner *placed
}

// gatherMargin makes one search of the BVH serve several casts.
const gatherMargin = 0.25 // m

// Expect says that the coming questions lie within b, so that one search serves them all.
// It reports whether any solid that may be within b counts as a moving base.
func (q *Query) Expect(b geom.Bounds) (carriers bool) {
	q.expected.Min, q.expected.Max = b.Min, b.Max
	q.expecting = true
	region := &q.gathered().Region
	region.Min, region.Max = b.Min, b.Max
	q.gather()
	return q.carriers
}

// choose lists in q.chosen the pieces whose bounds overlap q.reach.
func (q *Query) choose() {
	gathered := q.gathered()
	if !gathered.Covers(&q.reach) {
		q.gatherAround(&q.reach)
	}
	// The list has room for all, so this loop makes no call, and keeps its values in registers.
	pieces := gathered.Pieces
	chosen := q.chosen[:len(pieces)]
	count := 0
	for i := range pieces {
		if pieces[i].Overlaps(&q.reach) {
			chosen[count] = int32(i)
			count++
		}
	}
	q.chosen = q.chosen[:count]
}

// gatherAround gathers again, for a question that reaches outside what was gathered. If that is still
// near the expected bounds, it gathers those too, as the next question is likely to be within them.
func (q *Query) gatherAround(b *geom.Bounds) {
	wider := b.Grow(gatherMargin)
	if q.expecting && wider.Overlaps(&q.expected) {
		wider = wider.Union(q.expected)
	}
	q.gathered().Region = wider
	q.gather()
}

// gather lists the pieces that may be within the gathered region, for casts and contacts to go through.
func (q *Query) gather() {
	gathered := q.gathered()
	gathered.Valid = true
	gathered.Pieces = gathered.Pieces[:0]
	q.carriers = false
	q.anyOneWay = false
	q.movers = q.movers[:0]
	q.near = q.near[:0]
	w := q.world
	for i := range w.groups {
		g := &w.groups[i]
		switch {
		case w.hides(g):
		case len(g.members) == 1:
			q.gatherSolid(&g.members[0], g.moving)
		default:
			q.solids = g.tree.collect(q.solids[:0], &gathered.Region)
			for _, item := range q.solids {
				q.gatherSolid(&g.members[item], g.moving)
			}
		}
	}
	if cap(q.chosen) < len(q.near) {
		q.chosen = make([]int32, 0, cap(q.near))
	}
}

func (q *Query) gatherSolid(m *member, moving bool) {
	gathered := q.gathered()
	if !m.reach.Overlaps(&gathered.Region) {
		return
	}
	q.anyOneWay = q.anyOneWay || m.oneWay
	q.carriers = q.carriers || m.carries
	switch {
	case m.simple:
		q.near = append(q.near, candidate{&m.piece, &m.placed})
		*extend(&gathered.Pieces) = m.reach
	case moving:
		// If this list grows, earlier candidates point into its old array, which is still right.
		q.movers = append(q.movers, m.placed)
		p := &q.movers[len(q.movers)-1]
		p.setPose(m.solid.PoseAt(q.time))
		q.gatherPieces(p)
	default:
		q.gatherPieces(&m.placed)
	}
}

func (q *Query) gatherPieces(p *placed) {
	gathered, shape := q.gathered(), p.solid.Shape
	q.pieces = q.pieces[:0]
	if len(shape.pieces) == 1 {
		q.pieces = append(q.pieces, 0)
	} else {
		var local geom.Bounds
		local.Min, local.Max = gathered.Region.Min.Sub(p.pose.At), gathered.Region.Max.Sub(p.pose.At)
		if p.turned {
			local = local.Transformed(geom.Transform{Rotation: p.pose.Rotation.Inverse()})
		}
		q.pieces = shape.tree.collect(q.pieces, &local)
	}
	for _, item := range q.pieces {
		piece := &shape.pieces[item]
		q.near = append(q.near, candidate{piece, p})
		bounds := extend(&gathered.Pieces)
		low, high := piece.corners()
		if p.turned {
			*bounds = geom.Bounds{Min: low, Max: high}.Transformed(p.pose)
		} else {
			bounds.Min, bounds.Max = low.Add(p.pose.At), high.Add(p.pose.At)
		}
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

// A localPath is one question's path in the frame of one solid after another.
type localPath struct {
	path
	frame *placed
}

// in returns the path in a solid's frame. The pieces of one solid come together, so they share the work.
func (l *localPath) in(p *placed, c *Capsule, move geom.Vec) *path {
	if l.frame != p {
		l.enter(p, c, move)
	}
	return &l.path
}

func (l *localPath) enter(p *placed, c *Capsule, move geom.Vec) {
	l.frame = p
	l.a, l.b = c.A.Sub(p.pose.At), c.B.Sub(p.pose.At)
	l.move = move
	l.radius = c.Radius
	if p.turned {
		back := p.pose.Rotation.Inverse()
		l.a, l.b = back.Apply(l.a), back.Apply(l.b)
		l.move = back.Apply(move)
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
