package anim

import (
	"math"

	"example.com/footfall/geom"
)

// A skid is a runner's reversal: the feet are thrown out ahead, and the body leans back against them.
// They hold if it stops within a leg's reach. If it takes longer, as on ice, they really slide.
type skid struct {
	on      bool
	sliding bool
	way     geom.Vec // in which the body is still going
	brace   int      // the foot that is in front
	seconds float64
	weight  float64 // of its pose, from 0 to 1
}

// braceTime is how long the feet take to get down in a skid.
const braceTime = 0.12 // s

func (a *Animator) watchForSkid() {
	pose := &a.in.Pose
	s := &a.skid
	m := &a.motion
	way := m.velocity.Unit()
	braking := -m.acceleration.Dot(way)
	switch {
	case s.on:
		s.seconds += a.in.Seconds
		s.on = m.striding && way.Dot(s.way) > 0.5 && m.speed > 0.3 && braking > 0.3
	case m.striding && m.pace > 3 && braking > max(1, 0.85*m.acceleration.Len()) && pose.Facing.Dot(way) < 0.93:
		*s = skid{on: true, way: way, weight: s.weight}
		if a.cycle.phaseOf(1) > a.cycle.phaseOf(0) {
			s.brace = 1
		}
		for side := range a.feet {
			if f := &a.feet[side]; !f.planted {
				f.liftOff(shortestSwing)
				f.swing.low = true
			}
		}
	}
	s.sliding = s.on && s.seconds > braceTime && (s.sliding || a.stoppingDistance() > 0.5*m.scale)
	if s.on {
		s.weight += (1 - s.weight) * ease(35, a.in.Seconds)
	} else {
		s.weight -= s.weight * ease(8, a.in.Seconds)
	}
}

// timeBrace has both feet land together at the end of braceTime, by when the body has lost most of its speed.
// A foot that lifts after that takes one quick step.
func (a *Animator) timeBrace(f *foot, advance float64) {
	const soonest = 0.5 // of braceTime
	rate := a.cycle.rate
	if wait := braceTime - a.skid.seconds; wait > soonest*braceTime && f.swing.progress < committed {
		f.swing.left = wait*rate + advance
		return
	}
	f.swing.left = min(f.swing.left, braceTime*rate*(1-f.swing.progress)+advance)
}

func (a *Animator) stoppingDistance() float64 {
	speed := a.motion.velocity.Len()
	return speed * speed / (2 * max(-a.motion.acceleration.Dot(a.skid.way), 0.1))
}

// bracedFootfall returns where a foot lands in a skid, from the root, which at its present speed would first travel some way.
func (a *Animator) bracedFootfall(side int, travel float64) geom.Vec {
	s := &a.skid
	scale := a.motion.scale
	lead := 0.0
	if side == s.brace {
		lead = 0.42 * scale / (1 + 2*math.Abs(a.hips.slope))
	}
	ahead := min(travel, a.stoppingDistance()) + lead
	return s.way.Scale(ahead).Add(a.home(side).Flatten(s.way))
}

// drag slides a planted foot along with the body. One that meets a step loses its ground, and lifts.
func (a *Animator) drag(f *foot) {
	pose := &a.in.Pose
	travel := a.motion.velocity.Scale(pose.Time - a.last.Time)
	travel = travel.AddScaled(pose.Up, -travel.Dot(f.normal)/max(f.normal.Dot(pose.Up), leastUpright))
	if a.intrusion(a.soleOn(f.at, f.heading, f.normal), travel.Unit(), a.in.Build.BallToHeel+travel.Len()/a.motion.scale) > 0 {
		return
	}
	f.at = f.at.Add(travel)
	f.hold.wanted = f.hold.wanted.Add(travel)
}
