package input

import (
	"math"
	"slices"

	"example.com/footfall/internal/tuning/config"
)

// Pad is one gamepad. With the standard layout its axes are the left stick and
// then the right, and its buttons are in the order of config.ButtonNames.
// Without, both are in whatever order the device has.
type Pad struct {
	ID       int
	Standard bool
	Axes     []float64
	Buttons  []bool
}

// Stick is a push to the right and up, no longer than one.
type Stick struct{ Right, Up float64 }

// Plus returns two pushes together.
func (s Stick) Plus(other Stick) Stick {
	s = Stick{s.Right + other.Right, s.Up + other.Up}
	length := max(1, math.Hypot(s.Right, s.Up))
	return Stick{s.Right / length, s.Up / length}
}

// deadened removes a round dead zone, and stretches the rest so that the push
// still starts from zero and keeps its direction.
func deadened(x, y, deadZone float64) Stick {
	length := math.Hypot(x, y)
	if !(length > deadZone) {
		return Stick{}
	}
	k := min(1, (length-deadZone)/(1-deadZone)) / length
	return Stick{x * k, -y * k}
}

// padSet is all the gamepads, as if they were one.
type padSet struct {
	down       []string
	move, look Stick
	unknown    []unknownPad
}

// An unknownPad is what has been learned of a gamepad with no standard layout.
type unknownPad struct {
	id   int
	axes []axisHabit
}

// A trigger rests at one end and a stick in the middle, and nothing else tells
// them apart. Some systems report 0 for a trigger until it is first touched, so an
// axis that leaps to an end without ever having been between is one too.
type axisHabit struct {
	trigger bool
	moved   bool    // it has been seen part way
	centred float64 // seconds that it has now spent in the middle
}

func (h *axisHabit) watch(value, seconds float64, first bool) {
	size := math.Abs(value)
	h.centred += seconds
	if size > 0.25 {
		h.centred = 0
	}
	switch {
	case first:
		h.trigger = size > 0.5
	case h.trigger && h.centred > 2: // a stick that was held while plugging in
		h.trigger = false
	}
	h.moved = h.moved || size > 0.05 && size < 0.95
}

func (s *padSet) release() {
	s.down = s.down[:0]
	s.move = Stick{}
	s.look = Stick{}
}

func (s *padSet) poll(pads []Pad, seconds, deadZone float64) {
	s.release()
	s.unknown = slices.DeleteFunc(s.unknown, func(u unknownPad) bool {
		return !slices.ContainsFunc(pads, func(p Pad) bool { return p.ID == u.id && len(p.Axes) == len(u.axes) })
	})
	for _, pad := range pads {
		var axes [4]float64
		if pad.Standard {
			copy(axes[:], pad.Axes)
		} else {
			axes = s.guessSticks(pad, seconds)
		}
		s.move = s.move.Plus(deadened(axes[0], axes[1], deadZone))
		s.look = s.look.Plus(deadened(axes[2], axes[3], deadZone))
		for i, down := range pad.Buttons {
			if name := buttonName(pad, i); down && name != "" {
				s.down = append(s.down, name)
			}
		}
	}
}

// guessSticks takes the first four axes that are not triggers.
func (s *padSet) guessSticks(pad Pad, seconds float64) (sticks [4]float64) {
	i := slices.IndexFunc(s.unknown, func(u unknownPad) bool { return u.id == pad.ID })
	first := i < 0
	if first {
		i, s.unknown = len(s.unknown), append(s.unknown, unknownPad{pad.ID, make([]axisHabit, len(pad.Axes))})
	}
	found := 0
	for axis, value := range pad.Axes {
		habit := &s.unknown[i].axes[axis]
		habit.watch(value, seconds, first)
		// The first two axes are a stick or a digital pad, which does leap.
		if axis >= 2 && !habit.moved && value < -0.95 {
			habit.trigger = true
		}
		if !habit.trigger && found < len(sticks) {
			sticks[found] = value
			found++
		}
	}
	return sticks
}

// hatNames is the order in which a hat follows the other buttons of an unknown pad.
var hatNames = [...]string{"Up", "Right", "Down", "Left"}

func buttonName(pad Pad, i int) string {
	const plainButtons = 12 // those of the standard layout that come before its d-pad
	switch hat := i - (len(pad.Buttons) - len(hatNames)); {
	case pad.Standard && i < len(config.ButtonNames):
		return config.ButtonNames[i]
	case !pad.Standard && hat >= 0 && len(pad.Buttons) > plainButtons:
		return hatNames[hat]
	case i < plainButtons:
		return config.ButtonNames[i]
	}
	return ""
}
