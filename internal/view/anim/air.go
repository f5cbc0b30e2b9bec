package anim

import (
	"math"

	"example.com/footfall/geom"
)

// air is what the body remembers while its feet do not carry it.
type air struct {
	leader      int     // the foot that is ahead
	sinceLaunch float64 // seconds since it last pushed off
	offWall     bool    // whether that push was off a wall
	stroke      float64 // cycles of a climb or a swim
	impact      float64 // the speed of the fall, for the landing
	dip         float64 // how deep the latest landing goes
	sinceLanded float64

	// The blend's weights, from 0 to 1.
	weight, rising, move float64
}

// watchAir notes take-offs and landings.
func (a *Animator) watchAir(wasStriding bool) {
	const launchKick = 1.5 // m/s: a gain in upward speed that gravity cannot explain
	pose := &a.in.Pose
	air := &a.air
	dt := a.in.Seconds
	rise, lastRise := pose.Velocity.Dot(pose.Up), a.last.Velocity.Dot(a.last.Up)
	air.sinceLaunch += dt
	air.sinceLanded += dt
	if wasStriding && !a.motion.striding {
		// The foot that was to land next drives forward.
		air.leader = 0
		if a.cycle.phaseOf(1) > a.cycle.phaseOf(0) {
			air.leader = 1
		}
	}
	switch {
	case !pose.Grounded:
		if rise > launchKick && (a.last.Grounded || rise-lastRise > launchKick*min(1, 60*dt)) && dt > 0 {
			air.sinceLaunch = 0
			air.offWall = !a.last.Grounded && a.leavesWall()
		}
		air.impact = max(0, -rise, -lastRise, air.impact*(1-ease(8, dt)))
	case !a.last.Grounded:
		// A runner's knee is already bent, and gives less.
		air.dip = min(0.024*air.impact, 0.26) * (1 - 0.5*a.motion.running()) * a.motion.scale
		air.sinceLanded = 0
		air.impact = 0
	}
	air.weight += (oneIf(!a.motion.striding) - air.weight) * ease(18, dt)
	air.move += (oneIf(pose.Tags.Has(posedMoves)) - air.move) * ease(18, dt)
	if !pose.Grounded {
		// The top of a jump is soon over, and a clip of a fall needs longer than that to fade in.
		air.rising = max(smooth(-1.5, 1.5, rise), air.rising*(1-ease(10, dt)))
	}
}

// landingDip returns how far the knees have given after a landing.
func (a *Animator) landingDip() float64 {
	const deepestAt = 0.07 // s
	t := a.air.sinceLanded / deepestAt
	return a.air.dip * t * math.Exp(1-t) * (1 - 0.6*a.motion.crouched())
}

// holdPosture eases the whole body, legs and all, to the posture of its jump or its move.
func (a *Animator) holdPosture() {
	pose := &a.in.Pose
	m := &a.motion
	goal := a.movePosture()
	if a.air.leader == 1 {
		goal = goal.mirrored()
	}
	share := ease(a.postureRate(), a.in.Seconds)
	a.easePosture(goal, share)
	a.cycle.stepping = false

	// The feet go with the root. Riding a solid has already moved them by the solid's share of that.
	lastRoot := a.rideOn(pose.Base, pose.Floor).point(a.last.Feet)
	for side := range a.feet {
		f := &a.feet[side]
		leg := goal.legs[side]
		f.planted = false
		f.hold = foothold{}
		f.at = f.at.Add(pose.Feet.Sub(lastRoot))

		body := Frame{a.place(geom.Vec{}, goal.hips*m.scale), pose.Facing, pose.Up}.pitched(goal.tilt)
		lift := leg.lift * (1 - 0.7*m.crouched()*goal.crouches)
		ahead, aside := a.in.Build.footPlace(side, 0.06+leg.ahead, 0.1)
		ball := body.Point(ahead*m.scale, (lift-StandingHip)*m.scale, aside*m.scale)
		f.at = f.at.Lerp(a.place(a.offsetOf(ball), 0), share)
		f.lift = geom.Lerp(f.lift, a.heightOf(ball), share)
		f.pitch = geom.Lerp(f.pitch, leg.pitch+goal.tilt, share)
		f.heading = f.heading.Lerp(pose.Facing, share).UnitOr(pose.Facing)
		f.normal = f.normal.Lerp(pose.Floor, share).UnitOr(pose.Up)
		f.prop *= 1 - share
		f.aside = f.aside.Scale(1 - share)
		a.keepAboveGround(f)
		a.keepOutOfWall(f)
	}
}

// keepAboveGround raises a foot that its posture would put into a slope or a step.
func (a *Animator) keepAboveGround(f *foot) {
	const deepest = 0.25 // m: anything higher is a ledge beside the foot, and not ground under it
	ball := f.at.AddScaled(a.in.Pose.Up, f.lift)
	ground, ok := a.probeOnce(ball)
	sunk := ground.Point.Sub(ball).Dot(a.in.Pose.Up)
	if ok && sunk > 0 && (a.in.Pose.Grounded || sunk < deepest*a.motion.scale) {
		f.at = f.at.AddScaled(a.in.Pose.Up, sunk)
	}
}

// jumpPosture stretches as it pushes off, tucks over the top, and reaches for the ground on the way down.
// Like every posture of the air, it is given with the left foot leading.
func (a *Animator) jumpPosture() posture {
	leap := smooth(0.5, 5, a.motion.pace) // 0 straight up, and 1 out of a run

	p := upright()
	p.legs = [2]legPose{{0.05 + 0.17*leap, 0.03, 12}, {-0.04 - 0.2*leap, 0.04 + 0.1*leap, 25 + 25*leap}}
	p.arms = [2]armPose{{30 - 40*leap, 52, 35}, {40, 48, 40}}

	tuck := upright()
	tuck.bow = 8
	tuck.twist = -8 * leap
	tuck.legs = [2]legPose{{0.06 + 0.16*leap, 0.3, 30}, {-0.08 - 0.28*leap, 0.22 + 0.1*leap, 50 + 35*leap}}
	tuck.arms = [2]armPose{{70 - 110*leap, 32, 55}, {75, 26, 65}}
	p.easeTo(tuck, smooth(-5.5, -0.5, a.in.Pose.Velocity.Dot(a.in.Pose.Up)))

	stretch := upright()
	stretch.hips = StandingHip + 0.02
	stretch.bow = -7
	stretch.twist = -10 * leap
	stretch.legs = [2]legPose{{-0.03 + 0.22*leap, -0.07 + 0.42*leap, 62 - 27*leap}, {-0.06 - 0.36*leap, -0.07 + 0.08*leap, 65 + 10*leap}}
	stretch.arms = [2]armPose{{150 - 205*leap, 14, 20 + 15*leap}, {150 - 30*leap, 12, 20 + 25*leap}}
	p.easeTo(stretch, smooth(0.3, 0.1, a.air.sinceLaunch))
	return p
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
