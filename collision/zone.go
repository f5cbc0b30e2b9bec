package collision

import "example.com/footfall/geom"

// ZoneKind says what a zone does to a character in it, as a level file does.
type ZoneKind string

// The kinds of zone.
const (
	Ladder     ZoneKind = "ladder"
	Water      ZoneKind = "water"
	Hazard     ZoneKind = "hazard"
	Checkpoint ZoneKind = "checkpoint"
)

// Zone is a box that blocks nothing, and acts on a character who is in it.
type Zone struct {
	Kind  ZoneKind
	Place geom.Transform // of its centre
	Size  geom.Vec
}
