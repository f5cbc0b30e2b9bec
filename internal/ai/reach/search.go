package reach

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"runtime"
	"slices"

	"example.com/footfall/geom"
)

// A search is all that has been found so far. Its workers only read it, and their results are taken in order.
type search struct {
	*terrain
	ctx      context.Context
	question Question
	pilots   []*pilot
	allowed  []technique

	patches []*patch
	spotsAt map[cellKey][]*spot
	cells   map[cellKey]*cell
	regions []*region
	links   []*link
	// waiting is the links that lead to no cell yet, and known those that need not be kept twice.
	waiting []*link
	known   map[linkKey]bool
	tried   map[trialKey]bool
	stopped bool
}

type linkKey struct {
	from, to *region
	moves    Moves
}

type trialKey struct {
	from    *region
	to      *patch
	into    *region
	without Moves
}

func newSearch(ctx context.Context, q Question) *search {
	s := &search{
		terrain:  newTerrain(q),
		ctx:      ctx,
		question: q,
		spotsAt:  map[cellKey][]*spot{},
		cells:    map[cellKey]*cell{},
		known:    map[linkKey]bool{},
		tried:    map[trialKey]bool{},
	}
	s.allowed = s.techniques()
	for range cmp.Or(q.Workers, runtime.GOMAXPROCS(0)) {
		s.pilots = append(s.pilots, newPilot(s.terrain, q))
	}
	s.survey()
	return s
}

func (s *search) steps() (steps int64) {
	for _, p := range s.pilots {
		steps += p.steps
	}
	return steps
}

// mustStop is asked between batches of work, where the count of steps is the same on any number of cores.
func (s *search) mustStop() bool {
	if s.question.Progress != nil {
		s.question.Progress(s.steps(), s.report)
	}
	s.stopped = s.stopped || s.steps() > cmp.Or(s.question.Budget, DefaultBudget) || len(s.cells) > mostCells || s.ctx.Err() != nil
	return s.stopped
}

// openRegions starts at the spawn, and then always opens the region with the easiest route.
func (s *search) openRegions() {
	p := s.pilots[0]
	start := p.spawn()
	root := &cell{Point: p.pointOf(&start), moment: start}
	first := &link{from: root, action: walk{}, window: math.Inf(1)}
	landed, alive := walk{}.take(p, &start)
	if !alive {
		return
	}
	first.end = landed.arrival
	s.open(first, math.Inf(1))
	s.openWaiting()
}

func (s *search) openWaiting() {
	for !s.mustStop() {
		s.waiting = slices.DeleteFunc(s.waiting, s.resolve)
		if len(s.waiting) == 0 {
			return
		}
		easiest := slices.MaxFunc(s.waiting, func(a, b *link) int {
			fewerMoves := bits.OnesCount16(uint16(b.moves)) - bits.OnesCount16(uint16(a.moves))
			return cmp.Or(cmp.Compare(a.routeWindow(), b.routeWindow()), cmp.Compare(a.window, b.window), fewerMoves)
		})
		s.open(easiest, easiest.routeWindow())
	}
}

func (l *link) routeWindow() float64 { return min(l.from.region.window, l.window) }

// open makes a region where a link ends, floods it, and tries the jumps from it to all that has not been reached.
func (s *search) open(by *link, window float64) {
	r := &region{id: len(s.regions), window: window}
	s.regions = append(s.regions, r)
	s.addCell(&by.end, r, by.from, by.action)
	s.flood(r)
	s.tryAll(s.blindJumps(r))
	proposals := s.proposeAll([]*region{r}, func(sp *spot) bool { return sp.cell == nil })
	s.tryAll(slices.DeleteFunc(proposals, s.hasFailedBefore))
}

// hasFailedBefore reports whether another region has failed to reach the goal from just the same place.
func (s *search) hasFailedBefore(p *proposal) bool {
	c := &p.courses[0]
	return slices.ContainsFunc(c.goal.failedFrom, func(from Point) bool {
		return from.solid == c.via.solid && from.local.Dist(c.via.local) < s.cellSize
	})
}

// resolve keeps a link if the search now has the cell where it ends, and reports whether it does.
func (s *search) resolve(l *link) bool {
	l.to = s.cellAt(&l.end)
	if l.to == nil {
		return false
	}
	key := linkKey{l.from.region.whole(), l.to.region.whole(), l.moves}
	if key.from != key.to && (!s.known[key] || !math.IsInf(l.window, 1)) {
		s.known[key] = true
		s.links = append(s.links, l)
	}
	return true
}

func (s *search) addLink(l *link) {
	if !s.resolve(l) && !l.supposed {
		s.waiting = append(s.waiting, l)
	}
}

// proposeAll returns the proposals from some regions to the spots that are wanted.
func (s *search) proposeAll(from []*region, wanted func(*spot) bool) (all []*proposal) {
	var goals []*patch
	for _, goal := range s.patches {
		if slices.ContainsFunc(goal.spots, wanted) {
			goals = append(goals, goal)
		}
	}
	for _, r := range from {
		s.index(r)
		proposed := make([]*proposal, len(goals))
		s.each(len(goals), func(_ *pilot, i int) { proposed[i] = s.propose(r, goals[i], wanted, false) })
		all = append(all, slices.DeleteFunc(proposed, func(p *proposal) bool { return p == nil })...)
	}
	return all
}

// tryAll attempts some proposals, and keeps their links.
func (s *search) tryAll(proposals []*proposal) {
	const batch = 64
	for some := range slices.Chunk(proposals, batch) {
		if s.mustStop() {
			return
		}
		s.each(len(some), func(p *pilot, i int) { s.attemptProposal(p, some[i]) })
		for _, proposed := range some {
			if goal := proposed.courses[0].goal; goal != nil && !math.IsInf(proposed.closest, 1) {
				if proposed.links == nil {
					goal.failedFrom = append(goal.failedFrom, proposed.courses[0].via)
				}
				goal.short = min(cmp.Or(goal.short, math.Inf(1)), max(proposed.closest, 0.01))
			}
			for _, l := range proposed.links {
				s.addLink(l)
			}
		}
	}
}

// connect tries jumps from some regions into others, the shortest first, until nothing more joins them. Each round
// asks again which they are, since one new link can do for many. A move may be left out.
func (s *search) connect(without Moves, sides func() (from []*region, to func(*region) bool)) {
	const eachRound = 16
	var proposals []*proposal
	proposedFrom := map[*region]bool{}
	for !s.mustStop() {
		from, to := sides()
		wanted := func(sp *spot) bool { return sp.cell != nil && to(sp.cell.region.whole()) }
		if without == 0 { // where a way back may go grows, so all must be proposed afresh
			proposals = nil
			clear(proposedFrom)
		}
		fresh := slices.DeleteFunc(slices.Clone(from), func(r *region) bool { return proposedFrom[r] })
		for _, r := range fresh {
			proposedFrom[r] = true
		}
		proposals = append(proposals, s.proposeAll(fresh, wanted)...)
		proposals = slices.DeleteFunc(proposals, func(p *proposal) bool {
			c := &p.courses[0]
			return s.tried[trialKey{c.start.region, c.goal, c.into, without}] || !to(c.into.whole())
		})
		if len(proposals) == 0 {
			return
		}
		slices.SortStableFunc(proposals, func(a, b *proposal) int {
			return cmp.Compare(a.courses[0].span+max(a.courses[0].rise, 0), b.courses[0].span+max(b.courses[0].rise, 0))
		})
		for before := len(s.links); len(s.links) == before && len(proposals) > 0; {
			round := proposals[:min(len(proposals), eachRound)]
			proposals = proposals[len(round):]
			for _, p := range round {
				p.without = without
				p.anyWill = true
				c := &p.courses[0]
				s.tried[trialKey{c.start.region, c.goal, c.into, without}] = true
			}
			s.tryAll(round)
		}
		s.openWaiting()
	}
}

// jumpsFromSpawn returns the fewest jumps to each region that can be reached without a move.
func (s *search) jumpsFromSpawn(without Moves) map[*region]int {
	jumps := map[*region]int{s.regions[0]: 0}
	for changed := true; changed; {
		changed = false
		for _, l := range s.links {
			count, reached := jumps[l.from.region.whole()]
			if !reached || l.moves&without != 0 || l.supposed && without != Mantle {
				continue
			}
			if !math.IsInf(l.window, 1) {
				count++
			}
			if before, known := jumps[l.to.region.whole()]; !known || count < before {
				jumps[l.to.region.whole()] = count
				changed = true
			}
		}
	}
	return jumps
}

// leadHome returns the regions from which the spawn's can be reached.
func (s *search) leadHome() map[*region]bool {
	home := map[*region]bool{s.regions[0]: true}
	for changed := true; changed; {
		changed = false
		for _, l := range slices.Backward(s.links) {
			if from := l.from.region.whole(); !home[from] && home[l.to.region.whole()] && !l.supposed {
				home[from] = true
				changed = true
			}
		}
	}
	return home
}

func (s *search) regionsWhere(keep func(whole *region) bool) []*region {
	return slices.DeleteFunc(slices.Clone(s.regions), func(r *region) bool { return !keep(r.whole()) })
}

// findWaysBack looks for a way out of each region that seems to be a trap.
func (s *search) findWaysBack() {
	if len(s.regions) == 0 {
		return
	}
	s.connect(0, func() ([]*region, func(*region) bool) {
		home := s.leadHome()
		return s.regionsWhere(func(r *region) bool { return !home[r] }), func(r *region) bool { return home[r] }
	})
}

// findWaysWithout looks, for each move, for other ways to the regions that seem to need it.
// The moves after the mantle come of walking, which has already tried every way.
func (s *search) findWaysWithout() {
	for i := range moveNames {
		move := Moves(1 << i)
		if len(s.regions) == 0 || move > Mantle {
			return
		}
		s.connect(move, func() ([]*region, func(*region) bool) {
			jumps := s.jumpsFromSpawn(move)
			reached := func(r *region) bool {
				_, ok := jumps[r]
				return ok
			}
			return s.regionsWhere(reached), func(r *region) bool { return !reached(r) }
		})
	}
}

// retryEarlierJumps tries each jump of an earlier map that this search has had no reason to.
func (s *search) retryEarlierJumps() {
	if s.question.Earlier == nil {
		return
	}
	var proposals []*proposal
	for _, arc := range s.question.Earlier.Arcs {
		from, to := s.spotNear(arc.Path[arc.TakeOff]), s.spotNear(arc.Path[len(arc.Path)-1])
		if from == nil || to == nil || from.cell == nil || to.cell == nil {
			continue
		}
		r, goal := from.cell.region, to.cell.region.whole()
		joined := func(l *link) bool { return l.from.region.whole() == r.whole() && l.to.region.whole() == goal }
		if r.whole() == goal || slices.ContainsFunc(s.links, joined) {
			continue
		}
		s.index(r)
		if p := s.propose(r, to.patch, func(sp *spot) bool { return sp.cell != nil && sp.cell.region.whole() == goal }, false); p != nil {
			proposals = append(proposals, p)
		}
	}
	s.tryAll(proposals)
	s.openWaiting()
}

func (s *search) spotNear(at geom.Vec) (found *spot) {
	least := 2 * s.cellSize
	for _, p := range s.patches {
		if gap(p.swept, at) > least {
			continue
		}
		for _, sp := range p.spots {
			if distance := sp.At(0).Dist(at); distance < least {
				least = distance
				found = sp
			}
		}
	}
	return found
}

// measureShortfalls makes one try at each patch that was too far to be worth any, or was reached only in part, from the nearest region.
func (s *search) measureShortfalls() {
	const most = 300
	var proposals []*proposal
	unreached := func(sp *spot) bool { return sp.cell == nil }
	for _, goal := range s.patches {
		missed := goal.missed()
		if slices.ContainsFunc(goal.spots, func(sp *spot) bool { return !unreached(sp) }) {
			goal.short = 0 // earlier tries were measured to the part that was reached
		}
		if len(s.regions) == 0 || s.stopped || goal.short > 0 || len(proposals) == most || len(missed) == 0 {
			continue
		}
		middle := goal.swept.Center()
		from := slices.MinFunc(s.regions, func(a, b *region) int {
			return cmp.Compare(gap(a.bounds, middle), gap(b.bounds, middle))
		})
		if p := s.propose(from, goal, unreached, true); p != nil {
			p.courses = p.courses[:1]
			p.courses[0].target = boundsOf(missed)
			proposals = append(proposals, p)
		}
	}
	s.tryAll(proposals)
	s.openWaiting()
}
