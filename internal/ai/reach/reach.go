// Package reach finds where a character can get to in a level, and how hard each jump is.
//
// It searches outward from saved states, as Go-Explore does (arXiv 2209.00570). The ground is cut into cells, and each
// keeps the first state that came to it. Walking floods a region of cells. Arcs are then proposed from that region to
// ground that a survey found, and the real controller tries each. Regions are opened easiest first, so the chain
// of saved states that leads to a cell is both its easiest route and its proof.
package reach

import (
	"context"
	"slices"
	"strings"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// Question is what to search.
type Question struct {
	Level *engine.Level
	// NewController returns the rules to move by. It is called twice for each worker.
	NewController func() *movement.Controller
	// Rate is in ticks a second.
	Rate float64
	// Budget is the most steps of the controller to take, or 0 for [DefaultBudget].
	Budget int64
	// Workers is how many goroutines to use, or 0 for one on each core. It never changes the answer.
	Workers int
	// Earlier, if set, is a map whose jumps are all tried again, so that [Compare] can tell which have broken.
	Earlier *Map

	// Progress, if set, is called now and then with the steps taken, and a way to get the map so far.
	Progress func(steps int64, soFar func() *Map)
	// Breathe, if set, is called between trials, for a program that must share one core.
	Breathe func()
}

// DefaultBudget is about a minute on two cores.
const DefaultBudget = 50_000_000

// mostCells bounds a search's memory, since each cell keeps a state.
const mostCells = 200_000

// LongestWindow is where measuring stops. A press with this long to spare needs no timing.
const LongestWindow = 1.0 // s

// Map is what a search found.
type Map struct {
	// Places starts with the spawn's.
	Places []Place
	Arcs   []Arc
	// Marks is points that cover the ground, for drawing.
	Marks []Mark
	// Stopped is whether the budget ran out, so that some places were never tried.
	Stopped bool
	Steps   int64

	cellSize float64
	rate     float64
	retried  bool // whether an earlier map's jumps were all tried again
}

// Place is a named solid's ground, or other ground as far as walking joins it.
type Place struct {
	Name    string
	Named   bool
	At      geom.Vec
	Reached bool
	// Needs is the moves without which no route was found.
	Needs Moves
	// Window is that of the tightest press on the easiest route, in seconds, or 0 if the route has no press.
	Window float64
	// Trap is whether no way was found from here back to the spawn's place.
	Trap bool
	// Jumps is the fewest on any route that was found.
	Jumps int
	// Short is how far from a place that was not found the best try came, in metres, or 0 if none was made.
	Short float64

	ends []*cell // where a proof may end, the likeliest first
}

// Arc is a jump from one place to another.
type Arc struct {
	From, To int // places
	Moves    Moves
	Window   float64 // s
	// Path is the feet, from the start of the run-up, at even intervals. It leaves the ground at TakeOff.
	Path     []geom.Vec
	TakeOff  int
	Interval float64 // s
	// Shown marks the few that a picture needs: the easiest way into each place, and the way that takes fewest jumps.
	Shown bool
}

// Mark is a point of a place.
type Mark struct {
	Point
	Place int
}

// Point is a position on one of a level's solids, which may move.
type Point struct {
	solid int // its index, or noSolid
	// local is in the frame of a solid that moves, and else in the world.
	local geom.Vec
	body  *collision.Solid // if it moves
}

const noSolid = -1

// At returns where the point is at a time.
func (p Point) At(time float64) geom.Vec {
	if p.body == nil {
		return p.local
	}
	return p.body.PoseAt(time).ToWorld(p.local)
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
		if m&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// Find returns the index of the place with a name, in any letter case, or -1.
func (m *Map) Find(name string) int {
	return slices.IndexFunc(m.Places, func(p Place) bool { return strings.EqualFold(p.Name, strings.TrimSpace(name)) })
}

// Search answers a question. The answer is the same on every run. If the context ends first, it is nil.
func Search(ctx context.Context, q Question) *Map {
	s := newSearch(ctx, q)
	s.openRegions()
	s.findWaysBack()
	s.findWaysWithout()
	s.retryEarlierJumps()
	s.measureShortfalls()
	if ctx.Err() != nil {
		return nil
	}
	return s.report()
}

// Prove returns a command for each tick of the easiest route from the spawn to a place of a question's map. It ends at rest there.
func Prove(q Question, place *Place) (commands []movement.Command, end geom.Vec, ok bool) {
	p := newPilot(newTerrain(q), q)
	for _, last := range place.ends {
		var route []*cell
		for c := last; c.parent != nil; c = c.parent {
			route = append(route, c)
		}
		m := p.spawn()
		commands = nil
		p.log = &commands
		for _, c := range slices.Backward(route) {
			c.action.play(p, &m)
		}
		// On the very edge of its solid, it rests a little further in.
		within := last.Point
		middle := p.pointOn(last.solid, q.Level.Solids[last.solid].Body.Place.At, 0)
		within.local = within.local.Add(middle.local.Sub(within.local).Flatten(m.Up()).Limit(p.cellSize / 2))
		arrived, played := m, len(commands)
		for _, rest := range [...]Point{last.Point, within} {
			m = arrived
			commands = commands[:played]
			if p.comeToRest(&m, rest) && p.pointOf(&m).solid == last.solid {
				return commands, m.Feet(), true
			}
		}
		// A belt that outruns it carries it off while it steers, so it stops at once.
		m = arrived
		commands = commands[:played]
		if p.letGo(&m) && p.pointOf(&m).solid == last.solid {
			return commands, m.Feet(), true
		}
	}
	return nil, geom.Vec{}, false
}
