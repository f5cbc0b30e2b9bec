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

	// These serve a partial step.
	scratch movement.Output
	memory  []byte
	trial   movement.State
}

// catchUpRate is how much faster or slower the picture runs while it has an offset.
const catchUpRate = 0.25

// Drawn returns the pose for the latest frame.
func (c *Character) Drawn() Pose { return c.drawn }

// Simulated returns the pose at the latest tick.
func (c *Character) Simulated() Pose { return c.poses[len(c.poses)-1] }

// Correct replaces the state with a server's. The ticks still to be drawn move with it.
func (c *Character) Correct(s movement.State) {
	shift := s.Feet().Sub(c.State.Feet())
	for i := range c.poses {
		c.poses[i].Feet = c.poses[i].Feet.Add(shift)
		c.poses[i].Cuts = s.Cuts()
	}
	c.State = s
	latest := &c.poses[len(c.poses)-1]
	*latest = poseOf(&s, latest.Time)
	c.drawn.Feet = c.drawn.Feet.Add(shift)
}

// resetPoses forgets the earlier ticks, so that no frame is drawn between them and the present state.
func (c *Character) resetPoses(time float64) {
	c.drawn = poseOf(&c.State, time)
	c.poses = append(c.poses[:0], c.drawn)
}

// smooth works out the pose that a frame draws of each character.
func (w *World) smooth(elapsed float64) {
	d := &w.display
	mode := w.ticking.Smoothing
	due := w.now // the time that this way of ticking would draw
	switch {
	case w.ticking.Policy == Independent:
		mode = Interpolate // which only matters while there is an offset
	case mode == Interpolate:
		due -= 1 / w.ticking.Rate
	}
	if d.ticking != w.ticking {
		d.ticking = w.ticking
		d.offset = min(d.time+elapsed, w.now) - due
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
	for passed+1 < len(c.poses) && c.poses[passed+1].Time <= time+timeSlack {
		passed++
	}
	c.poses = append(c.poses[:0], c.poses[passed:]...)
	from := c.poses[0]
	switch {
	case from.Time >= time-timeSlack:
		c.drawn = from
	// Long ticks left over from a slower rate would be leaps at this one.
	case mode == Unsmoothed && (len(c.poses) == 1 || c.poses[1].Time-from.Time < 1/w.ticking.Rate+timeSlack):
		if from.Time >= c.drawn.Time { // else hold what a smoother mode last drew
			c.drawn = from
		}
	case len(c.poses) > 1:
		c.drawn = between(from, c.poses[1], time, &w.solids)
	case mode == Extrapolate:
		c.drawn = from
		c.drawn.Feet = from.Feet.AddScaled(from.worldVelocity, time-from.Time)
		c.drawn.Time = time
	default:
		c.drawn = w.partialStep(c, time)
	}
}

// partialStep steps a copy of the character to a time, with the command that its
// next tick would get now. The copy and its events are thrown away.
func (w *World) partialStep(c *Character, time float64) Pose {
	d := &w.display
	start := w.schedule.time
	d.trial = c.State
	// A follower repeats its last command: no player feels that delay, and its thinking costs more than a step.
	command := c.Command
	if !c.Follower {
		d.memory = c.producer.Save(d.memory[:0])
		command = c.producer.Command(&d.trial, start, w.NextTick())
		c.producer.Restore(d.memory)
	}
	w.step(&d.trial, command, start, time, w.blockersOf(slices.Index(w.characters, c)), &d.scratch)
	return poseOf(&d.trial, time)
}
