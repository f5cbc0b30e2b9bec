package nav

import (
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/queue"
)

// Request is all that a search's answer depends on, beside the graph.
type Request struct {
	From, To ID
	Goal     geom.Vec
	Anywhere bool           // the goal has no node, so the search only gets as near as it can
	Avoid    [4]geom.Bounds // places to keep out of, if there is another way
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

// Search is A*, run for a few nodes each tick. The zero value is ready.
type Search struct {
	progress  Progress
	static    *collision.World // the graph's when the search began; a load or an unload replaces it
	records   []record
	index     map[ID]int32       // into records
	open      queue.Queue[entry] // the records still to visit
	best      int32              // the record of the goal, or else of the node nearest to it
	found     bool
	deckLinks []link
}

// A record is the cheapest way found so far to one node.
type record struct {
	link    // by which the node is reached
	at      geom.Vec
	parent  int32 // the record that the link starts from, or -1 at the start
	cost    float64
	visited bool
}

type entry struct {
	estimate float64
	record   int32
}

// Before puts the least estimate first, and of two that are equal the later record.
func (e entry) Before(other entry) bool {
	return e.estimate < other.estimate || e.estimate == other.estimate && e.record > other.record
}

// Advance goes on with a search for as long as the ledger can pay.
func (s *Search) Advance(g *Graph, p *Progress, ledger *Ledger) {
	// If the search is new, or the world has been rewound, it is run up to p again at no cost.
	if s.progress != *p || s.static != g.static || p.Visits == 0 {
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
	s.progress = Progress{Request: r}
	s.static = g.static
	s.records = s.records[:0]
	s.open.Clear()
	s.best = 0
	s.found = false
	s.offer(-1, link{to: r.From}, g.position(r.From), 0)
}

// offer records a way to a node, if it is the cheapest so far.
func (s *Search) offer(parent int32, l link, at geom.Vec, cost float64) {
	const detour = 40 // m that it would go round, to keep out of one place where it was blocked
	if s.avoids(at) {
		cost += detour
	}
	i, known := s.index[l.to]
	switch {
	case !known:
		i = int32(len(s.records))
		s.records = append(s.records, record{})
		s.index[l.to] = i
	case s.records[i].visited || s.records[i].cost <= cost:
		return
	}
	s.records[i] = record{link: l, at: at, parent: parent, cost: cost}
	s.open.Push(entry{estimate: cost + float64(greed*at.Dist(s.progress.Goal)), record: i})
}

func (s *Search) avoids(at geom.Vec) bool {
	point := geom.Span(at, at)
	return slices.ContainsFunc(s.progress.Avoid[:], func(b geom.Bounds) bool { return b != geom.Bounds{} && b.Contains(&point) })
}

// visit takes the most promising node from the frontier. The work is charged to the ledger, if there is one.
func (s *Search) visit(g *Graph, ledger *Ledger) {
	const visitWork, deckWork = 2, Budget / 2
	p := &s.progress
	p.Visits++
	if s.open.Len() == 0 || p.Visits > mostVisits {
		p.Done = true
		return
	}
	i := s.open.Pop().record
	r := s.records[i]
	if r.visited {
		return
	}
	s.records[i].visited = true
	if s.isGoal(g, &r) {
		s.best = i
		s.found = true
		p.Done = true
		return
	}
	if !r.to.onDeck() && r.at.Dist(p.Goal) < s.records[s.best].at.Dist(p.Goal)-float64(g.cellSize/2) {
		s.best = i
	}
	s.expand(g, i)
	switch {
	case ledger == nil:
	case r.to.onDeck():
		ledger.credit -= visitWork + deckWork
	default:
		ledger.credit -= visitWork
		ledger.buy(g, r.to.Cell)
	}
}

// isGoal reports whether the search may end at a record. A node beside the goal will do: the
// goal's own node may have no link to it, and proving that would take the whole graph.
func (s *Search) isGoal(g *Graph, r *record) bool {
	p := &s.progress
	if !r.to.onDeck() && !p.To.onDeck() && r.at.Dist(p.Goal) < g.cellSize && g.leapIsClear(r.at, p.Goal) {
		return true
	}
	return !p.Anywhere && (r.to == p.To || r.to.onDeck() && r.to.Deck == p.To.Deck)
}

// expand offers every node that a record's node leads to.
func (s *Search) expand(g *Graph, i int32) {
	r := s.records[i]
	var links []link
	if r.to.onDeck() {
		s.deckLinks = g.appendDeckLinks(s.deckLinks[:0], r.to)
		links = s.deckLinks
	} else {
		n := &g.linkedColumn(r.to.Cell).nodes[r.to.Layer]
		exposure := n.exposure()
		for direction, layer := range n.walks {
			if layer > 0 {
				id := ID{Cell: r.to.Cell.plus(neighbours[direction], 1), Layer: int32(layer - 1)}
				to := &g.column(id.Cell).nodes[id.Layer]
				s.offer(i, link{to: id}, to.at, r.cost+float64(to.at.Dist(r.at)*to.effort()*exposure))
			}
		}
		links = n.links
	}
	for _, l := range links {
		at := g.position(l.to)
		s.offer(i, l, at, r.cost+at.Dist(r.at)+l.penalty())
	}
}

// exposure multiplies the length of a walk from a node, so that a path keeps back from ledges.
func (n *node) exposure() float64 {
	exposure := 1.0
	for _, layer := range n.walks {
		if layer == 0 {
			exposure += 0.15
		}
	}
	return exposure
}

// effort multiplies the length of a walk to a node, so that a path keeps clear of walls and of what moves.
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

// penalty returns how many metres further a follower would walk to do without a link.
func (l link) penalty() float64 {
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

// Redirect makes a search that failed lead to another place instead. It reports false if the search never got there.
func (s *Search) Redirect(g *Graph, feet geom.Vec) bool {
	c := g.cellAt(feet)
	for layer := range int32(mostFloors) {
		i, known := s.index[ID{Cell: c, Layer: layer}]
		if known && s.records[i].visited && s.records[i].at.Dist(feet) < 1.5*g.cellSize {
			s.best = i
			return true
		}
	}
	return false
}
