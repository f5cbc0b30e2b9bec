package reach

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/traverse"
	"example.com/footfall/movement"
)

// A walk holds the controls one way, with no timing, until it has gone some length or come to another solid.
// If it falls, it goes on until it lands.
type walk struct {
	way     geom.Vec
	length  float64
	rise    float64
	buttons movement.Buttons
	// letsGo drops straight down from an edge, where holding on would carry it further.
	letsGo bool
}

// A walkResult is what came of a walk.
type walkResult struct {
	walk walk
	arrival
	moves Moves
	// arrived is false if the character died, or never came to anything that holds it.
	arrived bool
	// reversible is whether it only walked, so that it could walk back.
	reversible bool
	stalled    bool
	fell       bool
	// overVoid is whether it fell where there is nothing to land on.
	overVoid bool
}

func (w walk) play(p *pilot, m *moment) { w.take(p, m) }

func (w walk) take(p *pilot, m *moment) *walkResult {
	const longest = 8 // s
	result := &walkResult{walk: w, reversible: true}
	start, mode := p.pointOf(m), m.BaseMode()
	p.used = 0
	slowTicks := 0
	overrun := 0.0 // m
	for tick := range p.ticks(longest) {
		before := m.Feet()
		alive := p.step(m, w.command(p, m))
		startsToFall := m.isFalling() && !result.fell
		result.fell = result.fell || m.isFalling() || !alive
		result.overVoid = startsToFall && !p.mayLand(m, start.solid)
		if !alive || result.overVoid {
			return result
		}
		moved := m.Feet().Sub(before)
		climbableDrop := p.settings.Walk.StepHeight + moved.Flatten(m.Up()).Len()
		if m.BaseMode() != mode || -moved.Dot(m.Up()) > climbableDrop {
			result.reversible = false
		}
		if p.bounced {
			break
		}
		if !m.isHeld() {
			continue
		}
		slowTicks++
		if p.isUnderWay(m, moved) {
			slowTicks = 0
		}
		// A character that accelerates slowly gets a second to show that it is moving.
		result.stalled = slowTicks > p.ticks(0.12) && (tick > p.ticks(1) || moved.Len() < 1e-4)
		now := p.pointOf(m)
		isDone := !result.reversible || now.solid != start.solid || now.local.Dist(start.local) >= w.length
		if isDone && w.isCrossingLip(m) && overrun < 1.5*p.settings.Body.Radius {
			overrun += moved.Len()
		} else if isDone {
			break
		}
		if result.stalled {
			break
		}
	}
	result.arrived = m.isHeld() || p.bounced
	result.arrival = p.arrive(m)
	result.moves = p.used
	if w.buttons == movement.Crouch {
		result.moves |= Crouch
	}
	if result.moves != 0 || p.carrierOf(result.Point) != p.carrierOf(start) {
		result.reversible = false
	}
	return result
}

// isCrossingLip reports whether the character is on its way over an edge. The round foot can stand there,
// but a state that is saved there is about to fall, or to be on the ground beyond.
func (w *walk) isCrossingLip(m *moment) bool {
	ground, standing := m.Ground()
	return standing && ground.Edge && math.Abs(ground.Normal.Dot(w.way)) > 0.05
}

func (w *walk) command(p *pilot, m *moment) (c movement.Command) {
	if w.way != (geom.Vec{}) && (!w.letsGo || !m.isFalling()) {
		c = p.steer(m, w.way.Flatten(m.Up()).Unit().Scale(p.paceOf(m)), false)
	}
	c.Rise = w.rise
	c.Buttons = w.buttons
	return c
}

// paceOf returns the speed to walk at. On still ground that is slow enough to stop within a cell,
// or the states that were saved near a rim would all slide off it.
func (p *pilot) paceOf(m *moment) float64 {
	top := p.topSpeed(false)
	if !m.isStanding() || traverse.Carried(&m.State) != (geom.Vec{}) {
		return 2 * top
	}
	return max(traverse.StoppingSpeed(p.brakingOf(m), p.cellSize), top/4)
}

// isUnderWay reports whether a character is getting anywhere, given how it moved in the last tick.
func (p *pilot) isUnderWay(m *moment, moved geom.Vec) bool {
	top := p.topSpeed(false)
	return m.OwnVelocity().Len() > 0.1*top && float64(moved.Len()*p.rate) > 0.05*top
}

// mayLand is false if a character that has walked off a solid can only fall out of the level, which need not be played.
func (p *pilot) mayLand(m *moment, from int) bool {
	if !p.uniform || !p.isFlatBox(from) || p.isSpring(from) {
		return true
	}
	feet := m.Feet()
	depth := feet.Dot(p.up) - p.floor
	seconds := traverse.FlightTime(&p.settings, 0, -depth)
	if seconds >= traverse.LongestFlight {
		return true
	}
	speed := max(m.Velocity().Len(), p.topSpeed(false))
	shaft := geom.Span(feet, feet.AddScaled(p.up, -depth)).Grow(float64(speed*seconds) + p.settings.Body.Height)
	return !p.isAloneIn(shaft, from)
}

// hasGapAhead reports whether what stops a character is above the height of a crouch.
func (p *pilot) hasGapAhead(m *moment, way geom.Vec) bool {
	chest := m.Feet().AddScaled(m.Up(), float64(0.8*p.settings.Stance.CrouchHeight))
	_, walled := p.beginQuery(m.tick).Ray(chest, way.Scale(2*p.cellSize), nil)
	return !walled
}

// straightWays is how many of a character's ways lie along the grid. Any others are diagonals.
const straightWays = 4

// ways returns the level directions that are worth walking in.
func (t *terrain) ways(m *moment) []geom.Vec {
	if t.level.Planar {
		return []geom.Vec{m.Forward(), m.Forward().Neg()}
	}
	one := geom.Vec{X: 1}.Flatten(m.Up()).UnitOr(m.Up().Perpendicular())
	other := one.Cross(m.Up())
	ways := append(make([]geom.Vec, 0, 2*straightWays), one, other, one.Neg(), other.Neg())
	for i := range straightWays {
		ways = append(ways, ways[i].Add(ways[(i+1)%straightWays]).Unit())
	}
	return ways
}
