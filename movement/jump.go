package movement

import (
	"math"

	"example.com/footfall/geom"
)

type jumpState struct {
	coyote  float64 `column:"coyote"`  // seconds left in which a press still jumps from the ledge
	buffer  float64 `column:"buffer"`  // seconds of air time for which the last press still counts
	aloft   float64 `column:"aloft"`   // seconds since it last stood
	hold    float64 `column:"hold"`    // seconds for which the button may still keep the launch speed
	arcing  bool    `column:"arcing"`  // in the air by a jump, so the button shapes the arc
	hanging bool    `column:"hanging"` // it hangs near the top as a held jump does, whatever the button
}

// TimeSlack keeps a timer that has exactly run out from being lost to rounding.
const TimeSlack = 1e-9 // s

// JumpBuffer returns the seconds for which the last press of jump still counts. It is 0 once a jump has used that press.
func (b *Body) JumpBuffer() float64 { return b.s.jump.buffer }

// CanJump reports whether a press would make an ordinary jump: on the ground, or just after leaving a ledge.
func (b *Body) CanJump() bool { return b.s.mode == Walking || b.s.jump.coyote > 0 }

// JustJumped reports whether a jump is so new that its press and one in this step were meant together.
func (b *Body) JustJumped() bool {
	s := b.s
	if jump := &b.set.Jump; jump.HoldTime > 0 { // its speed says nothing of its age
		return s.jump.arcing && s.jump.aloft <= float64(jump.Buffer/2)+TimeSlack
	}
	slowed := b.launchSpeed(b.set.Jump.Height) - s.velocity.Dot(s.gravity.Up())
	return s.jump.arcing && slowed <= float64(s.gravity.Strength()*b.set.Jump.Buffer/2)+TimeSlack
}

// Jump starts an arc that rises to a height while the button is held, from wherever the
// character is. It uses up a buffered press, keeps the level velocity, and returns the launch speed.
func (b *Body) Jump(height float64) float64 {
	s, up := b.s, b.s.gravity.Up()
	if s.mode != Falling {
		b.SetMode(Falling)
	}
	speed := b.launchSpeed(height)
	b.SetVelocity(s.velocity.Flatten(up).AddScaled(up, speed))
	s.jump = jumpState{arcing: true, hold: b.set.Jump.HoldTime, aloft: s.jump.aloft}
	return speed
}

// LevelOff stops a rise or a fall, and ends the jump that made it.
func (b *Body) LevelOff() {
	b.s.velocity = b.s.velocity.Flatten(b.s.gravity.Up())
	b.s.jump.arcing = false
	b.s.jump.hanging = false
	b.s.jump.hold = 0
}

func (b *Body) bufferJump() {
	if b.Pressed(Jump) {
		b.s.jump.buffer = b.set.Jump.Buffer + TimeSlack
	}
	if !b.command.Buttons.Has(Jump) {
		b.s.jump.hold = 0
	}
}

// tryJump leaves the ground if a press is waiting and the character may jump.
func (b *Body) tryJump() bool {
	s := b.s
	if s.jump.buffer <= 0 || !b.CanJump() {
		return false
	}
	if b.command.Buttons.Has(Crouch) && b.dropThrough() {
		return true
	}
	speed := b.launchSpeed(b.set.Jump.Height)
	s.jump = jumpState{}
	b.interrupt(ByJump)
	if speed == 0 {
		return false
	}
	// Running uphill, the slope could rise as fast as the jump and swallow it.
	speed = max(speed, s.climb+float64(speed/2))
	b.SetMode(Falling)
	if boost := b.set.Jump.Boost; boost > 0 {
		s.velocity = s.velocity.AddScaled(b.Wish(), boost)
	}
	s.velocity = s.velocity.Flatten(s.gravity.Up()).AddScaled(s.gravity.Up(), speed)
	s.jump.arcing = true
	s.jump.hold = b.set.Jump.HoldTime
	b.Raise(Jumped, speed)
	return true
}

// launchSpeed returns the speed that takes a held jump to a height, with its hold and its hang at the apex.
func (b *Body) launchSpeed(height float64) float64 {
	jump, strength := &b.set.Jump, b.set.Gravity.Strength
	if strength == 0 { // a level whose only gravity is its fields
		strength = b.s.gravity.Strength()
	}
	energy := float64(2 * strength * height)
	hang := float64(jump.ApexSpeed * jump.ApexSpeed)
	spared := float64(strength * jump.HoldTime) // the speed that gravity would have taken during the hold
	if allInHang := heldLaunch(float64(energy*jump.ApexGravity), float64(spared*jump.ApexGravity)); allInHang < jump.ApexSpeed {
		return allInHang
	}
	return heldLaunch(energy-float64(hang*(1/jump.ApexGravity-1)), spared)
}

// heldLaunch solves speed² + 2 × spared × speed = energy.
func heldLaunch(energy, spared float64) float64 {
	return math.Sqrt(energy+float64(spared*spared)) - spared
}

// spendAirTime runs the timers, which stand still on the ground so that a
// buffered press survives to the step after the landing.
func (j *jumpState) spendAirTime(dt float64) {
	j.coyote, j.buffer = max(0, j.coyote-dt), max(0, j.buffer-dt)
	j.hold = max(0, j.hold-dt)
	j.aloft += dt
}

// arc returns the vertical speed after dt seconds, and the rise. Gravity is
// constant within each phase of the arc, and a step is cut where a phase ends,
// so the result is exact at any tick rate.
func (b *Body) arc(speed, dt float64) (after, rise float64) {
	terminal := -b.set.Air.TerminalSpeed
	if b.fallLimited {
		terminal = max(terminal, -b.fallLimit)
	}
	if b.s.jump.hold > 0 && speed > 0 && b.command.Buttons.Has(Jump) {
		held := min(b.s.jump.hold, dt)
		rise = float64(speed * held)
		dt -= held
	}
	if b.faults.EulerIntegration {
		pull, _ := b.phase(speed)
		speed = max(speed-float64(pull*dt), terminal)
		return speed, rise + float64(speed*dt)
	}
	for speed = max(speed, terminal); dt > 0 && speed > terminal; {
		pull, until := b.phase(speed)
		span, next := dt, speed-float64(pull*dt)
		until = max(until, terminal)
		if next < until {
			span, next = (speed-until)/pull, until
		}
		rise += float64(float64((speed+next)/2) * span)
		speed, dt = next, dt-span
	}
	return speed, rise + float64(speed*dt)
}

// phase returns the gravity at a vertical speed, and the lower speed at which it changes.
func (b *Body) phase(speed float64) (pull, until float64) {
	jump, factor := &b.set.Jump, 1.0
	held := b.s.jump.arcing && b.command.Buttons.Has(Jump)
	hangs := (held || b.s.jump.hanging) && jump.ApexGravity != 1
	switch {
	case hangs && speed > jump.ApexSpeed:
		until = jump.ApexSpeed
	case hangs && speed > -jump.ApexSpeed:
		factor, until = jump.ApexGravity, -jump.ApexSpeed
	case speed <= 0:
		factor, until = jump.FallGravity, math.Inf(-1)
	case b.s.jump.arcing && !held:
		factor = jump.ReleaseGravity
	}
	return float64(b.s.gravity.Strength() * factor), until
}

// nudgeRoundCorner moves a rising capsule aside if that clears the corner it hit.
func (b *Body) nudgeRoundCorner(corner, normal, move geom.Vec) bool {
	s := b.s
	aside := normal.Flatten(s.up).Unit()
	overhead := normal.Dot(s.up) < -1e-3 // as an upright corner is not, but for rounding
	if !overhead || move.Dot(s.up) <= 0 || aside.IsZero() {
		return false
	}
	// A character that is heading under the ceiling means to go there.
	if -move.Dot(aside) > float64(move.Dot(s.up)/4) {
		return false
	}
	distance := s.radius + float64(1.5*skin) - s.center.Sub(corner).Dot(aside)
	if distance > b.set.Jump.CornerNudge+float64(1.5*skin) {
		return false
	}
	shift := aside.Scale(distance)
	if _, blocked := b.query.Cast(b.shell(), shift, nil); blocked {
		return false
	}
	if _, blocked := b.query.Cast(b.shell().Shift(shift), s.up.Scale(s.radius), nil); blocked {
		return false
	}
	s.center = s.center.Add(shift)
	return true
}
