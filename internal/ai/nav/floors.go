package nav

import (
	"cmp"
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/movement"
)

// A column is a cell's floors, from the top down.
type column struct {
	nodes          []node
	probed, linked bool
	work           int32 // that linking took
}

// A node is somewhere to stand.
type node struct {
	at    geom.Vec
	low   bool    // only a crouch fits
	open  bool    // nothing is near, so its links need no trial
	swept bool    // a moving solid passes through it
	walks [8]int8 // toward each neighbour: the floor reached, plus one
	leaps []leap
}

const (
	mostFloors = 32
	tallest    = 1e7 // m
)

// probe finds the floors of a cell.
func (g *Graph) probe(c Cell) (nodes []node) {
	var found [mostFloors]collision.Contact
	surfaces := found[:0]
	line := geom.Span(g.pointOf(c, -tallest), g.pointOf(c, tallest)).Grow(g.cell / 2)
	for h, s := range g.still.Around(line) {
		surfaces = g.surfaces(surfaces, c, h, s)
	}
	slices.SortStableFunc(surfaces, func(a, b collision.Contact) int { return cmp.Compare(g.height(b.Point), g.height(a.Point)) })
	for _, surface := range surfaces {
		if len(nodes) > 0 && g.height(nodes[len(nodes)-1].at)-g.height(surface.Point) < g.rules.Body.Radius {
			continue
		}
		// Two surfaces of a stair can come to one perch, and links would lead only to the first.
		if n, ok := g.footing(c, surface); ok && (len(nodes) == 0 || g.height(nodes[len(nodes)-1].at)-g.height(n.at) > g.rules.Body.Radius) {
			n.swept = g.isSwept(n.at)
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// surfaces appends a solid's walkable faces under a cell's middle, or else an edge within the cell, as of a narrow beam.
func (g *Graph) surfaces(found []collision.Contact, c Cell, h collision.Handle, s *collision.Solid) []collision.Contact {
	b, up := s.Reach(), g.rules.Up
	half := float64(b.Size().Dot(geom.V(math.Abs(up.X), math.Abs(up.Y), math.Abs(up.Z)))/2) + g.cell
	top, bottom := g.height(b.Center())+half, g.height(b.Center())-half
	only := func(other collision.Handle, _ *collision.Solid) bool { return other == h }
	g.query.Begin(g.still, 0)
	for from := top; from > bottom && len(found) < mostFloors; {
		start, move := g.pointOf(c, from), up.Scale(bottom-from)
		hit, ok := g.query.Ray(start, move, only)
		if !ok && from == top {
			hit, ok = g.query.Cast(collision.Capsule{A: start, B: start, Radius: g.cell / 2}, move, only)
			if ok && hit.Edge {
				hit.Normal = up
				found = append(found, hit.Contact)
			}
			break
		}
		if !ok || hit.Fraction == 0 { // it has started inside
			break
		}
		if hit.Normal.Dot(up) >= g.walkable {
			found = append(found, hit.Contact)
		}
		from = g.height(hit.Point) - 0.01
	}
	return found
}

// footing stands the character on a surface, as near to it as it fits.
func (g *Graph) footing(c Cell, surface collision.Contact) (n node, ok bool) {
	r, up := &g.rules, g.rules.Up
	if pull, reached := g.world.Level().Gravity.At(surface.Point.AddScaled(up, r.Body.Radius), &gravity.Settings{Strength: r.Gravity}); reached && pull.Direction.Dot(up) > -0.999 {
		return n, false
	}
	g.query.Begin(g.still, 0)
	wide := r.Body.Radius + float64(0.75*g.cell)
	center := surface.Point.AddScaled(surface.Normal, wide+0.01)
	room := collision.Capsule{A: center, B: center.AddScaled(up, max(0, r.Body.Height+float64(0.4*g.cell)-wide-wide)), Radius: wide}
	feet := surface.Point.AddScaled(up, r.Body.Radius/surface.Normal.Dot(up)-r.Body.Radius)
	if g.contacts = g.query.Contacts(g.contacts[:0], room, 0); len(g.contacts) == 0 && !surface.Edge {
		return node{at: feet, open: true}, true
	}
	core := feet.AddScaled(up, r.CrouchHeight-r.Body.Radius)
	if len(g.query.Contacts(g.contacts[:0], collision.Capsule{A: core, B: core, Radius: r.Body.Radius / 8}, 0)) > 0 {
		return n, false // buried, and slow to push out
	}
	// Coming down from above the next step, it perches on stairs instead of being pushed off them.
	for _, lift := range [...]float64{0, r.Walk.StepHeight} {
		s := g.stand(g.crouched, feet.AddScaled(up, lift))
		n.at = s.Feet()
		g.query.Begin(g.still, 0)
		if s.Mode() == movement.Walking && g.span(n.at, g.pointOf(c, 0)) <= 0.75*g.cell && math.Abs(g.height(n.at)-g.height(feet)) <= r.Walk.StepHeight+0.01 &&
			len(g.query.Contacts(g.contacts[:0], s.Capsule(), -1e-3)) == 0 {
			_, n.low = g.query.Cast(s.Capsule(), up.Scale(r.Body.Height-r.CrouchHeight+0.01), nil)
			return n, true
		}
	}
	return n, false
}

// stand puts a character on the still world.
func (g *Graph) stand(c *movement.Controller, feet geom.Vec) movement.State {
	s := g.blank
	s.Respawn(feet, g.across)
	movement.Step(c, &s, movement.Input{World: g.still, End: 1e-6}, &g.trial.out)
	g.work += stepWork
	return s
}

// isSwept reports whether a moving solid could strike a character who stands at a place.
func (g *Graph) isSwept(feet geom.Vec) bool {
	r := &g.rules
	body := collision.Capsule{A: feet.AddScaled(r.Up, r.Walk.StepHeight+r.Body.Radius), B: feet.AddScaled(r.Up, r.Body.Height-r.Body.Radius), Radius: r.Body.Radius}
	for _, s := range g.world.Solids().Around(body.Bounds()) {
		if !s.Moves() {
			continue
		}
		for _, pose := range phasesOf(s) {
			local := collision.Capsule{A: pose.ToLocal(body.A), B: pose.ToLocal(body.B), Radius: body.Radius}.Bounds()
			if local.Overlaps(new(s.Shape.Bounds())) {
				return true
			}
		}
	}
	return false
}
