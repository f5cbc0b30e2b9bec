package reach

import (
	"math"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
)

// missedGround returns the spots to stand on that the search never came to, in groups that lie together.
func (s *search) missedGround() (groups [][]*spot) {
	var nameless []*spot
	for _, f := range s.surfaces {
		solid := f.spots[0].solid
		if solid == noSolid || s.isSpring(solid) && !f.isUnreached() {
			continue
		}
		for _, group := range slices.DeleteFunc(s.missedPartsOf(f), s.isInsideBlock) {
			// Tiles and blocks with no name make one place where they touch.
			isBlock := s.level.Solids[solid].Shape.Kind != engine.Mesh && f.spacing < 2*s.cellSize
			if s.nameOf(solid) == "" && group[0].mover == nil && (isBlock || s.level.Planar) {
				nameless = append(nameless, group...)
			} else {
				groups = append(groups, group)
			}
		}
	}
	return append(groups, s.groupsOf(nameless, s.cellSize)...)
}

func (s *search) missedPartsOf(f *surface) [][]*spot {
	if f.isUnreached() {
		return [][]*spot{f.spots}
	}
	missed := slices.DeleteFunc(slices.Clone(f.spots), func(sp *spot) bool { return sp.cell != nil })
	return slices.DeleteFunc(s.groupsOf(missed, f.spacing), func(group []*spot) bool { return len(group) < s.fewestSpots() })
}

// fewestSpots is how many it takes to count as ground. Fewer, on a surface that was reached, are only a corner
// that no cell happened to cover.
func (t *terrain) fewestSpots() int {
	if t.level.Planar {
		return 2
	}
	return 8
}

// isInsideBlock reports whether some spots are where a floor runs on under a closed mesh. A mesh is hollow,
// so a character fits there, but what is over its head is the back of other ground.
func (s *search) isInsideBlock(spots []*spot) bool {
	const mostLookedAt = 32
	const far = 1000      // m
	const thinnest = 0.02 // m, of a real ceiling
	if !s.uniform {
		return false
	}
	p := s.pilots[0]
	inside, outside := 0, 0
	for i := 0; i < len(spots); i += 1 + len(spots)/mostLookedAt {
		roof, met := p.beginQuery(0).Ray(spots[i].At(0).AddScaled(s.up, s.cellSize/2), s.up.Scale(far), isFixedWall)
		isBack := false
		if met {
			for above := range s.spotsOn[p.world.Index(roof.Solid)].near(cubeAt(roof.Point, 2*s.cellSize)) {
				contact := above.local.AddScaled(s.up.Sub(above.normal), s.settings.Body.Radius)
				isBack = isBack || above.normal.Dot(roof.Normal) < -0.99 && math.Abs(contact.Sub(roof.Point).Dot(roof.Normal)) < thinnest
			}
		}
		if isBack {
			inside++
		} else {
			outside++
		}
	}
	return inside > 3*outside
}

// measureShortfalls makes a try at each piece of ground that was not found, from the nearest region.
// Most such ground was ruled out with no try at all.
func (s *search) measureShortfalls() {
	if s.stopped || len(s.regions) == 0 {
		return
	}
	var trials []*trial
	for _, group := range s.missedGround() {
		// The least effort is often a drop from far above, which a floor may be in the way of.
		for _, rank := range [...]func(span, rise float64) float64{effortOf, lengthOf} {
			nearest := s.nearestProspect(group, rank)
			key := trialKey{prospect: prospect{from: nearest.from, nearPatch: nearPatch{goal: nearest.goal}}}
			if nearest.from != nil && !s.tried[key] {
				s.tried[key] = true
				trials = append(trials, &trial{prospect: nearest, onlyMeasures: true})
			}
		}
	}
	s.runTrials(trials)
}

func lengthOf(span, rise float64) float64 { return geom.V(span, rise, 0).Len() }

// nearestProspect returns the one that leads to some spots by the leap that ranks lowest, however long that is.
func (s *search) nearestProspect(spots []*spot, rank func(span, rise float64) float64) (nearest prospect) {
	const mostLookedAt = 64
	nearest.effort = math.Inf(1)
	for i := 0; i < len(spots); i += 1 + len(spots)/mostLookedAt {
		goal := cubeAt(spots[i].At(0), 0)
		for _, r := range s.regions {
			first := r.cells[0].Point
			if rank(s.separation(s.sweepOf(first, r.takeOffs.bounds), goal)) >= nearest.effort {
				continue
			}
			for _, b := range r.takeOffs.buckets {
				effort := rank(s.separation(s.sweepOf(first, b.bounds), goal))
				if effort < nearest.effort {
					nearest = prospect{from: r, nearPatch: nearPatch{spots[i].patch, effort}}
				}
			}
		}
	}
	return nearest
}
