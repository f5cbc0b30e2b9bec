package companion

import (
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/movement"
)

// The stuck detector samples where the feet are. If a full set of samples is bunched together, the companion is blocked.
const (
	SampleCount    = 10
	sampleInterval = 0.5 // s
	bunchRadius    = 0.6 // m from the middle of the samples
	mostBlocks     = 3   // in a row, before it gives up and rejoins
	avoidFor       = 30  // s that it keeps out of a place where it was blocked
	lostFor        = 5   // s with no way at all, before it rejoins
)

// stuck is the detector's memory.
type stuck struct {
	samples     [SampleCount]nav.Based // oldest first
	count       int32
	untilSample float64 // seconds of following until the next sample
	blocksInRow int32
	lostSeconds float64

	// The latest places where it was blocked, and when each stops counting.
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
		st.lostSeconds += c.dt
	case s.BaseMode() != movement.Walking && c.Leader.State.BaseMode() == movement.Walking && !c.trail.replaying && !c.leap.underWay:
		st.lostSeconds += c.dt + c.dt // a long fall counts double
	default:
		st.lostSeconds = 0
	}
	if st.lostSeconds > lostFor {
		c.rejoin(s)
	}
	switch c.Doing {
	case Resting, Yielding:
		st.count = 0
		st.untilSample = 0
		return
	case Waiting, Planning, Lost: // standing on a deck, or beside one, is not being stuck
		return
	}
	st.untilSample -= c.dt
	// A sample that falls due in the air waits for the landing, for up to one interval.
	if st.untilSample > 1e-9 || s.BaseMode() != movement.Walking && st.untilSample > -sampleInterval {
		return
	}
	st.untilSample = max(st.untilSample, -c.dt) + sampleInterval
	if st.count == SampleCount {
		st.count = int32(copy(st.samples[:], st.samples[1:]))
	}
	st.samples[st.count] = c.basedFeet(c.Character)
	st.count++
	if c.samplesBunch() && st.count == SampleCount && !c.seesLeaderWithin(s, startAt) {
		c.reportBlocked(s, c.obstacle(s))
	}
}

// samplesBunch reports whether the samples are all close together, once each has moved with its base.
func (c *Companion) samplesBunch() bool {
	var places [SampleCount]geom.Vec
	var middle geom.Vec
	for i := range c.Samples() {
		places[i] = c.positionOf(&c.stuck.samples[i], SampleKept)
		middle = middle.AddScaled(places[i], 1/float64(c.stuck.count))
	}
	for _, p := range places[:c.stuck.count] {
		if p.Dist(middle) > bunchRadius*c.distanceScale() {
			return false
		}
	}
	return true
}

// obstacle returns the place to keep out of. That is the whole sweep of the moving solids at its
// side, such as both leaves of a door, or with none of those, the place just ahead.
func (c *Companion) obstacle(s *movement.State) geom.Bounds {
	var sweeps geom.Bounds
	c.query.Begin(c.world.Solids(), c.now)
	for _, contact := range c.query.Contacts(nil, s.Capsule(), 2*c.rules.Body.Radius) {
		solid := c.world.Solids().Solid(contact.Solid)
		if solid.Moves() && contact.Solid != c.deckOf(s) && contact.Normal.Dot(s.Up()) < 0.7 {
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

// reportBlocked makes it plan a way round an obstacle. After several blocks in a row, it gives up and rejoins.
func (c *Companion) reportBlocked(s *movement.State, obstacle geom.Bounds) {
	st := &c.stuck
	slot := int(c.Counts.Blocked) % len(st.avoid)
	previous := (slot + len(st.avoid) - 1) % len(st.avoid)
	if st.until[previous] < c.now {
		st.blocksInRow = 0
	}
	st.avoid[slot] = obstacle
	st.until[slot] = c.now + avoidFor
	st.count = 0
	st.blocksInRow++
	c.Counts.Blocked++
	c.route.drop()
	c.leap = leap{}
	c.trail.leave()
	if st.blocksInRow >= mostBlocks {
		c.rejoin(s)
	}
}

// rejoin teleports the companion to ground near the leader. With no such place, it tries again in a second.
func (c *Companion) rejoin(s *movement.State) {
	c.cuts = s.Cuts()
	c.stuck.lostSeconds = lostFor - 1
	if c.Leader.State.BaseMode() != movement.Walking {
		return
	}
	// The new state is a copy of the leader's, so it has the leader's up and gravity.
	arrival, found := c.placeToRejoin()
	if !found {
		return
	}
	arrival.Teleport(arrival.Feet())
	// Drawing sees a teleport by a change in the count of cuts, so the new count must differ from the old.
	if arrival.Cuts()+1 == s.Cuts() {
		c.trial.Step(c.controller, new(c.trialInput()), &arrival, movement.Command{}, 1e-6)
		arrival.Teleport(arrival.Feet())
	}
	*s = arrival
	c.cuts = arrival.Cuts() + 1
	c.Counts.Rejoins++
	c.Doing = Planning
	c.route = route{}
	c.leap = leap{}
	c.stuck = stuck{}
	c.trail.leave()
}

// placeToRejoin walks copies of the leader away from it. It returns the best of them:
// one that is hidden from the leader's eye if it can, or else one that is well behind.
func (c *Companion) placeToRejoin() (best movement.State, found bool) {
	const nearest, furthest = 2.5, 14 // m
	const hiddenBonus = 20            // m of distance that being out of sight is worth
	leader := &c.Leader.State
	eye := leader.Feet().AddScaled(leader.Up(), leader.EyeHeight())
	bestScore := 0.0
	for _, degrees := range compass {
		in := c.trialInput()
		direction := geom.Turn(leader.Up(), degrees).Apply(leader.Facing().Neg())
		there := c.trialWalk(&in, *leader, direction, furthest*c.distanceScale(), 1.2)
		offset := there.Feet().Sub(leader.Feet())
		inFront := offset.Unit().Dot(leader.Facing())
		hidden := !c.lineIsClear(eye, there.Capsule().B)
		score := offset.Len() - inFront
		if hidden {
			score += hiddenBonus
		}
		if !c.onDeck(&there) && offset.Len() >= nearest && (hidden || inFront < 0.1) && score > bestScore {
			best, bestScore = there, score
		}
	}
	return best, bestScore > 0
}
