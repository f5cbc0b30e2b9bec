package movement

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Ability declares a move and all that goes with it. Any part but the name may be left out.
// The numbers of its button, mode, tags and events go into recordings, so they never change.
type Ability struct {
	Name  string // as in "double_jump"
	Title string // as in "Double jump"

	Button Button
	Mode   ModeRules
	Tags   []TagRule
	Events []EventRule

	// Sense runs before the layers, and again before each later chord of a long step. A move that the
	// level's geometry starts or stops belongs here, so that a slow tick rate does not miss its moment.
	Sense Mover
	// Switches and InZones say when Sense may be left out, for a character that only walks or falls: while all
	// of those settings are 0, or while the level has no zones. With neither, it always runs.
	Switches []*float64
	InZones  bool
	// Layer runs in every step, after the mode is chosen and before that mode moves the character.
	Layer Mover
	// WakesOn, unless it is zero, says when Layer and the mode's Transition may be left out: in a step in which
	// none of those buttons goes down, while every slot reserved since the last ability was added is zero.
	WakesOn Buttons
	// Reset lets the ability forget what it remembers, at the moment that something interrupts it.
	Reset func(s *State, by Interruption)
	// Charges returns how many uses are ready, and how many there can be. The fraction is how far the next has recharged.
	Charges func(s *State) (ready float64, count int64)

	// ModuleSwitch is set if the mobility module gives the ability's defaults. It names the setting that turns it off at 0.
	ModuleSwitch string
}

// Button names a bit of [Buttons], and says what presses it unless the player rebinds it.
type Button struct {
	Bit          Buttons
	Name         string // in bindings and in a script's input
	Key, Gamepad string
	Label        string // in the table of controls
	Help         string // in the list of settings
}

// TagRule says when a tag holds.
type TagRule struct {
	Tag   Tags
	Name  string
	Holds func(s *State) bool
}

// EventRule names a kind of event, and its cue if it has one.
type EventRule struct {
	Kind EventKind
	Name string
	Cue  Cue
}

// Cue is what an event shows unless a module or a setting chooses otherwise.
type Cue struct {
	Name    string  // its key among the cues of a module or a settings file
	Tag     string  // as in "GameplayCue.Mobility.Dash"
	Answers Buttons // the press from which its delay is measured, if there is one
}

// Interruption is something that ends a move from outside it.
type Interruption uint8

// The interruptions.
const (
	ByLanding  Interruption = iota
	ByJump                  // from the ground, or just after leaving it
	ByLaunch                // see State.Launch
	ByTeleport              // a spawn and a respawn count as this too
	ByRespawn               // or a spawn
	ByHold                  // of a ledge, a ladder or water; see Body.TakeHold
)

// AddAbility adds all that an ability declares. It refuses one whose numbers are already in use.
func (c *Controller) AddAbility(a Ability) error {
	if err := c.checkNumbers(&a); err != nil {
		return fmt.Errorf("movement: cannot add %s: %w", a.Name, err)
	}
	c.abilities = append(c.abilities, a)
	if a.hasMode() {
		c.setMode(a.Mode)
	}
	if a.Sense != nil {
		c.senses = append(c.senses, a.Sense)
		c.switches = append(c.switches, a.Switches...)
		c.alwaysSenses = c.alwaysSenses || len(a.Switches) == 0 && !a.InZones
	}
	if a.Layer != nil {
		c.layers = append(c.layers, a.Layer)
	}
	c.waking.add(&a, c.nextSlot)
	if a.Reset != nil {
		c.resets = append(c.resets, a.Reset)
	}
	if a.Button.Bit != 0 {
		c.buttons = append(c.buttons, a.Button)
	}
	c.tags = append(c.tags, a.allTags()...)
	c.tagTests = append(c.tagTests, a.Tags...)
	c.events = append(c.events, a.Events...)
	return nil
}

func (a *Ability) hasMode() bool { return a.Mode.Mover != nil || a.Mode.Variant }

// allTags lists the ability's tags, with that of its mode.
func (a *Ability) allTags() []TagRule {
	if a.Mode.Tag == 0 {
		return a.Tags
	}
	return append(slices.Clone(a.Tags), TagRule{Tag: a.Mode.Tag, Name: strings.ReplaceAll(a.Mode.Name, "_", " ")})
}

func (c *Controller) checkNumbers(a *Ability) error {
	if mode := a.Mode.Number; a.hasMode() && c.hasMode(mode) {
		return fmt.Errorf("mode %d is %s; choose another number", mode, c.ModeName(mode))
	}
	if a.Button.Bit >= 1<<ButtonBits {
		return errors.New("its button is past the last bit; choose a lower one")
	}
	for _, taken := range c.buttons {
		if taken.Bit.Has(a.Button.Bit) {
			return fmt.Errorf("its button is %s; choose another bit", taken.Name)
		}
	}
	for _, taken := range c.tags {
		if slices.ContainsFunc(a.allTags(), func(t TagRule) bool { return t.Tag.Has(taken.Tag) }) {
			return fmt.Errorf("one of its tags is %s; choose another bit", taken.Name)
		}
	}
	for _, taken := range c.events {
		if slices.ContainsFunc(a.Events, func(e EventRule) bool { return e.Kind.counter() == taken.Kind.counter() }) {
			return fmt.Errorf("one of its events is counted as %s; choose another kind", taken.Name)
		}
	}
	return nil
}

// Abilities lists the controller's abilities, in the order in which they run. Do not change the list.
func (c *Controller) Abilities() []Ability { return c.abilities }

// AbilityOf returns the ability that declares a kind of event, or nil.
func (c *Controller) AbilityOf(kind EventKind) *Ability {
	for i := range c.abilities {
		if slices.ContainsFunc(c.abilities[i].Events, func(e EventRule) bool { return e.Kind == kind }) {
			return &c.abilities[i]
		}
	}
	return nil
}

// Abilities lists the library's own abilities, which every controller starts with. Do not change the list.
func Abilities() []Ability { return library().abilities }

// library is a controller with nothing of a game's. It names the buttons, tags and events that all controllers share.
var library = sync.OnceValue(func() *Controller { return NewController(DefaultSettings()) })

// abilitySettings is a section of [Settings] that brings an ability with it.
type abilitySettings interface {
	setDefaults()
	// declare reserves the ability's state in a controller, and describes the ability.
	declare(c *Controller) (Ability, error)
}

// abilitySections returns the sections that bring abilities, in order.
func (s *Settings) abilitySections() (sections []abilitySettings) {
	all := reflect.ValueOf(s).Elem()
	for i := range all.NumField() {
		if section, ok := reflect.TypeAssert[abilitySettings](all.Field(i).Addr()); ok {
			sections = append(sections, section)
		}
	}
	return sections
}

func (c *Controller) addLibraryAbilities() {
	var mistakes []error
	for _, section := range c.Settings.abilitySections() {
		ability, err := section.declare(c)
		mistakes = append(mistakes, err, c.AddAbility(ability))
	}
	mistakes = append(mistakes, c.AddAbility(levelAbility()))
	if err := errors.Join(mistakes...); err != nil {
		panic(err) // a mistake in this package's own source, which every test meets at once
	}
}

// interrupt tells the abilities of something that may end their moves.
func (b *Body) interrupt(by Interruption) {
	for _, reset := range b.c.resets {
		reset(b.s, by)
	}
}
