package panel

import (
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/widget"
)

func (in *Inspector) typeSetting(c *Context, at Row) {
	e, f := c.Editor, at.Field
	value, mixed := e.ValueOf(f)
	t := c.startTyping(target{Row: at}, f.Plain(c.asPrinted(f, value)), func(text string) error {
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
	if mixed {
		t.offerNothing()
	}
}

// offerNothing empties the box of a value on which the panes disagree, so that whatever is typed goes to them all.
func (t *typing) offerNothing() {
	t.offered = ""
	t.field = widget.NewTextField("")
}

func (in *Inspector) typeOutcome(c *Context, at Row) {
	e := c.Editor
	value, mixed := e.OutcomeOf(at.Outcome)
	t := c.startTyping(target{Row: at}, tomlfile.FormatNumber(outcome.Round(value, 3)), func(text string) error {
		want, err := at.Outcome.Parse(text)
		if err != nil {
			return err
		}
		return e.Achieve(e.Baseline(), editor.Goal{Want: want})
	})
	if mixed {
		t.offerNothing()
	}
}

// typeName asks for a tool's name. A gamepad cannot type, so it takes the one that is offered.
func (in *Inspector) typeName(c *Context, at Row) {
	c.startTyping(target{Row: at}, at.Tool.offer(), func(name string) error { return at.Tool.named(c.Editor, name) }).isName = true
}

// Search gives the keyboard to the search box.
func (in *Inspector) Search(c *Context) {
	in.Shown = true
	c.bare = false
	c.startTyping(target{Row: Row{Kind: SearchRow}}, in.search, func(text string) error {
		in.search = text
		in.scroll = 0
		return nil
	}).live = true
}

// textBox shows a row's value, which a click lets the user type.
func (in *Inspector) textBox(c *Context, r canvas.Rect, at Row, text string) {
	if c.typingBox(r, target{Row: at}, widget.Small) {
		return
	}
	if c.Plate(r, widget.Well, false) {
		in.Activate(c, at)
	}
	c.Text(r.Inset(3, 0), text, widget.Small, canvas.Center, widget.Ink)
}
