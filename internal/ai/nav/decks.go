package nav

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/traverse"
)

// A deck is a moving solid with room to stand on. It has a node for each of several phases of its
// motion. A link to or from one says only that a leap could work, so a follower waits until it does.
type deck struct {
	solid *collision.Solid
	poses []geom.Transform // one for each phase
	spots []geom.Vec       // places to stand, in its own frame: the middle, and then round the edge
}

// phasesOf returns poses along a solid's travel, or round its spin if it does not travel.
func phasesOf(s *collision.Solid) []geom.Transform {
	const mostPhases, phasesPerTurn = 24, 8
	if s.Travel == (geom.Vec{}) || s.Period <= 0 {
		poses := make([]geom.Transform, phasesPerTurn)
		for i := range poses {
			poses[i] = s.PoseAt(float64(i) * 360 / phasesPerTurn / s.Spin.Len())
		}
		return poses
	}
	poses := make([]geom.Transform, int(min(2+math.Ceil(1.5*s.Travel.Len()), mostPhases)))
	for i := range poses {
		poses[i] = s.Place
		poses[i].At = s.Place.At.AddScaled(s.Travel, float64(i)/float64(len(poses)-1))
	}
	return poses
}

// phaseAt returns the phase that is most like the deck's pose at a time.
func (d *deck) phaseAt(time float64) (phase int32) {
	rim := d.spots[len(d.spots)-1]
	rimNow := d.solid.PoseAt(time).ToWorld(rim)
	nearest := math.Inf(1)
	for i, pose := range d.poses {
		if gap := pose.ToWorld(rim).Dist(rimNow); gap < nearest {
			phase, nearest = int32(i), gap
		}
	}
	return phase
}

// nearestSpot returns the spot that a pose puts nearest to a point, in the deck's frame.
func (d *deck) nearestSpot(pose geom.Transform, point geom.Vec) geom.Vec {
	local := pose.ToLocal(point)
	best := d.spots[0]
	for _, spot := range d.spots {
		if spot.Dist(local) < best.Dist(local) {
			best = spot
		}
	}
	return best
}

// deck returns the deck that a handle names, or nil if its solid is not one.
func (g *Graph) deck(h collision.Handle) *deck {
	solid := g.world.Solids().Solid(h)
	if solid == nil || !solid.Moves() {
		return nil
	}
	d, known := g.decks[h]
	if !known {
		d = g.measureDeck(h, solid)
		g.decks[h] = d
	}
	return d
}

// measureDeck searches outward from the middle of a moving solid's top for its edges.
// It returns nil if there is no room to stand.
func (g *Graph) measureDeck(h collision.Handle, solid *collision.Solid) *deck {
	const directions, halvings = 16, 6
	up := g.rules.Up
	if solid.Spin.Flatten(up).Len() > 0.05*solid.Spin.Len() {
		return nil // it tumbles, so no face stays on top
	}
	pose := solid.PoseAt(0)
	size := solid.Shape.Bounds().Size().Len()
	middle := pose.ToWorld(solid.Shape.Bounds().Center())
	g.query.Begin(g.world.Solids(), 0)
	topAt := func(offset geom.Vec) (spot geom.Vec, walkable bool) {
		hit, ok := g.query.Ray(middle.Add(offset).AddScaled(up, size), up.Scale(-2*size), traverse.Only(h))
		return pose.ToLocal(hit.Point), ok && g.slopes.IsGround(hit.Normal)
	}
	center, walkable := topAt(geom.Vec{})
	if !walkable {
		return nil
	}
	d := &deck{solid: solid, poses: phasesOf(solid), spots: []geom.Vec{center}}
	inset := float64(1.6 * g.rules.Body.Radius)
	for i := range directions {
		outward := geom.Turn(up, float64(i)*360/directions).Apply(g.axisX)
		inside, outside := 0.0, size/2
		for range halvings {
			half := float64((inside + outside) / 2)
			if _, walkable := topAt(outward.Scale(half)); walkable {
				inside = half
			} else {
				outside = half
			}
		}
		if outside < g.rules.Body.Radius {
			return nil
		}
		if spot, walkable := topAt(outward.Scale(max(0, inside-inset))); walkable {
			d.spots = append(d.spots, spot)
		}
	}
	return d
}

// Spot returns the place on a deck that is nearest to a point at a time, well in from its edge.
func (g *Graph) Spot(h collision.Handle, near geom.Vec, time float64) (Based, bool) {
	d := g.deck(h)
	if d == nil {
		return Based{}, false
	}
	pose := d.solid.PoseAt(time)
	spot := d.nearestSpot(pose, near)
	return Based{Base: h, Local: spot, World: pose.ToWorld(spot)}, true
}

// isEasyLeap reports whether a leap to or from a deck is small enough to count on without a trial.
func (g *Graph) isEasyLeap(span, rise float64) bool {
	const share = 0.7 // of the best leap
	longest := max(share*g.reach, 4*g.cellSize)
	highest := max(share*g.rules.Jump.Height, g.rules.Walk.StepHeight)
	return span <= longest && rise >= -g.rules.Body.Height && rise <= highest
}

// leapIsClear reports whether no static solid is in the way, just above the higher end of a leap.
func (g *Graph) leapIsClear(from, to geom.Vec) bool {
	up, radius := g.rules.Up, g.rules.Body.Radius
	start := from.Add(up.Scale(max(g.rise(from, to), 0) + radius))
	end := to.AddScaled(up, max(g.rise(to, from), 0)+radius)
	return g.lineIsClear(start, end)
}

// appendBoardings appends the easiest link from a place to each deck near it, except one.
func (g *Graph) appendBoardings(links []link, from geom.Vec, except collision.Handle) []link {
	for h := range g.world.Solids().Around(geom.Span(from, from).Grow(g.reach)) {
		d := g.deck(h)
		if d == nil || h == except {
			continue
		}
		best := link{span: math.Inf(1)}
		var landing geom.Vec
		for phase, pose := range d.poses {
			to := pose.ToWorld(d.nearestSpot(pose, from))
			span, rise := g.span(from, to), g.rise(from, to)
			if g.isEasyLeap(span, rise) && span+math.Abs(rise) < best.span+math.Abs(best.rise) {
				best = link{to: ID{Deck: h, Layer: int32(phase)}, way: Board, span: span, rise: rise}
				landing = to
			}
		}
		g.work += int32(len(d.poses)) / 4
		if best.way == Board && g.leapIsClear(from, landing) {
			links = append(links, best)
		}
	}
	return links
}

// appendDeckLinks appends the links of a deck in one phase: to the phases beside it, to other decks, and to floors.
func (g *Graph) appendDeckLinks(links []link, id ID) []link {
	d := g.deck(id.Deck)
	phases := int32(len(d.poses))
	for _, next := range [...]int32{id.Layer - 1, id.Layer + 1} {
		if d.solid.Travel == (geom.Vec{}) { // it only spins, so its last phase leads to its first
			next = (next + phases) % phases
		}
		if next >= 0 && next < phases {
			links = append(links, link{to: ID{Deck: id.Deck, Layer: next}, way: Ride})
		}
	}
	pose := d.poses[id.Layer]
	middle := pose.ToWorld(d.spots[0])
	for _, spot := range d.spots[1:] {
		from := pose.ToWorld(spot)
		outward := from.Sub(middle).Flatten(g.rules.Up).UnitOr(g.axisX)
		links = g.appendBoardings(links, from, id.Deck)
		links = g.appendAlighting(links, from, outward)
	}
	return links
}

// appendAlighting appends a link to the first safe floor that lies outward from a spot on a deck.
func (g *Graph) appendAlighting(links []link, from, outward geom.Vec) []link {
	for span := float64(4 * g.rules.Body.Radius); g.isEasyLeap(span, 0); span += g.cellSize {
		c := g.cellAt(from.AddScaled(outward, span))
		for layer, n := range g.column(c).nodes {
			rise := g.rise(from, n.at)
			if !n.swept && !n.low && g.isEasyLeap(span, rise) && g.leapIsClear(from, n.at) {
				to := ID{Cell: c, Layer: int32(layer)}
				return append(links, link{to: to, way: Alight, span: g.span(from, n.at), rise: rise})
			}
		}
	}
	return links
}
