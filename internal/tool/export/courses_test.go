package export_test

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// A course is a level, and the keys that are held in it. Its vectors are right, up and forward.
type course struct {
	boxes []box
	holds []hold
}

type box struct {
	at, size geom.Vec
	pitch    float64 // degrees by which its forward end is raised
}

type hold struct {
	ticks int
	keys  string
}

var floor = box{at: geom.V(0, -1, 0), size: geom.V(200, 2, 200)}

// tour tries every move on the flat, and ends by leaning on a wall.
var tour = course{
	boxes: []box{floor, {at: geom.V(-3, 0, 0), size: geom.V(2, 40, 200)}},
	holds: []hold{
		{10, ""}, {70, "forward"}, {130, "forward jump"}, {140, ""}, {4, "jump"}, {120, ""},
		{60, "right sprint"}, {60, "back"}, {40, "back crouch"}, {140, ""}, {40, "dash"}, {140, ""},
		{8, "jump"}, {2, ""}, {14, "jump"}, {1, "jump forward dash"}, {160, "jump forward"}, {140, ""},
		{300, "left"}, {60, "right"},
	},
}

// block reaches across the course, from one distance forward to another, and between two heights.
func block(from, to, bottom, top float64) box {
	return box{at: geom.V(0, (bottom+top)/2, (from+to)/2), size: geom.V(40, top-bottom, to-from)}
}

// ramp rises from the floor, 2 m ahead.
func ramp(degrees float64) []box {
	const length, thickness = 30, 2
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	middle := geom.V(0, 0, 2).AddScaled(geom.V(0, sin, cos), length/2-1).AddScaled(geom.V(0, -cos, sin), thickness/2)
	return []box{floor, {at: middle, size: geom.V(40, thickness, length), pitch: degrees}}
}

// stairs rise from the floor, 2 m ahead, to a landing.
func stairs(steps int, rise, tread float64) []box {
	boxes := []box{floor}
	for i := range steps {
		boxes = append(boxes, block(2+float64(i)*tread, 40, -1, float64(i+1)*rise))
	}
	return boxes
}

var (
	upAndDown  = []hold{{10, ""}, {80, "forward"}, {40, ""}, {100, "back"}, {20, ""}}
	walkAtIt   = []hold{{10, ""}, {70, "forward"}, {20, ""}}
	jumpOntoIt = []hold{{10, ""}, {40, "forward"}, {90, "forward jump"}, {30, ""}}
)

// obstacles are for the default settings: slopes to 45°, steps to 0.45 m, a jump of 1.2 m and a body 1.76 m tall.
var obstacles = map[string]course{
	"a 20° ramp":                  {ramp(20), upAndDown},
	"a 40° ramp":                  {ramp(40), upAndDown},
	"a sprint on a ramp":          {ramp(40), []hold{{10, ""}, {60, "forward sprint"}, {90, "back sprint"}, {20, ""}}},
	"a ramp at an angle":          {ramp(40), []hold{{10, ""}, {90, "forward right"}, {30, "left"}, {30, ""}}},
	"a jump up a ramp":            {ramp(40), []hold{{10, ""}, {50, "forward"}, {20, "forward jump"}, {60, "jump"}}},
	"a ramp too steep":            {ramp(60), walkAtIt},
	"stairs":                      {stairs(8, 0.18, 0.28), upAndDown},
	"stairs at an angle":          {stairs(8, 0.18, 0.28), []hold{{10, ""}, {110, "forward right"}, {20, ""}}},
	"steep stairs":                {stairs(6, 0.4, 0.3), upAndDown},
	"a sprint on stairs":          {stairs(6, 0.3, 0.45), []hold{{10, ""}, {60, "forward sprint"}, {90, "back sprint"}, {20, ""}}},
	"the tallest step":            {stairs(1, 0.45, 0), upAndDown},
	"a step too tall":             {stairs(1, 0.47, 0), walkAtIt},
	"off a ledge":                 {[]box{block(-5, 2, -9, 0), block(-5, 40, -9, -2)}, []hold{{10, ""}, {80, "forward"}, {20, ""}}},
	"a press just before landing": {[]box{floor}, []hold{{10, ""}, {36, "jump"}, {2, ""}, {20, "jump"}, {1, ""}, {90, "jump"}}},
	"a dash just after a jump":    {[]box{floor}, []hold{{10, ""}, {2, "jump"}, {60, "jump dash"}}},
	"a dash as another ends":      {[]box{floor}, []hold{{10, ""}, {1, "dash"}, {9, ""}, {1, "dash"}, {40, ""}}},
	"a ceiling":                   {[]box{floor, block(-9, 20, 2.3, 3)}, []hold{{10, ""}, {60, "forward jump"}, {20, ""}}},
	"a tunnel":                    {[]box{floor, block(2, 5, 1.3, 3)}, []hold{{10, ""}, {40, "forward"}, {10, "crouch"}, {30, "forward crouch"}, {60, "forward"}, {10, ""}}},
}

// scrapes are jumps that graze a steep face or an edge. Each engine slides along those in its own way,
// and must end on the same floor.
var scrapes = map[string]course{
	"a jump at a steep ramp": {ramp(60), []hold{{10, ""}, {40, "forward"}, {20, "forward jump"}, {90, "jump"}}},
	"a ledge within a jump":  {stairs(1, 1.25, 0), jumpOntoIt},
	"a ledge beyond a jump":  {stairs(1, 1.45, 0), jumpOntoIt},
}

var keyNames = []string{"right", "left", "forward", "back", "jump", "sprint", "crouch", "dash"}

// swapped goes between a course's axes and our own, in which X is forward and Z is right.
func swapped(v geom.Vec) geom.Vec { return geom.V(v.Z, v.Y, v.X) }

// level returns a line for each box.
func (c course) level() (text string) {
	for _, b := range c.boxes {
		text += fmt.Sprintln(b.at.X, b.at.Y, b.at.Z, b.size.X, b.size.Y, b.size.Z, b.pitch)
	}
	return text
}

// play returns a digit for each key in each tick, and where our own controller is before each tick.
func (c course) play(s *config.Settings) (input string, path []geom.Vec) {
	var solids []collision.Solid
	for _, b := range c.boxes {
		solid := testbed.Box(swapped(b.at), swapped(b.size))
		solid.Place.Rotation = geom.Turn(geom.Vec{Z: 1}, b.pitch)
		solids = append(solids, solid)
	}
	bed := testbed.New(solids...)
	bed.Settings = s.Settings
	for _, h := range c.holds {
		var down [8]float64
		line := ""
		for i, name := range keyNames {
			if slices.Contains(strings.Fields(h.keys), name) {
				down[i] = 1
			}
			line += fmt.Sprint(down[i])
		}
		command := movement.Command{Stick: movement.Stick{Right: down[0] - down[1], Forward: down[2] - down[3]}}
		for i, button := range []movement.Buttons{movement.Jump, movement.Sprint, movement.Crouch, movement.Dash} {
			command.Buttons |= button * movement.Buttons(down[4+i])
		}
		for range h.ticks {
			input += line + "\n"
			path = append(path, swapped(bed.Feet()))
			bed.Step(command)
		}
	}
	return input, path
}
