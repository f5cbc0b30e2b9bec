package reach

import "example.com/footfall/geom"

// Part is the ground of one solid in a named place. Solids may share a name, as the copies of a
// repeated one do, and what was found of one says nothing about the others.
type Part struct {
	// Point is somewhere on it.
	Point
	Reached bool
	// Trap is whether no way was found from here back to the spawn's place.
	Trap bool

	// origin is where its solid is placed.
	origin geom.Vec
}

// Tally counts a place's parts.
type Tally struct {
	All, Reached, Traps int
}

// Tally returns how many parts the place has, and what was found of them.
func (p *Place) Tally() Tally {
	tally := Tally{All: len(p.Parts)}
	for _, part := range p.Parts {
		if part.Reached {
			tally.Reached++
		}
		if part.Trap {
			tally.Traps++
		}
	}
	return tally
}

// PartlyReached returns how many places were reached on some of their solids, but not on all.
func (m *Map) PartlyReached() (count int) {
	for i := range m.Places {
		if tally := m.Places[i].Tally(); 0 < tally.Reached && tally.Reached < tally.All {
			count++
		}
	}
	return count
}

// partOf returns the part of a named place that a point is on. If it is new, it is added as reached or not.
func (r *reporter) partOf(place *Place, point Point, reached bool) *Part {
	index, known := r.partBySolid[point.solid]
	if !known {
		index = len(place.Parts)
		r.partBySolid[point.solid] = index
		place.Parts = append(place.Parts, Part{
			Point:   point,
			Reached: reached,
			Trap:    reached && !r.m.Stopped, // until a way home turns up
			origin:  r.level.Solids[point.solid].Body.Place.At,
		})
	}
	return &place.Parts[index]
}

// isTrap reports whether a point of a place is in a trap. It is only right once every region has been added.
func (r *reporter) isTrap(place int, point Point) bool {
	if index, known := r.partBySolid[point.solid]; known {
		return r.m.Places[place].Parts[index].Trap
	}
	return r.m.Places[place].Trap
}

// partMissingFrom returns a part that was reached here, and is not found in the same place of another map.
func (p *Place) partMissingFrom(other *Place) (missing Part, found bool) {
	// An edit to the level may move a solid, or change its index by deleting an earlier one, so either one finds it.
	reachedByOrigin := map[geom.Vec]bool{}
	reachedBySolid := map[int]bool{}
	for _, part := range other.Parts {
		reachedByOrigin[part.origin] = reachedByOrigin[part.origin] || part.Reached
		reachedBySolid[part.solid] = part.Reached
	}
	for _, part := range p.Parts {
		reached, known := reachedByOrigin[part.origin]
		if !known {
			reached, known = reachedBySolid[part.solid]
		}
		if part.Reached && known && !reached {
			return part, true
		}
	}
	return Part{}, false
}
