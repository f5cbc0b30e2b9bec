package reach

import (
	"math"
	"slices"

	"example.com/footfall/geom"
)

// A nearPatch is a patch that arithmetic does not rule out as the goal of a leap from some region.
type nearPatch struct {
	goal *patch
	// effort ranks it: see [effortOf].
	effort float64
}

// A prospect is a leap that may be worth a trial.
type prospect struct {
	from *region
	nearPatch
	// into is the region that it should land in, or nil for ground that has not been reached.
	into *region
}

// wants reports whether a spot of the goal is one to aim at.
func (p *prospect) wants(sp *spot) bool {
	if sp.cell == nil {
		return p.into == nil
	}
	return sp.cell.region.whole() == p.into
}

// effortOf ranks a leap by its gap. Going up counts for much more than going down.
func effortOf(span, rise float64) float64 { return span + max(float64(2*rise), float64(-rise/8)) }

// deepestLeap is how far down a leap is aimed, in body heights. A walk off an edge falls any distance.
const deepestLeap = 40

// separation returns how far one box is from another, across and up. With no one up, all of it counts as across.
func (t *terrain) separation(from, to geom.Bounds) (span, rise float64) {
	gap := gapBetween(from, to)
	if !t.uniform {
		return gap.Len(), 0
	}
	return gap.Flatten(t.up).Len(), gap.Dot(t.up)
}

// patchesInRange returns the patches that the strongest leap might get to from a region.
func (s *search) patchesInRange(r *region) (nearby []nearPatch) {
	first := r.cells[0]
	limit := s.rangeOf(s.strongest(), launchFrom(&first.moment))
	index := map[*patch]int{}
	for _, b := range r.takeOffs.buckets {
		from := s.sweepOf(first.Point, b.bounds)
		for goal := range s.patchesNear(s.spaceInRange(from, &limit)) {
			span, rise := s.separation(from, goal.sweep)
			lowest := min(s.bottomOf(goal.sweep)-s.topOf(from), rise)
			if rise > limit.height || span > limit.span(lowest) {
				continue
			}
			i, known := index[goal]
			if !known {
				i = len(nearby)
				index[goal] = i
				nearby = append(nearby, nearPatch{goal, math.Inf(1)})
			}
			nearby[i].effort = min(nearby[i].effort, effortOf(span, rise))
		}
	}
	return nearby
}

// spaceInRange returns a box that holds all the ground that a leap from another box could land on.
func (t *terrain) spaceInRange(from geom.Bounds, limit *leapRange) geom.Bounds {
	if !t.uniform {
		return from.Grow(max(limit.span(0), limit.height))
	}
	depth := min(t.topOf(from)-t.floor, float64(deepestLeap*t.settings.Body.Height))
	column := from.Shift(t.up.Scale(-depth)).Union(from.Shift(t.up.Scale(limit.height)))
	sideways := geom.V(1-math.Abs(t.up.X), 1-math.Abs(t.up.Y), 1-math.Abs(t.up.Z))
	if max(math.Abs(t.up.X), math.Abs(t.up.Y), math.Abs(t.up.Z)) < 1 {
		sideways = geom.V(1, 1, 1)
	}
	sideways = sideways.Scale(limit.span(-depth))
	return geom.Bounds{Min: column.Min.Sub(sideways), Max: column.Max.Add(sideways)}
}

// prospectsBetweenRegions returns every prospect that leads from one region into another.
func (s *search) prospectsBetweenRegions() (all []prospect) {
	regionsOn := map[*patch][]*region{}
	for _, r := range s.regions {
		for _, near := range r.nearby {
			if _, known := regionsOn[near.goal]; !known {
				regionsOn[near.goal] = near.goal.regions()
			}
			for _, into := range regionsOn[near.goal] {
				if into != r.whole() {
					all = append(all, prospect{r, near, into})
				}
			}
		}
	}
	return all
}

// regions returns those that have reached a patch.
func (p *patch) regions() (all []*region) {
	for _, sp := range p.spots {
		if sp.cell != nil && !slices.Contains(all, sp.cell.region.whole()) {
			all = append(all, sp.cell.region.whole())
		}
	}
	return all
}
