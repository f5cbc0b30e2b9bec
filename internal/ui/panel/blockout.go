package panel

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/widget"
)

// Blockout is the palette of pieces, and over each picture the outlines and handles that edit the level.
type Blockout struct {
	drag *blockDrag
}

var (
	selectionColor = color.NRGBA{0xff, 0x7a, 0x1a, 0xff}
	markerColor    = color.NRGBA{0x1b, 0x2a, 0x4a, 0x90}
)

// Keys removes the selection, or lets it go.
func (*Blockout) Keys(c *Context) {
	e := c.Editor
	switch {
	case e.Selection() == nil:
	case c.Devices.TakeOnce(input.Key("Delete", "Backspace")):
		e.Remove()
	case c.Devices.TakeOnce(input.Key("Escape")):
		e.SelectNothing()
	}
}

// Palette takes its room from the top of the panes' area. New pieces go within the lead pane's picture, whose size it is given.
func (*Blockout) Palette(c *Context, area *canvas.Rect, picture image.Point) {
	e := c.Editor
	if !e.Blockout.On {
		return
	}
	r := area.CutTop(34)
	area.CutTop(widget.Gap)
	c.Fill(r, widget.Radius, widget.Panel)
	r = r.Inset(6, 5)
	if c.Button(r.CutRight(54), "Done", false) {
		e.ToggleBlockout()
	}
	r.CutRight(4)
	if step := c.Stepper(r.CutRight(108), gridText(e)); step != 0 {
		e.StepGrid(step)
	}
	r.CutRight(4)
	spare := r.W
	for _, piece := range editor.Palette {
		spare -= c.Width(piece.Name, widget.Small)
	}
	for _, piece := range editor.Palette {
		place := r.CutLeft(c.Width(piece.Name, widget.Small) + min(20, spare/float64(len(editor.Palette))))
		if c.Plate(place.Inset(1, 0), widget.Raised, false) {
			e.Add(piece, picture)
		}
		c.Text(place, piece.Name, widget.Small, canvas.Center, widget.Ink)
	}
}

func gridText(e *editor.Editor) string {
	if e.Blockout.Grid == 0 {
		return "No grid"
	}
	return fmt.Sprint("Grid ", e.Blockout.Grid, " m")
}

// dragIDs names the drag in each pane.
var dragIDs = [lab.MaxPanes]string{"level A", "level B", "level C", "level D"}

// LayOut covers a pane's picture.
func (b *Blockout) LayOut(c *Context, picture canvas.Rect, index int) {
	e := c.Editor
	v := viewportOf(c, picture, e.Session.Panes[index])
	c.Within(picture)
	defer c.Everywhere()
	pressed := c.Pointer.Clicked
	switch dragged := c.Drag(dragIDs[index], picture); {
	case dragged && pressed:
		b.press(c, v, index)
	case dragged && b.drag != nil:
		b.drag.pull(c, v)
	case c.Acting() && b.drag != nil && b.drag.pane == index:
		b.drag.apply(e)
		b.drag = nil
	}
	drawMarkers(c, v)
	if selection := e.Selection(); selection != nil {
		b.drawSelection(c, v, selection, e.Session.Panes[index])
	}
}

// press takes hold of a handle, or else of whatever is under the mouse.
func (b *Blockout) press(c *Context, v viewport, index int) {
	e := c.Editor
	b.drag = nil
	if selection := e.Selection(); selection != nil {
		for g := range gripsOf(v, selection, selection.Box) {
			if g.isUnder(c.Pointer.At) {
				b.drag = startDrag(c, v, index, g)
				return
			}
		}
	}
	id, found := pick(e.Level(), v, c.Pointer.At)
	if !found {
		e.SelectNothing()
		return
	}
	e.Select(id)
	b.drag = startDrag(c, v, index, grip{does: moving})
}

// pick returns the nearest item under a point. Of two as near it takes the smaller, and it takes
// a mesh or something that the camera is inside only if there is nothing else.
func pick(level *levelfile.Built, v viewport, at canvas.Point) (id int, found bool) {
	const farther = 1e6
	under := v.rayAt(at)
	best := math.Inf(1)
	for _, item := range level.Items {
		for box := range level.Boxes(item) {
			enters, hit := under.through(box)
			if !hit {
				continue
			}
			rank := max(enters, 0) + box.Size().Len()/1000
			if enters < 0 && v.camera.FOV > 0 || level.IsMesh(item) {
				rank += farther
			}
			if rank < best {
				best = rank
				id = item.ID
			}
		}
	}
	return id, !math.IsInf(best, 1)
}

// drawMarkers outlines what is near and has no surface of its own to click on.
func drawMarkers(c *Context, v viewport) {
	const reach = 60 // m
	level := c.Editor.Level()
	feet := c.Editor.Lead().Stage.Player.Pose.Feet
	near := geom.Span(feet, feet).Grow(reach)
	for _, item := range level.Items {
		if item.Kind == levelfile.SolidEntry {
			continue
		}
		for box := range level.Boxes(item) {
			if bounds := box.InWorld(); near.Overlaps(&bounds) {
				v.outline(c, box, 1, markerColor)
			}
		}
	}
	if at, ahead := v.project(level.Level.Spawn); ahead && v.picture.Has(at) {
		v.label(c, level.Level.Spawn, "spawn", canvas.Point{Y: 1.5})
	}
}

func (b *Blockout) drawSelection(c *Context, v viewport, selection *editor.Selection, p *pane.Pane) {
	box := selection.Box
	if b.drag != nil {
		box = b.drag.box
	}
	v.outline(c, box, 2, selectionColor)
	if b.drag != nil && b.drag.hasMoved && selection.Kind == levelfile.SolidEntry {
		drawMeasures(c, v, p, selection.Item, box.InWorld())
	}
	for g := range gripsOf(v, selection, box) {
		g.draw(c)
	}
	if b.drag != nil && b.drag.reading != "" {
		v.label(c, box.Place.ToWorld(box.Center()), b.drag.reading, canvas.Point{})
	}
}
