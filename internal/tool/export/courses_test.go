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

// straightTour is the same for a game with no left or right.
var straightTour = course{
	boxes: []box{floor, block(-5, -3, -9, 30)},
	holds: []hold{
		{10, ""}, {70, "forward"}, {130, "forward jump"}, {140, ""}, {4, "jump"}, {120, ""},
		{60, "forward sprint"}, {60, "back"}, {40, "back crouch"}, {140, ""}, {40, "dash"}, {140, ""},
		{8, "jump"}, {2, ""}, {14, "jump"}, {1, "jump forward dash"}, {100, "jump forward"}, {140, ""},
		{600, "back"}, {60, "forward"},
	},
}

// isStraight reports whether a course can be played with no left or right.
func (c course) isStraight() bool {
	return !slices.ContainsFunc(c.holds, func(h hold) bool { return strings.Contains(h.keys, "left") || strings.Contains(h.keys, "right") })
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

// A feat is a course on which a move must come about some number of times.
type feat struct {
	course
	event movement.EventKind
	times int
}

var (
	open  = []box{floor}
	shaft = []box{floor, block(1.5, 3, -1, 60), block(-3, -1.5, -1, 60)}
)

// feats are for settings that have the wall moves, the slide, and one aimed dash that comes back on landing.
var feats = map[string]feat{
	"a wall slide":        {course{shaft, []hold{{10, ""}, {120, "forward jump"}, {30, ""}}}, movement.WallCaught, 1},
	"a wall jump":         {course{shaft, []hold{{10, ""}, {30, "forward jump"}, {1, "forward"}, {25, "forward jump"}, {90, "jump"}}}, movement.WallJumped, 1},
	"up a shaft":          {course{shaft, []hold{{10, ""}, {26, "forward jump"}, {1, "forward"}, {28, "back jump"}, {1, "back"}, {20, "forward jump"}, {90, ""}}}, movement.WallJumped, 2},
	"a late wall jump":    {course{shaft, []hold{{10, ""}, {28, "forward jump"}, {4, "back"}, {10, "jump"}, {90, ""}}}, movement.WallJumped, 1},
	"a slide":             {course{open, []hold{{10, ""}, {40, "forward sprint"}, {90, "back crouch"}, {20, ""}}}, movement.Slid, 1},
	"a jump from a slide": {course{open, []hold{{10, ""}, {40, "forward sprint"}, {10, "forward crouch"}, {70, "forward jump"}}}, movement.Slid, 1},
	"a dash up":           {course{open, []hold{{10, ""}, {20, "up dash"}, {1, ""}, {120, "up dash"}, {1, ""}, {30, "dash"}}}, movement.Dashed, 2},
	"a diagonal dash":     {course{open, []hold{{10, ""}, {10, "jump"}, {120, "back up dash"}}}, movement.Dashed, 1},
	"a dash down":         {course{open, []hold{{10, ""}, {18, "jump"}, {60, "forward down dash"}}}, movement.Dashed, 1},
	"a level dash aloft":  {course{open, []hold{{10, ""}, {18, "jump"}, {80, "forward dash"}}}, movement.Dashed, 1},
}

var keyNames = []string{"right", "left", "forward", "back", "jump", "sprint", "crouch", "dash", "up", "down"}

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
	return c.playOn(c.bed(s))
}

func (c course) bed(s *config.Settings) *testbed.Bed {
	var solids []collision.Solid
	for _, b := range c.boxes {
		solid := testbed.Box(swapped(b.at), swapped(b.size))
		solid.Place.Rotation = geom.Turn(geom.Vec{Z: 1}, b.pitch)
		solids = append(solids, solid)
	}
	bed := testbed.New(solids...)
	bed.Settings = s.Settings
	return bed.At(geom.Vec{})
}

func (c course) playOn(bed *testbed.Bed, afterEachTick ...func()) (input string, path []geom.Vec) {
	for _, h := range c.holds {
		down := make([]float64, len(keyNames))
		line := ""
		for i, name := range keyNames {
			if slices.Contains(strings.Fields(h.keys), name) {
				down[i] = 1
			}
			line += fmt.Sprint(down[i])
		}
		command := movement.Command{Stick: movement.Stick{Right: down[0] - down[1], Forward: down[2] - down[3]}, Rise: down[8] - down[9]}
		for i, button := range []movement.Buttons{movement.Jump, movement.Sprint, movement.Crouch, movement.Dash} {
			command.Buttons |= button * movement.Buttons(down[4+i])
		}
		for range h.ticks {
			input += line + "\n"
			path = append(path, swapped(bed.Feet()))
			bed.Run(1/bed.Rate, command, afterEachTick...)
		}
	}
	return input, path
}
