package anim

import (
	"math"

	"example.com/footfall/geom"
)

// ledgeAhead returns the height over the root of a top that the body faces and could reach, for a body of nominal height.
func (a *Animator) ledgeAhead() (height float64, found bool) {
	const reach = 2 // m
	pose := &a.in.Pose
	scale := a.motion.scale
	from := a.place(pose.Facing.Scale(pose.Radius+0.15*scale), reach*scale)
	hit, ok := a.query.Ray(from, pose.Up.Scale(-(reach+0.1)*scale), nil)
	return a.heightOf(hit.Point) / scale, ok && startedClear(&hit) && hit.Normal.Dot(pose.Up) > leastUpright
}

// mantlePosture hangs from a ledge, presses down on it, and brings a knee up, as the ledge sinks past the body.
func (a *Animator) mantlePosture() posture {
	ledge, found := a.ledgeAhead()
	if !found {
		ledge = oneIf(a.motion.speed < 0.5) * 2
	}
	wall := a.wallAhead()
	press := smooth(1.4, 0.6, ledge)
	over := smooth(0.75, 0.2, ledge)

	p := upright()
	p.crouches = 0
	p.leans = 0
	// The hips sink as the capsule rises, so that the body folds over its hands.
	p.hips = StandingHip - 0.38*over
	p.setBack = a.standOff() * (1 - over)
	p.bow = 48 * press
	fold := StandingHip - p.hips
	p.legs = [2]legPose{{wall - 0.14 + 0.12*over, geom.Lerp(0.42, fold+max(ledge, 0)+0.03, over), 15}, {-0.05 - 0.2*over, 0.04 + fold, 55}}
	p.arms = [2]armPose{{55, 22, 40}, {55, 22, 40}}
	p.grips = smooth(0.05, 0.3, ledge)
	p.holds = [2]handHold{{wall + 0.08, ledge + 0.05}, {wall + 0.08, ledge + 0.05}}
	return p
}

// ladderPosture climbs with opposite hand and foot together. Each holds its rung for half of a cycle.
func (a *Animator) ladderPosture() posture {
	const cycleRise = 1.1 // m
	pose := &a.in.Pose
	a.air.stroke += pose.Velocity.Dot(pose.Up) * a.in.Seconds / (cycleRise * a.motion.scale)
	rungs := min(a.wallAhead(), 0.36)

	p := upright()
	p.leans = 0
	p.setBack = a.standOff()
	p.bow = 9
	p.grips = 1
	for side := range p.legs {
		// A limb that holds goes down the body as fast as the body goes up. Then it reaches for the next rung.
		phase := a.air.stroke + 0.5*float64(side)
		phase -= math.Floor(phase)
		height, away := 1-2*phase, 0.0
		if phase > 0.5 {
			height = smooth(0.5, 1, phase)
			away = 0.09 * math.Sin(2*math.Pi*(phase-0.5))
		}
		height *= cycleRise / 2
		p.legs[side] = legPose{rungs - 0.12 - away, height, 12 + 200*away}
		p.holds[1-side] = handHold{rungs - 0.04 - away, 1.26 + height}
		p.arms[side] = armPose{70, 22, 70}
	}

	// At the top it goes over the ledge as in a mantle.
	ledge, found := a.ledgeAhead()
	if found && (ledge > 0.05 || a.motion.velocity.Dot(pose.Facing) > 0.5) {
		p.easeTo(a.mantlePosture(), smooth(1.7, 1.3, ledge))
	}
	return p
}
