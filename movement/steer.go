package movement

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/core/fault"
)

// topSpeed returns the speed that a fully pushed stick asks for.
func (b *Body) topSpeed() float64 {
	s := b.s
	s.sprinting = b.command.Buttons.Has(Sprint) && !s.crouched && b.command.Stick != Stick{}
	if s.crouched {
		if stance := b.c.ModeStance(s.mode); stance != nil {
			return stance.CrouchSpeed
		}
	}
	if s.sprinting {
		return b.set.Walk.SprintSpeed
	}
	return b.set.Walk.Speed
}

// groundRate returns the acceleration that takes a velocity toward a goal.
func (b *Body) groundRate(velocity, goal geom.Vec) float64 {
	walk := &b.set.Walk
	if goal.IsZero() {
		return walk.Braking
	}
	straight, turning := walk.Acceleration, float64(walk.Acceleration*walk.Turning)
	// At top speed only rounding decides the second test, which the processor cannot predict.
	if overspeed := float64(walk.Braking * walk.Overspeed); overspeed != straight && velocity.Dot(goal) > goal.Dot(goal) {
		straight = overspeed
	}
	if straight == turning {
		return straight
	}
	// Turning counts for more the further the stick points from the velocity.
	goal = goal.Unit()
	return geom.Lerp(turning, straight, max(0, velocity.UnitOr(goal).Dot(goal)))
}

// airRate is groundRate for the air.
func (b *Body) airRate(velocity, goal geom.Vec) float64 {
	air := &b.set.Air
	switch {
	case goal.IsZero():
		return float64(air.Acceleration * air.Braking)
	case b.set.Walk.Overspeed != 1 && velocity.Dot(goal) > goal.Dot(goal):
		return float64(air.Acceleration * b.set.Walk.Overspeed)
	}
	return air.Acceleration
}

// steer is approach, after whatever part of dt a layer drives.
func (b *Body) steer(model WalkModel, velocity, goal geom.Vec, rate, dt float64) (after, move geom.Vec) {
	if b.drivenFor <= 0 {
		return b.approach(model, velocity, goal, rate, dt)
	}
	driven := min(b.drivenFor, dt)
	moving := b.movingPart(driven)
	paused := b.pausesThrough(driven)
	b.drivenFor -= driven
	b.driveShape.Pause -= driven
	if paused {
		return geom.Vec{}, geom.Vec{}
	}
	if b.drivenFor >= TimeSlack {
		return b.driven, b.driven.Scale(moving)
	}
	b.drivenFor = 0
	after, move = b.approach(model, b.exitVelocity(), goal, rate, dt-driven)
	return after, move.AddScaled(b.driven, moving)
}

// approach changes a velocity toward a goal at a constant rate for dt seconds,
// and returns it with the distance covered. That is exact even when it reaches
// the goal part way, so distances agree at every tick rate. Another engine's model has rates of its own.
func (b *Body) approach(model WalkModel, velocity, goal geom.Vec, rate, dt float64) (after, move geom.Vec) {
	if model == QuakeModel || model == UnrealModel {
		return b.followModel(velocity, goal, dt)
	}
	after, changing := goal, dt
	switch gap := goal.Dist(velocity); {
	case gap > float64(rate*dt):
		after = velocity.Lerp(goal, float64(rate*dt)/gap)
	case gap > 0:
		changing = gap / rate
	}
	if b.faults.EulerIntegration {
		return after, after.Scale(dt)
	}
	return after, velocity.Add(after).Scale(changing/2).AddScaled(after, dt-changing)
}

// roundVelocity is the fault: like Quake, it keeps the velocity in whole units, which are cheaper to send.
// Gravity then takes a whole number of them in each step, so a jump's height depends on the step's length.
func (b *Body) roundVelocity() {
	s := b.s
	var rounded geom.Vec
	for _, axis := range [...]geom.Vec{s.forward, s.right(), s.up} {
		units := math.Round(s.velocity.Dot(axis) / fault.VelocityUnit)
		rounded = rounded.AddScaled(axis, float64(units*fault.VelocityUnit))
	}
	s.velocity = rounded
}
