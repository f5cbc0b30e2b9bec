// Package panel is the screen: one type for each of its panels, with that panel's own state.
//
// A panel's LayOut both places its widgets and answers the mouse, so the two cannot disagree. It is
// called in two passes. When the mouse has done something, [Screen.Act] lays out with it, and paints nothing.
// [Screen.Draw] lays out with a mouse that only hovers, so drawing changes nothing.
package panel

import (
	"image/color"
	"maps"

	"example.com/footfall/collision"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/pace"
	"example.com/footfall/internal/ui/widget"
)

// Context is what every panel works with.
type Context struct {
	widget.Context
	Editor  *editor.Editor
	Devices *input.Devices
	Pace    *pace.Pace
	// Keyboard is what is printed on the user's keys. Change it with SetKeyboard.
	keyboard input.Layout
	labels   labels

	// Clipboard is nil where the system has none. Text can then still be copied from one box to another.
	Clipboard Clipboard
	copied    string
	typing    *typing
	// bare is whether all but the pictures is hidden.
	bare bool
	// hint says what the icon under the mouse does. It lasts for one layout.
	hint string
	// showsReading is set while the mouse is on the line that says how a map was read.
	showsReading bool
	// differences is shared, since the inspector, the cards and the footer can each open it.
	differences Differences
	// sight asks what the camera can see.
	sight collision.Query
}

// SetKeyboard says what is printed on the user's keys.
func (c *Context) SetKeyboard(layout input.Layout) {
	if !maps.Equal(layout, c.keyboard) {
		c.keyboard = layout
		c.labels = labels{}
	}
}

// Control returns what is bound to an action.
func (c *Context) Control(action string) input.Control {
	return input.Bound(c.Editor.Lead().Wanted(), action)
}

// accent returns the colour of the scope: its pane's, or with all chosen the first's.
func (c *Context) accent() color.NRGBA { return widget.Accents[c.Editor.LeadIndex()] }

// tabWidth returns the width of a tab.
func (c *Context) tabWidth(hint, title string) float64 {
	return c.Width(hint, widget.Small) + c.Width(title, widget.Strong) + 26
}

// tab draws a title after the key that opens it, and reports a click on it.
func (c *Context) tab(r canvas.Rect, hint, title string, chosen bool) bool {
	return c.tabWithMargin(r, hint, title, chosen, 10)
}

func (c *Context) tabWithMargin(r canvas.Rect, hint, title string, chosen bool, margin float64) bool {
	ink := widget.Dim
	var plate color.NRGBA
	if chosen {
		ink = widget.Ink
		plate = widget.Raised
	}
	clicked := c.Plate(r, plate, false)
	r = r.Inset(margin, 0)
	if hint != "" {
		r.CutLeft(c.Text(r, hint, widget.Small, canvas.Left, widget.Faint) + 5)
	}
	c.Text(r, title, widget.Strong, canvas.Left, ink)
	return clicked
}

// quietButton is an icon with no plate until it is pointed at.
func (c *Context) quietButton(r canvas.Rect, icon widget.Icon, chosen bool) bool {
	ink := widget.Faint
	if chosen || c.Over(r) {
		ink = widget.Ink
	}
	clicked := c.Plate(r, color.NRGBA{}, chosen)
	c.Icon(r.Center(), icon, ink)
	return clicked
}

// overPicture is the plate of anything that lies over a 3D view.
var overPicture = widget.Fade(widget.Backdrop, 0.72)
