package movement

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/core/tracker"
)

// asSeenByGravity describes the character, standing on a contact if it is walking.
// The description lasts until the next.
func (b *Body) asSeenByGravity(on *collision.Contact) *tracker.Body {
	s, seen := b.s, &b.seen
	seen.Capsule.A, seen.Capsule.B = s.ends()
	seen.Capsule.Radius = s.radius
	seen.Up = s.up
	seen.Forward = s.forward
	seen.Velocity = s.velocity
	seen.Wish = b.Wish()
	seen.Roll = b.rollAxis()
	seen.Grounded = s.mode == Walking
	seen.OverDrop = false
	seen.Cramped = false
	seen.Ground = *on
	seen.Blocked = s.blocked
	seen.StepHeight = b.set.Walk.StepHeight
	seen.Walkable = b.slopeLimit.cos
	return seen
}

// rollAxis is what the body turns about if gravity reverses exactly: the way it is
// going, or else looking, so that a held stick goes on leading the same way.
func (b *Body) rollAxis() geom.Vec {
	if wish := b.Wish().Unit(); !wish.IsZero() {
		return wish
	}
	if b.command.Heading == 0 {
		return b.s.forward
	}
	return geom.Turn(b.s.up, -b.command.Heading).Apply(b.s.forward)
}

// followGravity chooses this step's gravity, and turns the body toward it.
func (b *Body) followGravity() {
	s := b.s
	half := s.halfSpine()
	if !b.gravity.Holds(&s.gravity, s.center.Sub(half).Lerp(s.center.Add(half), 0.5), s.up) {
		b.updateGravity()
		return
	}
	b.forgetObstacle()
	if s.righting && !b.keepsItsUp() {
		s.righting = false
	}
}

// updateGravity is followGravity wherever the setting's own gravity does not simply hold.
func (b *Body) updateGravity() {
	s := b.s
	if wall := b.world.Solid(s.blocked.Solid); wall != nil { // it has moved on since the last step
		s.blocked.Point = wall.Carry(s.blocked.Point, b.start, b.end)
	}
	change := b.gravity.Update(&s.gravity, b.asSeenByGravity(&s.ground.Contact), b.dt)
	b.describeWalker()
	b.out.Casts = b.gravity.Casts
	b.forgetObstacle()
	if !b.keepsItsUp() {
		b.turnToGravity(&change)
	}
}

// forgetObstacle clears what stopped the last step's move, once gravity has seen it.
func (b *Body) forgetObstacle() {
	if b.nearBase {
		b.lastBlocked = b.s.blocked
	}
	b.s.blocked = collision.Contact{}
}

func (b *Body) keepsItsUp() bool { return b.free() && !b.set.Gravity.RotateWhileFlying }

func (b *Body) turnToGravity(change *tracker.Change) {
	s := b.s
	b.swing(change.Swing)
	lift := s.gravity.Up()
	if change.Caught && s.mode == Falling {
		// Keep what runs along the surface or toward it, so that the catch has no kick.
		s.velocity = s.velocity.AddScaled(lift, -max(0, s.velocity.Dot(lift)))
		s.jump.arcing = false
	}
	// Ground that gravity no longer presses it to cannot hold it while it turns.
	if s.mode == Walking && !s.gravity.Committed() && lift.Dot(s.up) < 0.7 && lift.Dot(s.ground.Normal) < b.slopeLimit.cos {
		b.SetMode(Falling)
	}
	s.righting = (s.righting || s.mode != Walking) && (!change.Caught || s.mode != Walking) && lift.Dot(s.up) < uprightCos
	somersault := s.gravity.Constraint() == gravity.ForwardTurn && lift.Dot(s.up) < -0.9999
	done := b.turnUp(change.Turn, s.mode == Walking && !s.righting)
	if s.mode == Walking || b.free() {
		s.velocity = done.Apply(s.velocity)
	}
	// A body that may not roll goes over forward, which would leave a held stick leading back.
	if somersault && done != (geom.Rotation{}) {
		s.forward = s.forward.Neg()
	}
}

// followCurve keeps up with gravity part way through a move, and returns how the
// rest of that move should turn.
func (b *Body) followCurve() geom.Rotation {
	s := b.s
	probes := s.gravity.Mode() == gravity.Probes
	leansBack := probes && !s.ground.Edge && s.velocity.Dot(s.ground.Normal) > 0
	if !s.gravity.Bends() && !leansBack {
		return geom.Rotation{}
	}
	seen := b.asSeenByGravity(&s.ground.Contact)
	if s.ground.Edge && probes {
		seen.OverDrop = b.overDrop(s.ground.Contact)
		seen.Cramped = b.cramped(s.ground.Contact)
	}
	swing := b.gravity.Follow(&s.gravity, seen)
	b.swing(swing)
	return swing
}

// bend returns an airborne move curved as gravity curves along it. A straight one
// would gain height over a planet with every step.
func (b *Body) bend(move geom.Vec) geom.Vec {
	s := b.s
	if !s.gravity.Bends() {
		return move
	}
	seen, trial := b.asSeenByGravity(&s.ground.Contact), s.gravity
	seen.Capsule = seen.Capsule.Shift(move.Scale(0.5))
	return b.gravity.Follow(&trial, seen).Apply(move)
}

// strays reports whether a walk on a wall or ceiling has come to ground that cannot be latched on to.
func (b *Body) strays() bool {
	s := b.s
	return s.gravity.Mode() == gravity.Probes && b.world.Solid(s.ground.Solid).NoLatch &&
		s.gravity.Source() != gravity.None && -b.set.Gravity.Direction.Unit().Dot(s.ground.Normal) < b.slopeLimit.cos
}

// clings reports whether gravity holds the body to an edge that it would otherwise leave.
func (b *Body) clings(edge collision.Contact) bool {
	if !b.s.gravity.Bends() || !edge.Edge || b.s.mode != Walking {
		return false
	}
	seen := b.asSeenByGravity(&edge)
	seen.Cramped = b.s.gravity.Mode() == gravity.Probes && b.cramped(edge)
	return b.gravity.Clings(&b.s.gravity, seen)
}

// cramped reports whether the gap beyond an edge is too narrow for the body to turn
// in, and so to stand on the face below that edge.
func (b *Body) cramped(edge collision.Contact) bool {
	s := b.s
	outward := edge.Normal.Flatten(s.up).Unit()
	from := edge.Point.AddScaled(outward, s.radius).AddScaled(s.up, -s.radius)
	hit, ok := b.query.Ray(from, outward.Scale(s.height-s.radius+float64(2*skin)), nil)
	return ok && hit.Normal.Dot(outward) < -b.slopeLimit.cos
}

func (b *Body) swing(by geom.Rotation) {
	if s := b.s; by != (geom.Rotation{}) {
		b.turnUp(by, s.mode == Walking)
		s.velocity, b.driven = by.Apply(s.velocity), by.Apply(b.driven)
		if s.mode != Walking && s.gravity.Mode() == gravity.Fields { // a field stands still, and a probe's surface may not
			s.carried = by.Apply(s.carried)
		}
	}
}

// longestTurn keeps the head's move, between two checks, shorter than the radius.
const longestTurn = 8 // °

// turnUp turns the body, about its lower sphere or else its centre.
// It makes room against walls, stops where there is none, and returns what it did.
func (b *Body) turnUp(by geom.Rotation, onFoot bool) (done geom.Rotation) {
	s := b.s
	if by == (geom.Rotation{}) {
		return done
	}
	b.room.known = false
	goal := by.Apply(s.up).Unit()
	if goal.Dist(s.gravity.Up()) < 1e-9 {
		goal = s.gravity.Up()
	}
	for parts := math.Floor(s.up.Angle(goal)/longestTurn) + 1; parts > 0; parts-- {
		center := s.center
		up := s.up
		foot := s.Capsule().A
		turn := geom.Between(up, goal, s.forward)
		s.up = goal
		if parts > 1 {
			turn = geom.Toward(up, goal, s.forward, up.Angle(goal)/parts)
			s.up = turn.Apply(up).Unit()
		}
		if onFoot {
			s.center = foot.AddScaled(s.up, float64(s.height/2)-s.radius)
		}
		s.center = s.center.Add(b.liftOffFloor())
		if squeeze, _ := b.shiftFree(); squeeze > skin {
			s.center, s.up = center, up
			break
		}
		s.forward = turn.Apply(s.forward).Flatten(s.up).Unit()
		s.facing = turn.Apply(s.facing).Flatten(s.up).Unit()
		done = done.Then(turn)
	}
	return done
}
