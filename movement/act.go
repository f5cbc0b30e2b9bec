package movement

import "example.com/footfall/geom"

// This file holds what a Mover may do to a Body, apart from jumping and turning.

// SetMode switches the mode. Only landing enters [Walking], so asking for that
// gives [Falling], which lands as soon as there is ground.
func (b *Body) SetMode(m Mode) {
	s := b.s
	if m == Walking {
		if s.mode == Walking {
			return
		}
		m = Falling
	}
	s.mode = m
	s.ground = ground{}
	s.climb = 0
	s.slope = geom.Vec{}
}

// SetVelocity replaces the character's own velocity.
func (b *Body) SetVelocity(v geom.Vec) {
	if v.Finite() {
		b.s.velocity = v
	}
}

// SetSprinting says whether the character counts as sprinting. Walking and falling decide that for themselves.
func (b *Body) SetSprinting(sprinting bool) { b.s.sprinting = sprinting }

// Drive replaces steering with a level velocity, for a move that has some seconds
// left to run; call it in every step until then. Meanwhile the character does not
// fall, and it collides as ever. It ends at no more than ordinary speed.
func (b *Body) Drive(velocity geom.Vec, seconds float64) {
	if velocity.Finite() {
		b.driven = velocity
		b.drivenFor = seconds
	}
}

// MoveAndSlide moves the character at its velocity for the whole step, sliding along
// whatever it meets. If it lands, it is Walking. A game's modes move with this.
func (b *Body) MoveAndSlide() {
	if b.s.mode == Walking {
		b.SetMode(Falling)
	}
	b.fallBy(b.withCarried(b.s.velocity.Scale(b.dt), b.dt), b.dt)
}

// SteerAndSlide takes the velocity toward a goal at an acceleration, and moves the character
// for the whole step, with no gravity and in the world's frame. It drops any jump, made or buffered.
func (b *Body) SteerAndSlide(goal geom.Vec, acceleration float64) {
	s := b.s
	if s.mode == Walking {
		b.SetMode(Falling)
	}
	if !b.rode { // a base's velocity is now its own, to brake
		s.velocity = s.velocity.Add(s.carried)
		s.carried = geom.Vec{}
	}
	velocity, move := b.steer(DirectModel, s.velocity, goal, acceleration, b.dt)
	b.SetVelocity(velocity)
	s.jump = jumpState{}
	if move.Finite() {
		b.slideThroughAir(b.lessPush(move))
	}
}

// Raise reports an event.
func (b *Body) Raise(kind EventKind, amount float64) {
	counter := &b.s.events[kind.counter()]
	*counter++
	b.out.Events = append(b.out.Events, Event{kind, *counter, b.s.Feet(), b.s.up, b.s.facing, amount})
}
