package nav

import (
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/traverse"
	"example.com/footfall/movement"
)

// Rules is the part of the settings that shapes the graph.
type Rules struct {
	Body         movement.BodySettings
	Walk         movement.WalkSettings
	Air          movement.AirSettings
	Jump         movement.JumpSettings
	CrouchHeight float64
	Gravity      float64
	Up           geom.Vec
}

// RulesOf returns the rules that some settings give.
func RulesOf(s *movement.Settings) Rules {
	return Rules{
		Body:         s.Body,
		Walk:         s.Walk,
		Air:          s.Air,
		Jump:         s.Jump,
		CrouchHeight: geom.Clamp(s.Stance.CrouchHeight, s.Body.Radius+s.Body.Radius, s.Body.Height),
		Gravity:      s.Gravity.Strength,
		Up:           traverse.Up(s),
	}
}

// caution scales the jump and the sprint that links are tried with. At 1, the
// graph would hold jumps that work only with perfect timing.
const caution = 0.93

// trialController returns a controller for trying links with a body of some
// height. It moves by the rules, but reaches any speed at once, so it needs no run-up.
func (r *Rules) trialController(height float64) *movement.Controller {
	const instant = 1e4 // m/s²
	s := movement.DefaultSettings()
	s.Body = r.Body
	s.Body.Height = height
	s.Walk = r.Walk
	s.Walk.Model = movement.DirectModel
	s.Walk.Acceleration = instant
	s.Walk.Braking = instant
	s.Walk.Turning = 1
	s.Walk.SprintSpeed = max(r.Walk.SprintSpeed, r.Walk.Speed) * caution
	s.Air = r.Air
	s.Jump = r.Jump
	s.Jump.Height *= caution
	s.Gravity.Strength = r.Gravity
	s.Gravity.Direction = r.Up.Neg()
	return movement.NewController(s)
}
