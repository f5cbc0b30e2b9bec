package export

import (
	"fmt"
	"math"
	"strings"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
)

const (
	centimetres   = 100 // in a metre
	unrealGravity = 9.8 // m/s², unless a project changes it
)

func unrealBlanks(s *config.Settings) []blank {
	curves := measureCurves(s)
	ground := fitGround(s, curves)
	gravity, launch := fitJump(s)
	airControl := 1.0
	if s.Air.Acceleration < s.Walk.Acceleration {
		airControl = s.Air.Acceleration / s.Walk.Acceleration
	}
	cm := func(metres float64) string { return float(outcome.Round(metres*centimetres, 5)) }
	return []blank{
		{"radius", cm(s.Body.Radius)}, {"half_height", cm(s.Body.Height / 2)}, {"crouched_half_height", cm(s.Stance.CrouchHeight / 2)},
		{"speed", cm(s.Walk.Speed)}, {"crouch_speed", cm(s.Stance.CrouchSpeed)}, {"step_height", cm(s.Walk.StepHeight)},
		{"acceleration", cm(ground.acceleration)}, {"ground_friction", float(ground.friction)},
		{"braking_friction", float(ground.brakingFriction)}, {"braking", cm(ground.braking)},
		{"gravity_scale", float(outcome.Round(gravity/unrealGravity, 5))}, {"launch", cm(launch)},
		{"jumps", fmt.Sprint(1 + s.DoubleJump.Count)},
		{"air_control", float(outcome.Round(airControl, 4))}, {"air_braking", cm(s.Air.Acceleration * s.Air.Braking)},
		{"fly_speed", cm(s.Fly.Speed)}, {"fly_braking", cm(s.Fly.Acceleration)},
		{"errors", describeErrors(ground, curves)},
	}
}

// fitJump returns the one parabola that has the held jump's height and air time.
func fitJump(s *config.Settings) (gravity, launch float64) {
	values := outcome.Measure(*s).Values
	height, seconds := values[outcome.JumpHeight], values[outcome.AirTime]
	if seconds == 0 || math.IsInf(seconds, 1) {
		return s.Gravity.Strength, math.Sqrt(2 * s.Gravity.Strength * s.Jump.Height)
	}
	return 8 * height / (seconds * seconds), 4 * height / seconds
}

func describeErrors(ground unrealGround, curves []curve) string {
	lines := []string{fmt.Sprintf("//   %-18s %14s %16s %16s", "", "RMS error", "worst error", "ends apart by")}
	for i := range curves {
		e := ground.errorOn(&curves[i])
		lines = append(lines, fmt.Sprintf("//   %-18s %9.1f cm/s %11.1f cm/s %13.1f cm", curves[i].name,
			centimetres*math.Sqrt(e.squares/float64(len(curves[i].velocities))), centimetres*e.worst, centimetres*e.apart))
	}
	return strings.Join(lines, "\n")
}
