package companion

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/movement"
)

// route is the path that it is on, and the search for the next.
type route struct {
	path        nav.Path
	next        int32
	destination nav.Based
	noWay       bool // the last search did not reach it

	search    nav.Progress
	searching bool
	stale     bool
	notBefore float64 // the next search
}

// spoil asks for a new search at once. The old path serves until that ends.
func (r *route) spoil() { r.searching, r.stale, r.notBefore = false, true, 0 }

func (r *route) drop() {
	r.spoil()
	r.path.Count, r.next = 0, 0
}

// Path returns the waypoints that are still to come.
func (c *Companion) Path() []nav.Waypoint {
	return c.route.path.Points[min(c.route.next, c.route.path.Count):c.route.path.Count]
}

// Destination returns where the latest search was for.
func (c *Companion) Destination() nav.Based { return c.route.destination }

// Seconds between searches, after one that found a way and after one that did not.
const (
	replanAfter = 0.2
	retryAfter  = 1.5
)

// slowSearch is how long it stands and thinks while there is a trail to take meanwhile.
const slowSearch = 0.6 // s

func (c *Companion) plan(s *movement.State) {
	r := &c.route
	if !c.upright(s) {
		r.drop()
		r.noWay = true
		return
	}
	if !r.searching && c.now >= r.notBefore && s.Mode() == movement.Walking && c.wantsNewPath() {
		c.startSearch(s)
	}
	if !r.searching {
		return
	}
	if c.search.Advance(&c.graph, &r.search, &c.ledger); r.search.Done && s.Mode() == movement.Walking {
		r.searching = false
		c.takePath(s)
	}
}

func (c *Companion) wantsNewPath() bool {
	r := &c.route
	return r.stale || r.next >= r.path.Count || r.path.Beyond > 0 && r.next > r.path.Count/2 ||
		c.at(&r.destination, "destination").Dist(c.at(&c.target.Based, "destination")) > 2*c.rules.Body.Radius
}

func (c *Companion) startSearch(s *movement.State) {
	r := &c.route
	r.stale, r.notBefore, r.destination = false, c.now+replanAfter, c.target.Based
	request := nav.Request{Goal: c.at(&r.destination, "destination"), Avoid: c.stuck.avoided(c.now)}
	on := c.target.on
	if !c.target.upright { // the graph leads only as far as where the leader left its floors
		crumb, ok := c.trail.lastUpright()
		if !ok || c.trail.joined && c.trail.next > crumb-4 {
			r.path.Count, r.noWay = 0, true
			return
		}
		request.Goal, on = c.at(&c.trail.crumb(crumb).place, "trail"), c.trail.crumb(crumb).place.Base
	}
	var placed, reachable bool
	request.From, placed = c.graph.Locate(s.Feet(), c.deckOf(s), c.now)
	request.To, reachable = c.graph.Locate(request.Goal, on, c.now)
	if request.Anywhere = !reachable; !placed {
		r.path.Count, r.noWay = 0, true
		return
	}
	r.search, r.searching = nav.Progress{Request: request}, true
}

// takePath adopts a finished search's path, from where it has got to meanwhile.
func (c *Companion) takePath(s *movement.State) {
	r := &c.route
	if r.noWay = !c.search.Found() || !c.target.upright; !c.search.Found() {
		r.notBefore = c.now + retryAfter
		if c.trail.joined {
			return
		}
		for i := c.trail.count - 1; i >= c.trail.first(); i-- {
			if crumb := c.trail.crumb(i); crumb.upright && c.search.Settle(&c.graph, crumb.place.World) {
				break
			}
		}
	}
	path := c.search.Path(&c.graph)
	next, ok := c.join(s, &path)
	if !ok {
		r.stale = true
		return
	}
	if old := c.Path(); len(old) == 0 || next >= path.Count || old[0].Way != path.Points[next].Way || old[0].Way == nav.Walk {
		c.leap.waiting = false
	}
	r.path, r.next, c.trail.joined = path, next, false
}

// join returns the waypoint to head for on a path, unless it has strayed from it.
func (c *Companion) join(s *movement.State, path *nav.Path) (next int32, ok bool) {
	if deck := path.Points[0].Deck; deck != (collision.Handle{}) {
		return 1, deck == c.deckOf(s)
	}
	feet, nearest := s.Feet(), s.Feet().Dist(path.Points[0].At)
	next = 1
	for i := int32(1); i < path.Count && path.Points[i].Way == nav.Walk; i++ {
		if d := offLine(feet, path.Points[i-1].At, path.Points[i].At); d < nearest {
			next, nearest = i, d
		}
	}
	return next, nearest < c.strayed()
}

// strayed is how far from its path it plans again.
func (c *Companion) strayed() float64 { return float64(3*c.rules.Body.Radius) + 0.25 }

// offLine returns how far a point is from a segment.
func offLine(p, a, b geom.Vec) float64 {
	d := b.Sub(a)
	return p.Dist(a.AddScaled(d, geom.Clamp(p.Sub(a).Dot(d)/math.Max(d.Dot(d), 1e-12), 0, 1)))
}

// withoutPath is for when the path has run out, or there is none yet.
func (c *Companion) withoutPath(s *movement.State) movement.Command {
	r, deck := &c.route, c.deckOf(s)
	switch {
	case (r.noWay || r.searching && c.now > r.notBefore+slowSearch) && c.joinTrail(s):
		return c.followTrail(s)
	case r.noWay:
		c.Doing = Lost
	case deck != (collision.Handle{}) && deck == c.deckOf(&c.Leader.State):
		c.Doing = OnPath
		toLeader := c.Leader.State.Feet().Sub(s.Feet())
		return nav.Toward(c.settings(), s, toLeader.Unit().Scale(c.pace(s, toLeader.Len())))
	default:
		c.Doing = Planning
	}
	return movement.Command{}
}
