package reach

import (
	"slices"
	"strings"
	"weak"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// Map is what a search found.
type Map struct {
	// Places starts with the spawn's.
	Places []Place
	Arcs   []Arc
	// Marks is points that cover the ground, for drawing. They are about Spacing apart.
	Marks   []Mark
	Spacing float64
	// Strips is the same ground as lines, in a planar level with one down. Otherwise it is empty.
	Strips []Strip
	// Stopped is whether the search had not finished, so that some places were never tried.
	Stopped bool
	// StoppedAt is the limit that ended the search, if one did.
	StoppedAt Limit
	Steps     int64

	// retried is the earlier map whose jumps were tried again, and broken is those that failed.
	retried weak.Pointer[Map]
	broken  []Change
}

// Limit is something that can end a search early.
type Limit uint8

// The limits.
const (
	NoLimit   Limit = iota // the search finished, was cancelled, or is still going on
	StepLimit              // the question's budget
	CellLimit              // the most ground that a search can hold
)

// Find returns the index of the place with a name, in any letter case, or -1.
func (m *Map) Find(name string) int {
	name = strings.TrimSpace(name)
	return slices.IndexFunc(m.Places, func(p Place) bool { return strings.EqualFold(p.Name, name) })
}

// Reached returns how many places were reached.
func (m *Map) Reached() (count int) {
	for i := range m.Places {
		if m.Places[i].Reached {
			count++
		}
	}
	return count
}

// Place is a named solid's ground, or other ground as far as walking joins it.
type Place struct {
	Name  string
	Named bool
	// Middle is a point of it that is near its middle.
	Middle  Point
	Reached bool
	// Needs is the moves without which no route was found.
	Needs Moves
	// Window is that of the tightest press on the easiest route, in seconds, or 0 if the route has no press.
	Window float64
	// Trap is whether no way was found from here back to the spawn's place, from any of its solids.
	Trap bool
	// Jumps is the fewest on any route that was found.
	Jumps int
	// Short is how far from a place that was not found the best try came, in metres, or 0 if none was made.
	Short float64
	// Solids has an entry for each solid of a named place that can be stood on.
	Solids []SolidGround

	// endings is where a proof may end. The first few are away from any rim.
	endings            []ending
	endingsAwayFromRim int
}

// Arc is a jump from one place to another, or between two parts of one.
type Arc struct {
	From, To int // places
	Moves    Moves
	Window   float64 // s
	// Start is where the run-up starts, and Time is when.
	Start Point
	Time  float64
	// Movers is the moving solids that it leaves or lands on.
	Movers []Mover
	// Path is the feet, from the start of the run-up, at even intervals. It leaves the ground at TakeOff.
	Path     []geom.Vec
	TakeOff  int
	Interval float64 // s
	// Shown marks the few that a picture needs: the easiest way into each place, the way that takes fewest jumps,
	// and the way back out.
	Shown bool

	// These are where it takes off and lands, with every solid where it is at time 0.
	via, aim geom.Vec
}

// Flight returns the part of the path from the take-off on.
func (a *Arc) Flight() []geom.Vec { return a.Path[a.TakeOff:] }

// Mover is a moving solid, and the size of the box round it.
type Mover struct {
	Body *collision.Solid
	Size geom.Vec
}

// Strip is a short stretch of a place.
type Strip struct {
	From, To Point
	Place    int
	Missed   bool // as in a Mark
	Trap     bool // as in a Mark
}

// Mark is a point of a place.
type Mark struct {
	Point
	Place int
	// Missed is whether the search never came here. It may have come to another part of a named place.
	Missed bool
	// Trap is whether it is in a trap. In a named place, that is judged solid by solid.
	Trap bool
	// Across is 1 for a single point. If it is more, the mark is the middle of a level square, that many points each way.
	Across int
}

// Point is a position on one of a level's solids, which may move.
type Point struct {
	solid int // its index in the level, or noSolid
	// local is in the frame of a solid that moves, and else in the world.
	local geom.Vec
	mover *collision.Solid // nil unless the solid moves
}

// noSolid is for a point on a ladder, in water or in the air.
const noSolid = -1

// At returns where the point is at a time.
func (p Point) At(time float64) geom.Vec {
	if p.mover == nil {
		return p.local
	}
	return p.mover.PoseAt(time).ToWorld(p.local)
}

// movedTo returns another point in the same frame.
func (p Point) movedTo(local geom.Vec) Point {
	p.local = local
	return p
}

// Moves is a set of the things that a route may need.
type Moves uint16

// The moves.
const (
	Jump Moves = 1 << iota
	Sprint
	DoubleJump
	Dash
	WallJump
	Slide
	Mantle
	Crouch
	Climb
	Swim
)

var moveNames = [...]string{"jump", "sprint", "double_jump", "dash", "wall_jump", "slide", "mantle", "crouch", "climb", "swim"}

// Names lists the moves, and is never nil.
func (m Moves) Names() []string {
	names := []string{}
	for i, name := range moveNames {
		if m.hasAny(1 << i) {
			names = append(names, name)
		}
	}
	return names
}

func (m Moves) hasAny(of Moves) bool { return m&of != 0 }
