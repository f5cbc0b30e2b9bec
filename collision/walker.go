package collision

import (
	"slices"

	"example.com/footfall/geom"
)

// Walker describes the character that a [Query] asks for, since one-way solids and planar levels
// look different to each. Under the zero value, every solid blocks from every side.
type Walker struct {
	// Up says which side of a one-way solid is its top.
	Up geom.Vec
	// Give is how deep a capsule may be in that top and still be held. Any deeper, and it is passing through.
	Give float64
	// Dropping names a one-way solid that holds nothing for now, and with DroppingAll none does.
	Dropping    Handle
	DroppingAll bool

	// Across, unless it is zero, is the normal of a plane that the capsule never leaves.
	// Contacts then describe the world's cut through that plane.
	Across geom.Vec
}

// How level a one-way solid must be where it is met, as cosines.
const (
	leastTop = 0.7
	// Within one piece of a platform, the edge of the next holds only as a face would. Otherwise a seam would be a step.
	leastSeamTop = 0.999
)

func (w *Walker) passes(s *Solid) bool { return s.OneWay && !w.Up.IsZero() }

// isHeld reports whether a contact with a one-way solid counts. passing is whether the capsule is within any.
func (w *Walker) isHeld(c *Contact, passing bool) bool {
	if w.DroppingAll || c.Solid == w.Dropping || c.Depth > w.Give {
		return false
	}
	if passing && c.Edge {
		return c.Normal.Dot(w.Up) >= leastSeamTop
	}
	return c.Normal.Dot(w.Up) >= leastTop
}

// castAtOneWays returns the one-way solid whose top is met sooner than first, if any.
func (q *Query) castAtOneWays(c *Capsule, move geom.Vec, first *impact) (met *placed) {
	var local localPath
	count := len(q.oneWays)
	q.oneWays = slices.DeleteFunc(q.oneWays, func(i int32) bool {
		near := &q.near[i]
		at := local.in(near.owner, c, move)
		return near.piece.separation(at.a, at.b).distance < c.Radius-q.Walker.Give
	})
	passing := len(q.oneWays) < count
	for _, i := range q.oneWays {
		near := &q.near[i]
		p := near.owner
		trial := *first
		if !near.piece.sweep(local.in(p, c, move), &trial) {
			continue
		}
		var contact Contact
		p.contact(&trial.separation, c.Radius, &contact)
		if q.Walker.isHeld(&contact, passing) {
			*first = trial
			met = p
		}
	}
	return met
}

// leastInPlane is the shortest part of a normal in the plane by which an overlap can be undone.
// A backdrop, which lies along the plane, has none.
const leastInPlane = 0.1

// layInPlane turns a contact's normal into the plane. It reports false if less than some length of it lies there.
func (w *Walker) layInPlane(c *Contact, least float64) bool {
	inPlane := c.Normal.Flatten(w.Across)
	length := inPlane.Len()
	if length < least {
		return false
	}
	c.Normal = inPlane.Scale(1 / length)
	c.Depth /= length
	return true
}

// sift keeps the contacts that count for the walker, and returns how many those are.
func (q *Query) sift(contacts []Contact) (kept int) {
	w := &q.Walker
	isOneWay := func(c Contact) bool { return w.passes(q.world.Solid(c.Solid)) }
	passing := slices.ContainsFunc(contacts, func(c Contact) bool { return c.Depth > w.Give && isOneWay(c) })
	for _, c := range contacts {
		if isOneWay(c) && !w.isHeld(&c, passing) || !w.Across.IsZero() && !w.layInPlane(&c, leastInPlane) {
			continue
		}
		contacts[kept] = c
		kept++
	}
	return kept
}
