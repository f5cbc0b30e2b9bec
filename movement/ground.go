package movement

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// ground is what holds a walking character up.
type ground struct {
	collision.Contact
	wedged bool // between steep faces, whose crease gives the Normal
}

// floor returns the normal of the plane to walk along. An edge has none of its own.
func (g *ground) floor(up geom.Vec) geom.Vec {
	if g.Edge && !g.wedged || g.Normal.Dot(up) < 1e-3 {
		return up
	}
	return g.Normal
}

// limitSlack makes the limits of slope, step and snap themselves walkable, even
// in a mesh that was saved in single precision.
const limitSlack = 1e-4

// slopeLimit is the steepest walkable slope, in the forms that the tests of it need.
type slopeLimit struct {
	degrees, cos float64
	rise         float64 // for each metre along the level; capped, as it has no bound
}

func (l *slopeLimit) set(degrees float64) {
	if l.degrees != degrees || l.cos == 0 {
		sin, cos := geom.SinCos(degrees)
		*l = slopeLimit{degrees, max(cos-limitSlack, 1e-2), min(sin/cos, 3)}
	}
}

func (b *Body) walkable(normal geom.Vec) bool { return normal.Dot(b.s.up) >= b.slopeLimit.cos }

// findGround lowers the capsule onto ground within a depth, slipping down steep
// faces by at most sideways. If there is none, the capsule stays where it was.
func (b *Body) findGround(depth, sideways float64) (ground, bool) {
	s := b.s
	start, down := s.center, s.up.Scale(-depth)
	var faces, recent planes
	for range maxPlanes {
		from := s.center
		hit, ok := b.advance(faces.clip(down), nil)
		if !ok || s.center.Sub(start).Flatten(s.up).Len() > sideways+skin {
			break
		}
		if s.center.Dist(from) > skin {
			recent = planes{}
		}
		if g, ok := b.support(hit.Contact, true, recent); ok {
			return g, true
		}
		if hit.Edge && !s.ground.wedged {
			break
		}
		faces.add(hit.Normal, 0)
		recent.add(hit.Normal, 0)
		down = down.Scale(1 - hit.Fraction)
	}
	s.center = start
	return ground{}, false
}

// touchMargin is how near a second surface must be to share the character's weight.
const touchMargin = 1e-4 // m

// support returns the ground under a capsule that has come down on a contact:
// a walkable surface, a wedge of steep ones, or (if it may perch) a step's edge.
// met is the faces that it has just slid on, which a curved solid gives one at a time.
func (b *Body) support(first collision.Contact, mayPerch bool, met planes) (ground, bool) {
	up, best := b.s.up, first
	if first.Normal.Dot(up) < 1-1e-12 || b.nearBase {
		b.touching = b.query.Contacts(b.touching[:0], b.shell(), touchMargin)
		for _, c := range b.touching {
			// A belt or turntable set flush in a floor is meant to be ridden.
			better := c.Normal.Dot(up) - best.Normal.Dot(up)
			if better > 1e-9 || better > -1e-9 && b.world.Solid(c.Solid).Carries() && !b.world.Solid(best.Solid).Carries() {
				best = c
			}
		}
	}
	best.Depth = 0
	// Where gravity bends, a slope at the limit is just past it after the next turn.
	if b.s.mode == Walking && b.s.gravity.Bends() && !best.Edge && best.Normal.Dot(up) > max(b.slopeLimit.cos-0.15, 0.1) {
		return ground{Contact: best}, true
	}
	if b.walkable(best.Normal) || best.Normal.Dot(up) > 0.1 && b.clings(best) {
		return ground{Contact: best}, true
	}
	met.add(first.Normal, 0)
	if held := b.wedge(met); b.walkable(held) {
		best.Normal = held
		return ground{Contact: best, wedged: true}, true
	}
	if mayPerch && best.Normal.Dot(up) > 0 && b.isStep(best) {
		best.Edge = true
		return ground{Contact: best}, true
	}
	return ground{}, false
}

// wedge returns the slope that the touching faces make together: gravity, less the
// part that could still slide the body, is what they hold.
func (b *Body) wedge(faces planes) geom.Vec {
	down := b.s.up.Neg()
	slide := faces.clip(down)
	for faces.count < maxPlanes { // a funnel has many faces, and few of them matter
		worst, count := geom.Vec{}, faces.count
		for _, c := range b.touching {
			if slide.Dot(c.Normal) < min(slide.Dot(worst), -planeSlack) {
				worst = c.Normal
			}
		}
		if faces.add(worst, 0); faces.count == count {
			break
		}
		slide = faces.clip(down)
	}
	return slide.Sub(down).Unit()
}

// stand makes g the ground.
func (b *Body) stand(g ground) {
	s := b.s
	if g.Edge && b.nearBase && !g.wedged {
		// On an edge it rides what is under its feet, so that a low slab slides in beneath it.
		if under, ok := b.query.Ray(s.Capsule().A, s.up.Scale(-s.radius-b.set.Walk.StepHeight), nil); ok && b.walkable(under.Normal) {
			g.Solid = under.Solid
		}
	}
	s.mode, s.ground, s.slope = Walking, g, geom.Vec{}
	s.carried = geom.Vec{}
	if base := b.world.Solid(g.Solid); base != nil && base.Carries() {
		s.carried = base.VelocityAt(s.Capsule().A, b.end).Add(base.Belt.Flatten(g.floor(s.up)))
	}
}
