// Package movement is a character controller: a swept capsule that walks,
// sprints, jumps, crouches, dashes, flies and rides moving solids, under any up.
//
// A character is a [State], which is a plain value. [Step] advances it by a
// [Command], under the rules of a [Controller], and depends on nothing else: the
// same inputs give the same bits on every processor. A game adds its own actions
// with [Controller.AddEdit], [Controller.AddLayer], [Controller.AddMode] and [Reserve].
package movement

import "example.com/footfall/internal/core/fault"

// Controller holds the rules that any number of characters move by.
// [NewController] makes one.
type Controller struct {
	// Settings may change between any two steps.
	Settings Settings

	faults
	edits    []func(*State, Command) Command
	layers   []Mover
	modes    []modeRules
	reserved int // bytes of State.extra
}

type faults = fault.Holder

// Mover is a movement mode, or a move layered over the modes. Its settings are
// its own fields. What it must remember goes in a [Slot], so that it rolls back.
type Mover interface {
	Move(b *Body)
}

// MoverFunc makes a function into a [Mover].
type MoverFunc func(b *Body)

// Move calls f.
func (f MoverFunc) Move(b *Body) { f(b) }

// Mode names a way of moving. A character is in one at a time.
type Mode uint8

// The library's modes. [Controller.AddMode] returns further ones.
const (
	Walking Mode = iota
	Falling
	Flying
)

type modeRules struct {
	name   string
	mover  Mover
	stance *StanceSettings // nil for a mode with no crouch
}

// NewController returns a controller with the library's modes and rules.
func NewController(settings Settings) *Controller {
	c := &Controller{Settings: settings}
	c.modes = []modeRules{
		Walking: {name: "walking", mover: MoverFunc((*Body).walkOrFall), stance: &c.Settings.Stance},
		Falling: {name: "falling", mover: MoverFunc((*Body).walkOrFall), stance: &c.Settings.Stance},
		Flying:  {name: "flying", mover: MoverFunc((*Body).fly)},
	}
	c.AddLayer(MoverFunc(toggleFlight))
	c.AddLayer(MoverFunc(dash))
	c.AddLayer(MoverFunc(doubleJump))
	return c
}

// AddEdit adds a rule that may change the command just before each step.
func (c *Controller) AddEdit(edit func(s *State, cmd Command) Command) {
	c.edits = append(c.edits, edit)
}

// AddLayer adds a move that runs in every step, before the mode. It may switch
// the mode, or change the velocity.
func (c *Controller) AddLayer(layer Mover) { c.layers = append(c.layers, layer) }

// AddMode adds a movement mode. A layer enters it with [Body.SetMode].
func (c *Controller) AddMode(name string, mover Mover) Mode {
	c.modes = append(c.modes, modeRules{name: name, mover: mover, stance: &c.Settings.Stance})
	return Mode(len(c.modes) - 1)
}

// ModeName returns the name of a mode, such as "walking".
func (c *Controller) ModeName(m Mode) string { return c.rules(m).name }

// rules lets a state from a controller with more modes fall, rather than crash.
func (c *Controller) rules(m Mode) *modeRules {
	if int(m) >= len(c.modes) {
		m = Falling
	}
	return &c.modes[m]
}
