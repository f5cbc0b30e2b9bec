package companion

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/movement"
)

func (c *Companion) followPath(s *movement.State) movement.Command {
	r := &c.route
	for r.next < r.path.Count && r.path.Points[r.next].Way == nav.Walk && c.passed(s, r.path.Points[r.next-1].At, r.path.Points[r.next].At) {
		r.next++
	}
	ahead := c.Path()
	switch {
	case len(ahead) == 0:
		return c.withoutPath(s)
	case ahead[0].Way != nav.Walk:
		return c.awaitLeap(s)
	case c.leapEarly(s), c.hop(s):
		return c.fly(s)
	}
	behind := &r.path.Points[r.next-1]
	if s.Mode() == movement.Walking && offLine(s.Feet(), behind.At, ahead[0].At) > c.strayed() {
		r.drop()
		return c.withoutPath(s)
	}
	c.Doing = OnPath
	heading := ahead[0].At.Sub(s.Feet()).Flatten(s.Up())
	command := c.across(s, heading.Unit().Scale(min(c.pace(s, c.lengthLeft(s)), c.cornering(s))))
	if ahead[0].Low || behind.Low || len(ahead) > 1 && ahead[1].Low && heading.Len() < 2*c.rules.Body.Radius {
		command.Buttons |= movement.Crouch
	}
	return command
}

// across asks for a velocity over the still world, whatever a belt or a turntable adds.
func (c *Companion) across(s *movement.State, velocity geom.Vec) movement.Command {
	return nav.Toward(c.settings(), s, velocity.Sub(s.Velocity().Sub(s.OwnVelocity()).Flatten(s.Up())))
}

// passed reports whether it has reached the end of a stretch, or gone just by it.
func (c *Companion) passed(s *movement.State, from, to geom.Vec) bool {
	radius, left := c.rules.Body.Radius, to.Sub(s.Feet())
	level, stride := left.Flatten(s.Up()), float64(s.Velocity().Len()*c.dt)
	if math.Abs(left.Dot(s.Up())) > radius+c.rules.Walk.StepHeight {
		return false
	}
	return level.Len() < max(radius/3, stride/2) || level.Dot(to.Sub(from)) < 0 && level.Len() < radius+stride
}

func (c *Companion) lengthLeft(s *movement.State) float64 {
	from, length := s.Feet(), c.route.path.Beyond
	for _, w := range c.Path() {
		from, length = w.At, length+w.At.Dist(from)
	}
	if c.route.path.Beyond > 0 {
		return length
	}
	return length + from.Dist(c.Leader.State.Feet())
}

// cornering returns the most speed from which it can still take the coming corners.
func (c *Companion) cornering(s *movement.State) float64 {
	walk, ahead := &c.rules.Walk, c.Path()
	grip := min(walk.Braking, walk.Acceleration, float64(walk.Acceleration*walk.Turning))
	from, distance, most := s.Feet(), 0.0, math.Inf(1)
	for i := 0; i < min(len(ahead), 12) && ahead[i].Way == nav.Walk; i++ {
		in := ahead[i].At.Sub(from).Flatten(s.Up())
		from, distance = ahead[i].At, distance+in.Len()
		through := 0.5 // m/s, at the end of the path or before a leap
		if i+1 < len(ahead) && ahead[i+1].Way == nav.Walk {
			// This much sideways speed swings it less than half a radius wide.
			turn := ahead[i+1].At.Sub(from).Flatten(s.Up()).Unit().Dist(in.Unit())
			through = min(math.Sqrt(grip*c.rules.Body.Radius), c.rules.Body.Radius/c.dt) / max(turn, 0.01)
		}
		left := max(0, distance-float64(s.OwnVelocity().Len()*c.dt/2)) // its present speed carries it on for part of the tick
		most = min(most, math.Sqrt(float64(through*through)+float64(grip*left)), max(through, left/c.dt))
	}
	return most
}

// Distances from the leader, in metres, for a body of the default size or smaller.
const (
	heel      = 2.0 // it follows at this
	stopAt    = 2.3 // and rests within this
	startAt   = 3.2 // until the gap has grown to this
	crowded   = 0.8 // nearer, it makes room
	sprintGap = 5.0
)

// scale stretches those distances for a larger body.
func (c *Companion) scale() float64 { return max(1, c.rules.Body.Radius/0.6) }

// pace returns the speed at which to close a gap, so that it settles at heel without overshooting.
func (c *Companion) pace(s *movement.State, left float64) float64 {
	walk, leader := &c.rules.Walk, &c.Leader.State
	gap, away := left-float64(heel*c.scale()), 0.0
	if leader.OwnVelocity().Dot(leader.Feet().Sub(s.Feet())) > 0 {
		away = leader.OwnVelocity().Flatten(leader.Up()).Len()
	}
	speed := away + min(float64(3*gap), math.Sqrt(float64(walk.Braking*max(gap, 0))))
	if !c.near(s, stopAt) {
		speed = max(speed, walk.Speed/4)
	}
	if left < sprintGap*c.scale() && away <= walk.Speed+0.01 && !s.Tags().Has(movement.TagSprinting) {
		speed = min(speed, walk.Speed)
	}
	return geom.Clamp(speed, 0, max(walk.Speed, walk.SprintSpeed))
}

// near reports whether the leader is within a distance, and in sight.
func (c *Companion) near(s *movement.State, distance float64) bool {
	own, other := s.Capsule(), c.Leader.State.Capsule()
	return s.Feet().Dist(c.Leader.State.Feet()) <= distance*c.scale() && (c.clear(own.A, other.A) || c.clear(own.B, other.B))
}

// rests reports whether it should stand. It stops nearer than it starts, so it never dithers.
func (c *Companion) rests(s *movement.State) bool {
	leader := &c.Leader.State
	if c.Doing == Resting || c.Doing == Yielding {
		return c.near(s, startAt) && (leader.Mode() != movement.Walking || c.together(s))
	}
	if s.Mode() != movement.Walking || leader.OwnVelocity().Flatten(leader.Up()).Len() > 0.2 || !c.together(s) {
		return false
	}
	// It does not leap on to a perch that the leader takes up, when it is near enough already.
	ahead := c.Path()
	perch := len(ahead) > 0 && ahead[0].Way != nav.Walk && ahead[0].At.Dist(leader.Feet()) < 1.2*c.scale()
	if !c.near(s, stopAt) && (!perch || !c.near(s, startAt-0.1)) {
		return false
	}
	c.route.drop()
	c.route.noWay, c.trail.joined, c.stuck.times, c.leap = false, false, 0, leap{}
	return true
}

// together reports whether no moving deck will take one of the two away from the other.
func (c *Companion) together(s *movement.State) bool { return c.deckOf(s) == c.deckOf(&c.Leader.State) }

// room is where it steps aside to.
type room struct {
	to        nav.Based
	notBefore float64
}

// makeRoom stands still, unless the leader has stopped on top of it.
func (c *Companion) makeRoom(s *movement.State) movement.Command {
	leader := &c.Leader.State
	if c.Doing != Yielding {
		c.Doing = Resting
	}
	if gap := s.Feet().Dist(leader.Feet()); c.now >= c.room.notBefore {
		c.Doing = Resting
		if gap < crowded*c.scale() && leader.OwnVelocity().Len() < 0.2 {
			c.stepAside(s, gap)
		}
	}
	if c.Doing == Yielding {
		if left := c.at(&c.room.to, "destination").Sub(s.Feet()).Flatten(s.Up()); left.Len() > 0.05 {
			return nav.Toward(c.settings(), s, left.Scale(min(8, 1/c.dt)).Limit(c.rules.Walk.Speed/2))
		}
		c.Doing = Resting
	}
	// A belt would carry it off, and it would walk back, and so on.
	if ground, _ := s.Ground(); c.deckOf(s) == (collision.Handle{}) && leader.Velocity() == (geom.Vec{}) && ground.Solid != (collision.Handle{}) {
		return c.across(s, geom.Vec{})
	}
	return movement.Command{}
}

func (c *Companion) stepAside(s *movement.State, gap float64) {
	c.room.notBefore = c.now + 1
	leader := c.Leader.State.Feet()
	away := s.Feet().Sub(leader).Flatten(s.Up()).UnitOr(c.Leader.State.Facing().Neg())
	for _, degrees := range compass {
		in := c.input()
		there := c.stroll(&in, *s, geom.Turn(s.Up(), degrees).Apply(away), float64(1.5*c.scale())-gap, c.rules.Body.Radius/3)
		ground, _ := there.Ground()
		place := nav.On(in.World, ground.Solid, there.Feet(), in.End)
		if d := c.at(&place, "destination").Dist(leader); d > gap+0.05 {
			if c.Doing, c.room.to, gap = Yielding, place, d; gap > (crowded+0.2)*c.scale() {
				return
			}
		}
	}
}

// compass is eight turns, the smallest first.
var compass = [...]float64{0, 45, -45, 90, -90, 135, -135, 180}

// stroll walks a copy of a character one way in strides, for as far as it stays firmly on the ground.
func (c *Companion) stroll(in *movement.Input, s movement.State, way geom.Vec, distance, stride float64) movement.State {
	command, speed := movement.Command{Stick: s.StickToward(way)}, max(c.rules.Walk.Speed, 0.1)
	firm, firmAt := s, in.End
	for n, gone := 0, 0.0; gone < distance && n < 40; n++ {
		before := s.Feet()
		if !c.trial.Step(c.controller, in, &s, command, min(stride/speed, 0.25)) || s.Mode() != movement.Walking || s.Feet() == before {
			break
		}
		gone += s.Feet().Dist(before)
		if ground, _ := s.Ground(); !ground.Edge {
			firm, firmAt = s, in.End
		}
	}
	in.End = firmAt
	return firm
}
