package gravity

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// State is the pull on one character, and how it was chosen. It is a view of a
// movement.State, and only this module makes one, so it may gain methods.
type State interface {
	// Up returns the direction against the pull. The body's own up may lag behind it.
	Up() geom.Vec
	// Strength returns the pull, in m/s².
	Strength() float64
	// Mode and Constraint return the character's own, which a zone may have changed.
	Mode() Mode
	Constraint() Constraint
	// Source returns what decided the direction.
	Source() Source
	// Committed reports whether a turn is holding its goal until the body is aligned.
	Committed() bool
	// Anchor returns the solid that the probes have latched on to, and its distance.
	Anchor() (solid collision.Handle, distance float64)
	// Bends reports whether the direction may change as the character moves.
	Bends() bool
}

// Source is what decided gravity's direction, or the probe that made a cast.
type Source uint8

// The sources.
const (
	None     Source = iota // the setting's direction
	InField                // a level's field
	Feet                   // the casts below
	Floor                  // the last floor, which is still near
	Head                   // the cast for a ceiling
	Movement               // the casts round the body in the air, or the wall that blocked a walk
	Wall                   // the predictive casts ahead
	Ledge                  // the predictive cast over an edge
)

var sourceNames = [...]string{"default", "field", "feet", "floor", "head", "movement", "wall", "ledge"}

// String names the source.
func (s Source) String() string { return sourceNames[min(int(s), len(sourceNames)-1)] }

// Cast is one probe of one step, for an overlay.
type Cast struct {
	By       Source
	From, To geom.Vec // To is where it stopped
	Radius   float64
	Hit      bool
	Point    geom.Vec // on the surface, if it hit
}
