package anim

import (
	"math"

	"example.com/footfall/geom"
)

// A posture is a pose of the whole body. Its lengths are in metres for a body of nominal height, and its angles in degrees.
type posture struct {
	hips     float64 // their height
	setBack  float64 // how far they are behind the root
	crouches float64 // how far a crouch lowers and bends it, from 0 to 1
	leans    float64 // how far it leans into its speed, from 0 to 1
	tilt     float64 // of the whole body, forward about the hips
	bow      float64 // of the back alone
	twist    float64 // of the hips to the left, and of the shoulders against them
	arms     [2]armPose
	legs     [2]legPose // unused in a stride, which plans its own
	// grips is how far the hands leave the arms' own pose for a hold, from 0 to 1.
	grips float64
	holds [2]handHold
}

type armPose struct {
	swing  float64 // forward from hanging; 180 is overhead
	spread float64 // out from the side
	bend   float64 // of the elbow
}

// A handHold is a place for a hand, from the root.
type handHold struct{ ahead, height float64 }

// A legPose places the ball of a foot from where it would be under a straight leg, before the body tilts.
type legPose struct{ ahead, lift, pitch float64 }

// stridePostureRate is quick enough to follow a sprinter's arms.
const stridePostureRate = 28 // 1/s

// easePosture moves the body a share of the way to a posture.
func (a *Animator) easePosture(goal posture, share float64) {
	a.posture.easeTo(goal, share)
	// This is eased whole. Easing its parts would throw the hips up on the way from a slide to a crouch.
	drop := goal.crouches * (goal.hips - crouchedHip - 0.03*a.motion.running())
	a.hips.crouchDrop = geom.Lerp(a.hips.crouchDrop, drop, share)
}

// easeTo moves the posture a share of the way to another.
func (p *posture) easeTo(goal posture, share float64) {
	p.hips = geom.Lerp(p.hips, goal.hips, share)
	p.setBack = geom.Lerp(p.setBack, goal.setBack, share)
	p.crouches = geom.Lerp(p.crouches, goal.crouches, share)
	p.leans = geom.Lerp(p.leans, goal.leans, share)
	p.tilt = geom.Lerp(p.tilt, goal.tilt, share)
	p.bow = geom.Lerp(p.bow, goal.bow, share)
	p.twist = geom.Lerp(p.twist, goal.twist, share)
	// A posture that grips nothing has no say in where the holds are.
	grips := geom.Lerp(p.grips, goal.grips, share)
	holdShare := share * goal.grips / max(grips, 1e-9)
	p.grips = grips
	for side := range p.arms {
		p.arms[side] = p.arms[side].toward(goal.arms[side], share)
		p.legs[side] = p.legs[side].toward(goal.legs[side], share)
		p.holds[side].ahead = geom.Lerp(p.holds[side].ahead, goal.holds[side].ahead, holdShare)
		p.holds[side].height = geom.Lerp(p.holds[side].height, goal.holds[side].height, holdShare)
	}
}

func (p armPose) toward(goal armPose, share float64) armPose {
	return armPose{geom.Lerp(p.swing, goal.swing, share), geom.Lerp(p.spread, goal.spread, share), geom.Lerp(p.bend, goal.bend, share)}
}

func (p legPose) toward(goal legPose, share float64) legPose {
	return legPose{geom.Lerp(p.ahead, goal.ahead, share), geom.Lerp(p.lift, goal.lift, share), geom.Lerp(p.pitch, goal.pitch, share)}
}

// mirrored returns the posture with left and right changed over.
func (p posture) mirrored() posture {
	p.twist = -p.twist
	p.arms[0], p.arms[1] = p.arms[1], p.arms[0]
	p.holds[0], p.holds[1] = p.holds[1], p.holds[0]
	p.legs[0], p.legs[1] = p.legs[1], p.legs[0]
	return p
}

// upright returns the posture that others start from.
func upright() posture { return posture{hips: StandingHip, crouches: 1, leans: 1} }

// stridePosture returns the body above the legs, at this point of the cycle.
func (a *Animator) stridePosture() posture {
	c := &a.cycle
	m := &a.motion
	run, sprint := m.running(), smooth(4, 10, m.pace)
	// The posture is eased, so it is asked for a little early.
	phase := c.phase + c.rate/stridePostureRate
	wave := func(perCycle, peak float64) float64 { return math.Cos(2 * math.Pi * perCycle * (phase - peak)) }

	// A walker vaults over the planted leg, and is lowest between steps. A runner is lowest on it, and highest in flight.
	stretch := c.sweep / longestSweep
	bounce := 1 / (1 + 6*math.Abs(a.hips.slope))
	walking := StandingHip - 0.026*stretch*stretch*(1+bounce*wave(2, 0.05))
	running := 0.855 - 0.035*bounce*wave(2, c.duty/2)
	p := upright()
	p.hips = geom.Lerp(walking, running, run)
	p.bow = 16 * max(0, a.hips.slope)

	// Each arm goes forward with the other side's leg.
	rightLeads := -wave(1, -0.12*run) * smooth(0, 1.6, m.pace)
	p.twist = 7 * rightLeads
	for side := range p.arms {
		forward := -sign(side) * rightLeads
		p.arms[side] = armPose{
			swing:  forward*(24+22*run+16*sprint) - 12*run + 32*m.crouched(),
			spread: 5 + 5*run,
			bend:   max(14+70*run+(9+9*run)*forward, 62*m.crouched()),
		}
	}
	p.easeTo(skidPosture(), a.skid.weight)
	return p
}

// skidPosture is low, with the arms out for balance.
func skidPosture() posture {
	p := upright()
	p.hips = 0.72
	p.leans = 0.3
	p.arms = [2]armPose{{35, 50, 45}, {-25, 55, 35}}
	return p
}
