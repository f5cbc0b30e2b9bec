package config

import (
	"fmt"
	"strconv"
	"strings"
)

// Binding is the keys or buttons that do one thing. Unused places are empty.
type Binding [3]string

// String joins the names, as in "A, Left".
func (b Binding) String() string { return strings.Join(b.Names(), ", ") }

// Names returns the places that are in use.
func (b Binding) Names() []string {
	n := 0
	for n < len(b) && b[n] != "" {
		n++
	}
	return b[:n]
}

// Actions is what both a keyboard and a gamepad can be bound to.
type Actions struct {
	Jump      Binding `toml:"jump" help:"Jump. Hold it for the full height."`
	Crouch    Binding `toml:"crouch" help:"Crouch while held."`
	Sprint    Binding `toml:"sprint" help:"Sprint while held."`
	Abilities abilityBindings
	Policy    Binding `toml:"policy" help:"Switch between Fixed and Independent ticking."`
	IK        Binding `toml:"ik" help:"Switch foot IK."`
	View      Binding `toml:"view" help:"Go to the next view."`
	Pause     Binding `toml:"pause" help:"Pause, or play on."`
	Step      Binding `toml:"step" help:"Pause, and step one frame."`
	StepTick  Binding `toml:"step_tick" help:"Pause, and step one tick."`
	Slow      Binding `toml:"slow" help:"Go to the next speed of slow motion."`
	Restart   Binding `toml:"restart" help:"Start the page again, with its script."`
	Rewind    Binding `toml:"rewind" help:"Go back in time while held. With sprint held, the two steps go back too."`
	Advance   Binding `toml:"advance" help:"Go forward through the history while held."`
	Spike     Binding `toml:"spike" help:"Go to the jitter spike before, or with sprint held the one after."`
	Ghost     Binding `toml:"ghost" help:"Lay the next pane over this one."`
	Record    Binding `toml:"record" help:"Save the history as a recording."`
	Scenario  Binding `toml:"scenario" help:"Save what was played as a scenario."`
	Blind     Binding `toml:"blind" help:"Start a blind test, or leave one."`
	EditLevel Binding `toml:"edit_level" help:"Start editing the level, or stop."`
	Reach     Binding `toml:"reach" help:"Paint where the character can get to, or clear it."`
	NextLab   Binding `toml:"next_lab" help:"Go to the next lab."`
	NextPage  Binding `toml:"next_page" help:"Go to the lab's next page."`
	NextPane  Binding `toml:"next_pane" help:"Choose which pane the keys and the inspector change."`
	Mute      Binding `toml:"mute" help:"Mute, or bring the sound back."`
	Reload    Binding `toml:"reload" help:"Read the folders of cues and modules again."`
	Hide      Binding `toml:"hide" help:"Hide all but the pictures, or bring it back."`
	Inspector Binding `toml:"inspector" help:"Enter or leave the inspector."`
	Help      Binding `toml:"help" help:"Show or hide the help."`
}

// Keys binds the keyboard. A name is a key's place on a US layout.
type Keys struct {
	Forward   Binding `toml:"forward" help:"Move away from the camera, or up the top view."`
	Back      Binding `toml:"back" help:"Move toward the camera, or down the top view."`
	Left      Binding `toml:"left" help:"Move left."`
	Right     Binding `toml:"right" help:"Move right."`
	LookLeft  Binding `toml:"look_left" help:"Turn the camera left."`
	LookRight Binding `toml:"look_right" help:"Turn the camera right."`
	LookUp    Binding `toml:"look_up" help:"Tilt the camera up."`
	LookDown  Binding `toml:"look_down" help:"Tilt the camera down."`
	Actions
}

// Gamepad binds a gamepad's buttons, by their names on an Xbox pad. The left
// stick moves and the right one looks.
type Gamepad struct{ Actions }

func defaultKeys() Keys {
	abilities, _ := defaultAbilityBindings()
	return Keys{
		Forward: Binding{"W", "Up"}, Back: Binding{"S", "Down"}, Left: Binding{"A", "Left"}, Right: Binding{"D", "Right"},
		LookLeft: Binding{"Q"}, LookRight: Binding{"E"},
		LookUp: Binding{"PageUp"}, LookDown: Binding{"PageDown"},
		Actions: Actions{
			Jump: Binding{"Space"}, Crouch: Binding{"C"}, Sprint: Binding{"Shift"}, Abilities: abilities,
			Policy: Binding{"T"}, IK: Binding{"I"}, View: Binding{"V"},
			Pause: Binding{"P"}, Step: Binding{"Period"}, StepTick: Binding{"Comma"}, Slow: Binding{"M"},
			Restart: Binding{"R"}, NextLab: Binding{"L"}, NextPage: Binding{"N"}, NextPane: Binding{"B"},
			Rewind: Binding{"Z", "BracketLeft"}, Advance: Binding{"BracketRight"}, Spike: Binding{"J"}, Ghost: Binding{"G"},
			Record: Binding{"F2"}, Scenario: Binding{"F3"}, Blind: Binding{"Y"}, EditLevel: Binding{"O"}, Reach: Binding{"U"},
			Hide: Binding{"Backquote"}, Mute: Binding{"K"}, Reload: Binding{"F5"}, Inspector: Binding{"Tab"}, Help: Binding{"H", "F1", "Slash"},
		},
	}
}

func defaultGamepad() Gamepad {
	_, abilities := defaultAbilityBindings()
	return Gamepad{Actions{
		Jump: Binding{"A"}, Crouch: Binding{"B"}, Sprint: Binding{"RT"}, Abilities: abilities,
		Policy: Binding{"Up"}, IK: Binding{"Down"}, View: Binding{"Left"},
		Pause: Binding{"Start"}, Step: Binding{"Right"}, Slow: Binding{"LS"},
		Restart: Binding{"RS"}, NextLab: Binding{"RB"}, NextPage: Binding{"LB"},
		Inspector: Binding{"Y"}, Help: Binding{"Back"},
	}}
}

// ActionNames lists all that a key can be bound to.
func ActionNames() (names []string) {
	for _, f := range Fields {
		if f.Section() == "keys" {
			names = append(names, f.Name())
		}
	}
	return names
}

// Clashes describes each key or button that does two things. That is allowed, but seldom meant.
func (s *Settings) Clashes() (notes []string) {
	type control struct{ device, name string }
	first := map[control]*Field{}
	for _, f := range Fields {
		for _, name := range f.Get(s).Binding.Names() {
			if other := first[control{f.Section(), name}]; other == nil {
				first[control{f.Section(), name}] = f
			} else if other != f {
				notes = append(notes, fmt.Sprintf("%s is bound to both %s and %s; if it should do only one, rebind the other", name, other.Key, f.Key))
			}
		}
	}
	return notes
}

// controlNames lists what can be bound in the section of a device.
func controlNames(section string) []string {
	if section == "keys" {
		return KeyNames
	}
	return ButtonNames
}

// ButtonNames lists a gamepad's buttons, in the order of the W3C's standard layout.
var ButtonNames = strings.Fields("A B X Y LB RB LT RT Back Start LS RS Up Down Left Right")

// KeyNames lists the keys that can be bound.
var KeyNames = keyNames()

func keyNames() []string {
	names := strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", "")
	names = append(names, strings.Fields(`Up Down Left Right Space Enter Tab Escape Backspace Delete Insert
		Home End PageUp PageDown Shift Control Alt ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
		CapsLock Comma Period Slash Semicolon Quote Backquote Backslash BracketLeft BracketRight Minus Equal
		NumpadAdd NumpadSubtract NumpadEnter`)...)
	for n := range 12 {
		names = append(names, "F"+strconv.Itoa(n+1))
	}
	for n := range 10 {
		names = append(names, "Numpad"+strconv.Itoa(n))
	}
	return names
}
