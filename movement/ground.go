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
	var faces planes
	for range 4 {
		hit, ok := b.advance(faces.clip(down), nil)
		if !ok || s.center.Sub(start).Flatten(s.up).Len() > sideways+skin {
			break
		}
		if g, ok := b.support(hit.Contact, true); ok {
			return g, true
		}
		if hit.Edge && !s.ground.wedged {
			break
		}
		faces.add(hit.Normal, 0)
		down = down.Scale(1 - hit.Fraction)
	}
	s.center = start
	return ground{}, false
}

// touchMargin is how near a second surface must be to share the character's weight.
const touchMargin = 1e-4 // m

// support returns the ground under a capsule that has come down on a contact:
// a walkable surface, a wedge of steep ones, or (if it may perch) a step's edge.
func (b *Body) support(first collision.Contact, mayPerch bool) (ground, bool) {
	up := b.s.up
	first.Depth = 0
	if first.Normal.Dot(up) > 1-1e-12 {
		return ground{Contact: first}, true
	}
	best := first
	var faces planes
	b.touching = b.query.Contacts(b.touching[:0], b.shell(), touchMargin)
	for _, c := range b.touching {
		faces.add(c.Normal, 0)
		if c.Normal.Dot(up) > best.Normal.Dot(up)+1e-9 {
			best = c
		}
	}
	best.Depth = 0
	if b.walkable(best.Normal) || best.Normal.Dot(up) > 0.1 && b.clings(best) {
		return ground{Contact: best}, true
	}
	// Take from gravity the part that could still slide the body. What is left is
	// what the faces hold, and its direction is the slope that they make together.
	if held := up.Add(faces.clip(up.Neg())).Unit(); b.walkable(held) {
		best.Normal = held
		return ground{Contact: best, wedged: true}, true
	}
	if mayPerch && best.Normal.Dot(up) > 0 && b.isStep(best) {
		best.Edge = true
		return ground{Contact: best}, true
	}
	return ground{}, false
}

// stand makes g the ground.
func (b *Body) stand(g ground) {
	s := b.s
	s.mode, s.ground, s.slope = Walking, g, geom.Vec{}
	s.carried = geom.Vec{}
	if base := b.world.Solid(g.Solid); base != nil && base.Carries() {
		s.carried = base.VelocityAt(s.Capsule().A, b.end).Add(base.Belt.Flatten(g.floor(s.up)))
	}
}
