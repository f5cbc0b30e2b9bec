package panel

import (
	"slices"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/run/session"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/internal/view/overlay"
)

// Grid is the panes' cards, side by side.
type Grid struct {
	Cards [lab.MaxPanes]Card
	// WantsCursor is whether the mouse should be captured, to turn the camera.
	WantsCursor bool
	// Orbiting is whether the right button is dragging the camera round.
	Orbiting bool

	session  *session.Session // that the mouse was captured for
	handles  ArcHandles
	Blockout Blockout
}

// TurnsCamera reports whether any pane has a view that the user can turn.
func (c *Context) TurnsCamera() bool {
	return slices.ContainsFunc(c.Editor.Session.Panes, func(p *pane.Pane) bool {
		view := p.Wanted().Camera.View
		return view == config.Third || view == config.First
	})
}

// follow lets go of the mouse once it has nothing to turn.
func (g *Grid) follow(c *Context) {
	e := c.Editor
	opened := e.Blind == nil && e.Session != g.session
	if opened || e.Blockout.On || !c.Devices.Focused || !c.TurnsCamera() {
		g.WantsCursor = false
	}
	g.Orbiting = g.Orbiting && c.Devices.Mouse[1]
	g.session = e.Session
}

// LayOut shares an area among the panes.
func (g *Grid) LayOut(c *Context, area canvas.Rect, inspector *Inspector) {
	g.Blockout.Palette(c, &area, g.Cards[c.Editor.LeadIndex()].Picture.Size())
	panes := c.Editor.Session.Panes
	columns, rows := len(panes), 1
	if columns == lab.MaxPanes && area.W/float64(columns) < 170 {
		columns, rows = 2, 2
	}
	for i, p := range panes {
		card := &g.Cards[i]
		picture := card.layOutFrame(c, area.Cell(i, columns, rows, widget.Gap), i)
		card.header(c, canvas.Rect{X: picture.X, Y: picture.Y, W: picture.W, H: cardHeaderHeight}, i)
		ReachPanel{i}.OverPicture(c, picture)
		if c.Editor.Blockout.On {
			g.Blockout.LayOut(c, picture, i)
		} else if overlay.ArcShown(p) && inspector.Shown {
			g.handles.LayOut(c, picture, i)
		}
		g.answerMouse(c, picture, p, inspector)
		card.layOutOverPicture(c, picture, i)
	}
	for i := range g.Cards {
		if asked := g.Cards[i].asked; asked != nil {
			g.Cards[i].asked = nil
			asked(i)
		}
	}
}

func (g *Grid) answerMouse(c *Context, picture canvas.Rect, p *pane.Pane, inspector *Inspector) {
	if c.Over(picture) && c.Pointer.RightClicked {
		g.Orbiting = true
	}
	if c.Click(picture) {
		inspector.Focused = false
		g.WantsCursor = c.TurnsCamera()
		if g.WantsCursor {
			c.Editor.Say("The mouse turns the camera. Escape frees it.")
		}
	}
	if c.Over(picture) && c.Pointer.Wheel != 0 {
		c.Editor.Zoom(p, c.Pointer.Wheel)
	}
}
