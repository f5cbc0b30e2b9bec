// Package crowd runs many characters at once, to show what a tick costs.
package crowd

import (
	"math"
	"time"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// Crowd is bots that pass through one another. The zero value has none.
type Crowd struct {
	Runners []Runner
	// TickSeconds is the real time that a tick of them all has lately taken.
	TickSeconds float64

	start, end float64 // of the latest tick
	output     movement.Output
}

// Runner is one bot.
type Runner struct {
	movement.State
	// Run is the metres that it has covered, which sets the phase of its stride.
	Run float64

	before geom.Vec // its feet at the start of the latest tick
}

// Reach is how far from the spawn the bots start, and turn back.
const Reach = 30 // m

// clearing is the room that they leave a player, who would otherwise be lost among them.
const clearing = 6 // m

// Tick brings some number of bots up to a time, among a world's solids. They make way for a player.
func (c *Crowd) Tick(w *engine.World, controller *movement.Controller, count int, player geom.Vec, now float64) {
	began := time.Now()
	level := w.Level()
	c.start, c.end = c.end, now
	if c.start > c.end || c.end-c.start > engine.MaxFrame {
		c.start = c.end // time has leapt
	}
	in := movement.Input{World: w.Solids(), Gravity: &level.Gravity, Start: c.start, End: c.end}
	c.Runners = c.Runners[:min(count, len(c.Runners))]
	for len(c.Runners) < count {
		c.Runners = append(c.Runners, Runner{State: movement.Spawn(controller, in, home(level, len(c.Runners)), level.Facing)})
	}
	for i := range c.Runners {
		r := &c.Runners[i]
		r.before = r.Feet()
		if r.before.Dist(level.Spawn) > 4*Reach {
			r.Teleport(home(level, i))
		}
		in.Command = r.command(i, level.Spawn, player, c.start)
		if c.end > c.start {
			movement.Step(controller, &r.State, in, &c.output)
			r.Run += r.OwnVelocity().Len() * (c.end - c.start)
		}
		for _, e := range c.output.Events {
			if e.Kind == movement.Crushed {
				r.Teleport(home(level, i))
			}
		}
	}
	c.TickSeconds += (time.Since(began).Seconds() - c.TickSeconds) / 30
}

// spread returns a number from 0 to 1 for a bot. With an irrational step, the numbers are even however many bots there are.
func spread(i int, step float64) float64 {
	_, fraction := math.Modf(float64(i+1) * step)
	return fraction
}

// home returns where a bot starts: in the air over a ring round the spawn, so that it drops on to whatever is there.
func home(level *engine.Level, i int) geom.Vec {
	sin, cos := math.Sincos(2 * math.Pi * spread(i, math.Phi))
	distance := math.Sqrt(geom.Lerp(clearing*clearing, Reach*Reach, spread(i, math.Sqrt2)))
	return level.Spawn.Add(geom.V(cos, 0, sin).Scale(distance)).Add(geom.Vec{Y: 4})
}

// command runs in a circle of its own, jumps now and then, and heads back from too far.
func (r *Runner) command(i int, spawn, player geom.Vec, now float64) (c movement.Command) {
	sin, cos := math.Sincos(2*math.Pi*spread(i, math.E) + (spread(i, math.Pi)-0.5)*now)
	direction := geom.V(cos, 0, sin)
	back := spawn.Sub(r.before)
	if distance := back.Len(); distance > Reach {
		direction = direction.AddScaled(back, (distance-Reach)/distance/2).Unit()
	}
	if away := r.before.Sub(player); away.Len() < clearing {
		direction = direction.AddScaled(away.Unit(), clearing-away.Len()).Unit()
	}
	c.Stick = r.StickToward(direction.Scale(0.5 + spread(i, math.Ln2)/2))
	if math.Mod(now+5*spread(i, math.SqrtE), 5) < 0.4 {
		c.Buttons = movement.Jump
	}
	return c
}

// FeetAt returns where to draw a bot at a time within the latest tick.
func (c *Crowd) FeetAt(r *Runner, time float64) geom.Vec {
	if feet := r.Feet(); c.end > c.start && feet.Dist(r.before) < Reach/2 {
		return r.before.Lerp(feet, geom.Clamp((time-c.start)/(c.end-c.start), 0, 2))
	}
	return r.Feet()
}
