package stage

import (
	"example.com/footfall/cues"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/effects"
)

// Heard is a cue that has played, for the speaker and the gamepads.
type Heard struct {
	At      geom.Vec
	Effects cues.Effects
}

// A scanKey is all that the registry depends on.
type scanKey struct {
	pack     *cuepack.Library
	module   *cuepack.Module
	misnamed bool
}

func scanKeyOf(s *config.Settings) scanKey {
	return scanKey{s.Library(), s.Module(), s.Faults.MisnamedCue}
}

// scanCues registers the cues, as a start would or as a hot reload would.
func (s *Stage) scanCues(hot bool) {
	s.scanned = scanKeyOf(s.settings)
	s.Registry = s.scanned.pack.Scan(s.scanned.module, s.settings.Faults, hot)
}

// ReloadCues takes up folders of cues that have been read again.
func (s *Stage) ReloadCues() { s.scanCues(true) }

// raiseFootsteps adds an event for each foot that the animation has just put down.
func (s *Stage) raiseFootsteps(f *frame.Frame) {
	pose := &s.Player.Pose
	for side, stepped := range s.Player.stepped() {
		if !stepped {
			continue
		}
		toe, _ := s.Player.Skeleton().Sole(side)
		s.Events = append(s.Events, frame.Event{
			Time: f.Time,
			Own:  true,
			Tick: f.Player.Tick,
			Use:  cuepack.Footstep,
			Cue: cues.Event{
				Tag:       s.settings.CueTag(cuepack.Footstep),
				At:        toe,
				Up:        pose.Up,
				Direction: pose.Facing,
				Strength:  geom.Clamp(pose.Velocity.Len()/5, 0.3, 1.5),
			},
		})
	}
}

// playCues sends each event to the registry, and notes in it what came of that.
func (s *Stage) playCues() {
	s.Heard = s.Heard[:0]
	for i := range s.Events {
		e := &s.Events[i]
		actor := &s.Player
		if !e.Own {
			actor = s.Other(e.Player)
		}
		if actor == nil {
			e.Missed = "that player is not on this screen"
		}
		if e.Missed == "" {
			s.play(e, actor)
		}
	}
}

func (s *Stage) play(e *frame.Event, actor *Actor) {
	played, cue, err := s.Registry.Play(e.Cue)
	if err != nil {
		e.Missed = err.Error()
		return
	}
	e.Played = cue.Tag
	s.Heard = append(s.Heard, Heard{At: e.Cue.At, Effects: played})
	s.Effects.Play(&s.Heard[len(s.Heard)-1].Effects, effects.Place{
		Event:    e.Cue,
		Skeleton: actor.Skeleton(),
		Own:      e.Own,
		Solids:   s.Scenery.Solids(),
		Time:     s.Player.Pose.Time,
	})
}
