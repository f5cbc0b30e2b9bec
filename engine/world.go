// Package engine runs characters in a level on a clock: fixed ticks or one step a
// frame, smoothing between ticks, and snapshots to go back to.
package engine

import (
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/slots"
	"example.com/footfall/movement"
)

// World is a level and the characters in it, at a time.
type World struct {
	// BeforeTick, if set, is called whenever the next tick would start at a time,
	// perhaps more than once. It may change settings and queue requests.
	BeforeTick func(start float64)
	// AfterTick, if set, is called after each tick.
	AfterTick func()

	level      *Level
	solids     collision.World
	fixed      *fixedSolids       // what solids began as a copy of, held so that the next world can copy it too
	solidIndex []int32            // for each slot, its solid's place in the level
	sublevels  []sublevelContents // in the level's order
	fixedSlots uint32             // the first slots, which hold the solids that are in no sublevel
	layout     Layout

	monitored
	unloads []unload   // the latest
	acting  *Character // whose turn it is, within a tick

	controller *movement.Controller
	ticking    Ticking
	schedule   schedule
	characters []*Character

	capsules, blockers []collision.Capsule // everyone's at the start of a tick, and those that block one character

	now     float64 // of the latest frame
	dropped float64 // seconds lost to stalls
	display display
}

// Character is one body in a world, and the source of its commands.
type Character struct {
	// State may be read, and asked to teleport or launch, between ticks.
	State movement.State
	// Last is what the latest tick reported.
	Last movement.Output
	// Others is characters that block this one but are not in the world, such as remote players.
	Others []collision.Capsule
	// Command is what the latest tick was given.
	Command movement.Command
	// Name is what a report calls it.
	Name string
	// Follower marks one that is no player: it blocks nobody, and keeps no sublevel loaded.
	Follower bool

	producer Producer
	poses    []Pose // of the ticks that a frame may still draw
	drawn    Pose
}

// NewWorld returns a level at time zero, with nobody in it.
func NewWorld(level *Level, controller *movement.Controller, ticking Ticking) *World {
	w := &World{level: level, controller: controller}
	w.SetTicking(ticking)
	w.display = display{ticking: w.ticking}
	w.loadLevel()
	slots.Of(&w.solids).StaleRead = w.readStale
	w.solids.SetArena(collision.Arena{Spawn: level.Spawn, Facing: level.Facing, Planar: level.Planar, Zones: level.Zones})
	w.loadFirstSublevels()
	return w
}

// Spawn adds a character at the level's spawn.
func (w *World) Spawn(producer Producer) *Character { return w.SpawnAt(producer, w.level.Spawn) }

// SpawnAt adds a character with its feet at a place. With no producer, it stands idle.
func (w *World) SpawnAt(producer Producer, feet geom.Vec) *Character {
	if producer == nil {
		producer = new(Log).Reader()
	}
	c := &Character{producer: producer}
	c.State = movement.Spawn(w.controller, w.input(movement.Command{}, w.schedule.time, w.schedule.time), feet, w.level.Facing)
	c.resetPoses(w.schedule.time)
	w.characters = append(w.characters, c)
	return c
}

// Remove takes a character out of the world.
func (w *World) Remove(c *Character) {
	w.characters = slices.DeleteFunc(w.characters, func(other *Character) bool { return other == c })
}

// StartAt puts the world at a tick and its time, to take up a run that is already
// under way. The characters keep their states.
func (w *World) StartAt(tick int64, time float64) {
	w.schedule = schedule{time: time, tick: tick, since: tick}
	w.now = time
	w.dropped = 0
	w.display.time = time
	if time != float64(tick)/w.ticking.Rate {
		w.schedule.restart()
	}
	for _, c := range w.characters {
		c.resetPoses(time)
	}
}

// Replay steps a state through a fixed tick that has gone by, as the world did or would have.
func (w *World) Replay(s *movement.State, command movement.Command, tick int64, others []collision.Capsule, out *movement.Output) {
	since := w.schedule.since - (w.schedule.tick - tick)
	at := func(n int64) float64 { return w.schedule.epoch + float64(n)/w.ticking.Rate }
	s.Forget(w.gone) // this state is no character's, so it has not heard of any unload
	w.step(s, command, at(since-1), at(since), others, out)
}

func (w *World) step(s *movement.State, command movement.Command, start, end float64, others []collision.Capsule, out *movement.Output) {
	in := w.input(command, start, end)
	in.Others = others
	movement.Step(w.controller, s, in, out)
	if w.isLost(s, out, end) {
		s.Respawn(w.home(s), w.level.Facing.UnitOr(geom.Vec{X: 1}))
	}
}

// blockersOf returns what blocks a character: the others, as they were at the start of the tick.
func (w *World) blockersOf(index int) []collision.Capsule {
	w.blockers = append(w.blockers[:0], w.characters[index].Others...)
	for i, c := range w.capsules {
		if i != index && i < len(w.characters) && !w.characters[i].Follower && !w.characters[index].Follower {
			w.blockers = append(w.blockers, c)
		}
	}
	return w.blockers
}

// Level returns the level.
func (w *World) Level() *Level { return w.level }

// Solids returns the level's collision.
func (w *World) Solids() *collision.World { return &w.solids }

// Describe returns the level's description of a solid, or nil if it is gone.
func (w *World) Describe(h collision.Handle) *Solid {
	if w.solids.Solid(h) == nil || int(h.Slot) >= len(w.solidIndex) {
		return nil
	}
	return &w.level.Solids[w.solidIndex[h.Slot]]
}

// Index returns a solid's place in the level's list, or -1 if it is gone.
func (w *World) Index(h collision.Handle) int {
	if w.Describe(h) == nil {
		return -1
	}
	return int(w.solidIndex[h.Slot])
}

// Tick returns the number of ticks taken.
func (w *World) Tick() int64 { return w.schedule.tick }

// Time returns the time of the latest tick.
func (w *World) Time() float64 { return w.schedule.time }

// NextTick returns the time of the next fixed tick.
func (w *World) NextTick() float64 { return w.schedule.next(w.ticking.Rate) }

// SetTicking changes policy, rate and smoothing from the next tick on.
func (w *World) SetTicking(t Ticking) {
	if !(t.Rate > 0) {
		t.Rate = DefaultTicking().Rate
	}
	t.Rate = geom.Clamp(t.Rate, 5, 1000)
	if t.Policy != w.ticking.Policy || t.Rate != w.ticking.Rate {
		w.schedule.restart()
	}
	w.ticking = t
}

// Frame takes the ticks that are due at a clock's time, and works out what to
// draw. Past [MaxFrame] since the last frame, the world falls behind that clock.
func (w *World) Frame(clock float64) {
	elapsed := clock - w.dropped - w.now
	if !(elapsed >= 0) {
		return
	}
	if elapsed > MaxFrame+timeSlack {
		w.dropped += elapsed - MaxFrame
		elapsed = MaxFrame
	}
	w.now = clock - w.dropped
	for !w.stopped() {
		w.prepare()
		end := w.now
		if w.ticking.Policy != Independent {
			end = w.NextTick()
		}
		if end > w.now+timeSlack || end <= w.schedule.time+timeSlack {
			break
		}
		w.tickTo(end)
	}
	if w.stopped() {
		w.now = w.schedule.time
	}
	w.smooth(elapsed)
}

// Step takes one fixed tick, whatever the time. A replay is a Restore and some Steps.
func (w *World) Step() {
	if w.stopped() {
		return
	}
	w.prepare()
	w.tickTo(w.NextTick())
	w.now = max(w.now, w.schedule.time)
	w.smooth(0)
}

func (w *World) prepare() {
	if w.BeforeTick != nil {
		w.BeforeTick(w.schedule.time)
	}
}

func (w *World) input(command movement.Command, start, end float64) movement.Input {
	return movement.Input{
		World:   &w.solids,
		Gravity: &w.level.Gravity,
		Command: command,
		Start:   start,
		End:     end,
	}
}

func (w *World) tickTo(end float64) {
	start := w.schedule.time
	w.capsules = w.capsules[:0]
	for _, c := range w.characters {
		w.capsules = append(w.capsules, c.State.Capsule())
	}
	for i, c := range w.characters {
		w.acting = c
		c.Command = c.producer.Command(&c.State, start, end)
		w.step(&c.State, c.Command, start, end, w.blockersOf(i), &c.Last)
		c.poses = append(c.poses, poseOf(&c.State, end))
	}
	w.acting = nil
	w.schedule.time = end
	w.schedule.tick++
	w.schedule.since++
	if w.ticking.Policy == Independent {
		w.schedule.restart()
	}
	if len(w.sublevels) > 0 && !w.monitor().ManualLayout {
		w.SetLayout(w.WantedLayout(w.layout, 0))
	}
	if w.AfterTick != nil {
		w.AfterTick()
	}
}

// home returns where a character starts again: at its last checkpoint, or else at the spawn.
func (w *World) home(s *movement.State) geom.Vec {
	if feet, passed := s.Checkpoint(); passed {
		return feet
	}
	return w.level.Spawn
}

// isLost reports whether a character has been crushed, or has fallen out of the level.
func (w *World) isLost(s *movement.State, out *movement.Output, time float64) bool {
	for _, e := range out.Events {
		if e.Kind == movement.Crushed {
			return true
		}
	}
	feet := s.Feet()
	beyond := w.level.RespawnBeyond
	// Near the spawn it is never lost, or a spawn that is far from any solid would respawn it in every tick.
	return beyond > 0 && s.BaseMode() != movement.Walking && s.Mode() != movement.Swimming && s.Mode() != movement.Climbing &&
		feet.Dist(w.home(s)) > beyond && !w.solids.Near(feet, beyond, time)
}
