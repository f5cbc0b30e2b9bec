package app

import (
	"image/color"
	"math"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// A gauge is one of a pane's four meters. Its figures are shown in thousandths.
type gauge struct {
	name, unit string
	noticed    float64 // above this a player would notice, and the figure turns amber
	least      float64 // the graph's top is never lower, so that noise stays flat
	value      func(*lab.Meters) float64
	graph      func(*lab.Meters) []lab.Point
}

var gauges = [...]gauge{
	{"Judder", "mm", 0.015, 0.04, func(m *lab.Meters) float64 { return m.Reading.Judder }, func(m *lab.Meters) []lab.Point { return m.Judder }},
	{"Latency", "ms", 0.035, 0.04, func(m *lab.Meters) float64 { return m.Reading.Latency }, func(m *lab.Meters) []lab.Point { return m.Latency }},
	{"Sole gap", "mm", 0.040, 0.10, func(m *lab.Meters) float64 { return m.Reading.SoleGap }, func(m *lab.Meters) []lab.Point { return m.SoleGap }},
	{"Shake", "mm", 0.050, 0.10, func(m *lab.Meters) float64 { return m.Reading.CameraShake }, func(m *lab.Meters) []lab.Point { return m.Shake }},
}

// drawMeters takes its room from the bottom of a pane, and returns it.
func (a *App) drawMeters(pane *canvas.Rect, p *lab.Pane, accent color.NRGBA) canvas.Rect {
	columns, rows, height := 2, 2, 44.0
	switch {
	case pane.H < 260:
		columns, rows, height = 4, 1, 31
	case pane.W > 520:
		columns, rows = 4, 1
	}
	area := pane.CutBottom(float64(rows)*(height+widget.Gap) + widget.Gap - 2)
	for i := range gauges {
		a.drawGauge(area.Inset(widget.Gap-2, widget.Gap-1).Cell(i, columns, rows, widget.Gap).Inset(3, 0), &gauges[i], p, accent)
	}
	return area
}

func (a *App) drawGauge(r canvas.Rect, g *gauge, p *lab.Pane, accent color.NRGBA) {
	c, value, ink := &a.ui, g.value(&p.Meters), widget.Ink
	if meant := g.name == "Shake" && p.FrameTime() < p.Meters.DashShowsUntil; value > g.noticed && !meant {
		ink = widget.Warning
	}
	figure := c.Figures("%.0f", math.Round(1000*value)+0)
	if figure == "-0" {
		figure = "0"
	}
	if len(g.graph(&p.Meters)) == 0 {
		figure, ink = "–", widget.Faint
	}
	label, font := r.CutTop(16), widget.Figure
	unit := c.Width(g.unit, widget.Small) + 3
	if label.W < 118 {
		font = widget.Strong
	}
	r.CutTop(3)
	// Too narrow for one line, the figure takes the left of the graph's row.
	if line := label; line.W < c.Width("Sole gap", widget.Small)+c.Width(" 000", font)+unit {
		label = r.CutLeft(c.Width("000", font) + unit + 4)
		c.Text(line, g.name, widget.Small, canvas.Left, widget.Dim)
		label.CutLeft(c.Text(label, figure, font, canvas.Left, ink) + 3)
		c.Text(label, g.unit, widget.Small, canvas.Left, widget.Faint)
	} else {
		c.Text(label.CutRight(unit), g.unit, widget.Small, canvas.Right, widget.Faint)
		label.CutRight(c.Text(label, figure, font, canvas.Right, ink))
		c.Text(label, g.name, widget.Small, canvas.Left, widget.Dim)
	}
	a.drawGraph(r, g.graph(&p.Meters), p.FrameTime(), a.graphTop(g), accent)
}

// drawGhostGap lies over the bottom of a picture, which so keeps the same scale as its neighbours.
func (a *App) drawGhostGap(picture *canvas.Rect, p, ghost *lab.Pane) {
	c, r := &a.ui, picture.CutBottom(32)
	c.Fill(r, 0, widget.Panel)
	r.CutTop(6)
	r = r.Inset(widget.Gap+1, 1)
	now, top := 0.0, 0.1
	a.gaps = p.GapTo(a.gaps[:0], ghost)
	for _, gap := range a.gaps {
		for now = gap.Value; now > top && top < 1e6; {
			top *= 2
		}
	}
	c.Text(r.CutLeft(54), "Gap to "+lab.Letter(ghost.Index()), widget.Small, canvas.Left, widget.Dim)
	c.Text(r.CutLeft(56), distance(now), widget.Strong, canvas.Left, widget.Ink)
	a.drawGraph(r, a.gaps, p.FrameTime(), top, widget.Accents[ghost.Index()])
}

// graphTop is the same for all panes, so that their graphs can be compared by eye.
func (a *App) graphTop(g *gauge) float64 {
	top := g.least
	for _, p := range a.Session.Panes {
		for _, point := range g.graph(&p.Meters) {
			for point.Value > top && top < 1e3 {
				top *= 1.5
			}
		}
	}
	return top
}

// drawGraph draws a bar for each slice of time, as tall as the worst frame in it.
// The slices are fixed in time, so bars slide along without changing shape.
func (a *App) drawGraph(r canvas.Rect, points []lab.Point, now, top float64, accent color.NRGBA) {
	c := &a.ui
	c.Fill(r, 3, widget.Well)
	r = r.Inset(2, 2)
	pitch := max(2, math.Round(2*c.Scale())) / c.Scale()
	bars := math.Floor(r.W / pitch)
	slice := func(time float64) float64 { return math.Floor(time / lab.MeterWindow * bars) }
	for i := 0; i < len(points); {
		at, worst := slice(points[i].Time), 0.0
		for ; i < len(points) && slice(points[i].Time) == at; i++ {
			worst = max(worst, points[i].Value)
		}
		// A slow frame stays on screen until the next, so its bar is that wide.
		until := at + 1
		if i < len(points) && points[i].Time-points[i-1].Time < 0.21 {
			until = slice(points[i].Time)
		}
		left, right := max(r.X, r.Right()-(slice(now)+1-at)*pitch), r.Right()-(slice(now)+1-until)*pitch
		height := max(1, r.H*min(worst/top, 1))
		c.Fill(canvas.Rect{X: left, Y: r.Bottom() - height, W: right - left, H: height}, 0, accent)
	}
}
