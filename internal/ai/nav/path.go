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
	Deck       collision.Handle // that it boards
	Span, Rise float64          // of the leap, as it was planned
	Way        Way
	Low        bool
}

// Path is the first part of a way. It is a plain value.
type Path struct {
	Points [64]Waypoint
	Count  int32
	Beyond float64 // metres of the way that did not fit
}

// Path returns the way that a search has found, from its start.
func (s *Search) Path(g *Graph) (p Path) {
	var chain []*record
	for i := s.best; i >= 0; i = s.records[i].from {
		chain = append(chain, &s.records[i])
	}
	slices.Reverse(chain)
	for i := 0; i < len(chain); i = s.furthest(g, chain, i) {
		r := chain[i]
		if int(p.Count) == len(p.Points) {
			p.Beyond = chain[len(chain)-1].cost - chain[i-1].cost
			break
		}
		if r.way == Ride {
			continue
		}
		w := Waypoint{At: r.at, Deck: r.to.Deck, Span: r.span, Rise: r.rise, Way: r.way}
		if w.Deck == (collision.Handle{}) {
			w.Low = g.column(r.to.Cell).nodes[r.to.Layer].low
		}
		p.Points[p.Count] = w
		p.Count++
	}
	return p
}

// furthest returns how far along a chain it can walk straight from one of its nodes.
func (s *Search) furthest(g *Graph, chain []*record, from int) int {
	const longest = 24 // cells
	run := 0
	for run < longest && from+run+1 < len(chain) && chain[from+run+1].way == Walk {
		run++
	}
	for ; run > 1; run = run * 3 / 4 {
		if s.straight(g, chain[from].at, chain[from+run].at) {
			return from + run
		}
	}
	return from + 1
}

// straight reports whether a line has open floor all round it.
func (s *Search) straight(g *Graph, from, to geom.Vec) bool {
	strides := math.Ceil(g.span(from, to) / g.cell * 1.5)
	for i := 1.0; i < strides; i++ {
		p := from.Lerp(to, i/strides)
		corner := g.cellAt(p.AddScaled(g.across.Add(g.along), -g.cell/2))
		for _, d := range [...]Cell{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
			level := func(n node) bool { return n.open && !n.swept && math.Abs(g.height(n.at)-g.height(p)) < 0.6*g.cell }
			if s.avoids(p) || !slices.ContainsFunc(g.column(corner.plus(d, 1)).nodes, level) {
				return false
			}
		}
	}
	return true
}
