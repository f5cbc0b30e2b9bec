package panel

import (
	"strings"
	"unicode"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/widget"
)

// typing is a value being typed into the inspector.
type typing struct {
	row    Row
	commit func(text string) error
	text   []rune
	// selected is whether the text is still what was offered, so that typing replaces it.
	selected bool
	// isName marks a name for something new. Enter takes it even as it was offered, and a click elsewhere drops it.
	isName bool
	err    error
}

func (in *Inspector) startTyping(at Row, offered string, commit func(string) error) {
	in.typing = &typing{row: at, commit: commit, text: []rune(offered), selected: true}
}

// TypingError returns why the value that is being typed was refused, if it was.
func (in *Inspector) TypingError() error {
	if in.typing == nil {
		return nil
	}
	return in.typing.err
}

func (in *Inspector) typeSetting(c *Context, at Row) {
	e, f := c.Editor, at.Field
	value, _ := e.ValueOf(f)
	in.startTyping(at, f.Plain(c.asPrinted(f, value)), func(text string) error {
		if f.Section() == "keys" {
			text = c.keysTyped(text)
		}
		value, err := f.Parse(text)
		if err != nil {
			return err
		}
		if err := e.Set(f, value); err != nil {
			return err
		}
		if f.Kind == config.Paths {
			e.FoldersChanged()
		}
		return nil
	})
}

func (in *Inspector) typeOutcome(c *Context, at Row) {
	e := c.Editor
	now := outcome.Round(e.Lead().Outcomes().Values[at.Outcome], 3)
	in.startTyping(at, tomlfile.FormatNumber(now), func(text string) error {
		want, err := at.Outcome.Parse(text)
		if err != nil {
			return err
		}
		return e.Achieve(*e.Lead().Wanted(), nil, want)
	})
}

// typeName asks for a tool's name. A gamepad cannot type, so it takes the one that is offered.
func (in *Inspector) typeName(c *Context, at Row) {
	in.startTyping(at, at.Tool.offer(), func(name string) error { return at.Tool.named(c.Editor, name) })
	in.typing.isName = true
}

func (in *Inspector) typingKeys(d *input.Devices) {
	const longest = 500
	t := in.typing
	enter := d.TakeOnce(input.ButtonOrKey("A", "Enter", "NumpadEnter", "Tab"))
	escape := d.TakeOnce(input.ButtonOrKey("B", "Escape"))
	erase := d.Take(input.Key("Backspace", "Delete"))
	if d.Take(input.Key("Left", "Right", "End")) {
		t.selected = false
	}
	d.TakeKeyboard()

	if erase || len(d.Typed) > 0 {
		t.err = nil
		if t.selected {
			t.text = nil
			t.selected = false
		}
	}
	if erase {
		t.text = t.text[:max(0, len(t.text)-1)]
	}
	for _, r := range d.Typed {
		if unicode.IsPrint(r) && len(t.text) < longest {
			t.text = append(t.text, r)
		}
	}
	if escape || enter && t.apply() {
		in.typing = nil
	}
}

// apply commits the typed value, or keeps the reason that it cannot.
func (t *typing) apply() bool {
	if !t.selected || t.isName {
		t.err = t.commit(strings.TrimSpace(string(t.text)))
	}
	return t.err == nil
}

// finishTyping is for a click elsewhere, which keeps a good value and says why a bad one is dropped.
func (in *Inspector) finishTyping(c *Context) {
	if t := in.typing; t != nil && !t.isName && !t.apply() {
		c.Editor.Complain(t.err)
	}
	in.typing = nil
}

// textBox shows a row's value, which a click lets the user type.
func (in *Inspector) textBox(c *Context, r canvas.Rect, at Row, text string) {
	t := in.typing
	if t == nil || t.row != at {
		if c.Plate(r, widget.Well, false) {
			in.Activate(c, at)
		}
		c.Text(r.Inset(3, 0), text, widget.Small, canvas.Center, widget.Ink)
		return
	}
	ring := c.accent()
	if t.err != nil {
		ring = widget.Danger
	}
	c.Ring(r, ring, widget.Well)
	r = r.Inset(5, 4)
	end := t.text // as much of it as fits
	for len(end) > 0 && c.Width(string(end), widget.Small) > r.W-2 {
		end = end[1:]
	}
	r.W = c.Width(string(end), widget.Small)
	if t.selected {
		c.Fill(r, 0, widget.Fade(ring, 0.45))
	}
	c.Text(r, string(end), widget.Small, canvas.Left, widget.Ink)
	c.Fill(canvas.Rect{X: r.Right() + 1, Y: r.Y, W: 1, H: r.H}, 0, widget.Ink)
}
