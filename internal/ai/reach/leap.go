package reach

import (
	"cmp"
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/movement"
)

// A technique is the moves that a leap may use, and how.
type technique struct {
	moves Moves
	// short lets go of jump at once, to keep under a ceiling.
	short bool
	// late keeps the double jump until the character is about to fall too low, which goes furthest. At the apex it goes highest.
	late bool
	// zigzag goes from wall to wall, where otherwise it steers back to the same one.
	zigzag bool
	// seeksWall starts a zigzag at the nearest wall, which may lie away from the goal.
	seeksWall bool
}

func (t technique) has(m Moves) bool { return t.moves&m != 0 }

// A course is where a leap runs from, and what it is for.
type course struct {
	start *cell
	// It waits some ticks, runs toward via, and once past that toward aim.
	wait     int
	via, aim Point
	// goal is the patch to land on. With none, any other region will do.
	goal *patch
	// into is the region there, if the search has one. A wall can cut one patch into several.
	into *region
	// target is the part of the goal that a miss is measured from.
	target geom.Bounds
	// span and rise are how far the goal is from via, when they are nearest.
	span, rise float64
	// waited is the moment after the wait, which all attempts on the course share. It is nil until the first.
	waited *moment
}

// A leap runs up, presses, and steers through the air as a player would.
type leap struct {
	course
	technique
	// press is the tick of the run at which it leaves the ground. second, unless 0, is the tick of the flight for its next press.
	press, second int
	settles       bool
}

func (l leap) play(p *pilot, m *moment) bool {
	if !l.await(p, m) {
		return false
	}
	for range l.press {
		if !p.step(m, l.runCommand(p, m)) {
			return false
		}
	}
	return l.fly(p, m).landed && (!l.settles || l.settle(p, m))
}

func (c *course) await(p *pilot, m *moment) bool {
	for range c.wait {
		if alive, _ := p.holdAt(m, c.start.Point); !alive {
			return false
		}
	}
	return true
}

// settle stops where it aimed, so that whatever is tried from there starts calmly.
func (c *course) settle(p *pilot, m *moment) bool {
	if m.BaseMode() != movement.Walking {
		return true
	}
	at := p.pointOf(m)
	if at.solid == c.aim.solid && at.local.Dist(c.aim.local) < 3*p.cellSize {
		at = c.aim
	}
	for range p.ticks(1.5) {
		alive, still := p.holdAt(m, at)
		if !alive || m.BaseMode() != movement.Walking {
			return false
		}
		if still {
			break
		}
	}
	return true
}

func (l *leap) runCommand(p *pilot, m *moment) movement.Command {
	time, up := p.timeOf(m.tick), m.Up()
	via, aim := l.via.At(time), l.aim.At(time)
	way := aim.Sub(m.Feet()).Flatten(up)
	if toVia := via.Sub(m.Feet()).Flatten(up); toVia.Len() > p.cellSize && toVia.Dot(aim.Sub(via).Flatten(up)) > 0 {
		way = toVia
	}
	const urgency = 8 // /s, so that it stops under a goal that is overhead
	return p.steer(m, way.Scale(urgency), l.has(Sprint))
}

// A flight is what came of one try.
type flight struct {
	landed bool
	// second is the tick of its next press, or 0. closest is how near it came to its goal.
	second  int
	closest float64
}

// A flier is a leap in the air.
type flier struct {
	*leap
	*pilot
	flight
	m    *moment
	tick int

	holdsJump      bool
	doubles        int64
	dashes         int64
	fromWall       geom.Vec // the way that it last jumped off one
	towardAim      geom.Vec
	rising, height float64 // its speed upward, and how far the aim is above its feet
}

// fly makes the press, and goes on until the character lands or plainly will not.
func (l *leap) fly(p *pilot, m *moment) flight {
	const longest = 8 // s
	f := flier{leap: l, pilot: p, m: m, flight: flight{closest: math.Inf(1)}}
	if l.has(DoubleJump) {
		f.doubles = p.settings.DoubleJump.Count
	}
	if l.has(Dash) {
		f.dashes = p.settings.Dash.Charges
	}
	leftHold := !isHeld(m)
	for ; f.tick < p.ticks(longest); f.tick++ {
		f.look()
		if f.isHopeless() || !p.step(m, f.command()) {
			break
		}
		if l.goal != nil {
			f.closest = min(f.closest, gap(l.target, p.pointOn(l.aim.solid, m.Feet(), p.timeOf(m.tick)).local))
		}
		held := isHeld(m) && !m.Tags().Has(movement.TagDashing) && m.Mode() != movement.Sliding
		if p.bounced || held && (leftHold || f.tick > p.ticks(0.3)) {
			f.landed = true
			break
		}
		leftHold = leftHold || !isHeld(m)
	}
	return f.flight
}

func (f *flier) look() {
	m, time := f.m, f.timeOf(f.m.tick)
	up := m.Gravity().Up()
	offset := f.aim.At(time).Sub(m.Feet())
	f.rising = m.Velocity().Dot(up)
	f.height = offset.Dot(up)
	seconds := max(float64(0.85*nav.FlightTime(&f.settings, f.rising, f.height)), 0.08) // to be over it in good time
	offset = f.aim.At(time + seconds).Sub(m.Feet()).Flatten(up)
	f.towardAim = offset.Scale(1 / seconds).Sub(m.Velocity().Sub(m.OwnVelocity()))
}

func (f *flier) isHopeless() bool {
	lowest := f.height
	if f.goal != nil && f.aim.body == nil {
		lowest -= f.goal.bounds.Size().Y
	}
	spent := f.doubles == 0 && (f.dashes == 0 || f.settings.Dash.Aim != movement.AimStick) && !f.has(WallJump)
	tooLow := lowest > f.settings.Mantle.Height+f.settings.Body.Height && f.rising < 0
	return f.uniform && f.goal != nil && f.aim.body == nil && spent && tooLow
}

// fallsShort reports whether the character needs more than steering to get there.
func (f *flier) fallsShort() bool {
	apex := 0.0
	if f.rising > 0 {
		apex = float64(f.rising*f.rising) / (2 * max(f.m.Gravity().Strength(), 0.1))
	}
	return f.height > apex-0.05 || f.towardAim.Len() > float64(1.1*f.topSpeed(f.has(Sprint)))
}

// wayToWall returns the level direction of the nearest wall that a jump could get to, or zero.
func (f *flier) wayToWall() (nearest geom.Vec) {
	reach, least := f.topSpeed(f.has(Sprint)), 1.0
	f.query.Begin(f.world.Solids(), f.timeOf(f.m.tick))
	for _, way := range f.ways(f.m) {
		if hit, met := f.query.Ray(f.m.Center(), way.Scale(reach), nil); met && hit.Fraction < least {
			nearest = way
			least = hit.Fraction
		}
	}
	return nearest
}

func (f *flier) command() movement.Command {
	if f.tick == 0 && f.seeksWall {
		f.fromWall = f.wayToWall()
	}
	velocity := f.towardAim
	if f.zigzag && f.fromWall != (geom.Vec{}) && f.height > 0 && f.fallsShort() {
		velocity = f.fromWall.Scale(2 * f.topSpeed(true))
	}
	c := f.steer(f.m, velocity, f.has(Sprint))
	if f.aim.solid == noSolid && f.goal != nil && f.tick > 0 { // a ladder
		c.Rise = 1
	}
	if f.tick == 0 {
		f.holdsJump = f.has(Jump)
		if !f.has(Jump) && f.dashes > 0 {
			f.dash(&c)
		}
	} else {
		f.holdsJump = f.holdsJump && !f.short
		f.pressAgain(&c)
	}
	if f.holdsJump {
		c.Buttons |= movement.Jump
	}
	if f.has(Slide) && f.keepsSliding() {
		c.Buttons |= movement.Crouch
	}
	return c
}

// keepsSliding reports whether crouch is still held. It is let go at the aim, so as not to slide off the far side.
func (f *flier) keepsSliding() bool {
	return f.tick == 0 || f.m.Mode() == movement.Sliding && f.towardAim.Dot(f.m.OwnVelocity()) > 0
}

// pressAgain makes the next press when it is due. Jump must be let go for a tick before it is pressed again.
func (f *flier) pressAgain(c *movement.Command) {
	forced := f.leap.second > 0 && f.flight.second == 0
	if forced && f.tick < f.leap.second-1 || f.m.BaseMode() != movement.Falling || f.m.Tags().Has(movement.TagDashing) {
		return
	}
	due := forced || f.rising <= 0 && f.fallsShort()
	var away geom.Vec
	walled := false
	if f.has(WallJump) && (due || f.zigzag && f.fromWall != (geom.Vec{}) && f.fallsShort()) {
		away, walled = f.wallBeside(f.m)
		walled = walled && (!f.zigzag || away.Dot(f.fromWall) < 0.5)
	}
	doubles := due && f.doubles > 0 && (forced || !f.late || f.height > -f.settings.Body.Radius)
	switch {
	case (walled || doubles) && f.holdsJump:
		f.holdsJump = false
		return
	case forced && f.tick < f.leap.second:
		return
	case walled:
		f.holdsJump = true
		f.fromWall = away
	case doubles:
		f.holdsJump = true
		f.doubles--
	case due && f.doubles == 0 && f.dashes > 0 && f.tick%2 == 0, forced && f.dashes > 0:
		f.dash(c)
	default:
		return
	}
	f.flight.second = cmp.Or(f.flight.second, f.tick)
}

func (f *flier) dash(c *movement.Command) {
	f.dashes--
	c.Buttons |= movement.Dash
	offset := f.aim.At(f.timeOf(f.m.tick)).Sub(f.m.Feet()).Flatten(f.m.Up())
	c.Stick = f.m.StickToward(offset.Unit())
	if f.settings.Dash.Aim != movement.AimStick {
		return
	}
	length := float64(f.settings.Dash.Speed * f.settings.Dash.Time)
	if f.height > -length/4 {
		c.Rise = 1
	}
	if f.height > length/2 && offset.Len() < length/2 {
		c.Stick = movement.Stick{}
	}
}
