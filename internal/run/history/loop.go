package history

import (
	"iter"

	"example.com/footfall/internal/run/frame"
)

// Loop is one run of a script from its beginning. A history that never looped has just one.
type Loop struct {
	// Origin is when it began, on the pane's clock.
	Origin float64
	// FirstTick and LastTick are as much of it as the history holds.
	FirstTick, LastTick int
}

// AddTick appends a tick, and notes any loop that it begins.
func (h *History) AddTick(t *frame.Tick) {
	h.Ticks.Add(t)
	if number := h.Ticks.Last(); len(h.origins) == 0 || h.origins.InForce(number) != t.Origin {
		h.origins.Add(number, t.Origin)
	}
}

// Loops yields the loops, oldest first.
func (h *History) Loops() iter.Seq[Loop] {
	return func(yield func(Loop) bool) {
		for i := range h.origins {
			if loop := h.loop(i); loop.FirstTick <= loop.LastTick && !yield(loop) {
				return
			}
		}
	}
}

// LoopOf returns the loop that a tick is in.
func (h *History) LoopOf(tick int) Loop { return h.loop(max(0, h.origins.after(tick)-1)) }

// StartsLoop reports whether no step that the history holds led to a tick.
func (h *History) StartsLoop(tick int) bool { return tick == h.LoopOf(tick).FirstTick }

func (h *History) loop(index int) Loop {
	note := h.origins[index]
	loop := Loop{Origin: note.Value, FirstTick: max(note.At, h.Ticks.First()), LastTick: h.Ticks.Last()}
	if index+1 < len(h.origins) {
		loop.LastTick = h.origins[index+1].At - 1
	}
	return loop
}
