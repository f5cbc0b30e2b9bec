package panel

import (
	"cmp"
	"image/color"

	"example.com/footfall/gravity"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/internal/view/overlay"
	"example.com/footfall/movement"
)

// GravityPanel says how a pane's gravity was chosen, and gives the legend of its probes.
type GravityPanel struct {
	pane   *pane.Pane
	accent color.NRGBA
}

// A reading is one labelled value of the panel.
type reading struct{ label, value string }

var turning = gauge{least: 60, read: func(m *pane.Meters) (float64, pane.Graph) { return 0, m.Turning }}

const gravityLine = 15

// LayOut takes its room from the bottom of a picture.
func (g GravityPanel) LayOut(c *Context, picture *canvas.Rect) {
	f := g.pane.Frame()
	readings := g.readings(c)
	const widest = 460
	width := floatWidth(picture, widest)
	columns := 2
	if width > 350 && !f.Network.Linked {
		columns = 3
	}
	rows := len(readings) / columns
	legendRows := 2
	if width > 430 {
		legendRows = 1
	}
	r := c.float(picture, width, float64(rows+legendRows)*gravityLine+28)
	g.legend(c, r.CutTop(float64(legendRows)*gravityLine+4))

	graph := r.CutBottom(24)
	graph.CutTop(3)
	c.Text(graph.CutLeft(58), "Turn rate", widget.Small, canvas.Left, widget.Faint)
	drawGraph(c, graph, g.pane.Meters.Turning, g.pane.History.Ticks.TimeOf(g.pane.TickShown()), turning.top(c), g.accent)

	for i, entry := range readings {
		cell := r.Cell(i, columns, rows, 0)
		c.Text(cell.CutLeft(45), entry.label, widget.Small, canvas.Left, widget.Faint)
		c.Text(cell, entry.value, widget.Small, canvas.Left, widget.Ink)
	}
}

// readings has two to a row. On a client's screen, the left of each gives the server's last word too.
func (g GravityPanel) readings(c *Context) [6]reading {
	f := g.pane.Frame()
	readings := g.readingsOf(c, &f.Player.State)
	if !f.Player.Stepped {
		for i := range readings {
			readings[i].value = "not sent to this screen"
		}
	}
	if f.Network.Screen == config.OnClient {
		server := g.readingsOf(c, &f.Network.Link.Server)
		for i := 0; i < len(readings); i += 2 {
			readings[i].value += " · server " + server[i].value
		}
	}
	return readings
}

func (g GravityPanel) readingsOf(c *Context, state *movement.State) [6]reading {
	scenery, pull := g.pane.Stage.Scenery, state.Gravity()
	latch := "none"
	switch anchor, distance := pull.Anchor(); {
	case pull.Committed():
		latch = c.Figures("turning %.2f m", distance)
	case scenery.Describe(anchor) != nil:
		latch = c.Figures("held %.2f m", distance)
	}
	floor := "none"
	if ground, ok := state.Ground(); ok && scenery.Describe(ground.Solid) != nil {
		solid := scenery.Describe(ground.Solid)
		floor = cmp.Or(solid.Name, string(solid.Shape.Kind))
	}
	mode := string(pull.Mode())
	if pull.Mode() == gravity.Probes && g.pane.Settings().Gravity.Predictive {
		mode = "predictive"
	}
	return [6]reading{
		{"Mode", mode},
		{"Turns", string(pull.Constraint())},
		{"Winner", pull.Source().String()},
		{"Latch", latch},
		{"Floor", floor},
		{"Casts", c.Figures("%.0f", float64(len(g.pane.Detail.Casts)))},
	}
}

func (GravityPanel) legend(c *Context, r canvas.Rect) {
	row := r.CutTop(gravityLine)
	// entry writes a name, and returns where its mark goes.
	entry := func(name string) canvas.Point {
		if c.Width(name, widget.Small)+14 > row.W {
			row = r.CutTop(gravityLine)
		}
		at := row.CutLeft(14).Center()
		at.X -= 2.5
		row.CutLeft(c.Text(row, name, widget.Small, canvas.Left, widget.Dim) + 7)
		return at
	}
	for _, p := range overlay.ProbeColors {
		at := entry(p.Probe.String())
		c.Fill(canvas.Rect{X: at.X - 4.5, Y: at.Y - 1.5, W: 9, H: 3}, 1, p.Color)
	}
	hit := entry("hit")
	c.Line(hit, hit, 7, widget.Ink)
	c.Icon(entry("miss"), widget.Cross, widget.Ink)
	c.Icon(entry("gravity"), widget.Down, overlay.GravityColor)
}
