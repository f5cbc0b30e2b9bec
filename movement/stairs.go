package movement

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// minTread is the depth that a ledge needs to count as a step. With none, a
// moulding on a wall would be a ladder; much more, and steep stairs are walls.
const minTread = 0.06 // m

// pastEdge is how far to one side of an edge a ray goes, to be sure of its face.
const pastEdge = 0.005 // m

// widestSeam is the widest gap in a surface that the rays for ground see across.
const widestSeam = 0.01 // m

// feelDown looks for walkable ground along one of a row of rays, and leaves it in hit. An unwelded
// seam that runs along the row would swallow them all, so one that finds no face tries to each side.
func (b *Body) feelDown(from, down, row geom.Vec, hit *collision.Hit) bool {
	across := row.Cross(b.s.up)
	for _, aside := range [...]float64{0, widestSeam, -widestSeam} {
		ok := b.ray(from.AddScaled(across, aside), down, hit)
		if walkable := ok && b.Walkable(hit.Normal); walkable || ok && !hit.Edge {
			return walkable
		}
	}
	return false
}

// stepUp lifts the capsule over an obstacle whose top is within a step of the
// footing, and returns the elevation of that top.
func (b *Body) stepUp(obstacle collision.Contact, footing float64, allowed bool) (top float64, ok bool) {
	if !allowed {
		return 0, false
	}
	top, ok = b.treadBehind(obstacle, footing+b.set.Walk.StepHeight)
	if !ok {
		if tread := b.treadBefore(obstacle, footing); tread > footing {
			top, ok = b.treadBehind(obstacle, tread+b.set.Walk.StepHeight)
		}
	}
	if !ok {
		return 0, false
	}
	lift := top + skin - b.elevation(b.s.Feet())
	if lift < limitSlack {
		return 0, false
	}
	var hit collision.Hit
	b.advance(b.s.up.Scale(lift), nil, &hit)
	return top, float64(lift*hit.Fraction) >= limitSlack
}

// treadBefore follows any stairs that rise from the footing toward an obstacle, under
// the round foot, and returns the elevation that they reach. A wide foot overhangs
// the first steps of a flight, and meets one that is more than a step above the ground.
func (b *Body) treadBefore(obstacle collision.Contact, footing float64) float64 {
	const spacing = minTread - limitSlack // so that no tread is missed, and no moulding counts
	s := b.s
	foot := s.Capsule().A
	if b.elevation(obstacle.Point) > b.elevation(foot)+limitSlack {
		return footing
	}
	outward := obstacle.Normal.Flatten(s.up).Unit()
	above := b.atElevation(obstacle.Point, b.elevation(foot))
	down := s.up.Scale(footing + skin - b.elevation(foot))
	if !b.ray(above.AddScaled(outward, spacing), down, new(collision.Hit)) {
		return footing
	}
	for n := math.Floor(above.Dist(foot)/spacing) + 1; n > 0; n-- {
		var hit collision.Hit
		ok := b.feelDown(above.AddScaled(outward, float64(n*spacing)), down, outward, &hit)
		if tread := b.elevation(hit.Point); ok && tread <= footing+b.set.Walk.StepHeight+limitSlack {
			footing = max(footing, tread)
		}
	}
	return footing
}

// treadBehind looks over an obstacle for walkable ground no higher than limit,
// and returns the elevation that the feet must clear to get there.
func (b *Body) treadBehind(obstacle collision.Contact, limit float64) (float64, bool) {
	s := b.s
	contact := b.elevation(obstacle.Point)
	if contact > limit+limitSlack {
		return 0, false
	}
	inward := obstacle.Normal.Flatten(s.up).Unit().Neg()
	eye := b.atElevation(s.center, limit+skin)
	down := s.up.Scale(contact - limit - b.set.Walk.StepHeight - float64(2*skin))
	for _, depth := range [...]float64{minTread, pastEdge, s.radius / 2, s.radius} {
		over := b.atElevation(obstacle.Point.AddScaled(inward, depth), limit+skin)
		if b.ray(eye, over.Sub(eye), new(collision.Hit)) {
			break
		}
		var hit collision.Hit
		ok := b.feelDown(over, down, inward, &hit)
		if top := b.elevation(hit.Point); ok && top <= limit+limitSlack {
			return max(top, contact), true
		}
	}
	return 0, false
}

// groundBeside returns the elevation of the highest walkable ground on the capsule's
// side of a contact, within a depth below it. It looks across any gap too narrow to fall into.
func (b *Body) groundBeside(c collision.Contact, depth float64) (highest float64, found bool) {
	s := b.s
	outward := c.Normal.Flatten(s.up).Unit()
	top := max(b.elevation(s.Capsule().A), b.elevation(c.Point))
	down := s.up.Scale(b.elevation(c.Point) - depth - limitSlack - top)
	highest = math.Inf(-1)
	for _, out := range [...]float64{pastEdge, s.radius / 2, s.radius, s.radius * 1.5, s.radius + s.radius + pastEdge} {
		var hit collision.Hit
		if b.feelDown(b.atElevation(c.Point.AddScaled(outward, out), top), down, outward, &hit) {
			highest, found = max(highest, b.elevation(hit.Point)), true
		}
	}
	return highest, found
}

// isStep reports whether a steep contact is on a step between two floors, which
// the round foot may rest on. From a real ledge it slips off.
func (b *Body) isStep(c collision.Contact) bool {
	height := max(b.set.Walk.StepHeight, b.set.Walk.Snap)
	below, found := b.groundBeside(c, height)
	if !found {
		return false
	}
	_, found = b.treadBehind(c, below+height)
	return found
}

// tooTall reports whether an edge is more than a step high, although the round
// foot meets it at a walkable angle.
func (b *Body) tooTall(c collision.Contact, footing float64) bool {
	step := b.set.Walk.StepHeight
	if !c.Edge || b.elevation(c.Point)-footing <= step+limitSlack {
		return false
	}
	_, slopesUp := b.groundBeside(c, step+float64(pastEdge*b.slopeLimit.rise))
	return !slopesUp
}
