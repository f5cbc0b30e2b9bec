// Package slots lets this module steer a collision world in ways that a game has no use for.
// Package streaming wraps them in functions.
package slots

// Control is what only this module can ask of a collision world.
type Control struct {
	// Next, unless it is zero, says where the next Add puts its solids. That Add keeps their list, and clears this.
	Next Run
	// Shared marks a copy of another world, which must take its own list of slots before it changes one.
	Shared bool
	// StillOnly hides the moving solids from every search.
	StillOnly bool
	// StaleRead, if set, is told when a remembered handle is read after its solid has gone. It returns the generation
	// to read the slot with instead: that of the slot's new owner under the dangling_base fault, and otherwise zero.
	StaleRead func(slot, generation uint32, keptAs string) uint32
}

// Run is consecutive slots whose handles share one generation.
type Run struct {
	First, Generation uint32
}

// Holder is embedded by a collision world, to give it a Control that only this module can reach.
type Holder struct{ held Control }

func (h *Holder) control() *Control { return &h.held }

type holder interface{ control() *Control }

// Of returns the control of a collision world.
func Of(world holder) *Control { return world.control() }
