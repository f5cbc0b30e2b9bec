package movement

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// maxPushParts bounds the parts of one step's pushes, whatever the speed.
const maxPushParts = 256

// straightSpin is the most that a solid may spin while its points are taken to move in straight lines.
const straightSpin = 20 // °

// partsForPushes returns how many parts the step's span must be cut into, so that no
// solid comes further into the capsule in one than a quarter of its radius. Then a squeeze
// shows as an overlap with both solids, and neither can pass through the capsule's core.
func (b *Body) partsForPushes(drifts bool) float64 {
	s, from := b.s, b.shell()
	var carry geom.Vec
	if drifts || s.mode == Walking {
		carry = s.carried.Scale(b.dt)
	}
	path := from.Bounds().Union(from.Shift(carry).Bounds())
	longest := float64(s.radius / 4)
	push := 0.0
	for handle, solid := range b.world.Around(path) {
		if !solid.Moves() || handle == s.ground.Solid {
			continue
		}
		travel := b.travelPast(solid, from.A, carry)
		if travel <= push {
			continue
		}
		_, _, hits := b.castAtMover(handle, solid, from, carry)
		if hits || float64(solid.Spin.Len()*b.dt) > straightSpin {
			push = travel
		}
	}
	if push == 0 {
		return 1
	}
	// The push may take it into the way of a faster solid.
	for _, solid := range b.world.Around(path.Grow(push)) {
		if solid.Moves() {
			push = max(push, b.travelPast(solid, from.A, carry))
		}
	}
	return geom.Clamp(math.Ceil(push/longest), 1, maxPushParts)
}

// travelPast returns about how far a solid moves in the step, as seen from a point that makes a move.
func (b *Body) travelPast(solid *collision.Solid, point, move geom.Vec) float64 {
	return solid.VelocityAt(point, geom.Lerp(b.start, b.end, 0.5)).Scale(b.dt).Dist(move)
}

// castAtMover sweeps a capsule's move over the step as a moving solid sees it, and
// returns that relative move too.
func (b *Body) castAtMover(handle collision.Handle, solid *collision.Solid, from collision.Capsule, move geom.Vec) (hit collision.Hit, relative geom.Vec, ok bool) {
	travel := solid.Carry(from.A, b.start, b.end).Sub(from.A)
	relative = move.Sub(travel)
	hit, ok = b.castAt(handle, from.Shift(travel), relative)
	return hit, relative, ok
}

// castAt is a cast that sees only one solid.
func (b *Body) castAt(only collision.Handle, from collision.Capsule, move geom.Vec) (collision.Hit, bool) {
	return b.query.Cast(from, move, func(h collision.Handle, _ *collision.Solid) bool { return h == only })
}

// bePushed moves the capsule out of the way of a solid, which a fast, thin wall
// would otherwise pass. from is the capsule at the start of the span.
func (b *Body) bePushed(handle collision.Handle, solid *collision.Solid, from collision.Capsule) {
	hit, relative, ok := b.castAtMover(handle, solid, from, b.shell().A.Sub(from.A))
	if !ok {
		return
	}
	depth := float64(-relative.Dot(hit.Normal) * (1 - hit.Fraction))
	b.report(&hit.Contact)
	if b.s.mode == Walking {
		b.bePushedOnFoot(&hit.Contact, depth)
	} else {
		b.bePushedInAir(&hit.Contact, solid, depth)
	}
}

// bePushedOnFoot steps onto a low solid, and walks ahead of a wall, up any step in its way.
func (b *Body) bePushedOnFoot(c *collision.Contact, depth float64) {
	s := b.s
	if c.Normal.Dot(s.up) < 0.999 && depth < s.radius/2 && b.stepOnto(*c, depth) {
		return
	}
	before := s.center
	if level := c.Normal.Flatten(s.up); level.Dot(level) > 0.25 { // more a wall than a ceiling
		b.walkAside(level.Scale(depth / level.Dot(level)))
	}
	if left := depth - s.center.Sub(before).Dot(c.Normal); left > restingDepth {
		b.shove(c.Normal.Scale(left), c.Normal)
	}
	b.pushed = b.pushed.Add(s.center.Sub(before))
}

// bePushedInAir lands the character on a solid that has caught it up, or gives it that solid's speed.
func (b *Body) bePushedInAir(c *collision.Contact, solid *collision.Solid, depth float64) {
	s := b.s
	b.pushed = b.pushed.AddScaled(c.Normal, depth)
	b.shove(c.Normal.Scale(depth), c.Normal)
	closing := solid.VelocityAt(c.Point, b.end).Sub(s.Velocity()).Dot(c.Normal)
	ownMove := b.withCarried(s.velocity.Scale(b.dt), b.dt)
	if s.crushed || closing <= 0 || ownMove.Dot(c.Normal) > depth { // it may yet get clear within this step
		return
	}
	drift := b.drift()
	if b.tryLand(c, s.up.Neg(), &planes{}) {
		b.rode = true
		b.shove(s.carried.Sub(drift).Flatten(c.Normal).Scale(b.dt), c.Normal)
		return
	}
	s.velocity = s.velocity.AddScaled(c.Normal, closing)
}

// stepOnto lifts the capsule over a moving step that has come some depth into it.
func (b *Body) stepOnto(step collision.Contact, depth float64) bool {
	s := b.s
	aside := step.Normal.Flatten(s.up).Scale(depth)
	s.center = s.center.Add(aside)
	_, stepped := b.stepUp(step, b.elevation(s.ground.Point), true)
	s.center = s.center.Sub(aside)
	return stepped
}

// shove moves the capsule for a solid whose surface has a normal, sliding along
// whatever stands still. If the surface would pass through its core, it is crushed.
func (b *Body) shove(move, normal geom.Vec) {
	goal := b.s.center.Add(move)
	var faces planes
	var hit collision.Hit
	for range maxSlides {
		if !b.advance(faces.clip(move), standsStill, &hit) {
			break
		}
		faces.add(hit.Normal, 0)
		move = move.Scale(1 - hit.Fraction)
	}
	if goal.Sub(b.s.center).Dot(normal) > b.s.radius {
		b.crush()
	}
}

func standsStill(_ collision.Handle, s *collision.Solid) bool { return !s.Moves() }

// lessPush returns a move without the part that a push has already supplied, so
// that running or flying ahead of a moving wall does not count its speed twice.
func (b *Body) lessPush(move geom.Vec) geom.Vec {
	if !b.pushed.IsZero() && b.s.mode == Walking {
		b.pushed = b.pushed.Flatten(b.s.up)
	}
	if b.pushed.IsZero() {
		return move
	}
	away := b.pushed.Unit()
	supplied := away.Scale(geom.Clamp(move.Dot(away), 0, b.pushed.Len()))
	b.pushed = b.pushed.Sub(supplied)
	return move.Sub(supplied)
}

func (b *Body) crush() {
	s := b.s
	s.crushed = true
	s.velocity = geom.Vec{}
	s.carried = geom.Vec{}
	s.climb = 0
	b.Raise(Crushed, 0)
}
