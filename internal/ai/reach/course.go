package reach

import (
	"cmp"
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/traverse"
)

// A takeOff is a cell to jump from and a spot to land on, at a time when they are near.
type takeOff struct {
	from *cell
	to   *spot
	// via is the point by the cell that is nearest to the spot, such as the very corner of a ledge.
	via        Point
	time       float64
	span, rise float64
	// isHigher marks one that was chosen for its height, though others are nearer.
	isHigher bool
}

func (t *takeOff) effort() float64 { return effortOf(t.span, t.rise) }

// measure sets the span and the rise from the take-off's two ends.
func (t *takeOff) measure() {
	up := t.from.moment.Up()
	offset := t.to.At(t.time).Sub(t.via.At(t.time))
	t.span, t.rise = offset.Flatten(up).Len(), offset.Dot(up)
}

// A courseKey names the course of a take-off.
type courseKey struct {
	from *cell
	to   *spot
	time float64
}

func (t *takeOff) key() courseKey { return courseKey{t.from, t.to, t.time} }

// period returns the time in which a take-off's cell and spot come round again, or 0 if neither moves.
func (t *takeOff) period() float64 {
	const longestWait = 60 // s
	return min(max(traverse.Period(t.from.mover), traverse.Period(t.to.mover)), longestWait)
}

// chooseTakeOffs returns the few likeliest take-offs for a trial. If they lie below the goal, it adds the likeliest
// from higher ground, which may be easier though it is further.
func (s *search) chooseTakeOffs(p *pilot, t *trial) (chosen []takeOff) {
	const mostNearest, mostHigher = 3, 3
	if t.only != nil {
		return []takeOff{*t.only}
	}
	spots := slices.DeleteFunc(slices.Clone(t.goal.spots), func(sp *spot) bool { return !t.wants(sp) })
	if len(spots) == 0 {
		return nil
	}
	above := math.Inf(-1)
	for tier := range 1 + mostHigher {
		all := s.takeOffsAbove(t, spots, above)
		if len(all) == 0 {
			break
		}
		most := 1
		if tier == 0 {
			most = mostNearest
		}
		for _, next := range s.distinct(p, t, all, spots, most) {
			next.isHigher = tier > 0
			chosen = append(chosen, next)
		}
		if !s.uniform || all[0].rise <= 0 || all[0].from.mover != nil {
			break
		}
		above = all[0].from.local.Dot(s.up) + float64(s.settings.Jump.Height/3)
		if tier == mostHigher-1 { // the last is from as high as could help, which skips the rest of a staircase
			highest := min(s.bottomOf(t.goal.sweep), s.topOf(t.from.takeOffs.bounds))
			above = max(above, highest-s.settings.Body.Radius)
		}
	}
	return chosen
}

// takeOffsAbove returns a trial's best take-offs from cells above some height, with the least effort first.
func (s *search) takeOffsAbove(t *trial, spots []*spot, height float64) []takeOff {
	const mostCells, mostSpots = 80, 60
	cells := s.cellsFacing(t, s.sweepOf(spots[0].Point, boundsOf(spots)), height, mostCells)
	if len(cells) == 0 {
		return nil
	}
	around := cubeAt(cells[0].At(0), 0)
	for _, c := range cells {
		around = around.Union(cubeAt(c.At(0), 0))
	}
	return pairUp(cells, least(slices.Clone(spots), mostSpots, func(sp *spot) float64 { return distanceTo(around, sp.At(0)) }))
}

// distinct returns up to some number of take-offs that lie some way apart, and are not walled off from their landings.
func (s *search) distinct(p *pilot, t *trial, all []takeOff, landings []*spot, most int) (chosen []takeOff) {
	const mostLookedAt = 8
	var lookedAt []takeOff
	for _, next := range all {
		isAlike := func(other takeOff) bool {
			return other.from.local.Dist(next.from.local) < 3*s.cellSize && math.Abs(other.time-next.time) < 1
		}
		if slices.ContainsFunc(lookedAt, isAlike) {
			continue
		}
		lookedAt = append(lookedAt, next)
		s.moveToRim(&next, landings)
		if t.onlyMeasures || p.mayFly(&next) {
			chosen = append(chosen, next)
		}
		if len(chosen) == most || len(lookedAt) == mostLookedAt {
			break
		}
	}
	return chosen
}

// moveToRim moves a take-off across a gap to the spot by its cell that leaves least to jump, and picks its landing afresh.
func (s *search) moveToRim(t *takeOff, landings []*spot) {
	if t.span < 2*s.cellSize || !t.from.moment.isStanding() {
		return
	}
	up, goal := t.from.moment.Up(), t.to.At(t.time)
	effortFrom := func(from, to geom.Vec) float64 { return effortOf(to.Sub(from).Flatten(up).Len(), to.Sub(from).Dot(up)) }
	for sp := range s.spotsOn[t.from.solid].near(cubeAt(t.from.local, 2*s.cellSize)) {
		isByCell := sp.cell != nil && sp.cell.region.whole() == t.from.region.whole() && sp.local.Dist(t.from.local) < 1.5*s.cellSize
		if isByCell && effortFrom(sp.At(t.time), goal) < effortFrom(t.via.At(t.time), goal) {
			t.via = sp.Point
		}
	}
	via := t.via.At(t.time)
	for _, sp := range landings {
		if effortFrom(via, sp.At(t.time)) < effortFrom(via, t.to.At(t.time)) {
			t.to = sp
		}
	}
	t.measure()
}

// cellsFacing returns up to some number of a trial's cells above a height: those from which a leap to a box would take least effort.
func (s *search) cellsFacing(t *trial, goal geom.Bounds, above float64, most int) (cells []*cell) {
	first := t.from.cells[0]
	if first.mover != nil {
		return least(slices.Clone(t.from.cells), most, func(*cell) float64 { return 0 })
	}
	limit := s.rangeOf(s.strongest(), launchFrom(&first.moment))
	effortFrom := func(from geom.Bounds) float64 {
		const tooHigh = 1000 // puts it after any that is not
		span, rise := s.separation(from, goal)
		if rise > limit.height && !t.onlyMeasures {
			return tooHigh + effortOf(span, rise)
		}
		return effortOf(span, rise)
	}
	drop := s.bottomOf(goal) - s.topOf(t.from.takeOffs.bounds)
	within := max(limit.span(drop), limit.height, -drop, t.effort)
	buckets := slices.Collect(t.from.takeOffs.bucketsIn(goal.Grow(within)))
	buckets = slices.DeleteFunc(buckets, func(b *bucket[*cell]) bool { return s.topOf(b.bounds) < above })
	for _, b := range least(buckets, len(buckets), func(b *bucket[*cell]) float64 { return effortFrom(b.bounds) }) {
		if len(cells) > 3*most {
			break
		}
		for _, c := range b.things {
			if c.local.Dot(s.up) >= above {
				cells = append(cells, c)
			}
		}
	}
	return least(cells, most, func(c *cell) float64 { return effortFrom(cubeAt(c.local, 0)) })
}

// least sorts some things by a cost, and returns up to some number. Of many that cost the same it takes an even spread.
func least[T any](things []T, most int, cost func(T) float64) []T {
	type ranked struct {
		thing T
		cost  float64
		index int
	}
	all := make([]ranked, len(things))
	for i, thing := range things {
		shuffle := float64(float64(i*7919%1009) * 1e-6)
		all[i] = ranked{thing, cost(thing) + shuffle, i}
	}
	slices.SortFunc(all, func(a, b ranked) int { return cmp.Or(cmp.Compare(a.cost, b.cost), a.index-b.index) })
	things = things[:min(most, len(things))]
	for i := range things {
		things[i] = all[i].thing
	}
	return things
}

// pairUp pairs each cell with its nearest spot, at each of some times if either moves. The least effort comes first.
func pairUp(cells []*cell, spots []*spot) (all []takeOff) {
	const phases, mostMoving = 16, 32
	period := (&takeOff{from: cells[0], to: spots[0]}).period()
	if spots[0].mover != nil {
		spots = least(spots, mostMoving, func(*spot) float64 { return 0 })
	}
	positions := make([]geom.Vec, len(spots))
	for phase := 0; phase == 0 || period > 0 && phase < phases; phase++ {
		time := float64(period * float64(phase) / phases)
		for i, sp := range spots {
			positions[i] = sp.At(time)
		}
		for _, c := range cells {
			best := takeOff{from: c, via: c.Point, time: time}
			leastEffort := math.Inf(1)
			at, up := c.At(time), c.moment.Up()
			for i, sp := range spots {
				offset := positions[i].Sub(at)
				span, rise := offset.Flatten(up).Len(), offset.Dot(up)
				if effort := effortOf(span, rise); effort < leastEffort {
					leastEffort = effort
					best.to = sp
					best.span, best.rise = span, rise
				}
			}
			all = append(all, best)
		}
	}
	slices.SortStableFunc(all, func(a, b takeOff) int { return cmp.Compare(a.effort(), b.effort()) })
	return all
}

// A course is the line that a leap follows. It holds no part of the search, since a map keeps it for its proofs.
type course struct {
	// The character steers to the mark and stays there, for some ticks in all. Then it runs toward via, and on toward aim.
	mark     Point
	wait     int
	via, aim Point
	// blind is whether it has no goal, and will take any landing.
	blind bool
	// target is the ground round the aim, in the same frame, that a miss is measured from.
	target geom.Bounds
	// depth is how far the goal's ground may lie below the aim.
	depth float64
}

// way returns the level direction of a take-off. If the spot is overhead, that is the way in from its rim.
func (t *terrain) way(of *takeOff) geom.Vec {
	from, to, up := of.via.At(of.time), of.to.At(of.time), of.from.moment.Up()
	way := to.Sub(from).Flatten(up)
	if way.Len() < t.cellSize {
		middle := of.to.movedTo(of.to.patch.surface.bounds.Center())
		way = middle.At(of.time).Sub(to).Flatten(up)
	}
	return way.UnitOr(of.from.moment.Forward())
}

// courseOf returns a take-off's course, with no run-up yet.
func (s *search) courseOf(t *trial, of *takeOff) course {
	c := course{mark: of.from.Point, via: of.via, aim: s.aimOf(of)}
	c.target = cubeAt(of.to.local, 0)
	for _, sp := range t.goal.spots {
		if t.wants(sp) && sp.local.Dist(of.to.local) < 4*s.cellSize {
			c.target = c.target.Union(cubeAt(sp.local, 0))
		}
	}
	c.depth = of.to.local.Dot(s.up) - s.bottomOf(t.goal.sweep)
	return c
}

// aimOf returns a point a little way in from the rim of a take-off's goal, but not past the middle of a narrow one.
func (t *terrain) aimOf(of *takeOff) Point {
	way := t.way(of)
	rim := of.to.At(of.time)
	aim, deepest := of.to.Point, 0.0
	for _, other := range of.to.patch.spots {
		offset := other.At(of.time).Sub(rim)
		depth := offset.Dot(way)
		if depth > deepest && depth > 0.9*offset.Len() && offset.Len() < 1.3*t.cellSize {
			aim, deepest = other.Point, depth
		}
	}
	toMiddle := of.to.patch.surface.bounds.Center().Sub(of.to.local).Flatten(of.to.normal)
	if aim.local.Dist(of.to.local) > toMiddle.Len() {
		return aim.movedTo(of.to.local.Add(toMiddle))
	}
	return aim
}

// isFixedWall lets a query meet only what always blocks a character.
func isFixedWall(_ collision.Handle, solid *collision.Solid) bool {
	return !solid.OneWay && !solid.Moves()
}
