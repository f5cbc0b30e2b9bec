package nav

import (
	"cmp"
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/ai/traverse"
	"example.com/footfall/movement"
)

// A column is a cell's floors, from the top down.
type column struct {
	nodes  []node
	probed bool  // its nodes have been found
	linked bool  // and so have their walks and links
	work   int32 // that linking took
}

// A node is somewhere to stand.
type node struct {
	at    geom.Vec
	low   bool    // only a crouching body fits
	open  bool    // no solid is near, so its walks need no trial
	swept bool    // a moving solid passes through it
	walks [8]int8 // for each neighbour, the layer that a walk reaches plus one, or zero if there is no walk
	links []link
}

const (
	mostFloors = 32  // in one column
	tallest    = 1e7 // m above and below the origin that floors are looked for
)

// findFloors returns a cell's nodes, without their walks and links.
func (g *Graph) findFloors(c Cell) (nodes []node) {
	var storage [mostFloors]collision.Contact
	surfaces := storage[:0]
	shaft := geom.Span(g.pointOf(c, -tallest), g.pointOf(c, tallest)).Grow(g.cellSize / 2)
	for h, solid := range g.static.Around(shaft) {
		surfaces = g.appendSurfaces(surfaces, c, h, solid)
	}
	slices.SortStableFunc(surfaces, func(a, b collision.Contact) int {
		return cmp.Compare(g.height(b.Point), g.height(a.Point))
	})
	ceiling := math.Inf(1) // the height of the node above
	for _, surface := range surfaces {
		if ceiling-g.height(surface.Point) < g.rules.Body.Radius {
			continue
		}
		// On stairs, two surfaces can put the body in one place, and walks would lead only to the first.
		n, fits := g.nodeOn(c, surface)
		if fits && ceiling-g.height(n.at) > g.rules.Body.Radius {
			n.swept = g.isSwept(n.at)
			nodes = append(nodes, n)
			ceiling = g.height(n.at)
		}
	}
	return nodes
}

// appendSurfaces appends a solid's walkable faces under the middle of a cell. If it
// has nothing there, an edge within the cell will do, so that a narrow beam is found.
func (g *Graph) appendSurfaces(found []collision.Contact, c Cell, h collision.Handle, solid *collision.Solid) []collision.Contact {
	bounds, up := solid.Reach(), g.rules.Up
	halfHeight := float64(traverse.ExtentAlong(bounds.Size(), up)/2) + g.cellSize
	top := g.height(bounds.Center()) + halfHeight
	bottom := g.height(bounds.Center()) - halfHeight
	filter := traverse.Only(h)
	g.query.Begin(g.static, 0)
	for from := top; from > bottom && len(found) < mostFloors; {
		start := g.pointOf(c, from)
		down := up.Scale(bottom - from)
		hit, ok := g.query.Ray(start, down, filter)
		if !ok && from == top {
			hit, ok = g.query.Cast(collision.Capsule{A: start, B: start, Radius: g.cellSize / 2}, down, filter)
			if ok && hit.Edge {
				hit.Normal = up
				found = append(found, hit.Contact)
			}
			break
		}
		if !ok || hit.Fraction == 0 { // a fraction of zero means that the ray started inside the solid
			break
		}
		if g.slopes.IsGround(hit.Normal) {
			found = append(found, hit.Contact)
		}
		from = g.height(hit.Point) - 0.01
	}
	return found
}

// nodeOn stands the character on a surface, as near to it as the body fits.
func (g *Graph) nodeOn(c Cell, surface collision.Contact) (n node, fits bool) {
	rules, up := &g.rules, g.rules.Up
	radius := rules.Body.Radius
	if g.gravityTurnsAt(surface.Point.AddScaled(up, radius)) {
		return node{}, false
	}
	g.query.Begin(g.static, 0)
	// On a slope, the round end of the capsule holds the feet a little above the surface.
	feet := surface.Point.AddScaled(up, radius/surface.Normal.Dot(up)-radius)
	if !g.touches(g.elbowRoom(surface), 0) && !surface.Edge {
		return node{at: feet, open: true}, true
	}
	head := feet.AddScaled(up, rules.CrouchHeight-radius)
	if g.touches(collision.Capsule{A: head, B: head, Radius: radius / 8}, 0) {
		return node{}, false // it is buried, and the controller would be slow to push it out
	}
	// Coming down from above the next step, the body settles on stairs instead of being pushed off them.
	for _, lift := range [...]float64{0, rules.Walk.StepHeight} {
		s := g.stand(g.crouched, feet.AddScaled(up, lift))
		g.query.Begin(g.static, 0)
		inCell := g.span(s.Feet(), g.pointOf(c, 0)) <= 0.75*g.cellSize
		onSurface := math.Abs(g.rise(feet, s.Feet())) <= rules.Walk.StepHeight+0.01
		if s.BaseMode() == movement.Walking && inCell && onSurface && !g.touches(s.Capsule(), -1e-3) {
			_, low := g.query.Cast(s.Capsule(), up.Scale(rules.Body.Height-rules.CrouchHeight+0.01), nil)
			return node{at: s.Feet(), low: low}, true
		}
	}
	return node{}, false
}

// gravityTurnsAt reports whether a field pulls some other way than the graph's down.
func (g *Graph) gravityTurnsAt(p geom.Vec) bool {
	pull, inField := g.world.Level().Gravity.At(p, &gravity.Settings{Strength: g.rules.Gravity})
	return inField && pull.Direction.Dot(g.rules.Up) > -0.999
}

// elbowRoom returns the space that a standing body needs, to walk from a surface toward any neighbour.
func (g *Graph) elbowRoom(surface collision.Contact) collision.Capsule {
	radius := g.rules.Body.Radius + float64(0.75*g.cellSize)
	height := g.rules.Body.Height + float64(0.4*g.cellSize)
	bottom := surface.Point.AddScaled(surface.Normal, radius+0.01)
	return collision.Capsule{A: bottom, B: bottom.AddScaled(g.rules.Up, max(0, height-radius-radius)), Radius: radius}
}

// touches reports whether the query that has begun finds a solid within a margin of a capsule.
func (g *Graph) touches(c collision.Capsule, margin float64) bool {
	g.contacts = g.query.Contacts(g.contacts[:0], c, margin)
	return len(g.contacts) > 0
}

// stand puts a character among the static solids, and lets it settle.
func (g *Graph) stand(c *movement.Controller, feet geom.Vec) movement.State {
	s := g.blank
	s.Respawn(feet, g.axisX)
	movement.Step(c, &s, movement.Input{World: g.static, End: 1e-6}, &g.trial.out)
	g.work += stepWork
	return s
}

// isSwept reports whether a moving solid could strike a character who stands at a place.
func (g *Graph) isSwept(feet geom.Vec) bool {
	rules := &g.rules
	body := collision.Capsule{
		A:      feet.AddScaled(rules.Up, rules.Walk.StepHeight+rules.Body.Radius),
		B:      feet.AddScaled(rules.Up, rules.Body.Height-rules.Body.Radius),
		Radius: rules.Body.Radius,
	}
	for _, solid := range g.world.Solids().Around(body.Bounds()) {
		if !solid.Moves() {
			continue
		}
		for _, pose := range phasesOf(solid) {
			local := collision.Capsule{A: pose.ToLocal(body.A), B: pose.ToLocal(body.B), Radius: body.Radius}.Bounds()
			if local.Overlaps(new(solid.Shape.Bounds())) {
				return true
			}
		}
	}
	return false
}
