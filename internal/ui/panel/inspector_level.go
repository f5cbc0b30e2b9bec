package panel

import (
	"slices"
	"strings"

	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/widget"
)

var levelTools = []*Tool{
	button("level", "", "Edit the level", "Pick, move, resize and turn what is in the level, while the character still plays.",
		doing((*editor.Editor).ToggleBlockout)),
	{
		Section: "level",
		Label:   "Picked",
		help:    "Steps through the level's solids, fields and zones, and its spawn.",
		value:   selectionTitle,
		adjust:  (*editor.Editor).StepSelection,
	},
	button("level", "", "Copy it", "Adds a copy beside it. Ctrl+D does the same.", doing((*editor.Editor).Duplicate)),
	button("level", "", "Remove it", "Delete does the same, and Undo brings it back.", doing((*editor.Editor).Remove)),
}

func selectionTitle(e *editor.Editor) string {
	if selection := e.Selection(); selection != nil {
		return selection.Title
	}
	return "nothing"
}

// keyOf returns what the selection has for a row's key.
func keyOf(c *Context, at Row) levelfile.Key {
	if selection := c.Editor.Selection(); selection != nil {
		for _, key := range selection.Keys {
			if key.Name == at.Key {
				return key
			}
		}
	}
	return levelfile.Key{}
}

func isChangedKey(c *Context, at Row) bool {
	selection := c.Editor.Selection()
	return selection != nil && slices.Contains(selection.Changed, at.Key)
}

// plainValue leaves out the quotes and brackets of TOML.
func plainValue(key levelfile.Key) string { return strings.Trim(key.Value, `"[]`) }

// keyRow is one key of the selection. An arrow marks one that differs from what is saved, and puts that back.
func (in *Inspector) keyRow(c *Context, r canvas.Rect, at Row) {
	key := keyOf(c, at)
	if isChangedKey(c, at) {
		reset := canvas.Rect{X: r.X, Y: r.Y, W: rowIndent - 4, H: r.H}
		c.Icon(reset.Center(), widget.Undo, c.accent())
		if c.Click(reset) {
			in.clear(c, at)
		}
	}
	control := labelled(c, r, c.words(at.Key))
	if key.Choices == nil {
		in.textBox(c, control, at, plainValue(key))
	} else if step := c.Stepper(control, plainValue(key)); step != 0 {
		stepKey(c, at, step)
	}
	if c.Click(r) { // on the label
		in.Activate(c, at)
	}
}

// stepKey goes to the next choice that the level accepts.
func stepKey(c *Context, at Row, step int) {
	key := keyOf(c, at)
	from := slices.Index(key.Choices, plainValue(key))
	var err error
	for n := 1; n <= len(key.Choices); n++ {
		err = c.Editor.SetKey(at.Key, key.Choices[editor.Wrap(from+n*step, len(key.Choices))])
		if err == nil {
			break
		}
	}
	c.Editor.Complain(err)
}

func typeKey(c *Context, at Row) {
	offered := ""
	if key := keyOf(c, at); key.IsSet {
		offered = plainValue(key)
	}
	c.startTyping(target{Row: at}, offered, func(text string) error { return c.Editor.SetKey(at.Key, text) })
}
