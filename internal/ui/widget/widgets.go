package widget

import (
	"image/color"

	"example.com/footfall/internal/ui/canvas"
)

// Pointer is the mouse in one frame.
type Pointer struct {
	At            canvas.Point
	Down, Clicked bool
	RightClicked  bool
	Wheel         float64
}

// Context is a canvas, and the mouse over it.
type Context struct {
	canvas.Canvas
	Pointer Pointer

	reach    canvas.Rect // where the mouse counts
	dragging string
	acting   bool
	figures  []byte
	wrapped  Memo[prose, [][]run]
}

// Point starts a layout in which the mouse acts. Call it after Begin.
func (c *Context) Point(p Pointer) {
	c.Hover(p.At)
	c.Pointer = p
	c.acting = true
	if !p.Down {
		c.dragging = ""
	}
}

// Hover starts a layout in which the mouse only lights up what it is over, so no widget reports anything.
func (c *Context) Hover(at canvas.Point) {
	c.Pointer = Pointer{At: at}
	c.acting = false
	c.reach = c.Bounds()
	c.figures = c.figures[:0]
}

// Acting reports whether this layout was started by Point.
func (c *Context) Acting() bool { return c.acting }

// Dragging reports whether any drag is going on.
func (c *Context) Dragging() bool { return c.dragging != "" }

// Holds reports whether the drag that is going on is of the widget with an id.
func (c *Context) Holds(id string) bool { return c.dragging == id }

// Within confines drawing and the mouse to a rectangle, until Everywhere.
func (c *Context) Within(r canvas.Rect) {
	c.reach = r
	c.Clip(r)
}

// Everywhere ends Within.
func (c *Context) Everywhere() { c.Within(c.Bounds()) }

// Over reports whether the mouse is over a rectangle, and not busy elsewhere.
func (c *Context) Over(r canvas.Rect) bool {
	return c.dragging == "" && r.Has(c.Pointer.At) && c.reach.Has(c.Pointer.At)
}

// Click reports whether a rectangle was clicked. Only the first to ask gets a click.
func (c *Context) Click(r canvas.Rect) bool {
	if !c.Pointer.Clicked || !c.Over(r) {
		return false
	}
	c.Pointer.Clicked = false
	return true
}

// Drag reports whether a drag that began in a rectangle is going on.
func (c *Context) Drag(id string, r canvas.Rect) bool {
	if c.Click(r) {
		c.dragging = id
	}
	return c.acting && c.Holds(id)
}

// Plate draws the face of a button, and reports a click on it.
func (c *Context) Plate(r canvas.Rect, rest color.NRGBA, chosen bool) bool {
	switch {
	case chosen:
		rest = Chosen
	case c.Over(r):
		rest = Hover
	}
	c.Fill(r, Radius, rest)
	return c.Click(r)
}

// Button draws a labelled button.
func (c *Context) Button(r canvas.Rect, label string, chosen bool) bool {
	clicked := c.Plate(r, Raised, chosen)
	c.Text(r.Inset(4, 0), label, Body, canvas.Center, Ink)
	return clicked
}

// IconButton draws a button with an icon.
func (c *Context) IconButton(r canvas.Rect, icon Icon, chosen bool) bool {
	clicked := c.Plate(r, Raised, chosen)
	c.Icon(r.Center(), icon, Ink)
	return clicked
}

// Segments draws a row of choices, and returns the one clicked, or -1.
func (c *Context) Segments(r canvas.Rect, labels []string, chosen int) int {
	c.Fill(r, Radius, Well)
	r = r.Inset(2, 2)
	spare, clicked := r.W, -1
	for _, label := range labels {
		spare -= c.Width(label, Small)
	}
	for i, label := range labels {
		cell, ink := r.CutLeft(c.Width(label, Small)+spare/float64(len(labels))), Dim
		if c.Plate(cell, color.NRGBA{}, i == chosen) {
			clicked = i
		}
		if i == chosen {
			ink = Ink
		}
		c.Text(cell, label, Small, canvas.Center, ink)
	}
	return clicked
}

// Stepper draws a value between two arrows, and returns -1, 0 or 1.
func (c *Context) Stepper(r canvas.Rect, value string) (step int) {
	c.Fill(r, Radius, Well)
	back := r.CutLeft(20)
	if c.Plate(back, color.NRGBA{}, false) {
		step = -1
	}
	if c.Plate(r, color.NRGBA{}, false) {
		step = 1
	}
	c.Icon(back.Center(), Previous, Dim)
	c.Icon(r.CutRight(20).Center(), Next, Dim)
	c.Text(r, value, Small, canvas.Center, Ink)
	return step
}

// Toggle draws a switch at the right of a rectangle. Its knob is at 0 for off, 1
// for on, and between for mixed.
func (c *Context) Toggle(r canvas.Rect, knob float64, accent color.NRGBA) bool {
	clicked, track := c.Click(r), r.CutRight(30).Middle(16)
	c.Fill(track, 8, Hover)
	c.Fill(track, 8, Fade(accent, knob))
	at := canvas.Point{X: track.X + 8 + 14*knob, Y: track.Center().Y}
	c.Line(at, at, 12, Ink)
	return clicked
}

// Slider draws a share from 0 to 1, and returns the one that it is dragged to.
func (c *Context) Slider(id string, r canvas.Rect, share float64, accent color.NRGBA) (float64, bool) {
	track, dragged := r.Inset(6, 0).Middle(3), c.Drag(id, r)
	if dragged {
		share = (c.Pointer.At.X - track.X) / track.W
	}
	share = min(max(share, 0), 1)
	c.Fill(track, 1.5, Hover)
	track.W *= share
	c.Fill(track, 1.5, accent)
	knob, size := canvas.Point{X: track.Right(), Y: track.Center().Y}, 9.0
	if c.Holds(id) || c.Over(r) {
		size = 12
	}
	c.Line(knob, knob, size, Ink)
	return share, dragged
}

// Chip draws a short word on a plate at the left of a rectangle, and returns its width.
func (c *Context) Chip(r canvas.Rect, text string, plate, ink color.NRGBA) float64 {
	chip := r.CutLeft(c.ChipWidth(text))
	c.Fill(chip, 4, plate)
	c.Text(chip.Inset(2, 0), text, Tag, canvas.Center, ink)
	return chip.W
}

// ChipWidth returns the width of a chip.
func (c *Context) ChipWidth(text string) float64 { return max(c.Width(text, Tag)+12, 19) }

// Ring draws the keyboard's focus round a rectangle that is about to be filled.
func (c *Context) Ring(r canvas.Rect, accent, inside color.NRGBA) {
	c.Fill(r, Radius, accent)
	c.Fill(r.Inset(1, 1), Radius-1, inside)
}
