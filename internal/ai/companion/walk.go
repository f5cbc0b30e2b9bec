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
	for r.next < r.path.Count && r.path.Points[r.next].Way == nav.Walk && c.hasPassed(s, r.path.Points[r.next-1].At, r.path.Points[r.next].At) {
		r.next++
	}
	ahead := c.Path()
	switch {
	case len(ahead) == 0:
		return c.withoutPath(s)
	case ahead[0].Way != nav.Walk:
		return c.awaitLeap(s)
	case c.leapEarly(s), c.hopIfStalled(s):
		return c.steerLeap(s)
	}
	behind := &r.path.Points[r.next-1]
	if s.BaseMode() == movement.Walking && distanceToSegment(s.Feet(), behind.At, ahead[0].At) > c.strayLimit() {
		r.drop()
		return c.withoutPath(s)
	}
	c.Doing = OnPath
	heading := ahead[0].At.Sub(s.Feet()).Flatten(s.Up())
	command := c.overGround(s, heading.Unit().Scale(min(c.followSpeed(s, c.lengthLeft(s)), c.corneringSpeed(s))))
	if ahead[0].Low || behind.Low || len(ahead) > 1 && ahead[1].Low && heading.Len() < 2*c.rules.Body.Radius {
		command.Buttons |= movement.Crouch
	}
	return command
}

// overGround asks for a velocity over the static world, whatever a belt or a turntable adds.
func (c *Companion) overGround(s *movement.State, velocity geom.Vec) movement.Command {
	return nav.TowardOverGround(c.settings(), s, velocity)
}

// hasPassed reports whether it has reached the end of a stretch, or gone just by it.
func (c *Companion) hasPassed(s *movement.State, from, to geom.Vec) bool {
	radius := c.rules.Body.Radius
	remaining := to.Sub(s.Feet())
	horizontal := remaining.Flatten(s.Up())
	stride := float64(s.Velocity().Len() * c.dt)
	if math.Abs(remaining.Dot(s.Up())) > radius+c.rules.Walk.StepHeight {
		return false
	}
	return horizontal.Len() < max(radius/3, stride/2) || horizontal.Dot(to.Sub(from)) < 0 && horizontal.Len() < radius+stride
}

// lengthLeft returns how far it has to go along its path to reach the leader.
func (c *Companion) lengthLeft(s *movement.State) float64 {
	from := s.Feet()
	length := c.route.path.Beyond
	for _, w := range c.Path() {
		length += w.At.Dist(from)
		from = w.At
	}
	if c.route.path.Beyond > 0 {
		return length
	}
	return length + from.Dist(c.Leader.State.Feet())
}

// corneringSpeed returns the highest speed from which it can still take the coming corners.
func (c *Companion) corneringSpeed(s *movement.State) float64 {
	walk := &c.rules.Walk
	ahead := c.Path()
	grip := min(walk.Braking, walk.Acceleration, float64(walk.Acceleration*walk.Turning))
	from := s.Feet()
	distance := 0.0
	limit := math.Inf(1)
	for i := 0; i < min(len(ahead), 12) && ahead[i].Way == nav.Walk; i++ {
		stretch := ahead[i].At.Sub(from).Flatten(s.Up())
		from = ahead[i].At
		distance += stretch.Len()
		cornerSpeed := 0.5 // m/s, at the end of the path or before a leap
		if i+1 < len(ahead) && ahead[i+1].Way == nav.Walk {
			// This much sideways speed swings it less than half a radius wide.
			turn := ahead[i+1].At.Sub(from).Flatten(s.Up()).Unit().Dist(stretch.Unit())
			cornerSpeed = min(math.Sqrt(grip*c.rules.Body.Radius), c.rules.Body.Radius/c.dt) / max(turn, 0.01)
		}
		remaining := max(0, distance-float64(s.OwnVelocity().Len()*c.dt/2)) // its present speed carries it on for part of the tick
		limit = min(limit, math.Sqrt(float64(cornerSpeed*cornerSpeed)+float64(grip*remaining)), max(cornerSpeed, remaining/c.dt))
	}
	return limit
}

// Distances from the leader, in metres, for a body of the default size or smaller.
const (
	followAt  = 2.0 // it follows at this
	stopAt    = 2.3 // and rests within this
	startAt   = 3.2 // until the gap has grown to this
	crowded   = 0.8 // nearer, it makes room
	sprintGap = 5.0 // further, it may sprint
)

// distanceScale stretches those distances for a larger body.
func (c *Companion) distanceScale() float64 { return max(1, c.rules.Body.Radius/0.6) }

// followSpeed returns the speed at which to close a gap, so that it settles behind the leader without overshooting.
func (c *Companion) followSpeed(s *movement.State, remaining float64) float64 {
	walk := &c.rules.Walk
	leader := &c.Leader.State
	gap := remaining - float64(followAt*c.distanceScale())
	away := 0.0 // the speed of a leader who is leaving
	if leader.OwnVelocity().Dot(leader.Feet().Sub(s.Feet())) > 0 {
		away = leader.OwnVelocity().Flatten(leader.Up()).Len()
	}
	speed := away + min(float64(3*gap), math.Sqrt(float64(walk.Braking*max(gap, 0))))
	if !c.seesLeaderWithin(s, stopAt) {
		speed = max(speed, walk.Speed/4)
	}
	if remaining < sprintGap*c.distanceScale() && away <= walk.Speed+0.01 && !s.Tags().Has(movement.TagSprinting) {
		speed = min(speed, walk.Speed)
	}
	return geom.Clamp(speed, 0, max(walk.Speed, walk.SprintSpeed))
}

// seesLeaderWithin reports whether the leader is within a distance, and in sight.
func (c *Companion) seesLeaderWithin(s *movement.State, distance float64) bool {
	own, other := s.Capsule(), c.Leader.State.Capsule()
	return s.Feet().Dist(c.Leader.State.Feet()) <= distance*c.distanceScale() && (c.lineIsClear(own.A, other.A) || c.lineIsClear(own.B, other.B))
}

// shouldRest reports whether it should stand. It stops nearer than it starts, so it never dithers.
func (c *Companion) shouldRest(s *movement.State) bool {
	leader := &c.Leader.State
	if c.Doing == Resting || c.Doing == Yielding {
		return c.seesLeaderWithin(s, startAt) && (leader.BaseMode() != movement.Walking || c.sharesDeck(s))
	}
	if s.BaseMode() != movement.Walking || leader.OwnVelocity().Flatten(leader.Up()).Len() > 0.2 || !c.sharesDeck(s) {
		return false
	}
	// It does not leap on to a perch that the leader takes up, when it is near enough already.
	ahead := c.Path()
	perch := len(ahead) > 0 && ahead[0].Way != nav.Walk && ahead[0].At.Dist(leader.Feet()) < 1.2*c.distanceScale()
	if !c.seesLeaderWithin(s, stopAt) && (!perch || !c.seesLeaderWithin(s, startAt-0.1)) {
		return false
	}
	c.route.drop()
	c.route.noWay = false
	c.trail.joined = false
	c.stuck.blocksInRow = 0
	c.leap = leap{}
	return true
}

// sharesDeck reports whether both are on one deck or on none, so that nothing carries them apart.
func (c *Companion) sharesDeck(s *movement.State) bool {
	return c.deckOf(s) == c.deckOf(&c.Leader.State)
}

// room is where it steps aside to, to make room for the leader.
type room struct {
	to       nav.Based
	nextLook float64 // the earliest time at which it picks another place
}

// makeRoom stands still, unless the leader has stopped on top of it.
func (c *Companion) makeRoom(s *movement.State) movement.Command {
	leader := &c.Leader.State
	if c.Doing != Yielding {
		c.Doing = Resting
	}
	if c.now >= c.room.nextLook {
		c.Doing = Resting
		gap := s.Feet().Dist(leader.Feet())
		if gap < crowded*c.distanceScale() && leader.OwnVelocity().Len() < 0.2 {
			c.stepAside(s, gap)
		}
	}
	if c.Doing == Yielding {
		if remaining := c.positionOf(&c.room.to, destinationKept).Sub(s.Feet()).Flatten(s.Up()); remaining.Len() > 0.05 {
			return nav.Toward(c.settings(), s, remaining.Scale(min(8, 1/c.dt)).Limit(c.rules.Walk.Speed/2))
		}
		c.Doing = Resting
	}
	// On a belt it walks on the spot. Otherwise it would be carried off and walk back, over and over.
	ground, _ := s.Ground()
	if !c.onDeck(s) && leader.Velocity() == (geom.Vec{}) && ground.Solid != (collision.Handle{}) {
		return c.overGround(s, geom.Vec{})
	}
	return movement.Command{}
}

func (c *Companion) stepAside(s *movement.State, gap float64) {
	c.room.nextLook = c.now + 1
	leader := c.Leader.State.Feet()
	away := s.Feet().Sub(leader).Flatten(s.Up()).UnitOr(c.Leader.State.Facing().Neg())
	for _, degrees := range compass {
		in := c.trialInput()
		there := c.trialWalk(&in, *s, geom.Turn(s.Up(), degrees).Apply(away), float64(1.5*c.distanceScale())-gap, c.rules.Body.Radius/3)
		ground, _ := there.Ground()
		place := nav.On(in.World, ground.Solid, there.Feet(), in.End)
		if d := c.positionOf(&place, destinationKept).Dist(leader); d > gap+0.05 {
			c.Doing = Yielding
			c.room.to = place
			gap = d
			if gap > (crowded+0.2)*c.distanceScale() {
				return
			}
		}
	}
}

// compass is eight turns, the smallest first.
var compass = [...]float64{0, 45, -45, 90, -90, 135, -135, 180}

// trialWalk walks a copy of a character one way in strides, for as far as it stays firmly on the ground.
func (c *Companion) trialWalk(in *movement.Input, s movement.State, direction geom.Vec, distance, stride float64) movement.State {
	const mostStrides = 40
	command := movement.Command{Stick: s.StickToward(direction)}
	speed := max(c.rules.Walk.Speed, 0.1)
	firm, firmAt := s, in.End
	gone := 0.0
	for n := 0; gone < distance && n < mostStrides; n++ {
		before := s.Feet()
		if !c.trial.Step(c.controller, in, &s, command, min(stride/speed, 0.25)) || s.BaseMode() != movement.Walking || s.Feet() == before {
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
