package cues

import (
	"image/color"

	"example.com/footfall/geom"
)

// Cue is what one file says.
type Cue struct {
	Tag     Tag
	Handler string
	Exhaust Exhaust
	// Effects is the file's own lists, which play beside whatever the handler adds.
	Effects
}

// Exhaust is the look of what a handler emits.
type Exhaust struct {
	Color, Core color.RGBA
	Scale       float64
	Seconds     float64
	Socket      string      // on the rig
	Nozzles     [2]geom.Vec // left and right: metres forward, up and right of the socket
	Vertical    bool        // it points down, instead of against the event's direction
}

// Event is something that happened, for a cue to show.
type Event struct {
	Tag           Tag
	At            geom.Vec
	Up, Direction geom.Vec
	Strength      float64 // 1 is ordinary; it scales sound, shake and rumble
}

// Effects is what a game should show for an event.
type Effects struct {
	Bursts  []Burst
	Sounds  []Sound
	Shakes  []Shake
	Rumbles []Rumble
	Decals  []Decal
}

// Burst is a stream of particles.
type Burst struct {
	Socket      string   // that it follows. With none it stays at the event, and is dust
	Offset      geom.Vec // from that socket: forward, up and right
	Direction   geom.Vec // in the world
	Color, Core color.RGBA
	Scale       float64
	Seconds     float64
}

// Wave is the source of a synthesised sound.
type Wave string

// The waves.
const (
	Noise  Wave = "noise"
	Sine   Wave = "sine"
	Saw    Wave = "saw"
	Square Wave = "square"
)

// Sound is a recording, or else a wave through a low-pass filter. Pairs sweep from
// the first value to the second, in Hz.
type Sound struct {
	Samples []float32 // mono
	Rate    int

	Wave            Wave
	Pitch, Cutoff   [2]float64
	Attack, Seconds float64

	Volume float64
}

// Shake is a camera's reaction.
type Shake struct {
	Metres  float64
	Kick    float64 // degrees added to a first-person field of view, with streaks
	Seconds float64
}

// Rumble is a gamepad's reaction. Its motors run from 0 to 1.
type Rumble struct{ Strong, Weak, Seconds float64 }

// Decal is a dark mark on the ground under the event, which fades.
type Decal struct{ Radius, Darkness, Seconds float64 }

// Handler adds a cue's own effects for an event. It must keep no state: one handler
// serves every character, and every replay.
type Handler func(cue *Cue, e Event) Effects

// Handlers returns the library's handlers by name. A game adds its own to the result.
func Handlers() map[string]Handler { return map[string]Handler{"twin_jets": twinJets, "dust": dust} }

func (x *Exhaust) burst(direction geom.Vec) Burst {
	return Burst{
		Direction: direction,
		Color:     x.Color,
		Core:      x.Core,
		Scale:     x.Scale,
		Seconds:   x.Seconds,
	}
}

func twinJets(cue *Cue, e Event) (effects Effects) {
	direction := e.Direction.Neg()
	if cue.Exhaust.Vertical {
		direction = e.Up.Neg()
	}
	for _, nozzle := range cue.Exhaust.Nozzles {
		jet := cue.Exhaust.burst(direction)
		jet.Socket = cue.Exhaust.Socket
		jet.Offset = nozzle
		effects.Bursts = append(effects.Bursts, jet)
	}
	return effects
}

func dust(cue *Cue, e Event) Effects {
	puff := cue.Exhaust.burst(e.Up)
	puff.Scale *= e.Strength
	return Effects{Bursts: []Burst{puff}}
}
