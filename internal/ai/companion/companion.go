// Package companion is a follower: a producer of ordinary commands, which finds its way to a
// leader by the navigation graph, or else by the leader's trail.
package companion

import (
	"unsafe"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/movement"
)

// Doing is what a companion is about.
type Doing uint8

// What it can be doing.
const (
	Resting Doing = iota
	Planning
	OnPath
	Leaping
	Waiting // for a moving deck, or on one
	OnTrail
	Yielding
	Lost
)

func (d Doing) String() string {
	return [...]string{"resting", "planning", "on a path", "leaping", "waiting for a deck", "on the trail", "making room", "lost"}[min(d, Lost)]
}

// Counts is how often it has had to fall back on something.
type Counts struct {
	Blocked, Rejoins int32
	TrailSeconds     float64
}

// Companion follows a leader through a world.
type Companion struct {
	*engine.Character
	// Leader may change between ticks. With none, it stands.
	Leader *engine.Character

	// Began is its state as its latest step found it, with any request to rejoin.
	Began movement.State

	memory

	world      *engine.World
	controller *movement.Controller
	now, dt    float64

	// Caches, which change no answer.
	graph  nav.Graph
	search nav.Search
	trial  nav.Trial
	query  collision.Query
}

// memory is all that it remembers. It holds no pointers, so its bytes are a snapshot.
type memory struct {
	Doing  Doing
	Counts Counts

	rules  nav.Rules
	ledger nav.Ledger
	target target
	route  route
	leap   leap
	trail  trail
	stuck  stuck
	room   room
	cuts   uint32 // that it expects its state to have
}

// target is where the leader last stood.
type target struct {
	nav.Based
	on             collision.Handle
	known, upright bool
}

// Spawn adds the level's companion to a world. It returns nil if the level has none.
func Spawn(w *engine.World, controller *movement.Controller, leader *engine.Character) *Companion {
	if w.Level().Companion == nil {
		return nil
	}
	c := &Companion{Leader: leader, world: w, controller: controller}
	c.Character = w.SpawnAt(c, *w.Level().Companion)
	c.Name, c.Follower = "companion", true
	return c
}

// Adopt gives a new companion the state of one from an earlier run, but none of its memory.
func (c *Companion) Adopt(s movement.State) { c.State, c.cuts = s, s.Cuts() }

// Command thinks for one tick.
func (c *Companion) Command(s *movement.State, start, end float64) movement.Command {
	c.now, c.dt = start, end-start
	defer func() { c.Began = *s }()
	c.followWorld()
	if c.Leader == nil {
		c.Doing = Resting
		return movement.Command{}
	}
	c.ledger.Earn()
	c.watchLeader()
	command := c.decide(s)
	c.detectBeingStuck(s)
	c.ledger.Survey(&c.graph, s.Feet())
	return command
}

func (c *Companion) followWorld() {
	if rules := nav.RulesOf(c.settings()); rules != c.rules {
		c.rules, c.ledger = rules, nav.Ledger{}
		c.route.spoil()
	}
	c.graph.Follow(c.world, c.rules)
}

func (c *Companion) settings() *movement.Settings { return &c.controller.Settings }

func (c *Companion) decide(s *movement.State) movement.Command {
	if s.Cuts() != c.cuts { // it fell out of the level or was crushed, and the spawn may be far behind
		c.rejoin(s)
	}
	switch {
	case c.leap.underWay:
		return c.fly(s)
	case c.trail.replaying:
		return c.replay(s)
	case c.rests(s):
		return c.makeRoom(s)
	}
	if !c.leap.running || len(c.Path()) == 0 { // a run at a gap cannot be called off
		c.plan(s)
	}
	if c.route.next < c.route.path.Count {
		return c.followPath(s)
	}
	return c.withoutPath(s)
}

// upright reports whether a character is in the gravity that the graph is made for.
func (c *Companion) upright(s *movement.State) bool {
	return s.Up().Dot(c.rules.Up) > 0.999 && !s.Gravity().Bends()
}

func (c *Companion) watchLeader() {
	s := &c.Leader.State
	if ground, ok := s.Ground(); ok || !c.target.known {
		c.target = target{c.note(c.Leader), ground.Solid, true, c.upright(s)}
	}
	c.layTrail()
}

// note returns a character's feet, in its base's frame.
func (c *Companion) note(who *engine.Character) nav.Based {
	ground, _ := who.State.Ground()
	return nav.On(c.world.Solids(), ground.Solid, who.State.Feet(), who.Simulated().Time)
}

func (c *Companion) at(place *nav.Based, kept string) geom.Vec {
	return place.At(c.world.Solids(), c.now, kept)
}

// input is what a trial from now on reads.
func (c *Companion) input() movement.Input {
	return movement.Input{World: c.world.Solids(), Gravity: &c.world.Level().Gravity, End: c.now}
}

// deckOf returns what a character stands on, if that moves.
func (c *Companion) deckOf(s *movement.State) collision.Handle {
	ground, _ := s.Ground()
	if solid := c.world.Solids().Solid(ground.Solid); solid != nil && solid.Moves() {
		return ground.Solid
	}
	return collision.Handle{}
}

func (c *Companion) clear(from, to geom.Vec) bool {
	c.query.Begin(c.world.Solids(), c.now)
	_, blocked := c.query.Ray(from, to.Sub(from), nil)
	return !blocked
}

func (c *Companion) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&c.memory)), unsafe.Sizeof(c.memory))
}

// Save appends all that it remembers, which is always the same size.
func (c *Companion) Save(buf []byte) []byte { return append(buf, c.bytes()...) }

// Restore takes that back.
func (c *Companion) Restore(saved []byte) { copy(c.bytes(), saved) }

// SampleKept is what the audit calls a sample of the stuck detector.
const SampleKept = "stuck sample"

// Handles lists the solid of every place that it remembers.
func (c *Companion) Handles(each func(kept string, h collision.Handle)) {
	for _, sample := range c.Samples() {
		each(SampleKept, sample.Base)
	}
	each("destination", c.route.destination.Base)
	each("destination", c.target.Base)
	if c.leap.underWay {
		each("destination", c.leap.Target.Base)
	}
	if c.Doing == Yielding {
		each("destination", c.room.to.Base)
	}
	for i := c.trail.first(); i < c.trail.count; i++ {
		each("trail", c.trail.crumb(i).place.Base)
	}
}

// Forget leaves each place whose base has gone where it was noted.
func (c *Companion) Forget(gone func(collision.Handle) bool) {
	places := []*nav.Based{&c.route.destination, &c.target.Based, &c.leap.Target, &c.room.to}
	for i := range c.Samples() {
		places = append(places, &c.stuck.samples[i])
	}
	for i := c.trail.first(); i < c.trail.count; i++ {
		places = append(places, &c.trail.crumb(i).place)
	}
	for _, place := range places {
		if gone(place.Base) {
			*place = nav.Fixed(place.World)
		}
	}
}

// Guard empties the samples.
func (c *Companion) Guard() { c.stuck.count = 0 }

// Streamed makes the graph round what came or went unusable, until it is paid for again.
func (c *Companion) Streamed(within geom.Bounds) {
	c.followWorld()
	c.ledger.Forget(&c.graph, within)
	c.route.spoil()
	c.trial, c.query = nav.Trial{}, collision.Query{} // or they would keep freed shapes alive
}

// Edges reports the graph's usable links near a place.
func (c *Companion) Edges(around geom.Vec, distance float64, each func(nav.Edge)) {
	c.graph.Follow(c.world, nav.RulesOf(c.settings()))
	c.ledger.Edges(&c.graph, around, distance, each)
}
