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
	b.editCommand()
	b.applyRequests()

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
	b.chooseMode()
	b.sense()
	b.runLayers()
	b.changeStance()
	b.moveByMode()

	// What follows from the move.
	if b.hasZones() {
		b.crossZones()
	}
	b.keepToPlane()
	b.endDrop()
	b.roundVelocity()
	b.forgetBase()
	b.turnToFace()
	b.queueLateDrop()
	b.easeEye()
	b.rememberButtons()
}

func (b *Body) editCommand() {
	for _, edit := range b.c.edits {
		b.command = edit(b.s, b.command).sane()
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
	if rules := b.c.rules(b.s.mode); !rules.InChords {
		rules.Mover.Move(b)
		return
	}
	b.moveInChords()
}

func (b *Body) rememberButtons() { b.s.held = b.command.Buttons }
