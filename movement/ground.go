package movement

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// ground is what holds a walking character up.
type ground struct {
	collision.Contact
	wedged bool `column:"wedged"` // between steep faces, whose crease gives the Normal
}

// set copies one field at a time, which is faster than copying a contact that has just been written.
func (g *ground) set(c *collision.Contact, wedged bool) {
	g.Point = c.Point
	g.Normal = c.Normal
	g.Depth = 0
	g.Solid = c.Solid
	g.Edge = c.Edge
	g.wedged = wedged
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
		*l = newSlopeLimit(degrees)
	}
}

func newSlopeLimit(degrees float64) slopeLimit {
	sin, cos := geom.SinCos(degrees)
	return slopeLimit{degrees, max(cos-limitSlack, 1e-2), min(sin/cos, 3)}
}

// findGround lowers the capsule onto ground within a depth, slipping down steep
// faces by at most sideways, and sets g. If there is none, the capsule stays where it was.
func (b *Body) findGround(depth, sideways float64, g *ground) bool {
	s := b.s
	start, down := s.center, s.up.Scale(-depth)
	faces, recent := b.planes.below.emptied(), b.planes.recent.emptied()
	var hit collision.Hit
	for range maxPlanes {
		from := s.center
		if !b.sweep(faces.clip(down), nil, &hit) || faces.count > 0 && s.center.Sub(start).Flatten(s.up).Len() > sideways+skin {
			break
		}
		if recent.count > 0 && s.center.Dist(from) > skin {
			recent.emptied()
		}
		if b.support(&hit.Contact, true, recent, g) {
			return true
		}
		if hit.Edge && !s.ground.wedged {
			break
		}
		faces.add(hit.Normal, 0)
		recent.add(hit.Normal, 0)
		down = down.Scale(1 - hit.Fraction)
	}
	s.center = start
	return false
}

// touchMargin is how near a second surface must be to share the character's weight.
const touchMargin = 1e-4 // m

// support sets g to the ground under a capsule that has come down on a contact:
// a walkable surface, a wedge of steep ones, or (if it may perch) a step's edge.
// met is the faces that it has just slid on, which a curved solid gives one at a time.
func (b *Body) support(first *collision.Contact, mayPerch bool, met *planes, g *ground) bool {
	up, best := b.s.up, b.flattest(first)
	g.set(best, false)
	lean := g.Normal.Dot(up)
	// Where gravity bends, a slope at the limit is just past it after the next turn.
	if b.s.mode == Walking && b.s.gravity.Bends() && !g.Edge && lean > max(b.slopeLimit.cos-0.15, 0.1) {
		return true
	}
	if b.Walkable(g.Normal) || lean > 0.1 && b.clings(g.Contact) {
		return true
	}
	faces := *met
	faces.add(first.Normal, 0)
	if held := b.wedge(faces); b.Walkable(held) {
		g.Normal = held
		g.wedged = true
		return true
	}
	if mayPerch && lean > 0 && b.isStep(g.Contact) {
		g.Edge = true
		return true
	}
	return false
}

// flattest returns the most level of the surfaces that share the weight with a contact.
func (b *Body) flattest(best *collision.Contact) *collision.Contact {
	up := b.s.up
	if best.Normal.Dot(up) >= 1-1e-12 && !b.nearBase {
		return best
	}
	b.touch(geom.Vec{}, touchMargin)
	for i := range b.touching {
		// A belt or turntable set flush in a floor is meant to be ridden.
		c := &b.touching[i]
		better := c.Normal.Dot(up) - best.Normal.Dot(up)
		if better > 1e-9 || better > -1e-9 && b.world.Solid(c.Solid).Carries() && !b.world.Solid(best.Solid).Carries() {
			best = c
		}
	}
	return best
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
		faces.add(worst, 0)
		if faces.count == count {
			break
		}
		slide = faces.clip(down)
	}
	return slide.Sub(down).Unit()
}

// stand makes g the ground.
func (b *Body) stand(on *ground) {
	s, g := b.s, &b.s.ground
	g.set(&on.Contact, on.wedged)
	if g.Edge && b.nearBase && !g.wedged {
		// On an edge it rides what is under its feet, so that a low slab slides in beneath it.
		under, ok := b.query.Ray(s.Capsule().A, s.up.Scale(-s.radius-b.set.Walk.StepHeight), nil)
		if ok && b.Walkable(under.Normal) && !b.moveTogether(under.Solid, g.Solid, g.Point) {
			g.Solid = under.Solid
		}
	}
	if s.mode != Walking {
		s.mode = Walking
		s.variant = 0
	}
	s.slope = geom.Vec{}
	s.carried = geom.Vec{}
	base := b.world.Solid(g.Solid)
	if base == nil {
		return
	}
	b.noteSurface(base)
	if base.Carries() {
		s.carried = base.VelocityAt(s.Capsule().A, b.end).Add(base.Belt.Flatten(g.floor(s.up)))
	}
}

// moveTogether reports whether the surfaces of two solids have the same velocity at a point.
func (b *Body) moveTogether(one, other collision.Handle, at geom.Vec) bool {
	p, q := b.world.Solid(one), b.world.Solid(other)
	return p.Belt == q.Belt && p.VelocityAt(at, b.end).Dist(q.VelocityAt(at, b.end)) < 1e-9
}
