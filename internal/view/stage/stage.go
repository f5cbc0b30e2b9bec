// Package stage acts out frames. It poses the mannequins, moves the camera and plays the cues, among a
// copy of the level's scenery. Nothing that it does reaches a simulation.
package stage

import (
	"slices"

	"example.com/footfall/cues"
	"example.com/footfall/engine"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/internal/view/effects"
	"example.com/footfall/internal/view/footprint"
	"example.com/footfall/internal/view/puppet"
	"example.com/footfall/render"
)

// Stage is all of a pane's picture that carries over from one frame to the next.
type Stage struct {
	// Scenery is the level with nobody in it, loaded as the latest frame has it.
	Scenery *engine.World
	Player  Actor
	Others  []*Actor
	Rig     camera.Rig
	Effects effects.System
	// Registry is the cues that can play.
	Registry *cues.Registry

	// Events is the latest frame's, with its footsteps, and says which cue each played.
	Events []frame.Event
	// Heard is the cues that played in the latest frame.
	Heard []Heard
	// Onion is the player's skeletons in the last few frames, oldest first.
	Onion []anim.Skeleton

	settings *config.Settings
	model    *rigfile.Model // of the player
	poser    puppet.Poser
	scanned  scanKey
	time     float64
	origin   float64 // of the latest frame's loop
	shots    uint32  // changes to the camera, each of which is a cut
}

// Actor is a character's mannequin.
type Actor struct {
	frame.Character
	Animator anim.Animator
	// Puppet is the character that is drawn in place of the mannequin, if it has a model.
	Puppet puppet.Puppet
	// Footprints is kept for the player alone.
	Footprints footprint.Trail
}

// Skeleton returns the actor's joints as they are drawn.
func (a *Actor) Skeleton() *anim.Skeleton {
	if a.Puppet.Model != nil {
		return &a.Puppet.Skeleton
	}
	return &a.Animator.Skeleton
}

// stepped returns whether each drawn foot came down in this frame.
func (a *Actor) stepped() [2]bool {
	if a.Puppet.Model != nil {
		return a.Puppet.Stepped
	}
	return a.Animator.Stepped
}

// Feet returns the actor's feet as they are drawn, left and then right.
func (a *Actor) Feet() (feet [2]footprint.Foot) {
	skeleton := a.Skeleton()
	for side, toes := range skeleton.Toes {
		feet[side] = footprint.Foot{Ball: toes.At, Forward: toes.Forward, Down: skeleton.Footing[side].Planted}
	}
	return feet
}

// onionSkins is how many past frames are outlined. More only smears.
const onionSkins = 6

// New returns an empty stage, whose first frame will be at a time.
func New(level *engine.Level, settings *config.Settings, time float64) *Stage {
	s := &Stage{Scenery: engine.NewWorld(level, settings.NewController(), settings.Tick), settings: settings, time: time}
	s.model = settings.Figure.Open()
	s.scanCues(false)
	return s
}

// UseLevel swaps the scenery for that of a level which differs only in its looks.
func (s *Stage) UseLevel(level *engine.Level) {
	layout := s.Scenery.Layout()
	s.Scenery = engine.NewWorld(level, s.settings.NewController(), s.settings.Tick)
	s.Scenery.SetLayout(layout)
}

// Configure gives the stage the settings for its coming frames. It keeps the pointer, so they must not change in place.
func (s *Stage) Configure(settings *config.Settings) {
	if settings == s.settings {
		return
	}
	if settings.Camera != s.settings.Camera {
		s.shots++
	}
	if settings.Figure.Model != s.settings.Figure.Model {
		s.model = settings.Figure.Open()
	}
	s.settings = settings
	if scanKeyOf(settings) != s.scanned {
		s.scanCues(false)
	}
}

// Show acts out the frame after the last.
func (s *Stage) Show(f *frame.Frame) {
	if f.Origin != s.origin {
		s.clear(f)
	}
	seconds := max(0, f.Time-s.time)
	s.time = f.Time
	if f.Player.Pose.Cuts != s.Player.Pose.Cuts {
		s.Onion = s.Onion[:0]
	}
	s.Scenery.SetLayout(f.Layout)
	s.Animate(f, seconds)
	s.Onion = slices.Delete(s.Onion, 0, max(0, len(s.Onion)-onionSkins))
	s.Onion = append(s.Onion, *s.Player.Skeleton())

	s.Events = append(s.Events[:0], f.Events...)
	s.raiseFootsteps(f)
	s.Effects.Pass(seconds)
	s.playCues()
}

// clear empties the stage for the first frame of a loop. The cues stay as they were registered.
func (s *Stage) clear(first *frame.Frame) {
	s.time = first.Time
	s.origin = first.Origin
	s.Player = Actor{}
	s.Others = nil
	s.Rig = camera.Rig{}
	s.Effects = effects.System{}
	s.Onion = s.Onion[:0]
}

// Animate moves the mannequins and the camera to a frame's poses, over some seconds.
func (s *Stage) Animate(f *frame.Frame, seconds float64) {
	s.Others = slices.DeleteFunc(s.Others, func(a *Actor) bool {
		return !slices.ContainsFunc(f.Others, func(c frame.Character) bool { return c.Number == a.Number })
	})
	for _, other := range f.Others {
		actor := s.Other(other.Number)
		if actor == nil {
			actor = &Actor{}
			s.Others = append(s.Others, actor)
		}
		s.animate(actor, other, seconds)
	}
	s.animate(&s.Player, f.Player.Character, seconds)
	s.Player.Footprints.Measure(s.Player.Feet(), &s.Player.Pose, s.Scenery.Solids())
	s.Rig.Follow(&s.settings.Camera, &s.Player.Pose, s.Scenery.Solids(), seconds)
	if f.HasPivot {
		s.Rig.Pivot = f.Pivot
	}
}

func (s *Stage) animate(actor *Actor, c frame.Character, seconds float64) {
	actor.Character = c
	in := anim.Input{
		Pose:     c.Pose,
		Seconds:  seconds,
		Solids:   s.Scenery.Solids(),
		Settings: &s.settings.Settings,
		IK:       s.settings.IK.Enabled,
	}
	if actor == &s.Player && s.model.Rig() != nil {
		s.poser.Update(&actor.Puppet, &actor.Animator, puppet.Input{Input: in, Model: s.model, MatchStride: s.settings.Figure.MatchStride})
		return
	}
	actor.Puppet.Model = nil
	actor.Animator.Update(in)
}

// Other returns the actor of another character, or nil if it is not on the screen.
func (s *Stage) Other(number int) *Actor {
	for _, actor := range s.Others {
		if actor.Number == number {
			return actor
		}
	}
	return nil
}

// Camera returns where the picture is taken from.
func (s *Stage) Camera(settings *config.Camera, look camera.Look) render.Camera {
	return s.Rig.View(settings, look, &s.Player.Pose, s.Scenery.Solids())
}

// Measure returns the latest frame as the meters take it.
func (s *Stage) Measure() meter.Frame {
	pose := &s.Player.Pose
	return meter.Frame{
		Tick:      meter.Tick{Time: s.time, Feet: pose.Feet, Cuts: pose.Cuts % wire.CutsWrap},
		Camera:    s.Rig.Pivot,
		Shot:      s.shots + pose.Cuts,
		SoleGap:   s.Player.Footprints.Gap,
		FootSlide: s.Player.Footprints.Slide,
		Standing:  pose.Grounded,
	}
}
