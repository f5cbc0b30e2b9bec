package outcome

import (
	"cmp"
	"math"

	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Point is a place in a jump, in metres from the take-off.
type Point struct{ Distance, Height float64 }

// Measurement is what some settings add up to.
type Measurement struct {
	Values Values
	// Arc is a held jump at walking speed, at even times from take-off to landing.
	// It is empty if there is no jump, or the jump never ends.
	Arc  []Point
	Apex Point
}

// Measure runs the controller through every outcome.
func Measure(s config.Settings) Measurement {
	var m Measurement
	for _, t := range trials {
		t.run(NewRig(&s), &m.Values)
	}
	if seconds := m.Values[AirTime]; seconds > 0 && !math.IsInf(seconds, 1) {
		m.Arc = traceArc(NewRig(&s), seconds)
		m.Apex = findApex(NewRig(&s))
	}
	return m
}

// A set has a bit for each kind in it.
type set uint16

func (s set) has(k Kind) bool { return s&(1<<k) != 0 }

// measure fills in at least some kinds, and runs no trial that they do not need.
func measure(s *config.Settings, needed set, v *Values) {
	for _, t := range trials {
		if t.gives&needed != 0 {
			t.run(NewRig(s), v)
		}
	}
}

var trials = [...]struct {
	gives set
	run   func(r *Rig, v *Values)
}{
	{1 << JumpHeight, func(r *Rig, v *Values) { v[JumpHeight] = findApex(r).Height }},
	{1<<AirTime | 1<<JumpDistance, timeJump},
	{1 << TimeToSpeed, timeStart},
	{1 << StopDistance, measureStop},
	{1 << DashDistance, measureDash},
	{1<<WallJumpHeight | 1<<WallJumpReach, measureWallJump},
	{1 << SlideDistance, measureSlide},
}

var (
	walking = movement.Command{Stick: movement.Stick{Forward: 1}}
	jumping = movement.Command{Stick: walking.Stick, Buttons: movement.Jump}
)

// travel is like until, and also returns where the feet have got to from where they were.
func (r *Rig) travel(command movement.Command, done func() bool) (seconds float64, to Point) {
	from := r.Feet()
	seconds = r.until(command, done)
	switch {
	case seconds == 0:
		return 0, Point{}
	case math.IsInf(seconds, 1):
		return seconds, Point{seconds, seconds}
	}
	move := r.Feet().Sub(from)
	return seconds, Point{move.X, move.Y}
}

func findApex(r *Rig) Point {
	r.RunUp(walking)
	_, apex := r.travel(jumping, func() bool { return r.Velocity().Y <= 0 })
	return apex
}

func timeJump(r *Rig, v *Values) {
	r.RunUp(walking)
	seconds, landing := r.travel(jumping, func() bool { return r.Mode() == movement.Walking })
	v[AirTime] = seconds
	v[JumpDistance] = landing.Distance
}

func timeStart(r *Rig, v *Values) {
	full := r.controller.Settings.Walk.Speed * (1 - 1e-12)
	if fault.Of(r.controller).RoundedVelocity {
		full -= fault.VelocityUnit / 2
	}
	v[TimeToSpeed] = r.until(walking, func() bool { return r.Velocity().X >= full })
}

func measureStop(r *Rig, v *Values) {
	r.RunUp(walking)
	_, rest := r.travel(movement.Command{}, func() bool { return r.Velocity().X <= 0 })
	v[StopDistance] = rest.Distance
}

func measureDash(r *Rig, v *Values) {
	_, end := r.travel(movement.Command{Buttons: movement.Dash}, func() bool { return !r.Tags().Has(movement.TagDashing) })
	v[DashDistance] = end.Distance
}

func measureWallJump(r *Rig, v *Values) {
	v[WallJumpHeight] = 0
	v[WallJumpReach] = 0
	if r.controller.Settings.Wall.JumpHeight == 0 {
		return
	}
	r.hangOnWall()
	start := r.State
	_, apex := r.travel(jumping, func() bool { return r.Velocity().Y <= 0 })
	r.State = start
	_, level := r.travel(jumping, func() bool { return r.Feet().Y < start.Feet().Y })
	v[WallJumpHeight] = apex.Height
	v[WallJumpReach] = level.Distance
}

func measureSlide(r *Rig, v *Values) {
	set := &r.controller.Settings
	v[SlideDistance] = 0
	if set.Slide.Braking == 0 {
		return
	}
	r.RunUp(movement.Command{Stick: walking.Stick, Buttons: movement.Sprint})
	_, end := r.travel(movement.Command{Buttons: movement.Crouch}, func() bool { return r.Velocity().X <= set.Stance.CrouchSpeed })
	v[SlideDistance] = end.Distance
}

func traceArc(r *Rig, seconds float64) []Point {
	const spans, most = 40, 1000
	r.RunUp(walking)
	from := r.Feet()
	arc := []Point{{}}
	step := max(cmp.Or(r.tick, seconds/spans), seconds/most)
	for left := seconds; left > step*1e-6; left -= step {
		r.Step(jumping, min(step, left))
		move := r.Feet().Sub(from)
		arc = append(arc, Point{move.X, max(0, move.Y)})
	}
	return arc
}
