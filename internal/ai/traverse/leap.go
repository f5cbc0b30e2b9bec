package traverse

import (
	"math"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// LongestFlight bounds [FlightTime] where gravity is weak.
const LongestFlight = 3.0 // s

// shortestFlight keeps a speed that is worked out from a flight's time finite.
const shortestFlight = 0.1 // s

// LaunchSpeed returns about how fast a held jump leaves the ground.
func LaunchSpeed(settings *movement.Settings) float64 {
	return math.Sqrt(2 * settings.Gravity.Strength * settings.Jump.Height)
}

// FlightTime returns about how long a body that is rising at some speed takes to come down to a height above its present one.
func FlightTime(settings *movement.Settings, speed, rise float64) float64 {
	risingGravity := max(settings.Gravity.Strength, 1e-3)
	fallingGravity := float64(risingGravity * settings.Jump.FallGravity)
	upward, downward := max(speed, 0), min(speed, 0)
	fall := max(0, float64(upward*upward/(2*risingGravity))-rise)
	landingSpeed := math.Sqrt(float64(downward*downward) + float64(2*fallingGravity*fall))
	return min(LongestFlight, upward/risingGravity+(downward+landingSpeed)/fallingGravity)
}

// JumpTime returns about how long a held jump takes to land at some height above its start.
func JumpTime(settings *movement.Settings, rise float64) float64 {
	return max(FlightTime(settings, LaunchSpeed(settings), rise), shortestFlight)
}

// SteeringTime returns the seconds in which a character in the air should mean to be over a landing at some
// height above its feet. That is a little before it comes down, so that it has time to correct itself.
func SteeringTime(settings *movement.Settings, risingSpeed, rise float64) float64 {
	const early = 0.85 // of the flight that is left
	return max(float64(early*FlightTime(settings, risingSpeed, rise)), shortestFlight)
}

// StoppingSpeed returns a speed from which a character can stop within a distance, with half of its braking to spare.
func StoppingSpeed(braking, distance float64) float64 { return math.Sqrt(braking * distance) }

// Carried returns the level velocity that a belt or a moving solid adds to a character's own.
func Carried(s *movement.State) geom.Vec {
	return s.Velocity().Sub(s.OwnVelocity()).Flatten(s.Up())
}

// Crushed reports whether a step crushed the character, which ends any trial.
func Crushed(out *movement.Output) bool {
	return slices.ContainsFunc(out.Events, func(e movement.Event) bool { return e.Kind == movement.Crushed })
}
