package movement

import (
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// restingDepth is the overlap of the skin that is left alone. It is a little over
// what a sweep may cut, so that a resting capsule is never moved and never creeps.
const restingDepth = 2e-6 // m

// separate takes the capsule out of whatever it overlaps, the short way. With no
// way out near by, a moving solid crushes it; otherwise it looks further.
func (b *Body) separate() {
	switch squeeze, moving := b.shiftFree(); {
	case squeeze <= skin: // the body itself fits
	case moving && !b.placed:
		b.crush()
	default:
		b.escape()
	}
}

// shiftFree moves the capsule out of its overlaps, if a short shift will do. If not,
// it returns how deep they are, and whether a moving solid has a part in them.
func (b *Body) shiftFree() (squeeze float64, moving bool) {
	s := b.s
	limits := b.planes.overlaps.emptied()
	var shift geom.Vec
	// Taking the deepest contact first, and asking again, ignores the inner edges
	// of a floor made of pieces.
	for range 2 * maxPlanes {
		c := b.deepest(shift)
		if c == nil {
			s.center = s.center.Add(shift)
			return 0, false
		}
		squeeze = max(squeeze, c.Depth)
		moving = moving || b.world.Solid(c.Solid).Moves()
		if limits.count == maxPlanes {
			limits.emptied()
		}
		limits.add(c.Normal, c.Depth+shift.Dot(c.Normal))
		next, ok := limits.nearest(geom.Vec{})
		if !ok || next.Len() > b.longestShift() {
			break
		}
		shift = next
	}
	return squeeze, moving
}

// longestShift is how far shiftFree may move the capsule without a sweep. Its core
// cannot get wholly past a surface in so short a way.
func (b *Body) longestShift() float64 { return float64(b.s.radius * 1.5) }

// deepest returns the worst overlap that the capsule would have after a shift, or nil.
// It lasts until the next touch.
func (b *Body) deepest(shift geom.Vec) (worst *collision.Contact) {
	b.touch(shift, -restingDepth)
	for i := range b.touching {
		if c := &b.touching[i]; worst == nil || c.Depth > worst.Depth {
			worst = c
		}
	}
	return worst
}

// Costs, for each metre of an escape.
const (
	downwardCost = 3   // under a floor there is usually nothing
	throughCost  = 1e4 // through a still wall that the capsule is not buried in
)

// farthestEscape ends the search inside something that has no outside.
const farthestEscape = 1e4 // m

// escape moves a buried capsule to the nearest free place along any of a fan of directions.
func (b *Body) escape() {
	s := b.s
	var buriedIn [maxPlanes]collision.Handle
	var fan [len(buriedIn) + 26]geom.Vec
	buried, directions := buriedIn[:0], fan[:0]
	b.deepest(geom.Vec{})
	for _, c := range b.touching[:min(len(b.touching), maxPlanes)] {
		directions = append(directions, c.Normal)
		if c.Depth >= s.radius {
			buried = append(buried, c.Solid)
		}
	}
	for i := range 27 {
		d := s.up.Scale(float64(1-i/9)).AddScaled(s.forward, float64(i/3%3-1)).AddScaled(s.right(), float64(i%3-1))
		if !d.IsZero() {
			directions = append(directions, d.Unit())
		}
	}
	inTheWay := func(h collision.Handle, solid *collision.Solid) bool {
		return !solid.Moves() && !slices.Contains(buried, h)
	}
	best, bestCost := geom.Vec{}, math.Inf(1)
	for _, d := range directions {
		if math.Abs(d.Dot(s.across)) > limitSlack {
			continue
		}
		cost := b.freeDistance(d, min(bestCost, farthestEscape))
		if cost >= bestCost {
			continue
		}
		shift := d.Scale(cost)
		if d.Dot(s.up) < -0.1 {
			cost *= downwardCost
		}
		if _, through := b.query.Ray(s.center, shift, inTheWay); through {
			cost *= throughCost
		}
		if cost < bestCost {
			best, bestCost = shift, cost
		}
	}
	s.center = s.center.Add(best)
}

// freeDistance returns how far along a direction the capsule first fits, or
// infinity if that is past limit.
func (b *Body) freeDistance(direction geom.Vec, limit float64) float64 {
	for stuck, next := 0.0, 0.0; stuck <= limit; {
		if c := b.deepest(direction.Scale(next)); c != nil {
			stuck, next = next, next+max(c.Depth, 0.01+next/10)
			continue
		}
		for range 16 {
			middle := float64((stuck + next) / 2)
			if b.deepest(direction.Scale(middle)) != nil {
				stuck = middle
			} else {
				next = middle
			}
		}
		return next
	}
	return math.Inf(1)
}
