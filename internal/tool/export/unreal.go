package export

import (
	"fmt"
	"math"
	"strings"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/movement"
)

const (
	centimetres   = 100 // in a metre
	unrealGravity = 9.8 // m/s², unless a project changes it
)

func unrealBlanks(s *config.Settings) []blank {
	curves := measureCurves(s)
	gravity, launch := fitJump(s)
	blanks := []blank{
		{"half_height", cm(s.Body.Height / 2)},
		{"crouched_half_height", cm(s.Stance.CrouchHeight / 2)},
		{"gravity_scale", float(outcome.Round(gravity/unrealGravity, 5))},
		{"launch", cm(launch)},
		{"jumps", fmt.Sprint(1 + s.DoubleJump.Count)},
	}
	if s.Walk.Model == movement.UnrealModel {
		return append(blanks, blank{"errors", describeErrors(ownGround(s), curves)})
	}
	rates := steadyRatesOf(s)
	ground := fitGround(s.Walk.Speed, rates, curves)
	airControl := 1.0
	if rates.airAcceleration < rates.acceleration {
		airControl = rates.airAcceleration / rates.acceleration
	}
	return append(blanks,
		blank{"acceleration", cm(ground.acceleration)},
		blank{"ground_friction", float(ground.friction)},
		blank{"braking_friction", float(ground.brakingFriction)},
		blank{"braking", cm(ground.braking)},
		blank{"air_control", float(outcome.Round(airControl, 4))},
		blank{"air_braking", cm(rates.airBraking)},
		blank{"errors", describeErrors(ground, curves)},
	)
}

func cm(metres float64) string { return float(outcome.Round(metres*centimetres, 5)) }

// ownGround returns the walking that Unreal's own parameters describe.
func ownGround(s *config.Settings) unrealGround {
	own := &s.Unreal
	brakingFriction := own.GroundFriction
	if own.UseSeparateBrakingFriction {
		brakingFriction = own.BrakingFriction
	}
	return unrealGround{
		speed:           s.Walk.Speed,
		acceleration:    own.MaxAcceleration,
		friction:        own.GroundFriction,
		brakingFriction: brakingFriction * own.BrakingFrictionFactor,
		braking:         own.BrakingDecelerationWalking,
	}
}

// steadyRates are constant accelerations, in m/s², from which the fit starts.
type steadyRates struct{ acceleration, braking, airAcceleration, airBraking float64 }

func steadyRatesOf(s *config.Settings) steadyRates {
	if s.Walk.Model != movement.QuakeModel {
		return steadyRates{
			acceleration:    s.Walk.Acceleration,
			braking:         s.Walk.Braking,
			airAcceleration: s.Air.Acceleration,
			airBraking:      s.Air.Acceleration * s.Air.Braking,
		}
	}
	// Quake's friction grows with speed, so these are its rates at half of top speed.
	speed := s.Walk.Speed
	friction := s.Quake.Friction * max(speed/2, s.Quake.StopSpeed)
	return steadyRates{
		acceleration:    max(0, s.Quake.Accelerate*speed-friction),
		braking:         friction,
		airAcceleration: s.Quake.AirAccelerate * speed,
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
