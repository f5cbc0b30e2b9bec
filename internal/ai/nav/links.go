package nav

import (
	"math"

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
	Ride       // a deck
	Alight     // off one
)

// A leap is any link but a walk.
type leap struct {
	to         ID
	way        Way
	span, rise float64
}

// deepestDrop is how far down a link may lead, in body heights.
const deepestDrop = 6

// linked returns a cell's floors with their links.
func (g *Graph) linked(c Cell) *column {
	col := g.column(c)
	if col.linked {
		return col
	}
	g.work = 0
	for i := range col.nodes {
		n := &col.nodes[i]
		g.linkWalks(c, n)
		for way, reached := range n.walks {
			if reached == 0 && !n.low {
				g.linkLeaps(c, n, way)
			}
		}
		if !n.swept {
			n.leaps = g.boardings(n.leaps, n.at, ID{}.Deck)
		}
	}
	col.linked, col.work = true, g.work
	return col
}

func (g *Graph) linkWalks(c Cell, n *node) {
	var starts [2]movement.State // standing and crouched, once needed
	for way, d := range neighbours {
		for layer, to := range g.column(c.plus(d, 1)).nodes {
			span, rise := g.span(n.at, to.at), g.height(to.at)-g.height(n.at)
			slope := float64(span*g.rise) + 0.01
			if rise > slope+g.rules.Walk.StepHeight || -rise > slope+g.rules.Walk.Snap {
				continue
			}
			reached := n.open && to.open && math.Abs(rise) <= min(slope, g.rules.Walk.StepHeight+span)
			if !reached {
				controller, start := g.standing, &starts[0]
				if n.low || to.low {
					controller, start = g.crouched, &starts[1]
				}
				if *start == (movement.State{}) {
					*start = g.stand(controller, n.at)
				}
				reached = g.walks(controller, *start, to.at)
			}
			if reached {
				n.walks[way] = int8(layer + 1)
				break
			}
		}
	}
}

// walks reports whether the real controller gets to a place nearby, and never leaves the ground.
func (g *Graph) walks(c *movement.Controller, s movement.State, to geom.Vec) bool {
	const pace = 4 // m/s, whatever the settings, so that a trial takes one step
	speed := c.Settings.Walk.Speed
	defer func() { c.Settings.Walk.Speed = speed }()
	c.Settings.Walk.Speed = pace
	for range 2 {
		left := to.Sub(s.Feet()).Flatten(g.rules.Up)
		movement.Step(c, &s, movement.Input{World: g.still, Command: movement.Command{Stick: s.StickToward(left.Unit())}, End: left.Len() / pace}, &g.trial.out)
		if g.work += 2 * stepWork; s.Mode() != movement.Walking {
			return false
		}
		gap := g.span(s.Feet(), to)
		if gap < g.cell/8 {
			return math.Abs(g.height(s.Feet())-g.height(to)) < g.rules.Body.Radius
		}
		if gap > left.Len()/2 {
			return false
		}
	}
	return false
}

// linkLeaps looks one way from a node that cannot walk that way, for the first floor
// below it and the first that needs a jump, and tries each.
func (g *Graph) linkLeaps(c Cell, n *node, way int) {
	r, d := &g.rules, neighbours[way]
	stride := g.pointOf(d, 0)
	apex := g.standing.Settings.Jump.Height
	over := n.at.AddScaled(r.Up, apex+r.Body.Radius)
	g.query.Begin(g.still, 0)
	wall, _ := g.query.Ray(over, stride.Unit().Scale(g.reach), nil)
	level, tries := -deepestDrop*r.Body.Height, 0
	for k := int32(1); float64(k)*stride.Len() <= g.reach*wall.Fraction && tries < 3; k++ {
		for layer, to := range g.column(c.plus(d, k)).nodes {
			rise := g.height(to.at) - g.height(n.at)
			if rise > apex || rise <= level || to.low || to.swept {
				continue
			}
			id, at := g.landing(ID{Cell: c.plus(d, k), Layer: int32(layer)}, d)
			link := leap{id, Jump, g.span(n.at, at), rise}
			if rise < -r.Walk.Snap && k <= 3 {
				link.way = Drop
			}
			if level, tries = rise+r.Walk.StepHeight, tries+1; link.way == Drop && way >= 4 {
				break // a ledge has enough of those straight out from it
			}
			s := g.stand(g.standing, n.at)
			if g.trial.Lands(g.standing, movement.Input{World: g.still}, s, Leap{Target: Fixed(at), Jumps: link.way == Jump, RunUp: true}) {
				n.leaps = append(n.leaps, link)
			}
			g.work += g.trial.steps * stepWork
			break
		}
	}
}

// landing returns a floor a little further in from a ledge, if it goes on that far.
func (g *Graph) landing(id ID, d Cell) (ID, geom.Vec) {
	at := g.place(id)
	for layer, n := range g.column(id.Cell.plus(d, 1)).nodes {
		if math.Abs(g.height(n.at)-g.height(at)) < g.cell/4 && !n.low && !n.swept {
			return ID{Cell: id.Cell.plus(d, 1), Layer: int32(layer)}, n.at
		}
	}
	return id, at
}
