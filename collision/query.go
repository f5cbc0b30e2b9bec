package collision

import (
	"cmp"

	"example.com/footfall/geom"
	"example.com/footfall/internal/core/broadphase"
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

// span returns where a capsule starts and ends along one axis.
func span(a, b, radius float64) (low, high float64) {
	if b < a {
		return b - radius, a + radius
	}
	return a - radius, b + radius
}

// sweptSpan is span, all along a move.
func sweptSpan(a, b, radius, move float64) (low, high float64) {
	low, high = span(a, b, radius)
	back := min(move, 0)
	return low + back, high + (move - back)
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

	boxes     //nolint:unused // broadphase.Of reaches it, by a promoted method
	world     *World
	time      float64
	expected  geom.Bounds
	expecting bool
	carriers  bool        // some of the gathered solids count as moving bases
	anyOneWay bool        // some of them are one-way
	near      []candidate // in the order of the boxes
	movers    []placed    // the poses of those that move
	bodies    []Capsule

	// The rest is working memory, for one search or one question.
	solids, pieces []int32     // found by a search of a tree
	reach          geom.Bounds // all that the question can reach
	chosen         []int32     // the places in near of what lies within reach
	unsure         []int32     // those of a cast that no face has settled
	oneWays        []int32     // those of a cast that may not count
}

// boxes hides the embedded field's name from the documentation.
type boxes = broadphase.Holder //nolint:unused // as its field is

func (q *Query) gathered() *broadphase.Boxes { return broadphase.Of(q) }

// Begin points the query at a world and a time.
func (q *Query) Begin(w *World, time float64) {
	q.world = w
	q.time = time
	q.expecting = false
	broadphase.Of(q).Valid = false
	q.bodies = nil
}

// Block adds other characters' capsules until the next Begin. They stop casts, but
// give no contacts, so two bodies never push or crush each other. One that a cast
// starts deep inside is ignored, so that two on one spawn can walk apart.
func (q *Query) Block(bodies []Capsule) { q.bodies = bodies }

func (q *Query) castAtBodies(p *path, first *impact) (ok bool) {
	for _, other := range q.bodies {
		body := piece{kind: capsulePiece, a: other.A, b: other.B, c: geom.Vec{X: other.Radius}}
		if q.reach.Overlaps(new(other.Bounds())) && body.separation(p.a, p.b).distance >= -p.radius/2 && body.sweep(p, first) {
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

// CastInto is [Query.Cast] for a step's inner loops, where copying a capsule in and a hit
// out takes longer than most casts. After a miss, only the hit's Fraction has been set.
func (q *Query) CastInto(hit *Hit, c *Capsule, move geom.Vec, filter Filter) (ok bool) {
	// The bounds fall short by less than a hit must cut. They lose no hit, and they leave out the floor of a level walk.
	radius := c.Radius - slop/2
	q.reach.Min.X, q.reach.Max.X = sweptSpan(c.A.X, c.B.X, radius, move.X)
	q.reach.Min.Y, q.reach.Max.Y = sweptSpan(c.A.Y, c.B.Y, radius, move.Y)
	q.reach.Min.Z, q.reach.Max.Z = sweptSpan(c.A.Z, c.B.Z, radius, move.Z)
	q.choose()
	hit.Fraction = 1
	if len(q.chosen) == 0 && len(q.bodies) == 0 {
		return false
	}
	first := impact{fraction: 1}
	if owner := q.castAtSolids(c, move, filter, &first); owner != nil {
		owner.contact(&first.separation, c.Radius, &hit.Contact)
		ok = true
	}
	if len(q.bodies) > 0 && (filter == nil || filter(BodyHandle, &bodySolid)) && q.castAtBodies(&path{c.A, c.B, move, c.Radius}, &first) {
		hit.Contact = Contact{Point: first.point, Normal: first.normal, Solid: BodyHandle}
		ok = true
	}
	if !ok {
		return false
	}
	hit.Fraction = first.fraction
	if !q.Walker.Across.IsZero() && !q.Walker.layInPlane(&hit.Contact, slop) {
		*hit = Hit{Fraction: 1}
		return false
	}
	if hit.Depth < 2*slop {
		hit.Depth = 0
	}
	return true
}

// castAtSolids returns the solid that is met first, if any. Faces go before edges
// and curves: they are cheap, and a hit on one cuts the costly searches short.
func (q *Query) castAtSolids(c *Capsule, move geom.Vec, filter Filter, first *impact) (met *placed) {
	var local localPath
	q.unsure = q.unsure[:0]
	q.oneWays = q.oneWays[:0]
	for _, i := range q.chosen {
		near := &q.near[i]
		p := near.owner
		if filter != nil && !filter(p.handle, p.solid) {
			continue
		}
		if p.oneWay && q.Walker.passes(p.solid) {
			q.oneWays = append(q.oneWays, i)
			continue
		}
		switch near.piece.sweepFace(local.in(p, c, move), first) {
		case meets:
			met = p
		case unsure:
			q.unsure = append(q.unsure, i)
		}
	}
	for _, i := range q.unsure {
		near := &q.near[i]
		if near.piece.sweep(local.in(near.owner, c, move), first) {
			met = near.owner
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
	return q.Cast(Capsule{from, from, rayRadius}, move, filter)
}

// Contacts appends to buf a contact for each part of a solid that overlaps c or
// is within margin of it. A negative margin asks only for overlaps that deep.
func (q *Query) Contacts(buf []Contact, c Capsule, margin float64) []Contact {
	radius := c.Radius + margin
	q.reach.Min.X, q.reach.Max.X = span(c.A.X, c.B.X, radius)
	q.reach.Min.Y, q.reach.Max.Y = span(c.A.Y, c.B.Y, radius)
	q.reach.Min.Z, q.reach.Max.Z = span(c.A.Z, c.B.Z, radius)
	q.choose()
	if len(q.chosen) == 0 {
		return buf
	}
	before := len(buf)
	var local localPath
	var sep separation
	for _, i := range q.chosen {
		near := &q.near[i]
		if near.piece.within(local.in(near.owner, &c, geom.Vec{}), radius, &sep) {
			near.owner.contact(&sep, c.Radius, extend(&buf))
		}
	}
	if len(buf) > before && (q.anyOneWay || !q.Walker.Across.IsZero()) {
		buf = buf[:before+q.sift(buf[before:])]
	}
	return buf
}
