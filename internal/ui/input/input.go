// Package input turns what the devices report into presses, sticks and mouse
// motion. It knows nothing of the window system, so tests can feed it anything.
package input

import (
	"image"
	"slices"

	"example.com/footfall/internal/tuning/config"
)

// Raw is the devices at one instant.
type Raw struct {
	Focused  bool
	Keys     []string // that are down, by the names in config.KeyNames
	Typed    []rune
	Meta     bool        // the Command or Windows key is down
	Cursor   image.Point // pixels
	Captured bool        // the cursor is hidden, and turns the camera
	Mouse    [2]bool     // left and right
	Wheel    float64
	Pads     []Pad
}

// Control is one thing to press: some keys, and some gamepad buttons.
type Control struct{ Keys, Buttons config.Binding }

// Devices is the state of the keyboard, mouse and gamepads from frame to frame.
// The zero value is ready.
type Devices struct {
	Raw
	// Motion is how far the mouse has moved since the last frame, in pixels.
	Motion image.Point
	// PadLast is whether a gamepad was used more recently than the keyboard.
	PadLast bool

	keys, buttons switches
	pads          padSet
	wasMouse      [2]bool
	settling      int // frames for which the cursor's position cannot be trusted
}

// Poll takes in a new frame, some seconds after the last.
func (d *Devices) Poll(raw Raw, seconds, deadZone float64) {
	if !raw.Focused {
		// The key's release goes to another window, and would never be heard.
		raw = Raw{Cursor: raw.Cursor}
	}
	// Capturing or freeing the cursor moves it, and the system may say so a frame late.
	if raw.Captured != d.Captured || raw.Focused != d.Focused {
		d.settling = 3
	}
	d.Motion = raw.Cursor.Sub(d.Cursor)
	if d.settling > 0 {
		d.Motion = image.Point{}
		d.settling--
	}
	d.wasMouse, d.Raw = d.Mouse, raw
	if raw.Focused {
		d.pads.poll(raw.Pads, seconds, deadZone)
	} else {
		d.pads.release()
	}
	d.keys.poll(raw.Keys, seconds)
	d.buttons.poll(d.pads.down, seconds)
	if len(d.buttons.held) > 0 || d.pads.move != (Stick{}) {
		d.PadLast = true
	} else if len(d.keys.held) > 0 || raw.Mouse[0] {
		d.PadLast = false
	}
}

// Down reports whether a control is held.
func (d *Devices) Down(c Control) bool { return d.any(c, func(*held) bool { return true }) }

// Pressed reports whether a control went down in this frame.
func (d *Devices) Pressed(c Control) bool { return d.any(c, func(h *held) bool { return h.fresh }) }

// Repeated is Pressed, and true again at intervals while the control stays down.
func (d *Devices) Repeated(c Control) bool { return d.any(c, (*held).repeats) }

// Take is Repeated for the interface. Nothing else sees the control until it has
// been let go, so that closing a panel does not also crouch.
func (d *Devices) Take(c Control) bool {
	repeats := false
	names := [...]config.Binding{c.Keys, c.Buttons}
	for i, set := range [...]*switches{&d.keys, &d.buttons} {
		for j := range set.held {
			if h := &set.held[j]; slices.Contains(names[i][:], h.name) && (h.fresh || h.taken) {
				h.taken, repeats = true, repeats || h.repeats()
			}
		}
	}
	return repeats
}

// TakeOnce is Take with no repeats.
func (d *Devices) TakeOnce(c Control) bool {
	fresh := d.Pressed(c)
	d.Take(c)
	return fresh
}

// TakeKeyboard hides every key that is down, for a text field.
func (d *Devices) TakeKeyboard() {
	for i := range d.keys.held {
		d.keys.held[i].taken = true
	}
}

// TakeNewKeys hides the keys that have just gone down, until they are let go. Those that were already held go on.
func (d *Devices) TakeNewKeys() {
	for i := range d.keys.held {
		h := &d.keys.held[i]
		h.taken = h.taken || h.fresh
	}
}

// TakeAll hides every key and button that is down.
func (d *Devices) TakeAll() {
	d.TakeKeyboard()
	for i := range d.buttons.held {
		d.buttons.held[i].taken = true
	}
}

// Held reports whether a key is down, even if the interface has taken it.
func (d *Devices) Held(key string) bool { return slices.Contains(d.Keys, key) }

// Commanding reports whether Control or Command is down. Windows reports AltGr, which types letters, as Control with Alt.
func (d *Devices) Commanding() bool { return d.Meta || d.Held("Control") && !d.Held("Alt") }

// Clicked reports whether a mouse button went down in this frame.
func (d *Devices) Clicked(button int) bool { return d.Mouse[button] && !d.wasMouse[button] }

// Sticks returns the gamepads' left and right sticks.
func (d *Devices) Sticks() (move, look Stick) { return d.pads.move, d.pads.look }

func (d *Devices) any(c Control, test func(*held) bool) bool {
	return d.keys.any(c.Keys, test) || d.buttons.any(c.Buttons, test)
}

// switches is the keys, or the buttons, that are down.
type switches struct{ held []held }

type held struct {
	name          string
	before, since float64 // how long it had been down at the last frame, and has now
	fresh, taken  bool
}

func (h *held) repeats() bool {
	const delay, interval = 0.35, 0.055 // s
	return h.fresh || h.since > delay && int(h.since/interval) != int(h.before/interval)
}

func (s *switches) poll(down []string, seconds float64) {
	s.held = slices.DeleteFunc(s.held, func(h held) bool { return !slices.Contains(down, h.name) })
	for i := range s.held {
		h := &s.held[i]
		h.before = h.since
		h.since = h.since + seconds
		h.fresh = false
	}
	for _, name := range down {
		if !slices.ContainsFunc(s.held, func(h held) bool { return h.name == name }) {
			s.held = append(s.held, held{name: name, fresh: true})
		}
	}
}

func (s *switches) any(names config.Binding, test func(*held) bool) bool {
	for i := range s.held {
		if h := &s.held[i]; !h.taken && slices.Contains(names[:], h.name) && test(h) {
			return true
		}
	}
	return false
}
