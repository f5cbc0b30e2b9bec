package collision

import (
	"cmp"

	"example.com/footfall/geom"
)

// Capsule is all points within Radius of the segment from A to B. With A equal
// to B it is a sphere. Where a wall touches its whole side, the contact is at A.
type Capsule struct {
	A      geom.Vec `column:"a"`
	B      geom.Vec `column:"b"`
	Radius float64  `column:"radius"`
}

// Shift returns c moved by d.
func (c Capsule) Shift(d geom.Vec) Capsule { return Capsule{c.A.Add(d), c.B.Add(d), c.Radius} }

// Bounds returns the box that holds c.
func (c Capsule) Bounds() geom.Bounds { return geom.Span(c.A, c.B).Grow(c.Radius) }

// sweptBounds sets b to hold c, with a margin, all along a move.
func (c *Capsule) sweptBounds(move geom.Vec, margin float64, b *geom.Bounds) {
	r := c.Radius + margin
	b.Min.X, b.Max.X = sweptSpan(c.A.X, c.B.X, move.X, r)
	b.Min.Y, b.Max.Y = sweptSpan(c.A.Y, c.B.Y, move.Y, r)
	b.Min.Z, b.Max.Z = sweptSpan(c.A.Z, c.B.Z, move.Z, r)
}

func sweptSpan(a, b, move, radius float64) (low, high float64) {
	if b < a {
		a, b = b, a
	}
	back := min(move, 0)
	return a - radius + back, b + radius + (move - back)
}

// Contact is a place where a capsule touches, nears or overlaps a solid.
type Contact struct {
	Point  geom.Vec `column:"point"`  // on the solid
	Normal geom.Vec `column:"normal"` // from the solid toward the capsule
	Depth  float64  `column:"depth"`  // of the overlap; negative for a gap
	Solid  Handle   `column:"solid"`
	Edge   bool     `column:"edge"` // Point is on an edge or corner, so Normal need not be a face's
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
	// Walker is who asks. Begin leaves it as it is.
	Walker Walker

	world     *World
	time      float64
	expected  geom.Bounds
	expecting bool
	gathered  geom.Bounds
	valid     bool // placed and near hold all that is within gathered
	carriers  bool // some of placed count as moving bases
	anyOneWay bool // some of placed are one-way
	placed    []placed
	near      []candidate
	unsure    []*candidate // those of a cast that no face has settled
	oneWays   []*candidate // those of a cast that may not count
	bodies    []Capsule
}

// Begin points the query at a world and a time.
func (q *Query) Begin(w *World, time float64) {
	q.world = w
	q.time = time
	q.expecting = false
	q.valid = false
	q.bodies = nil
}

// Block adds other characters' capsules until the next Begin. They stop casts, but
// give no contacts, so two bodies never push or crush each other. One that a cast
// starts deep inside is ignored, so that two on one spawn can walk apart.
func (q *Query) Block(bodies []Capsule) { q.bodies = bodies }

func (q *Query) castAtBodies(p *path, swept *geom.Bounds, first *impact) (ok bool) {
	for _, other := range q.bodies {
		body := piece{kind: capsulePiece, a: other.A, b: other.B, c: geom.Vec{X: other.Radius}}
		if swept.Overlaps(new(other.Bounds())) && body.separation(p.a, p.b).distance >= -p.radius/2 && body.sweep(p, first) {
			ok = true
		}
	}
	return ok
}

// Cast moves a capsule and returns the first thing it meets. Grazing a surface
// is no hit, and a capsule that starts in a solid may move out of it.
func (q *Query) Cast(c Capsule, move geom.Vec, filter Filter) (hit Hit, ok bool) {
	ok = q.CastInto(&hit, &c, move, filter)
	return hit, ok
}

// CastInto is [Query.Cast] for inner loops. Copying a capsule in and a hit out can
// take longer than the cast.
func (q *Query) CastInto(hit *Hit, c *Capsule, move geom.Vec, filter Filter) (ok bool) {
	// The bounds fall short by less than a hit must cut. They lose no hit, and they leave out the floor of a level walk.
	var swept geom.Bounds
	c.sweptBounds(move, -slop/2, &swept)
	q.ensureGathered(&swept)
	*hit = Hit{}
	first := impact{fraction: 1}
	if owner := q.castAtSolids(c, move, &swept, filter, &first); owner != nil {
		owner.contact(&first.separation, c.Radius, &hit.Contact)
		ok = true
	}
	if len(q.bodies) > 0 && (filter == nil || filter(BodyHandle, &bodySolid)) && q.castAtBodies(&path{c.A, c.B, move, c.Radius}, &swept, &first) {
		hit.Contact = Contact{Point: first.point, Normal: first.normal, Solid: BodyHandle}
		ok = true
	}
	hit.Fraction = first.fraction
	if ok && q.Walker.Across != (geom.Vec{}) && !q.Walker.layInPlane(&hit.Contact, slop) {
		*hit = Hit{Fraction: 1}
		return false
	}
	if hit.Depth < 2*slop {
		hit.Depth = 0
	}
	return ok
}

// castAtSolids returns the solid that is met first, if any. Faces go before edges
// and curves: they are cheap, and a hit on one cuts the costly searches short.
func (q *Query) castAtSolids(c *Capsule, move geom.Vec, swept *geom.Bounds, filter Filter, first *impact) (met *placed) {
	local := path{radius: c.Radius}
	q.unsure = q.unsure[:0]
	q.oneWays = q.oneWays[:0]
	for i := range q.near {
		near := &q.near[i]
		if !near.bounds.Overlaps(swept) {
			continue
		}
		p := &q.placed[near.owner]
		if filter != nil && !filter(p.handle, p.solid) {
			continue
		}
		if q.anyOneWay && q.Walker.passes(p.solid) {
			q.oneWays = append(q.oneWays, near)
			continue
		}
		p.localize(c, move, &local)
		switch near.piece.sweepFace(&local, first) {
		case meets:
			met = p
		case unsure:
			q.unsure = append(q.unsure, near)
		}
	}
	for _, near := range q.unsure {
		p := &q.placed[near.owner]
		p.localize(c, move, &local)
		if near.piece.sweep(&local, first) {
			met = p
		}
	}
	if len(q.oneWays) > 0 {
		met = cmp.Or(q.castAtOneWays(c, move, first), met)
	}
	return met
}

// rayRadius gives a ray enough body to have a normal where it lands.
const rayRadius = 1e-4 // m

// Ray returns the first surface along a line.
func (q *Query) Ray(from, move geom.Vec, filter Filter) (hit Hit, ok bool) {
	ok = q.CastInto(&hit, &Capsule{from, from, rayRadius}, move, filter)
	return hit, ok
}

// Contacts appends to buf a contact for each part of a solid that overlaps c or
// is within margin of it. A negative margin asks only for overlaps that deep.
func (q *Query) Contacts(buf []Contact, c Capsule, margin float64) []Contact {
	var reach geom.Bounds
	c.sweptBounds(geom.Vec{}, margin, &reach)
	q.ensureGathered(&reach)
	before := len(buf)
	for i := range q.near {
		near := &q.near[i]
		if !near.bounds.Overlaps(&reach) {
			continue
		}
		var local path
		var sep separation
		p := &q.placed[near.owner]
		p.localize(&c, geom.Vec{}, &local)
		if near.piece.within(local.a, local.b, c.Radius+margin, &sep) {
			p.contact(&sep, c.Radius, extend(&buf))
		}
	}
	if len(buf) > before && (q.anyOneWay || q.Walker.Across != geom.Vec{}) {
		buf = buf[:before+q.sift(buf[before:])]
	}
	return buf
}
