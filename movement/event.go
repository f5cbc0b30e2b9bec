package movement

import (
	"fmt"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
)

// EventKind says what happened.
type EventKind uint8

// The events that belong to no ability.
const (
	Jumped        EventKind = iota // Amount is the launch speed
	Landed                         // Amount is the speed of the impact
	StanceChanged                  // Amount is the change in the capsule's height
	Crushed                        // the character stays still until it is teleported
	Teleported
)

// GameEvent is the first kind for a game's own events.
const GameEvent EventKind = 128

var basicEvents = []EventRule{
	{Kind: Jumped, Name: "jumped"},
	{Kind: Landed, Name: "landed"},
	{Kind: StanceChanged, Name: "stance changed"},
	{Kind: Crushed, Name: "crushed"},
	{Kind: Teleported, Name: "teleported"},
}

// A state counts the events of each of the library's kinds, and of a game's first eight. Further kinds share those counters.
const (
	libraryCounters = 24
	gameCounters    = 8
)

func (k EventKind) counter() int {
	if k >= GameEvent {
		return libraryCounters + int(k%gameCounters)
	}
	return int(k % libraryCounters)
}

// String names the kind.
func (k EventKind) String() string {
	for _, rule := range library().events {
		if rule.Kind == k {
			return rule.Name
		}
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
