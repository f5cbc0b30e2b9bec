// Package testbed is for tests: a character in a small world, stepped by hand.
package testbed

import (
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/movement"
)

// Box returns a box by its centre and size.
func Box(at, size geom.Vec) collision.Solid {
	return collision.Solid{Shape: collision.Box(size), Place: geom.Transform{At: at}}
}

// Floor returns a wide floor whose top is at y = 0.
func Floor() collision.Solid { return Box(geom.V(0, -0.5, 0), geom.V(400, 1, 400)) }

// Forward is the stick pushed fully along +X.
var Forward = movement.Command{Stick: movement.Stick{Forward: 1}}

// Bed is a character, a world and a clock.
type Bed struct {
	*movement.Controller
	movement.State
	World  collision.World
	Map    gravity.Map
	Rate   float64
	Ticks  int
	Events []movement.Event // all so far
	Output movement.Output
}

// New returns a character that stands at the origin, facing +X, at 60 ticks a second.
func New(solids ...collision.Solid) *Bed {
	b := &Bed{Controller: movement.NewController(movement.DefaultSettings()), Rate: 60}
	b.World.Add(solids...)
	return b.At(geom.Vec{})
}

// At spawns the character afresh.
func (b *Bed) At(feet geom.Vec) *Bed {
	b.State = movement.Spawn(b.Controller, movement.Input{World: &b.World, Gravity: &b.Map, End: b.Time()}, feet, geom.Vec{X: 1})
	return b
}

// Time returns the time of the latest tick.
func (b *Bed) Time() float64 { return float64(b.Ticks) / b.Rate }

// Step takes one tick.
func (b *Bed) Step(command movement.Command) {
	start := b.Time()
	b.Ticks++
	movement.Step(b.Controller, &b.State, movement.Input{World: &b.World, Gravity: &b.Map, Command: command, Start: start, End: b.Time()}, &b.Output)
	b.Events = append(b.Events, b.Output.Events...)
}

// Run holds a command for some seconds, and calls each function after every tick.
func (b *Bed) Run(seconds float64, command movement.Command, each ...func()) {
	for range int(math.Round(seconds * b.Rate)) {
		b.Step(command)
		for _, f := range each {
			f()
		}
	}
}

// Overlap returns how deep the capsule is in any solid.
func (b *Bed) Overlap() (depth float64) {
	var q collision.Query
	q.Begin(&b.World, b.Time())
	for _, c := range q.Contacts(nil, b.Capsule(), 0) {
		depth = max(depth, c.Depth)
	}
	return depth
}

// Count returns how many events of a kind there have been.
func (b *Bed) Count(kind movement.EventKind) (n int) {
	for _, e := range b.Events {
		if e.Kind == kind {
			n++
		}
	}
	return n
}

// Near fails the test unless got is within tolerance of want. NaN fails.
func Near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.6g, want %.6g ± %.3g", what, got, want, tolerance)
	}
}

// Need skips a test that lacks a program, or fails it where skips are forbidden.
func Need(t testing.TB, program, debianPackage string) {
	t.Helper()
	if _, err := exec.LookPath(program); err == nil {
		return
	}
	if os.Getenv("FOOTFALL_NO_SKIPS") != "" {
		t.Fatalf("%s is not installed, and FOOTFALL_NO_SKIPS is set", program)
	}
	t.Skipf("needs %s, from Debian's package %s", program, debianPackage)
}

// Random is a seeded source of test cases.
type Random struct{ *rand.Rand }

// Seeded returns the source for a seed.
func Seeded(seed int) Random { return Random{rand.New(rand.NewPCG(uint64(seed), 1))} }

// Between returns a number from low to high.
func (r Random) Between(low, high float64) float64 { return low + (high-low)*r.Float64() }

// Vec returns a vector with each part from low to high.
func (r Random) Vec(low, high float64) geom.Vec {
	return geom.V(r.Between(low, high), r.Between(low, high), r.Between(low, high))
}

// Direction returns a unit vector, any as likely as any other.
func (r Random) Direction() geom.Vec {
	return geom.V(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()).UnitOr(geom.Vec{X: 1})
}

// Rotation returns a turn about any axis.
func (r Random) Rotation() geom.Rotation { return geom.Turn(r.Direction(), r.Between(0, 360)) }

// Shape returns a shape of any kind, a few metres across.
func (r Random) Shape() *collision.Shape {
	switch size := r.Vec(0.1, 4); r.IntN(7) {
	case 0:
		return collision.Ramp(size)
	case 1:
		return collision.Stairs(size, 1+r.IntN(8))
	case 2:
		return collision.Sphere(size.X / 2)
	case 3:
		return collision.Cylinder(size.X/2, size.Y)
	case 4:
		return collision.Torus(0.6+size.X/2, 0.05+size.Y/8)
	case 5:
		return collision.Mesh([]geom.Vec{r.Vec(-2, 2), r.Vec(-2, 2), r.Vec(-2, 2), r.Vec(-2, 2)}, [][3]int{{0, 1, 2}, {0, 2, 3}})
	default:
		return collision.Box(size)
	}
}

// Command returns any stick with any of the buttons.
func (r Random) Command() movement.Command {
	c := movement.Command{Stick: movement.Stick{Right: r.Between(-1, 1), Forward: r.Between(-1, 1)}, Heading: r.Between(-180, 180)}
	for _, b := range [...]movement.Buttons{movement.Jump, movement.Crouch, movement.Sprint, movement.Dash, movement.Aim} {
		if r.IntN(3) == 0 {
			c.Buttons |= b
		}
	}
	if r.IntN(30) == 0 {
		c.Buttons |= movement.Fly
	}
	return c
}
