package anim

import (
	"math"

	"example.com/footfall/geom"
)

// cycle is the clock of the stride. Its lengths are for a body of nominal height.
type cycle struct {
	stepping bool
	phase    float64 // the left foot lands at 0, and the right at 0.5
	rate     float64 // cycles a second
	duty     float64 // the share of a cycle for which a foot is planted
	sweep    float64 // how far the body travels over a planted foot
}

const (
	// walkDuty is above a half, so that a walker always has a foot down.
	walkDuty = 0.62
	// longestSweep is as far as a leg can carry the body without the hips sinking. Any faster, and the stride needs a flight.
	longestSweep = 0.8 // m
	// shortestSwing is the share of a cycle that a step takes when it is off the beat.
	shortestSwing = 0.3
	// restSpeed is the speed below which the feet only shuffle back under the body.
	restSpeed = 0.02 // m/s
)

// phaseOf returns how far a foot is through its own cycle, which starts as it lands.
func (c *cycle) phaseOf(side int) float64 { return math.Mod(c.phase+0.5*float64(side), 1) }

// setPhaseOf sets the clock so that a foot is at a phase of its own cycle.
func (c *cycle) setPhaseOf(side int, phase float64) { c.phase = math.Mod(phase+0.5*float64(side), 1) }

// setRhythm chooses the cadence and the stride that suit the speed and the slope.
func (a *Animator) setRhythm() {
	c := &a.cycle
	m := &a.motion
	steep := math.Abs(a.hips.slope)
	longest := (longestSweep - 0.25*m.crouched()) / (1 + 1.1*steep)
	pendulum := m.pendulum()
	c.rate = min((0.62+0.44*math.Sqrt(m.speed*pendulum))/pendulum, 4) * (1 + 0.3*m.crouched() + 0.6*steep)
	// A body that has stopped steps briskly back to rest.
	c.rate = max(c.rate, 1.7*smooth(0.12, restSpeed, m.speed))
	c.duty = geom.Clamp(longest*c.rate/max(m.speed, restSpeed), 0.02, walkDuty)
	c.sweep = min(m.speed*c.duty/c.rate, longest)
	if c.duty > 0.5 && !a.feet[0].planted && !a.feet[1].planted {
		// It has slowed to a walk in the middle of a flight, and would seem to hover.
		c.rate = max(c.rate, 3.5)
	}
}

// home returns where the ball of a foot rests, from the root. At rest the feet are apart, and the right is ahead.
func (a *Animator) home(side int) geom.Vec {
	pose := &a.in.Pose
	m := &a.motion
	still := 1 - smooth(0, 1.5, m.speed)
	ahead := geom.Lerp(0.04-0.1*m.crouched(), 0.085+0.045*sign(side), still)
	ahead, aside := a.in.Build.footPlace(side, ahead, geom.Lerp(0.08, 0.115, still))
	return Frame{Forward: pose.Facing, Up: pose.Up}.Point(ahead*m.scale, 0, aside*m.scale)
}

// astray returns how far a planted foot is from resting, as a share of what is tolerated.
func (a *Animator) astray(side int) float64 {
	hold := &a.feet[side].hold
	distance := a.offsetOf(hold.wanted).Dist(a.home(side))
	return max(distance/(0.13*a.motion.scale), hold.heading.Angle(a.in.Pose.Facing)/35)
}

// stride runs the gait on the ground.
func (a *Animator) stride(wasStriding bool) {
	c := &a.cycle
	a.setRhythm()
	if wasStriding {
		a.startOrStop()
	} else {
		a.touchDown()
	}
	advance := c.rate * a.in.Seconds
	if c.stepping {
		c.phase = math.Mod(c.phase+advance, 1)
	}
	for side := range a.feet {
		if a.feet[side].planted {
			a.stand(side, advance)
		} else {
			a.swing(side, advance)
		}
	}
}

// startOrStop runs the clock only while there are steps to take.
func (a *Animator) startOrStop() {
	c := &a.cycle
	left, right := &a.feet[0], &a.feet[1]
	settled := left.planted && right.planted && max(a.astray(0), a.astray(1)) < 1
	if a.skid.on || settled && a.motion.speed < restSpeed {
		c.stepping = false
		return
	}
	if c.stepping {
		return
	}
	c.stepping = true
	for side := range a.feet {
		if f := &a.feet[side]; !f.planted {
			c.setPhaseOf(side, 1-min(f.swing.left, 1))
			return
		}
	}
	// Set off with the foot that has further to go.
	ahead := a.motion.velocity.Unit().Scale(a.motion.scale)
	toGo := func(side int) float64 { return a.offsetOf(a.feet[side].hold.wanted).Dist(a.home(side).Add(ahead)) }
	first := 0
	if toGo(1) > toGo(0) {
		first = 1
	}
	c.setPhaseOf(first, walkDuty)
}

// touchDown takes the feet from the air to the ground. A runner lands on the leading foot alone.
func (a *Animator) touchDown() {
	const dropTime = 0.04 // s
	c := &a.cycle
	drop := dropTime * c.rate
	c.stepping = c.duty < 0.5
	if c.stepping {
		c.setPhaseOf(a.air.leader, 1-drop)
	}
	for side := range a.feet {
		f := &a.feet[side]
		if c.stepping && side != a.air.leader {
			f.liftOff(1 - c.phaseOf(side))
			continue
		}
		f.liftOff(drop)
		f.swing.dropping = true
	}
}

// stand keeps a planted foot where it is, until its turn comes or it can hold no longer.
func (a *Animator) stand(side int, advance float64) {
	// A foot that is planted after this phase has landed early, and waits for the next cycle.
	const latestLift = 0.85
	f := &a.feet[side]
	c := &a.cycle
	if a.skid.sliding {
		a.drag(f)
	}
	a.pivot(f)
	f.pitch = a.heelRoll(f)

	phase := c.phaseOf(side)
	due := c.stepping && phase >= c.duty && phase < max(latestLift, c.duty+advance)
	if a.motion.speed < restSpeed && a.astray(side) < 0.4 {
		due = false
	}
	// A runner's foot that found its tread late or far ahead stays until it has pushed off.
	behind := -a.offsetOf(f.at).Dot(a.motion.velocity.Unit()) / a.motion.scale
	if phase < 0.5 && behind < 0.2*c.sweep {
		due = false
	}
	if !due && a.keepsGround(f) && !a.strained(side) {
		return
	}
	// It lifted at some moment within this frame, and is timed to land on its beat.
	since := advance / 2
	if due {
		since = min(phase-c.duty, advance)
	}
	left := 1 - phase
	if !c.stepping {
		left = 0
	}
	f.liftOff(max(left, shortestSwing) + since)
	f.swing.low = a.skid.on
	a.swing(side, since)
}

// pivot turns a planted foot on its ball, once the body has turned further than a hip allows.
func (a *Animator) pivot(f *foot) {
	const mostTwist = 65 // degrees
	pose := &a.in.Pose
	if excess := f.heading.Angle(pose.Facing) - mostTwist; excess > 0 {
		f.heading = geom.Toward(f.heading, pose.Facing, pose.Up, excess).Apply(f.heading)
	}
}

// heelRoll returns the degrees by which a heel rises as the body passes over and above it.
func (a *Animator) heelRoll(f *foot) float64 {
	m := &a.motion
	behind := -a.offsetOf(f.at).Sub(a.hips.sway).Dot(f.heading)
	below := max(0, a.heightOf(a.hips.floor)-a.heightOf(f.at))
	return a.in.Build.HeelRoll * max(55*smooth(0, 0.5, (behind+0.8*below)/m.scale), 22*m.crouched())
}
