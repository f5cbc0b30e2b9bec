package movement

import (
	"fmt"
	"math"

	"example.com/footfall/geom"
)

// Stick is a direction in the frame that a [State] carries along. A length under
// one asks for less than full speed, and a greater one counts as one.
type Stick struct {
	Right   float64 `column:"right"`
	Forward float64 `column:"forward"`
}

func (s Stick) vec() geom.Vec { return geom.Vec{X: s.Right, Y: s.Forward} }

func stickOf(v geom.Vec) Stick { return Stick{v.X, v.Y} }

// Command is all that a player, a script or a bot asks of one step.
type Command struct {
	Stick   Stick   `column:"stick"`
	Rise    float64 `column:"rise"`    // up and down, from -1 to 1: it climbs, swims and aims a dash
	Heading float64 `column:"heading"` // where the player looks: degrees to the right of the frame's forward
	Buttons Buttons `column:"buttons"`
}

// Merge returns c together with a later command: the buttons of both, the sum
// of the sticks, and the later heading.
func (c Command) Merge(later Command) Command {
	return Command{
		Stick:   stickOf(c.Stick.vec().Add(later.Stick.vec()).Limit(1)),
		Rise:    geom.Clamp(c.Rise+later.Rise, -1, 1),
		Heading: later.Heading,
		Buttons: c.Buttons | later.Buttons,
	}
}

// Lerp returns the command a fraction t of the way from c to next. The heading
// turns the short way, and the buttons switch at one half.
func (c Command) Lerp(next Command, t float64) Command {
	c.Stick = stickOf(c.Stick.vec().Lerp(next.Stick.vec(), t))
	c.Rise = geom.Lerp(c.Rise, next.Rise, t)
	c.Heading += float64(math.Remainder(next.Heading-c.Heading, 360) * t)
	if t >= 0.5 {
		c.Buttons = next.Buttons
	}
	return c
}

// String prints the command for a log.
func (c Command) String() string {
	rise := ""
	if c.Rise != 0 {
		rise = fmt.Sprintf(" rise %.2f", c.Rise)
	}
	return fmt.Sprintf("stick (%.2f, %.2f)%s heading %.0f° buttons %v", c.Stick.Right, c.Stick.Forward, rise, c.Heading, c.Buttons)
}

// set makes c a copy of another command, with its stick in range and nothing that could put NaN in a state.
func (c *Command) set(to *Command) {
	c.Stick = to.Stick
	c.Rise = to.Rise
	c.Heading = to.Heading
	c.Buttons = to.Buttons
	const full = 1 + 0x1p-52 // a full push often rounds to this, and its root is still 1
	if stick := c.Stick.vec(); stick.Dot(stick) <= full && math.Abs(c.Rise) <= 1 && math.Abs(c.Heading) <= 360 {
		return
	}
	if !geom.V(c.Stick.Right, c.Stick.Forward, c.Heading).Finite() || math.IsNaN(c.Rise) {
		*c = Command{Buttons: c.Buttons}
		return
	}
	c.Stick = stickOf(c.Stick.vec().Limit(1))
	c.Rise = geom.Clamp(c.Rise, -1, 1)
	if math.Abs(c.Heading) > 360 {
		c.Heading = math.Remainder(c.Heading, 360)
	}
}
