package camera

import (
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// A basis is the up and forward that a camera is built on.
type basis struct{ up, forward geom.Vec }

func (f basis) right() geom.Vec { return f.forward.Cross(f.up) }

// turnedToward returns the rotation that takes v a share of the way to goal.
func turnedToward(v, goal, tie geom.Vec, share float64) geom.Rotation {
	return geom.Toward(v, goal, tie, v.Angle(goal)*share)
}

// follow turns the basis a share of the way to the body's.
func (f *basis) follow(pose *engine.Pose, share float64) {
	turn := turnedToward(f.up, pose.Up, f.forward, share)
	f.up = turn.Apply(f.up).Unit()
	f.forward = turn.Apply(f.forward).Flatten(f.up).Unit()
	goal := geom.Between(pose.Up, f.up, pose.Forward).Apply(pose.Forward)
	f.forward = turnedToward(f.forward, goal, f.up, share).Apply(f.forward)
}

// followInPlane is follow for the side view, which stays on its own side of the
// plane and only rolls, even when the body rolls over to face the other way.
func (f *basis) followInPlane(pose *engine.Pose, share float64) {
	toward := f.right()
	upright := pose.Up.Dot(pose.GravityUp) > 0.95
	inPlane := math.Abs(pose.Up.Dot(toward)-pose.GravityUp.Dot(toward)) < 0.01
	if upright && inPlane || pose.Tags.Has(movement.TagFlying) {
		goal := pose.Forward.Cross(pose.Up)
		goal = goal.Scale(math.Copysign(1, goal.Dot(toward)))
		turn := turnedToward(toward, goal, f.up, share)
		toward = turn.Apply(toward)
		f.up = turn.Apply(f.up)
	}
	if goal := pose.Up.Flatten(toward); goal.Len() > 0.3 {
		f.up = turnedToward(f.up, goal.Unit(), toward, share).Apply(f.up)
	}
	f.up = f.up.Flatten(toward).Unit()
	f.forward = f.up.Cross(toward).Unit()
}
