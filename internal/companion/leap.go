package companion

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/nav"
	"example.com/footfall/movement"
)

// leap is a jump, a drop, or a step on or off a deck. It commits to one only when a trial of it has just worked.
type leap struct {
	nav.Leap
	underWay, launched bool
	since              float64 // that it has been under way, or waited for
	waiting            bool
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
		if l := (nav.Leap{Target: to, Jumps: jumps}); c.trial.Lands(c.controller, c.input(), *s, l) {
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
	if moved := s.Feet().Dist(l.from); moved > c.rules.Body.Radius || c.Doing != OnPath {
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

// runUp tries a leap from the edge, and failing that, backs off and runs at it.
func (c *Companion) runUp(s *movement.State, edge geom.Vec, w *nav.Waypoint) movement.Command {
	const standing, backing = 0.3, 1.2 // s
	c.Doing = OnPath
	if c.tryLeap(s, w, nav.Fixed(w.At)) {
		return c.fly(s)
	}
	way := w.At.Sub(edge).Flatten(s.Up()).Unit()
	if s.Mode() == movement.Walking && math.Abs(s.Feet().Sub(edge).Dot(s.Up())) > c.strayed() {
		c.route.drop()
		return movement.Command{}
	}
	switch waited := c.now - c.leap.since; {
	case waited < standing:
		return c.across(s, c.homing(s, edge))
	case waited < standing+backing:
		in := c.input()
		if behind := c.stroll(&in, *s, way.Neg(), 3*c.rules.Body.Radius, c.rules.Body.Radius); behind.Feet().Dist(s.Feet()) < 2*c.rules.Body.Radius {
			return movement.Command{}
		}
		return c.across(s, way.Scale(-c.rules.Walk.Speed))
	case s.Feet().Sub(edge).Dot(way) > c.rules.Body.Radius/2 || waited > 3*backing:
		c.blocked(s, geom.Span(w.At, w.At).Grow(1))
		return movement.Command{}
	}
	c.leap.notBefore = 0
	return c.across(s, w.At.Sub(s.Feet()).Flatten(s.Up()).Unit().Scale(nav.LeapSpeed(c.settings(), w.Span, w.Rise)))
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
