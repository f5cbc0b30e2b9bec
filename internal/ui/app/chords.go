package app

import "example.com/footfall/internal/ui/input"

// chords takes the keys that are pressed with Control or Command. A user who has bound Control to an action keeps it.
func (c *controls) chords() {
	s := c.screen
	switch {
	case c.devices.Held("Shift") && s.Chord("Z"), s.Chord("Y"):
		c.editor.Redo()
	case s.Chord("Z"):
		c.editor.Undo()
	case c.controlIsBound():
		// The other chords are letters that a player presses while holding it.
	case s.ChordOnce("S"):
		c.editor.Save()
	case c.editor.Blockout.On && s.ChordOnce("D"):
		c.editor.Duplicate()
	case s.Chord("F"):
		s.Inspector.Search(&s.Context)
	}
}

// controlIsBound reports whether a Control key that is down has an action of its own.
func (c *controls) controlIsBound() bool {
	for _, key := range [...]string{"Control", "ControlLeft", "ControlRight"} {
		if c.devices.Held(key) && input.HasAction(c.editor.Lead().Wanted(), key) {
			return true
		}
	}
	return false
}
