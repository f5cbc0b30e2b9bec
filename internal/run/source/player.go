package source

import (
	"example.com/footfall/cues"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/movement"
)

// describe fills in what a screen knows of a character that it steps.
func describe(p *frame.Player, c *engine.Character, controller *movement.Controller) {
	p.Stepped = true
	p.State = c.State
	p.Simulated = c.Simulated()
	p.WalksWithoutStance = controller.ModeStance(movement.Walking) == nil
	p.Charges = p.Charges[:0]
	for _, ability := range controller.Abilities() {
		if ability.Charges != nil {
			ready, count := ability.Charges(&c.State)
			p.Charges = append(p.Charges, frame.Charge{Name: ability.Title, Ready: ready, Count: count})
		}
	}
}

// describeRemote is describe for a character that the screen only hears of.
func describeRemote(p *frame.Player) {
	p.Stepped = false
	p.State = movement.State{}
	p.Simulated = p.Pose
	p.Charges = p.Charges[:0]
}

// inspect adds a character's latest contacts and casts to a detail.
func inspect(d *frame.Detail, c *engine.Character) {
	d.Contacts = append(d.Contacts, c.Last.Contacts...)
	d.Casts = append(d.Casts, c.Last.Casts...)
}

// raise adds one of a step's events to the frame, if it is of a kind that has a cue. The caller says whose it is, and when.
func (s *simulation) raise(e movement.Event, raised frame.Event) {
	use, hasCue := cuepack.UseOf(e.Kind)
	if !hasCue {
		return
	}
	strength := 1.0
	if e.Kind == movement.Landed {
		const ordinaryLanding = 7 // m/s
		strength = geom.Clamp(e.Amount/ordinaryLanding, 0.15, 1.8)
	}
	raised.Time = s.frame.Time
	raised.Start += s.frame.Origin
	raised.Own = raised.Player == s.frame.Player.Number
	raised.Use = use
	raised.Cue = cues.Event{Tag: s.frame.Settings.CueTag(use), At: e.Feet, Up: e.Up, Direction: e.Facing, Strength: strength}
	s.frame.Events = append(s.frame.Events, raised)
}
