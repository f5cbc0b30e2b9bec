package movement

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

type dashState struct {
	left     float64 `column:"left"`     // seconds of the move
	way      Stick   `column:"way"`      // in the frame, so that it follows up
	spent    int32   `column:"spent"`    // charges
	recharge float64 `column:"recharge"` // seconds that the next has had
	chained  bool    `column:"chained"`  // pressed again just before its end

	// Only the fault that waits for arrival uses these.
	waiting int32    `column:"waiting"` // charges held by dashes that have not arrived
	target  geom.Vec `column:"target"`
}

// DashCharges returns how many dashes are ready. The fraction is how far the next has recharged.
func (c *Controller) DashCharges(s *State) float64 {
	set := &c.Settings.Dash
	return max(0, float64(set.Charges-int64(s.dash.spent))+min(s.dash.recharge/max(set.Recharge, timeSlack), 1))
}

// DoubleJumps returns how many more jumps the character has before it must land.
func (c *Controller) DoubleJumps(s *State) int {
	return int(max(0, c.Settings.DoubleJump.Count-int64(s.jump.doubled)))
}

// dash is a layer, the same as any that a game adds.
func dash(b *Body) {
	s, set := b.s, &b.set.Dash
	d := &s.dash
	asked := b.Pressed(Dash) || d.chained
	if !asked && d.left <= 0 && d.spent == 0 && d.waiting == 0 {
		return
	}
	d.chained = asked && d.left > 0 && d.left <= float64(b.set.Jump.Buffer/2)+timeSlack
	if asked && d.left <= 0 && int64(d.spent) < set.Charges {
		way := b.Wish().UnitOr(s.facing)
		d.left, d.way, d.target = set.Time, s.StickToward(way), s.center.AddScaled(way, float64(set.Speed*set.Time))
		if d.spent++; b.faults.DashWaitsForArrival {
			d.waiting++
		}
		if s.mode == Falling && !b.justJumped() { // level flight
			s.velocity, s.jump.arcing = s.velocity.Flatten(s.gravity.Up()), false
		}
		s.facing = way
		b.Raise(Dashed, set.Speed)
	}
	b.endWaitingDash()
	b.recharge()
	if d.left > 0 {
		b.Drive(s.along(d.way).Scale(set.Speed), d.left)
		if d.left -= b.dt; d.left < timeSlack {
			d.left = 0
		}
	}
}

// justJumped reports whether a jump is so new that its press and this one were meant together.
func (b *Body) justJumped() bool {
	s := b.s
	slowed := b.launchSpeed(b.set.Jump.Height) - s.velocity.Dot(s.gravity.Up())
	return s.jump.arcing && !s.jump.boosted && slowed <= float64(s.gravity.Strength()*b.set.Jump.Buffer/2)+timeSlack
}

// endWaitingDash is the fault: the ability, which holds a charge, ends at a place and not at a time.
func (b *Body) endWaitingDash() {
	const nearEnough = 0.1 // m
	s, d := b.s, &b.s.dash
	switch {
	case !b.faults.DashWaitsForArrival:
		d.waiting = 0
	case d.waiting > 0 && d.target != geom.Vec{} && d.target.Sub(s.center).Dot(s.along(d.way)) < nearEnough:
		d.waiting, d.target = d.waiting-1, geom.Vec{}
	}
}

// recharge brings the charges back one after the other.
func (b *Body) recharge() {
	d, set := &b.s.dash, &b.set.Dash
	d.spent = int32(min(int64(d.spent), set.Charges))
	for d.recharge += b.dt; d.spent > d.waiting && d.recharge >= set.Recharge-timeSlack; d.spent-- {
		d.recharge = max(0, d.recharge-set.Recharge)
	}
	if d.spent <= d.waiting {
		d.recharge = 0
	}
}

// doubleJump is a layer too.
func doubleJump(b *Body) {
	s, set := b.s, &b.set.DoubleJump
	if s.mode == Walking {
		s.jump.doubled = 0
	}
	asked := b.Pressed(Jump) || s.jump.withheld
	possible := asked && s.mode == Falling && s.jump.coyote <= 0 && int64(s.jump.doubled) < set.Count
	// The landing is judged again in every step, since steering or a lift can take it away.
	if s.jump.withheld = possible && b.aboutToLand(); !possible || s.jump.withheld {
		return
	}
	up, speed := s.gravity.Up(), b.launchSpeed(set.Height)
	s.velocity = s.velocity.Flatten(up).AddScaled(up, speed)
	s.jump = jumpState{arcing: true, doubled: s.jump.doubled + 1, boosted: true, aloft: s.jump.aloft}
	b.Raise(DoubleJumped, speed)
}

// aboutToLand reports whether the fall meets ground within the jump buffer, in which
// case a press is meant for that ground and must not spend the double jump.
func (b *Body) aboutToLand() bool {
	s, up, seconds := b.s, b.s.gravity.Up(), b.s.jump.buffer
	if s.dash.left > 0 || seconds <= 0 {
		return false
	}
	_, rise := b.arc(s.velocity.Dot(up), seconds)
	hit, ok := b.castAhead(s.velocity.Flatten(up).Scale(seconds).AddScaled(up, rise), seconds)
	if !ok || rise > 0 || b.walkable(hit.Normal) {
		return ok && b.walkable(hit.Normal)
	}
	// It may meet a wall or a step's edge first, and still be coming down beside it.
	hit, ok = b.castAhead(up.Scale(rise), seconds)
	return ok && (b.walkable(hit.Normal) || hit.Edge && !b.overDrop(hit.Contact))
}

// castAhead returns the first thing that a move of the character's own would meet over the
// coming seconds, while it drifts with its base and each moving solid keeps its velocity.
func (b *Body) castAhead(own geom.Vec, seconds float64) (first collision.Hit, found bool) {
	shell, move := b.shell(), own.AddScaled(b.s.carried, seconds)
	first, found = b.query.Cast(shell, move, standsStill)
	for handle, solid := range b.world.Around(shell.Bounds().Union(shell.Shift(move).Bounds())) {
		if !solid.Moves() {
			continue
		}
		relative := move.AddScaled(solid.VelocityAt(shell.A, b.end), -seconds)
		if hit, ok := b.castAt(handle, shell, relative); ok && hit.Fraction < first.Fraction {
			first, found = hit, true
		}
	}
	return first, found
}
