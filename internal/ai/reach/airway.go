package reach

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/queue"
)

// An airway is the upright plane through a take-off and its landing, as a lattice of points. A leap keeps to that
// plane, so if rays cannot join the two across it, no technique can, and a few rays have saved thousands of steps.
type airway struct {
	origin, along, up geom.Vec // the last two are the lattice's spacing long
	low, high         node
	goal              geom.Vec
}

// A node is a point of an airway's lattice.
type node struct {
	column, row int
	distance    float64 // to the goal
}

// Before puts the node that is nearest to the goal first.
func (n node) Before(other node) bool { return n.distance < other.distance }

func (a *airway) positionOf(n node) geom.Vec {
	return a.origin.AddScaled(a.along, float64(n.column)).AddScaled(a.up, float64(n.row))
}

// isClearGap reports whether a take-off is mostly across, between still solids, with nothing in its way.
func (p *pilot) isClearGap(t *takeOff) bool {
	if t.period() > 0 || t.rise > t.span/2 {
		return false
	}
	head := t.via.local.AddScaled(t.from.moment.Up(), p.settings.Body.Height)
	_, walled := p.beginQuery(0).Ray(head, t.to.local.Sub(t.via.local), isFixedWall)
	return !walled
}

// mayFly is false if a take-off's landing is out of range, or walled off from it.
func (p *pilot) mayFly(t *takeOff) bool {
	strongest := p.strongest()
	limit := p.rangeOf(strongest, launchFrom(&t.from.moment))
	if !limit.covers(t.span, t.rise) {
		return false
	}
	if !p.uniform || strongest.has(WallJump) && !p.level.Planar { // a leap may then leave the plane
		return true
	}
	// A gap that the body fits through is wider than this, so it always holds a row or a column.
	spacing := float64(1.9 * p.settings.Body.Radius)
	count := func(length float64) int { return int(math.Ceil(length / spacing)) }
	overrun := 6 // columns before the take-off and past the landing
	if strongest.has(WallJump) {
		overrun = count(p.topSpeed(true))
	}
	lift := p.up.Scale(min(spacing, p.settings.Stance.CrouchHeight/2))
	a := airway{
		origin: t.via.At(t.time).Add(lift),
		along:  p.way(t).Scale(spacing),
		up:     p.up.Scale(spacing),
		low:    node{column: -overrun, row: -count(max(-t.rise, 0) + min(limit.height, 2*p.settings.Body.Height))},
		high:   node{column: count(t.span) + overrun, row: count(limit.height)},
		goal:   t.to.At(t.time).Add(lift),
	}
	return a.isOpen(p)
}

// isOpen reports whether rays from node to node lead from the origin to the goal.
func (a *airway) isOpen(p *pilot) bool {
	const mostNodes = 20_000 // beyond which the rays would cost more than the leap
	columns, rows := a.high.column-a.low.column+1, a.high.row-a.low.row+1
	if float64(columns)*float64(rows) > mostNodes {
		return true
	}
	query := p.beginQuery(0)
	isClear := func(from, to geom.Vec) bool {
		_, walled := query.Ray(from, to.Sub(from), isFixedWall)
		return !walled
	}
	seen := make([]bool, columns*rows)
	var open queue.Queue[node]
	open.Push(node{})
	for open.Len() > 0 {
		n := open.Pop()
		at := a.positionOf(n)
		if at.Dist(a.goal) < 2*a.up.Len() && isClear(at, a.goal) {
			return true
		}
		for _, step := range [...][2]int{{1, 0}, {0, 1}, {0, -1}, {-1, 0}} {
			next := node{column: n.column + step[0], row: n.row + step[1]}
			column, row := next.column-a.low.column, next.row-a.low.row
			if column < 0 || column >= columns || row < 0 || row >= rows || seen[row*columns+column] {
				continue
			}
			if to := a.positionOf(next); isClear(at, to) {
				seen[row*columns+column] = true
				next.distance = to.Dist(a.goal)
				open.Push(next)
			}
		}
	}
	return false
}
