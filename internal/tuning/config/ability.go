package config

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"example.com/footfall/movement"
)

// An ability's own section comes with movement.Settings. This file adds its entries to the sections that all share.

// Room for the abilities' entries. They are arrays so that Settings stays a value that == compares.
const (
	maxAbilityButtons = 16
	maxAbilityCues    = 24
)

type (
	// abilityBindings has a binding for each of abilityButtons.
	abilityBindings [maxAbilityButtons]Binding
	// abilityCueChoices has a choice of cue for each of abilityCues.
	abilityCueChoices [maxAbilityCues]string
)

var abilityButtons, abilityCues = listButtonsAndCues()

func listButtonsAndCues() (buttons []movement.Button, cues []movement.Cue) {
	for _, ability := range movement.Abilities() {
		if ability.Button.Bit != 0 {
			buttons = append(buttons, ability.Button)
		}
		for _, event := range ability.Events {
			if event.Cue.Name != "" {
				cues = append(cues, event.Cue)
			}
		}
	}
	return buttons, cues
}

// declareAbilityBindings returns a setting for each ability's button, within a device's section.
func declareAbilityBindings(section Field) (fields []*Field) {
	for i, button := range abilityButtons {
		f := section.element(i, button.Name, button.Help)
		f.Kind = Bound
		f.Choices = controlNames(section.Key)
		fields = append(fields, f)
	}
	return fields
}

// declareAbilityCues returns a setting for each ability's cue.
func declareAbilityCues(section Field) (fields []*Field) {
	for i, cue := range abilityCues {
		help := "The %s's cue, likewise."
		if i == 0 {
			help = "The %s's cue: the module's own, or any cue's tag, such as mobility.dash.ion."
		}
		f := section.element(i, cue.Name, fmt.Sprintf(help, strings.ReplaceAll(cue.Name, "_", " ")))
		f.Kind = Choice
		fields = append(fields, f)
	}
	return fields
}

// element returns the setting for one place of an array.
func (f Field) element(i int, name, help string) *Field {
	f.Key += "." + name
	f.Help = help
	f.path = append(slices.Clone(f.path), i)
	return &f
}

func defaultAbilityBindings() (keys, gamepad abilityBindings) {
	for i, button := range abilityButtons {
		keys[i] = Binding{button.Key}
		gamepad[i] = Binding{button.Gamepad}
	}
	return keys, gamepad
}

func defaultAbilityCues() (choices abilityCueChoices) {
	for i := range abilityCues {
		choices[i] = modulesCue
	}
	return choices
}

// OfController reports whether a setting is one of movement.Settings, as every ability's are.
func (f *Field) OfController() bool {
	return reflect.TypeFor[Settings]().Field(f.path[0]).Type == reflect.TypeFor[movement.Settings]()
}
