package companion

import (
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/movement"
)

// The stuck detector.
const (
	SampleCount    = 10
	sampleInterval = 0.5 // s
	bunched        = 0.6 // m from their middle
	mostBlocks     = 3   // in a row, before it gives up and rejoins
	avoidFor       = 30  // s
	lostFor        = 5   // s with no way at all, before it rejoins
)

type stuck struct {
	samples [SampleCount]nav.Based // oldest first
	count   int32
	due     float64 // seconds of following until the next
	times   int32
	lost    float64

	avoid [4]geom.Bounds
	until [4]float64
}

func (st *stuck) avoided(now float64) (avoid [4]geom.Bounds) {
	for i, until := range st.until {
		if now < until {
			avoid[i] = st.avoid[i]
		}
	}
	return avoid
}

// Samples returns where its feet have lately been, oldest first.
func (c *Companion) Samples() []nav.Based { return c.stuck.samples[:c.stuck.count] }

func (c *Companion) detectBeingStuck(s *movement.State) {
	st := &c.stuck
	switch {
	case c.Doing == Lost:
		st.lost += c.dt
	case s.Mode() != movement.Walking && c.Leader.State.Mode() == movement.Walking && !c.trail.replaying && !c.leap.underWay:
		st.lost += c.dt + c.dt // a long fall
	default:
		st.lost = 0
	}
	if st.lost > lostFor {
		c.rejoin(s)
	}
	switch c.Doing {
	case Resting, Yielding:
		st.count, st.due = 0, 0
		return
	case Waiting, Planning, Lost: // standing on a deck, or beside one, is not being stuck
		return
	}
	if st.due -= c.dt; st.due > 1e-9 || s.Mode() != movement.Walking && st.due > -sampleInterval {
		return
	}
	if st.due = max(st.due, -c.dt) + sampleInterval; st.count == SampleCount {
		st.count = int32(copy(st.samples[:], st.samples[1:]))
	}
	st.samples[st.count] = c.note(c.Character)
	if st.count++; c.samplesBunch() && st.count == SampleCount && !c.near(s, startAt) {
		c.blocked(s, c.obstacle(s))
	}
}

// samplesBunch follows each sample's base, to where that sample is now.
func (c *Companion) samplesBunch() bool {
	var places [SampleCount]geom.Vec
	var middle geom.Vec
	for i := range c.Samples() {
		places[i] = c.at(&c.stuck.samples[i], SampleKept)
		middle = middle.AddScaled(places[i], 1/float64(c.stuck.count))
	}
	for _, p := range places[:c.stuck.count] {
		if p.Dist(middle) > bunched*c.scale() {
			return false
		}
	}
	return true
}

// obstacle returns the place to keep out of: all the sweep of the moving solids at its side, such
// as both leaves of a door, or else just ahead.
func (c *Companion) obstacle(s *movement.State) geom.Bounds {
	var sweeps geom.Bounds
	c.query.Begin(c.world.Solids(), c.now)
	for _, contact := range c.query.Contacts(nil, s.Capsule(), 2*c.rules.Body.Radius) {
		if solid := c.world.Solids().Solid(contact.Solid); solid.Moves() && contact.Solid != c.deckOf(s) && contact.Normal.Dot(s.Up()) < 0.7 {
			if sweeps == (geom.Bounds{}) {
				sweeps = solid.Reach()
			}
			sweeps = sweeps.Union(solid.Reach())
		}
	}
	if sweeps != (geom.Bounds{}) {
		return sweeps.Grow(c.rules.Body.Radius)
	}
	ahead := s.Feet().AddScaled(s.Facing(), 3*c.rules.Body.Radius)
	return geom.Span(ahead, ahead).Grow(2.5 * c.rules.Body.Radius)
}

// blocked plans another way, and at last gives up.
func (c *Companion) blocked(s *movement.State, by geom.Bounds) {
	st := &c.stuck
	slot := int(c.Counts.Blocked) % len(st.avoid)
	if st.until[(slot+len(st.avoid)-1)%len(st.avoid)] < c.now {
		st.times = 0
	}
	st.avoid[slot], st.until[slot] = by, c.now+avoidFor
	st.count, st.times, c.Counts.Blocked = 0, st.times+1, c.Counts.Blocked+1
	c.route.drop()
	c.leap, c.trail.joined, c.trail.replaying = leap{}, false, false
	if st.times >= mostBlocks {
		c.rejoin(s)
	}
}

// rejoin teleports it to ground that the leader could walk to: hidden from the leader's
// eye if it can be, else well behind. With no such place it tries again later.
func (c *Companion) rejoin(s *movement.State) {
	const far, nearest, hiddenWorth = 14, 2.5, 20 // m
	leader := &c.Leader.State
	c.cuts, c.stuck.lost = s.Cuts(), lostFor-1
	if leader.Mode() != movement.Walking {
		return
	}
	eye := leader.Feet().AddScaled(leader.Up(), leader.EyeHeight())
	var best movement.State
	var score float64
	for _, degrees := range compass {
		in := c.input()
		there := c.stroll(&in, *leader, geom.Turn(leader.Up(), degrees).Apply(leader.Facing().Neg()), far*c.scale(), 1.2)
		offset := there.Feet().Sub(leader.Feet())
		worth, hidden := offset.Len()-offset.Unit().Dot(leader.Facing()), !c.clear(eye, there.Capsule().B)
		if hidden {
			worth += hiddenWorth
		}
		if c.deckOf(&there).Generation == 0 && offset.Len() >= nearest && (hidden || offset.Unit().Dot(leader.Facing()) < 0.1) && worth > score {
			best, score = there, worth
		}
	}
	if score == 0 {
		return
	}
	// It takes the leader's up and gravity with it, and must not end with the count of cuts that it had.
	if best.Teleport(best.Feet()); best.Cuts()+1 == s.Cuts() {
		c.trial.Step(c.controller, new(c.input()), &best, movement.Command{}, 1e-6)
		best.Teleport(best.Feet())
	}
	*s, c.cuts, c.Counts.Rejoins = best, best.Cuts()+1, c.Counts.Rejoins+1
	c.route, c.leap, c.stuck, c.trail.joined, c.trail.replaying, c.Doing = route{}, leap{}, stuck{}, false, false, Planning
}
