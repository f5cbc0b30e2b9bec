package nav

import (
	"example.com/footfall/internal/ai/traverse"
	"example.com/footfall/movement"
)

// Trial plays moves on a copy of a character. The zero value is ready.
type Trial struct {
	out   movement.Output
	steps int32 // taken by the latest leap
}

const (
	// roughStep is the length of a quick trial's steps, which are long but nearly right.
	roughStep = 1.0 / 15 // s
	// ShortestStep bounds what a trial costs at a high tick rate.
	ShortestStep = 1.0 / 120 // s
)

// Step advances a copy of a character by some seconds, and moves the time in the input on to match.
func (t *Trial) Step(c *movement.Controller, in *movement.Input, s *movement.State, command movement.Command, seconds float64) (survived bool) {
	in.Command = command
	in.Start, in.End = in.End, in.End+seconds
	movement.Step(c, s, *in, &t.out)
	t.steps++
	return !traverse.Crushed(&t.out)
}

// Lands reports whether a leap that starts at in.End works in ticks of a given length,
// so that one that only just works is judged as it will be played.
func (t *Trial) Lands(c *movement.Controller, in movement.Input, s movement.State, l Leap, tick float64) bool {
	if tick < roughStep && !t.landsRoughly(c, in, s, l) {
		return false
	}
	return t.play(c, in, s, l, max(tick, ShortestStep))
}

// landsRoughly is a quick [Trial.Lands].
func (t *Trial) landsRoughly(c *movement.Controller, in movement.Input, s movement.State, l Leap) bool {
	return t.play(c, in, s, l, roughStep)
}

// play steps through a leap until it arrives or has plainly failed.
func (t *Trial) play(c *movement.Controller, in movement.Input, s movement.State, l Leap, step float64) (arrived bool) {
	const longestStall = 1.5 * roughStep // s
	const stallSpeed = 0.075             // m/s toward the target
	settings := &c.Settings
	t.steps = 0
	if l.RunUp {
		command := l.Command(settings, in.World, &s, in.End, false)
		command.Buttons &^= movement.Jump
		t.Step(c, &in, &s, command, 0.002)
	}
	var launched, leftGround bool
	stalled := 0.0
	deadline := in.End + traverse.LongestFlight + 1
	for in.End < deadline && stalled < longestStall {
		gapBefore := l.toTarget(in.World, &s, in.End)
		if !t.Step(c, &in, &s, l.Command(settings, in.World, &s, in.End, launched), step) {
			return false
		}
		launched = true
		if l.Arrived(in.World, &s, in.End) {
			return true
		}
		gap := l.toTarget(in.World, &s, in.End)
		up := s.Up()
		switch {
		case s.BaseMode() != movement.Walking:
			leftGround = true
			if s.Velocity().Dot(up) < 0 && gap.Dot(up) > settings.Walk.StepHeight {
				return false // it has fallen past the target
			}
		case leftGround && l.Jumps && gap.Len() > 1+float64(4*settings.Body.Radius):
			return false // it came down on the near side
		case gap.Flatten(up).Len() > gapBefore.Flatten(up).Len()-float64(stallSpeed*step):
			stalled += step
		}
	}
	return false
}
