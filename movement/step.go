package movement

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
)

// Input is what one step reads.
type Input struct {
	World      *collision.World
	Gravity    *gravity.Map        // nil for none
	Others     []collision.Capsule // other characters, as they were at the step's start
	Command    Command
	Start, End float64 // the step's span, in seconds of the world's time
}

// Step advances a character from in.Start to in.End. Keep one out from step to
// step, and nothing is allocated; a nil one is allocated and dropped.
func Step(c *Controller, s *State, in Input, out *Output) {
	if out == nil {
		out = new(Output)
	}
	b := out.begin(c, s, &in)
	if !(b.dt > 0) {
		return
	}
	for _, edit := range c.edits {
		b.command = edit(s, b.command).sane()
	}
	b.collectRequests()
	b.rideAndBePushed()
	if s.crushed {
		return
	}
	b.followGravity()
	b.notePresses()
	for _, layer := range c.layers {
		layer.Move(b)
	}
	b.changeStance()
	c.rules(s.mode).mover.Move(b)
	b.forgetBase()
	b.turnToFace()
	b.queueLateDrop()
	b.easeEye()
	s.held = b.command.Buttons
}

// Spawn returns a character with its feet at a place, or as near as it fits.
// Within the snap distance of ground, it stands there. Of in, it reads the world,
// the gravity, and End as the time.
func Spawn(c *Controller, in Input, feet, facing geom.Vec) State {
	var s State
	var out Output
	b := out.begin(c, &s, &in)
	b.orient(feet, facing)
	b.place(feet)
	return s
}

func (b *Body) collectRequests() {
	s := b.s
	if !s.queued.teleport && !s.queued.launch && s.queued.shift == (geom.Vec{}) {
		return
	}
	asked := s.queued
	s.queued = requests{}
	s.center = s.center.Add(asked.shift)
	if asked.teleport {
		if asked.facing != (geom.Vec{}) {
			b.orient(asked.feet, asked.facing)
		}
		b.place(asked.feet)
		s.cuts++
		b.Raise(Teleported, 0)
	}
	if asked.launch {
		b.SetMode(Falling)
		s.velocity, s.carried, s.jump = asked.velocity, geom.Vec{}, jumpState{}
	}
}

// orient stands the character upright in the gravity at a place, at full height, with a facing.
func (b *Body) orient(feet, facing geom.Vec) {
	s := b.s
	s.gravity = b.gravity.Start(feet)
	s.radius, s.height = b.set.Body.Radius, b.set.height(nil)
	// Feet placed on a floor in a reversed field mean a body above that floor, not in it.
	buried := func(up geom.Vec) float64 {
		s.up, s.center = up, feet.AddScaled(up, s.height/2)
		if c := b.deepest(geom.Vec{}); c != nil {
			return c.Depth
		}
		return 0
	}
	if plain := b.set.Gravity.Direction.Neg().UnitOr(s.gravity.Up()); buried(plain)+s.radius < buried(s.gravity.Up()) {
		s.up = plain
	}
	s.forward = facing.Flatten(s.up).UnitOr(s.up.Perpendicular())
	s.facing, s.spun, s.crouched, s.dash = s.forward, 0, false, dashState{}
	s.eye, s.eyeRate = b.restingEye(), 0
}

// place puts the character at rest in the world as it is at the step's end.
func (b *Body) place(feet geom.Vec) {
	s := b.s
	b.SetMode(Falling)
	s.center = feet.AddScaled(s.up, s.height/2)
	s.velocity, s.carried, s.jump, s.crushed = geom.Vec{}, geom.Vec{}, jumpState{}, false
	s.dash.left = 0
	b.placed, b.nearBase = true, true
	b.separate()
	if g := new(ground); b.findGround(b.set.Walk.Snap+skin, 0, g) {
		b.stand(g)
		b.gravity.Update(&s.gravity, b.asSeenByGravity(&g.Contact), 0) // to latch on from the start
	}
}

func (b *Body) turnToFace() {
	s := b.s
	if b.command.Buttons.Has(Aim) {
		s.facing = geom.Turn(s.up, -b.command.Heading).Apply(s.forward)
		return
	}
	goal := b.Wish()
	if goal.Dot(goal) < 1-1e-15 { // a stick pushed all the way needs no root
		goal = goal.UnitOr(s.facing)
	}
	if s.dash.left > 0 {
		goal = s.along(s.dash.way)
	}
	// An arc is never over 90° for each unit of its chord, which spares most steps an arctangent.
	switch limit, chord := float64(b.set.Walk.TurnRate*b.dt), goal.Sub(s.facing); {
	case 90*90*chord.Dot(chord) <= limit*limit, s.facing.Angle(goal) <= limit:
		s.facing = goal
	default:
		s.facing = geom.Toward(s.facing, goal, s.up, limit).Apply(s.facing).Flatten(s.up).Unit()
	}
}
