package source

import (
	"example.com/footfall/engine"
	"example.com/footfall/movement"
)

// LoopGap is the least time between the last input of one loop and the origin of the next.
const LoopGap = 1e-6 // s

// A loopReader reads a log that is on the pane's clock, for a world whose time began at an origin.
type loopReader struct {
	engine.Producer
	origin float64
}

func (r loopReader) Command(s *movement.State, start, end float64) movement.Command {
	return r.Producer.Command(s, r.origin+start, r.origin+end)
}

// playerInput returns the player's commands, from the start of the loop or else from a resumption.
func (s *simulation) playerInput(from *Resumption) engine.Producer {
	reader := loopReader{s.setup.Input.Reader(), s.frame.Origin}
	if from != nil {
		from.skipInput(reader)
	} else if reader.origin > 0 {
		skipInput(reader, &movement.State{}, -LoopGap, -LoopGap)
	}
	return reader
}

// scriptedInput is playerInput for a log that starts again with each loop.
func scriptedInput(log *engine.Log, from *Resumption) engine.Producer {
	reader := log.Reader()
	if from != nil {
		from.skipInput(reader)
	}
	return reader
}

func (from *Resumption) skipInput(reader engine.Producer) {
	end := from.Time - from.Origin
	skipInput(reader, &from.Player.State, from.Start-from.End+end, end)
}

// skipInput has a reader take every press up to the end of a step.
func skipInput(reader engine.Producer, state *movement.State, start, end float64) {
	// A reader hands over one change of each button in a step, and queues the rest.
	const mostQueued = 32
	for range mostQueued {
		reader.Command(state, start, end)
	}
}
