// Package puppet poses a designer's own character. It plays the character's clips in step with the mannequin's
// gait, fills in from the mannequin's pose where there is no clip, and stands its feet where the gait has planned them.
package puppet

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/view/anim"
)

// Puppet is what carries over from one frame to the next. It holds no pose of its own, so assignment is a snapshot.
type Puppet struct {
	// Model is nil while the mannequin is shown.
	Model *rigfile.Model
	// Skeleton is the character's own joints, for the meters, the overlays and the jets.
	Skeleton anim.Skeleton
	// Stepped is whether each foot came down in this frame.
	Stepped [2]bool

	root   anim.Frame
	height float64
	// guide is the pose of a mannequin whose legs are as long as the character's.
	guide       anim.Skeleton
	matchStride bool

	idleTime, jumpTime, fallTime float64
	// cycles counts pairs of steps: the guide's, or with an unmatched stride the clips' own.
	cycles float64
	// duty follows the guide's smoothly, since a sudden stop would otherwise make the clips skip.
	duty float64
	// ground is the height over the root of what lies under each of the clips' own feet.
	ground [2]float64
	// handShift is how far each hand is moved, to keep it out of the level.
	handShift [2]geom.Vec
}

// Input is what one frame reads, beyond what the mannequin's does.
type Input struct {
	anim.Input
	Model       *rigfile.Model
	MatchStride bool
}

// Update runs the gait on an animator, and poses the puppet by it.
func (s *Poser) Update(p *Puppet, animator *anim.Animator, in Input) {
	rig := in.Model.Rig()
	animator.Update(s.guideInput(rig, in.Input))
	if p.Model != in.Model {
		*p = Puppet{Model: in.Model}
	}
	p.root = anim.Frame{At: in.Pose.Feet, Forward: in.Pose.Facing, Up: in.Pose.Up}
	p.height = in.Settings.Body.Height
	p.guide = animator.Skeleton
	p.matchStride = in.MatchStride
	p.advance(rig, in.Seconds)

	s.query.Begin(in.Solids, in.Pose.Time)
	s.playClips(p, rig)
	if !p.matchStride && rig.HasLegs() {
		s.findGround(p, &in.Input)
	}
	s.followGuide(p)
	s.findRoomForHands(p, &in.Input)

	before := p.Skeleton.Footing
	s.measure(p)
	p.Stepped = animator.Stepped
	for side, footing := range p.Skeleton.Footing {
		if !p.matchStride {
			p.Stepped[side] = footing.Planted && !before[side].Planted && p.guide.Gait.Idle < 0.5
		}
	}
}

const dutyRate = 10 // 1/s

// advance moves the clips' clocks on.
func (p *Puppet) advance(rig *rigfile.Rig, seconds float64) {
	gait := &p.guide.Gait
	p.idleTime += seconds
	p.fallTime += seconds
	p.jumpTime += seconds
	// A clip of the air starts again once it has faded out.
	const faded = 0.02
	if gait.Jump < faded {
		p.jumpTime = 0
	}
	if gait.Fall < faded {
		p.fallTime = 0
	}
	if p.matchStride {
		p.duty = geom.Lerp(gait.Duty, p.duty, math.Exp(-dutyRate*seconds))
		p.cycles += math.Remainder(gait.Phase-p.duty/2-p.cycles, 1)
		return
	}
	weights := p.weights(rig)
	var rate, total float64
	for _, g := range [...]rigfile.Gait{rigfile.Walk, rigfile.Run} {
		if m := rig.Motions[g]; m != nil && m.Seconds > 0 {
			rate += weights[g] * float64(max(m.Cycles, 1)) / m.Seconds
			total += weights[g]
		}
	}
	if total > 0 {
		p.cycles += seconds * rate / total
	}
}

// weights returns how much of the pose each gait makes. With an unmatched stride it chooses as a game's
// blend space does: by the speeds of the walk and the run, or else whichever of the two there is.
func (p *Puppet) weights(rig *rigfile.Rig) [rigfile.MotionCount]float64 {
	g := &p.guide.Gait
	weights := [...]float64{g.Idle, g.Walk, g.Run, g.Jump, g.Fall}
	walk, run := rig.Motions[rigfile.Walk], rig.Motions[rigfile.Run]
	var running float64
	switch {
	case p.matchStride && rig.HasLegs() && run == nil && walk != nil && walk.Speed > 0:
		// A character's only stride serves as its run too, until that is far faster than the clip was made for.
		const fromTimes, toTimes = 1.5, 2.5
		kept := g.Run * geom.Clamp((toTimes-g.Speed/p.height/walk.Speed)/(toTimes-fromTimes), 0, 1)
		weights[rigfile.Walk] += kept
		weights[rigfile.Run] -= kept
		return weights
	case p.matchStride && rig.HasLegs() || walk == nil && run == nil:
		return weights
	case walk == nil:
		running = 1
	case run == nil:
	case run.Speed > walk.Speed:
		running = geom.Clamp((g.Speed/p.height-walk.Speed)/(run.Speed-walk.Speed), 0, 1)
	default:
		return weights
	}
	weights[rigfile.Walk], weights[rigfile.Run] = (g.Walk+g.Run)*(1-running), (g.Walk+g.Run)*running
	return weights
}

// timeIn returns the seconds into a gait's clip.
func (p *Puppet) timeIn(gait rigfile.Gait, m *rigfile.Motion) float64 {
	var laps float64
	switch {
	case m.Seconds == 0:
		return 0
	case gait == rigfile.Jump:
		return min(m.From+p.jumpTime, m.To)
	case gait == rigfile.Fall && !m.Loops:
		return min(p.fallTime, m.Seconds)
	case gait == rigfile.Fall:
		laps = p.fallTime / m.Seconds
	case gait == rigfile.Idle || m.Cycles == 0:
		laps = p.idleTime / m.Seconds
	default:
		laps = (p.cycles + m.MidStance) / float64(m.Cycles)
	}
	return (laps - math.Floor(laps)) * m.Seconds
}

// findGround is the IK of an unmatched stride. Its feet go wherever the clips put them, so it can only raise or lower them there.
func (s *Poser) findGround(p *Puppet, in *anim.Input) {
	const settleRate = 40 // 1/s
	for side := range p.ground {
		goal := 0.0
		if in.IK && in.Pose.Grounded {
			ball := s.ball(side)
			// Some clips put a foot through their own floor.
			goal = s.groundUnder(p, ball) - min(0, ball.Dot(p.root.Up))
		}
		p.ground[side] = geom.Lerp(goal, p.ground[side], math.Exp(-settleRate*in.Seconds))
	}
}

// groundUnder returns the height over the root of the ground at an offset from it, or 0 if there is none within reach.
func (s *Poser) groundUnder(p *Puppet, offset geom.Vec) float64 {
	reach := max(0.6*s.rig.Hips.Y, 0.25) * p.height
	up := p.root.Up
	hit, found := s.query.Ray(p.root.At.Add(offset.Flatten(up)).AddScaled(up, reach), up.Scale(-2*reach), nil)
	if !found || hit.Fraction == 0 {
		return 0
	}
	return reach * (1 - 2*hit.Fraction)
}
