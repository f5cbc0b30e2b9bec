package anim

import (
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// posedMoves are the moves in which the feet do not carry the body, even on the ground.
const posedMoves = movement.TagDashing

// movePosture returns the posture for what the body is doing off its feet, with the left foot leading.
func (a *Animator) movePosture() posture {
	switch tags := a.in.Pose.Tags; {
	case tags.Has(movement.TagDashing):
		return a.dashPosture()
	case tags.Has(movement.TagDoubleJumping):
		return doubleJumpPosture()
	}
	return a.jumpPosture()
}

// dashPosture is a lunge along the dash, with the arms swept back. Aimed up, it is an arrow, and aimed down, a stamp.
func (a *Animator) dashPosture() posture {
	pose := &a.in.Pose
	p := upright()
	p.hips = 0.8
	p.leans = 0
	p.tilt = 24
	p.bow = 16
	p.legs = [2]legPose{{0.42, 0.3, 5}, {-0.3, 0.02, 55}}
	p.arms = [2]armPose{{-48, 14, 8}, {-48, 14, 8}}
	if pose.Grounded {
		return p
	}
	aim := geom.Atan2(pose.Velocity.Dot(pose.Up), a.motion.velocity.Len())

	arrow := upright()
	arrow.leans = 0
	arrow.tilt = 0.8 * (90 - aim)
	arrow.legs = [2]legPose{{0.05, 0.22, 55}, {-0.05, -0.07, 70}}
	arrow.arms = [2]armPose{{-22, 14, 6}, {172, 4, 4}}
	p.easeTo(arrow, smooth(10, 35, aim))

	stamp := upright()
	stamp.leans = 0
	stamp.tilt = -0.7 * (90 + aim)
	stamp.bow = 18
	stamp.legs = [2]legPose{{0.03, -0.02, 15}, {0, 0.4, 45}}
	stamp.arms = [2]armPose{{125, 40, 25}, {125, 40, 25}}
	p.easeTo(stamp, smooth(-10, -35, aim))
	return p
}

// doubleJumpPosture arches the back and presses the arms down and out, as the jets take the weight.
func doubleJumpPosture() posture {
	p := upright()
	p.bow = -14
	p.legs = [2]legPose{{0.08, 0.2, 40}, {-0.16, 0.04, 65}}
	p.arms = [2]armPose{{-20, 42, 8}, {-20, 42, 8}}
	return p
}
