package movement

import "example.com/footfall/geom"

// In a planar level, the stick loses its sideways part and every contact is laid in the plane
// (see collision.Walker), so the ordinary rules never lead out of it.

func (s *State) planar() bool { return !s.across.IsZero() }

// choosePlane gives a new character the level's plane, which it keeps whatever gravity does later.
func (b *Body) choosePlane() {
	arena := b.world.Arena()
	if !arena.Planar {
		return
	}
	pull := b.gravity.Start(arena.Spawn)
	up := pull.Up()
	b.s.across = arena.Facing.Flatten(up).UnitOr(up.Perpendicular()).Cross(up).Unit()
}

// inPlane returns the nearest point at which a character may be.
func (b *Body) inPlane(point geom.Vec) geom.Vec {
	if !b.s.planar() {
		return point
	}
	return point.AddScaled(b.s.across, b.world.Arena().Spawn.Sub(point).Dot(b.s.across))
}

// Ahead returns the way that the body faces. In a planar level, where it turns through
// directions that it cannot go, it returns the nearer of the two that it can.
func (s *State) Ahead() geom.Vec {
	switch {
	case !s.planar():
		return s.facing
	case s.facing.Dot(s.forward) < 0:
		return s.forward.Neg()
	}
	return s.forward
}

// keepToPlane takes out what rounding, a launch, a turntable or a slanted field has added across the plane.
func (b *Body) keepToPlane() {
	s := b.s
	s.center = b.inPlane(s.center)
	s.velocity = s.velocity.Flatten(s.across)
	s.carried = s.carried.Flatten(s.across)
	along := s.up.Cross(s.across).UnitOr(s.forward)
	if along.Dot(s.forward) < 0 {
		along = along.Neg()
	}
	s.forward = along
}
