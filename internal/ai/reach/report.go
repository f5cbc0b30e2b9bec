package reach

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"weak"
)

// A reporter turns regions and spots into places.
type reporter struct {
	*search
	m *Map
	// These find a place's index. A name is in lower case, and a region is a whole one.
	byName       map[string]int
	byRegion     map[*region]int
	byMissedSpot map[*spot]int
	// indexInPlace finds a named solid among those of its place.
	indexInPlace map[int]int
	// firstRegion is, for each place that was reached, the region with its easiest route.
	firstRegion []*region
	// tidiedPoints lasts for one report. If the search kept it, a report made part way would change the final one.
	tidiedPoints map[cellKey]Point

	home     *spread
	quickest *spread
	without  [len(moveNames)]*spread
}

// report returns the map as far as the search has got.
func (s *search) report(stopped bool) *Map {
	r := reporter{
		search:       s,
		byName:       map[string]int{},
		byRegion:     map[*region]int{},
		byMissedSpot: map[*spot]int{},
		indexInPlace: map[int]int{},
		tidiedPoints: map[cellKey]Point{},
	}
	r.m = &Map{Stopped: stopped, StoppedAt: s.limit, Steps: s.steps(), Spacing: s.cellSize}
	r.m.retried = weak.Make(s.question.Earlier)
	r.m.broken = s.broken
	r.home = s.follow(spread{backward: true})
	r.quickest = s.follow(spread{countsJumps: true})
	for i := range r.without {
		r.without[i] = s.follow(spread{without: 1 << i})
	}
	for _, region := range s.regions {
		r.addRegion(region)
	}
	for i, mark := range r.m.Marks {
		r.m.Marks[i].Trap = r.isTrap(mark.Place, mark.Point)
	}
	for _, group := range s.missedGround() {
		r.addMissed(group)
	}
	r.centreAndName()
	r.addStrips()
	r.addArcs()
	return r.m
}

func (t *terrain) nameOf(solid int) string {
	if solid == noSolid {
		return ""
	}
	return strings.TrimSpace(t.level.Solids[solid].Name)
}

func (r *reporter) addPlace(p Place) (index int) {
	index = len(r.m.Places)
	p.Named = p.Name != ""
	if p.Named {
		r.byName[strings.ToLower(p.Name)] = index
	}
	r.m.Places = append(r.m.Places, p)
	return index
}

// placeOf returns the index of the place of a cell on the ground, and adds the place if it is new.
func (r *reporter) placeOf(c *cell) int {
	name, whole := r.nameOf(c.solid), c.region.whole()
	index, known := r.byName[strings.ToLower(name)]
	if name == "" {
		index, known = r.byRegion[whole]
	}
	if known {
		return index
	}
	// Each region of the place narrows these down.
	place := Place{Name: name, Reached: true}
	place.Needs = ^Moves(0)
	place.Trap = !r.m.Stopped
	place.Jumps = math.MaxInt
	if c.region.window != noPress { // regions come easiest first
		place.Window = c.region.window
	}
	index = r.addPlace(place)
	r.firstRegion = append(r.firstRegion, c.region)
	if name == "" {
		r.byRegion[whole] = index
	}
	return index
}

func (r *reporter) addRegion(region *region) {
	var needs Moves
	for i, reached := range r.without {
		if !reached.has(region) {
			needs |= 1 << i
		}
	}
	leadsHome := r.home.has(region)
	jumps := r.quickest.reached[region.whole()].jumps
	// A ladder, water and the air over a spring lead somewhere, but are no place.
	for _, c := range region.cells {
		if !c.moment.isStanding() {
			continue
		}
		index := r.placeOf(c)
		place := &r.m.Places[index]
		place.Needs &= needs
		place.Trap = place.Trap && !leadsHome
		place.Jumps = min(place.Jumps, jumps)
		if place.Named {
			r.noteReached(place, c, leadsHome)
		}
		if r.firstRegion[index] == region {
			place.offerEnding(c)
		}
		r.m.Marks = append(r.m.Marks, r.markOf(c, index))
	}
}

// offerEnding keeps the first few cells of a place for its proof to end at. Those away from a rim go first,
// since a character is surest to come to rest there.
func (p *Place) offerEnding(c *cell) {
	const mostAtRim, most = 6, 12
	end := ending{c.route, c.Point}
	switch {
	case len(c.drops) > 0 && len(p.endings) < mostAtRim:
		p.endings = append(p.endings, end)
	case len(c.drops) == 0 && len(p.endings) < most:
		p.endings = slices.Insert(p.endings, p.endingsAwayFromRim, end)
		p.endingsAwayFromRim++
	}
}

// addMissed adds some ground that the search never came to.
func (r *reporter) addMissed(spots []*spot) {
	name := r.nameOf(spots[0].solid)
	index, known := r.byName[strings.ToLower(name)]
	if !known {
		index = r.addPlace(Place{Name: name})
	}
	place := &r.m.Places[index]
	if place.Named && !r.isSliver[spots[0].solid] {
		r.listSolid(place, spots[len(spots)/2].Point, false)
	}
	marked := map[Point]bool{}
	for _, sp := range spots {
		if sp.short > 0 && !place.Reached {
			place.Short = min(cmp.Or(place.Short, sp.short), sp.short)
		}
		r.byMissedSpot[sp] = index
		point := r.tidied(&sp.footing)
		if !marked[point] {
			marked[point] = true
			r.m.Marks = append(r.m.Marks, Mark{Point: point, Place: index, Missed: true, Across: 1})
		}
	}
}

// centreAndName puts each place at the mark nearest its middle, and names a nameless one after that.
func (r *reporter) centreAndName() {
	points := make([][]Point, len(r.m.Places))
	for _, mark := range r.m.Marks {
		if mark.Missed != r.m.Places[mark.Place].Reached {
			points[mark.Place] = append(points[mark.Place], mark.Point)
		}
	}
	round := func(x float64) float64 { return math.Round(float64(10*x))/10 + 0 }
	for i, all := range points {
		bounds := cubeAt(all[0].At(0), 0)
		for _, p := range all {
			bounds = bounds.Union(cubeAt(p.At(0), 0))
		}
		fromCentre := func(p Point) float64 { return p.At(0).Dist(bounds.Center()) }
		place := &r.m.Places[i]
		place.Middle = slices.MinFunc(all, func(a, b Point) int { return cmp.Compare(fromCentre(a), fromCentre(b)) })
		if !place.Named {
			at := place.Middle.At(0)
			place.Name = fmt.Sprintf("ground@%g,%g,%g", round(at.X), round(at.Y), round(at.Z))
		}
	}
}
