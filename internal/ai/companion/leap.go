package companion

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/internal/ai/traverse"
	"example.com/footfall/movement"
)

// leap is a jump, a drop, or a step on or off a deck. The companion commits to one only when a trial of it has just worked.
type leap struct {
	nav.Leap
	waiting   bool    // it is at the take-off, looking for the right moment
	running   bool    // it is on its run-up
	underWay  bool    // it has committed
	launched  bool    // and has taken the first step
	since     float64 // when it began to wait, or committed
	rehearsed float64 // when it last tried a run-up
	nextTrial float64 // the earliest time of the next trial

	// Where and when walking last made progress.
	movedTo geom.Vec
	movedAt float64
}

const trialInterval = 0.04 // s

// landingOf returns where a waypoint's leap would land now.
func (c *Companion) landingOf(s *movement.State, w *nav.Waypoint) (nav.Based, bool) {
	if w.Way == nav.Board {
		return c.graph.Spot(w.Deck, s.Feet(), c.now)
	}
	return nav.Fixed(w.At), true
}

// tryLeap commits to a waypoint's leap, if it works from here and now.
func (c *Companion) tryLeap(s *movement.State, w *nav.Waypoint, to nav.Based) bool {
	if c.now < c.leap.nextTrial || s.BaseMode() != movement.Walking {
		return false
	}
	c.leap.nextTrial = c.now + trialInterval
	jumpHeld := c.Character.Command.Buttons.Has(movement.Jump) // a jump needs a fresh press
	for _, jumps := range [...]bool{false, true} {
		if !jumps && w.Way == nav.Jump || jumps && jumpHeld {
			continue
		}
		l := nav.Leap{Target: to, Jumps: jumps}
		if c.trial.Lands(c.controller, c.trialInput(), *s, l, c.dt) {
			c.leap = leap{Leap: l, underWay: true, since: c.now}
			return true
		}
	}
	return false
}

// leapEarly takes a leap that is just ahead without slowing for it, if a trial says that it can.
func (c *Companion) leapEarly(s *movement.State) bool {
	ahead := c.Path()
	from := s.Feet()
	distance := 0.0
	for i := range ahead {
		w := &ahead[i]
		if w.Way == nav.Jump || w.Way == nav.Drop {
			if !c.tryLeap(s, w, nav.Fixed(w.At)) {
				return false
			}
			c.route.next += int32(i)
			return true
		}
		distance += w.At.Dist(from)
		from = w.At
		if w.Way != nav.Walk || distance > 2.5*c.rules.Body.Radius {
			break
		}
	}
	return false
}

// hopIfStalled jumps to the next waypoint if walking has stalled, as it can on a step at the limit of its height.
func (c *Companion) hopIfStalled(s *movement.State) bool {
	const stalledFor = 0.3 // s
	l := &c.leap
	w := &c.Path()[0]
	if moved := s.Feet().Dist(l.movedTo); moved > c.rules.Body.Radius/3 || c.Doing != OnPath {
		l.movedTo, l.movedAt = s.Feet(), c.now
	}
	if c.now < l.movedAt+stalledFor+c.rules.Body.Radius/max(c.rules.Walk.Speed/4, 0.1) {
		return false
	}
	l.movedAt = c.now
	return !w.Low && c.tryLeap(s, &nav.Waypoint{Way: nav.Jump}, nav.Fixed(w.At))
}

// awaitLeap gets ready for the leap to the next waypoint, and takes it when it would work.
func (c *Companion) awaitLeap(s *movement.State) movement.Command {
	w := &c.Path()[0]
	from := &c.route.path.Points[c.route.next-1]
	if !c.leap.waiting {
		c.leap = leap{waiting: true, since: c.now}
	}
	to, ok := c.landingOf(s, w)
	deck := c.deckOf(s)
	offPath := from.Deck != deck && (from.Deck != collision.Handle{} || deck == w.Deck)
	if s.BaseMode() == movement.Walking && (!ok || offPath) {
		c.route.drop() // the deck has gone, or the companion does not stand on what the path expects
		return movement.Command{}
	}
	if w.Way == nav.Jump || w.Way == nav.Drop {
		return c.runUp(s, from.At, w)
	}
	c.Doing = Waiting
	gap := to.World.Sub(s.Feet())
	inReach := gap.Flatten(s.Up()).Len() <= w.Span+float64(2*c.rules.Body.Radius)
	atPlannedHeight := math.Abs(gap.Dot(s.Up())-w.Rise) <= c.rules.Walk.StepHeight+0.1
	if inReach && atPlannedHeight && c.tryLeap(s, w, to) {
		return c.steerLeap(s)
	}
	if c.now-c.leap.since > c.deckTimeout(w.Deck, from.Deck) {
		c.reportBlocked(s, geom.Span(w.At, w.At).Grow(1))
		return movement.Command{}
	}
	if spot, riding := c.graph.Spot(from.Deck, to.World, c.now); riding {
		return nav.Toward(c.settings(), s, c.arrivalVelocity(s, spot.World))
	}
	return c.overGround(s, c.arrivalVelocity(s, from.At))
}

// arrivalVelocity returns a velocity that comes to rest at a place.
func (c *Companion) arrivalVelocity(s *movement.State, to geom.Vec) geom.Vec {
	remaining := to.Sub(s.Feet()).Flatten(s.Up())
	if remaining.Len() < c.rules.Body.Radius/4 {
		return geom.Vec{}
	}
	return remaining.Scale(min(5, 0.5/c.dt)).Limit(min(c.rules.Walk.Speed, traverse.StoppingSpeed(c.rules.Walk.Braking, remaining.Len())))
}

// deckTimeout returns how long it waits for some decks: long enough for each to come round twice.
func (c *Companion) deckTimeout(decks ...collision.Handle) float64 {
	seconds := 3.0
	for _, h := range decks {
		period := traverse.Period(c.world.Solids().Solid(h))
		seconds += period + period
	}
	return seconds
}

// runUp tries a leap from the edge. If that fails, it backs off until a run at the edge would work.
func (c *Companion) runUp(s *movement.State, edge geom.Vec, w *nav.Waypoint) movement.Command {
	const standFor = 0.3          // s at the edge, before it backs off
	const rehearsalInterval = 0.1 // s
	l := &c.leap
	c.Doing = OnPath
	if l.running {
		l.nextTrial = 0 // the moment to jump may last only one tick
	}
	if c.tryLeap(s, w, nav.Fixed(w.At)) {
		return c.steerLeap(s)
	}
	if s.BaseMode() == movement.Walking && math.Abs(s.Feet().Sub(edge).Dot(s.Up())) > c.strayLimit() {
		c.route.drop()
		*l = leap{}
		return movement.Command{}
	}
	if c.now < l.since+standFor {
		return c.overGround(s, c.arrivalVelocity(s, edge))
	}
	if !l.running && c.now >= l.rehearsed+rehearsalInterval {
		l.rehearsed = c.now
		l.running = c.rehearse(*s, edge, w)
	}
	// This is long enough to back off twice as far as the top speed needs, and to come again.
	walk := &c.rules.Walk
	timeout := 4 + float64(6*max(walk.Speed, walk.SprintSpeed))/max(walk.Acceleration, 1)
	if c.now > l.since+timeout {
		c.reportBlocked(s, geom.Span(w.At, w.At).Grow(1))
		return movement.Command{}
	}
	if l.running {
		return c.runAt(s, w)
	}
	return c.backOff(s, w.At.Sub(edge).Flatten(s.Up()).Unit())
}

// backOff walks away from a leap, for as long as there is enough ground behind it to stop on.
func (c *Companion) backOff(s *movement.State, toward geom.Vec) movement.Command {
	walk, radius := &c.rules.Walk, c.rules.Body.Radius
	speed := max(0, -s.OwnVelocity().Dot(toward))
	needed := float64(3*radius) + speed*speed/max(walk.Braking, 0.1) + float64(speed*c.dt)
	in := c.trialInput()
	behind := c.trialWalk(&in, *s, toward.Neg(), needed, radius)
	if s.Feet().Sub(behind.Feet()).Dot(toward) < needed-radius {
		return movement.Command{}
	}
	return c.overGround(s, toward.Scale(-walk.Speed/2))
}

func (c *Companion) runAt(s *movement.State, w *nav.Waypoint) movement.Command {
	const spare = 1.1 // a leap can shed speed more easily than gain it
	toward := w.At.Sub(s.Feet()).Flatten(s.Up()).Unit()
	needed := w.Span / traverse.JumpTime(c.settings(), w.Rise)
	return c.overGround(s, toward.Scale(spare*needed))
}

// rehearse runs a copy of the companion at a leap, and reports whether there comes a moment from which it lands.
func (c *Companion) rehearse(s movement.State, edge geom.Vec, w *nav.Waypoint) bool {
	const mostSteps, mostTries = 300, 8
	in := c.trialInput()
	step := max(c.dt, nav.ShortestStep)
	toward := w.At.Sub(edge).Flatten(s.Up()).Unit()
	l := nav.Leap{Target: nav.Fixed(w.At), Jumps: w.Way == nav.Jump}
	tries := 0
	for n := 0; n < mostSteps && tries < mostTries; n++ {
		if !c.trial.Step(c.controller, &in, &s, c.runAt(&s, w), step) || s.BaseMode() != movement.Walking {
			return false
		}
		if edge.Sub(s.Feet()).Dot(toward) < float64(1.5*s.OwnVelocity().Len()*step) {
			tries++
			if c.trial.Lands(c.controller, in, s, l, c.dt) {
				return true
			}
		}
	}
	return false
}

// steerLeap steers a leap that it has committed to.
func (c *Companion) steerLeap(s *movement.State) movement.Command {
	const longest = 4 // s
	l := &c.leap
	c.Doing = Leaping
	missed := s.BaseMode() == movement.Walking && c.positionOf(&l.Target, destinationKept).Sub(s.Feet()).Dot(s.Up()) > c.strayLimit() && l.launched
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
