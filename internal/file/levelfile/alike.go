package levelfile

import (
	"reflect"
	"slices"

	"example.com/footfall/engine"
)

// PlayAlike reports whether two levels differ in nothing but their names and looks, so that a run in one is a run in the other.
func PlayAlike(a, b *engine.Level) bool {
	return a == b || slices.EqualFunc(a.Solids, b.Solids, collideAlike) && reflect.DeepEqual(rulesOf(*a), rulesOf(*b))
}

// rulesOf returns a level without its solids, its name and its looks.
func rulesOf(level engine.Level) engine.Level {
	level.Solids = nil
	level.Name = ""
	level.Sky = ""
	level.Art = nil
	// An edited level has an empty list where one that was read has none.
	if len(level.Zones) == 0 {
		level.Zones = nil
	}
	if len(level.Gravity.Fields) == 0 {
		level.Gravity.Fields = nil
	}
	if len(level.Gravity.Zones) == 0 {
		level.Gravity.Zones = nil
	}
	return level
}

func collideAlike(a, b engine.Solid) bool {
	return a.Body == b.Body && a.Sublevel == b.Sublevel && (a.Shape == b.Shape || isSameShape(a.Shape, b.Shape))
}

func isSameShape(a, b *engine.Shape) bool {
	return a != nil && b != nil && a.Kind == b.Kind &&
		a.Size == b.Size && a.Steps == b.Steps &&
		a.Radius == b.Radius && a.Height == b.Height && a.Tube == b.Tube &&
		slices.Equal(a.Vertices, b.Vertices) && slices.Equal(a.Triangles, b.Triangles)
}
