package reach

import "math"

// An attempt tries one technique on one course, at every timing that may work.
type attempt struct {
	*search
	pilot  *pilot
	trial  *trial
	lineUp *lineUp
	leap   leap
	runUp  *runUp

	// closest is how near any of its flights has come.
	closest    float64
	passedOver bool
	// These are of the latest flight that worked.
	landing arrival
	moves   Moves
}

func (s *search) newAttempt(p *pilot, t *trial, l *lineUp, with technique) *attempt {
	if l.ready.isFalling() { // a spring has made the jump
		with.moves &^= Jump
	}
	a := &attempt{search: s, pilot: p, trial: t, lineUp: l}
	a.leap = leap{course: l.course, technique: with}
	a.runUp = p.runUpOf(&a.leap, &l.ready)
	a.closest = math.Inf(1)
	return a
}

// works plays one timing, and reports whether it lands where it should, by the technique's own moves.
func (a *attempt) works(press, secondPress int) (result flight, ok bool) {
	if press < 0 || press >= len(a.runUp.moments) {
		return result, false
	}
	p, m := a.pilot, a.runUp.moments[press]
	l := a.leap
	l.secondPress = secondPress
	p.used = 0
	result = l.fly(p, &m)
	a.closest = min(a.closest, result.closest)
	a.passedOver = a.passedOver || result.passedOver
	// Whatever a leap meets may start the last three.
	allowed := (l.moves | Mantle | Climb | Swim) &^ a.trial.without
	if !result.landed || p.used.hasAny(^allowed) {
		return result, false
	}
	landing := p.arrive(&m)
	if !a.accepts(&landing) {
		return result, false
	}
	a.landing = landing
	a.moves = p.used | l.moves&(Sprint|Slide|Crouch)
	return result, true
}

// accepts reports whether a landing is one that the trial is for.
func (a *attempt) accepts(landing *arrival) bool {
	var region *region
	if known := a.cellAt(landing); known != nil {
		region = known.region.whole()
	}
	switch {
	case region == a.trial.from.whole():
		return false
	case a.leap.blind: // any will do, but a window is for one landing
		return a.landing.moment.tick == 0 || landing.solid == a.landing.solid
	case region != nil && region != a.trial.into:
		return false
	case landing.moment.isFalling():
		return a.isSpring(a.leap.aim.solid)
	}
	return landing.solid == a.leap.aim.solid && distanceTo(a.trial.goal.surface.bounds, landing.local) <= a.cellSize
}

// isTooHigh reports whether the aim is above all that the technique can rise to from this run-up.
// That is a much closer bound than a take-off has before its run-up has been played.
func (a *attempt) isTooHigh() bool {
	l := &a.leap
	if !a.uniform || l.blind || l.aim.mover != nil || l.via.mover != nil || !a.lineUp.ready.isStanding() || a.trial.onlyMeasures {
		return false
	}
	lift := a.rangeOf(l.technique, launch{rising: a.runUp.fastestRise}).lift
	const spare = 0.1 // m
	return l.aim.local.Dot(a.up) > a.runUp.highest+float64(1.05*lift)+a.settings.Mantle.Height+a.settings.Body.Radius+spare
}

// findPress returns a tick at which the first press works. It may miss a window of no more than some ticks.
func (a *attempt) findPress(toBeat int) (press int, found bool) {
	if a.isTooHigh() {
		return 0, false
	}
	if !a.leap.hasPress() || a.leap.blind {
		press = len(a.runUp.moments) - 1
		_, found = a.works(press, 0)
		return press, found
	}
	// Earlier presses are for getting over or round something. If they only fall further short, none will do.
	const mostWorse = 3
	const worseBy = 0.05 // m
	worse, bestPress := 0, 0
	for press := range a.runUp.presses(a.terrain, toBeat) {
		best := a.closest
		result, works := a.works(press, 0)
		if works {
			return press, true
		}
		if result.closest < best {
			bestPress = press
		}
		if press <= a.runUp.lastHeld && result.closest > best+worseBy {
			worse++
		}
		if worse == mostWorse || worse > 0 && best > farMiss*a.cellSize {
			break
		}
	}
	if toBeat == 0 && a.closest < 2*a.settings.Body.Radius {
		return a.findPressNear(bestPress)
	}
	return 0, false
}

// findPressNear looks between the presses that have been tried, round one that only just missed.
func (a *attempt) findPressNear(missed int) (press int, found bool) {
	stride := a.ticks(pressesApart / 3)
	for _, offset := range [...]int{-1, 1, -2, 2} {
		press = missed + offset*stride
		if _, works := a.works(press, 0); works {
			return press, true
		}
	}
	return 0, false
}

// try returns the link that the attempt makes, or nil if it makes none with a window wider than some seconds.
func (a *attempt) try(toBeat float64) *link {
	ticksToBeat := int(math.Round(float64(toBeat * a.rate)))
	press, found := a.findPress(ticksToBeat)
	if !found {
		return nil
	}
	window := noPress
	if a.leap.hasPress() {
		var ticks int
		press, ticks = a.measure(press, ticksToBeat)
		if ticks <= ticksToBeat {
			return nil
		}
		window = float64(ticks) / a.rate
		if ticks == a.ticks(LongestWindow) {
			window = LongestWindow
		}
		a.works(press, 0)
	}
	return a.linkOf(press, window)
}

// measure returns the middle of the window that a press is in, and the ticks in the tighter of that window and
// the second press's. It returns early with too few if they will not be more than some number.
func (a *attempt) measure(press, toBeat int) (middle, ticks int) {
	longest := a.ticks(LongestWindow)
	firstWorks := func(tick int) bool {
		_, works := a.works(tick, 0)
		return works
	}
	middle, ticks = press, longest
	if len(a.runUp.moments) > 1 {
		first, last := stretchAround(press, toBeat, longest, firstWorks)
		ticks = last - first + 1
		if ticks > toBeat && firstWorks((first+last)/2) {
			middle = (first + last) / 2
		}
	}
	if ticks <= toBeat {
		return middle, ticks
	}
	result, _ := a.works(middle, 0)
	if result.secondPress == 0 {
		return middle, ticks
	}
	first, last := stretchAround(result.secondPress, toBeat, ticks, func(tick int) bool {
		if tick <= 1 {
			return false
		}
		_, works := a.works(middle, tick)
		return works
	})
	return middle, last - first + 1
}

// stretchAround returns the first and last of the unbroken run of ticks round one that works, up to some length.
// Most runs are no longer than the one to beat, and for those it may return just the one tick.
func stretchAround(good, toBeat, longest int, works func(tick int) bool) (first, last int) {
	earlier := func(ticks int) bool { return works(good - ticks) }
	later := func(ticks int) bool { return works(good + ticks) }
	var before, after int
	if half := (toBeat + 1) / 2; half > 0 {
		switch {
		case earlier(half):
			before = half
		case later(half):
			after = half
		default:
			return good, good
		}
	}
	before = furthest(before, longest-1-after, earlier)
	if missing := toBeat - before; missing > after {
		if !later(missing) {
			return good, good
		}
		after = missing
	}
	return good - before, good + furthest(after, longest-1-before, later)
}

// furthest goes on from a count that works to the last one before a failure, up to a limit. It doubles, and then halves.
func furthest(good, limit int, works func(count int) bool) int {
	bad := limit + 1
	for bad-good > 1 {
		next := (good + bad) / 2
		if bad > limit {
			next = min(max(2*good, 4), limit)
		}
		if works(next) {
			good = next
		} else {
			bad = next
		}
	}
	return good
}

// linkOf returns the link of the latest flight that worked.
func (a *attempt) linkOf(press int, window float64) *link {
	l := a.leap
	l.press = press
	end := a.landing
	if m := end.moment; m.isStanding() && l.settle(a.pilot, &m) && a.pilot.pointOf(&m).solid == end.solid {
		l.settles = true
		end = a.pilot.arrive(&m)
	}
	return &link{
		from:     a.lineUp.start,
		action:   &l,
		end:      &end,
		moves:    a.moves,
		window:   window,
		goal:     a.trial.goal,
		supposed: a.pilot.skipsMantles,
	}
}
