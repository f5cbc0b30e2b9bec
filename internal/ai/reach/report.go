package reach

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// A reporter turns regions and patches into places.
type reporter struct {
	*search
	Map
	byName   map[string]int
	byRegion map[*region]int
	home     map[*region]bool
	jumps    map[*region]int
	without  [len(moveNames)]map[*region]int
}

// report returns the map as far as the search has got.
func (s *search) report() *Map {
	r := reporter{search: s, byName: map[string]int{}, byRegion: map[*region]int{}}
	r.Map = Map{Stopped: s.stopped, Steps: s.steps(), cellSize: s.cellSize, rate: s.rate, retried: s.question.Earlier != nil}
	if len(s.regions) > 0 {
		r.home = s.leadHome()
		r.jumps = s.jumpsFromSpawn(0)
		for i := range r.without {
			r.without[i] = s.jumpsFromSpawn(1 << i)
		}
	}
	for _, region := range s.regions {
		r.addRegion(region)
	}
	for _, p := range s.patches {
		r.addUnreached(p)
	}
	r.nameAndCentre()
	r.addArcs()
	return &r.Map
}

func (r *reporter) nameOf(solid int) string {
	if solid == noSolid {
		return ""
	}
	return strings.TrimSpace(r.level.Solids[solid].Name)
}

// placeOf returns the index of a cell's place, and adds that if it is new.
func (r *reporter) placeOf(c *cell) int {
	name, whole := r.nameOf(c.solid), c.region.whole()
	index, known := r.byName[strings.ToLower(name)]
	if name == "" {
		index, known = r.byRegion[whole]
	}
	if known {
		return index
	}
	index = len(r.Places)
	r.Places = append(r.Places, Place{Name: name, Named: name != "", Reached: true, Needs: ^Moves(0), Trap: true, Jumps: math.MaxInt})
	if !math.IsInf(c.region.window, 1) { // regions come easiest first
		r.Places[index].Window = c.region.window
	}
	if name == "" {
		r.byRegion[whole] = index
	} else {
		r.byName[strings.ToLower(name)] = index
	}
	return index
}

// isGround is false for a ladder, water, or the air over a spring, which lead somewhere but are no place.
func isGround(c *cell) bool { return c.moment.BaseMode() == movement.Walking }

func (r *reporter) addRegion(region *region) {
	whole := region.whole()
	var needs Moves
	for i, reached := range r.without {
		if _, ok := reached[whole]; !ok {
			needs |= 1 << i
		}
	}
	if _, linked := r.jumps[whole]; !linked { // the link that opened it is still waiting to be kept
		needs = 0
	}
	for _, c := range region.cells {
		if !isGround(c) {
			continue
		}
		index := r.placeOf(c)
		place := &r.Places[index]
		place.Needs &= needs
		place.Trap = place.Trap && !r.home[whole] && !r.stopped
		place.Jumps = min(place.Jumps, r.jumps[whole])
		if len(place.ends) == 0 || place.ends[0].region == region {
			place.ends = append(place.ends, c)
		}
		r.Marks = append(r.Marks, Mark{c.Point, index})
	}
}

// addUnreached adds what the search never came to of a patch.
func (r *reporter) addUnreached(p *patch) {
	missed := p.missed()
	solid := p.spots[0].solid
	if len(missed) == 0 || solid == noSolid {
		return
	}
	name := r.nameOf(solid)
	index, known := r.byName[strings.ToLower(name)]
	if r.level.Solids[solid].Body.Bounce > 0 && r.hasBouncedOn(p) {
		return
	}
	if known && r.Places[index].Reached {
		return
	}
	if !known {
		index = r.unreachedBeside(p, name)
	}
	place := &r.Places[index]
	if p.short > 0 {
		place.Short = min(cmp.Or(place.Short, p.short), p.short)
	}
	for _, sp := range missed {
		r.Marks = append(r.Marks, Mark{sp.Point, index})
	}
}

func (r *reporter) hasBouncedOn(p *patch) bool {
	return slices.ContainsFunc(r.regions, func(region *region) bool {
		first := region.cells[0]
		return first.moment.BaseMode() == movement.Falling && gap(p.swept, first.local) < 2*r.search.cellSize
	})
}

// unreachedBeside returns the index of a new place for a patch, or of the last if that is nameless too and they touch.
func (r *reporter) unreachedBeside(p *patch, name string) int {
	last := len(r.Places) - 1
	if name == "" && last >= 0 && !r.Places[last].Reached && !r.Places[last].Named {
		for i := len(r.Marks) - 1; i >= 0 && r.Marks[i].Place == last; i-- {
			if gap(p.bounds, r.Marks[i].local) < r.settings.Walk.StepHeight {
				return last
			}
		}
	}
	r.Places = append(r.Places, Place{Name: name, Named: name != ""})
	if name != "" {
		r.byName[strings.ToLower(name)] = last + 1
	}
	return last + 1
}

// nameAndCentre puts each place at the mark nearest its middle, and names a nameless one after that.
func (r *reporter) nameAndCentre() {
	bounds := map[int]geom.Bounds{}
	for _, mark := range r.Marks {
		box := geom.Span(mark.At(0), mark.At(0))
		if before, known := bounds[mark.Place]; known {
			box = box.Union(before)
		}
		bounds[mark.Place] = box
	}
	least := map[int]float64{}
	for _, mark := range r.Marks {
		distance := mark.At(0).Dist(bounds[mark.Place].Center())
		if before, known := least[mark.Place]; !known || distance < before {
			least[mark.Place] = distance
			r.Places[mark.Place].At = mark.At(0)
		}
	}
	round := func(x float64) float64 { return math.Round(float64(10*x))/10 + 0 }
	for i := range r.Places {
		place := &r.Places[i]
		if !place.Named {
			place.Name = fmt.Sprintf("ground@%g,%g,%g", round(place.At.X), round(place.At.Y), round(place.At.Z))
		}
		// A proof is surest to end at rest away from the rim.
		const mostEnds = 12
		slices.SortStableFunc(place.ends, func(a, b *cell) int { return cmp.Compare(len(a.blocked), len(b.blocked)) })
		place.ends = slices.Clone(place.ends[:min(len(place.ends), mostEnds)])
	}
}

// addArcs keeps the easiest jump between each two places.
func (r *reporter) addArcs() {
	type ends struct{ from, to int }
	var order []ends
	easiest := map[ends]*link{}
	for _, l := range r.links {
		if _, isLeap := l.action.(leap); !isLeap || l.supposed || math.IsInf(l.window, 1) || l.from.region.whole() == l.to.region.whole() {
			continue
		}
		key := ends{r.nearestPlace(l.from), r.nearestPlace(l.to)}
		if easiest[key] == nil {
			order = append(order, key)
		}
		if easiest[key] == nil || l.window > easiest[key].window {
			easiest[key] = l
		}
	}
	for _, key := range order {
		if key.from >= 0 && key.to >= 0 {
			r.Arcs = append(r.Arcs, r.arcOf(easiest[key], key.from, key.to))
		}
	}
	r.thinArcs()
}

func (r *reporter) thinArcs() {
	easiest, quickest := map[int]*Arc{}, map[int]*Arc{}
	routeWindow := func(a *Arc) float64 { return min(cmp.Or(r.Places[a.From].Window, LongestWindow), a.Window) }
	length := func(a *Arc) float64 { return a.Path[a.TakeOff].Dist(a.Path[len(a.Path)-1]) }
	for i := range r.Arcs {
		arc := &r.Arcs[i]
		from, to := &r.Places[arc.From], &r.Places[arc.To]
		if best := easiest[arc.To]; to.Window > 0 && arc.From < arc.To {
			if best == nil || cmp.Or(cmp.Compare(routeWindow(arc), routeWindow(best)), cmp.Compare(length(best), length(arc))) > 0 {
				easiest[arc.To] = arc
			}
		}
		if best := quickest[arc.To]; to.Jumps == from.Jumps+1 && (best == nil || arc.Window > best.Window) {
			quickest[arc.To] = arc
		}
	}
	for i := range r.Arcs {
		arc := &r.Arcs[i]
		arc.Shown = easiest[arc.To] == arc || quickest[arc.To] == arc
	}
}

// nearestPlace returns the index of the last ground on the way to a cell, or -1.
func (r *reporter) nearestPlace(c *cell) int {
	for ; c != nil && c.region != nil; c = c.parent {
		if isGround(c) {
			return r.placeOf(c)
		}
	}
	return -1
}

// arcOf plays a link again to get its path. That is no part of the search, and its steps do not count.
func (r *reporter) arcOf(l *link, from, to int) Arc {
	p, played := r.pilots[0], l.action.(leap)
	played.settles = false
	var path []geom.Vec
	m, steps := l.from.moment, p.steps
	p.path = &path
	played.play(p, &m)
	p.path = nil
	p.steps = steps

	stride := r.ticks(1.0 / 30)
	arc := Arc{From: from, To: to, Moves: l.moves, Window: l.window, Interval: float64(stride) / r.search.rate}
	path = path[played.wait:]
	for i := played.press % stride; i < len(path); i += stride {
		arc.Path = append(arc.Path, path[max(i-1, 0)])
	}
	arc.Path = append(arc.Path, path[len(path)-1])
	arc.TakeOff = played.press / stride
	return arc
}
