package cuepack

import (
	"example.com/footfall/movement"
)

// Use is something that a module gives a cue's tag for, by its key in the module.
type Use string

// The uses that belong to no ability, and the dash's, which a fault and a meter single out.
const (
	Footstep Use = "footstep"
	Jump     Use = "jump"
	Land     Use = "land"
	Dash     Use = "dash"
)

// cuedEvents lists the kinds of event that have a cue. The base module gives the tags that are missing here.
var cuedEvents = listCuedEvents()

func listCuedEvents() []movement.EventRule {
	events := []movement.EventRule{
		{Kind: movement.Jumped, Cue: movement.Cue{Name: string(Jump), Answers: movement.Jump}},
		{Kind: movement.Landed, Cue: movement.Cue{Name: string(Land)}},
	}
	for _, ability := range movement.Abilities() {
		for _, event := range ability.Events {
			if event.Cue.Name != "" {
				events = append(events, event)
			}
		}
	}
	return events
}

// Uses lists every use.
func Uses() []Use {
	uses := []Use{Footstep} // which the animation raises, and no event
	for _, event := range cuedEvents {
		uses = append(uses, Use(event.Cue.Name))
	}
	return uses
}

// UseOf returns the use that a kind of event asks for, if it has a cue.
func UseOf(kind movement.EventKind) (use Use, hasCue bool) {
	for _, event := range cuedEvents {
		if event.Kind == kind {
			return Use(event.Cue.Name), true
		}
	}
	return "", false
}

// Answers returns the button whose press leads to the use, or none.
func (u Use) Answers() movement.Buttons { return u.declared().Answers }

func (u Use) declared() movement.Cue {
	for _, event := range cuedEvents {
		if event.Cue.Name == string(u) {
			return event.Cue
		}
	}
	return movement.Cue{}
}

// ModuleSections lists the sections of settings that a module gives, and moduleSwitches the key that turns each on.
var ModuleSections, moduleSwitches = listModuleSettings()

func listModuleSettings() (sections, switches []string) {
	for _, ability := range movement.Abilities() {
		if ability.ModuleSwitch != "" {
			sections = append(sections, ability.Name)
			switches = append(switches, ability.Name+"."+ability.ModuleSwitch)
		}
	}
	return sections, switches
}
