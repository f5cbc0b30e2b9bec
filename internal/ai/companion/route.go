package companion

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/movement"
)

// route is the path that the companion is on, and the search for the next.
type route struct {
	path        nav.Path
	next        int32 // the waypoint that it heads for
	destination nav.Based
	noWay       bool // the last search did not reach the destination

	search     nav.Progress
	searching  bool
	stale      bool    // the path may no longer be right
	nextSearch float64 // the earliest time of the next search
}

// invalidate asks for a new search at once. The old path serves until that ends.
func (r *route) invalidate() {
	r.searching = false
	r.stale = true
	r.nextSearch = 0
}

// drop abandons the path, and asks for a new one.
func (r *route) drop() {
	r.invalidate()
	r.path.Count, r.next = 0, 0
}

// fail notes that there is nothing to search for.
func (r *route) fail() {
	r.path.Count = 0
	r.noWay = true
}

// Path returns the waypoints that are still to come.
func (c *Companion) Path() []nav.Waypoint {
	return c.route.path.Points[min(c.route.next, c.route.path.Count):c.route.path.Count]
}

// Seconds between searches, after one that found a way and after one that did not.
const (
	replanAfter = 0.2
	retryAfter  = 1.5
)

// slowSearch is how long it stands waiting for a search, before it takes the leader's trail meanwhile.
const slowSearch = 0.6 // s

func (c *Companion) plan(s *movement.State) {
	r := &c.route
	if !c.isUpright(s) {
		r.drop()
		r.noWay = true
		return
	}
	if !r.searching && c.now >= r.nextSearch && s.BaseMode() == movement.Walking && c.wantsNewPath() {
		c.startSearch(s)
	}
	if !r.searching {
		return
	}
	c.search.Advance(&c.graph, &r.search, &c.ledger)
	if r.search.Done && s.BaseMode() == movement.Walking {
		r.searching = false
		c.takePath(s)
	}
}

func (c *Companion) wantsNewPath() bool {
	r := &c.route
	runningOut := r.next >= r.path.Count || r.path.Beyond > 0 && r.next > r.path.Count/2
	if r.stale || runningOut {
		return true
	}
	leaderMoved := c.positionOf(&r.destination, destinationKept).Dist(c.positionOf(&c.target.Based, destinationKept))
	return leaderMoved > 2*c.rules.Body.Radius
}

func (c *Companion) startSearch(s *movement.State) {
	r := &c.route
	r.stale = false
	r.nextSearch = c.now + replanAfter
	r.destination = c.target.Based
	request := nav.Request{Goal: c.positionOf(&r.destination, destinationKept), Avoid: c.stuck.avoided(c.now)}
	goalBase := c.target.on
	if !c.target.upright { // the graph leads only as far as where the leader left its floors
		crumb, ok := c.trail.lastUpright()
		if !ok || c.trail.joined && c.trail.next > crumb-4 {
			r.fail()
			return
		}
		place := &c.trail.crumb(crumb).place
		request.Goal = c.positionOf(place, trailKept)
		goalBase = place.Base
	}
	var startFound, goalFound bool
	request.From, startFound = c.graph.Locate(s.Feet(), c.deckOf(s), c.now)
	request.To, goalFound = c.graph.Locate(request.Goal, goalBase, c.now)
	request.Anywhere = !goalFound
	if !startFound {
		r.fail()
		return
	}
	r.search = nav.Progress{Request: request}
	r.searching = true
}

// takePath adopts a finished search's path, from where it has got to meanwhile.
func (c *Companion) takePath(s *movement.State) {
	r := &c.route
	r.noWay = !c.search.Found() || !c.target.upright
	if !c.search.Found() {
		r.nextSearch = c.now + retryAfter
		if c.trail.joined {
			return
		}
		// It heads for the newest part of the leader's trail that the search did reach.
		for i := c.trail.count - 1; i >= c.trail.first(); i-- {
			if crumb := c.trail.crumb(i); crumb.upright && c.search.Redirect(&c.graph, crumb.place.World) {
				break
			}
		}
	}
	path := c.search.Path(&c.graph)
	next, ok := c.joinPath(s, &path)
	if !ok {
		r.stale = true
		return
	}
	old := c.Path()
	sameLeap := len(old) > 0 && next < path.Count && old[0].Way == path.Points[next].Way && old[0].Way != nav.Walk
	if !sameLeap {
		c.leap.waiting = false
	}
	r.path = path
	r.next = next
	c.trail.joined = false
}

// joinPath returns the waypoint to head for on a path, unless it has strayed from it.
func (c *Companion) joinPath(s *movement.State, path *nav.Path) (next int32, ok bool) {
	if deck := path.Points[0].Deck; deck != (collision.Handle{}) {
		return 1, deck == c.deckOf(s)
	}
	feet := s.Feet()
	nearest := feet.Dist(path.Points[0].At)
	next = 1
	for i := int32(1); i < path.Count && path.Points[i].Way == nav.Walk; i++ {
		if d := distanceToSegment(feet, path.Points[i-1].At, path.Points[i].At); d < nearest {
			next, nearest = i, d
		}
	}
	return next, nearest < c.strayLimit()
}

// strayLimit returns how far it may stray from its path before it plans again.
func (c *Companion) strayLimit() float64 { return float64(3*c.rules.Body.Radius) + 0.25 }

// distanceToSegment returns how far a point is from a segment.
func distanceToSegment(p, a, b geom.Vec) float64 {
	d := b.Sub(a)
	return p.Dist(a.AddScaled(d, geom.Clamp(p.Sub(a).Dot(d)/math.Max(d.Dot(d), 1e-12), 0, 1)))
}

// withoutPath returns the command for when the path has run out, or there is none yet.
func (c *Companion) withoutPath(s *movement.State) movement.Command {
	r := &c.route
	searchIsSlow := r.searching && c.now > r.nextSearch+slowSearch
	switch {
	case (r.noWay || searchIsSlow) && c.joinTrail(s):
		return c.followTrail(s)
	case r.noWay:
		c.Doing = Lost
	case c.onDeck(s) && c.sharesDeck(s):
		c.Doing = OnPath
		toLeader := c.Leader.State.Feet().Sub(s.Feet())
		return nav.Toward(c.settings(), s, toLeader.Unit().Scale(c.followSpeed(s, toLeader.Len())))
	default:
		c.Doing = Planning
	}
	return movement.Command{}
}
