package reach

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/footfall/internal/ai/queue"
	"example.com/footfall/internal/core/panics"
)

// A search is all that has been found so far. Its workers only read it, and their results are taken in order.
type search struct {
	*terrain
	ctx      context.Context
	question Question
	pilots   []*pilot
	stopped  bool
	limit    Limit // the one that stopped it

	// What the survey found.
	surfaces      []*surface
	spotsOn       map[int]*grid[*spot] // by solid
	stillPatches  *grid[*patch]
	movingPatches []*patch
	// isSliver marks each solid whose ground is a scrap that others leave uncovered, such as a lip behind a crate.
	// Whether a search lands on one is luck.
	isSliver []bool

	// What has been reached.
	cells     map[cellKey]*cell
	regions   []*region
	links     []*link
	linked    map[linkKey]bool
	linksMade int

	// What is still to do: the links that end where the search has not been, and the leaps that might.
	waiting   queue.Queue[*link]
	hopes     queue.Queue[hope]
	hopesMade int

	// What need not be done again.
	tried  map[trialKey]bool
	failed map[courseKey]bool

	// broken is the jumps of the question's earlier map that no longer work.
	broken []Change
}

func newSearch(ctx context.Context, q Question) *search {
	t := newTerrain(q)
	s := &search{
		terrain:      t,
		ctx:          ctx,
		question:     q,
		spotsOn:      map[int]*grid[*spot]{},
		stillPatches: newGrid[*patch](patchSize * t.cellSize),
		isSliver:     make([]bool, len(t.level.Solids)),
		cells:        map[cellKey]*cell{},
		linked:       map[linkKey]bool{},
		tried:        map[trialKey]bool{},
		failed:       map[courseKey]bool{},
	}
	for range cmp.Or(q.Workers, runtime.GOMAXPROCS(0)) {
		s.pilots = append(s.pilots, newPilot(t, q))
	}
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
		s.question.Progress(s.steps(), func() *Map { return s.report(true) })
	}
	if !s.stopped {
		s.limit = s.limitPassed()
		s.stopped = s.limit != NoLimit || s.ctx.Err() != nil
	}
	return s.stopped
}

// limitPassed names the cells if both are passed, since a larger budget would not help.
func (s *search) limitPassed() Limit {
	switch {
	case len(s.cells) > mostCells:
		return CellLimit
	case s.steps() > cmp.Or(s.question.Budget, DefaultBudget):
		return StepLimit
	}
	return NoLimit
}

// inParallel runs a job for each index, shared among the pilots. A job must change only its own result.
func (s *search) inParallel(count int, job func(p *pilot, index int)) {
	var next atomic.Int64
	var relay panics.Relay
	work := func(p *pilot) {
		defer relay.Catch()
		for s.ctx.Err() == nil {
			index := int(next.Add(1)) - 1
			if index >= count {
				return
			}
			job(p, index)
			if s.question.Yield != nil {
				s.question.Yield()
			}
		}
	}
	var helpers sync.WaitGroup
	for i := 1; i < min(len(s.pilots), count); i++ {
		helpers.Go(func() { work(s.pilots[i]) })
	}
	work(s.pilots[0])
	helpers.Wait()
	relay.Raise()
}

// start lets the character settle at the spawn, and opens the first region there.
func (s *search) start() {
	p := s.pilots[0]
	m := p.spawn()
	spawn := &cell{arrival: p.arrive(&m), region: &region{window: noPress}}
	settled := walk{}.take(p, &m)
	if settled.arrived {
		s.open(&link{from: spawn, action: walk{}, end: &settled.arrival, window: noPress})
	}
}

// A hope is a prospect whose patch has spots that are not reached yet.
type hope struct {
	prospect
	// best is the widest window that a route by it could have.
	best float64
	// unreachedThen is how many such spots there were when it last led to a link, or 0.
	unreachedThen int
	order         int
}

// Before puts first the hope that could give the easiest route, and of those the nearest.
func (h hope) Before(other hope) bool {
	return cmp.Or(
		cmp.Compare(other.best, h.best),
		cmp.Compare(h.effort, other.effort),
		cmp.Compare(h.order, other.order),
	) < 0
}

// openRegions always opens the region with the easiest route next. It tries a hope only when that could beat
// every link that is waiting, by when most patches have been reached some other way.
func (s *search) openRegions() {
	for s.waiting.Len()+s.hopes.Len() > 0 && !s.mustStop() {
		if !s.isLinksTurn() {
			s.tryHopes()
			continue
		}
		l := s.waiting.Pop()
		if l.goal != nil {
			l.goal.promised = 0
		}
		if !s.resolve(l) {
			s.open(l)
		}
	}
}

func (s *search) isLinksTurn() bool {
	if s.waiting.Len() == 0 || s.hopes.Len() == 0 {
		return s.waiting.Len() > 0
	}
	return s.waiting.First().routeWindow() >= s.hopes.First().best
}

// open makes a region where a link ends, floods it, and notes what it might leap to.
func (s *search) open(entry *link) {
	const bucketSize = 8 // cells
	r := &region{id: len(s.regions), entry: entry, window: entry.routeWindow()}
	r.takeOffs = newGrid[*cell](bucketSize * s.cellSize)
	s.regions = append(s.regions, r)
	first := s.addCell(entry.end, r, entry.from, entry.action)
	if r.id > 0 {
		s.resolve(entry)
	}
	s.flood(first)
	r.keepNearby(s.patchesInRange(r), s.cellSize)
	for _, near := range r.nearby {
		if near.goal.unreached > 0 {
			s.addHope(hope{prospect: prospect{from: r, nearPatch: near}, best: r.window})
		}
	}
	if !s.uniform {
		s.addHope(hope{prospect: prospect{from: r}, best: min(r.window, LongestWindow)})
	}
}

func (s *search) addHope(h hope) {
	s.hopesMade++
	h.order = s.hopesMade
	s.hopes.Push(h)
}

// trialsInBatch is how many prospects are tried at once. It cannot follow the number of cores, since the answer would too.
const trialsInBatch = 16

// tryHopes tries the first few hopes, each for a different patch.
func (s *search) tryHopes() {
	var batch, putBack []hope
	var trials []*trial
	taken := map[*surface]bool{}
	for s.hopes.Len() > 0 && len(batch) < trialsInBatch && len(putBack) < 4*trialsInBatch && !s.isLinksTurn() {
		h := s.hopes.Pop()
		switch {
		case h.goal == nil:
			s.leapBlindlyIfNeeded(h.from)
		case h.goal.unreached == 0 || h.goal.unreached == h.unreachedThen:
		case taken[h.goal.surface]:
			putBack = append(putBack, h)
		default:
			taken[h.goal.surface] = true
			batch = append(batch, h)
			trials = append(trials, &trial{prospect: h.prospect, toBeat: h.windowToBeat()})
		}
	}
	for _, h := range putBack {
		s.hopes.Push(h)
	}
	s.runTrials(trials)
	for i, h := range batch {
		s.reconsider(h, trials[i])
	}
}

// windowToBeat returns the window that a link must be wider than, to be of any use now.
func (h *hope) windowToBeat() float64 {
	if h.best == noPress {
		return LongestWindow
	}
	if h.goal.promised >= h.best {
		return 0
	}
	return h.goal.promised
}

// reconsider puts a hope back for later if its trial has not settled it.
func (s *search) reconsider(h hope, t *trial) {
	switch {
	case len(t.links) > 0:
		// A wall may cut the patch in two, so it is tried again if this link reaches only a part.
		h.best = t.links[len(t.links)-1].routeWindow()
		h.unreachedThen = h.goal.unreached
		if h.best != noPress {
			h.goal.promised = max(h.goal.promised, h.best)
		}
		s.addHope(h)
	case t.toBeat > 0:
		h.best = t.toBeat
		s.addHope(h)
	}
}
