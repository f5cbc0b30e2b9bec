package anim

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// Input is what one frame of animation reads.
type Input struct {
	Pose     engine.Pose
	Seconds  float64 // since the last frame
	Solids   *collision.World
	Settings *movement.Settings
	IK       bool
}

// Animator keeps one mannequin's motion from frame to frame. The zero value is ready.
type Animator struct {
	Skeleton Skeleton
	// SoleGap is the height of the lower sole over the ground beneath it: negative
	// when sunk, and infinite over nothing.
	SoleGap float64
	// Standing is whether the body is on the ground, with ground under both feet.
	Standing bool
	// Stepped is whether each foot came down in this frame's stride.
	Stepped [2]bool

	in      Input
	last    engine.Pose
	started bool
	query   collision.Query
	scale   float64
	crouch  float64 // 0 standing, 1 at the usual crouch

	gait gait
	feet [2]foot

	floor             geom.Vec // a point at the height that the hips ride above
	slope             float64  // of the ground along the way, smoothed
	dip, dipAt        float64  // a landing's depth, and the seconds since
	airborne          float64  // 0 to 1
	dashing, boosting float64  // 0 to 1: the abilities' poses, over the stride
	pace              float64  // level speed, smoothed
	lean              geom.Vec // level; its length is in degrees
}

// Planted reports whether a foot is bearing weight.
func (a *Animator) Planted(side int) bool { return a.feet[side].planted }

// Update poses the skeleton for a frame.
func (a *Animator) Update(in Input) {
	a.in = in
	pose := &a.in.Pose
	a.query.Begin(in.Solids, pose.Time)
	a.scale = in.Settings.Body.Height / NominalHeight
	standingEye := in.Settings.Body.Height - 0.35*pose.Radius
	a.crouch = geom.Clamp((standingEye-pose.EyeHeight)/(0.66*a.scale), 0, 1.25)
	if !a.started || pose.Cuts != a.last.Cuts {
		a.reset()
	}
	a.Stepped = [2]bool{}
	a.rideBases()
	a.easeBody()
	if pose.Grounded {
		a.stride()
	} else {
		a.hang()
	}
	hips := a.hipHeight()
	a.placeFeet(hips)
	a.poseBody(a.lowerToReach(hips))
	a.measureSoles()
	a.last = *pose
}

func (a *Animator) reset() {
	pose := &a.in.Pose
	*a = Animator{in: a.in, last: *pose, started: true, query: a.query, scale: a.scale, crouch: a.crouch, floor: pose.Feet}
	for side := range a.feet {
		a.feet[side] = foot{planted: pose.Grounded, toe: pose.Feet.Add(a.home(side)), heading: pose.Facing}
	}
}

// rideBases moves what is fixed to the ground with whatever that ground has done.
func (a *Animator) rideBases() {
	pose := &a.in.Pose
	carry := func(h collision.Handle, p geom.Vec) geom.Vec {
		base := a.in.Solids.Solid(h)
		if base == nil {
			return p
		}
		return base.Carry(p, a.last.Time, pose.Time).AddScaled(base.Belt.Flatten(pose.Floor), pose.Time-a.last.Time)
	}
	a.floor = carry(pose.Base, a.floor)
	for side := range a.feet {
		f := &a.feet[side]
		if !f.planted {
			f.toe = f.toe.Add(pose.Feet.Sub(a.last.Feet))
			continue
		}
		on := f.on
		if !f.supported {
			on = pose.Base
		}
		toe := carry(on, f.toe)
		f.heading = carry(on, f.toe.Add(f.heading)).Sub(toe).Flatten(pose.Up).UnitOr(pose.Facing)
		f.toe = toe
	}
}

// easeBody smooths the speeds and leans that the pose is made from.
func (a *Animator) easeBody() {
	pose, dt := &a.in.Pose, a.in.Seconds
	level := pose.Velocity.Flatten(pose.Up)
	a.pace += (level.Len()/a.scale - a.pace) * ease(14, dt)
	goal := level.Scale(1.7 / a.scale).Limit(18)
	if dt > 0 {
		goal = goal.Add(level.Sub(a.last.Velocity.Flatten(pose.Up)).Scale(0.22 / dt).Limit(11))
	}
	a.lean = a.lean.Lerp(goal, ease(10, dt)).Flatten(pose.Up)
	blend := func(weight *float64, on bool, rise, fall float64) {
		if on {
			*weight += (1 - *weight) * ease(rise, dt)
		} else {
			*weight -= *weight * ease(fall, dt)
		}
	}
	blend(&a.airborne, !pose.Grounded, 14, 14)
	blend(&a.dashing, pose.Tags.Has(movement.TagDashing), 40, 9)
	blend(&a.boosting, pose.Tags.Has(movement.TagDoubleJumping), 30, 7)
	a.dipAt += dt
	if fall := -a.last.Velocity.Dot(pose.Up); !pose.Grounded {
		a.gait.impact = max(0, fall, -pose.Velocity.Dot(pose.Up), a.gait.impact*(1-ease(8, dt)))
	} else if !a.last.Grounded {
		a.dip, a.dipAt = min(0.022*a.gait.impact, 0.26*a.scale), 0
	}
}

// landingDip returns how far the knees have given after a landing.
func (a *Animator) landingDip() float64 {
	const deepestAt = 0.07 // s
	t := a.dipAt / deepestAt
	return a.dip * t * math.Exp(1-t) * (1 - 0.6*min(a.crouch, 1))
}

func (a *Animator) poseBody(hips float64) {
	pose, s, k := &a.in.Pose, &a.Skeleton, a.scale
	s.Scale = k
	upright := Frame{pose.Feet.AddScaled(pose.Up, hips), pose.Facing, pose.Up}
	upright.At = upright.Point(-0.17*a.crouch*k, 0, 0)
	// How far the right foot leads the left drives the twist and the arms.
	lead := geom.Clamp(a.feet[1].toe.Sub(a.feet[0].toe).Dot(pose.Facing)/k, -1, 1) * (1 - max(a.dashing, a.boosting))
	leanAxis := pose.Up.Cross(a.lean).UnitOr(upright.Right())
	bow := 44*a.crouch + 70*a.landingDip()/k + (22*a.dashing-14*a.boosting)*(1-min(a.crouch, 1))
	s.Pelvis = upright.turned(pose.Up, 7*lead).pitched(0.6*bow).turned(leanAxis, 0.5*a.lean.Len())
	s.Chest = upright.turned(pose.Up, -11*lead).pitched(1.1*bow).turned(leanAxis, a.lean.Len()*(1-0.6*min(a.crouch, 1)))
	s.Chest.At = s.Pelvis.Point(0, waistLength*k, 0)
	s.Head = upright.pitched(0.15*bow).turned(leanAxis, 0.3*a.lean.Len())
	s.Head.At = s.Chest.Point(0, (chestLength+0.08)*k, 0).AddScaled(s.Head.Up, (neckLength-0.08)*k)
	for side := range s.Legs {
		f := &a.feet[side]
		hinge := f.heading.Add(pose.Facing).Cross(pose.Up).UnitOr(upright.Right())
		hinge = geom.Turn(pose.Up, -sign(side)*(4+12*a.crouch)).Apply(hinge)
		s.Legs[side] = Reach(a.socket(side, hips), f.ankle.At, hinge, Thigh*k, Shin*k)
		s.Feet[side] = Frame{s.Legs[side].End, f.ankle.Forward, f.ankle.Up}
		s.Toes[side] = Frame{s.Feet[side].Point(BallLength*k, -AnkleHeight*k, 0), f.ankle.Forward, f.ankle.Up}
		s.Footing[side] = Footing{Ground: Frame{f.toe, f.heading, f.normal}, Lift: f.lift, Planted: f.planted}
		s.Arms[side] = a.arm(side, -sign(side)*lead)
	}
}

// arm swings forward by swing, from -1 to 1.
func (a *Animator) arm(side int, swing float64) Limb {
	chest, k := a.Skeleton.Chest, a.scale
	run, crouch := smooth(0.5, 5, a.pace), min(a.crouch, 1)
	shoulder := Frame{chest.Point(0, (chestLength-0.03)*k, sign(side)*shoulderSpread*k), chest.Forward, chest.Up}
	// A dash sweeps the arms straight back, and a double jump presses them down and out.
	straight := 1 - 0.85*max(a.dashing, a.boosting)
	spread := 5 + 5*run + 26*a.airborne*(1-a.dashing) + 8*a.dashing + 10*a.boosting
	upper := shoulder.pitched(-swing*(30+26*run)+14*run-32*crouch+28*a.dashing+16*a.boosting).turned(chest.Forward, -sign(side)*spread)
	elbow := upper.Point(0, -UpperArm*k, 0)
	lower := upper.pitched(-straight * max(12+72*run+14*swing*run, 62*crouch, 50*a.airborne))
	return Limb{shoulder.At, elbow, elbow.AddScaled(lower.Up, -Forearm*k)}
}
