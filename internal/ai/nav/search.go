package nav

import (
	"container/heap"
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// Request is all that a search's answer depends on, beside the graph.
type Request struct {
	From, To ID
	Goal     geom.Vec
	Anywhere bool // the goal has no node, so it only gets as near as it can
	Avoid    [4]geom.Bounds
}

// Progress is how far a search has got. It is a plain value, from which the search can be made again.
type Progress struct {
	Request
	Visits int32
	Done   bool
}

// mostVisits ends a search for a place that there is no way to.
const mostVisits = 24_000

// greed weights the distance left. A path may be longer by this much, for far fewer visits.
const greed = 1.25

// Search is A*, a few nodes each tick. The zero value is ready.
type Search struct {
	progress Progress
	version  *collision.World // of the graph
	records  []record
	index    map[ID]int32
	open     frontier
	best     int32 // the goal, or else the nearest to it
	found    bool
	leaps    []leap
}

type record struct {
	leap    // by which it is reached
	at      geom.Vec
	from    int32
	cost    float64
	visited bool
}

type entry struct {
	estimate float64
	record   int32
}

// A frontier is a heap. Push and Pop stay unused, as they would box each entry.
type frontier struct {
	heap.Interface
	entries []entry
}

func (f *frontier) Len() int      { return len(f.entries) }
func (f *frontier) Swap(i, j int) { f.entries[i], f.entries[j] = f.entries[j], f.entries[i] }
func (f *frontier) Less(i, j int) bool {
	a, b := f.entries[i], f.entries[j]
	return a.estimate < b.estimate || a.estimate == b.estimate && a.record > b.record
}

func (f *frontier) push(e entry) {
	f.entries = append(f.entries, e)
	heap.Fix(f, len(f.entries)-1)
}

func (f *frontier) pop() entry {
	first, last := f.entries[0], len(f.entries)-1
	if f.entries[0], f.entries = f.entries[last], f.entries[:last]; last > 0 {
		heap.Fix(f, 0)
	}
	return first
}

// Advance goes on with a search for as long as the ledger can pay.
func (s *Search) Advance(g *Graph, p *Progress, ledger *Ledger) {
	if s.progress != *p || s.version != g.still || p.Visits == 0 { // it is new, or the world has gone back
		s.begin(g, p.Request)
		for s.progress.Visits < p.Visits && !s.progress.Done {
			s.visit(g, nil)
		}
	}
	for !s.progress.Done && ledger.credit > 0 {
		s.visit(g, ledger)
	}
	*p = s.progress
}

func (s *Search) begin(g *Graph, r Request) {
	if s.index == nil {
		s.index = map[ID]int32{}
	}
	for i := range s.records { // quicker than clear, after one large search
		delete(s.index, s.records[i].to)
	}
	s.progress, s.version, s.records, s.open.entries, s.best, s.found = Progress{Request: r}, g.still, s.records[:0], s.open.entries[:0], 0, false
	s.offer(-1, leap{to: r.From}, g.place(r.From), 0)
}

func (s *Search) offer(from int32, l leap, at geom.Vec, cost float64) {
	const detour = 40 // m that it would go round, to keep out of one place where it was blocked
	if s.avoids(at) {
		cost += detour
	}
	i, known := s.index[l.to]
	switch {
	case !known:
		i, s.records = int32(len(s.records)), append(s.records, record{})
		s.index[l.to] = i
	case s.records[i].visited || s.records[i].cost <= cost:
		return
	}
	s.records[i] = record{leap: l, at: at, from: from, cost: cost}
	s.open.push(entry{cost + float64(greed*at.Dist(s.progress.Goal)), i})
}

func (s *Search) avoids(at geom.Vec) bool {
	point := geom.Span(at, at)
	return slices.ContainsFunc(s.progress.Avoid[:], func(b geom.Bounds) bool { return b != geom.Bounds{} && b.Contains(&point) })
}

func (s *Search) visit(g *Graph, ledger *Ledger) {
	p := &s.progress
	if p.Visits++; s.open.Len() == 0 || p.Visits > mostVisits {
		p.Done = true
		return
	}
	i := s.open.pop().record
	r := s.records[i]
	if r.visited {
		return
	}
	s.records[i].visited = true
	onDeck := r.to.Deck != collision.Handle{}
	// The goal's own node may be a perch with no link to it, and proving that would take the whole graph.
	beside := !onDeck && p.To.Deck == collision.Handle{} && r.at.Dist(p.Goal) < g.cell && g.sees(r.at, p.Goal)
	if beside || !p.Anywhere && (r.to == p.To || onDeck && r.to.Deck == p.To.Deck) {
		s.best, s.found, p.Done = i, true, true
		return
	}
	if best := &s.records[s.best]; !onDeck && r.at.Dist(p.Goal) < best.at.Dist(p.Goal)-float64(g.cell/2) {
		s.best = i
	}
	leaps := s.expand(g, i, onDeck)
	for _, l := range leaps {
		at := g.place(l.to)
		s.offer(i, l, at, r.cost+at.Dist(r.at)+g.toll(l))
	}
	if ledger == nil {
		return
	}
	if ledger.credit -= 2; onDeck {
		ledger.credit -= Budget / 2
	} else {
		ledger.buy(g, r.to.Cell)
	}
}

// expand offers a node's walks, and returns its other links.
func (s *Search) expand(g *Graph, i int32, onDeck bool) []leap {
	r := s.records[i]
	if onDeck {
		s.leaps = g.fromDeck(s.leaps[:0], r.to)
		return s.leaps
	}
	n := &g.linked(r.to.Cell).nodes[r.to.Layer]
	exposure := 1.0 // a ledge is worth keeping back from
	for _, layer := range n.walks {
		if layer == 0 {
			exposure += 0.15
		}
	}
	for way, layer := range n.walks {
		if layer > 0 {
			id := ID{Cell: r.to.Cell.plus(neighbours[way], 1), Layer: int32(layer - 1)}
			to := &g.column(id.Cell).nodes[id.Layer]
			s.offer(i, leap{to: id}, to.at, r.cost+float64(to.at.Dist(r.at)*to.effort()*exposure))
		}
	}
	return n.leaps
}

// effort multiplies the length of a walk, so that a path keeps clear of walls and of what moves.
func (n *node) effort() float64 {
	switch {
	case n.swept:
		return 5
	case n.low:
		return 1.6
	case !n.open:
		return 1.1
	}
	return 1
}

// toll is how much further it would walk to do without a link.
func (g *Graph) toll(l leap) float64 {
	switch l.way {
	case Drop:
		return 1
	case Jump:
		return 2 + float64(l.span/2)
	case Board:
		return 4 + float64(2*l.span) + math.Abs(l.rise)
	case Alight:
		return float64(2*l.span) + float64(3*math.Abs(l.rise))
	}
	return 0.01
}

// Found reports whether a search that is done reached its goal.
func (s *Search) Found() bool { return s.found }

// Settle makes a search that failed lead to another place, and reports whether it got there.
func (s *Search) Settle(g *Graph, feet geom.Vec) bool {
	c := g.cellAt(feet)
	for layer := range int32(mostFloors) {
		if i, ok := s.index[ID{Cell: c, Layer: layer}]; ok && s.records[i].visited && s.records[i].at.Dist(feet) < 1.5*g.cell {
			s.best = i
			return true
		}
	}
	return false
}
