package anim

import (
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// posedMoves are the moves in which the feet do not carry the body, even on the ground.
const posedMoves = movement.TagDashing | movement.TagSliding | movement.TagWallSliding |
	movement.TagMantling | movement.TagClimbing | movement.TagSwimming

// movePosture returns the posture for what the body is doing off its feet, with the left foot leading.
func (a *Animator) movePosture() posture {
	switch tags := a.in.Pose.Tags; {
	case tags.Has(movement.TagDashing):
		return a.dashPosture()
	case tags.Has(movement.TagMantling):
		return a.mantlePosture()
	case tags.Has(movement.TagClimbing):
		return a.ladderPosture()
	case tags.Has(movement.TagSwimming):
		return a.swimPosture()
	case tags.Has(movement.TagSliding):
		return slidePosture()
	case tags.Has(movement.TagWallSliding):
		return a.wallSlidePosture()
	case tags.Has(movement.TagDoubleJumping):
		return doubleJumpPosture()
	case a.air.offWall:
		p := a.jumpPosture()
		p.easeTo(wallJumpPosture(), smooth(0.4, 0.2, a.air.sinceLaunch))
		return p
	}
	return a.jumpPosture()
}

// postureRate returns how quickly the body takes up a move's posture, in 1/s. Limbs that hold on must not lag,
// and a dash is soon over.
func (a *Animator) postureRate() float64 {
	if a.in.Pose.Tags.Has(movement.TagMantling | movement.TagClimbing | movement.TagDashing) {
		return 45
	}
	return 22
}

// slidePosture lies back on one hip, with the leading leg out straight and a hand trailing.
func slidePosture() posture {
	const hips = 0.22
	const ground = StandingHip - hips + 0.03 // the lift at which a foot skims
	p := upright()
	p.hips = hips
	p.crouches = 0
	p.leans = 0
	p.bow = -42
	p.twist = -10
	p.legs = [2]legPose{{0.92, ground, -55}, {0.36, ground, -8}}
	p.arms = [2]armPose{{-62, 32, 12}, {35, 18, 55}}
	return p
}

// wallAhead returns how far ahead a wall that the capsule touches is, for a body of nominal height.
func (a *Animator) wallAhead() float64 { return min(a.in.Pose.Radius/a.motion.scale, 0.45) }

// standOff returns how far behind the root the hips go, for a body at a wall to have room for its knees and its face.
func (a *Animator) standOff() float64 {
	const kneeRoom, faceRoom = 0.4, 0.04 // m
	return max(0, max(kneeRoom, a.in.Build.Front+faceRoom)-a.in.Pose.Radius/a.motion.scale)
}

// wallSlidePosture leans back from the wall, and brakes on it with both hands and a foot.
func (a *Animator) wallSlidePosture() posture {
	wall := a.wallAhead()
	p := upright()
	p.leans = 0
	p.setBack = a.standOff()
	p.bow = 3
	p.legs = [2]legPose{{wall + 0.02, 0.36, -68}, {wall - 0.2, 0.02, 50}}
	p.arms = [2]armPose{{50, 20, 80}, {140, 12, 30}}
	p.grips = 1
	p.holds = [2]handHold{{wall - 0.06, 1.22}, {wall - 0.06, 1.72}}
	return p
}

// leavesWall reports whether the body is moving away from a wall that is close behind it.
func (a *Animator) leavesWall() bool {
	pose := &a.in.Pose
	back := a.motion.velocity.Unit().Scale(-2.5 * pose.Radius)
	_, found := a.query.Ray(pose.Feet.AddScaled(pose.Up, pose.Height/3), back, nil)
	return found
}

// wallJumpPosture springs away, with one leg still straight to the wall and both arms reaching.
func wallJumpPosture() posture {
	p := upright()
	p.leans = 0
	p.tilt = 26
	p.bow = -10
	p.legs = [2]legPose{{0.26, 0.45, 25}, {-0.16, -0.04, 55}}
	p.arms = [2]armPose{{115, 26, 35}, {160, 14, 10}}
	return p
}

// dashPosture is a lunge along the dash, with the arms swept back. Aimed up, it is an arrow, and aimed down, a stamp.
func (a *Animator) dashPosture() posture {
	pose := &a.in.Pose
	p := upright()
	p.hips = 0.8
	p.leans = 0
	p.tilt = 24
	p.bow = 16
	p.legs = [2]legPose{{0.45, 0.45, 5}, {-0.3, 0.02, 55}}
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
