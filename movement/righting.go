package movement

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// uprightCos is the cosine within which the body counts as having turned to gravity.
const uprightCos = 1 - 1e-7

// levelPart returns the part of a move or a velocity that runs across gravity, as a walk
// holds it: across the body's up. The two differ while the body is still turning, and
// flattening against a leaning body would turn a fall into a run.
func (b *Body) levelPart(v geom.Vec) geom.Vec {
	s, up := b.s, b.s.gravity.Up()
	if up == s.up {
		return v.Flatten(up)
	}
	return geom.Between(up, s.up, s.forward).Apply(v.Flatten(up))
}

// floorUnderCenter finds the face that the body will stand on once it has turned to gravity,
// if that is within a reach of the capsule. The contact's depth is that of the capsule in
// the face's whole plane. A body on its side overhangs a narrow beam, and would be
// tipped off by its edges if it did not rest on that plane.
func (b *Body) floorUnderCenter(reach float64) (collision.Contact, bool) {
	s, up := b.s, b.s.gravity.Up()
	if s.mode != Falling || s.up.Dot(up) >= uprightCos {
		return collision.Contact{}, false
	}
	hit, ok := b.query.Ray(s.center, up.Scale(-float64(s.height/2)-skin-reach), nil)
	if !ok || hit.Edge || hit.Normal.Dot(up) < b.slopeLimit.cos {
		return collision.Contact{}, false
	}
	spine := float64(s.height/2) - s.radius
	extent := s.radius + skin + float64(spine*math.Abs(s.up.Dot(hit.Normal)))
	hit.Depth = extent - s.center.Sub(hit.Point).Dot(hit.Normal)
	return hit.Contact, true
}

// restWhileTurning stops a fall at the plane of the floor under a turning body, where
// the capsule itself would miss that floor or catch its edge.
func (b *Body) restWhileTurning(move geom.Vec) geom.Vec {
	s := b.s
	if s.up == s.gravity.Up() {
		return move
	}
	floor, ok := b.floorUnderCenter(move.Len())
	sunk := min(floor.Depth, 0) - move.Dot(floor.Normal)
	if !ok || sunk <= 0 {
		return move
	}
	if hit, ok := b.query.Cast(b.shell(), move, nil); ok && !hit.Edge {
		return move
	}
	b.blockedBy(floor)
	surface := b.world.Solid(floor.Solid).VelocityAt(floor.Point, b.end)
	s.velocity = s.velocity.AddScaled(floor.Normal, max(0, surface.Sub(s.Velocity()).Dot(floor.Normal)))
	return move.AddScaled(floor.Normal, sunk)
}

// liftOffFloor returns the shift that keeps a body which has just turned out of the plane of the floor under it.
func (b *Body) liftOffFloor() geom.Vec {
	floor, ok := b.floorUnderCenter(0)
	if !ok || floor.Depth <= 0 || floor.Depth > b.s.radius/2 { // one that is far in came from the side
		return geom.Vec{}
	}
	return floor.Normal.Scale(floor.Depth)
}
