package nav

import (
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// Waypoint is a corner of a path.
type Waypoint struct {
	At         geom.Vec
	Deck       collision.Handle // the deck that it boards, if any
	Span, Rise float64          // of the leap, as it was planned
	Way        Way
	Low        bool // it has to crouch there
}

// Path is the first part of a route, as its corners. It is a plain value.
type Path struct {
	Points [64]Waypoint
	Count  int32
	Beyond float64 // metres of the route that did not fit
}

// Path returns the path that a search has found, from its start.
func (s *Search) Path(g *Graph) (p Path) {
	var chain []*record
	for i := s.best; i >= 0; i = s.records[i].parent {
		chain = append(chain, &s.records[i])
	}
	slices.Reverse(chain)
	for i := 0; i < len(chain); i = s.furthestStraightWalk(g, chain, i) {
		r := chain[i]
		if int(p.Count) == len(p.Points) {
			p.Beyond = chain[len(chain)-1].cost - chain[i-1].cost
			break
		}
		if r.way == Ride {
			continue
		}
		w := Waypoint{
			At:   r.at,
			Deck: r.to.Deck,
			Span: r.span,
			Rise: r.rise,
			Way:  r.way,
		}
		if !r.to.onDeck() {
			w.Low = g.column(r.to.Cell).nodes[r.to.Layer].low
		}
		p.Points[p.Count] = w
		p.Count++
	}
	return p
}

// furthestStraightWalk returns the index of a later node in a chain that can be walked to in a straight
// line from one of them. If there is none, it returns the next.
func (s *Search) furthestStraightWalk(g *Graph, chain []*record, from int) int {
	const longest = 24 // cells
	run := 0
	for run < longest && from+run+1 < len(chain) && chain[from+run+1].way == Walk {
		run++
	}
	for ; run > 1; run = run * 3 / 4 {
		if s.isOpenLine(g, chain[from].at, chain[from+run].at) {
			return from + run
		}
	}
	return from + 1
}

// isOpenLine reports whether each point along a line has open floor in the four cells round it.
func (s *Search) isOpenLine(g *Graph, from, to geom.Vec) bool {
	strides := math.Ceil(g.span(from, to) / g.cellSize * 1.5)
	for i := 1.0; i < strides; i++ {
		p := from.Lerp(to, i/strides)
		if s.avoids(p) {
			return false
		}
		isOpenFloor := func(n node) bool { return n.open && !n.swept && math.Abs(g.rise(p, n.at)) < 0.6*g.cellSize }
		corner := g.cellAt(p.AddScaled(g.axisX.Add(g.axisZ), -g.cellSize/2))
		for _, offset := range [...]Cell{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
			if !slices.ContainsFunc(g.column(corner.plus(offset, 1)).nodes, isOpenFloor) {
				return false
			}
		}
	}
	return true
}
