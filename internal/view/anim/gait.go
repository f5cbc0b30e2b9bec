package anim

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// gait is the rhythm of the stride.
type gait struct {
	phase   float64 // the left foot lands at 0, and the right at 0.5
	walking bool
	impact  float64 // speed of the fall, for the landing
}

// foot is one foot's place in the stride. The stride moves it on the level only;
// placeFeet gives it a height.
type foot struct {
	planted bool
	toe     geom.Vec
	heading geom.Vec
	lift    float64 // above the ground
	pitch   float64 // degrees that the heel is raised about the toe

	swing      float64  // 0 to 1
	swingPhase float64  // the share of a cycle that this swing takes
	from, to   geom.Vec // the swing's ends, from the root
	fromPitch  float64

	supported bool // by ground within reach
	on        collision.Handle
	ground    float64 // height of that ground over the root
	normal    geom.Vec
	tilt      float64  // the pitch that the ground allows
	fromPoint geom.Vec // where the swing began, at the ground's height
	ankle     Frame
}

// rhythm is the stride that suits a speed.
type rhythm struct {
	rate   float64  // cycles a second
	duty   float64  // the share of a cycle for which a foot is planted
	sweep  geom.Vec // how far the body travels over a planted foot
	height float64  // of a swinging foot
}

// skim is how near the ground one foot always stays. A run then has no flight,
// and the sole gap meter shows faults, not strides.
const skim = 0.008 // m

func (a *Animator) rhythm() rhythm {
	pose := &a.in.Pose
	velocity := pose.Velocity.Flatten(pose.Up)
	speed, crouch := velocity.Len()/a.scale, min(a.crouch, 1)
	longest := (0.92 - 0.3*crouch) / (1 + 0.9*math.Abs(a.slope))
	r := rhythm{rate: min(1.15+0.19*speed, 1.7+0.09*speed, 4.5) * (1 + 0.3*crouch + 0.35*math.Abs(a.slope))}
	if speed < 0.3 {
		r.rate = 2 // shuffling the feet back under a body that has stopped
	}
	r.duty = geom.Clamp(longest*r.rate/max(speed, 1e-3), 0.02, 0.58)
	r.sweep = velocity.Scale(r.duty / r.rate).Limit(longest * a.scale)
	r.height = geom.Lerp(0.06, 0.36, smooth(0.5, 8, speed)) * (1 - 0.6*crouch) * a.scale
	return r
}

// home returns where a toe rests, from the root.
func (a *Animator) home(side int) geom.Vec {
	pose, still := &a.in.Pose, 1-smooth(0, 2, a.pace)
	ahead := (0.12+0.05*sign(side))*still - 0.06*(1-still)*min(a.crouch, 1)
	return Frame{Forward: pose.Facing, Up: pose.Up}.Point(ahead*a.scale, 0, sign(side)*(0.085+0.035*still)*a.scale)
}

// offset returns where a toe is from the root, on the level.
func (a *Animator) offset(f *foot) geom.Vec { return f.toe.Sub(a.in.Pose.Feet).Flatten(a.in.Pose.Up) }

// astray returns how far a planted foot is from resting, as a share of what is tolerated.
func (a *Animator) astray(side int) float64 {
	f := &a.feet[side]
	return max(a.offset(f).Dist(a.home(side))/(0.16*a.scale), f.heading.Angle(a.in.Pose.Facing)/40)
}

// stride runs the gait on the ground.
func (a *Animator) stride() {
	g, r := &a.gait, a.rhythm()
	moving := r.sweep.Len() > 0.01
	if !a.last.Grounded {
		g.walking = false
		for side := range a.feet {
			a.plant(&a.feet[side])
		}
	}
	if !moving && a.feet[0].planted && a.feet[1].planted && max(a.astray(0), a.astray(1)) < 1 {
		g.walking = false
	} else if !g.walking {
		// Set off with the foot that has further to go.
		g.walking, g.phase = true, 0.6
		if a.offset(&a.feet[1]).Dist(a.home(1).Add(r.sweep)) > a.offset(&a.feet[0]).Dist(a.home(0).Add(r.sweep)) {
			g.phase = 0.1
		}
	}
	advance := 0.0
	if g.walking {
		advance = r.rate * a.in.Seconds
		g.phase = math.Mod(g.phase+advance, 1)
	}
	for side := range a.feet {
		a.moveFoot(side, r, advance, moving)
	}
}

func (a *Animator) moveFoot(side int, r rhythm, advance float64, moving bool) {
	f := &a.feet[side]
	if !f.planted {
		f.swing += advance / f.swingPhase
		a.swingFoot(side, r)
		return
	}
	phase := a.phaseOf(side)
	due := a.gait.walking && phase >= r.duty && phase < max(0.85, r.duty+advance) && (moving || a.astray(side) > 0.5)
	if tooFar := a.offset(f).Len() > 0.6*a.scale; due || tooFar {
		a.lift(side)
		a.swingFoot(side, r)
		return
	}
	behind := -a.offset(f).Dot(f.heading) / a.scale
	f.lift, f.pitch = 0, max(52*smooth(-0.02, 0.5, behind), 16*min(a.crouch, 1))
}

func (a *Animator) phaseOf(side int) float64 { return math.Mod(a.gait.phase+0.5*float64(side), 1) }

// lift starts a swing, timed to land on the foot's beat.
func (a *Animator) lift(side int) {
	f := &a.feet[side]
	f.planted, f.swing, f.swingPhase = false, 0, max(1-a.phaseOf(side), 0.25)
	f.from, f.fromPoint, f.fromPitch = a.offset(f).Limit(0.6*a.scale), f.toe, f.pitch
}

func (a *Animator) plant(f *foot) { f.planted, f.lift, f.pitch, f.supported = true, 0, 0, false }

// swingFoot carries a foot from where it lifted to where the stride will want it.
func (a *Animator) swingFoot(side int, r rhythm) {
	pose, f := &a.in.Pose, &a.feet[side]
	u := min(f.swing, 1)
	f.to = a.home(side).AddScaled(r.sweep, 0.5)
	// It leaves and lands still drifting back, as a planted foot does.
	drift := u * (1 - u) * (1 - 2*u) * -0.9
	f.toe = pose.Feet.Add(f.from.Lerp(f.to, smooth(0, 1, u))).AddScaled(r.sweep, drift)
	f.heading = f.heading.Lerp(pose.Facing, max(u, ease(20, a.in.Seconds))).Flatten(pose.Up).UnitOr(pose.Facing)
	if u == 1 {
		a.Stepped[side] = true
		a.plant(f)
		return
	}
	// In a run the foot stays low at both ends, until the other one is down.
	low := max(0, 0.5-r.duty) / 2 / (1 - r.duty)
	arc := geom.Clamp((u-low)/(1-2*low), 0, 1)
	f.lift = skim + r.height*math.Sin(math.Pi*math.Pow(arc, 0.8))
	f.pitch = geom.Lerp(f.fromPitch, 0, smooth(0.35, 0.9, u)) + 110*r.height/a.scale*math.Sin(math.Pi*smooth(0, 0.75, u))
}

// hang tucks the legs in the air, and lets them down again for the landing.
func (a *Animator) hang() {
	pose, share := &a.in.Pose, ease(16, a.in.Seconds)
	tuck := smooth(-6, 1, pose.Velocity.Dot(pose.Up))
	split := (0.1 + 0.22*smooth(0, 6, a.pace)) * a.scale
	leader := 0
	if a.feet[1].toe.Sub(a.feet[0].toe).Dot(pose.Facing) > 0 {
		leader = 1
	}
	for side := range a.feet {
		f := &a.feet[side]
		ahead, lift, pitch := -split, 0.02+0.14*tuck, 25+40*tuck
		if side == leader {
			ahead, lift, pitch = split, 0.01+0.24*tuck, 8+22*tuck
		}
		f.planted = false
		f.toe = pose.Feet.Add(a.offset(f).Lerp(a.home(side).AddScaled(pose.Facing, ahead), share))
		f.heading = f.heading.Lerp(pose.Facing, share).Flatten(pose.Up).UnitOr(pose.Facing)
		f.lift = geom.Lerp(f.lift, lift*a.scale*(1-0.7*min(a.crouch, 1)), share)
		f.pitch = geom.Lerp(f.pitch, pitch, share)
	}
}
