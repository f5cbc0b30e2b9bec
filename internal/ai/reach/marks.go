package reach

import (
	"cmp"
	"slices"

	"example.com/footfall/internal/ai/traverse"
	"example.com/footfall/movement"
)

func (r *reporter) markOf(c *cell, place int) Mark {
	if c.isOpen() {
		return Mark{Point: c.movedTo(r.squareOf(c.key).Center()), Place: place, Across: int(c.key.across)}
	}
	return Mark{Point: r.tidied(&c.footing), Place: place, Across: 1}
}

// tidied returns the ground in the middle of a footing's cell, so that marks lie in even rows.
// If the middle is off the solid or behind a wall, it returns the footing's own point.
// The first footing to ask about a cell answers for the rest, so that the cell has one mark.
func (r *reporter) tidied(f *footing) Point {
	key := r.fineKeyOf(f.Point, movement.Walking)
	point, known := r.tidiedPoints[key]
	if known {
		return point
	}
	middle := key.voxel.middle(r.cellSize)
	middle.Y = f.local.Y
	middle = f.local.Add(middle.Sub(f.local).Flatten(f.normal))
	lift := f.normal.Scale(r.cellSize / 2)
	from := f.movedTo(f.local.Add(lift)).At(0)
	above := r.intoPlane(f.movedTo(middle.Add(lift)).At(0))
	below := r.intoPlane(f.movedTo(middle.Sub(lift)).At(0))

	query := r.pilots[0].beginQuery(0)
	_, walled := query.Ray(from, above.Sub(from), isFixedWall)
	ground, met := query.Ray(above, below.Sub(above), traverse.Only(r.handles[f.solid]))
	point = f.Point
	if met && !walled {
		point = r.pointOn(f.solid, ground.Point, 0)
	}
	r.tidiedPoints[key] = point
	return point
}

// addStrips joins each two spots of a planar level that are next to each other in one place.
func (r *reporter) addStrips() {
	if !r.level.Planar || !r.uniform {
		return
	}
	along := func(sp *spot) float64 { return sp.At(0).Dot(r.level.Facing) }
	for _, f := range r.surfaces {
		spots := slices.SortedFunc(slices.Values(f.spots), func(a, b *spot) int { return cmp.Compare(along(a), along(b)) })
		for i, sp := range spots {
			place, shown := r.placeOfSpot(sp)
			if !shown {
				continue
			}
			strip := Strip{From: sp.Point, To: sp.Point, Place: place, Missed: sp.cell == nil}
			strip.Trap = !strip.Missed && r.isTrap(place, sp.cell.Point)
			// On a mesh, spots that lie one above the other may be mixed in, so it looks a few ahead.
			const mostAhead = 4
			for _, next := range spots[i+1 : min(i+1+mostAhead, len(spots))] {
				nextPlace, shown := r.placeOfSpot(next)
				isAlike := shown && nextPlace == place && (next.cell == nil) == strip.Missed
				if isAlike && next.local.Dist(sp.local) < 1.8*f.spacing {
					strip.To = next.Point
					break
				}
			}
			r.m.Strips = append(r.m.Strips, strip)
		}
	}
}

func (r *reporter) placeOfSpot(sp *spot) (index int, isPlace bool) {
	if sp.cell != nil && sp.cell.moment.isStanding() {
		return r.placeOf(sp.cell), true
	}
	index, isPlace = r.byMissedSpot[sp]
	return index, isPlace
}
