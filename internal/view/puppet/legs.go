package puppet

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/view/anim"
)

// sole returns the frame of a posed foot, at its ball.
func (s *Poser) sole(side int) anim.Frame {
	leg := &s.rig.Legs[side]
	sole := s.carried(leg.Last(), geom.Vec{})
	sole.At = s.ball(side)
	return sole
}

// ankle returns the end of a leg's two bones. With no foot, that is its sole.
func (s *Poser) ankle(side int) geom.Vec {
	if foot := s.rig.Legs[side].Foot; foot != rigfile.NoBone {
		return s.joint(foot)
	}
	return s.ball(side)
}

func mixFrames(from, to anim.Frame, share float64) anim.Frame {
	turn := mixTurns(orientation(from), orientation(to), share)
	return anim.Frame{At: from.At.Lerp(to.At, share), Forward: rotate(turn, geom.Vec{Z: 1}), Up: rotate(turn, geom.Vec{Y: 1})}
}

// soleFor returns where a foot is to go. It is given the pose of the clips alone.
//
// On the ground a matched stride puts the foot where the gait has planned it, which is what stops it sliding.
// The clip keeps the tilt of a swinging foot, and its lift where that is the higher.
func (s *Poser) soleFor(p *Puppet, side int) anim.Frame {
	gait, footing := &p.guide.Gait, &p.guide.Footing[side]
	up := p.root.Up
	played := s.sole(side)
	planned := s.plannedSole(p, side)
	swinging := (1 - footing.Weight) * s.striding
	follow := max(s.own, footing.Weight, gait.Idle+gait.Walk+gait.Run)
	if !p.matchStride {
		follow = min(follow, 1-s.striding)
		played.At = played.At.AddScaled(up, p.ground[side])
		return mixFrames(played, planned, follow)
	}
	tilted := mixFrames(planned, played, swinging)
	planned.Forward, planned.Up = tilted.Forward, tilted.Up
	planned.At = planned.At.AddScaled(up, swinging*max(0, played.At.Dot(up)-footing.Lift))
	return mixFrames(played, planned, min(follow, 1))
}

// plannedSole fits the guide's foot to the character's.
func (s *Poser) plannedSole(p *Puppet, side int) anim.Frame {
	leg := &s.rig.Legs[side]
	sole := p.guide.Feet[side]
	if leg.Toe == rigfile.NoBone { // a stiff foot would dig its tip in
		sole = mixFrames(p.guide.Toes[side], sole, 0.4)
	}
	sole.At = p.guide.Toes[side].At.Sub(p.root.At)
	// A broad character stands broader than the guide. This much of a difference is let go, so that most stand just where it does.
	const guideSpread = 0.14 // m, at its nominal height
	standing := rigfile.Point(&s.rig.Standing[leg.Last()], leg.Ball)
	spread := math.Abs(standing.X)
	if leg.Foot != rigfile.NoBone { // a whole leg can bring a wide stance in
		spread = min(spread, math.Abs(rigfile.Origin(&s.rig.Standing[leg.Shin]).X))
	}
	wider := max(0, spread*p.height-guideSpread*p.guide.Scale)
	sole.At = sole.At.AddScaled(p.guide.Footing[side].Ground.Right(), wider*float64(2*side-1))
	return sole
}

// ankleFor returns where a leg must end for its sole to be in a frame.
func (s *Poser) ankleFor(side int, sole anim.Frame) geom.Vec {
	now := s.sole(side)
	turn := orientation(sole).Mul(orientation(now).Conjugate())
	return sole.At.Add(rotate(turn, s.ankle(side).Sub(now.At)))
}

// lengths returns those of a leg's two bones. One with no knee has only the first.
func (s *Poser) lengths(side int) (upper, lower float64) {
	leg := &s.rig.Legs[side]
	hip := s.joint(leg.Thigh)
	if leg.Shin == rigfile.NoBone {
		return hip.Dist(s.ankle(side)), 0
	}
	return hip.Dist(s.joint(leg.Shin)), s.joint(leg.Shin).Dist(s.ankle(side))
}

// dropToReach returns how far the hips must sink for a leg to reach its sole, as far as that bears weight.
func (s *Poser) dropToReach(p *Puppet, side int, sole anim.Frame) float64 {
	upper, lower := s.lengths(side)
	length := upper + lower
	toHip := s.joint(s.rig.Legs[side].Thigh).Sub(s.ankleFor(side, sole))
	out := min(toHip.Flatten(p.root.Up).Len(), 0.7*length)
	drop := geom.Clamp(toHip.Dot(p.root.Up)-math.Sqrt(length*length-out*out), 0, 0.7*length)
	if !p.matchStride {
		return drop * max(s.striding, p.guide.Footing[side].Weight)
	}
	return drop * p.guide.Footing[side].Weight
}

// mostStretch is how far past its length a leg may be drawn out to hold its ground, as a share of it.
const mostStretch = 0.5

func (s *Poser) poseLeg(p *Puppet, side int, sole anim.Frame) {
	leg := &s.rig.Legs[side]
	hip, ankle := s.joint(leg.Thigh), s.ankle(side)
	upper, lower := s.lengths(side)
	if upper < 1e-6 {
		return
	}
	goal := hip.Add(s.ankleFor(side, sole).Sub(hip).Limit((1 + mostStretch) * (upper + lower)))
	if leg.Shin == rigfile.NoBone {
		s.move(leg.Thigh, motion(ankle, goal, swing(ankle.Sub(hip), goal.Sub(hip))))
		return
	}
	knee := s.joint(leg.Shin)
	// The knee bends as the clip has it. Where that is nearly straight, it bends toward the toes.
	hinge := ankle.Sub(hip).Unit().Cross(knee.Sub(hip)).AddScaled(sole.Right(), 0.1*upper).UnitOr(p.root.Right())
	solved := anim.Reach(hip, goal, hinge, upper, lower)
	stretch := goal.Sub(solved.End)
	s.moveLimb(motion(hip, hip.AddScaled(stretch, 1.0/3), swing(knee.Sub(hip), solved.Joint.Sub(hip))), leg.Thigh, leg.Shin)

	shinNow := rotate(swing(knee.Sub(hip), solved.Joint.Sub(hip)), ankle.Sub(knee))
	if leg.Foot != rigfile.NoBone {
		stretch = stretch.Scale(2.0 / 3)
	}
	s.move(leg.Shin, motion(s.joint(leg.Shin), solved.Joint.Add(stretch), swing(shinNow, solved.End.Sub(solved.Joint))))
	if leg.Foot == rigfile.NoBone {
		return
	}
	s.move(leg.Foot, motion(s.joint(leg.Foot), goal, orientation(sole).Mul(orientation(s.sole(side)).Conjugate())))
	if leg.Toe != rigfile.NoBone && (p.matchStride || s.striding < 1) {
		flat := p.guide.Footing[side].Weight
		if !p.matchStride {
			flat *= 1 - s.striding
		}
		now := orientation(s.carried(leg.Toe, geom.Vec{}))
		s.move(leg.Toe, motion(s.ball(side), s.ball(side), mixTurns(now, orientation(p.guide.Toes[side]), flat).Mul(now.Conjugate())))
	}
}
