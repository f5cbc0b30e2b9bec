package main

import (
	"example.com/footfall/cues"
	"example.com/footfall/movement"
)

// The glide's own button, event and cue.
const (
	glideButton = movement.GameButton
	wingsOpened = movement.GameEvent

	glideCue cues.Tag = "GameplayCue.Mobility.Glide"
)

// Glider is a movement mode. Its settings are its fields.
type Glider struct {
	Speed, Sink float64 // m/s
	Stamina     float64 // seconds, for each time in the air

	mode movement.Mode
	// What changes lives in each character's State, and so rolls back with it.
	flown movement.Slot[float64]
}

// Install adds the glide to a controller.
func (g *Glider) Install(c *movement.Controller) (err error) {
	g.mode = c.AddMode("gliding", g)
	c.AddLayer(movement.MoverFunc(g.open))
	g.flown, err = movement.Reserve[float64](c)
	return err
}

// open runs in every step, before the mode.
func (g *Glider) open(b *movement.Body) {
	switch s := b.State(); {
	case s.Mode() == movement.Walking:
		g.flown.Set(s, 0)
	case s.Mode() == movement.Falling && b.Pressed(glideButton) && g.flown.Get(s) < g.Stamina:
		b.SetMode(g.mode)
		b.Raise(wingsOpened, 1)
	}
}

// Move is a step of the glide.
func (g *Glider) Move(b *movement.Body) {
	s := b.State()
	g.flown.Set(s, g.flown.Get(s)+b.Seconds())
	b.SetVelocity(b.Wish().UnitOr(s.Facing()).Scale(g.Speed).AddScaled(s.Up(), -g.Sink))
	b.MoveAndSlide()
	if s.Mode() == g.mode && (!b.Command().Buttons.Has(glideButton) || g.flown.Get(s) >= g.Stamina) {
		b.SetMode(movement.Falling)
	}
}

// wings is the cue's handler. It adds a puff of air to the sound and the rumble in the cue's file.
func wings(_ *cues.Cue, e cues.Event) cues.Effects {
	return cues.Effects{Bursts: []cues.Burst{{Direction: e.Up.Neg(), Scale: e.Strength, Seconds: 0.3}}}
}
