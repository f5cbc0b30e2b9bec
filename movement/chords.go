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

// chords is how a step is cut up, so that a slow tick rate takes the path of an ordinary one.
type chords struct {
	count, done float64
	seconds     float64 // of each
}

func (b *Body) cutIntoChords() {
	b.chords = chords{count: 1, seconds: b.dt}
	if b.dt > 1.5/chordRate && !b.faults.EulerIntegration {
		b.chords.count = min(math.Round(b.dt*chordRate), maxChords)
		b.chords.seconds /= b.chords.count
	}
}

// sense lets the abilities look at the world before a chord.
func (b *Body) sense() {
	b.limits = limits{}
	b.setDroppingAll(false)
	if !b.needsSenses() {
		return
	}
	b.span = b.chords.seconds
	for _, sense := range b.c.senses {
		sense.Move(b)
	}
	b.span = b.dt
}

func (b *Body) needsSenses() bool {
	var bits uint64 // of all the switches together, which is quicker than a test of each
	for _, setting := range b.c.switches {
		bits |= math.Float64bits(*setting)
	}
	return bits != 0 || b.c.alwaysSenses || b.hasZones() || b.s.mode > Falling || b.s.variant != 0
}

// moveInChords spends the step one chord at a time, each in whatever mode the character is then in.
func (b *Body) moveInChords() {
	for c := &b.chords; c.done < c.count; c.done++ {
		if c.done > 0 {
			if b.hasZones() && b.crossZones() {
				return
			}
			b.shiftFree() // as a new step would, or the small cuts that curves allow would add up
			b.sense()
		}
		b.span = c.seconds
		b.c.rules(b.s.mode).Mover.Move(b)
	}
}

// walkOrFall takes one chord. It is both the Walking and the Falling mode, as a chord may hold some of each.
func (b *Body) walkOrFall() {
	s, dt := b.s, b.span
	if b.bounce > 0 {
		b.springOff()
	}
	if jumped := b.tryJump(); jumped || b.chords.done > 0 { // the mode or the headroom may have changed
		b.changeStance()
	}
	if s.mode == Walking {
		b.walk(dt)
		if b.bounce > 0 {
			b.springOff()
		}
		return
	}
	drift := b.drift()
	b.fall(dt)
	if left := b.chords.count - b.chords.done - 1; s.mode == Walking && left > 0 {
		b.joinBase(drift, float64(dt*left))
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
