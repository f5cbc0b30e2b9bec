package anim

import (
	"math"

	"example.com/footfall/geom"
)

// floorRate is how quickly the hips follow the ground. Slower is smoother on stairs.
const floorRate = 13 // 1/s

// followFloor returns the height over the root of the ground that the hips ride on.
// It is eased in the world, so nothing that the root alone does can disturb it.
func (a *Animator) followFloor() float64 {
	pose, dt := &a.in.Pose, a.in.Seconds
	height := a.floor.Sub(pose.Feet).Dot(pose.Up)
	if !a.in.IK {
		a.floor, a.slope = pose.Feet, 0
		return 0
	}
	if !pose.Grounded || !a.last.Grounded {
		// In the air it goes with the root.
		height += pose.Feet.Sub(a.last.Feet).Dot(pose.Up)
	}
	goal, slope := 0.0, 0.0
	if pose.Grounded {
		goal, slope = a.surveyGround()
	}
	a.slope += (geom.Clamp(slope, -1, 1) - a.slope) * ease(9, dt)
	if dt == 0 {
		height = goal
	}
	height = geom.Clamp(height+(goal-height)*ease(floorRate, dt), -a.ikRange()-0.2*a.scale, a.ikRange())
	a.floor = pose.Feet.AddScaled(pose.Up, height)
	return height
}

// surveyGround returns the ground's mean height and slope along the way. It looks
// as far ahead as the easing lags behind. At rest it is the lower foot's ground.
func (a *Animator) surveyGround() (height, slope float64) {
	const samples = 7
	pose := &a.in.Pose
	velocity := pose.Velocity.Flatten(pose.Up)
	var under [2]float64
	for side := range under {
		g, _, _ := a.probeFoot(a.offset(&a.feet[side]), a.feet[side].heading)
		under[side] = g.height
	}
	lowerFoot := min(under[0], under[1])
	moving := smooth(0, 1, velocity.Len()/a.scale)
	if moving == 0 {
		return lowerFoot, 0
	}
	way, spread := velocity.Unit(), 0.0
	for i := range samples {
		along := (float64(i)/(samples-1) - 0.5) * 0.72 * a.scale
		g, ok := a.probe(way.Scale(along))
		if !ok {
			g.height = max(under[0], under[1])
		}
		height, slope, spread = height+g.height/samples, slope+g.height*along, spread+along*along
	}
	slope /= spread
	// On a slope the downhill foot needs the hips lower.
	height += a.slope*velocity.Len()/floorRate - 0.26*math.Abs(a.slope)*a.scale
	return geom.Lerp(lowerFoot, height, moving), slope * moving
}

// hipHeight returns the hips' height over the root.
func (a *Animator) hipHeight() float64 {
	run := smooth(0, 4, a.pace) * (1 - a.airborne)
	bob := 0.012 * math.Cos(4*math.Pi*(a.gait.phase-0.36)) / (1 + 4*math.Abs(a.slope))
	standing := standingHip + run*(bob-0.07) - 0.02*smooth(0, 1, a.pace)
	return geom.Lerp(standing, crouchedHip+0.03*run, a.crouch)*a.scale - a.landingDip() + a.followFloor()
}

// lowerToReach drops the hips at once, in the rare frame where easing has left
// neither leg able to reach the ground.
func (a *Animator) lowerToReach(hips float64) float64 {
	pose, short := &a.in.Pose, math.Inf(1)
	if !pose.Grounded {
		return hips
	}
	for side := range a.feet {
		f := &a.feet[side]
		leg, longest := f.ankle.At.Sub(a.socket(side, hips)), (Thigh+Shin)*a.scale
		out := leg.Flatten(pose.Up)
		if f.planted || f.lift < 2*skim {
			short = min(short, -leg.Dot(pose.Up)-math.Sqrt(max(0, longest*longest-out.Dot(out))))
		}
	}
	if short <= 0 || math.IsInf(short, 1) {
		return hips
	}
	a.floor = a.floor.AddScaled(pose.Up, -short)
	return hips - short
}
