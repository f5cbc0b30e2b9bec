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

// Doing is what a companion is busy with.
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
	return [...]string{
		Resting:  "resting",
		Planning: "planning",
		OnPath:   "on a path",
		Leaping:  "leaping",
		Waiting:  "waiting for a deck",
		OnTrail:  "on the trail",
		Yielding: "making room",
		Lost:     "lost",
	}[min(d, Lost)]
}

// Counts says how often the graph has not been enough.
type Counts struct {
	Blocked      int32   // times that it found itself stuck
	Rejoins      int32   // times that it teleported to the leader
	TrailSeconds float64 // spent following the trail
}

// Companion follows a leader through a world.
type Companion struct {
	*engine.Character
	// Leader may change between ticks. With none, it stands.
	Leader *engine.Character

	// Began is the state that its latest step started from, with any teleport that it had asked for.
	Began movement.State

	memory

	world      *engine.World
	controller *movement.Controller
	now, dt    float64 // the start and the length of this tick

	// These are caches. They change no answer, so a snapshot leaves them out.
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
	cuts   uint32 // the count of teleports that it expects its state to have; any other is a respawn
}

// target is where the leader last stood.
type target struct {
	nav.Based
	on      collision.Handle
	known   bool
	upright bool // the leader was in the gravity that the graph is made for
}

// Spawn adds the level's companion to a world. It returns nil if the level has none.
func Spawn(w *engine.World, controller *movement.Controller, leader *engine.Character) *Companion {
	if w.Level().Companion == nil {
		return nil
	}
	c := &Companion{Leader: leader, world: w, controller: controller}
	c.Character = w.SpawnAt(c, *w.Level().Companion)
	c.Name = "companion"
	c.Follower = true
	return c
}

// Adopt gives a new companion the state of one from an earlier run, but none of its memory.
func (c *Companion) Adopt(s movement.State) {
	c.State = s
	c.cuts = s.Cuts()
}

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
		c.rules = rules
		c.ledger = nav.Ledger{}
		c.route.invalidate()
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
		return c.steerLeap(s)
	case c.trail.replaying:
		return c.replay(s)
	case c.shouldRest(s):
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

// isUpright reports whether a character is in the gravity that the graph is made for.
func (c *Companion) isUpright(s *movement.State) bool {
	return s.Up().Dot(c.rules.Up) > 0.999 && !s.Gravity().Bends()
}

func (c *Companion) watchLeader() {
	s := &c.Leader.State
	if ground, ok := s.Ground(); ok || !c.target.known {
		c.target = target{
			Based:   c.basedFeet(c.Leader),
			on:      ground.Solid,
			known:   true,
			upright: c.isUpright(s),
		}
	}
	c.layTrail()
}

// basedFeet returns a character's feet, in its base's frame.
func (c *Companion) basedFeet(who *engine.Character) nav.Based {
	ground, _ := who.State.Ground()
	return nav.On(c.world.Solids(), ground.Solid, who.State.Feet(), who.Simulated().Time)
}

// positionOf returns where a remembered place is now.
func (c *Companion) positionOf(place *nav.Based, keptAs string) geom.Vec {
	return place.At(c.world.Solids(), c.now, keptAs)
}

// trialInput returns the input for a trial that starts now.
func (c *Companion) trialInput() movement.Input {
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

func (c *Companion) onDeck(s *movement.State) bool { return c.deckOf(s) != collision.Handle{} }

func (c *Companion) lineIsClear(from, to geom.Vec) bool {
	c.query.Begin(c.world.Solids(), c.now)
	_, blocked := c.query.Ray(from, to.Sub(from), nil)
	return !blocked
}

func (c *Companion) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&c.memory)), unsafe.Sizeof(c.memory))
}

// Save appends all that it remembers, which is always the same size.
func (c *Companion) Save(buf []byte) []byte { return append(buf, c.bytes()...) }

// Restore takes back what Save appended.
func (c *Companion) Restore(saved []byte) { copy(c.bytes(), saved) }

// Edges reports the graph's usable links near a place.
func (c *Companion) Edges(around geom.Vec, distance float64, each func(nav.Edge)) {
	c.graph.Follow(c.world, nav.RulesOf(c.settings()))
	c.ledger.Edges(&c.graph, around, distance, each)
}
