package reach

import (
	"iter"
	"math"
	"slices"

	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/movement"
)

// techniques lists those that the settings allow, the simplest first.
func (t *terrain) techniques() (all []technique) {
	set := &t.settings
	var extras Moves
	kinds := []technique{{}}
	if set.Slide.Braking > 0 {
		kinds = append(kinds, technique{moves: Slide | Crouch})
	}
	kinds = append(kinds, technique{moves: Jump}, technique{moves: Jump, short: true})
	if set.DoubleJump.Count > 0 {
		extras |= DoubleJump
		kinds = append(kinds, technique{moves: Jump | DoubleJump}, technique{moves: Jump | DoubleJump, late: true})
	}
	if set.Dash.Charges > 0 {
		extras |= Dash
		kinds = append(kinds, technique{moves: Dash}, technique{moves: Jump | Dash})
	}
	if extras == DoubleJump|Dash {
		kinds = append(kinds, technique{moves: Jump | extras}, technique{moves: Jump | extras, late: true})
	}
	if set.Wall.JumpHeight > 0 {
		for _, with := range slices.Compact([]Moves{0, extras}) {
			moves := Jump | WallJump | with
			kinds = append(kinds, technique{moves: moves}, technique{moves: moves, zigzag: true, seeksWall: true}, technique{moves: moves, zigzag: true})
		}
	}
	for _, kind := range kinds {
		all = append(all, kind)
		if set.Walk.SprintSpeed > set.Walk.Speed && !kind.short {
			kind.moves |= Sprint
			all = append(all, kind)
		}
	}
	return all
}

// farthest returns upper bounds on how high a technique can rise, and on how far it can go to a goal at some height.
// They only rule out hopeless trials, so they err on the generous side.
func (t *terrain) farthest(with technique, from *moment, rise float64) (height, span float64) {
	const generous = 1.15
	set := t.settings
	if !t.uniform { // a field may be weaker, or carry it
		set.Gravity.Strength = min(set.Gravity.Strength, max(from.Gravity().Strength(), 1)) / 2
	}
	g := max(set.Gravity.Strength, 0.1)
	scale := t.settings.Gravity.Strength / g
	thrown := max(from.Velocity().Dot(from.Up()), 0)
	launch := thrown
	if from.BaseMode() == movement.Swimming {
		launch = math.Sqrt(float64(2 * g * (set.Swim.LeapHeight + set.Body.Height)))
	} else if with.has(Jump) && from.BaseMode() != movement.Falling {
		launch += nav.LaunchSpeed(&t.settings)
	}
	height = float64(launch*launch) / (2 * g)
	seconds := set.Jump.Coyote + set.Jump.HoldTime
	if with.has(DoubleJump) {
		each := float64(set.DoubleJump.Height * scale)
		height += float64(each * float64(set.DoubleJump.Count))
		seconds += float64(2 * math.Sqrt(2*each/g) * float64(set.DoubleJump.Count))
	}
	if with.has(Dash) {
		span = float64((set.Dash.Speed*set.Dash.Time + set.Dash.ExitSpeed/2) * float64(set.Dash.Charges))
		seconds += float64(launch / g * float64(set.Dash.Charges))
		if set.Dash.Aim == movement.AimStick {
			height += span
		}
	}
	if with.has(WallJump) {
		const mostWallJumps = 12
		height += float64(mostWallJumps * set.Wall.JumpHeight)
		seconds++
	}
	fall := max(0, float64(launch*launch)/(2*g)-min(rise, 0))
	seconds += launch/g + math.Sqrt(2*fall/float64(g*min(set.Jump.FallGravity, 1)*set.Jump.ApexGravity))
	speed := t.topSpeed(with.has(Sprint)) + set.Jump.Boost + from.Velocity().Dist(from.OwnVelocity())
	if with.has(Slide) {
		span += float64(speed*speed) / (2 * set.Slide.Braking)
	}
	height = float64(1.1*height) + set.Mantle.Height + set.Body.Radius + set.Walk.StepHeight
	return height, float64(generous*(span+float64(speed*seconds))) + 3*t.cellSize
}

func (t *terrain) mayReach(with technique, c *course) bool {
	height, span := t.farthest(with, &c.start.moment, c.rise)
	return c.rise <= height && c.span <= span
}

// An attempt tries one technique on one course, at every timing that may work.
type attempt struct {
	*search
	pilot *pilot
	leap
	closest float64
	landing arrival
	moves   Moves
}

func (s *search) newAttempt(p *pilot, c *course, with technique) attempt {
	if c.waited == nil {
		c.waited = new(c.start.moment)
		if !c.await(p, c.waited) {
			c.waited.tick = -1
		}
	}
	if c.start.moment.BaseMode() == movement.Falling { // a spring has made the jump
		with.moves &^= Jump
	}
	return attempt{search: s, pilot: p, leap: leap{course: *c, technique: with}, closest: math.Inf(1)}
}

// run plays the run-up with no press, and keeps each moment of it.
func (a *attempt) run() (lastHeld int, ok bool) {
	p, m := a.pilot, *a.waited
	if m.tick < 0 { // it did not survive the wait
		return 0, false
	}
	p.runUp = append(p.runUp[:0], m)
	if m.BaseMode() != movement.Walking {
		return 0, true
	}
	stood := 0
	for tick := 1; tick < a.ticks(6) && stood <= a.ticks(LongestWindow); tick++ {
		before := m.Feet()
		if !p.step(&m, a.runCommand(p, &m)) || p.bounced {
			break
		}
		p.runUp = append(p.runUp, m)
		if m.BaseMode() == movement.Walking {
			lastHeld = tick
		} else if tick > lastHeld+a.ticks(a.settings.Jump.Coyote) {
			break
		}
		if float64(m.Feet().Dist(before)*a.rate) < 0.1 {
			stood++
		}
	}
	return lastHeld, true
}

// works plays one timing, and reports whether it lands where it should, by the technique's own moves.
func (a *attempt) works(press, second int) (result flight, ok bool) {
	p := a.pilot
	if press < 0 || press >= len(p.runUp) {
		return result, false
	}
	m, l := p.runUp[press], a.leap
	l.second = second
	p.used = 0
	result = l.fly(p, &m)
	a.closest = min(a.closest, result.closest)
	if !result.landed || p.used&^(a.technique.moves|Mantle|Climb|Swim) != 0 {
		return result, false
	}
	landing := p.arrive(&m)
	if known := a.cellAt(&landing); known != nil {
		there := known.region.whole()
		if there == a.start.region.whole() || a.goal != nil && there != a.into && !p.bounced {
			return result, false
		}
	}
	if a.goal != nil && !p.bounced && (landing.point.solid != a.aim.solid || gap(a.goal.bounds, landing.point.local) > a.cellSize) {
		return result, false
	}
	if a.goal == nil && a.landing.tick != 0 && landing.point.solid != a.landing.point.solid {
		return result, false
	}
	a.landing = landing
	a.moves = p.used | a.technique.moves&(Sprint|Slide|Crouch)
	return result, true
}

// timings yields the presses to try first: at the very edge, and then further and further back.
func (a *attempt) timings(lastHeld int) iter.Seq[int] {
	return func(yield func(int) bool) {
		run := a.pilot.runUp
		if a.technique.moves&^Sprint == 0 { // it only runs off
			yield(len(run) - 1)
			return
		}
		for press := len(run) - 1; press > lastHeld; press -= a.ticks(0.05) {
			if !yield(press) {
				return
			}
		}
		// Where it stood against a wall, one press is as good as another.
		const furthestBack = 0.9 // s
		moving := lastHeld
		for moving > 0 && run[moving].Feet().Dist(run[lastHeld].Feet()) < a.settings.Body.Radius/2 {
			moving--
		}
		if !yield(lastHeld) {
			return
		}
		for press := moving; press >= 0 && press > moving-a.ticks(furthestBack) && press != lastHeld; press -= a.ticks(0.1) {
			if !yield(press) {
				return
			}
		}
	}
}

// stretch returns the first and last of the unbroken run of ticks round one that works, up to some length.
func stretch(good, longest int, works func(tick int) bool) (first, last int) {
	edge := func(way, limit int) int {
		known, failed := 0, limit+1
		for step := min(4, limit); failed-known > 1; step = min(2*step, limit) {
			if failed <= limit {
				step = (known + failed) / 2
			}
			if works(good + way*step) {
				known = step
			} else {
				failed = step
			}
		}
		return good + way*known
	}
	first = edge(-1, longest-1)
	return first, edge(1, longest-1-(good-first))
}

// try returns the link that the attempt makes, with the window of its tightest press, or nil.
func (a *attempt) try() *link {
	if press, found := a.findPress(); found {
		return a.measure(press)
	}
	return nil
}

func (a *attempt) findPress() (press int, found bool) {
	lastHeld, ok := a.run()
	if !ok {
		return 0, false
	}
	worse := 0
	for press := range a.timings(lastHeld) {
		best := a.closest
		result, works := a.works(press, 0)
		if works {
			return press, true
		}
		// Earlier presses are for getting over or round something. If they only fall further short, none will do.
		if press <= lastHeld && result.closest > best+0.05 {
			worse++
		}
		if worse == 3 {
			break
		}
	}
	return 0, false
}

func (a *attempt) measure(press int) *link {
	longest := a.ticks(LongestWindow)
	ticks := math.Inf(1)
	if a.technique.moves&^Sprint != 0 {
		ticks = float64(longest)
	}
	if !math.IsInf(ticks, 1) && len(a.pilot.runUp) > 1 {
		first, last := stretch(press, longest, func(tick int) bool {
			_, works := a.works(tick, 0)
			return works
		})
		ticks = float64(last - first + 1)
		if _, works := a.works((first+last)/2, 0); works {
			press = (first + last) / 2
		}
	}
	result, _ := a.works(press, 0)
	if second := result.second; second > 0 {
		first, last := stretch(second, int(min(ticks, float64(longest))), func(tick int) bool {
			_, works := a.works(press, tick)
			return tick > 1 && works
		})
		ticks = min(ticks, float64(last-first+1))
		a.works(press, 0)
	}
	l := a.leap
	l.press = press
	found := &link{from: a.start, action: l, end: a.landing, moves: a.moves, window: ticks / a.rate, supposed: a.pilot.skipsMantles}
	if m := a.landing.moment; l.settle(a.pilot, &m) {
		l.settles = true
		found.action = l
		found.end = a.pilot.arrive(&m)
	}
	return found
}

// A proposal is some courses from one region to one patch, the likeliest first.
type proposal struct {
	courses []course
	// without is moves that must not be used. anyWill is whether one link is enough, and not the easiest.
	without Moves
	anyWill bool
	// regardless tries the strongest technique though it cannot work, to see how near it comes.
	regardless bool

	links   []*link
	closest float64
}

// farMiss is a shortfall, in cells, that no better take-off nearby would make up.
const farMiss = 3

// isPlainlyTooFar saves trying every technique at a distant goal, if those that use all the moves come nowhere near.
func (s *search) isPlainlyTooFar(p *pilot, proposed *proposal) bool {
	c, all := &proposed.courses[0], s.allowed[len(s.allowed)-1].moves&^proposed.without
	if c.goal == nil || s.mayReach(technique{moves: Jump | all&Sprint}, c) {
		return false
	}
	for _, with := range s.allowed {
		usesAll := with.moves == all || with.moves == all&^WallJump
		if !usesAll || !s.mayReach(with, c) {
			continue
		}
		a := s.newAttempt(p, c, with)
		_, works := a.findPress()
		proposed.closest = min(proposed.closest, a.closest)
		if works || a.closest < s.cellSize {
			return false
		}
	}
	return all&Jump != 0
}

func (s *search) attemptProposal(p *pilot, proposed *proposal) {
	p.skipsMantles = proposed.without == Mantle && p.mantleless != nil
	defer func() { p.skipsMantles = false }()
	proposed.closest = math.Inf(1)
	techniques := s.allowed
	if proposed.regardless {
		techniques = techniques[len(techniques)-1:]
	}
	if !proposed.regardless && s.isPlainlyTooFar(p, proposed) {
		return
	}
	for _, with := range techniques {
		for i := range proposed.courses {
			c := &proposed.courses[i]
			if with.has(proposed.without) || !proposed.regardless && !s.mayReach(with, c) {
				continue
			}
			a := s.newAttempt(p, c, with)
			found := a.try()
			proposed.closest = min(proposed.closest, a.closest)
			if found == nil && a.closest > farMiss*s.cellSize && c.goal != nil && c.start.body == nil && c.aim.body == nil && c.rise < 0.5*c.span {
				break // the other courses are longer still
			}
			if found == nil || found.moves&proposed.without != 0 {
				continue
			}
			proposed.links = append(proposed.links, found)
			if proposed.anyWill || found.window >= LongestWindow {
				return
			}
			break
		}
	}
}
