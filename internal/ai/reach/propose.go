package reach

import (
	"cmp"
	"math"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// A takeOff is a cell to jump from and a spot to land on, at a time when they are near.
type takeOff struct {
	from       *cell
	to         *spot
	time       float64
	span, rise float64
	// cost ranks it: the gap, and more if it must go up.
	cost float64
}

// index readies a region for proposing jumps.
func (s *search) index(r *region) {
	if r.byVoxel != nil {
		return
	}
	r.byVoxel = map[voxel][]*cell{}
	first := r.cells[0]
	r.bounds = geom.Span(first.local, first.local)
	for _, c := range r.cells {
		g := voxelOf(c.local, s.reachGrain())
		r.byVoxel[g] = append(r.byVoxel[g], c)
		r.bounds = r.bounds.Union(geom.Span(c.local, c.local))
	}
	if body := first.body; body != nil {
		r.bounds = geom.Span(body.Place.At, body.Place.At.Add(body.Travel)).Grow(max(r.bounds.Min.Len(), r.bounds.Max.Len()) + r.bounds.Size().Len())
	}
}

func (t *terrain) reachGrain() float64 { return float64(10 * t.cellSize) }

// nearestCells returns up to some number of a region's cells, of those that are within a distance of a box.
func (s *search) nearestCells(r *region, box geom.Bounds, distance float64, most int) (cells []*cell) {
	near := box.Grow(distance)
	low, high := voxelOf(near.Min, s.reachGrain()), voxelOf(near.Max, s.reachGrain())
	grains := float64(high.x-low.x+1) * float64(high.y-low.y+1) * float64(high.z-low.z+1)
	if r.cells[0].body != nil || grains > float64(len(r.cells))/4 {
		cells = slices.Clone(r.cells)
	} else {
		for x := low.x; x <= high.x; x++ {
			for y := low.y; y <= high.y; y++ {
				for z := low.z; z <= high.z; z++ {
					cells = append(cells, r.byVoxel[voxel{x, y, z}]...)
				}
			}
		}
	}
	return nearest(cells, most, func(c *cell) float64 {
		if c.body != nil {
			return 0
		}
		return gap(box, c.local)
	})
}

// nearest returns up to some number of things, those that are least far. Of many that are as far it takes an even spread.
func nearest[T *cell | *spot](things []T, most int, far func(T) float64) []T {
	if len(things) <= most {
		return things
	}
	type ranked struct {
		thing T
		far   float64
	}
	all := make([]ranked, len(things))
	for i, thing := range things {
		all[i] = ranked{thing, far(thing) + float64(i*7919%1009)*1e-6}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(a.far, b.far) })
	things = things[:most]
	for i := range things {
		things[i] = all[i].thing
	}
	return things
}

// propose returns the courses from a region to those spots of a patch that are wanted, or nil if all are too far.
func (s *search) propose(r *region, goal *patch, wanted func(*spot) bool, regardless bool) *proposal {
	const mostCells, mostSpots, mostCourses = 200, 100, 3
	first := &r.cells[0].moment
	drop := goal.swept.Min.Dot(s.up) - r.bounds.Max.Dot(s.up)
	height, span := s.farthest(s.allowed[len(s.allowed)-1], first, min(drop, 0))
	near := r.bounds.Grow(max(span, height))
	if !regardless && !near.Overlaps(&goal.swept) && !s.liesBelow(goal, r, span) {
		return nil
	}
	spots := slices.DeleteFunc(slices.Clone(goal.spots), func(sp *spot) bool { return !wanted(sp) })
	if len(spots) == 0 {
		return nil
	}
	spots = nearest(spots, 4*mostSpots, func(sp *spot) float64 { return gap(r.bounds, sp.At(0)) })
	box := goal.swept
	if spots[0].body == nil {
		box = boundsOf(spots)
	}
	cells := s.nearestCells(r, box, max(span, height, -drop, gap(r.bounds, box.Center())), mostCells)
	takeOffs := s.takeOffs(cells, spots)
	proposed := &proposal{regardless: regardless}
	var chosen []takeOff
	for _, t := range takeOffs {
		alike := func(other takeOff) bool {
			return other.from.local.Dist(t.from.local) < 3*s.cellSize && math.Abs(other.time-t.time) < 1
		}
		if len(chosen) < mostCourses && !slices.ContainsFunc(chosen, alike) {
			chosen = append(chosen, t)
			proposed.courses = append(proposed.courses, s.coursesOf(r, t)...)
		}
	}
	if proposed.courses == nil {
		return nil
	}
	return proposed
}

// liesBelow reports whether a patch is somewhere under a region, however far down, and within a span of it.
func (s *search) liesBelow(goal *patch, r *region, span float64) bool {
	shaft := r.bounds.Union(r.bounds.Shift(s.up.Scale(s.floor - r.bounds.Max.Dot(s.up)))).Grow(span)
	return s.uniform && shaft.Overlaps(&goal.swept)
}

// takeOffs pairs each cell with its nearest spot, at the best of some times, and sorts the pairs.
func (s *search) takeOffs(cells []*cell, spots []*spot) (all []takeOff) {
	if len(cells) == 0 {
		return nil
	}
	times := []float64{0}
	if period := max(cells[0].period(), spots[0].period()); period > 0 {
		const phases, mostMoving = 16, 40
		times = nil
		for i := range phases {
			times = append(times, float64(period*float64(i))/phases)
		}
		if spots[0].body != nil {
			spots = nearest(spots, mostMoving, func(*spot) float64 { return 0 })
		}
	}
	places := make([]geom.Vec, len(spots))
	for _, time := range times {
		for i, sp := range spots {
			places[i] = sp.At(time)
		}
		for _, c := range cells {
			best := takeOff{cost: math.Inf(1)}
			at, up := c.At(time), c.moment.Up()
			for i, sp := range spots {
				offset := places[i].Sub(at)
				t := takeOff{from: c, to: sp, time: time, span: offset.Flatten(up).Len(), rise: offset.Dot(up)}
				t.cost = t.span + max(float64(2*t.rise), -t.rise/8)
				if t.cost < best.cost {
					best = t
				}
			}
			all = append(all, best)
		}
	}
	slices.SortStableFunc(all, func(a, b takeOff) int { return cmp.Compare(a.cost, b.cost) })
	return all
}

// coursesOf returns a take-off's course with as long a run-up as the region has behind it.
func (s *search) coursesOf(r *region, t takeOff) []course {
	c := course{start: t.from, via: t.from.Point, aim: t.to.Point, goal: t.to.patch, target: t.to.patch.bounds, span: t.span, rise: t.rise}
	if t.to.cell != nil {
		c.into = t.to.cell.region.whole()
	}
	// It aims a little way in from the rim.
	inward := t.to.patch.bounds.Center().Sub(t.to.local).Flatten(t.to.up)
	from, to, up := t.from.At(t.time), t.to.At(t.time), t.from.moment.Up()
	way := to.Sub(from).Flatten(up)
	if way.Len() < s.cellSize {
		way = inward
	}
	way = way.UnitOr(t.from.moment.Forward())
	for _, other := range t.to.patch.spots {
		deeper := other.At(t.time).Sub(to)
		if deeper.Len() < float64(1.3*s.cellSize) && deeper.Dot(way) > c.aim.At(t.time).Sub(to).Dot(way) && deeper.Dot(way) > 0.9*deeper.Len() {
			c.aim = other.Point
		}
	}
	if c.aim.local.Dist(t.to.local) > inward.Len() { // but not past the middle of a narrow one
		c.aim.local = t.to.local.Add(inward)
	}
	if t.from.moment.BaseMode() == movement.Walking {
		c.start = s.runUpStart(r, t, way)
	}
	if c.start.isGoingOver() && c.start.parent.region == r { // the moment before was safe
		c.start = c.start.parent
	}
	if period := max(t.from.period(), t.to.period()); period > 0 {
		running := c.start.local.Dist(t.from.local)/s.topSpeed(false) + 0.3
		c.wait = s.ticks(math.Mod(math.Mod(t.time-running-s.timeOf(c.start.moment.tick), period)+period, period))
	}
	return []course{c}
}

// runUpStart follows a line back from a take-off, from cell to cell, for as far as a run could need.
func (s *search) runUpStart(r *region, t takeOff, way geom.Vec) *cell {
	longest := float64(LongestWindow*s.topSpeed(true)) + 2*s.cellSize
	from, up := t.from.At(t.time), t.from.moment.Up()
	var behind []*cell
	back := func(c *cell) float64 { return from.Sub(c.At(t.time)).Dot(way) }
	for _, c := range s.nearestCells(r, geom.Span(from, from.AddScaled(way, -longest)), s.cellSize, 400) {
		aside := c.At(t.time).Sub(from).Flatten(up).Flatten(way).Len()
		if back(c) > 0 && back(c) < longest && aside < float64(0.7*c.size) {
			behind = append(behind, c)
		}
	}
	slices.SortStableFunc(behind, func(a, b *cell) int { return cmp.Compare(back(a), back(b)) })
	line := []*cell{t.from}
	for _, c := range behind {
		last := line[len(line)-1]
		if c.local.Dist(last.local) < float64(1.9*max(c.size, last.size)) && s.areLevel(c.local, last.local, up) {
			line = append(line, c)
		}
	}
	// The last may be at the far rim, and going over it.
	if last := line[len(line)-1]; len(line) > 1 && last.isGoingOver() {
		return line[len(line)-2]
	}
	return line[len(line)-1]
}

// isGoingOver reports whether a cell's moment is moving toward a fall.
func (c *cell) isGoingOver() bool {
	return slices.ContainsFunc(c.blocked, func(way geom.Vec) bool { return c.moment.OwnVelocity().Dot(way) > 0.5 })
}

// blindJumps proposes jumps off a region's rim with no goal, for what a survey cannot foresee:
// where down changes on the way, a field may carry the character anywhere.
func (s *search) blindJumps(r *region) (all []*proposal) {
	if s.uniform {
		return nil
	}
	taken := map[voxel]bool{}
	for _, c := range r.cells {
		g := voxelOf(c.local, 4*s.cellSize)
		if taken[g] || c.moment.BaseMode() != movement.Walking || len(c.blocked) == 0 && len(s.level.Gravity.Fields) == 0 {
			continue
		}
		taken[g] = true
		aim := c.Point
		if len(c.blocked) > 0 {
			aim.local = aim.local.AddScaled(c.blocked[0], 100*s.cellSize)
		}
		all = append(all, &proposal{courses: []course{{start: c, via: c.Point, aim: aim}}, anyWill: true, without: Sprint | Dash | WallJump | Slide})
	}
	return all
}
