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
	planned := plannedSole(p, side)
	swinging := (1 - footing.Weight) * s.striding
	follow := max(s.own, footing.Weight, gait.Idle+gait.Walk+gait.Run)
	if !p.matchStride {
		follow = min(follow, 1-s.striding)
		played.At = played.At.AddScaled(up, p.ground[side])
		return mixFrames(played, planned, follow)
	}
	tilted := mixFrames(planned, played, swinging)
	planned.Forward, planned.Up = tilted.Forward, tilted.Up
	const mostExtraLift = 0.25 // m, at the guide's nominal height
	planned.At = planned.At.AddScaled(up, swinging*geom.Clamp(played.At.Dot(up)-footing.Lift, 0, mostExtraLift*p.guide.Scale))
	return mixFrames(played, planned, min(follow, 1))
}

// plannedSole returns the guide's foot, at its ball and measured from the root.
func plannedSole(p *Puppet, side int) anim.Frame {
	sole := p.guide.Feet[side]
	sole.At = p.guide.Toes[side].At
	if footing := &p.guide.Footing[side]; footing.Planted { // even if the guide's own leg has fallen short
		sole.At = footing.Ground.At
	}
	sole.At = sole.At.Sub(p.root.At)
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
	deepest := 0.7 * length
	if lower == 0 { // a leg with no knee slides at the hip instead, and spares its body the jolt
		deepest /= 2
	}
	drop := geom.Clamp(toHip.Dot(p.root.Up)-math.Sqrt(length*length-out*out), 0, deepest)
	if !p.matchStride {
		return drop * max(s.striding, p.guide.Footing[side].Weight)
	}
	return drop * p.guide.Footing[side].Weight
}

// stretchAllowed returns how far past its length a leg may be drawn out, as a share of it. Only a foot that must hold
// its ground has any need, and one that swings falls short instead.
func stretchAllowed(footing *anim.Footing, leg *rigfile.Leg) float64 {
	switch {
	case footing.Planted:
		return math.Inf(1)
	case leg.Shin == rigfile.NoBone: // it slides at the hip
		return geom.Lerp(0.5, 3, footing.Weight)
	}
	return 0.5 * math.Pow(footing.Weight, 16) // which is nothing until the foot is all but down
}

// kneeHinge returns the axis about which a knee bends: the clips', or as far as the pose is the guide's, the guide's.
func (s *Poser) kneeHinge(p *Puppet, side int, sole anim.Frame) geom.Vec {
	// A leg that is nearly straight has no axis of its own, and bends toward its toes.
	axisOf := func(l anim.Limb) geom.Vec {
		thigh := l.Joint.Sub(l.Root).Unit()
		return l.End.Sub(l.Root).Unit().Cross(thigh).AddScaled(sole.Right(), 0.1).UnitOr(p.root.Right())
	}
	leg := &s.rig.Legs[side]
	played := anim.Limb{Root: s.joint(leg.Thigh), Joint: s.joint(leg.Shin), End: s.ankle(side)}
	return axisOf(played).Lerp(axisOf(p.guide.Legs[side]), s.own).UnitOr(p.root.Right())
}

func (s *Poser) poseLeg(p *Puppet, side int, sole anim.Frame) {
	leg := &s.rig.Legs[side]
	hip, ankle := s.joint(leg.Thigh), s.ankle(side)
	upper, lower := s.lengths(side)
	if upper < 1e-6 {
		return
	}
	longest := (1 + stretchAllowed(&p.guide.Footing[side], leg)) * (upper + lower)
	goal := hip.Add(s.ankleFor(side, sole).Sub(hip).Limit(longest))
	if leg.Shin == rigfile.NoBone {
		s.move(leg.Thigh, motion(ankle, goal, swing(ankle.Sub(hip), goal.Sub(hip))))
		return
	}
	knee := s.joint(leg.Shin)
	solved := anim.Reach(hip, goal, s.kneeHinge(p, side, sole), upper, lower).Splayed(side, (1-s.own)*p.guide.Splay[side])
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
