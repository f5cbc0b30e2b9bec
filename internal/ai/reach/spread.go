package reach

import (
	"cmp"

	"example.com/footfall/internal/ai/queue"
)

// A spread goes out from the spawn's region along the links. Where they run out it may try prospects,
// the nearest first, so it makes only the trials that could add a region.
type spread struct {
	// backward follows links against their direction, and so finds the regions that lead to the spawn.
	backward bool
	// without is moves that no link may use.
	without Moves
	// countsJumps reaches each region by the fewest jumps. Otherwise any way will do.
	countsJumps bool

	// reached has an entry for each whole region that it has come to.
	reached map[*region]edge
	edges   map[*region][]edge // by the region at their near end
	queue   queue.Queue[edge]
	queued  int
}

// An edge is a link or a prospect, as a spread meets it.
type edge struct {
	link     *link
	prospect *prospect
	far      *region
	jumps    int // from the spawn to its far end
	order    int
}

// Before puts the fewest jumps first. Links come before prospects, the easiest link first and the nearest prospect.
func (e edge) Before(other edge) bool {
	rank := func(e edge) float64 {
		if e.link != nil {
			return -e.link.window
		}
		return e.prospect.effort
	}
	return cmp.Or(
		cmp.Compare(e.jumps, other.jumps),
		cmp.Compare(rank(e), rank(other)),
		cmp.Compare(e.order, other.order),
	) < 0
}

func (sp *spread) has(r *region) bool {
	_, reached := sp.reached[r.whole()]
	return reached
}

// follow spreads along the links that are known, and tries nothing.
func (s *search) follow(sp spread) *spread { return s.explore(sp, nil) }

// explore spreads along the links, and tries those of some prospects that it needs to.
func (s *search) explore(sp spread, prospects []prospect) *spread {
	sp.reached = map[*region]edge{}
	sp.edges = map[*region][]edge{}
	if len(s.regions) == 0 {
		return &sp
	}
	for _, l := range s.links {
		if !l.moves.hasAny(sp.without) && (!l.supposed || sp.without == Mantle) {
			sp.addEdge(edge{link: l}, l.from.region, l.to.region)
		}
	}
	for i := range prospects {
		sp.addEdge(edge{prospect: &prospects[i]}, prospects[i].from, prospects[i].into)
	}
	sp.arrive(edge{far: s.regions[0]})
	for sp.queue.Len() > 0 {
		if sp.queue.First().link != nil {
			sp.arrive(sp.queue.Pop())
		} else {
			s.tryEdges(&sp)
		}
	}
	return &sp
}

func (sp *spread) addEdge(e edge, from, to *region) {
	if sp.backward {
		from, to = to, from
	}
	e.far = to.whole()
	sp.edges[from.whole()] = append(sp.edges[from.whole()], e)
}

// arrive adds the region at the far end of an edge, if it is new, and queues the edges that lead on.
func (sp *spread) arrive(by edge) {
	if sp.has(by.far) {
		return
	}
	sp.reached[by.far] = by
	for _, e := range sp.edges[by.far] {
		e.jumps = by.jumps
		if sp.countsJumps && (e.link == nil || e.link.hasPress()) {
			e.jumps++
		}
		sp.push(e)
	}
}

func (sp *spread) push(e edge) {
	if !sp.has(e.far) {
		sp.queued++
		e.order = sp.queued
		sp.queue.Push(e)
	}
}

// A trialKey names a trial of a prospect between regions, which is never made twice.
type trialKey struct {
	prospect
	without Moves
}

// tryEdges tries the prospects that are first in a spread's queue, each for a different region, and queues their links.
func (s *search) tryEdges(sp *spread) {
	var batch, putBack []edge
	var trials []*trial
	taken := map[*region]bool{}
	first := sp.queue.First()
	// A much longer leap waits, since one of these may lead to a region that is nearer to its far end.
	mostEffort := first.prospect.effort + float64(3*s.cellSize)
	for sp.queue.Len() > 0 && len(batch) < trialsInBatch && len(putBack) < 4*trialsInBatch {
		next := sp.queue.First()
		if next.link != nil || next.jumps != first.jumps || !sp.countsJumps && next.prospect.effort > mostEffort {
			break
		}
		e := sp.queue.Pop()
		key := trialKey{*e.prospect, sp.without}
		switch {
		case s.stopped || sp.has(e.far) || s.tried[key]:
		case taken[e.far]:
			putBack = append(putBack, e)
		default:
			s.tried[key] = true
			taken[e.far] = true
			batch = append(batch, e)
			trials = append(trials, &trial{prospect: *e.prospect, without: sp.without, anyWillDo: sp.without != 0})
		}
	}
	for _, e := range putBack {
		sp.queue.Push(e)
	}
	s.runTrials(trials)
	for i, e := range batch {
		for _, l := range trials[i].links {
			if l.to != nil && l.to.region.whole() == e.prospect.into {
				sp.push(edge{link: l, far: e.far, jumps: e.jumps})
			}
		}
	}
}

// findQuickestWays looks for the way to each region that takes fewest jumps, which is how a shortcut shows.
func (s *search) findQuickestWays() {
	s.explore(spread{countsJumps: true}, s.prospectsBetweenRegions())
}

// findWaysBack looks for a way out of each region that seems to be a trap.
func (s *search) findWaysBack() {
	prospects := s.prospectsBetweenRegions()
	home := s.explore(spread{backward: true}, prospects)
	if s.uniform {
		return
	}
	for _, r := range s.regions {
		if !home.has(r) {
			s.leapBlindly(r)
		}
	}
	s.explore(spread{backward: true}, prospects)
}

// findWaysWithoutEachMove looks for other ways to the regions that seem to need a move.
func (s *search) findWaysWithoutEachMove() {
	prospects := s.prospectsBetweenRegions()
	var used Moves
	for _, l := range s.links {
		used |= l.moves
	}
	for i := range moveNames {
		if move := Moves(1 << i); used.hasAny(move) {
			s.explore(spread{without: move}, prospects)
		}
	}
}
