package anim

import (
	"cmp"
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
	// Build is that of the character which is to follow the gait. The zero value means the mannequin's.
	Build Build
}

// Animator keeps one mannequin's motion from frame to frame. The zero value is ready.
//
// It always plans the feet on the real ground, and only the last stage, which poses the skeleton,
// asks whether IK is on. So two panes that differ in IK keep in step.
type Animator struct {
	Skeleton Skeleton
	// Stepped is whether each foot came down in this frame's stride.
	Stepped [2]bool

	in      Input
	last    engine.Pose
	started bool
	query   collision.Query

	motion  motion
	cycle   cycle
	skid    skid
	air     air
	feet    [2]foot
	hips    hips
	posture posture

	clearance clearance
}

// motion is what the body is doing, as the animation reads it.
type motion struct {
	scale        float64  // the body's height over NominalHeight
	crouch       float64  // 0 standing, 1 at the usual crouch
	velocity     geom.Vec // level
	acceleration geom.Vec // level, and smoothed
	speed        float64  // level, as if the body were of nominal height
	pace         float64  // the same, smoothed
	lean         geom.Vec // level; its length is in degrees
	// striding is whether the feet carry the body. They do not in the air, a dash or a slide.
	striding bool
}

// Update poses the skeleton for a frame.
func (a *Animator) Update(in Input) {
	a.in = in
	a.in.Build = cmp.Or(in.Build, Mannequin)
	a.query.Begin(in.Solids, in.Pose.Time)
	if !a.started || in.Pose.Cuts != a.last.Cuts {
		a.reset()
	}
	a.Stepped = [2]bool{}
	wasStriding := a.motion.striding
	a.readMotion()
	a.expectProbes()
	a.rideSolids()
	a.followGround()
	a.watchForSkid()
	a.watchAir(wasStriding)
	if a.motion.striding {
		a.stride(wasStriding)
		a.easePosture(a.stridePosture(), ease(stridePostureRate, in.Seconds))
	} else {
		a.holdPosture()
	}
	a.lowerHipsToReach()
	a.poseSkeleton()
	a.last = in.Pose
}

// reset stands the body where it is, with no memory of how it came there.
func (a *Animator) reset() {
	pose := a.in.Pose
	*a = Animator{in: a.in, last: pose, started: true, query: a.query}
	a.readMotion()
	a.air.sinceLaunch = math.Inf(1)
	a.easePosture(a.stridePosture(), 1)
	for side := range a.feet {
		f := &a.feet[side]
		f.at = pose.Feet.Add(a.home(side))
		f.heading = pose.Facing
		f.normal = pose.Up
		if !a.motion.striding {
			continue
		}
		f.hold = a.findFoothold(side, f.at)
		if f.hold.found {
			f.plant()
		}
	}
	a.hips.floor = pose.Feet.AddScaled(pose.Up, a.lowerFoot())
	a.hips.sway = a.swayGoal()
}

func (a *Animator) readMotion() {
	pose := &a.in.Pose
	m := &a.motion
	dt := a.in.Seconds
	height := a.in.Settings.Body.Height
	m.scale = height / NominalHeight
	standingEye := height - 0.35*pose.Radius
	m.crouch = geom.Clamp((standingEye-pose.EyeHeight)/(0.66*m.scale), 0, 1.25)
	m.striding = pose.Grounded && !pose.Tags.Has(posedMoves)

	m.velocity = pose.Velocity.Flatten(pose.Up)
	m.speed = m.velocity.Len() / m.scale
	m.pace += (m.speed - m.pace) * ease(14, dt)
	if dt > 0 {
		change := pose.Velocity.Sub(a.last.Velocity).Flatten(pose.Up)
		m.acceleration = m.acceleration.Lerp(change.Scale(1/dt), ease(40, dt))
	}
	// The body leans into its speed, and further into a change of speed.
	lean := m.velocity.Scale(1.7 / m.scale).Limit(16).Add(m.acceleration.Scale(0.22).Limit(11))
	m.lean = m.lean.Lerp(lean, ease(12, dt)).Flatten(pose.Up)
}

// expectProbes gathers the solids round the body once, for all of the frame's rays.
func (a *Animator) expectProbes() {
	feet := a.in.Pose.Feet
	a.query.Expect(geom.Span(feet, feet).Grow((0.9 + a.in.Build.Wider) * a.motion.scale))
}

// rideSolids moves whatever is fixed to the ground by as much as that ground has moved.
func (a *Animator) rideSolids() {
	pose := &a.in.Pose
	base := a.rideOn(pose.Base, pose.Floor)
	a.hips.floor = base.point(a.hips.floor)
	for side := range a.feet {
		f := &a.feet[side]
		ride := base
		if f.hold.found {
			ride = a.rideOn(f.hold.solid, f.hold.normal)
			f.hold.at = ride.point(f.hold.at)
			f.hold.wanted = ride.point(f.hold.wanted)
			f.hold.heading = ride.turn.Apply(f.hold.heading)
			f.hold.normal = ride.turn.Apply(f.hold.normal)
		}
		f.at = ride.point(f.at)
		f.heading = ride.turn.Apply(f.heading).Flatten(pose.Up).UnitOr(pose.Facing)
		f.normal = ride.turn.Apply(f.normal)
	}
}

// A ride is how a solid's surface has moved since the last frame. The zero value is standing still.
type ride struct {
	turn  geom.Rotation
	shift geom.Vec
}

func (r ride) point(p geom.Vec) geom.Vec { return r.turn.Apply(p).Add(r.shift) }

func (a *Animator) rideOn(handle collision.Handle, normal geom.Vec) ride {
	solid := a.in.Solids.Solid(handle)
	if solid == nil || !solid.Carries() {
		return ride{}
	}
	before, now := solid.PoseAt(a.last.Time), solid.PoseAt(a.in.Pose.Time)
	turn := before.Rotation.Inverse().Then(now.Rotation)
	belt := solid.Belt.Flatten(normal).Scale(a.in.Pose.Time - a.last.Time)
	return ride{turn, now.At.Sub(turn.Apply(before.At)).Add(belt)}
}

// offsetOf returns where a point is from the root, on the level.
func (a *Animator) offsetOf(p geom.Vec) geom.Vec { return p.Sub(a.in.Pose.Feet).Flatten(a.in.Pose.Up) }

// heightOf returns how far a point is above the root.
func (a *Animator) heightOf(p geom.Vec) float64 { return p.Sub(a.in.Pose.Feet).Dot(a.in.Pose.Up) }

// place returns the point at a level offset from the root, and a height above it.
func (a *Animator) place(offset geom.Vec, height float64) geom.Vec {
	return a.in.Pose.Feet.Add(offset).AddScaled(a.in.Pose.Up, height)
}

// crouched returns the crouch, from 0 to 1.
func (m *motion) crouched() float64 { return min(m.crouch, 1) }

// pendulum returns how long a leg takes to swing, as a share of the usual time. A short leg patters, and so keeps up
// a walk for longer. A giant is given no more time, since its capsule starts and stops as quickly as any.
func (m *motion) pendulum() float64 { return math.Sqrt(min(m.scale, 1)) }

// running is 0 in a walk and 1 in a run.
func (m *motion) running() float64 { return smooth(1.8, 3.4, m.pace*m.pendulum()) }
