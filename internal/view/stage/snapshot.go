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
	s.Onion = append(s.Onion[:0], s.Player.Animator.Skeleton)
}
