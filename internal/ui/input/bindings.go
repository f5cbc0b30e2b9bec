package input

import (
	"slices"
	"strings"

	"example.com/footfall/internal/tuning/config"
)

// Bound returns what some settings bind to the action that is keys.NAME in them.
func Bound(s *config.Settings, action string) (c Control) {
	fields := actionFields[action]
	if fields.keys != nil {
		c.Keys = fields.keys.Get(s).Binding
	}
	if fields.buttons != nil {
		c.Buttons = fields.buttons.Get(s).Binding
	}
	return c
}

type bindingFields struct{ keys, buttons *config.Field }

var actionFields = func() map[string]bindingFields {
	fields := map[string]bindingFields{}
	for _, action := range config.ActionNames() {
		fields[action] = bindingFields{config.Lookup("keys." + action), config.Lookup("gamepad." + action)}
	}
	return fields
}()

// HasAction reports whether some settings give a key an action.
func HasAction(s *config.Settings, key string) bool {
	for _, fields := range actionFields {
		if slices.Contains(fields.keys.Get(s).Binding.Names(), key) {
			return true
		}
	}
	return false
}

// Key returns a control of some keys alone.
func Key(names ...string) (c Control) {
	copy(c.Keys[:], names)
	return c
}

// ButtonOrKey returns a control of a gamepad's button and some keys.
func ButtonOrKey(button string, keys ...string) Control {
	c := Key(keys...)
	c.Buttons[0] = button
	return c
}

// ButtonLabel returns what a gamepad's button is called on screen.
func ButtonLabel(name string) string {
	switch name {
	case "Up", "Down", "Left", "Right":
		return "D-pad " + strings.ToLower(name)
	}
	return name
}
