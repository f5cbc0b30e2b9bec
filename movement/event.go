package movement

import (
	"fmt"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
)

// EventKind says what happened.
type EventKind uint8

// The library's events.
const (
	Jumped        EventKind = iota // Amount is the launch speed
	Landed                         // Amount is the speed of the impact
	StanceChanged                  // Amount is the change in the capsule's height
	Crushed                        // the character stays still until it is teleported
	Teleported
	Dashed       // Amount is the speed, and Facing the direction
	DoubleJumped // Amount is the launch speed
)

// GameEvent is the first kind for a game's own events.
const GameEvent EventKind = 128

var eventNames = [...]string{"jumped", "landed", "stance changed", "crushed", "teleported", "dashed", "double jumped"}

// counter gives the library's kinds one counter each, and a game's eight among them.
func (k EventKind) counter() int { return int(k%8 + k/GameEvent*8) }

// String names the kind.
func (k EventKind) String() string {
	if int(k) < len(eventNames) {
		return eventNames[k]
	}
	return fmt.Sprint("event ", uint8(k))
}

// Event is something that happened in a step.
type Event struct {
	Kind             EventKind
	Serial           uint32 // counts the character's events of this kind, so a replayed one can be told from a new one
	Feet, Up, Facing geom.Vec
	Amount           float64
}

// Output receives what a step has to report. Each step overwrites it. It also
// holds the step's working memory, so reuse one and steps will not allocate.
type Output struct {
	Events   []Event
	Contacts []collision.Contact // what stopped or held up the capsule
	Casts    []gravity.Cast      // of gravity's probes

	body Body
}
