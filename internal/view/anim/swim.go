package anim

import (
	"math"

	"example.com/footfall/geom"
)

// swimPosture treads water at rest. On the move it lies along its way, level or diving, and swims a breast stroke with a flutter kick.
func (a *Animator) swimPosture() posture {
	pose := &a.in.Pose
	rise := pose.Velocity.Dot(pose.Up)
	// Floating up takes no effort, so only level and downward speed count.
	effort := smooth(0.3, 2, math.Hypot(a.motion.speed, min(rise, 0)/a.motion.scale))
	a.air.stroke += (0.7 + 0.35*effort) * a.in.Seconds
	wave := func(perStroke, peak float64) float64 {
		return math.Cos(2 * math.Pi * perStroke * (a.air.stroke - peak))
	}

	p := upright()
	p.bow = 6
	for side := range p.legs {
		pedal := sign(side) * wave(1, 0)
		p.legs[side] = legPose{0.14 * pedal, 0.17 + 0.12*sign(side)*wave(1, -0.25), 50}
		p.arms[side] = armPose{35 + 22*wave(1, 0), 52 + 14*wave(1, 0.25), 40}
	}

	stroke := upright()
	stroke.hips = 1.08 // so that the back is at the surface
	stroke.bow = -8
	dive := geom.Atan2(-rise, a.motion.velocity.Len())
	stroke.tilt = geom.Clamp(78+0.9*dive, 20, 160)
	for side := range stroke.legs {
		kick := sign(side) * wave(2, 0)
		stroke.legs[side] = legPose{0.19*kick - 0.06, -0.04 + 0.05*max(0, -kick), 68}
		stroke.arms[side] = armPose{112 + 62*wave(1, 0), 26 + 26*wave(1, 0.22), 55 + 50*wave(1, 0.58)}
	}
	p.easeTo(stroke, effort)
	p.crouches = 0
	p.leans = 0
	return p
}
