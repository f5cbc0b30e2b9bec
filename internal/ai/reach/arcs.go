package reach

import "example.com/footfall/geom"

// addArcs adds the easiest jump between each two regions.
func (r *reporter) addArcs() {
	var order [][2]*region
	easiest := map[[2]*region]*link{}
	leadsTo := map[*region]*cell{} // from a ladder, water or a spring
	for _, l := range r.links {
		ends := [2]*region{l.from.region.whole(), l.to.region.whole()}
		if l.to.moment.isStanding() && l.to.region.entry == l && leadsTo[ends[0]] == nil {
			leadsTo[ends[0]] = l.to
		}
		if !l.hasPress() || l.supposed || ends[0] == ends[1] {
			continue
		}
		if easiest[ends] == nil {
			order = append(order, ends)
		}
		if easiest[ends] == nil || l.window > easiest[ends].window {
			easiest[ends] = l
		}
	}
	for _, ends := range order {
		l := easiest[ends]
		from, to := groundBefore(l.from), l.to
		if !to.moment.isStanding() {
			to = leadsTo[ends[1]]
		}
		if from == nil || to == nil {
			continue
		}
		arc := r.arcOf(l)
		arc.From = r.placeOf(from)
		arc.To = r.placeOf(to)
		arc.Shown = r.isWorthShowing(ends[0], ends[1])
		r.m.Arcs = append(r.m.Arcs, arc)
	}
}

// isWorthShowing thins the jumps between whole regions. It keeps the easiest and the quickest way into each,
// and its way back unless that would only mirror one of those.
func (r *reporter) isWorthShowing(from, to *region) bool {
	joins := func(l *link, from, to *region) bool {
		return l != nil && l.hasPress() && l.from.region.whole() == from && l.to.region.whole() == to
	}
	isWayIn := func(from, to *region) bool {
		return joins(to.entry, from, to) || joins(r.quickest.reached[to].link, from, to)
	}
	return isWayIn(from, to) || joins(r.home.reached[from].link, from, to) && !isWayIn(to, from)
}

// groundBefore returns the last cell on the ground on the way to another, or nil.
func groundBefore(c *cell) *cell {
	for ; c.parent != nil; c = c.parent {
		if c.moment.isStanding() {
			return c
		}
	}
	return nil
}

// arcOf plays a leap again to get its path. That is no part of the search, and its steps do not count.
func (s *search) arcOf(l *link) Arc {
	const pointsInSecond = 30
	if l.arc != nil {
		return *l.arc
	}
	p, played := s.pilots[0], *l.action.(*leap)
	played.settles = false
	m, steps := l.from.moment, p.steps
	path := []geom.Vec{m.Feet()}
	p.path = &path
	played.play(p, &m)
	p.path = nil
	p.steps = steps

	stride := s.ticks(1.0 / pointsInSecond)
	l.arc = &Arc{
		Moves:    l.moves,
		Window:   l.window,
		Start:    played.mark,
		Time:     s.timeOf(l.from.moment.tick + int64(played.wait+played.press%stride)),
		TakeOff:  played.press / stride,
		Interval: float64(stride) / s.rate,
		via:      played.via.At(0),
		aim:      l.to.At(0),
	}
	for _, end := range [...]Point{played.via, played.aim} {
		if end.mover != nil {
			l.arc.Movers = append(l.arc.Movers, Mover{end.mover, boxOf(s.level.Solids[end.solid].Shape)})
		}
	}
	path = path[played.wait:]
	for i := played.press % stride; i < len(path)-1; i += stride {
		l.arc.Path = append(l.arc.Path, path[i])
	}
	l.arc.Path = append(l.arc.Path, path[len(path)-1])
	return *l.arc
}

// takeOffOf returns that of an earlier map's jump, given the spots that now lie at its ends.
func takeOffOf(arc *Arc, from, to *spot) *takeOff {
	t := &takeOff{from: from.cell, to: to, via: from.Point}
	if from.mover == nil {
		t.via = from.movedTo(arc.via)
	}
	if len(arc.Movers) > 0 {
		t.time = arc.Time + float64(float64(arc.TakeOff)*arc.Interval)
	}
	t.measure()
	return t
}

// retryEarlierJumps tries again each jump that an earlier map shows, and notes those that no longer work.
func (s *search) retryEarlierJumps() {
	earlier := s.question.Earlier
	if earlier == nil || s.stopped {
		return
	}
	linked := map[[2]*region]bool{}
	for _, l := range s.links {
		if !l.supposed {
			linked[[2]*region{l.from.region.whole(), l.to.region.whole()}] = true
		}
	}
	s.broken = nil
	var trials []*trial
	var doubted []Change
	for _, arc := range earlier.Arcs {
		from, to := s.spotNear(arc.via), s.spotNear(arc.aim)
		if !arc.Shown || from == nil || from.cell == nil || to == nil {
			continue
		}
		change := changeOfJump(Broke, earlier, &arc)
		if to.cell == nil {
			// The search may only have chosen worse take-offs this time, so the one that worked gets a try of its own.
			again := prospect{from: from.cell.region, nearPatch: nearPatch{goal: to.patch}}
			trials = append(trials, &trial{prospect: again, only: takeOffOf(&arc, from, to)})
			doubted = append(doubted, change)
			continue
		}
		ends := [2]*region{from.cell.region.whole(), to.cell.region.whole()}
		if ends[0] != ends[1] && !linked[ends] {
			again := prospect{from.cell.region, nearPatch{to.patch, arc.via.Dist(arc.aim)}, ends[1]}
			trials = append(trials, &trial{prospect: again})
			doubted = append(doubted, change)
		}
	}
	s.runTrials(trials)
	for i, t := range trials {
		if len(t.links) == 0 {
			s.broken = append(s.broken, doubted[i])
		}
	}
}
