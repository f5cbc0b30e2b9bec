// Package movement is a character controller: a swept capsule that walks,
// sprints, jumps, crouches, slides, dashes, mantles, climbs, swims, flies and rides
// moving solids, under any up.
//
// A character is a [State], which is a plain value. [Step] advances it by a
// [Command], under the rules of a [Controller], and depends on nothing else: the
// same inputs give the same bits on every processor. A game adds its own moves
// with [Controller.AddAbility] and [Reserve], or piece by piece with
// [Controller.AddEdit], [Controller.AddLayer] and [Controller.AddMode].
package movement

import (
	"reflect"
	"slices"

	"example.com/footfall/internal/core/fault"
)

// Controller holds the rules that any number of characters move by.
// [NewController] makes one.
type Controller struct {
	// Settings may change between any two steps.
	Settings Settings

	faults
	edits       []func(*State, Command) Command
	transitions []Mover
	senses      []Mover
	layers      []Mover
	modes       []ModeRules // by number; one that is not in use has no Mover
	resets      []func(*State, Interruption)

	switches     []*float64 // of all the senses
	alwaysSenses bool
	waking       waking

	abilities []Ability
	buttons   []Button
	tags      []TagRule
	tagTests  []TagRule // those of the tags that no mode gives
	events    []EventRule

	// The part of a state's memory from nextSlot to slotsEnd is still free.
	nextSlot, slotsEnd int
	slots              []reflect.StructField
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

// The modes that belong to no ability.
const (
	Walking Mode = iota
	Falling
)

// GameMode is the first number for the mode of a game's own [Ability].
const GameMode Mode = 64

// ModeRules describes a mode.
type ModeRules struct {
	Number Mode
	Name   string // as in "walking"

	// Tag, unless it is zero, holds while the character is in the mode, and has the mode's name.
	Tag Tags
	// Variant is for a mode that has no Mover, and only names a way of walking or falling. See [Body.SetVariant].
	Variant bool
	// InChords has a long step cut into chords of about a sixtieth of a second, and the Mover called for each.
	InChords bool

	// Transition runs in every step, before the layers. It enters or leaves the mode with [Body.SetMode].
	Transition Mover
	// Mover moves a character that is in the mode.
	Mover Mover

	// Crouches is whether the stance settings apply.
	Crouches bool
	// Suspended is for a mode like swimming. It never lands, and it slides along floors and slopes as along walls.
	Suspended bool
	// Free is for a mode like flight. It is suspended, and it turns to gravity only under gravity.rotate_while_flying.
	Free bool
}

// NewController returns a controller with the library's modes and abilities.
func NewController(settings Settings) *Controller {
	c := &Controller{
		Settings: settings,
		buttons:  slices.Clone(basicButtons),
		tags:     slices.Clone(basicTags),
		tagTests: slices.Clone(basicTags),
		events:   slices.Clone(basicEvents),
		slotsEnd: abilityBytes,
	}
	c.setMode(ModeRules{Number: Walking, Name: "walking", Mover: MoverFunc((*Body).walkOrFall), InChords: true, Crouches: true})
	c.setMode(ModeRules{Number: Falling, Name: "falling", Mover: MoverFunc((*Body).walkOrFall), InChords: true, Crouches: true})
	c.addLibraryAbilities()
	c.nextSlot, c.slotsEnd = abilityBytes, abilityBytes+gameBytes
	return c
}

// AddEdit adds a rule that may change the command just before each step.
func (c *Controller) AddEdit(edit func(s *State, cmd Command) Command) {
	c.edits = append(c.edits, edit)
}

// AddLayer adds a move that runs in every step, before the mode. It may switch
// the mode, or change the velocity.
func (c *Controller) AddLayer(layer Mover) {
	c.layers = append(c.layers, layer)
	c.waking.always = true
}

// AddMode adds a movement mode, and returns its number. A layer enters it with [Body.SetMode].
func (c *Controller) AddMode(name string, mover Mover) Mode {
	number := Mode(len(c.modes))
	c.setMode(ModeRules{Number: number, Name: name, Mover: mover, Crouches: true})
	return number
}

func (c *Controller) setMode(rules ModeRules) {
	for len(c.modes) <= int(rules.Number) {
		c.modes = append(c.modes, ModeRules{})
	}
	if rules.Variant {
		rules.Mover = c.modes[Falling].Mover
	}
	c.modes[rules.Number] = rules
	if rules.Transition != nil {
		c.transitions = append(c.transitions, rules.Transition)
	}
}

// ModeName returns the name of a mode, such as "walking".
func (c *Controller) ModeName(m Mode) string { return c.rules(m).Name }

// ModeNames lists the names of the library's modes.
func ModeNames() (names []string) {
	for _, rules := range library().modes {
		if rules.Mover != nil {
			names = append(names, rules.Name)
		}
	}
	return names
}

func (c *Controller) hasMode(m Mode) bool { return int(m) < len(c.modes) && c.modes[m].Mover != nil }

// rules lets a state from a controller with more modes fall, rather than crash.
func (c *Controller) rules(m Mode) *ModeRules {
	if !c.hasMode(m) {
		m = Falling
	}
	return &c.modes[m]
}
