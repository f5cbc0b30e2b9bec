package movement

import (
	"math"

	"example.com/footfall/geom"
)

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
	s.variant = 0
	s.ground = ground{}
	s.climb = 0
	s.slope = geom.Vec{}
}

// TakeHold enters a mode in which something other than the ground holds the character up. That ends
// a jump, gives back the double jumps, and makes a base's velocity the character's own.
func (b *Body) TakeHold(m Mode) {
	b.SetMode(m)
	b.MoveWith(geom.Vec{})
	b.s.jump = jumpState{}
	b.interrupt(ByHold)
}

// Settle stands the character on ground within a depth below it, with no impact, and reports whether there was any.
func (b *Body) Settle(depth float64) bool {
	var g ground
	if !b.findGround(depth+skin, 0, &g) {
		return false
	}
	b.stand(&g)
	b.s.velocity = b.levelPart(b.s.velocity)
	b.interrupt(ByLanding)
	return true
}

// Throw sends the character up to a height, whatever the button does. It keeps the level velocity, and returns the launch speed.
func (b *Body) Throw(height float64) float64 {
	s, up := b.s, b.s.gravity.Up()
	b.SetMode(Falling)
	speed := math.Sqrt(float64(2 * s.gravity.Strength() * height))
	b.SetVelocity(s.velocity.Flatten(up).AddScaled(up, speed))
	s.jump = jumpState{}
	return speed
}

// SetVariant says whether the character walks or falls in a way that has a name of its own.
// That lasts until the next call, or until the mode changes.
func (b *Body) SetVariant(variant Mode, holds bool) {
	switch {
	case holds:
		b.s.variant = variant
	case b.s.variant == variant:
		b.s.variant = 0
	}
}

// SetVelocity replaces the character's own velocity.
func (b *Body) SetVelocity(v geom.Vec) {
	if v.Finite() {
		b.s.velocity = v
	}
}

// SetSprinting says whether the character counts as sprinting. Walking and falling decide that for themselves.
func (b *Body) SetSprinting(sprinting bool) { b.s.sprinting = sprinting }

// Drive replaces steering with a velocity, for a move that has some seconds left
// to run; call it in every step until then. Meanwhile the character does not
// fall, and it collides as ever. It ends at no more than ordinary speed.
func (b *Body) Drive(velocity geom.Vec, seconds float64) {
	if !velocity.Finite() {
		return
	}
	b.driven = velocity
	b.drivenFor = seconds
	b.drivenRise = 0
	b.driveShape = DriveShape{ExitRise: 1}
	const rounding = 1e-6 // m/s
	if rise := velocity.Dot(b.s.up); math.Abs(rise) > rounding {
		b.driven = velocity.Flatten(b.s.up)
		b.drivenRise = rise
	}
	if b.drivenRise > 0 && b.s.mode == Walking {
		b.SetMode(Falling)
	}
}

// Coast keeps both steering and braking from acting in the air, for some seconds
// that are left to run; call it in every chord until then.
func (b *Body) Coast(seconds float64) { b.coastFor = seconds }

// Skid replaces steering on the ground for one chord: the character keeps its course, and loses
// speed at a rate, which the ground's grip scales, until it is down to some speed.
func (b *Body) Skid(rate, until float64) {
	b.skidRate = rate
	b.skidUntil = until
}

// LimitFall holds the fall to a speed for one chord.
func (b *Body) LimitFall(speed float64) {
	b.fallLimited = true
	b.fallLimit = speed
}

// MoveWith makes the rules of the air hold in the frame of something that has a velocity, as they
// do in a base's after a jump from it. The character's velocity in the world does not change.
func (b *Body) MoveWith(velocity geom.Vec) {
	s := b.s
	if s.mode != Walking && velocity.Finite() {
		s.velocity = s.velocity.Add(s.carried.Sub(velocity))
		s.carried = velocity
	}
}

// MoveAndSlide moves the character at its velocity for the whole step, sliding along
// whatever it meets. If it lands, it is Walking. A game's modes move with this.
func (b *Body) MoveAndSlide() {
	if b.s.mode == Walking {
		b.SetMode(Falling)
	}
	b.fallBy(b.withCarried(b.s.velocity.Scale(b.span), b.span), b.span)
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
	if b.drivenRise != 0 {
		b.driven = b.driven.AddScaled(s.up, b.drivenRise)
		b.drivenRise = 0
	}
	velocity, move := b.steer(DirectModel, s.velocity, goal, acceleration, b.span)
	b.SetVelocity(velocity)
	s.jump = jumpState{}
	if move.Finite() {
		b.slideThroughAir(b.lessPush(move))
	}
}

// Raise reports an event.
func (b *Body) Raise(kind EventKind, amount float64) { b.RaiseAt(kind, amount, b.s.Feet()) }

// RaiseAt reports an event that belongs at some other place than the feet.
func (b *Body) RaiseAt(kind EventKind, amount float64, at geom.Vec) {
	counter := &b.s.events[kind.counter()]
	*counter++
	b.out.Events = append(b.out.Events, Event{kind, *counter, at, b.s.up, b.s.facing, amount})
}
