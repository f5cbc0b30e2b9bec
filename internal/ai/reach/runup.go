package reach

import (
	"iter"
	"slices"
)

// A runUp is a course's run played with no press. Every technique on the course takes off from one of its moments.
type runUp struct {
	moments []moment // empty until it has been played
	// lastHeld is the last tick on the ground. Any after it are in the grace after a ledge.
	lastHeld int
	// lastMoving is the last tick before the character stood against a wall, or else lastHeld or just before it.
	lastMoving int
	// These are the greatest height of the feet, and their greatest speed upward.
	highest, fastestRise float64
}

// A gait is all of a technique that changes its run-up.
type gait struct{ sprints, isPaced bool }

// forgetRunUps is for the start of another course.
func (p *pilot) forgetRunUps() {
	for _, r := range p.runUps {
		r.moments = r.moments[:0]
	}
}

// runUpOf returns the run-up of a leap on the course that was last lined up.
func (p *pilot) runUpOf(l *leap, ready *moment) *runUp {
	key := gait{l.has(Sprint), l.style == paced}
	r := p.runUps[key]
	if r == nil {
		r = &runUp{}
		p.runUps[key] = r
	}
	if len(r.moments) == 0 {
		r.play(p, l, *ready)
	}
	return r
}

func (r *runUp) play(p *pilot, l *leap, m moment) {
	const longest = 8        // s
	const stalledSpeed = 0.1 // m/s
	*r = runUp{moments: append(r.moments, m), highest: m.Feet().Dot(p.up)}
	if !m.isStanding() {
		return
	}
	stalledTicks := 0
	for tick := 1; tick < p.ticks(longest) && stalledTicks <= p.ticks(LongestWindow); tick++ {
		before := m.Feet()
		if !p.step(&m, l.runCommand(p, &m)) || p.bounced {
			break
		}
		r.moments = append(r.moments, m)
		r.highest = max(r.highest, m.Feet().Dot(p.up))
		r.fastestRise = max(r.fastestRise, m.Velocity().Dot(p.up))
		if m.isStanding() {
			r.lastHeld = tick
		} else if tick > r.lastHeld+p.ticks(p.settings.Jump.Coyote) {
			break
		}
		if float64(m.Feet().Dist(before)*p.rate) < stalledSpeed {
			stalledTicks++
		}
	}
	end := r.moments[r.lastHeld].Feet()
	for tick := range slices.Backward(r.moments[:r.lastHeld+1]) {
		r.lastMoving = tick
		if r.moments[tick].Feet().Dist(end) >= p.settings.Body.Radius/2 {
			break
		}
	}
}

// pressesApart is the time between the presses that are tried first.
const pressesApart = 0.1 // s

// presses yields the ticks to try a press at: the very last, and then further and further back. It skips as many
// as it can without stepping over a window that is wider than some ticks.
func (r *runUp) presses(t *terrain, toBeat int) iter.Seq[int] {
	const furthestBack = 0.9 // s
	inGrace, onGround := t.ticks(pressesApart/2), t.ticks(pressesApart)
	earliest := max(r.lastMoving-t.ticks(furthestBack), 0)
	return func(yield func(int) bool) {
		press := len(r.moments) - 1
		if toBeat >= onGround {
			press = max(press-toBeat, 0)
		}
		for yield(press) && press > earliest {
			switch {
			case toBeat >= onGround:
				press -= toBeat + 1
			case press > r.lastHeld:
				press = max(press-inGrace, r.lastHeld)
			case press > r.lastMoving: // against a wall, one press is as good as another
				press = r.lastMoving
			default:
				press -= onGround
			}
			press = max(press, 0)
		}
	}
}
