// Package reach finds where a character can get to in a level, and how hard each jump is.
//
// It searches outward from saved states, as Go-Explore does (arXiv 2209.00570), and only the real controller
// decides what works. These are its words:
//
//   - A spot is somewhere to stand, found by a survey of the solids before the search starts. A patch is some
//     spots that lie together.
//   - A cell is a small piece of ground that the search has come to. It keeps the character's state there, and
//     the route from the spawn, which is its proof.
//   - A region is the cells that walking joins.
//   - A prospect is a region and a patch that are near enough for a leap. A trial of one proposes courses, and
//     attempts each course with each technique.
//   - A link is a leap or a walk that has been found to lead from one region to another.
//
// Regions are opened easiest first, so a cell's route is also the easiest that was found. Trials cost far more
// than anything else, so a prospect is tried only when it could change the answer.
package reach

import (
	"context"

	"example.com/footfall/engine"
	"example.com/footfall/movement"
)

// Question is what to search.
type Question struct {
	Level *engine.Level
	// NewController returns the rules to move by. It is called several times.
	NewController func() *movement.Controller
	// Rate is in ticks a second.
	Rate float64
	// Budget is the most steps of the controller to take, or 0 for [DefaultBudget].
	Budget int64
	// Workers is how many goroutines to use, or 0 for one on each core. It never changes the answer.
	Workers int
	// Earlier, if set, is a map whose jumps are tried again, so that [Compare] can tell which have broken.
	Earlier *Map

	// Progress, if set, is called often with the steps taken, and a way to get the map so far.
	Progress func(steps int64, soFar func() *Map)
	// Yield, if set, is called between small pieces of work, for a program that must share one core.
	Yield func()
}

// DefaultBudget is about a minute on two cores.
const DefaultBudget = 50_000_000

// mostCells bounds a search's memory, since each cell keeps a state.
const mostCells = 200_000

// LongestWindow is where measuring stops. A press with this long to spare needs no timing.
const LongestWindow = 1.0 // s

// Search answers a question. The answer is the same on every run. If the context ends first, it is nil.
func Search(ctx context.Context, q Question) *Map {
	s := newSearch(ctx, q)
	s.survey()
	s.start()
	for {
		s.openRegions()
		s.joinRegionsByWalking()
		s.findQuickestWays()
		s.findWaysBack()
		s.findWaysWithoutEachMove()
		s.retryEarlierJumps()
		s.measureShortfalls()
		// A leap of any of those can land somewhere new, and then they all have more to look at.
		if s.waiting.Len() == 0 || s.stopped {
			break
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	return s.report(s.stopped)
}
