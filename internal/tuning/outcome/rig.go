package outcome

import (
	"cmp"
	"math"
	"sync"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// horizon is how long a trial may last before it counts as never ending.
const horizon = 120 // s

// Rig is a character alone on level ground, which faces +X with +Y up.
type Rig struct {
	movement.State

	controller *movement.Controller
	world      *collision.World
	output     movement.Output
	tick       float64 // the length that steps must have, or 0 if any will do
}

var ground = sync.OnceValue(func() *collision.World {
	const across = 1e5 // m: more than the fastest walk covers by the horizon
	world := &collision.World{}
	world.Add(collision.Solid{Shape: collision.Box(geom.V(across, 20, across)), Place: geom.Transform{At: geom.Vec{Y: -10}}})
	return world
})

// rigRadius is the radius of the rig's body.
const rigRadius = 5 // m

// wall is behind a body at the origin, and all but touches it.
var wall = sync.OnceValue(func() *collision.World {
	const gap, tall = 0.01, 1e5 // m
	world := &collision.World{}
	world.Add(collision.Solid{Shape: collision.Box(geom.V(2, tall, 100)), Place: geom.Transform{At: geom.Vec{X: -rigRadius - gap - 1}}})
	return world
})

// hangOnWall puts the character at rest in the air, with its back to a wall.
func (r *Rig) hangOnWall() {
	r.world = wall()
	r.State = movement.Spawn(r.controller, movement.Input{World: r.world}, geom.Vec{}, geom.Vec{X: 1})
}

// NewRig returns a character at rest at the origin.
func NewRig(s *config.Settings) *Rig {
	flat := config.Settings{Settings: s.Settings}
	flat.Gravity = gravity.DefaultSettings()
	flat.Gravity.Strength = s.Gravity.Strength
	// On the flat the body's size changes nothing but cost: a walk is cut into strides of half a radius.
	flat.Body = movement.BodySettings{Radius: rigRadius, Height: 2 * rigRadius}
	flat.Faults.EulerIntegration = s.Faults.EulerIntegration
	flat.Faults.RoundedVelocity = s.Faults.RoundedVelocity
	r := &Rig{controller: flat.NewController(), world: ground()}
	// The controller is exact for steps of any length, but for these faults.
	if s.Faults.DependsOnStep() {
		r.tick = 1 / s.Tick.Rate
		if s.Tick.Policy == engine.Independent {
			r.tick = 1 / cmp.Or(s.Frame.Rate, 60)
		}
	}
	r.State = movement.Spawn(r.controller, movement.Input{World: ground()}, geom.Vec{}, geom.Vec{X: 1})
	return r
}

// Step holds a command for one step.
func (r *Rig) Step(command movement.Command, seconds float64) {
	movement.Step(r.controller, &r.State, movement.Input{World: r.world, Command: command, End: seconds}, &r.output)
}

// RunUp brings the character to the full speed that a command asks for, however weak its acceleration.
func (r *Rig) RunUp(command movement.Command) {
	walk := &r.controller.Settings.Walk
	own := *walk
	walk.Model = movement.DirectModel
	walk.Acceleration = math.MaxFloat32
	r.Step(command, 1e-3)
	*walk = own
}

// until holds a command up to the moment at which done becomes true, and returns
// how long that took, or +Inf. The moment is found between ticks, by taking the
// last step again at other lengths, so that it moves smoothly with the settings.
func (r *Rig) until(command movement.Command, done func() bool) float64 {
	const (
		firstStep = 1.0 / 30 // s; each is twice the last
		mostTicks = 4000     // after which even the steps of a fault grow
	)
	step := cmp.Or(r.tick, firstStep)
	elapsed := 0.0
	for n := 0; elapsed < horizon; n++ {
		before := r.State
		r.Step(command, step)
		if done() {
			return elapsed + r.bisect(before, command, step, done)
		}
		elapsed += step
		if r.tick == 0 || n > mostTicks {
			step *= 2
		}
	}
	return math.Inf(1)
}

// bisect finds the shortest step from a state after which done is true, given a
// step that the rig has just taken and that was long enough. It leaves the rig at that moment.
func (r *Rig) bisect(before movement.State, command movement.Command, step float64, done func() bool) float64 {
	const halvings = 24
	early, late := 0.0, step
	after := r.State
	for range halvings {
		middle := (early + late) / 2
		r.State = before
		r.Step(command, middle)
		if done() {
			late = middle
			after = r.State
		} else {
			early = middle
		}
	}
	r.State = after
	if early == 0 { // it was over at once
		return 0
	}
	return late
}
