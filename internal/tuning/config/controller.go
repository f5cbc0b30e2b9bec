package config

import (
	"example.com/footfall/internal/core/fault"
	"example.com/footfall/movement"
)

// NewController returns a controller that moves by the settings. The sandbox makes every one of its controllers here.
// The packages below this one, which know no faults, call movement.NewController, and so have the same abilities.
func (s *Settings) NewController() *movement.Controller {
	c := movement.NewController(s.Settings)
	s.Govern(c)
	return c
}

// Govern makes a controller move by the settings from its next step on.
func (s *Settings) Govern(c *movement.Controller) {
	c.Settings = s.Settings
	*fault.Of(c) = s.Faults
}

// Governs reports whether a controller moves by the settings.
func (s *Settings) Governs(c *movement.Controller) bool {
	return c.Settings == s.Settings && *fault.Of(c) == s.Faults
}
