package app

import (
	"cmp"
	"image/color"

	"example.com/footfall/gravity"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/movement"
)

// gravityReadout returns labels and values that say how a pane's gravity was chosen.
// Over a link, the left column gives the server's last word too.
func (a *App) gravityReadout(p *lab.Pane) [6][2]string {
	rows := a.gravityOf(p, &p.Player.State)
	if p.Net != nil {
		server := a.gravityOf(p, &p.Net.Client.Stats.ServerState)
		for i := 0; i < len(rows); i += 2 {
			rows[i][1] += " · server " + server[i][1]
		}
	}
	return rows
}

func (a *App) gravityOf(p *lab.Pane, state *movement.State) [6][2]string {
	g, latch, floor := state.Gravity(), "none", "none"
	anchor, distance := g.Anchor()
	switch {
	case g.Committed():
		latch = a.ui.Figures("turning %.2f m", distance)
	case p.World.Describe(anchor) != nil:
		latch = a.ui.Figures("held %.2f m", distance)
	}
	if ground, ok := state.Ground(); ok && p.World.Describe(ground.Solid) != nil {
		solid := p.World.Describe(ground.Solid)
		floor = cmp.Or(solid.Name, string(solid.Shape.Kind))
	}
	mode := string(g.Mode())
	if g.Mode() == gravity.Probes && p.Settings().Gravity.Predictive {
		mode = "predictive"
	}
	return [6][2]string{
		{"Mode", mode}, {"Turns", string(g.Constraint())},
		{"Winner", g.Source().String()}, {"Latch", latch},
		{"Floor", floor}, {"Casts", a.ui.Figures("%.0f", float64(len(p.Player.Last.Casts)))},
	}
}

var turning = gauge{least: 60, graph: func(m *lab.Meters) []lab.Point { return m.Turning }}

// drawGravityReadout takes its room from the bottom of a pane.
func (a *App) drawGravityReadout(pane *canvas.Rect, p *lab.Pane, accent color.NRGBA) {
	const line = 15
	c, columns := &a.ui, 2
	if pane.W > 370 && p.Net == nil {
		columns = 3
	}
	rows, legendRows := 6/columns, 2
	if pane.W > 450 {
		legendRows = 1
	}
	r := pane.CutBottom(float64(rows+legendRows)*line+34).Inset(widget.Gap+1, 0)
	r.CutTop(5)
	legend := r.CutTop(float64(legendRows)*line + 4)
	a.drawProbeLegend(legend, line)
	graph := r.CutBottom(24)
	graph.CutTop(3)
	c.Text(graph.CutLeft(58), "Turn rate", widget.Small, canvas.Left, widget.Faint)
	a.drawGraph(graph, p.Meters.Turning, p.World.Time(), a.graphTop(&turning), accent)
	for i, entry := range a.gravityReadout(p) {
		cell := r.Cell(i, columns, rows, 0)
		c.Text(cell.CutLeft(45), entry[0], widget.Small, canvas.Left, widget.Faint)
		c.Text(cell, entry[1], widget.Small, canvas.Left, widget.Ink)
	}
}

func (a *App) drawProbeLegend(r canvas.Rect, line float64) {
	c, row := &a.ui, r.CutTop(line)
	entry := func(name string, mark func(at canvas.Point)) {
		if c.Width(name, widget.Small)+14 > row.W {
			row = r.CutTop(line)
		}
		at := row.CutLeft(14).Center()
		at.X -= 2.5
		mark(at)
		row.CutLeft(c.Text(row, name, widget.Small, canvas.Left, widget.Dim) + 7)
	}
	for _, p := range lab.ProbeColors {
		entry(p.Probe.String(), func(at canvas.Point) { c.Fill(canvas.Rect{X: at.X - 4.5, Y: at.Y - 1.5, W: 9, H: 3}, 1, p.Color) })
	}
	entry("hit", func(at canvas.Point) { c.Line(at, at, 7, widget.Ink) })
	entry("miss", func(at canvas.Point) { c.Icon(at, widget.Cross, widget.Ink) })
	entry("gravity", func(at canvas.Point) { c.Icon(at, widget.Down, lab.GravityColor) })
}
