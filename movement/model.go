package movement

import "example.com/footfall/geom"

// WalkModel is a rule by which the stick changes the level velocity, on the ground and in the air.
type WalkModel string

// The walk models.
const (
	// DirectModel takes the velocity straight toward the stick's, at the rates of [WalkSettings] and [AirSettings].
	DirectModel WalkModel = "direct"
	// QuakeModel is the friction and acceleration of Quake III, under [QuakeSettings].
	QuakeModel WalkModel = "quake"
	// UnrealModel is those of Unreal's CharacterMovementComponent, under [UnrealSettings].
	UnrealModel WalkModel = "unreal"
)

// modelSlice is the step at which another engine's rule is run. Those rules are written as amounts
// per step, and have no closed form in a turn. At this length any two tick rates agree to a
// millimetre or two; each halving would halve that, and double the cost of a turn.
const modelSlice = 0.001 // s

// maxModelSlices bounds the slices of one chord, whatever its length.
const maxModelSlices = 1000

// followModel changes a velocity by another engine's rule for dt seconds, and returns it with the distance covered.
func (b *Body) followModel(velocity, goal geom.Vec, dt float64) (after, move geom.Vec) {
	push := pushOf(goal, b.topSpeed())
	push.grip = b.grip()
	if b.faults.EulerIntegration { // one slice a step, as those engines take it
		after = b.sliceOfModel(velocity, &push, dt)
		return after, after.Scale(dt)
	}
	if b.set.Walk.Model == UnrealModel {
		push.frame = unrealFrame
	}
	longest := max(modelSlice, dt/maxModelSlices)
	for dt > 0 {
		slice := min(longest, dt)
		after = b.sliceOfModel(velocity, &push, slice)
		if change := after.Sub(velocity); change.Dot(change) < 1e-24 { // it has settled
			return after, move.AddScaled(after, dt)
		}
		move = move.Add(b.moveOfSlice(velocity, after, slice, push.frame))
		velocity = after
		dt -= slice
	}
	return velocity, move
}

// moveOfSlice returns the distance covered while a velocity changes. On the ground, an engine
// that moves by each frame's last velocity is half a frame ahead, by all that the velocity changes.
func (b *Body) moveOfSlice(before, after geom.Vec, seconds, frame float64) geom.Vec {
	move := before.Add(after).Scale(seconds / 2)
	if frame == 0 || b.s.mode != Walking {
		return move
	}
	move = move.AddScaled(after.Sub(before), frame/2)
	if move.Dot(before) < 0 { // which would draw the end of a stop backward
		return geom.Vec{}
	}
	return move
}

func (b *Body) sliceOfModel(velocity geom.Vec, push *push, dt float64) geom.Vec {
	grounded := b.s.mode == Walking
	if grounded { // less grip makes every rate of the rule slower
		dt = float64(dt * push.grip)
	}
	if b.set.Walk.Model == QuakeModel {
		return b.set.Quake.step(velocity, push, grounded, dt)
	}
	return b.set.Unreal.step(velocity, push, grounded, dt)
}

// A push is what the stick asks for.
type push struct {
	way   geom.Vec // of unit length, or zero
	speed float64  // m/s
	share float64  // of the stick's travel
	grip  float64  // of the ground that it pushes against
	frame float64  // seconds of the engine's frames that the slices stand in for, or 0 for none
}

func pushOf(goal geom.Vec, topSpeed float64) push {
	speed := goal.Len()
	if speed == 0 {
		return push{}
	}
	return push{way: goal.Scale(1 / speed), speed: speed, share: speed / max(speed, topSpeed)}
}

// slowedBy returns a velocity with some of its speed taken off. It never reverses.
func slowedBy(velocity geom.Vec, speed, loss float64) geom.Vec {
	if loss >= speed {
		return geom.Vec{}
	}
	return velocity.Scale(1 - loss/speed)
}
