package reach

import (
	"cmp"
	"math"
	"slices"
)

// A trial looks for the easiest leap that a prospect allows.
type trial struct {
	prospect
	// without is moves that must not be used.
	without Moves
	// toBeat is a window in seconds that a link must be wider than, or 0.
	toBeat float64
	// anyWillDo is whether the first link is enough, though an easier one may exist.
	anyWillDo bool
	// onlyMeasures tries the strongest techniques even if they cannot work, to see how near they come.
	onlyMeasures bool
	// blind, if set, is the one course of a trial that has no goal.
	blind *lineUp
	// only, if set, is the one take-off to try.
	only *takeOff

	// links is those that it found, each easier than the one before.
	links  []*link
	misses []miss
}

// A miss is a take-off from which nothing worked.
type miss struct {
	takeOff
	closest float64
}

// farMiss is a shortfall that no other timing or take-off nearby would make up.
const farMiss = 3 // cells

// runTrials makes some trials, and keeps what they find.
func (s *search) runTrials(trials []*trial) {
	for batch := range slices.Chunk(trials, 4*trialsInBatch) {
		if s.mustStop() {
			return
		}
		s.inParallel(len(batch), func(p *pilot, i int) { s.runTrial(p, batch[i]) })
		for _, t := range batch {
			for _, l := range t.links {
				s.addLink(l)
			}
			for _, m := range t.misses {
				s.noteMiss(t, m)
			}
		}
	}
}

func (s *search) noteMiss(t *trial, m miss) {
	const least = 0.01 // m, since 0 means that there was no try
	if t.without == 0 && t.toBeat == 0 && len(t.links) == 0 {
		s.failed[m.key()] = true
	}
	if !math.IsInf(m.closest, 1) {
		short := max(m.closest, least)
		m.to.short = min(cmp.Or(m.to.short, short), short)
	}
}

func (s *search) runTrial(p *pilot, t *trial) {
	if t.blind != nil {
		s.runBlindTrial(p, t)
		return
	}
	p.skipsMantles = t.without == Mantle && p.worldWithoutMantle != nil
	defer func() { p.skipsMantles = false }()
	isFarOff := false
	for _, from := range s.chooseTakeOffs(p, t) {
		needsMeasuring := t.onlyMeasures && from.to.short == 0 // it may have failed by arithmetic, with no flight
		if s.failed[from.key()] && !needsMeasuring || isFarOff && !from.isHigher {
			continue
		}
		found := len(t.links)
		closest := s.tryTakeOff(p, t, &from)
		if len(t.links) == found {
			t.misses = append(t.misses, miss{from, closest})
		}
		if t.isSettled() || t.onlyMeasures {
			return
		}
		// Across a clear gap, the other take-offs are only longer.
		isFarOff = p.isClearGap(&from) && t.windowToBeat() == 0 && closest > farMiss*s.cellSize && !math.IsInf(closest, 1)
	}
}

func (t *trial) windowToBeat() float64 {
	if len(t.links) == 0 {
		return t.toBeat
	}
	return t.links[len(t.links)-1].window
}

// isSettled reports whether a trial has a link that nothing need improve on.
func (t *trial) isSettled() bool {
	return len(t.links) > 0 && (t.anyWillDo || t.windowToBeat() >= LongestWindow)
}

// techniquesFor returns those that a trial allows, and that arithmetic does not rule out for a take-off.
func (s *search) techniquesFor(t *trial, from *takeOff) (usable []technique) {
	for _, with := range s.techniques {
		if with.has(t.without) || with.hasPress() && t.toBeat >= LongestWindow {
			continue
		}
		limit := s.rangeOf(with, launchFrom(&from.from.moment))
		if limit.covers(from.span, from.rise) || t.onlyMeasures && with.has(Jump) {
			usable = append(usable, with)
		}
	}
	return usable
}

// tryTakeOff adds to a trial the links from one take-off that beat those that it has. It returns how near its flights came.
func (s *search) tryTakeOff(p *pilot, t *trial, from *takeOff) (closest float64) {
	closest = math.Inf(1)
	usable := s.techniquesFor(t, from)
	if len(usable) == 0 {
		return closest
	}
	ready, alive := p.lineUp(s.courseOf(t, from), from)
	if !alive {
		return closest
	}
	if t.windowToBeat() == 0 {
		var promising bool
		closest, promising = s.probe(p, t, &ready, usable)
		if !promising {
			return closest
		}
	}
	for _, with := range usable {
		a := s.newAttempt(p, t, &ready, with)
		if l := a.try(t.windowToBeat()); l != nil {
			t.links = append(t.links, l)
		}
		closest = min(closest, a.closest)
		if t.isSettled() {
			break
		}
	}
	return closest
}

// probe tries only the simplest jump, and the techniques that no other outdoes.
// If none of those works or overshoots, the rest need no try.
func (s *search) probe(p *pilot, t *trial, ready *lineUp, usable []technique) (closest float64, promising bool) {
	closest = math.Inf(1)
	simplestJump := slices.IndexFunc(usable, func(with technique) bool { return with.has(Jump) })
	for i, with := range slices.Backward(usable) {
		if i != simplestJump && slices.ContainsFunc(usable, func(other technique) bool { return other.outdoes(with) }) {
			continue
		}
		a := s.newAttempt(p, t, ready, with)
		_, works := a.findPress(0)
		closest = min(closest, a.closest)
		if works || a.passedOver {
			return closest, true
		}
	}
	return closest, false
}
