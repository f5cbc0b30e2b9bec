package movement

import (
	"example.com/footfall/collision"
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
	if !(b.dt > 0) { // negated, so that NaN takes no step
		return
	}

	// What is asked of the character.
	if len(c.edits) > 0 || s.planar() {
		b.editCommand()
	}
	if s.queued.pending() {
		b.applyRequests()
	}

	// What the world does to it.
	b.crossedTo = s.center
	b.rideAndBePushed()
	if s.crushed {
		return
	}
	b.followGravity()

	// What it does itself.
	b.bufferJump()
	b.cutIntoChords()
	awake := b.abilitiesAreAwake()
	if awake {
		b.chooseMode()
	}
	b.sense()
	if awake {
		b.runLayers()
	}
	b.changeStance()
	b.moveByMode()

	// What follows from the move.
	if b.hasZones() {
		b.crossZones()
	}
	if s.planar() {
		b.keepToPlane()
	}
	b.endDrop()
	if b.faults.RoundedVelocity {
		b.roundVelocity()
	}
	if !s.carried.IsZero() {
		b.forgetBase()
	}
	b.turnToFace()
	b.queueLateDrop()
	b.easeEye()
	b.rememberButtons()
}

// editCommand applies a game's edits, and keeps the stick in the level's plane.
func (b *Body) editCommand() {
	for _, edit := range b.c.edits {
		b.command.set(new(edit(b.s, b.command)))
	}
	if b.s.planar() {
		b.command.Stick.Right = 0
	}
}

func (b *Body) chooseMode() {
	for _, transition := range b.c.transitions {
		transition.Move(b)
	}
}

func (b *Body) runLayers() {
	for _, layer := range b.c.layers {
		layer.Move(b)
	}
}

func (b *Body) moveByMode() {
	whole := b.chords.count == 1
	if whole && b.s.mode <= Falling { // nearly every step, so it is spared the look-up
		b.walkOrFall()
		return
	}
	if rules := b.c.rules(b.s.mode); whole || !rules.InChords {
		rules.Mover.Move(b)
		return
	}
	b.moveInChords()
}

func (b *Body) rememberButtons() { b.s.held = b.command.Buttons }
