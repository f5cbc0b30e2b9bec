package reach

import "example.com/footfall/geom"

// SolidGround is the ground of one solid in a named place. Solids may share a name, as the copies of a
// repeated one do, and what was found of one says nothing about the others.
type SolidGround struct {
	// Point is somewhere on it.
	Point
	Reached bool
	// Trap is whether no way was found from here back to the spawn's place.
	Trap bool

	// origin is where its solid is placed.
	origin geom.Vec
	// mayBeLost is whether it was reached, and is more than a sliver, which another search may miss though nothing has changed.
	mayBeLost bool
}

// Tally counts a place's solids.
type Tally struct {
	All, Reached, Traps int
}

// Tally returns how many of the place's solids have ground, and what was found of them.
func (p *Place) Tally() Tally {
	tally := Tally{All: len(p.Solids)}
	for _, ground := range p.Solids {
		if ground.Reached {
			tally.Reached++
		}
		if ground.Trap {
			tally.Traps++
		}
	}
	return tally
}

// PartlyReached returns how many places were reached on some of their solids, but not on all.
func (m *Map) PartlyReached() (count int) {
	for i := range m.Places {
		if tally := m.Places[i].Tally(); m.Places[i].Reached && tally.Reached < tally.All {
			count++
		}
	}
	return count
}

// noteReached adds what a cell says about its solid to a named place.
func (r *reporter) noteReached(place *Place, c *cell, leadsHome bool) {
	ground := r.listSolid(place, c.Point, true)
	ground.Trap = ground.Trap && !leadsHome
	// The survey stands upright, so it takes a crawlspace for a sliver.
	isCrawlspace := c.moment.Height() < r.settings.Body.Height
	ground.mayBeLost = ground.mayBeLost || isCrawlspace || !r.isSliver[c.solid]
}

// listSolid makes sure that a named place lists the solid under a point, and returns its entry.
// The first call for a solid settles whether it was reached, so reached ground must be listed first.
func (r *reporter) listSolid(place *Place, point Point, reached bool) *SolidGround {
	index, known := r.indexInPlace[point.solid]
	if !known {
		index = len(place.Solids)
		r.indexInPlace[point.solid] = index
		place.Solids = append(place.Solids, SolidGround{
			Point:   point,
			Reached: reached,
			Trap:    reached && !r.m.Stopped, // until a way home turns up
			origin:  r.level.Solids[point.solid].Body.Place.At,
		})
	}
	return &place.Solids[index]
}

// isTrap reports whether a point of a place is in a trap. It is only right once every region has been added.
func (r *reporter) isTrap(place int, point Point) bool {
	if index, known := r.indexInPlace[point.solid]; known {
		return r.m.Places[place].Solids[index].Trap
	}
	return r.m.Places[place].Trap
}

// solidMissingFrom returns a solid that was reached here, and is not reached in the same place of another map.
func (p *Place) solidMissingFrom(other *Place) (missing SolidGround, found bool) {
	for i, counterpart := range pairSolids(p.Solids, other.Solids) {
		ground := p.Solids[i]
		isKept := counterpart != nil && counterpart.Reached
		if ground.mayBeLost && !isKept {
			return ground, true
		}
	}
	return SolidGround{}, false
}

// A solidKey is what two solids must have in common to be taken for the same.
type solidKey struct {
	index  int
	origin geom.Vec
}

// solidKeys goes from the surest match to the least sure, since the level may have been edited between two searches.
var solidKeys = [...]func(*SolidGround) solidKey{
	func(g *SolidGround) solidKey { return solidKey{g.solid, g.origin} },
	func(g *SolidGround) solidKey { return solidKey{origin: g.origin} }, // an earlier solid was added or deleted
	func(g *SolidGround) solidKey { return solidKey{index: g.solid} },   // it was moved
}

// pairSolids returns, for each of some solids, the same one among some others, or nil.
func pairSolids(of, among []SolidGround) []*SolidGround {
	pairs := make([]*SolidGround, len(of))
	taken := map[*SolidGround]bool{}
	for _, keyOf := range solidKeys {
		free := map[solidKey][]*SolidGround{}
		for i := range among {
			if candidate := &among[i]; !taken[candidate] {
				key := keyOf(candidate)
				free[key] = append(free[key], candidate)
			}
		}
		for i := range of {
			key := keyOf(&of[i])
			if pairs[i] == nil && len(free[key]) > 0 {
				pairs[i] = free[key][0]
				free[key] = free[key][1:]
				taken[pairs[i]] = true
			}
		}
	}
	return pairs
}
