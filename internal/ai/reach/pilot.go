package reach

import (
	"cmp"
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/traverse"
	"example.com/footfall/movement"
)

// A moment is a character at a tick.
type moment struct {
	movement.State
	tick int64
}

// isHeld reports whether something holds the character up: the ground, a ladder or water.
func (m *moment) isHeld() bool {
	mode := m.BaseMode()
	return mode == movement.Walking || mode == movement.Swimming || mode == movement.Climbing && !m.HoldsLedge()
}

func (m *moment) isStanding() bool { return m.BaseMode() == movement.Walking }

func (m *moment) isFalling() bool { return m.BaseMode() == movement.Falling }

// An action is some play that takes one moment to another. From the same moment it always does the same.
type action interface {
	play(p *pilot, m *moment)
}

// A pilot plays the real controller. Each worker has its own.
type pilot struct {
	*terrain
	world *engine.World
	// A mantle takes no press, so to try a route without one the pilot plays in a second world, which has it turned off.
	worldWithoutMantle *engine.World
	skipsMantles       bool

	steps int64
	// used is the moves made since it was last cleared, and bounced is whether the latest step met a spring.
	used    Moves
	bounced bool
	// These, if set, are told of each step.
	log  *[]movement.Command
	path *[]geom.Vec

	// The rest is kept only to save work.
	out      movement.Output
	query    collision.Query
	contacts []collision.Contact
	runUps   map[gait]*runUp
	openness map[cellKey]bool
}

func newPilot(t *terrain, q Question) *pilot {
	ticking := engine.DefaultTicking()
	ticking.Rate = t.rate
	p := &pilot{terrain: t, runUps: map[gait]*runUp{}, openness: map[cellKey]bool{}}
	p.world = engine.NewWorld(t.level, q.NewController(), ticking)
	if t.settings.Mantle.Height > 0 {
		controller := q.NewController()
		controller.Settings.Mantle.Height = 0
		p.worldWithoutMantle = engine.NewWorld(t.level, controller, ticking)
	}
	return p
}

func (p *pilot) spawn() moment {
	character := p.world.Spawn(nil)
	p.world.Remove(character)
	return moment{State: character.State}
}

var moveOfEvent = map[movement.EventKind]Moves{
	movement.Jumped:       Jump,
	movement.DoubleJumped: DoubleJump,
	movement.Dashed:       Dash,
	movement.WallJumped:   WallJump,
	movement.Mantled:      Mantle,
	movement.LadderCaught: Climb,
	movement.Splashed:     Swim,
}

// step takes one tick, and reports whether the character is still in the level and unhurt.
func (p *pilot) step(m *moment, c movement.Command) (alive bool) {
	c.Stick = movement.Stick{Right: thousandths(c.Stick.Right), Forward: thousandths(c.Stick.Forward)}
	world := p.world
	if p.skipsMantles {
		world = p.worldWithoutMantle
	}
	teleports := m.Cuts()
	m.tick++
	p.steps++
	world.Replay(&m.State, c, m.tick, nil, &p.out)
	if p.log != nil {
		*p.log = append(*p.log, c)
	}
	if p.path != nil {
		*p.path = append(*p.path, m.Feet())
	}
	p.bounced = false
	for i := range p.out.Events {
		kind := p.out.Events[i].Kind
		p.used |= moveOfEvent[kind]
		p.bounced = p.bounced || kind == movement.Bounced
	}
	fellOut := p.uniform && m.Feet().Dot(p.up) < p.floor-p.settings.Body.Height
	return m.Cuts() == teleports && !fellOut && !traverse.Crushed(&p.out)
}

// thousandths keeps three decimals, so that a proof's script can hold each command exactly. Adding zero turns -0 into 0.
func thousandths(x float64) float64 { return math.Trunc(float64(x*1000))/1000 + 0 }

// pointOf returns where the feet are, on the solid that they stand on.
func (p *pilot) pointOf(m *moment) Point {
	solid := noSolid
	if ground, standing := m.Ground(); standing {
		solid = p.world.Index(ground.Solid)
	}
	return p.pointOn(solid, m.Feet(), p.timeOf(m.tick))
}

func (p *pilot) footingOf(m *moment) footing {
	f := footing{Point: p.pointOf(m)}
	ground, standing := m.Ground()
	if !standing {
		return f
	}
	f.normal = ground.Normal
	if ground.Edge {
		f.normal = m.Up()
	}
	if f.mover != nil {
		f.normal = f.mover.PoseAt(p.timeOf(m.tick)).Rotation.Inverse().Apply(f.normal)
	}
	return f
}

// steer returns the command that asks for a level velocity. It leans against any error, as a player on ice does.
func (p *pilot) steer(m *moment, velocity geom.Vec, sprints bool) (c movement.Command) {
	const lean = 0.5
	top := p.topSpeed(sprints)
	velocity = velocity.Flatten(m.Up())
	own := m.OwnVelocity().Flatten(m.Up())
	if velocity.Len() >= top {
		// It wants all the speed that it can get, so only its drift to the side is an error.
		own = own.Flatten(velocity.Unit()).Add(velocity.Limit(top))
		velocity = velocity.Limit(top)
	}
	c.Stick = m.StickToward(velocity.AddScaled(velocity.Sub(own), lean).Scale(1 / top))
	if sprints {
		c.Buttons = movement.Sprint
	}
	return c
}

// holdAt takes one tick of steering to a point and stopping there.
func (p *pilot) holdAt(m *moment, at Point) (still, alive bool) {
	const urgency = 4      // /s
	const stillSpeed = 0.2 // m/s
	offset := at.At(p.timeOf(m.tick)).Sub(m.Feet()).Flatten(m.Up())
	isThere := offset.Len() < p.settings.Body.Radius/2
	if isThere {
		offset = geom.Vec{}
	}
	velocity := offset.Scale(urgency).Limit(traverse.StoppingSpeed(p.brakingOf(m), offset.Len()))
	command := p.steer(m, velocity, false)
	still = isThere && m.OwnVelocity().Len() < stillSpeed
	onBelt := at.mover == nil && traverse.Carried(&m.State).Len() > 0.01
	if still && !onBelt {
		command = movement.Command{}
	}
	return still, p.step(m, command)
}

// brakingOf returns how quickly a character can slow down on the ground that it has now.
func (p *pilot) brakingOf(m *moment) float64 {
	const weakest = 1 // m/s², since it can also steer against its speed
	braking := p.settings.Walk.Braking
	if ground, standing := m.Ground(); standing {
		braking *= cmp.Or(p.world.Solids().Solid(ground.Solid).Grip, 1)
	}
	return max(braking, weakest)
}

// stopAt steers to a point until the character is still there, or some seconds have gone by.
// It reports whether the character stayed on the ground.
func (p *pilot) stopAt(m *moment, at Point, seconds float64) bool {
	for range p.ticks(seconds) {
		still, alive := p.holdAt(m, at)
		if !alive || !m.isStanding() {
			return false
		}
		if still {
			break
		}
	}
	return true
}

// beginQuery readies the pilot's query for the level as it is at a tick.
func (p *pilot) beginQuery(tick int64) *collision.Query {
	p.query.Begin(p.world.Solids(), p.timeOf(tick))
	return &p.query
}

// hasZone reports whether a zone of any of some kinds may reach into a box.
func (p *pilot) hasZone(box geom.Bounds, kinds ...collision.ZoneKind) bool {
	var room [4]*collision.Zone
	return slices.ContainsFunc(kinds, func(kind collision.ZoneKind) bool {
		return len(p.world.Solids().ZonesAround(room[:0], kind, box)) > 0
	})
}

// isAloneIn reports whether nothing but one solid could affect a character in a box.
func (p *pilot) isAloneIn(box geom.Bounds, solid int) bool {
	for handle := range p.world.Solids().Around(box) {
		if handle != p.handles[solid] {
			return false
		}
	}
	return !p.hasZone(box, collision.Ladder, collision.Water, collision.Hazard)
}
