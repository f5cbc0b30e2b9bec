package reach

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/traverse"
)

// A lineUp is a character that is ready to run a course.
type lineUp struct {
	course course
	start  *cell // where the course's wait begins
	ready  moment
}

// lineUp backs a character away from a take-off, as far as a run could need, and stops it there. If either end of
// the leap moves, it then waits until a run would get to the take-off at the right time.
func (p *pilot) lineUp(c course, t *takeOff) (l lineUp, alive bool) {
	l = lineUp{course: c, start: t.from, ready: t.from.moment}
	if t.from.moment.isStanding() {
		l.backOff(p, t)
	}
	if period := t.period(); period > 0 {
		const toGetGoing = 0.3 // s
		running := l.course.mark.local.Dist(c.via.local)/p.topSpeed(false) + toGetGoing
		early := t.time - running - p.timeOf(l.ready.tick)
		for range p.ticks(early - float64(period*math.Floor(early/period))) {
			if _, alive := p.holdAt(&l.ready, l.course.mark); !alive {
				return l, false
			}
		}
	}
	l.course.wait = int(l.ready.tick - l.start.moment.tick)
	p.forgetRunUps()
	return l, true
}

// backOff stops at the furthest mark that the character gets to safely. If there is none, it stays as it is.
func (l *lineUp) backOff(p *pilot, t *takeOff) {
	starts := []*cell{t.from}
	// The cell may have been saved on its way over the rim, too fast to stop. The one before it is then safe.
	if t.from.parent.region == t.from.region {
		starts = append(starts, t.from.parent)
	}
	line := p.lineBehind(t)
	for _, mark := range [...]Point{line[len(line)-1], line[len(line)/2]} {
		for _, start := range starts {
			m := start.moment
			p.used = 0
			if p.stopAt(&m, mark, p.timeToGo(&m, start.local.Dist(mark.local))) && p.used == 0 {
				l.course.mark = mark
				l.start = start
				l.ready = m
				return
			}
		}
	}
}

// timeToGo returns ample seconds for a character to walk some distance and stop.
func (p *pilot) timeToGo(m *moment, distance float64) float64 {
	const spare = 1 // s
	braking := p.brakingOf(m)
	return distance/p.topSpeed(false) + (m.OwnVelocity().Len()+float64(2*traverse.StoppingSpeed(braking, distance)))/braking + spare
}

// longestRunUp returns the length that a sprinter needs to get up to speed and then run through the longest window.
func (t *terrain) longestRunUp() float64 {
	const mostToAccelerate = 30 // m
	top := t.topSpeed(true)
	toAccelerate := min(top*top/(2*max(t.settings.Walk.Acceleration, 0.1)), mostToAccelerate)
	return toAccelerate + float64(LongestWindow*top) + t.cellSize
}

// lineBehind feels its way back from a take-off along the ground, and returns the points that it passes.
// It stops at a wall, a drop or a hazard.
func (p *pilot) lineBehind(t *takeOff) []Point {
	line := []Point{t.via}
	at, up := t.via.At(t.time), t.from.moment.Up()
	back := p.way(t).Neg()
	stride := float64(p.settings.Body.Radius / 2)
	lift := p.settings.Walk.StepHeight + stride // enough for a step, or for the steepest slope
	p.query.Begin(p.world.Solids(), t.time)
	isInFrame := func(_ collision.Handle, solid *collision.Solid) bool { return solid.Moves() == (t.via.mover != nil) }
	for length := 0.0; length < p.longestRunUp(); length += stride {
		body := p.bodyAt(at, up, t.from.moment.Height(), lift)
		if _, walled := p.query.Cast(body, back.Scale(stride), isFixedWall); walled {
			break
		}
		above := at.AddScaled(back, stride).AddScaled(up, lift)
		ground, met := p.query.Ray(above, up.Scale(-2*lift), isInFrame)
		if !met || !p.mayBeGround(ground.Normal) {
			break
		}
		at = ground.Point
		next := p.pointOn(p.world.Index(ground.Solid), at, t.time)
		isHarmful := p.touchesZone(p.bodyAt(at.AddScaled(back, stride), up, t.from.moment.Height(), 0), collision.Hazard)
		if isHarmful || next.mover != t.via.mover || p.isSpring(next.solid) {
			break
		}
		line = append(line, next)
		if !p.uniform {
			up = ground.Normal
			back = back.Flatten(up).UnitOr(back)
		}
	}
	return line
}

// bodyAt returns the capsule of a character of some height, less some of its legs.
func (t *terrain) bodyAt(feet, up geom.Vec, height, legs float64) collision.Capsule {
	radius := t.settings.Body.Radius
	top := height - radius
	return collision.Capsule{A: feet.AddScaled(up, min(legs+radius, top)), B: feet.AddScaled(up, top), Radius: radius}
}
