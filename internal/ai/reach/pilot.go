package reach

import (
	"math"
	"sync"
	"sync/atomic"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/panics"
	"example.com/footfall/movement"
)

// A moment is a character at a tick.
type moment struct {
	movement.State
	tick int64
}

// An action is some play that takes one moment to another. From the same moment it always does the same.
type action interface {
	play(p *pilot, m *moment) bool
}

// A pilot plays the real controller. Each worker has its own.
type pilot struct {
	*terrain
	world *engine.World
	// A mantle takes no press, so to try a route without one the pilot plays in a world that has it turned off.
	mantleless   *engine.World
	skipsMantles bool
	out          movement.Output
	query        collision.Query
	contacts     []collision.Contact
	runUp        []moment

	steps int64
	// used is the moves made since it was last cleared, and bounced whether the latest step met a spring.
	used    Moves
	bounced bool
	// These, if set, are told of each step.
	log  *[]movement.Command
	path *[]geom.Vec
}

func newPilot(t *terrain, q Question) *pilot {
	ticking := engine.DefaultTicking()
	ticking.Rate = t.rate
	p := &pilot{terrain: t, world: engine.NewWorld(t.level, q.NewController(), ticking)}
	if t.settings.Mantle.Height > 0 {
		without := q.NewController()
		without.Settings.Mantle.Height = 0
		p.mantleless = engine.NewWorld(t.level, without, ticking)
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
func (p *pilot) step(m *moment, c movement.Command) bool {
	c.Stick = movement.Stick{Right: thousandths(c.Stick.Right), Forward: thousandths(c.Stick.Forward)}
	world, cuts := p.world, m.Cuts()
	if p.skipsMantles {
		world = p.mantleless
	}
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
	for _, e := range p.out.Events {
		if e.Kind == movement.Crushed {
			return false
		}
		p.used |= moveOfEvent[e.Kind]
		p.bounced = p.bounced || e.Kind == movement.Bounced
	}
	return m.Cuts() == cuts && (!p.uniform || m.Feet().Dot(p.up) > p.floor-p.settings.Body.Height)
}

// thousandths keeps three decimals, so that a proof's script can hold each command exactly. Adding zero turns -0 into 0.
func thousandths(x float64) float64 { return math.Trunc(float64(x*1000))/1000 + 0 }

// isHeld reports whether something holds the character up: the ground, a ladder or water.
func isHeld(m *moment) bool {
	mode := m.BaseMode()
	return mode == movement.Walking || mode == movement.Swimming || mode == movement.Climbing && !m.HoldsLedge()
}

// pointOf returns where the feet are, on the solid that they stand on.
func (p *pilot) pointOf(m *moment) Point {
	solid := noSolid
	if ground, standing := m.Ground(); standing {
		solid = p.world.Index(ground.Solid)
	}
	return p.pointOn(solid, m.Feet(), p.timeOf(m.tick))
}

// steer returns the command that asks for a level velocity over the ground. It leans against any error, as a player on ice does.
func (p *pilot) steer(m *moment, velocity geom.Vec, sprints bool) (c movement.Command) {
	top := p.topSpeed(sprints)
	velocity = velocity.Flatten(m.Up())
	own := m.OwnVelocity().Flatten(m.Up())
	if velocity.Len() >= top { // any speed that it has that way is welcome
		own = own.Flatten(velocity.Unit()).Add(velocity.Limit(top))
		velocity = velocity.Limit(top)
	}
	c.Stick = m.StickToward(velocity.AddScaled(velocity.Sub(own), 0.5).Scale(1 / top))
	if sprints {
		c.Buttons = movement.Sprint
	}
	return c
}

// holdAt steers to a point and stops there. It reports whether the character has survived, and whether it is still.
func (p *pilot) holdAt(m *moment, at Point) (alive, still bool) {
	const urgency = 4 // /s
	offset := at.At(p.timeOf(m.tick)).Sub(m.Feet()).Flatten(m.Up())
	near := offset.Len() < p.settings.Body.Radius/2
	if near {
		offset = geom.Vec{}
	}
	command := p.steer(m, offset.Scale(urgency), false)
	still = near && m.OwnVelocity().Len() < 0.2
	if still && m.Velocity().Dist(m.OwnVelocity()) < 0.01 || still && at.body != nil {
		command = movement.Command{}
	}
	return p.step(m, command), still
}

// comeToRest stops at a point, or on a belt as nearly as it can.
func (p *pilot) comeToRest(m *moment, at Point) bool {
	for range p.ticks(4) {
		alive, still := p.holdAt(m, at)
		if !alive {
			return false
		}
		if still {
			break
		}
	}
	return p.letGo(m)
}

// letGo releases the controls until the character has stopped, and reports whether it stands.
func (p *pilot) letGo(m *moment) bool {
	for range p.ticks(2) {
		if !p.step(m, movement.Command{}) {
			return false
		}
		if m.OwnVelocity().Len() < 1e-6 {
			break
		}
	}
	return m.BaseMode() == movement.Walking
}

// wallBeside returns the way out from a wall that the character touches.
func (p *pilot) wallBeside(m *moment) (away geom.Vec, found bool) {
	p.query.Begin(p.world.Solids(), p.timeOf(m.tick))
	p.contacts = p.query.Contacts(p.contacts[:0], m.Capsule(), p.settings.Wall.Reach)
	for _, c := range p.contacts {
		if math.Abs(c.Normal.Dot(m.Up())) < 0.05 {
			return c.Normal, true
		}
	}
	return geom.Vec{}, false
}

func (p *pilot) isNear(m *moment, kind collision.ZoneKind) bool {
	var room [4]*collision.Zone
	return len(p.world.Solids().ZonesAround(room[:0], kind, m.Capsule().Bounds().Grow(p.cellSize))) > 0
}

// each runs a job for each index, shared among the pilots. A job must change only its own result.
func (s *search) each(count int, job func(p *pilot, index int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	var relay panics.Relay
	for _, p := range s.pilots[:min(len(s.pilots), count)] {
		workers.Go(func() {
			defer relay.Catch()
			for i := int(next.Add(1)) - 1; i < count && s.ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				job(p, i)
				if s.question.Breathe != nil {
					s.question.Breathe()
				}
			}
		})
	}
	workers.Wait()
	relay.Raise()
}
