package nav

import "example.com/footfall/geom"

// Edge is one walk or link, for drawing.
type Edge struct {
	From, To geom.Vec
	Way      Way
	Low      bool
}

// Edges reports the usable parts of the graph within a distance of a place: each link, and each
// walk along the grid once. It links no cell, so it may miss some just after a rewind.
func (l *Ledger) Edges(g *Graph, around geom.Vec, distance float64, each func(Edge)) {
	const middleCell = tileCells/2*tileCells + tileCells/2
	for _, t := range g.tiles {
		if t == nil {
			continue
		}
		account := l.tiles[indexInWindow(t.at)]
		if account.at != t.at || g.span(g.pointOf(cellOf(t.at, middleCell), 0), around) > distance {
			continue
		}
		for i := range t.columns {
			col := &t.columns[i]
			if account.paid&(1<<i) == 0 || !col.linked {
				continue
			}
			for layer := range col.nodes {
				g.edgesOf(cellOf(t.at, i), &col.nodes[layer], each)
			}
		}
	}
}

func (g *Graph) edgesOf(c Cell, n *node, each func(Edge)) {
	// The walks in the other two directions are reported by the neighbours there.
	for direction, layer := range n.walks[:2] {
		if layer > 0 {
			to := &g.column(c.plus(neighbours[direction], 1)).nodes[layer-1]
			each(Edge{From: n.at, To: to.at, Way: Walk, Low: n.low || to.low})
		}
	}
	for _, l := range n.links {
		to := g.position(l.to)
		if d := g.deck(l.to.Deck); d != nil {
			pose := d.poses[l.to.Layer]
			to = pose.ToWorld(d.nearestSpot(pose, n.at))
		}
		each(Edge{From: n.at, To: to, Way: l.way})
	}
}
