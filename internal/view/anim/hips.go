package anim

import (
	"math"

	"example.com/footfall/geom"
)

// hips is how IK carries the pelvis over uneven ground.
type hips struct {
	// floor is a point at the height that the hips ride above. It is eased in the world, so nothing that the root
	// alone does can disturb it. That is how IK hides a body that floats for a tick.
	floor geom.Vec
	slope float64  // of the ground along the way, smoothed
	sink  float64  // how much lower they go, for a leg to reach its foothold
	sway  geom.Vec // level, toward feet that have had to stand aside
	// crouchDrop is how far the usual crouch lowers them in the present posture, for a body of nominal height.
	crouchDrop float64
}

// longestLeg is a little short of straight, where a knee would snap.
const longestLeg = 0.992 * (Thigh + Shin)

// followGround eases the floor toward the ground under the body.
func (a *Animator) followGround() {
	pose := &a.in.Pose
	h := &a.hips
	m := &a.motion
	dt := a.in.Seconds
	height := a.heightOf(h.floor)
	if !pose.Grounded || !a.last.Grounded { // in the air it goes with the root
		height += pose.Feet.Sub(a.last.Feet).Dot(pose.Up)
	}
	// Slow is smooth on stairs, but a sprinter has no time for it.
	share := ease(13+2.5*max(0, m.speed-2.5), dt)
	goal := 0.0
	slope := 0.0
	if m.striding {
		goal, slope = a.surveyGround()
	}
	h.slope += (geom.Clamp(slope, -1, 1) - h.slope) * ease(9+max(0, m.speed-2.5), dt)
	if m.striding && dt > 0 {
		// It aims as far ahead as the easing lags behind.
		lag := m.velocity.Len() * dt * (1 - share) / share
		goal += h.slope * lag
		// On a slope it goes lower, for the downhill foot to reach. A crouched body is low enough already.
		goal -= (0.2 - 0.06*smooth(3, 5, m.pace)) * (1 - m.crouched()) * math.Abs(h.slope) * m.scale
		goal = geom.Lerp(a.lowerFoot(), goal, smooth(0, 1, m.speed))
		if m.crouch > 0.01 {
			goal += m.crouched() * max(0, a.lowestForKnees()-goal)
		}
	}
	height = geom.Clamp(geom.Lerp(height, goal, share), -a.ikRange()-0.2*m.scale, a.ikRange())
	h.floor = a.place(geom.Vec{}, height)
	h.sway = h.sway.Lerp(a.swayGoal(), ease(12, dt)).Flatten(pose.Up)
}

// lowestForKnees returns the least height over the root at which the floor can be for a crouch,
// in which the knees and the seat come near to the steps round the body.
func (a *Animator) lowestForKnees() float64 {
	const spare = 0.12 // m between the knees and a level floor
	pose := &a.in.Pose
	scale := a.motion.scale
	// A leg whose foot is level with its hip would fold flat, and point its knee at the ground.
	highest := max(a.heightOf(a.feet[0].at), a.heightOf(a.feet[1].at)) + 0.08*scale
	for _, offset := range [...]struct{ ahead, right float64 }{{0.25, 0}, {-0.3, 0}, {0, 0.25}, {0, -0.25}} {
		near := Frame{pose.Feet, pose.Facing, pose.Up}.Point(offset.ahead*scale, 0, offset.right*scale)
		// Anything that is too high to step on to is a wall.
		if ground, ok := a.probeOnce(near); ok && a.heightOf(ground.Point) < a.in.Settings.Walk.StepHeight+0.01 {
			highest = max(highest, a.heightOf(ground.Point))
		}
	}
	return highest - spare*scale
}

// lowerFoot returns the height over the root of the lower foot's ground.
func (a *Animator) lowerFoot() float64 {
	return min(a.heightOf(a.feet[0].at), a.heightOf(a.feet[1].at))
}

// swayGoal keeps a body that stands past an edge over its feet.
func (a *Animator) swayGoal() geom.Vec {
	aside := a.feet[0].hold.aside.Lerp(a.feet[1].hold.aside, 0.5)
	return aside.Scale(0.8 * smooth(1.5, 0.3, a.motion.speed))
}

// surveyGround returns the ground's mean height over the root, and its slope along the way.
func (a *Animator) surveyGround() (height, slope float64) {
	const (
		samples = 7
		length  = 0.72 // m
	)
	pose := &a.in.Pose
	m := &a.motion
	if m.speed < restSpeed {
		return 0, 0
	}
	way := m.velocity.Unit()
	plane := -pose.Floor.Dot(way) / max(pose.Floor.Dot(pose.Up), leastUpright)
	spread := 0.0
	for i := range samples {
		along := (float64(i)/(samples-1) - 0.5) * length * m.scale
		sample := plane * along
		if ground, ok := a.probe(a.place(way.Scale(along), sample)); ok {
			sample = a.heightOf(ground.Point)
		}
		height += sample / samples
		slope += sample * along
		spread += along * along
	}
	return height, slope / spread * smooth(0, 1, m.speed)
}

// animatedHips returns the pelvis as the posture has it, before IK.
func (a *Animator) animatedHips() geom.Vec {
	m := &a.motion
	crouch := m.crouch * a.posture.crouches
	height := (a.posture.hips-m.crouch*a.hips.crouchDrop)*m.scale - a.landingDip()
	height += (a.in.Build.AnkleHeight - AnkleHeight) * m.scale
	offset := a.in.Pose.Facing.Scale(-0.17*crouch-a.posture.setBack).AddScaled(a.skid.way, -0.1*a.skid.weight)
	return a.place(offset.Scale(m.scale), height)
}

// carriedHips returns the pelvis over the eased floor, before it sinks to reach a foot.
func (a *Animator) carriedHips() geom.Vec {
	return a.animatedHips().Add(a.hips.sway).AddScaled(a.in.Pose.Up, a.heightOf(a.hips.floor))
}

// socket returns where a leg that is to reach an ankle joins the pelvis.
func (a *Animator) socket(side int, pelvis, ankle geom.Vec) geom.Vec {
	pose := &a.in.Pose
	narrow := Frame{pelvis, pose.Facing, pose.Up}.Point(0, 0, sign(side)*hipSpread*a.motion.scale)
	return narrow.Add(a.broadening(side, ankle.Sub(pelvis)))
}

// shortfall returns how far a pelvis would have to come down for a leg to reach an ankle. It is negative with reach to spare.
func (a *Animator) shortfall(side int, pelvis, ankle geom.Vec) float64 {
	up := a.in.Pose.Up
	longest := longestLeg * a.motion.scale
	leg := a.socket(side, pelvis, ankle).Sub(ankle)
	out := leg.Flatten(up)
	return leg.Dot(up) - math.Sqrt(max(0, longest*longest-out.Dot(out)))
}

// strained reports whether a planted foot must lift before its turn, since to hold on would drag the hips down.
func (a *Animator) strained(side int) bool {
	f := &a.feet[side]
	m := &a.motion
	short := a.shortfall(side, a.carriedHips(), a.ankleOf(f).At) - a.hips.sink
	offset := a.offsetOf(f.at).Sub(a.hips.sway)
	offset = offset.Sub(a.broadening(side, offset))
	if m.speed > 0.3 && offset.Dot(m.velocity) < 0 {
		// The hips may come down to it, but no faster than this.
		const giveSpeed = 0.7 // m/s
		return short > giveSpeed*a.in.Seconds*m.scale+1e-9 || a.hips.sink > 0.12*m.scale && short > 0
	}
	return short > 0.25*m.scale || offset.Len() > (0.8-BallLength+a.in.Build.BallLength)*m.scale
}

// lowerHipsToReach keeps each planted foot within its leg's reach, and starts down early for one that is about to land.
func (a *Animator) lowerHipsToReach() {
	const deepestAhead = 0.55 // m
	h := &a.hips
	m := &a.motion
	dt := a.in.Seconds
	before := h.sink
	h.sink *= 1 - ease(7, dt)
	pelvis := a.carriedHips()
	for side := range a.feet {
		f := &a.feet[side]
		if f.planted {
			h.sink = max(h.sink, a.shortfall(side, pelvis, a.ankleOf(f).At))
			continue
		}
		if !f.hold.found || dt == 0 {
			continue
		}
		seconds := f.swing.left / a.cycle.rate
		travel := m.velocity.Scale(seconds)
		if a.skid.on {
			travel = travel.Limit(a.stoppingDistance())
		}
		then := pelvis.Add(travel).AddScaled(a.in.Pose.Up, h.slope*travel.Len())
		landed := foot{hold: f.hold}
		landed.plant()
		if short := min(a.shortfall(side, then, a.ankleOf(&landed).At), deepestAhead*m.scale); short > before {
			// It aims to be there early, since the floor itself is often starting down as the foot lands.
			h.sink = max(h.sink, geom.Lerp(before, short, dt/(0.8*seconds+dt)))
		}
	}
}
