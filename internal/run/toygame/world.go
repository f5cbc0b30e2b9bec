package toygame

import (
	"math"
	"math/rand/v2"

	"example.com/footfall/geom"
	"example.com/footfall/internal/run/diagnose"
)

// world is the game's simulation: a body on a flat floor, and a player who runs it to and fro.
type world struct {
	*Game
	random *rand.Rand
	ticks  int

	feet          geom.Vec
	speed, rising float64 // along the heading, and upward
	// shown and shownBefore are where the last two ticks left the body to be drawn.
	shown, shownBefore geom.Vec

	stick, lastStick float64
	// These are the times at which each thing is next due, or ends.
	stickChange, jump, dash, dashEnd, respawn, pop, correction float64
}

func newWorld(g *Game) *world {
	w := &world{Game: g, random: rand.New(rand.NewPCG(g.Seed, 2)), lastStick: -1}
	w.stickChange = w.between(0.3, 0.5)
	w.jump = w.between(1.2, 2)
	w.dash = w.between(2, 6)
	w.respawn = w.between(4, 8)
	w.pop = w.between(0.8, 1.2)
	w.correction = w.between(0.9, 1.5)
	return w
}

func (w *world) between(low, high float64) float64 { return low + (high-low)*w.random.Float64() }

func (w *world) tick() {
	w.ticks++
	now, dt := float64(w.ticks)/w.TickRate, 1/w.TickRate
	sin, cos := math.Sincos(w.Heading * math.Pi / 180)
	heading := geom.V(cos, 0, sin)

	w.steer(now, dt)
	speed := w.speed
	if now < w.dashEnd {
		speed *= 3
	}
	w.feet = w.feet.AddScaled(heading, speed*dt)
	w.fall(now, dt)
	if w.has(diagnose.Corrections) && now >= w.correction && math.Abs(w.speed) == w.Speed {
		w.feet = w.feet.AddScaled(heading, -w.stick*w.Correction*w.between(0.6, 1))
		w.correction = now + w.between(1, 2)
	}

	w.shownBefore = w.shown
	if w.Stunts && now >= w.respawn && w.feet.Len() > max(4, w.Speed) {
		w.feet, w.shownBefore = geom.Vec{}, geom.Vec{}
		w.rising = 0
		w.respawn = now + w.between(4, 8)
	}
	w.shown = w.feet
	isGrounded := w.feet.Y == 0
	if w.has(diagnose.GroundChatter) && isGrounded && w.ticks%2 == 1 {
		w.shown.Y += w.Chatter * w.between(0.6, 1) // pushed out of the floor, to fall back in the next tick
	}
	if w.has(diagnose.OneTickPop) && isGrounded && now >= w.pop {
		w.shown.Y += w.Pop // the capsule has changed, and its origin has not yet
		w.pop = now + w.between(1, 2)
	}
}

func (w *world) steer(now, dt float64) {
	switch {
	case now < w.stickChange:
	case w.stick == 0:
		w.stick = -w.lastStick
		w.stickChange = now + w.between(2.2, 3)
	default:
		w.lastStick = w.stick
		w.stick = 0
		w.stickChange = now + w.Speed/w.Braking + w.between(0.3, 0.5)
	}
	rate := w.Acceleration
	if w.stick == 0 {
		rate = w.Braking
	}
	wanted := w.stick * w.Speed
	w.speed = geom.Clamp(wanted, w.speed-rate*dt, w.speed+rate*dt)
	if w.Stunts && now >= w.dash {
		w.dashEnd = now + w.between(0.12, 0.25)
		w.dash = now + w.between(3, 6)
	}
}

func (w *world) fall(now, dt float64) {
	gravity := 8 * w.JumpHeight / (w.AirTime * w.AirTime)
	if w.feet.Y == 0 && now >= w.jump {
		w.rising = gravity * w.AirTime / 2
		w.jump = now + w.AirTime + w.between(1.2, 2.5)
	}
	w.feet.Y += (w.rising - gravity*dt/2) * dt
	w.rising -= gravity * dt
	if w.feet.Y <= 0 {
		w.feet.Y = 0
		w.rising = 0
	}
}
