package anim

import "example.com/footfall/geom"

// poseSkeleton works out every joint. It is the only stage that knows whether IK is on.
func (a *Animator) poseSkeleton() {
	pose := &a.in.Pose
	s := &a.Skeleton
	s.Scale = a.motion.scale
	feet := a.feet
	animated := a.animatedHips()
	pelvis := a.carriedHips().AddScaled(pose.Up, -a.hips.sink)
	s.PelvisShift = pelvis.Sub(animated)
	if !a.in.IK {
		s.PelvisShift = geom.Vec{}
		pelvis = a.levelFeet(&feet, animated)
	}
	a.poseTrunk(pelvis)
	for side := range feet {
		a.poseLeg(side, &feet[side], pelvis)
		s.Arms[side] = a.poseArm(side)
	}
	s.Gait = a.describeGait()
}

// levelFeet puts the feet on a flat floor at the root, as an animation with no IK has them.
// It returns the pelvis, from which the planted ones can be reached.
func (a *Animator) levelFeet(feet *[2]foot, pelvis geom.Vec) geom.Vec {
	up := a.in.Pose.Up
	for side := range feet {
		f := &feet[side]
		f.at = a.place(a.offsetOf(f.at).Sub(f.aside), 0)
		f.normal = up
		f.prop = 0
		if f.planted {
			pelvis = pelvis.AddScaled(up, -max(0, a.shortfall(side, pelvis, a.ankleOf(f).At)))
		}
	}
	return pelvis
}

func (a *Animator) poseTrunk(pelvis geom.Vec) {
	pose := &a.in.Pose
	s := &a.Skeleton
	p := &a.posture
	m := &a.motion
	level := Frame{pelvis, pose.Facing, pose.Up}
	lean := m.lean.Scale(p.leans).AddScaled(a.skid.way, -30*a.skid.weight)
	leanAxis := pose.Up.Cross(lean).UnitOr(level.Right())
	crouch := m.crouch * p.crouches
	standing := 1 - min(crouch, 1)
	bow := 44*crouch + 80*a.landingDip()/m.scale + p.bow*standing
	tilt := p.tilt * standing

	s.Pelvis = level.turned(pose.Up, p.twist).pitched(tilt+0.6*bow).turned(leanAxis, 0.6*lean.Len())
	s.Chest = level.turned(pose.Up, -1.5*p.twist).pitched(tilt+1.1*bow).turned(leanAxis, lean.Len()*(0.4+0.6*standing))
	s.Chest.At = s.Pelvis.Point(0, waistLength*m.scale, 0)
	// The head stays nearly level, to look where the body is going.
	s.Head = level.pitched(0.45*tilt+0.15*bow).turned(leanAxis, 0.3*lean.Len())
	const neckBase = 0.08 // m above the shoulders
	s.Head.At = s.Chest.Point(0, (chestLength+neckBase)*m.scale, 0).AddScaled(s.Head.Up, (neckLength-neckBase)*m.scale)
}

// ankleOf returns a foot's ankle. The foot rolls forward about its ball, and back about its heel.
func (a *Animator) ankleOf(f *foot) Frame {
	scale := a.motion.scale
	sole := a.soleOn(f.at.AddScaled(a.in.Pose.Up, f.lift), f.heading, f.normal)
	pitch := f.pitch
	if f.prop > 0 {
		pitch += max(0, f.prop-max(pitch, 0))
	}
	build := &a.in.Build
	fromPivot := -build.BallLength
	if pitch < 0 {
		sole.At = sole.Point(-build.BallToHeel*scale, 0, 0)
		fromPivot += build.BallToHeel
	}
	sole = sole.pitched(pitch)
	sole.At = sole.Point(fromPivot*scale, build.AnkleHeight*scale, 0)
	return sole
}

func (a *Animator) poseLeg(side int, f *foot, pelvis geom.Vec) {
	pose := &a.in.Pose
	s := &a.Skeleton
	scale := a.motion.scale
	// The knee points between the toes and the chest, and further out in a crouch.
	hinge := f.heading.Add(pose.Facing).Cross(pose.Up).UnitOr(s.Pelvis.Right())
	hinge = geom.Turn(pose.Up, -sign(side)*(4+12*a.motion.crouch)).Apply(hinge)
	ankle := a.ankleOf(f)
	s.Legs[side] = a.clearKnee(side, Reach(a.socket(side, pelvis, ankle.At), ankle.At, hinge, Thigh*scale, Shin*scale))
	s.Splay[side] = a.clearance.splay[side]
	ankle.At = s.Legs[side].End
	s.Feet[side] = ankle

	// The toes lie on the ground under a raised heel, and straighten as the foot leaves it.
	ground := a.soleOn(f.at, f.heading, f.normal)
	straight := smooth(0, 0.12*scale, f.lift)
	if f.pitch < 0 {
		straight = 1
	} else if !a.motion.striding {
		straight = max(straight, a.air.weight)
	}
	s.Toes[side] = Frame{
		At:      ankle.Point(a.in.Build.BallLength*scale, -a.in.Build.AnkleHeight*scale, 0),
		Forward: ground.Forward.Lerp(ankle.Forward, straight).Unit(),
		Up:      ground.Up.Lerp(ankle.Up, straight).Unit(),
	}

	footing := Footing{Ground: ground, Lift: f.lift, Planted: f.planted, Weight: 1}
	switch {
	case !a.motion.striding:
		footing.Weight = s.Footing[side].Weight * (1 - ease(30, a.in.Seconds))
	case f.swing.dropping && !f.planted:
		footing.Weight = f.swing.progress
	case !f.planted:
		footing.Weight = smooth(0.3, 0, min(f.swing.progress, 1-f.swing.progress))
	}
	s.Footing[side] = footing
}

func (a *Animator) poseArm(side int) Limb {
	chest := a.Skeleton.Chest
	arm := a.posture.arms[side]
	scale := a.motion.scale
	shoulder := chest
	shoulder.At = chest.Point(0, (chestLength-0.03)*scale, sign(side)*shoulderSpread*scale)
	upper := shoulder.turned(chest.Forward, -sign(side)*arm.spread).turned(chest.Right(), arm.swing)
	elbow := upper.Point(0, -UpperArm*scale, 0)
	lower := upper.pitched(-arm.bend)
	wrist := a.clearHand(side, shoulder.At, elbow.AddScaled(lower.Up, -Forearm*scale))

	pose := &a.in.Pose
	hold := a.posture.holds[side]
	held := Frame{pose.Feet, pose.Facing, pose.Up}.Point(hold.ahead*scale, hold.height*scale, sign(side)*shoulderSpread*scale)
	return Reach(shoulder.At, wrist.Lerp(held, a.posture.grips), upper.Right().Neg(), UpperArm*scale, Forearm*scale)
}

func (a *Animator) describeGait() Gait {
	c := &a.cycle
	m := &a.motion
	air := &a.air
	moving := (1 - air.weight) * smooth(0.02, 0.6, m.pace)
	g := Gait{
		Phase:  c.phase,
		Duty:   c.duty,
		Speed:  m.pace * m.scale,
		Idle:   1 - air.weight - moving,
		Walk:   moving * (1 - m.running()),
		Run:    moving * m.running(),
		Jump:   air.weight * air.rising,
		Fall:   air.weight * (1 - air.rising),
		Crouch: m.crouched(),
		Skid:   a.skid.weight,
		Move:   air.move,
		Dip:    a.landingDip(),
	}
	if c.stepping {
		g.Rate = c.rate
		g.Stride = m.velocity.Len() / c.rate
	}
	return g
}
