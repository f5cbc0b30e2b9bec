// Package traverse holds what the companion's graph and the search for reach must agree on:
// which ground a character can stand on, how long a moving solid takes to come round, and
// how a player steers a leap.
package traverse

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// Up returns the up that holds wherever no field or probe says otherwise.
func Up(settings *movement.Settings) geom.Vec {
	return settings.Gravity.Direction.Neg().UnitOr(geom.Vec{Y: 1})
}

// Slopes tells ground from walls.
type Slopes struct {
	up        geom.Vec
	leastRise float64 // the least part of a walkable normal that lies along up
}

// SlopesOf returns the slopes that some settings can walk on.
func SlopesOf(settings *movement.Settings) Slopes {
	// Without this, rounding would decide a ramp that was built exactly at the limit.
	const slack = 1e-4
	_, cos := geom.SinCos(settings.Walk.MaxSlope)
	return Slopes{Up(settings), cos - slack}
}

// IsGround reports whether a character can stand on a face that has some normal.
func (s Slopes) IsGround(normal geom.Vec) bool { return normal.Dot(s.up) >= s.leastRise }

// Only returns a filter that lets a query meet one solid.
func Only(solid collision.Handle) collision.Filter {
	return func(other collision.Handle, _ *collision.Solid) bool { return other == solid }
}

// ExtentAlong returns how far a box of some size stretches along a unit axis.
func ExtentAlong(size, axis geom.Vec) float64 {
	return size.Dot(geom.V(math.Abs(axis.X), math.Abs(axis.Y), math.Abs(axis.Z)))
}

// Period returns the seconds in which a solid comes back to where it was, or 0 if it stands still.
// One that both travels and spins may never do that. Unless it does within a few trips, this returns the time
// of one trip, after which the solid is back in its place but turned another way.
func Period(solid *collision.Solid) float64 {
	// Callers wait for a whole period and look at only a few moments of it, so a longer one would serve them worse.
	const mostTrips = 4
	const slack = 1e-3 // turns
	switch {
	case solid == nil || !solid.Moves():
		return 0
	case solid.Spin.IsZero():
		return solid.Period
	}
	turn := 360 / solid.Spin.Len()
	if solid.Period <= 0 || solid.Travel.IsZero() {
		return turn
	}
	for trips := 1.0; trips <= mostTrips; trips++ {
		seconds := float64(trips * solid.Period)
		if turns := seconds / turn; math.Abs(turns-math.Round(turns)) < slack {
			return seconds
		}
	}
	return solid.Period
}
