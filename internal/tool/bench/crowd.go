package bench

import (
	"math"
	"runtime"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// Every character runs so many ticks, at this rate.
const (
	ticks = 600
	rate  = 60.0
)

// A crowd is characters who ignore one another, with their commands made beforehand.
type crowd struct {
	workload
	controller *movement.Controller
	start      []movement.State
	states     []movement.State
	commands   []movement.Command // tick by tick
	out        movement.Output
}

// settings turns off all that forgives or shapes a jump, which the peers lack.
func settings() movement.Settings {
	const instant, gravity, jumpSpeed = 1e9, 9.8, 4.0
	s := movement.DefaultSettings()
	s.Walk.Speed = 5
	s.Walk.Model = movement.DirectModel
	s.Walk.Acceleration = instant
	s.Walk.Braking = instant
	s.Air.Acceleration = instant
	s.Gravity.Strength = gravity
	s.Jump.Height = jumpSpeed * jumpSpeed / (2 * gravity)
	s.Jump.ReleaseGravity = 1
	s.Jump.Coyote = 0
	s.Jump.Buffer = 0
	return s
}

func newCrowd(w workload, characters int) *crowd {
	c := &crowd{workload: w, controller: movement.NewController(settings()), commands: make([]movement.Command, characters*ticks)}
	dropping := movement.NewController(settings())
	dropping.Settings.Walk.Snap = 0 // or Spawn would stand them on the ground
	for i := range characters {
		x, z := float64(4*(i%32)-64), float64(4*(i/32)-64)
		s := movement.Spawn(dropping, movement.Input{World: w.world}, geom.V(x, w.ground(x, z)+0.3, z), geom.Vec{X: 1})
		c.start = append(c.start, s)
		for t := range ticks {
			sin, cos := math.Sincos(2.4*float64(i) + 0.004*(float64(i%4)-1.5)*float64(t))
			command := &c.commands[t*characters+i]
			command.Stick = s.StickToward(geom.V(cos, 0, sin))
			if (t+i)%120 == 0 {
				command.Buttons = movement.Jump
			}
		}
	}
	c.states = slices.Clone(c.start)
	return c
}

// tick steps the characters from first up to end.
func (c *crowd) tick(t, first, end int) {
	in := movement.Input{World: c.world, Start: float64(t) / rate, End: float64(t+1) / rate}
	for i := first; i < end; i++ {
		in.Command = c.commands[t*len(c.states)+i]
		movement.Step(c.controller, &c.states[i], in, &c.out)
	}
}

func (c *crowd) play() { c.playInParts(1) }

// playInParts does the same work as so many smaller crowds, one after the other.
func (c *crowd) playInParts(parts int) {
	copy(c.states, c.start)
	for part := range parts {
		for t := range ticks {
			c.tick(t, part*len(c.states)/parts, (part+1)*len(c.states)/parts)
		}
	}
}

// sunk is how far under the surface the feet must be to have fallen through.
const sunk = 0.01 // m

// watch plays once, untimed, to see what the characters do. That also grows the step's buffers.
func (c *crowd) watch() (f Figures) {
	copy(c.states, c.start)
	before := slices.Clone(c.states)
	fell := make([]bool, len(c.states))
	for t := range ticks {
		c.tick(t, 0, len(c.states))
		for i := range c.states {
			feet := c.states[i].Feet()
			f.MeanPath += feet.Sub(before[i].Feet()).Flatten(geom.Vec{Y: 1}).Len()
			if c.states[i].BaseMode() == movement.Walking {
				f.GroundedPercent++
			}
			if !fell[i] && !(feet.Y > c.ground(feet.X, feet.Z)-sunk) {
				fell[i] = true
				f.FellThrough++
			}
		}
		copy(before, c.states)
	}
	f.MeanPath /= float64(len(c.states))
	f.GroundedPercent *= 100 / float64(len(c.commands))
	return f
}

// allocations counts those of one play. The runtime's own work may add a few, so the figure for a tick keeps three decimals.
func (c *crowd) allocations() uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	c.play()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}

// time plays once more, and keeps the best time so far.
func (c *crowd) time(f *Figures) {
	var allocations uint64
	f.TickNS = min(f.TickNS, nanoseconds(func() { allocations = c.allocations() })/float64(len(c.commands)))
	f.Allocs = min(f.Allocs, math.Round(1000*float64(allocations)/float64(len(c.commands)))/1000)
}
