package anim

import (
	"math"

	"example.com/footfall/geom"
)

// foot is one foot, as IK would have it.
type foot struct {
	planted bool
	// at is the ball of the foot, less its lift.
	at      geom.Vec
	heading geom.Vec // level
	normal  geom.Vec
	lift    float64
	pitch   float64 // degrees that the heel is raised, or the toes if it is negative

	// hold is where it stands, or will land. The next two ease toward that foothold's own.
	hold  foothold
	prop  float64
	aside geom.Vec

	swing swing
}

// swing is a foot's way from one foothold to the next.
type swing struct {
	progress  float64 // from 0 to 1
	left      float64 // the share of a cycle until it lands
	fromLift  float64
	fromPitch float64
	low       bool // a quick step to catch the body, with no kick
	dropping  bool // straight down out of the air, rather than on to the next step
}

// committed is the progress past which a foot lands where it planned to, if the leg can still reach it.
const committed = 0.85

// liftOff starts a swing that will last for a share of a cycle.
func (f *foot) liftOff(share float64) {
	f.planted = false
	f.hold = foothold{}
	f.swing = swing{left: share, fromLift: f.lift, fromPitch: f.pitch}
}

// plant locks the foot to its foothold.
func (f *foot) plant() {
	f.planted = true
	f.at = f.hold.at
	f.heading = f.hold.heading
	f.normal = f.hold.normal
	f.lift = 0
	f.prop = f.hold.prop
	f.aside = f.hold.aside
}

// An arc is the shape of a swing, over its progress from 0 to 1.
type arc struct {
	swing
	height float64 // of its peak
	clear  float64 // the height that it gains at once, and keeps until the last, so as not to scuff
	run    float64 // 0 in a walk, 1 in a run
	dwell  float64 // the share at each end for which the foot only rises or falls
	ramp   float64 // the share of the rest, at each end, over which it gains or loses speed
}

func (a *Animator) arcOf(f *foot) arc {
	m := &a.motion
	c := &a.cycle
	if f.swing.dropping {
		return arc{swing: f.swing, ramp: 0.5}
	}
	height := 0.065 + 0.2*m.running() + 0.17*smooth(4, 10, m.pace)
	height *= (1 - 0.6*m.crouched()) / (1 + 2*math.Abs(a.hips.slope)*m.running())
	run := m.running()
	if f.swing.low {
		height, run = 0.07, 0
	}
	// The further the body goes in a swing, the sooner the foot must get going, or the leg could not reach it.
	passed := m.pace * (1 - c.duty) / c.rate
	return arc{
		swing:  f.swing,
		height: height * m.scale,
		clear:  max(0.04*m.scale, min(0.03, height*m.scale)),
		run:    run,
		dwell:  0.07 * (1 - m.running()),
		ramp:   min(0.36/max(passed, 0.1), 0.5),
	}
}

// travelled returns the share of the way that the foot has gone. It leaves and lands at rest on the ground.
func (c *arc) travelled(progress float64) float64 {
	t := geom.Clamp((progress-c.dwell)/(1-2*c.dwell), 0, 1)
	fromEnd := min(t, 1-t)
	share := fromEnd - c.ramp/2
	if fromEnd < c.ramp {
		share = fromEnd * fromEnd / (2 * c.ramp)
	}
	share /= 1 - c.ramp
	if t > 0.5 {
		return 1 - share
	}
	return share
}

// shareBetween returns the share of what remains of the way that is covered between two points of progress.
func (c *arc) shareBetween(from, to float64) float64 {
	done := c.travelled(from)
	if done >= 1 {
		return 1
	}
	return (c.travelled(to) - done) / (1 - done)
}

// lift peaks early, as a heel is kicked up behind.
func (c *arc) lift(progress float64) float64 {
	kick := c.height * math.Sin(math.Pi*math.Pow(progress, 0.75))
	edge := min(1, min(progress, 1-progress)/(c.dwell+0.25*c.ramp))
	return max(kick, c.clear*edge*(2-edge), c.fromLift*smooth(1, 0, progress))
}

// pitch trails the toes at first, and then raises them for the heel to land.
func (c *arc) pitch(progress float64) float64 {
	if c.dropping {
		return c.fromPitch * (1 - progress)
	}
	trail := 50 * c.run * smooth(0, 0.25, progress)
	strike := 14 * smooth(0.55, 0.85, progress) * smooth(1, 0.85, progress)
	return (c.fromPitch+trail)*smooth(0.8, 0.12+0.15*c.run, progress) - strike
}

// swing moves a foot on toward its foothold, by a share of a cycle. Each frame covers a share of what remains,
// so the plan can change at any time without the foot jumping.
func (a *Animator) swing(side int, advance float64) {
	pose := &a.in.Pose
	f := &a.feet[side]
	if a.overtaken(side) {
		f.liftOff(shortestSwing)
		f.swing.low = true
	}
	if a.skid.on {
		a.timeBrace(f, advance)
	}
	f.swing.left -= advance
	target := a.plan(side)
	way := target.Sub(f.at).Flatten(pose.Up)
	farthest := a.fastestFoot() * max(advance/a.cycle.rate, 1e-9)
	if f.hold.found && f.swing.progress < 0.96 {
		// A long way down takes time too.
		drop := f.at.Sub(target).Dot(pose.Up)
		if f.swing.dropping {
			drop += f.lift
		}
		f.swing.left = max(f.swing.left, drop/(0.6*a.fastestFoot())*a.cycle.rate-advance)
	}
	if f.swing.left <= 0 && way.Len() > farthest {
		f.swing.left = advance
	}
	if f.swing.left <= 0 {
		f.plant()
		f.pitch = a.heelRoll(f)
		a.Stepped[side] = !f.swing.dropping
		return
	}

	from := f.swing.progress
	to := from + (1-from)*advance/(f.swing.left+advance)
	arc := a.arcOf(f)
	share := arc.shareBetween(from, to)
	if managed := farthest / (share * way.Len()); managed < 1 {
		// The plan has changed too late for the foot to keep its beat, so the swing takes longer.
		share *= managed
		to = geom.Lerp(from, to, managed)
		f.swing.left += advance * (1 - managed)
	}
	moved := *f
	moved.swing.progress = to
	moved.at = f.at.AddScaled(way, share)
	rise := a.climb(&moved, &arc, target, advance/a.cycle.rate)
	if rise > farthest {
		// A high step is right in front of the toes, so the foot goes straight up until it can get over.
		f.at = f.at.AddScaled(pose.Up, farthest)
		f.swing.left += advance
		return
	}
	*f = moved
	f.at = f.at.AddScaled(pose.Up, rise)
	f.lift = arc.lift(to)
	f.pitch = geom.Lerp(arc.pitch(to), a.heelRoll(f), smooth(0.8, 1, to))
	a.turnToward(f, share)
	if f.swing.dropping {
		a.keepOutOfWall(f)
	}
}

// turnToward turns a swinging foot a share of the way to how it will lie. Until then it lies along the ground that it passes over.
func (a *Animator) turnToward(f *foot, share float64) {
	pose := &a.in.Pose
	passing := pose.Floor
	if ground, ok := a.probeOnce(f.at); ok {
		passing = ground.Normal
	}
	f.normal = f.normal.Lerp(passing, ease(30, a.in.Seconds)).UnitOr(passing)
	heading := pose.Facing
	if f.hold.found {
		heading = f.hold.heading.Flatten(pose.Up).UnitOr(heading)
		f.normal = f.normal.Lerp(f.hold.normal, share).UnitOr(passing)
	}
	f.heading = geom.Toward(f.heading, heading, pose.Up, share*f.heading.Angle(heading)).Apply(f.heading)
	f.prop = geom.Lerp(f.prop, f.hold.prop, share)
	f.aside = f.aside.Lerp(f.hold.aside, share)
}

// overtaken reports whether the body has changed its course so late that a foot's landing would be out of reach.
func (a *Animator) overtaken(side int) bool {
	const reach = 0.6 // m
	f := &a.feet[side]
	if !f.hold.found || f.swing.progress <= committed {
		return false
	}
	m := &a.motion
	fromHips := a.offsetOf(f.hold.at).Sub(f.hold.aside).AddScaled(m.velocity, -f.swing.left/a.cycle.rate)
	fromHips = fromHips.Sub(a.broadening(side, fromHips))
	// The ankle is behind the ball, and it is the ankle that the leg must reach.
	return fromHips.AddScaled(f.hold.heading, -a.in.Build.BallLength*m.scale).Len() > reach*m.scale
}

// fastestFoot returns the greatest level speed of a swinging foot. A steady stride never reaches it.
func (a *Animator) fastestFoot() float64 {
	m := &a.motion
	return (4.5 + 5*a.in.Build.Wider + 2.2*max(m.speed, m.pace)) * m.scale
}

// plan returns where a swinging foot should land. Once that is near, it is a foothold on real ground.
func (a *Animator) plan(side int) (target geom.Vec) {
	const (
		lookAhead = 1.6 // m
		// A foot that finds no ground is held this far from landing.
		holdTime = 0.05 // s
	)
	f := &a.feet[side]
	m := &a.motion
	if f.hold.found && f.swing.progress > committed {
		return f.hold.at
	}
	wanted := a.wantedFootfall(side)
	// The later in the swing, the more it takes to change the plan.
	late := smooth(0.5, 0.9, f.swing.progress)
	moved := wanted.Sub(f.hold.wanted).Flatten(a.in.Pose.Up).Len()
	turned := f.hold.heading.Angle(a.in.Pose.Facing)
	if a.skid.on {
		late /= 4
	}
	if f.hold.found && moved < geom.Lerp(0.02, 0.2, late)*m.scale && turned < geom.Lerp(5, 90, late) {
		return f.hold.at
	}
	f.hold = foothold{}
	if a.offsetOf(wanted).Len() < (lookAhead+a.in.Build.Wider)*m.scale {
		f.hold = a.findFoothold(side, wanted)
	}
	if !f.hold.found {
		f.swing.progress = min(f.swing.progress, committed)
		f.swing.left = max(f.swing.left, holdTime*a.cycle.rate)
		return wanted
	}
	return f.hold.at
}

// wantedFootfall returns where the stride would put a swinging foot down on open ground.
func (a *Animator) wantedFootfall(side int) geom.Vec {
	f := &a.feet[side]
	m := &a.motion
	travel := m.velocity.Scale(f.swing.left / a.cycle.rate)
	switch {
	case f.swing.dropping && f.hold.found:
		return f.hold.wanted
	case f.swing.dropping:
		return a.place(a.offsetOf(f.at).Limit((0.45+a.in.Build.Wider)*m.scale), 0)
	case a.skid.on:
		return a.place(a.bracedFootfall(side, travel.Len()), 0)
	}
	// The foot lands a little less far ahead than it will lift behind, where the heel's rise lengthens the leg.
	lead := m.velocity.Unit().Scale(0.46 * a.cycle.sweep * m.scale)
	return a.place(travel.Add(a.home(side)).Add(lead), 0)
}

// climb returns how far a swinging foot must rise in this frame to clear all that lies ahead, or may come down.
// It follows a string pulled taut over the steps, by taking the steepest line to any later point of the swing.
func (a *Animator) climb(f *foot, arc *arc, target geom.Vec, seconds float64) float64 {
	const (
		samples   = 7
		lookAhead = 1.3 // m
	)
	if seconds == 0 {
		return 0
	}
	progress := f.swing.progress
	left := f.swing.left / a.cycle.rate
	height := a.heightOf(f.at)
	way := target.Sub(f.at).Flatten(a.in.Pose.Up)
	horizon := left * min(1, lookAhead*a.motion.scale/max(way.Len(), 1e-9))

	steepest := math.Inf(-1)
	ground := height
	due := 0.0
	for i := range samples {
		wait := horizon * math.Pow(float64(i)/(samples-1), 1.5)
		then := progress + (1-progress)*wait/left
		share := arc.shareBetween(progress, then)
		ball := a.place(a.offsetOf(f.at).AddScaled(way, share), ground)
		prop := geom.Lerp(f.prop, f.hold.prop, share)
		heelRise := max(0.5*math.Sin(arc.pitch(then)*geom.Radians), math.Tan(prop*geom.Radians))
		if under, ok := a.groundUnderSole(ball, f.heading, heelRise); ok {
			// An edge may lie anywhere since the sample before, so the height is due by then. The lift does part of the work.
			spare := 0.7 * max(0, arc.lift(then)-arc.clear)
			steepest = max(steepest, (under-spare-height)/(due+seconds))
			ground = under
		}
		due = wait
	}
	if f.hold.found {
		return seconds * max(steepest, (a.heightOf(target)-height)/(left+seconds))
	}
	return seconds * max(steepest, (ground-height)/(horizon+seconds))
}
