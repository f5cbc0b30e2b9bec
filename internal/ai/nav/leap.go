package nav

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// Leap is a way of getting to a place across a gap. The graph tries it on a copy of a
// character, and so does a follower just before it commits; both steer alike.
type Leap struct {
	Target Based
	Jumps  bool
	RunUp  bool // take one step to gain speed first
}

func launchSpeed(set *movement.Settings) float64 {
	return math.Sqrt(2 * set.Gravity.Strength * set.Jump.Height)
}

// longestFlight bounds a trial where gravity is weak.
const longestFlight = 3.0 // s

// flightTime returns about how long it takes to come down to some height above the present one.
func flightTime(set *movement.Settings, speed, rise float64) float64 {
	g := max(set.Gravity.Strength, 1e-3)
	up := max(speed, 0)
	fall := float64(g * set.Jump.FallGravity)
	down := min(speed, 0)
	depth := max(0, float64(up*up/(2*g))-rise)
	return min(longestFlight, up/g+(down+math.Sqrt(float64(down*down)+float64(2*fall*depth)))/fall)
}

// LeapSpeed returns the level speed at which a held jump covers a span and a rise.
func LeapSpeed(set *movement.Settings, span, rise float64) float64 {
	return span / max(flightTime(set, launchSpeed(set), rise), 0.1)
}

// Toward returns the command that asks for a level velocity.
func Toward(set *movement.Settings, s *movement.State, velocity geom.Vec) (c movement.Command) {
	top := set.Walk.Speed
	switch {
	case s.Tags().Has(movement.TagCrouching):
		top = set.Stance.CrouchSpeed
	case velocity.Len() > top+0.01 && set.Walk.SprintSpeed > top:
		top, c.Buttons = set.Walk.SprintSpeed, movement.Sprint
	}
	c.Stick = s.StickToward(velocity.Scale(1 / max(top, 1e-3)))
	return c
}

// Command steers a character at a time, before or after its first step of the leap.
func (l *Leap) Command(set *movement.Settings, solids *collision.World, s *movement.State, time float64, launched bool) movement.Command {
	const early = 0.85 // of the flight, to be over the target in good time
	up, feet := s.Up(), s.Feet()
	rise := l.Target.At(solids, time, "destination").Sub(feet).Dot(up)
	var seconds float64
	switch {
	case s.Mode() != movement.Walking:
		seconds = max(float64(early*flightTime(set, s.Velocity().Dot(up), rise)), 0.1)
	case l.Jumps && !launched:
		seconds = max(flightTime(set, launchSpeed(set), rise), 0.1)
	default:
		seconds = 0.2
	}
	velocity := l.Target.At(solids, time+seconds, "destination").Sub(feet).Flatten(up).Scale(1 / seconds)
	if s.Mode() == movement.Walking && (launched || !l.Jumps) {
		velocity = velocity.Limit(max(set.Walk.Speed, s.OwnVelocity().Len()))
	}
	c := Toward(set, s, velocity.Sub(s.Velocity().Sub(s.OwnVelocity()).Flatten(up)))
	if l.Jumps && (!launched || s.Mode() != movement.Walking) {
		c.Buttons |= movement.Jump
	}
	return c
}

// Arrived reports whether a character stands at the target, or on the deck that it is on.
func (l *Leap) Arrived(solids *collision.World, s *movement.State, time float64) bool {
	ground, standing := s.Ground()
	gap, radius := l.Target.At(solids, time, "destination").Sub(s.Feet()), s.Capsule().Radius
	if l.Target.Base != (collision.Handle{}) && ground.Solid != l.Target.Base {
		return false
	}
	return standing && gap.Flatten(s.Up()).Len() < 1.2*radius && math.Abs(gap.Dot(s.Up())) < radius
}

// Trial plays moves on a copy of a character. The zero value is ready.
type Trial struct {
	out   movement.Output
	steps int32
}

const trialStep = 1.0 / 15 // s

// Step advances a copy, and the time in a step's input.
func (t *Trial) Step(c *movement.Controller, in *movement.Input, s *movement.State, command movement.Command, seconds float64) (survived bool) {
	in.Command, in.Start, in.End = command, in.End, in.End+seconds
	movement.Step(c, s, *in, &t.out)
	t.steps++
	for _, e := range t.out.Events {
		if e.Kind == movement.Crushed {
			return false
		}
	}
	return true
}

// Lands reports whether a leap works, if it starts at in.End. It takes long steps, which are quick and nearly right.
func (t *Trial) Lands(c *movement.Controller, in movement.Input, s movement.State, l Leap) bool {
	return t.lands(c, in, s, l, trialStep)
}

// LandsAt is Lands for steps of a given length, so that a leap that only just works is judged as it will be played.
func (t *Trial) LandsAt(c *movement.Controller, in movement.Input, s movement.State, l Leap, tick float64) bool {
	return (tick >= trialStep || t.Lands(c, in, s, l)) && t.lands(c, in, s, l, max(tick, ShortestStep))
}

// ShortestStep bounds what a trial costs at a high tick rate.
const ShortestStep = 1.0 / 120 // s

func (t *Trial) lands(c *movement.Controller, in movement.Input, s movement.State, l Leap, step float64) bool {
	const longestStall = 1.5 * trialStep
	set, launched, flown, stalled := &c.Settings, false, false, 0.0
	if t.steps = 0; l.RunUp {
		command := l.Command(set, in.World, &s, in.End, false)
		command.Buttons &^= movement.Jump
		t.Step(c, &in, &s, command, 0.002)
	}
	for end := in.End + longestFlight + 1; in.End < end && stalled < longestStall; {
		before := l.Target.At(in.World, in.End, "destination").Sub(s.Feet())
		if !t.Step(c, &in, &s, l.Command(set, in.World, &s, in.End, launched), step) {
			return false
		}
		if launched = true; l.Arrived(in.World, &s, in.End) {
			return true
		}
		gap, up := l.Target.At(in.World, in.End, "destination").Sub(s.Feet()), s.Up()
		flown = flown || s.Mode() != movement.Walking
		switch below := gap.Dot(up) - set.Walk.StepHeight; {
		case s.Mode() != movement.Walking && s.Velocity().Dot(up) < 0 && below > 0:
			return false
		case s.Mode() == movement.Walking && flown && l.Jumps && gap.Len() > 1+float64(4*set.Body.Radius): // it came down on the near side
			return false
		case s.Mode() == movement.Walking && gap.Flatten(up).Len() > before.Flatten(up).Len()-float64(0.075*step):
			stalled += step
		}
	}
	return false
}
