package puppet

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/view/anim"
)

func (s *Poser) hand(side int) geom.Vec {
	arm := &s.rig.Arms[side]
	return rigfile.Point(&s.matrices[arm.Last()], arm.Hand)
}

// poseArm points an arm as the guide's points, as far as the pose is the guide's.
func (s *Poser) poseArm(side int, guide *anim.Limb) {
	arm := &s.rig.Arms[side]
	if arm.Upper == rigfile.NoBone || s.own < 1e-4 {
		return
	}
	aim := func(bone int, end, along geom.Vec) mgl64.Mat4 {
		at := s.joint(bone)
		return motion(at, at, mixTurns(mgl64.QuatIdent(), swing(end.Sub(at), along), s.own))
	}
	if arm.Fore == rigfile.NoBone {
		s.move(arm.Upper, aim(arm.Upper, s.hand(side), guide.End.Sub(guide.Root)))
		return
	}
	s.moveLimb(aim(arm.Upper, s.joint(arm.Fore), guide.Joint.Sub(guide.Root)), arm.Upper, arm.Fore)
	s.move(arm.Fore, aim(arm.Fore, s.hand(side), guide.End.Sub(guide.Joint)))
}

// findRoomForHands works out how far each posed hand must move. Long arms would otherwise go into the floor in
// a crouch, and into the wall on a ladder.
func (s *Poser) findRoomForHands(p *Puppet, in *anim.Input) {
	const room = 0.03 // of the character's height
	for side, arm := range s.rig.Arms {
		if arm.Upper == rigfile.NoBone || !in.IK {
			p.handShift[side] = geom.Vec{}
			continue
		}
		shoulder, hand := p.root.At.Add(s.joint(arm.Upper)), p.root.At.Add(s.hand(side))
		p.handShift[side] = anim.Dodge(&s.query, shoulder, hand, room*p.height, p.handShift[side], in.Seconds)
	}
}

// shiftHands swings each arm about its shoulder until the hand has gone as far as it must, along the way that it must.
// A hand that hangs into the floor goes out to the side, and one that reaches into a wall goes up or down it.
func (s *Poser) shiftHands(p *Puppet) {
	for side, arm := range s.rig.Arms {
		shift := p.handShift[side]
		if arm.Upper == rigfile.NoBone || shift.Len() < 1e-4 {
			continue
		}
		shoulder := s.joint(arm.Upper)
		now := s.hand(side).Sub(shoulder)
		way := shift.Unit()
		along := geom.Clamp(now.Dot(way)+shift.Len(), -now.Len(), now.Len())
		// The lean to the side settles which way an arm goes that points straight at the obstacle.
		outward := p.root.Right().Scale(float64(2*side-1) * shift.Len())
		across := now.Add(outward).Flatten(way).UnitOr(way.Perpendicular())
		goal := way.Scale(along).AddScaled(across, math.Sqrt(max(0, now.Dot(now)-along*along)))
		s.moveLimb(motion(shoulder, shoulder, swing(now, goal)), arm.Upper, arm.Last())
	}
}
