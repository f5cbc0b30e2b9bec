package reach

import (
	"cmp"
	"math"
	"math/bits"
)

// noPress is the window of a link or a route that needs no press at all.
var noPress = math.Inf(1)

// A region is cells that walking joins, both ways.
type region struct {
	id    int
	cells []*cell
	// takeOffs is those of its cells that are not on open ground.
	takeOffs *grid[*cell]
	// entry is the link that opened it, and window is that of the tightest press on the way here.
	entry  *link
	window float64
	// nearby is the patches that a leap from here might get to.
	nearby []nearPatch
	// leastEffort is, for a whole region, the least that any of its parts has for each patch.
	leastEffort map[*patch]float64
	// leaptBlindly is whether its blind leaps have been tried.
	leaptBlindly bool
	// joined is an earlier region that it turned out to be part of.
	joined *region
}

// whole returns the earliest of all the regions that this one has been joined to. It stands for them all.
func (r *region) whole() *region {
	for r.joined != nil {
		r = r.joined
	}
	return r
}

func (r *region) join(other *region) {
	early, late := r.whole(), other.whole()
	if late.id < early.id {
		early, late = late, early
	}
	if late != early {
		late.joined = early
	}
}

// keepNearby keeps those of some patches that the region is nearer to, by a margin, than the rest of its whole is.
func (r *region) keepNearby(patches []nearPatch, margin float64) {
	whole := r.whole()
	if whole.leastEffort == nil {
		whole.leastEffort = map[*patch]float64{}
	}
	for _, near := range patches {
		if least, known := whole.leastEffort[near.goal]; !known || near.effort < least-margin {
			whole.leastEffort[near.goal] = near.effort
			r.nearby = append(r.nearby, near)
		}
	}
}

// A link is a way from one region to another.
type link struct {
	from   *cell
	action action
	// end is where the action ends. Once the search has a cell there, that is kept in its place.
	end *arrival
	to  *cell

	moves  Moves
	window float64
	// goal is the patch that a leap was aimed at, if any.
	goal *patch
	// supposed marks a leap that was played with the mantle off. It shows what a place needs, but proves nothing.
	supposed bool
	// order breaks ties, so that the search does the same each time.
	order int
	// arc is the leap as it is drawn, once a report has asked for that.
	arc *Arc
}

func (l *link) hasPress() bool { return l.window != noPress }

func (l *link) routeWindow() float64 { return min(l.from.region.window, l.window) }

// Before puts the link with the easiest route first.
func (l *link) Before(other *link) bool {
	return cmp.Or(
		cmp.Compare(other.routeWindow(), l.routeWindow()),
		cmp.Compare(other.window, l.window),
		cmp.Compare(bits.OnesCount16(uint16(l.moves)), bits.OnesCount16(uint16(other.moves))),
		cmp.Compare(l.order, other.order),
	) < 0
}

// A linkKey tells apart the links with no press, of which one of each kind is enough.
type linkKey struct {
	from, to *region
	moves    Moves
	isWalk   bool
}

// addLink keeps a link, or has it wait its turn if it ends where the search has not been.
func (s *search) addLink(l *link) {
	s.linksMade++
	l.order = s.linksMade
	if !s.resolve(l) && !l.supposed {
		s.waiting.Push(l)
	}
}

// resolve keeps a link if the search has the cell where it ends, and reports whether it does.
func (s *search) resolve(l *link) bool {
	l.to = s.cellAt(l.end)
	if l.to == nil {
		return false
	}
	l.end = nil
	_, isWalk := l.action.(walk)
	key := linkKey{l.from.region.whole(), l.to.region.whole(), l.moves, isWalk}
	if key.from == key.to || !l.hasPress() && s.linked[key] {
		return true
	}
	if !l.hasPress() {
		s.linked[key] = true
	}
	s.links = append(s.links, l)
	return true
}

// joinRegionsByWalking joins each two regions that plain walks link both ways. A flood cannot tell that by itself
// where a walk leaves the ground for a moment, as it does over the crest of a steep slope.
func (s *search) joinRegionsByWalking() {
	isPlainGround := func(c *cell) bool {
		return c.moment.isStanding() && s.carrierOf(c.Point) == noSolid
	}
	for joinedAny := true; joinedAny; {
		joinedAny = false
		walked := map[[2]*region]bool{}
		for _, l := range s.links {
			_, isWalk := l.action.(walk)
			from, to := l.from.region.whole(), l.to.region.whole()
			if from == to || !isWalk || l.moves != 0 || !isPlainGround(l.from) || !isPlainGround(l.to) {
				continue
			}
			walked[[2]*region{from, to}] = true
			if walked[[2]*region{to, from}] {
				from.join(to)
				joinedAny = true
			}
		}
	}
}
