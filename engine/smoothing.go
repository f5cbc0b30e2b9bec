package engine

import (
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// display is the clock of what is drawn. Each way of ticking draws at its own
// delay, so a change between them would jump; the jump is kept as an offset
// instead, and paid off by running the picture a little fast or slow.
type display struct {
	ticking Ticking // as of the last frame
	time    float64 // of what the last frame drew
	offset  float64

	scratch movement.Output
	memory  []byte
	trial   movement.State
}

// catchUpRate is how much faster or slower the picture runs while it has an offset.
const catchUpRate = 0.25

// Drawn returns the pose for the latest frame.
func (c *Character) Drawn() Pose { return c.drawn }

// Simulated returns the pose at the latest tick.
func (c *Character) Simulated() Pose { return c.trail[len(c.trail)-1] }

// Correct replaces the state with a server's. The ticks still to be drawn move with it.
func (c *Character) Correct(s movement.State) {
	shift, last := s.Feet().Sub(c.State.Feet()), len(c.trail)-1
	for i := range c.trail {
		c.trail[i].Feet, c.trail[i].Cuts = c.trail[i].Feet.Add(shift), s.Cuts()
	}
	c.State, c.trail[last] = s, poseOf(&s, c.trail[last].Time)
	c.drawn.Feet = c.drawn.Feet.Add(shift)
}

func (c *Character) forgetTrail(time float64) {
	c.drawn = poseOf(&c.State, time)
	c.trail = append(c.trail[:0], c.drawn)
}

func (w *World) smooth(elapsed float64) {
	d, mode, due := &w.display, w.ticking.Smoothing, w.now
	switch {
	case w.ticking.Policy == Independent:
		mode = Interpolate // which only matters while there is an offset
	case mode == Interpolate:
		due -= 1 / w.ticking.Rate
	}
	if d.ticking != w.ticking {
		d.ticking, d.offset = w.ticking, min(d.time+elapsed, w.now)-due
	} else {
		paid := float64(elapsed * catchUpRate)
		d.offset -= geom.Clamp(d.offset, -paid, paid)
	}
	time := max(due+d.offset, d.time)
	d.time = time
	for _, c := range w.characters {
		w.draw(c, mode, time)
		d.time = c.drawn.Time
	}
}

func (w *World) draw(c *Character, mode Smoothing, time float64) {
	passed := 0
	for passed+1 < len(c.trail) && c.trail[passed+1].Time <= time+timeSlack {
		passed++
	}
	c.trail = append(c.trail[:0], c.trail[passed:]...)
	from := c.trail[0]
	switch {
	case from.Time >= time-timeSlack:
		c.drawn = from
	// Long ticks left over from a slower rate would be leaps at this one.
	case mode == Unsmoothed && (len(c.trail) == 1 || c.trail[1].Time-from.Time < 1/w.ticking.Rate+timeSlack):
		if from.Time >= c.drawn.Time { // else hold what a smoother mode last drew
			c.drawn = from
		}
	case len(c.trail) > 1:
		c.drawn = between(from, c.trail[1], time, &w.solids)
	case mode == Extrapolate:
		c.drawn = from
		c.drawn.Feet, c.drawn.Time = from.Feet.AddScaled(from.worldVelocity, time-from.Time), time
	default:
		c.drawn = w.partialStep(c, time)
	}
}

// partialStep steps a copy of the character to a time, with the command that its
// next tick would get now. The copy and its events are thrown away.
func (w *World) partialStep(c *Character, time float64) Pose {
	d, start := &w.display, w.schedule.time
	command := c.Command // no player waits on a follower's, and thinking costs more than a step
	if d.trial = c.State; !c.Follower {
		d.memory = c.producer.Save(d.memory[:0])
		command = c.producer.Command(&d.trial, start, w.NextTick())
		c.producer.Restore(d.memory)
	}
	w.step(&d.trial, command, start, time, w.blockersOf(slices.Index(w.characters, c)), &d.scratch)
	return poseOf(&d.trial, time)
}
