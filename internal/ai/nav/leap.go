package nav

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/traverse"
	"example.com/footfall/movement"
)

// Leap is a way of getting to a place across a gap. The graph tries it on a copy of a
// character, and so does a follower just before it commits. Both steer in the same way.
type Leap struct {
	Target Based
	Jumps  bool
	RunUp  bool // take one step to gain speed first
}

// Toward returns the command that asks for a horizontal velocity.
func Toward(settings *movement.Settings, s *movement.State, velocity geom.Vec) (c movement.Command) {
	top := settings.Walk.Speed
	switch {
	case s.Tags().Has(movement.TagCrouching):
		top = settings.Stance.CrouchSpeed
	case velocity.Len() > top+0.01 && settings.Walk.SprintSpeed > top:
		top = settings.Walk.SprintSpeed
		c.Buttons = movement.Sprint
	}
	c.Stick = s.StickToward(velocity.Scale(1 / max(top, 1e-3)))
	return c
}

// TowardOverGround is [Toward] for a velocity over the static world. It takes off whatever a belt or a turntable adds.
func TowardOverGround(settings *movement.Settings, s *movement.State, velocity geom.Vec) movement.Command {
	return Toward(settings, s, velocity.Sub(traverse.Carried(s)))
}

// toTarget returns the vector from a character's feet to where the target is at a time.
func (l *Leap) toTarget(solids *collision.World, s *movement.State, time float64) geom.Vec {
	return l.Target.At(solids, time, "destination").Sub(s.Feet())
}

// Command steers a character through the leap. launched says whether it has taken its first step.
func (l *Leap) Command(settings *movement.Settings, solids *collision.World, s *movement.State, time float64, launched bool) movement.Command {
	up := s.Up()
	rise := l.toTarget(solids, s, time).Dot(up)
	var seconds float64 // in which it means to get there
	switch {
	case s.BaseMode() != movement.Walking:
		seconds = traverse.SteeringTime(settings, s.Velocity().Dot(up), rise)
	case l.Jumps && !launched:
		seconds = traverse.JumpTime(settings, rise)
	default:
		seconds = 0.2
	}
	velocity := l.toTarget(solids, s, time+seconds).Flatten(up).Scale(1 / seconds)
	if s.BaseMode() == movement.Walking && (launched || !l.Jumps) {
		velocity = velocity.Limit(max(settings.Walk.Speed, s.OwnVelocity().Len()))
	}
	c := TowardOverGround(settings, s, velocity)
	if l.Jumps && (!launched || s.BaseMode() != movement.Walking) {
		c.Buttons |= movement.Jump
	}
	return c
}

// Arrived reports whether a character stands at the target, or on the deck that it is on.
func (l *Leap) Arrived(solids *collision.World, s *movement.State, time float64) bool {
	ground, standing := s.Ground()
	gap := l.toTarget(solids, s, time)
	radius := s.Capsule().Radius
	if l.Target.Base != (collision.Handle{}) && ground.Solid != l.Target.Base {
		return false
	}
	return standing && gap.Flatten(s.Up()).Len() < 1.2*radius && math.Abs(gap.Dot(s.Up())) < radius
}
