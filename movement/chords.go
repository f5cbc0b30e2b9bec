package movement

import (
	"math"

	"example.com/footfall/geom"
)

// chordRate is how often, at the least, steering and collision take turns. One straight sweep
// for a whole slow tick could miss a ceiling, and would go on steering into a wall that it had met.
const chordRate = 60 // Hz

// maxChords bounds the parts of one step, whatever its length.
const maxChords = 64

// walkOrFall is both the Walking and the Falling mode, as one step may hold some of each.
// It cuts a long step into chords, so that a slow tick rate takes the path of an ordinary one.
func (b *Body) walkOrFall() {
	s := b.s
	chords, dt := 1.0, b.dt
	if dt > 1.5/chordRate && !b.faults.EulerIntegration {
		chords = min(math.Round(dt*chordRate), maxChords)
		dt /= chords
	}
	for left := chords - 1; left >= 0; left-- {
		first := left == chords-1
		if !first {
			b.shiftFree() // as a new step would, or the small cuts that curves allow would add up
		}
		if jumped := b.tryJump(); jumped || !first { // the mode or the headroom may have changed
			b.changeStance()
		}
		if s.mode == Walking {
			b.walk(dt)
			continue
		}
		drift := b.drift()
		b.fall(dt)
		if s.mode == Walking && left > 0 {
			b.joinBase(drift, float64(dt*left))
		}
	}
}

// drift returns the velocity at which the character has already been carried through this step.
func (b *Body) drift() geom.Vec {
	if b.rode {
		return b.s.carried
	}
	return geom.Vec{}
}

// joinBase carries a character that has just landed for the seconds that are left of the
// step, less the drift that it has had for them already.
func (b *Body) joinBase(drift geom.Vec, seconds float64) {
	b.rode = true
	if move := b.s.carried.Sub(drift).Flatten(b.s.up).Scale(seconds); move.Len() > restingDepth {
		b.walkAside(move)
	}
}
