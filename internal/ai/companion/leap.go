package companion

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/movement"
)

// leap is a jump, a drop, or a step on or off a deck. It commits to one only when a trial of it has just worked.
type leap struct {
	nav.Leap
	underWay, launched bool
	since              float64 // that it has been under way, or waited for
	waiting, running   bool
	rehearsed          float64  // when a run-up last was
	notBefore          float64  // the next trial
	from               geom.Vec // where walking last got anywhere
	movedAt            float64
}

const trialEvery = 0.04 // s

// aim returns where a waypoint's leap would land now.
func (c *Companion) aim(s *movement.State, w *nav.Waypoint) (nav.Based, bool) {
	if w.Way == nav.Board {
		return c.graph.Spot(w.Deck, s.Feet(), c.now)
	}
	return nav.Fixed(w.At), true
}

// tryLeap commits to a waypoint's leap, if it works from here and now.
func (c *Companion) tryLeap(s *movement.State, w *nav.Waypoint, to nav.Based) bool {
	if c.now < c.leap.notBefore || s.Mode() != movement.Walking {
		return false
	}
	c.leap.notBefore = c.now + trialEvery
	for _, jumps := range [...]bool{false, true} {
		if !jumps && w.Way == nav.Jump || jumps && c.Character.Command.Buttons.Has(movement.Jump) {
			continue
		}
		if l := (nav.Leap{Target: to, Jumps: jumps}); c.trial.LandsAt(c.controller, c.input(), *s, l, c.dt) {
			c.leap = leap{Leap: l, underWay: true, since: c.now}
			return true
		}
	}
	return false
}

// leapEarly takes the coming leap in its stride, if it can.
func (c *Companion) leapEarly(s *movement.State) bool {
	ahead, from, distance := c.Path(), s.Feet(), 0.0
	for i := range ahead {
		if w := &ahead[i]; w.Way == nav.Jump || w.Way == nav.Drop {
			if !c.tryLeap(s, w, nav.Fixed(w.At)) {
				return false
			}
			c.route.next += int32(i)
			return true
		}
		if from, distance = ahead[i].At, distance+ahead[i].At.Dist(from); ahead[i].Way != nav.Walk || distance > 2.5*c.rules.Body.Radius {
			break
		}
	}
	return false
}

// hop jumps to the next waypoint if walking has stalled, as on a step that only just goes.
func (c *Companion) hop(s *movement.State) bool {
	const stalledFor = 0.3 // s
	l, w := &c.leap, &c.Path()[0]
	if moved := s.Feet().Dist(l.from); moved > c.rules.Body.Radius/3 || c.Doing != OnPath {
		l.from, l.movedAt = s.Feet(), c.now
	}
	if c.now < l.movedAt+stalledFor+c.rules.Body.Radius/max(c.rules.Walk.Speed/4, 0.1) {
		return false
	}
	l.movedAt = c.now
	return !w.Low && c.tryLeap(s, &nav.Waypoint{Way: nav.Jump}, nav.Fixed(w.At))
}

// awaitLeap is for when the next waypoint takes a leap.
func (c *Companion) awaitLeap(s *movement.State) movement.Command {
	w, from := &c.Path()[0], &c.route.path.Points[c.route.next-1]
	if !c.leap.waiting {
		c.leap = leap{waiting: true, since: c.now}
	}
	to, ok := c.aim(s, w)
	deck := c.deckOf(s)
	if s.Mode() == movement.Walking && (!ok || from.Deck != deck && (from.Deck != collision.Handle{} || deck == w.Deck)) {
		c.route.drop() // the deck has gone, or it is not where the path has it
		return movement.Command{}
	}
	if w.Way == nav.Jump || w.Way == nav.Drop {
		return c.runUp(s, from.At, w)
	}
	c.Doing = Waiting
	gap := to.World.Sub(s.Feet())
	if gap.Flatten(s.Up()).Len() <= w.Span+float64(2*c.rules.Body.Radius) && math.Abs(gap.Dot(s.Up())-w.Rise) <= c.rules.Walk.StepHeight+0.1 && c.tryLeap(s, w, to) {
		return c.fly(s)
	}
	if c.now-c.leap.since > c.patience(w.Deck, from.Deck) {
		c.blocked(s, geom.Span(w.At, w.At).Grow(1))
		return movement.Command{}
	}
	if spot, riding := c.graph.Spot(from.Deck, to.World, c.now); riding {
		return nav.Toward(c.settings(), s, c.homing(s, spot.World))
	}
	return c.across(s, c.homing(s, from.At))
}

// homing returns a velocity that comes to rest at a place.
func (c *Companion) homing(s *movement.State, to geom.Vec) geom.Vec {
	left := to.Sub(s.Feet()).Flatten(s.Up())
	if left.Len() < c.rules.Body.Radius/4 {
		return geom.Vec{}
	}
	return left.Scale(min(5, 0.5/c.dt)).Limit(min(c.rules.Walk.Speed, math.Sqrt(c.rules.Walk.Braking*left.Len())))
}

// patience returns how long it waits for some decks: long enough for each to come round twice.
func (c *Companion) patience(decks ...collision.Handle) float64 {
	seconds := 3.0
	for _, h := range decks {
		if s := c.world.Solids().Solid(h); s != nil && s.Moves() {
			period := s.Period
			if period == 0 {
				period = 360 / s.Spin.Len()
			}
			seconds += period + period
		}
	}
	return seconds
}

// runUp tries a leap from the edge, and failing that, backs off until a run at it would work.
func (c *Companion) runUp(s *movement.State, edge geom.Vec, w *nav.Waypoint) movement.Command {
	const standing, rehearseEvery = 0.3, 0.1 // s
	l, walk := &c.leap, &c.rules.Walk
	if c.Doing = OnPath; l.running {
		l.notBefore = 0
	}
	if c.tryLeap(s, w, nav.Fixed(w.At)) {
		return c.fly(s)
	}
	way := w.At.Sub(edge).Flatten(s.Up()).Unit()
	if s.Mode() == movement.Walking && math.Abs(s.Feet().Sub(edge).Dot(s.Up())) > c.strayed() {
		c.route.drop()
		*l = leap{}
		return movement.Command{}
	}
	if c.now < l.since+standing {
		return c.across(s, c.homing(s, edge))
	}
	if !l.running && c.now >= l.rehearsed+rehearseEvery {
		l.rehearsed, l.running = c.now, c.rehearse(*s, edge, w)
	}
	// Long enough to back off and come again, at twice what the top speed needs.
	if patience := 4 + float64(6*max(walk.Speed, walk.SprintSpeed))/max(walk.Acceleration, 1); c.now > l.since+patience {
		c.blocked(s, geom.Span(w.At, w.At).Grow(1))
		return movement.Command{}
	}
	if l.running {
		return c.runAt(s, w)
	}
	// It keeps in hand the ground that it needs to stop on.
	in, speed := c.input(), max(0, -s.OwnVelocity().Dot(way))
	needed := float64(3*c.rules.Body.Radius) + speed*speed/max(walk.Braking, 0.1) + float64(speed*c.dt)
	backing := c.stroll(&in, *s, way.Neg(), needed, c.rules.Body.Radius)
	if s.Feet().Sub(backing.Feet()).Dot(way) < needed-c.rules.Body.Radius {
		return movement.Command{}
	}
	return c.across(s, way.Scale(-walk.Speed/2))
}

func (c *Companion) runAt(s *movement.State, w *nav.Waypoint) movement.Command {
	const spare = 1.1 // a leap can shed speed more easily than gain it
	return c.across(s, w.At.Sub(s.Feet()).Flatten(s.Up()).Unit().Scale(spare*nav.LeapSpeed(c.settings(), w.Span, w.Rise)))
}

// rehearse runs a copy at a leap, and reports whether there comes a moment from which it lands.
func (c *Companion) rehearse(s movement.State, edge geom.Vec, w *nav.Waypoint) bool {
	const mostSteps, mostTries = 300, 8
	in, way, tries := c.input(), w.At.Sub(edge).Flatten(s.Up()).Unit(), 0
	for n := 0; n < mostSteps && tries < mostTries; n++ {
		step := max(c.dt, nav.ShortestStep)
		if !c.trial.Step(c.controller, &in, &s, c.runAt(&s, w), step) || s.Mode() != movement.Walking {
			return false
		}
		if edge.Sub(s.Feet()).Dot(way) < float64(1.5*s.OwnVelocity().Len()*step) {
			if tries++; c.trial.LandsAt(c.controller, in, s, nav.Leap{Target: nav.Fixed(w.At), Jumps: w.Way == nav.Jump}, c.dt) {
				return true
			}
		}
	}
	return false
}

// fly steers a leap that it has committed to.
func (c *Companion) fly(s *movement.State) movement.Command {
	const longest = 4 // s
	l := &c.leap
	c.Doing = Leaping
	missed := s.Mode() == movement.Walking && c.at(&l.Target, "destination").Sub(s.Feet()).Dot(s.Up()) > c.strayed() && l.launched
	switch {
	case l.Arrived(c.world.Solids(), s, c.now):
		c.route.next++
		*l = leap{}
		return movement.Command{Stick: c.Character.Command.Stick}
	case missed || c.now-l.since > longest:
		c.route.drop()
		*l = leap{}
		return movement.Command{}
	}
	command := l.Command(c.settings(), c.world.Solids(), s, c.now, l.launched)
	l.launched = true
	return command
}
