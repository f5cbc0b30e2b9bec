package movement

import "example.com/footfall/geom"

// SetFacing turns the body at once, to a unit direction across its up.
func (b *Body) SetFacing(way geom.Vec) {
	if way.Finite() && !way.IsZero() {
		b.s.facing = way
	}
}

// TurnToward makes the body turn, in this step, toward a direction of unit length instead of the stick's.
func (b *Body) TurnToward(way Stick) { b.turningTo = way }

func (b *Body) turnToFace() {
	s := b.s
	if b.command.Buttons.Has(Aim) {
		s.facing = geom.Turn(s.up, -b.command.Heading).Apply(s.forward)
		return
	}
	goal := b.Wish()
	if goal.Dot(goal) < 1-1e-15 { // a stick pushed all the way needs no root
		goal = goal.UnitOr(s.facing)
	}
	if b.turningTo != (Stick{}) {
		goal = s.Along(b.turningTo)
	}
	limit := float64(b.set.Walk.TurnRate * b.dt)
	chord := goal.Sub(s.facing)
	// An arc is never over 90° for each unit of its chord, which spares most steps an arctangent.
	if 90*90*chord.Dot(chord) <= limit*limit || s.facing.Angle(goal) <= limit {
		s.facing = goal
		return
	}
	s.facing = geom.Toward(s.facing, goal, s.up, limit).Apply(s.facing).Flatten(s.up).Unit()
}
