package reach

import (
	"cmp"
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/traverse"
	"example.com/footfall/movement"
)

// A leap runs up, presses, and steers through the air as a player would.
type leap struct {
	course
	technique
	// press is the tick of the run-up at which it makes its first press.
	press int
	// secondPress is the tick of the flight at which it makes its next. At 0, it presses when that is due.
	secondPress int
	// settles is whether it stops where it lands, so that whatever is tried from there starts calmly.
	settles bool
}

func (l *leap) play(p *pilot, m *moment) {
	for range l.wait {
		p.holdAt(m, l.mark)
	}
	for range l.press {
		p.step(m, l.runCommand(p, m))
	}
	l.fly(p, m)
	if l.settles {
		l.settle(p, m)
	}
}

// settle stops at the aim, or where it is if that is far off. It reports whether the character still stands.
func (c *course) settle(p *pilot, m *moment) bool {
	const patience = 1.5 // s
	at := p.pointOf(m)
	if at.solid == c.aim.solid && at.local.Dist(c.aim.local) < 3*p.cellSize {
		at = c.aim
	}
	return p.stopAt(m, at, patience)
}

func (l *leap) runCommand(p *pilot, m *moment) movement.Command {
	const urgency = 8 // /s, so that it stops under a goal that is overhead
	time, up := p.timeOf(m.tick), m.Up()
	via, aim := l.via.At(time), l.aim.At(time)
	way := aim.Sub(m.Feet()).Flatten(up)
	toVia := via.Sub(m.Feet()).Flatten(up)
	if toVia.Len() > p.cellSize && toVia.Dot(aim.Sub(via).Flatten(up)) > 0 {
		way = toVia
	}
	velocity := way.Scale(urgency)
	if l.style == paced {
		const spare = 1.2 // so that an early press still gets across
		jump := aim.Sub(via)
		velocity = velocity.Limit(spare * (jump.Flatten(up).Len() + p.cellSize) / traverse.JumpTime(&p.settings, jump.Dot(up)))
	}
	return p.steer(m, velocity, l.has(Sprint))
}

// A flight is what came of a leap's first press.
type flight struct {
	landed bool
	// secondPress is the tick of its next press, or 0 if it made none.
	secondPress int
	// closest is how near it came to its target.
	closest float64
	// passedOver is whether it was ever above its aim, so that a gentler leap might have landed there.
	passedOver bool
}

// A flier is a leap in the air.
type flier struct {
	*pilot
	leap   *leap
	m      *moment
	tick   int
	result flight

	holdsJump   bool
	doubleJumps int64 // left
	dashes      int64 // left
	// offWall is the way that it last jumped off a wall, which a zigzag keeps to.
	offWall geom.Vec

	// What it sees in this tick.
	wanted geom.Vec // the level velocity that would bring it over the aim
	rising float64  // its speed upward
	rise   float64  // how far the aim is above its feet
}

// fly makes the press, and goes on until the character lands or plainly will not.
func (l *leap) fly(p *pilot, m *moment) flight {
	const longest = 8       // s
	const timeToLeave = 0.3 // s, after which a character that is still on the ground has landed
	f := flier{pilot: p, leap: l, m: m}
	f.result.closest = math.Inf(1)
	if l.has(DoubleJump) {
		f.doubleJumps = p.settings.DoubleJump.Count
	}
	if l.has(Dash) {
		f.dashes = p.settings.Dash.Charges
	}
	hasLeft := !m.isHeld()
	for last := p.ticks(longest); f.tick < last; f.tick++ {
		f.look()
		if f.isHopeless() || !p.step(m, f.command()) {
			break
		}
		feet := p.pointOn(l.aim.solid, m.Feet(), p.timeOf(m.tick))
		f.result.closest = min(f.result.closest, distanceTo(l.target, feet.local))
		isDown := m.isHeld() && !m.Tags().Has(movement.TagDashing) && m.Mode() != movement.Sliding
		if p.bounced || isDown && (hasLeft || f.tick > p.ticks(timeToLeave)) {
			f.result.landed = true
			break
		}
		hasLeft = hasLeft || !m.isHeld()
	}
	return f.result
}

func (f *flier) look() {
	m, aim := f.m, &f.leap.aim
	time, up := f.timeOf(m.tick), m.Gravity().Up()
	f.rising = m.Velocity().Dot(up)
	toAim := aim.At(time).Sub(m.Feet())
	f.rise = toAim.Dot(up)
	if f.rise < f.settings.Body.Radius && toAim.Flatten(up).Len() < 2*f.cellSize {
		f.result.passedOver = true
	}
	seconds := traverse.SteeringTime(&f.settings, f.rising, f.rise)
	offset := aim.At(time + seconds).Sub(m.Feet()).Flatten(up)
	f.wanted = offset.Scale(1 / seconds).Sub(traverse.Carried(&m.State))
}

// isHopeless reports whether the character is falling below its goal, with no move left that would lift it.
func (f *flier) isHopeless() bool {
	if !f.uniform || f.leap.blind || f.leap.aim.mover != nil || f.rising >= 0 {
		return false
	}
	dashesUp := f.dashes > 0 && f.settings.Dash.Aim == movement.AimStick
	if f.doubleJumps > 0 || dashesUp || f.leap.has(WallJump) {
		return false
	}
	return f.rise-f.leap.depth > f.settings.Mantle.Height+f.settings.Body.Height
}

// fallsShort reports whether the character needs more than steering to get there.
func (f *flier) fallsShort() bool {
	const spareHeight = 0.05 // m
	climb := 0.0
	if f.rising > 0 {
		climb = float64(f.rising*f.rising) / (2 * max(f.m.Gravity().Strength(), 0.1))
	}
	return f.rise > climb-spareHeight || f.wanted.Len() > 1.1*f.topSpeed(f.leap.has(Sprint))
}

// isZigzagging reports whether the character is on its way across to another wall.
func (f *flier) isZigzagging() bool {
	return f.leap.zigzags() && f.offWall != (geom.Vec{}) && f.fallsShort()
}

func (f *flier) command() movement.Command {
	l := f.leap
	if f.tick == 0 && l.style == zigzagFromNearest {
		f.offWall = f.wayToWall()
	}
	velocity := f.wanted
	if f.isZigzagging() && f.rise > 0 {
		velocity = f.offWall.Scale(2 * f.topSpeed(true))
	}
	c := f.steer(f.m, velocity, l.has(Sprint))
	if f.tick == 0 {
		f.holdsJump = l.has(Jump)
		if !l.has(Jump) && f.dashes > 0 {
			f.dash(&c)
		}
	} else {
		if toLadder := l.aim.solid == noSolid && !l.blind; toLadder {
			c.Rise = 1
		}
		f.holdsJump = f.holdsJump && l.style != short
		f.pressAgain(&c)
	}
	if f.holdsJump {
		c.Buttons |= movement.Jump
	}
	if l.has(Slide) && f.keepsSliding() {
		c.Buttons |= movement.Crouch
	}
	return c
}

// keepsSliding reports whether crouch is still held. It is let go at the aim, so as not to slide off the far side.
func (f *flier) keepsSliding() bool {
	return f.tick == 0 || f.m.Mode() == movement.Sliding && f.wanted.Dot(f.m.OwnVelocity()) > 0
}

// pressAgain makes the next press when it is due. Jump must be let go for a tick before it is pressed again.
func (f *flier) pressAgain(c *movement.Command) {
	l := f.leap
	isTimed := l.secondPress > 0 && f.result.secondPress == 0
	if isTimed && f.tick < l.secondPress-1 || !f.m.isFalling() || f.m.Tags().Has(movement.TagDashing) {
		return
	}
	isDue := isTimed || f.rising <= 0 && f.fallsShort()
	var offWall geom.Vec
	wallJumps := false
	if l.has(WallJump) && (isDue || f.isZigzagging()) {
		offWall, wallJumps = f.wallBeside()
	}
	isLowEnough := l.style != late || f.rise > -f.settings.Body.Radius
	doubleJumps := isDue && f.doubleJumps > 0 && (isTimed || isLowEnough)
	// A dash is pressed only in every other tick, so that its button is let go between two.
	dashes := f.dashes > 0 && (isTimed || isDue && f.doubleJumps == 0 && f.tick%2 == 0)
	switch {
	case (wallJumps || doubleJumps) && f.holdsJump:
		f.holdsJump = false
		return
	case isTimed && f.tick < l.secondPress:
		return
	case wallJumps:
		f.holdsJump = true
		f.offWall = offWall
	case doubleJumps:
		f.holdsJump = true
		f.doubleJumps--
	case dashes:
		f.dash(c)
	default:
		return
	}
	f.result.secondPress = cmp.Or(f.result.secondPress, f.tick)
}

func (f *flier) dash(c *movement.Command) {
	f.dashes--
	c.Buttons |= movement.Dash
	offset := f.leap.aim.At(f.timeOf(f.m.tick)).Sub(f.m.Feet()).Flatten(f.m.Up())
	c.Stick = f.m.StickToward(offset.Unit())
	if f.settings.Dash.Aim != movement.AimStick {
		return
	}
	length := float64(f.settings.Dash.Speed * f.settings.Dash.Time)
	if f.rise > -length/4 {
		c.Rise = 1
	}
	if f.rise > length/2 && offset.Len() < length/2 { // straight up
		c.Stick = movement.Stick{}
	}
}

// wallBeside returns the way out from a wall that the character touches. A zigzag never takes the same wall twice running.
func (f *flier) wallBeside() (out geom.Vec, found bool) {
	f.contacts = f.beginQuery(f.m.tick).Contacts(f.contacts[:0], f.m.Capsule(), f.settings.Wall.Reach)
	for _, c := range f.contacts {
		if math.Abs(c.Normal.Dot(f.m.Up())) < 0.05 {
			return c.Normal, !f.leap.zigzags() || c.Normal.Dot(f.offWall) < 0.5
		}
	}
	return geom.Vec{}, false
}

// wayToWall returns the level direction of the nearest wall within a second's run, or zero.
func (f *flier) wayToWall() (nearest geom.Vec) {
	query := f.beginQuery(f.m.tick)
	least := 1.0
	for _, way := range f.ways(f.m) {
		hit, met := query.Ray(f.m.Center(), way.Scale(f.topSpeed(f.leap.has(Sprint))), nil)
		if met && hit.Fraction < least {
			least = hit.Fraction
			nearest = way
		}
	}
	return nearest
}
