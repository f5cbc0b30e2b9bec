package collision

import "example.com/footfall/geom"

// Capsule is all points within Radius of the segment from A to B. With A equal
// to B it is a sphere. Where a wall touches its whole side, the contact is at A.
type Capsule struct {
	A, B   geom.Vec
	Radius float64
}

// Shift returns c moved by d.
func (c Capsule) Shift(d geom.Vec) Capsule { return Capsule{c.A.Add(d), c.B.Add(d), c.Radius} }

// Bounds returns the box that holds c.
func (c Capsule) Bounds() geom.Bounds { return geom.Span(c.A, c.B).Grow(c.Radius) }

// Contact is a place where a capsule touches, nears or overlaps a solid.
type Contact struct {
	Point  geom.Vec // on the solid
	Normal geom.Vec // from the solid toward the capsule
	Depth  float64  // of the overlap; negative for a gap
	Solid  Handle
	Edge   bool // Point is on an edge or corner, so Normal need not be a face's
}

// Hit is the first contact of a cast.
type Hit struct {
	Contact
	Fraction float64 // of the move, from 0 to 1
}

// Filter chooses the solids that a query sees. A nil Filter sees all.
type Filter func(Handle, *Solid) bool

// Query asks about one world at one time. It remembers the pieces near its last
// question, which changes its speed and never its answers. The zero value is
// ready for Begin; reuse one to avoid allocating.
type Query struct {
	world    *World
	time     float64
	gathered geom.Bounds
	valid    bool
	placed   []placed
	near     []candidate
	bodies   []Capsule
}

// placed is a solid in its pose at the query's time.
type placed struct {
	solid  *Solid
	handle Handle
	pose   geom.Transform
}

type candidate struct {
	bounds geom.Bounds // in the world
	piece  *piece
	owner  int // index in placed
}

// gatherMargin makes one search of the BVH serve the several casts of a step.
const gatherMargin = 0.25 // m

// Begin points the query at a world and a time.
func (q *Query) Begin(w *World, time float64) {
	q.world, q.time, q.valid, q.bodies = w, time, false, nil
}

// Block adds other characters' capsules until the next Begin. They stop casts, but
// give no contacts, so two bodies never push or crush each other. One that a cast
// starts deep inside is ignored, so that two on one spawn can walk apart.
func (q *Query) Block(bodies []Capsule) { q.bodies = bodies }

func (q *Query) castAtBodies(c Capsule, move geom.Vec, swept *geom.Bounds, hit *Hit) (ok bool) {
	for _, other := range q.bodies {
		body := piece{kind: capsulePiece, a: other.A, b: other.B, c: geom.Vec{X: other.Radius}}
		if !swept.Overlaps(new(other.Bounds())) || body.separation(c.A, c.B).distance < -c.Radius/2 {
			continue
		}
		if t, sep, met := body.sweep(c.A, c.B, c.Radius, move, hit.Fraction); met {
			*hit, ok = Hit{Contact{Point: sep.point, Normal: sep.normal, Solid: BodyHandle}, t}, true
		}
	}
	return ok
}

// Expect says that the coming questions lie within b, so that one search serves them all.
func (q *Query) Expect(b geom.Bounds) {
	q.gathered, q.valid = b, true
	q.placed, q.near = q.placed[:0], q.near[:0]
	for handle, solid := range q.world.Around(b) {
		pose := solid.PoseAt(q.time)
		shape, local := solid.Shape, solid.Shape.Bounds()
		if len(shape.pieces) > 1 {
			local = b.Shift(pose.At.Neg()).Transformed(geom.Transform{Rotation: pose.Rotation.Inverse()})
		}
		for leaf := shape.tree.next(0, &local); leaf >= 0; leaf = shape.tree.next(leaf+1, &local) {
			node := &shape.tree.nodes[leaf]
			q.near = append(q.near, candidate{node.bounds.Transformed(pose), &shape.pieces[node.item], len(q.placed)})
		}
		q.placed = append(q.placed, placed{solid, handle, pose})
	}
}

func (q *Query) cover(b *geom.Bounds) {
	if !q.valid || !q.gathered.Contains(b) {
		q.Expect(b.Grow(gatherMargin))
	}
}

// Cast moves a capsule and returns the first thing it meets. Grazing a surface
// is no hit, and a capsule that starts in a solid may move out of it.
func (q *Query) Cast(c Capsule, move geom.Vec, filter Filter) (hit Hit, ok bool) {
	swept := c.Bounds()
	swept = swept.Union(swept.Shift(move))
	q.cover(&swept)
	hit.Fraction = 1
	for i := range q.near {
		near := &q.near[i]
		if !near.bounds.Overlaps(&swept) {
			continue
		}
		p := &q.placed[near.owner]
		if filter != nil && !filter(p.handle, p.solid) {
			continue
		}
		a, b := p.pose.ToLocal(c.A), p.pose.ToLocal(c.B)
		t, sep, met := near.piece.sweep(a, b, c.Radius, p.pose.Rotation.Inverse().Apply(move), hit.Fraction)
		if met {
			hit, ok = Hit{p.contact(sep, c.Radius), t}, true
		}
	}
	if len(q.bodies) > 0 && (filter == nil || filter(BodyHandle, &bodySolid)) && q.castAtBodies(c, move, &swept, &hit) {
		ok = true
	}
	if ok && hit.Depth < 2*slop {
		hit.Depth = 0
	}
	return hit, ok
}

// rayRadius gives a ray enough body to have a normal where it lands.
const rayRadius = 1e-4 // m

// Ray returns the first surface along a line.
func (q *Query) Ray(from, move geom.Vec, filter Filter) (Hit, bool) {
	return q.Cast(Capsule{from, from, rayRadius}, move, filter)
}

// Contacts appends to buf a contact for each part of a solid that overlaps c or
// is within margin of it.
func (q *Query) Contacts(buf []Contact, c Capsule, margin float64) []Contact {
	reach := c.Bounds().Grow(margin)
	q.cover(&reach)
	for i := range q.near {
		near := &q.near[i]
		if !near.bounds.Overlaps(&reach) {
			continue
		}
		p := &q.placed[near.owner]
		if sep := near.piece.separation(p.pose.ToLocal(c.A), p.pose.ToLocal(c.B)); sep.distance <= c.Radius+margin {
			buf = append(buf, p.contact(sep, c.Radius))
		}
	}
	return buf
}

func (p *placed) contact(sep separation, radius float64) Contact {
	return Contact{
		Point:  p.pose.ToWorld(sep.point),
		Normal: p.pose.Rotation.Apply(sep.normal),
		Depth:  radius - sep.distance,
		Solid:  p.handle,
		Edge:   sep.edge,
	}
}
