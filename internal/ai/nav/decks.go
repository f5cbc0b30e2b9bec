package nav

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// A deck is a moving solid with room to stand on. It has one node for each of some phases
// of its motion. A link to or from one says that a leap could work; a follower waits until it does.
type deck struct {
	solid *collision.Solid
	poses []geom.Transform
	spots []geom.Vec // in its own frame: the middle, and then round the edge
}

// phasesOf returns poses along a solid's travel, or else round its spin.
func phasesOf(s *collision.Solid) []geom.Transform {
	const mostPhases, turns = 24, 8
	if s.Travel == (geom.Vec{}) || s.Period <= 0 {
		poses := make([]geom.Transform, turns)
		for i := range poses {
			poses[i] = s.PoseAt(float64(i) * 360 / turns / s.Spin.Len())
		}
		return poses
	}
	poses := make([]geom.Transform, int(min(2+math.Ceil(1.5*s.Travel.Len()), mostPhases)))
	for i := range poses {
		poses[i] = geom.Transform{At: s.Place.At.AddScaled(s.Travel, float64(i)/float64(len(poses)-1)), Rotation: s.Place.Rotation}
	}
	return poses
}

func (d *deck) phaseAt(time float64) (phase int32) {
	rim := d.spots[len(d.spots)-1]
	now, nearest := d.solid.PoseAt(time).ToWorld(rim), math.Inf(1)
	for i, pose := range d.poses {
		if gap := pose.ToWorld(rim).Dist(now); gap < nearest {
			phase, nearest = int32(i), gap
		}
	}
	return phase
}

// nearest returns the spot that a pose puts nearest to a point.
func (d *deck) nearest(pose geom.Transform, to geom.Vec) geom.Vec {
	to, best := pose.ToLocal(to), d.spots[0]
	for _, spot := range d.spots {
		if spot.Dist(to) < best.Dist(to) {
			best = spot
		}
	}
	return best
}

// deck returns nil unless a handle names one.
func (g *Graph) deck(h collision.Handle) *deck {
	s := g.world.Solids().Solid(h)
	if s == nil || !s.Moves() {
		return nil
	}
	d, known := g.decks[h]
	if !known {
		d = g.survey(h, s)
		g.decks[h] = d
	}
	return d
}

// survey feels outward from the middle of a moving solid's top for its edges.
func (g *Graph) survey(h collision.Handle, s *collision.Solid) *deck {
	const directions, halvings = 16, 6
	up, pose, bounds := g.rules.Up, s.PoseAt(0), s.Shape.Bounds()
	if s.Spin.Flatten(up).Len() > 0.05*s.Spin.Len() {
		return nil // it tumbles
	}
	size, middle := bounds.Size().Len(), pose.ToWorld(bounds.Center())
	g.query.Begin(g.world.Solids(), 0)
	top := func(aside geom.Vec) (geom.Vec, bool) {
		hit, ok := g.query.Ray(middle.Add(aside).AddScaled(up, size), up.Scale(-2*size), func(other collision.Handle, _ *collision.Solid) bool { return other == h })
		return pose.ToLocal(hit.Point), ok && hit.Normal.Dot(up) >= g.walkable
	}
	center, ok := top(geom.Vec{})
	if !ok {
		return nil
	}
	d := &deck{solid: s, poses: phasesOf(s), spots: []geom.Vec{center}}
	for i := range directions {
		out := geom.Turn(up, float64(i)*360/directions).Apply(g.across)
		inside, outside := 0.0, size/2
		for range halvings {
			half := float64((inside + outside) / 2)
			if _, on := top(out.Scale(half)); on {
				inside = half
			} else {
				outside = half
			}
		}
		if outside < g.rules.Body.Radius {
			return nil
		}
		if spot, on := top(out.Scale(max(0, inside-float64(1.6*g.rules.Body.Radius)))); on {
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
	spot := d.nearest(pose, near)
	return Based{h, spot, pose.ToWorld(spot)}, true
}

// within reports whether a leap to or from a deck is modest enough to count on.
func (g *Graph) within(span, rise float64) bool {
	return span <= max(0.7*g.reach, 4*g.cell) && rise >= -g.rules.Body.Height && rise <= max(0.7*g.rules.Jump.Height, g.rules.Walk.StepHeight)
}

// sees reports whether nothing that stands still is in the way of a leap.
func (g *Graph) sees(from, to geom.Vec) bool {
	lift := g.rules.Up.Scale(max(g.height(to)-g.height(from), 0) + g.rules.Body.Radius)
	return g.clear(from.Add(lift), to.AddScaled(g.rules.Up, max(g.height(from)-g.height(to), 0)+g.rules.Body.Radius))
}

// boardings appends the easiest link from a place to each deck near it, but for one.
func (g *Graph) boardings(leaps []leap, from geom.Vec, except collision.Handle) []leap {
	for h := range g.world.Solids().Around(geom.Span(from, from).Grow(g.reach)) {
		d := g.deck(h)
		if d == nil || h == except {
			continue
		}
		best, spot := leap{span: math.Inf(1)}, geom.Vec{}
		for phase, pose := range d.poses {
			to := pose.ToWorld(d.nearest(pose, from))
			l := leap{ID{Deck: h, Layer: int32(phase)}, Board, g.span(from, to), g.height(to) - g.height(from)}
			if g.within(l.span, l.rise) && l.span+math.Abs(l.rise) < best.span+math.Abs(best.rise) {
				best, spot = l, to
			}
		}
		if g.work += int32(len(d.poses)) / 4; best.way == Board && g.sees(from, spot) {
			leaps = append(leaps, best)
		}
	}
	return leaps
}

// fromDeck appends the links of a deck in one phase.
func (g *Graph) fromDeck(leaps []leap, id ID) []leap {
	d := g.deck(id.Deck)
	pose, phases := d.poses[id.Layer], int32(len(d.poses))
	for _, next := range [...]int32{id.Layer - 1, id.Layer + 1} {
		if d.solid.Travel == (geom.Vec{}) {
			next = (next + phases) % phases
		}
		if next >= 0 && next < phases {
			leaps = append(leaps, leap{to: ID{Deck: id.Deck, Layer: next}, way: Ride})
		}
	}
	for _, spot := range d.spots[1:] {
		from := pose.ToWorld(spot)
		out := from.Sub(pose.ToWorld(d.spots[0])).Flatten(g.rules.Up).UnitOr(g.across)
		leaps = g.alighting(g.boardings(leaps, from, id.Deck), from, out)
	}
	return leaps
}

// alighting appends a link to the first safe floor that lies out from a spot on a deck.
func (g *Graph) alighting(leaps []leap, from, out geom.Vec) []leap {
	for span := float64(4 * g.rules.Body.Radius); g.within(span, 0); span += g.cell {
		c := g.cellAt(from.AddScaled(out, span))
		for layer, n := range g.column(c).nodes {
			if rise := g.height(n.at) - g.height(from); !n.swept && !n.low && g.within(span, rise) && g.sees(from, n.at) {
				return append(leaps, leap{ID{Cell: c, Layer: int32(layer)}, Alight, g.span(from, n.at), rise})
			}
		}
	}
	return leaps
}
