package panel

import (
	"image/color"
	"math"
	"strings"

	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// MeterPanel is a pane's meters.
type MeterPanel struct {
	pane   *pane.Pane
	accent color.NRGBA
}

// A gauge is one meter. Its figures are shown in thousandths.
type gauge struct {
	name, unit string
	noticed    float64 // above this a player would notice, and the figure turns amber
	least      float64 // the graph's top is never lower, so that noise stays flat
	read       func(*pane.Meters) (float64, pane.Graph)
}

var (
	judder  = gauge{"Judder", "mm", 0.015, 0.04, func(m *pane.Meters) (float64, pane.Graph) { return m.Reading.Judder, m.Judder }}
	latency = gauge{"Latency", "ms", 0.035, 0.04, func(m *pane.Meters) (float64, pane.Graph) { return m.Reading.Latency, m.Latency }}
	soleGap = gauge{"Sole gap", "mm", 0.040, 0.10, func(m *pane.Meters) (float64, pane.Graph) { return m.Reading.SoleGap, m.SoleGap }}
	slide   = gauge{"Slide", "mm", 0.020, 0.10, func(m *pane.Meters) (float64, pane.Graph) { return m.Reading.FootSlide, m.FootSlide }}
	shake   = gauge{"Shake", "mm", 0.050, 0.10, func(m *pane.Meters) (float64, pane.Graph) { return m.Reading.CameraShake, m.Shake }}

	allGauges = []*gauge{&judder, &latency, &soleGap, &slide, &shake}
	// A capture has no feet of its own, and no input to be late for.
	gaugesOfAPath = []*gauge{&judder, &shake}
)

// LayOut takes its room from the bottom of a card, and returns it. A card that is too narrow for all the meters shows the first few.
func (m MeterPanel) LayOut(c *Context, card *canvas.Rect) canvas.Rect {
	const height, narrowest = 36, 46
	area := card.CutBottom(height)
	line := area.Inset(4, 3)
	gauges := allGauges
	if m.pane.Frame().Traits.PathOnly {
		gauges = gaugesOfAPath
	}
	gauges = gauges[:max(1, min(len(gauges), int(line.W/narrowest)))]
	for i, g := range gauges {
		m.gauge(c, line.Cell(i, len(gauges), 1, 2).Inset(3, 0), g)
	}
	return area
}

func (m MeterPanel) gauge(c *Context, r canvas.Rect, g *gauge) {
	meters, now := &m.pane.Meters, m.pane.Frame().Time
	value, graph := g.read(meters)
	figure := c.Figures("%.0f", math.Round(1000*value))
	ink := widget.Ink
	meant := g == &shake && now < meters.DashShowsUntil
	switch {
	case len(graph) == 0:
		figure = "–"
		ink = widget.Faint
	case figure == "-0":
		figure = "0"
	case value > g.noticed && !meant:
		ink = widget.Warning
	}

	label := r.CutTop(14)
	r.CutTop(1)
	font := widget.Figure
	if label.W < 118 {
		font = widget.Strong
	}
	const space = 7
	isOneLine := label.W >= c.Width(soleGap.name, widget.Small)+space+c.Width("000", font)+c.Width(" mm", widget.Small)
	name := g.name
	if c.Width(name, widget.Small) > label.W {
		name, _, _ = strings.Cut(name, " ")
	}
	label.CutLeft(c.Text(label, name, widget.Small, canvas.Left, widget.Dim) + space)

	// The figure follows its name, so that it is never read as the next meter's. Where there is no room, it lies over a fainter graph.
	place := label
	accent := m.accent
	if !isOneLine {
		place = r
		place.CutLeft(3)
		accent = widget.Fade(accent, 0.22)
	}
	drawGraph(c, r, graph, now, g.top(c), accent)
	if c.Width(figure, font) > place.W {
		font = widget.Small
	}
	place.CutLeft(c.Text(place, figure, font, canvas.Left, ink) + 3)
	c.Text(place, g.unit, widget.Small, canvas.Left, widget.Dim)
}

// top is the same for all panes, so that their graphs can be compared by eye.
func (g *gauge) top(c *Context) float64 {
	top := g.least
	for _, p := range c.Editor.Session.Panes {
		_, graph := g.read(&p.Meters)
		for most := graph.Most(); most > top && top < 1e3; {
			top *= 1.5
		}
	}
	return top
}

// drawGraph draws a bar for each slice of time, as tall as the worst frame in it.
// The slices are fixed in time, so bars slide along without changing shape.
func drawGraph(c *Context, r canvas.Rect, points pane.Graph, now, top float64, accent color.NRGBA) {
	const slowestFrame = 0.21 // s
	c.Fill(r, 3, widget.Well)
	r = r.Inset(2, 2)
	pitch := max(2, math.Round(2*c.Scale())) / c.Scale()
	bars := math.Floor(r.W / pitch)
	sliceOf := func(time float64) float64 { return math.Floor(time / pane.MeterWindow * bars) }
	leftOf := func(slice float64) float64 { return r.Right() - (sliceOf(now)+1-slice)*pitch }
	for i := 0; i < len(points); {
		slice := sliceOf(points[i].Time)
		worst := 0.0
		for ; i < len(points) && sliceOf(points[i].Time) == slice; i++ {
			worst = max(worst, points[i].Value)
		}
		// A slow frame stays on screen until the next, so its bar is that wide.
		until := slice + 1
		if i < len(points) && points[i].Time-points[i-1].Time < slowestFrame {
			until = sliceOf(points[i].Time)
		}
		left := max(r.X, leftOf(slice))
		height := max(1, r.H*min(worst/top, 1))
		c.Fill(canvas.Rect{X: left, Y: r.Bottom() - height, W: leftOf(until) - left, H: height}, 0, accent)
	}
}
