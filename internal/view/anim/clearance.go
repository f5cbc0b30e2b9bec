package anim

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// clearance is how the knees and the hands keep out of the level. Like the feet's search for ground, it is part of IK.
type clearance struct {
	splay     [2]float64 // degrees by which each knee is turned out
	handShift [2]geom.Vec
}

// A limb gets out of the way at once, and comes back at leisure, so that it does not flap from one step to the next.
const (
	dodgeRate = 100 // 1/s
	relaxRate = 7   // 1/s
)

// Splayed returns a leg with its knee turned out to the side by some degrees, about the line from the hip to the ankle.
func (l Limb) Splayed(side int, degrees float64) Limb {
	axis := l.End.Sub(l.Root).Unit()
	l.Joint = l.Root.Add(geom.Turn(axis, sign(side)*degrees).Apply(l.Joint.Sub(l.Root)))
	return l
}

// clearKnee returns a leg with its knee turned out as far as it takes to miss a step or a wall.
func (a *Animator) clearKnee(side int, leg Limb) Limb {
	splay := &a.clearance.splay[side]
	goal := 0.0
	if a.in.IK {
		goal = a.splayNeeded(side, leg)
	}
	rate := float64(relaxRate)
	changesSide := math.Signbit(goal) != math.Signbit(*splay) && goal != 0
	if changesSide || math.Abs(goal) > math.Abs(*splay) {
		rate = dodgeRate
	}
	*splay = geom.Lerp(*splay, goal, ease(rate, a.in.Seconds))
	return leg.Splayed(side, *splay)
}

// splays is the turns to try, in degrees, with the most natural first. A knee turns in only from a step at its side.
var splays = [...]float64{0, 10, 20, -10, 30, 40, -20, 50, -30, 60, -40, 70, 80, -55}

// splayNeeded returns the least turn that gives a knee room, or if none does, the one that gives it the most.
func (a *Animator) splayNeeded(side int, leg Limb) (best float64) {
	// room is more than a knee's radius, so that it starts to turn before it touches.
	const room = 0.07 // m
	radius := room * a.motion.scale
	most := 0.0
	for _, degrees := range splays {
		knee := leg.Splayed(side, degrees).Joint
		shin := knee.Lerp(leg.End, 0.5)
		share := min(a.shareClear(leg.Root, knee, radius), a.shareClear(leg.Root, shin, radius))
		if share == 1 {
			return degrees
		}
		if share > most {
			most = share
			best = degrees
		}
	}
	return best
}

// shareClear returns the share of the way from one point to another that a ball can go.
func (a *Animator) shareClear(from, to geom.Vec, radius float64) float64 {
	if hit, blocked := a.query.Cast(collision.Capsule{A: from, B: from, Radius: radius}, to.Sub(from), nil); blocked {
		return hit.Fraction
	}
	return 1
}

// Dodge returns how far a hand must be moved to keep some room from whatever lies between it and its shoulder.
// It is given the answer of the frame before, from which it eases.
func Dodge(query *collision.Query, shoulder, hand geom.Vec, room float64, before geom.Vec, seconds float64) geom.Vec {
	var goal geom.Vec
	hit, blocked := query.Cast(collision.Capsule{A: shoulder, B: shoulder, Radius: room}, hand.Sub(shoulder), nil)
	if blocked && startedClear(&hit) {
		goal = hit.Normal.Scale(max(0, room-hand.Sub(hit.Point).Dot(hit.Normal)))
	}
	if goal.Len() > before.Len() {
		return before.Lerp(goal, ease(dodgeRate, seconds))
	}
	return before.Lerp(goal, ease(2*relaxRate, seconds))
}

// clearHand returns where a free hand goes to stay out of a wall or a step.
func (a *Animator) clearHand(side int, shoulder, wrist geom.Vec) geom.Vec {
	const room = 0.07 // m
	if !a.in.IK {
		return wrist
	}
	shift := &a.clearance.handShift[side]
	*shift = Dodge(&a.query, shoulder, wrist, room*a.motion.scale, *shift, a.in.Seconds)
	return wrist.Add(*shift)
}

// keepOutOfWall draws back a foot that its posture would put into a wall ahead.
func (a *Animator) keepOutOfWall(f *foot) {
	up := a.in.Pose.Up
	ankle := a.ankleOf(f)
	scale := a.motion.scale
	build := &a.in.Build
	ball := ankle.Point(build.BallLength*scale, -build.AnkleHeight*scale, 0)
	toe := ball.AddScaled(ankle.Forward, (build.BallToToe+swingRoom)*scale)
	heel := ball.AddScaled(ankle.Forward, -build.BallToHeel*scale)
	var retreat geom.Vec
	for _, point := range [...]geom.Vec{toe, heel} {
		out := a.offsetOf(point)
		wall, ok := a.query.Ray(point.Sub(out), out, nil)
		if !ok || !startedClear(&wall) || wall.Normal.Dot(up) > leastUpright {
			continue
		}
		if back := wall.Normal.Scale(wall.Point.Sub(point).Dot(wall.Normal)).Flatten(up); back.Len() > retreat.Len() {
			retreat = back
		}
	}
	f.at = f.at.Add(retreat)
}
