package editor

import (
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/levelfile"
)

// Piece is something that can be added to a level.
type Piece struct {
	Name  string
	entry levelfile.Entry
	// size is that of the box round it.
	size geom.Vec
}

func piece(name, kind string, size geom.Vec, keys string) Piece {
	return Piece{name, levelfile.Entry{Kind: kind, Text: "{ " + keys + " }"}, size}
}

// Palette lists the pieces.
var Palette = []Piece{
	piece("Box", levelfile.SolidEntry, geom.V(2, 1, 2), `shape = "box", size = [2, 1, 2]`),
	piece("Ramp", levelfile.SolidEntry, geom.V(3, 1, 2), `shape = "ramp", size = [3, 1, 2]`),
	piece("Stairs", levelfile.SolidEntry, geom.V(2, 1, 2), `shape = "stairs", steps = 5, size = [2, 1, 2]`),
	piece("Pillar", levelfile.SolidEntry, geom.V(1, 2, 1), `shape = "cylinder", radius = 0.5, height = 2`),
	piece("Ball", levelfile.SolidEntry, geom.V(2, 2, 2), `shape = "sphere", radius = 1`),
	piece("One-way", levelfile.SolidEntry, geom.V(2, 1, 2), `shape = "box", size = [2, 1, 2], one_way = true`),
	piece("Lift", levelfile.SolidEntry, geom.V(2, 0.25, 2), `shape = "box", size = [2, 0.25, 2], travel = [0, 3, 0], period = 5`),
	piece("Spring", levelfile.SolidEntry, geom.V(1, 0.25, 1), `shape = "box", size = [1, 0.25, 1], bounce = 4`),
	piece("Ice", levelfile.SolidEntry, geom.V(4, 0.25, 2), `shape = "box", size = [4, 0.25, 2], grip = 0.1`),
	piece("Ladder", levelfile.ZoneEntry, geom.V(1, 4, 1), `kind = "ladder", size = [1, 4, 1]`),
	piece("Water", levelfile.ZoneEntry, geom.V(4, 2, 4), `kind = "water", size = [4, 2, 4]`),
	piece("Hazard", levelfile.ZoneEntry, geom.V(2, 0.5, 2), `kind = "hazard", size = [2, 0.5, 2]`),
	piece("Checkpoint", levelfile.ZoneEntry, geom.V(1, 2, 2), `kind = "checkpoint", size = [1, 2, 2]`),
	piece("Gravity", levelfile.FieldEntry, geom.V(2, 4, 2), `shape = "uniform", direction = [0, 1, 0], size = [2, 4, 2], priority = 1`),
}
