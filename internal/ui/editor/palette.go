package editor

import "example.com/footfall/internal/file/levelfile"

// Piece is something that can be added to a level.
type Piece struct {
	Name  string
	entry levelfile.Entry
	// rise is the height of its centre over the ground.
	rise float64
}

func piece(name, kind string, rise float64, keys string) Piece {
	return Piece{name, levelfile.Entry{Kind: kind, Text: "{ " + keys + " }"}, rise}
}

// Palette lists the pieces.
var Palette = []Piece{
	piece("Box", levelfile.SolidEntry, 0.5, `shape = "box", size = [2, 1, 2]`),
	piece("Ramp", levelfile.SolidEntry, 0.5, `shape = "ramp", size = [3, 1, 2]`),
	piece("Stairs", levelfile.SolidEntry, 0.5, `shape = "stairs", steps = 5, size = [2, 1, 2]`),
	piece("Pillar", levelfile.SolidEntry, 1, `shape = "cylinder", radius = 0.5, height = 2`),
	piece("Ball", levelfile.SolidEntry, 1, `shape = "sphere", radius = 1`),
	piece("One-way", levelfile.SolidEntry, 0.875, `shape = "box", size = [2, 0.25, 2], one_way = true`),
	piece("Lift", levelfile.SolidEntry, 0.125, `shape = "box", size = [2, 0.25, 2], travel = [0, 3, 0], period = 5`),
	piece("Spring", levelfile.SolidEntry, 0.125, `shape = "box", size = [1, 0.25, 1], bounce = 4`),
	piece("Ice", levelfile.SolidEntry, 0.125, `shape = "box", size = [4, 0.25, 2], grip = 0.1`),
	piece("Ladder", levelfile.ZoneEntry, 2, `kind = "ladder", size = [1, 4, 1]`),
	piece("Water", levelfile.ZoneEntry, 1, `kind = "water", size = [4, 2, 4]`),
	piece("Hazard", levelfile.ZoneEntry, 0.25, `kind = "hazard", size = [2, 0.5, 2]`),
	piece("Checkpoint", levelfile.ZoneEntry, 1, `kind = "checkpoint", size = [1, 2, 2]`),
	piece("Gravity", levelfile.FieldEntry, 2, `shape = "uniform", direction = [0, 1, 0], size = [2, 4, 2], priority = 1`),
}
