package panel

import (
	"fmt"
	"math"
	"strings"

	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/widget"
)

// typing is a text that the user is editing: a value, a name, a title, a caption or a search. There is one at a time.
type typing struct {
	target  target
	field   widget.TextField
	offered string
	commit  func(text string) error
	// live commits each change as it is typed.
	live bool
	// isName marks a name for something new. Enter takes it even as it was offered, and a click elsewhere drops it.
	isName bool
	err    error
	// box is where it was last laid out. Until it has been, any click is elsewhere.
	box canvas.Rect
}

// A target is what is being typed: a row of the inspector, or else the words in some other place.
type target struct {
	Row
	place string
	pane  int
}

// Clipboard is the system's.
type Clipboard interface {
	Read() (string, error)
	Write(text string) error
}

func (c *Context) startTyping(at target, offered string, commit func(string) error) *typing {
	c.typing = &typing{target: at, field: widget.NewTextField(offered), offered: offered, commit: commit}
	return c.typing
}

// IsTyping reports whether a text box has the keyboard.
func (c *Context) IsTyping() bool { return c.typing != nil }

// TypingError returns why the text that is being typed was refused, if it was.
func (c *Context) TypingError() error {
	if c.typing == nil {
		return nil
	}
	return c.typing.err
}

// Chord reports whether Control, or Command, has just been pressed with the key that has a letter printed on it.
func (c *Context) Chord(letter string) bool {
	return c.Devices.Commanding() && c.Devices.Take(input.Key(c.keyboard.Find(letter)))
}

// ChordOnce is Chord for what must not happen again while the keys stay down.
func (c *Context) ChordOnce(letter string) bool {
	return c.Devices.Commanding() && c.Devices.TakeOnce(input.Key(c.keyboard.Find(letter)))
}

// TypingKeys gives the keyboard to the text box.
func (c *Context) TypingKeys() {
	t, d := c.typing, c.Devices
	save := c.ChordOnce("S") // which takes the text first, as Enter does
	enter := save || d.TakeOnce(input.ButtonOrKey("A", "Enter", "NumpadEnter", "Tab"))
	escape := d.TakeOnce(input.ButtonOrKey("B", "Escape"))
	before := t.field.Text()
	c.editingKeys(&t.field)
	c.clipboardKeys(&t.field)
	d.TakeKeyboard()
	if t.field.Text() != before {
		t.err = nil
		if t.live {
			t.apply()
		}
	}
	switch {
	case escape && t.live:
		c.typing = nil
		c.Editor.Complain(t.commit(""))
	case escape || enter && t.apply():
		c.typing = nil
	case enter && t.target.place != "": // it has no inspector's note to say why
		c.Editor.Complain(t.err)
	}
	if save && c.typing == nil {
		c.Editor.Save()
	}
}

func (c *Context) editingKeys(f *widget.TextField) {
	d := c.Devices
	extend := d.Held("Shift")
	for _, key := range []struct {
		name string
		do   func()
	}{
		{"Left", func() { f.Move(-1, extend) }},
		{"Right", func() { f.Move(1, extend) }},
		{"Home", func() { f.MoveTo(0, extend) }},
		{"End", func() { f.MoveTo(math.MaxInt, extend) }},
		{"Backspace", func() { f.Erase(-1) }},
		{"Delete", func() { f.Erase(1) }},
	} {
		if d.Take(input.Key(key.name)) {
			key.do()
		}
	}
	if len(d.Typed) > 0 && !d.Commanding() {
		f.Insert(string(d.Typed))
	}
}

func (c *Context) clipboardKeys(f *widget.TextField) {
	if c.Chord("A") {
		f.SelectAll()
	}
	cut := c.Chord("X")
	if (c.Chord("C") || cut) && f.Selected() != "" {
		c.copied = f.Selected()
		if c.Clipboard != nil {
			_ = c.Clipboard.Write(c.copied) // without the system's, it can still be pasted here
		}
		if cut {
			f.Insert("")
		}
	}
	if c.Chord("V") {
		c.paste(f)
	}
}

func (c *Context) paste(f *widget.TextField) {
	text, err := c.copied, error(nil)
	if c.Clipboard != nil {
		text, err = c.Clipboard.Read()
	}
	if err != nil && c.copied == "" {
		c.Editor.Complain(fmt.Errorf("cannot paste: %w", err))
		return
	}
	if err != nil {
		text = c.copied
	}
	f.Insert(strings.TrimSpace(text))
}

// apply commits the text, or keeps the reason that it cannot.
func (t *typing) apply() bool {
	if text := t.field.Text(); text != t.offered || t.isName || t.live {
		t.err = t.commit(strings.TrimSpace(text))
	}
	return t.err == nil
}

// finishTyping is for a click. One outside the box keeps a good text, and says why a bad one is dropped.
func (c *Context) finishTyping(click canvas.Point) {
	t := c.typing
	if t == nil || t.box.Has(click) {
		return
	}
	c.typing = nil
	if !t.isName && !t.apply() {
		c.Editor.Complain(t.err)
	}
}

// typingBox lays out the text box of a target, if that is being typed.
func (c *Context) typingBox(r canvas.Rect, at target, font canvas.Font) bool {
	t := c.typing
	if t == nil || t.target != at {
		return false
	}
	ring := c.accent()
	if t.err != nil {
		ring = widget.Danger
	}
	t.box = r
	c.TextField(r, &t.field, font, ring)
	return true
}

// typeTitle starts the renaming of a pane, in its card's header.
func (c *Context) typeTitle(index int) {
	c.startTyping(target{place: "title", pane: index}, c.Editor.Title(index), func(title string) error { return c.Editor.Rename(index, title) })
}

// typeCaption starts the writing of the page's caption, in the footer.
func (c *Context) typeCaption() {
	c.startTyping(target{place: "caption"}, c.Editor.Workspace().GivenCaption(), c.Editor.SetCaption)
}
