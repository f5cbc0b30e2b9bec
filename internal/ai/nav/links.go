package nav

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// Way is how a node is reached from the one before.
type Way uint8

// The ways.
const (
	Walk   Way = iota
	Drop       // off a ledge
	Jump       // up, or across a gap
	Board      // on to a moving deck, once it is near
	Ride       // on a deck, to its next phase
	Alight     // off a deck
)

// A link leads from one node to another. A node stores those that are not walks.
type link struct {
	to         ID
	way        Way
	span, rise float64 // m
}

// deepestDrop is how far down a link may lead, in body heights.
const deepestDrop = 6

// linkedColumn returns a cell's floors with their walks and links.
func (g *Graph) linkedColumn(c Cell) *column {
	col := g.column(c)
	if col.linked {
		return col
	}
	g.work = 0
	for i := range col.nodes {
		n := &col.nodes[i]
		g.findWalks(c, n)
		for direction, reached := range n.walks {
			if reached == 0 && !n.low {
				g.findLeaps(c, n, direction)
			}
		}
		if !n.swept {
			n.links = g.appendBoardings(n.links, n.at, collision.Handle{})
		}
	}
	col.linked = true
	col.work = g.work
	return col
}

// findWalks notes which floor a node can walk to in each neighbouring cell.
func (g *Graph) findWalks(c Cell, n *node) {
	var standing, crouched movement.State // at the node, each made when it is first needed
	walk := &g.rules.Walk
	for direction, offset := range neighbours {
		for layer, to := range g.column(c.plus(offset, 1)).nodes {
			span, rise := g.span(n.at, to.at), g.rise(n.at, to.at)
			slopeRise := float64(span*g.maxGradient) + 0.01
			if rise > slopeRise+walk.StepHeight || -rise > slopeRise+walk.Snap {
				continue
			}
			reached := n.open && to.open && math.Abs(rise) <= min(slopeRise, walk.StepHeight+span)
			if !reached {
				controller, start := g.standing, &standing
				if n.low || to.low {
					controller, start = g.crouched, &crouched
				}
				if *start == (movement.State{}) {
					*start = g.stand(controller, n.at)
				}
				reached = g.canWalk(controller, *start, to.at)
			}
			if reached {
				n.walks[direction] = int8(layer + 1)
				break
			}
		}
	}
}

// canWalk reports whether the real controller gets to a place nearby without leaving the ground.
func (g *Graph) canWalk(c *movement.Controller, s movement.State, to geom.Vec) bool {
	const pace = 4 // m/s, whatever the settings, so that one short step covers the distance
	speed := c.Settings.Walk.Speed
	defer func() { c.Settings.Walk.Speed = speed }()
	c.Settings.Walk.Speed = pace
	for range 2 {
		remaining := to.Sub(s.Feet()).Flatten(g.rules.Up)
		command := movement.Command{Stick: s.StickToward(remaining.Unit())}
		movement.Step(c, &s, movement.Input{World: g.static, Command: command, End: remaining.Len() / pace}, &g.trial.out)
		g.work += 2 * stepWork
		if s.BaseMode() != movement.Walking {
			return false
		}
		gap := g.span(s.Feet(), to)
		if gap < g.cellSize/8 {
			return math.Abs(g.rise(to, s.Feet())) < g.rules.Body.Radius
		}
		if gap > remaining.Len()/2 {
			return false
		}
	}
	return false
}

// findLeaps looks outward from a node, in a direction in which it cannot walk. It tries
// a drop or a jump to the first floor there, and then to each that is higher than the last.
func (g *Graph) findLeaps(c Cell, n *node, direction int) {
	const mostTries = 3
	const longestDrop = 3 // cells; a floor that is further out needs a jump
	rules, offset := &g.rules, neighbours[direction]
	stride := g.pointOf(offset, 0)
	apex := g.standing.Settings.Jump.Height
	g.query.Begin(g.static, 0)
	wall, _ := g.query.Ray(n.at.AddScaled(rules.Up, apex+rules.Body.Radius), stride.Unit().Scale(g.reach), nil)
	lowest := -deepestDrop * rules.Body.Height // the rise that the next floor must beat
	tries := 0
	for cells := int32(1); float64(cells)*stride.Len() <= g.reach*wall.Fraction && tries < mostTries; cells++ {
		cell := c.plus(offset, cells)
		for layer, to := range g.column(cell).nodes {
			rise := g.rise(n.at, to.at)
			if rise > apex || rise <= lowest || to.low || to.swept {
				continue
			}
			lowest = rise + rules.Walk.StepHeight
			tries++
			id, landing := g.landing(ID{Cell: cell, Layer: int32(layer)}, offset)
			leap := link{to: id, way: Jump, span: g.span(n.at, landing), rise: rise}
			if rise < -rules.Walk.Snap && cells <= longestDrop {
				leap.way = Drop
			}
			needless := leap.way == Drop && direction >= firstDiagonal // a ledge has enough drops straight out from it
			if !needless && g.canLeap(n.at, landing, leap.way) {
				n.links = append(n.links, leap)
			}
			break
		}
	}
}

// canLeap reports whether the real controller lands a drop or a jump.
func (g *Graph) canLeap(from, to geom.Vec, way Way) bool {
	leap := Leap{Target: Fixed(to), Jumps: way == Jump, RunUp: true}
	lands := g.trial.landsRoughly(g.standing, movement.Input{World: g.static}, g.stand(g.standing, from), leap)
	g.work += g.trial.steps * stepWork
	return lands
}

// landing returns the node one cell further in from a ledge, or the ledge itself if the floor ends there.
func (g *Graph) landing(ledge ID, direction Cell) (ID, geom.Vec) {
	at := g.position(ledge)
	further := ledge.Cell.plus(direction, 1)
	for layer, n := range g.column(further).nodes {
		if math.Abs(g.rise(at, n.at)) < g.cellSize/4 && !n.low && !n.swept {
			return ID{Cell: further, Layer: int32(layer)}, n.at
		}
	}
	return ledge, at
}
