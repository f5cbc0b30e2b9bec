package stage

import (
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/internal/view/effects"
)

// Snapshot is a stage as it was at one frame.
type Snapshot struct {
	time    float64
	origin  float64
	layout  engine.Layout
	player  Actor
	rig     camera.Rig
	effects effects.System
	// Jets point into the actors, so each is restored in its own place.
	places []*Actor
	others []Actor
}

// Snapshot saves the stage.
func (s *Stage) Snapshot() Snapshot {
	saved := Snapshot{
		time:    s.time,
		origin:  s.origin,
		layout:  s.Scenery.Layout(),
		player:  s.Player,
		rig:     s.Rig,
		effects: s.Effects.Clone(),
		places:  slices.Clone(s.Others),
	}
	for _, other := range s.Others {
		saved.others = append(saved.others, *other)
	}
	return saved
}

// Restore takes the stage back to one of its own snapshots.
func (s *Stage) Restore(saved *Snapshot) {
	s.time = saved.time
	s.origin = saved.origin
	s.Scenery.SetLayout(saved.layout)
	s.Player = saved.player
	s.Rig = saved.rig
	s.Effects = saved.effects.Clone()
	s.Others = append(s.Others[:0], saved.places...)
	for i, actor := range saved.others {
		*s.Others[i] = actor
	}
	s.Events = s.Events[:0]
	s.Heard = s.Heard[:0]
	s.Onion = append(s.Onion[:0], *s.Player.Skeleton())
}

// RestoreCopy is Restore for a snapshot of another stage, whose actors it leaves alone.
func (s *Stage) RestoreCopy(saved Snapshot) {
	saved.places = make([]*Actor, len(saved.others))
	for i := range saved.places {
		saved.places[i] = &Actor{}
	}
	s.Restore(&saved)
}

// TakeOver carries on the mannequins and the camera of another stage that has shown the same frame.
func (s *Stage) TakeOver(other *Stage) {
	s.Player = other.Player
	s.Rig = other.Rig
	s.Onion = append(s.Onion[:0], other.Onion...)
	for _, actor := range s.Others {
		*actor = *other.Other(actor.Number)
	}
}
