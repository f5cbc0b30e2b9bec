package sweep

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/footfall/internal/tool/chart"
	"example.com/footfall/internal/ui/widget"
)

// A diagram is one column of a sweep's results and the words round them, drawn in the look of the window.
type diagram struct {
	title, subtitle string
	key             string  // the column
	cells           []cell  // one for each row of the sweep, in order
	across          setting // the one that changes fastest
}

// A cell is one result. A value that is not finite is left out of the picture.
type cell struct {
	value  float64
	failed bool
}

func (c cell) known() bool { return !math.IsNaN(c.value) && !math.IsInf(c.value, 0) }

// A setting is an Axis as a chart shows it.
type setting struct {
	title   string
	labels  []string
	numbers []float64 // for each label, or nil if they are words
}

// Measures, in points. The picture has two pixels to a point.
const (
	markRadius   = 5.5
	longestLabel = 160
)

func widest(style text.Style, labels []string) (width vg.Length) {
	for _, label := range labels {
		width = max(width, style.Width(label))
	}
	return width
}

// picture draws the heading, and then has body fill the room that is left.
func (c *diagram) picture(body func(page draw.Canvas)) image.Image {
	sheet, page := chart.NewSheet()
	chart.WriteLine(&page, chart.Style(widget.Heading, widget.Ink, text.XLeft), c.title)
	page.Max.Y -= 3
	notes := page
	if slices.ContainsFunc(c.cells, func(c cell) bool { return c.failed }) {
		const legend = "an expectation failed"
		style := chart.Style(widget.Small, widget.Dim, text.XRight)
		at := vg.Point{X: page.Max.X, Y: page.Max.Y - chart.LineHeight/2}
		page.FillText(style, at, legend)
		at.X -= style.Width(legend) + chart.LineHeight/2
		page.DrawGlyphNoClip(failureMark(markRadius, vg.Point{}), at)
		notes.Max.X = at.X - chart.LineHeight
	}
	chart.WriteLine(&notes, chart.Style(widget.Body, widget.Dim, text.XLeft), c.subtitle)
	page.Max.Y = notes.Max.Y - 14
	body(page)
	return sheet.Image()
}

// A failureGlyph is a cross on a disc, which reads on any colour and without colour.
type failureGlyph struct{ offset vg.Point }

func failureMark(radius vg.Length, offset vg.Point) draw.GlyphStyle {
	return draw.GlyphStyle{Color: widget.Danger, Radius: radius, Shape: failureGlyph{offset}}
}

// DrawGlyph implements [draw.GlyphDrawer].
func (g failureGlyph) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	at = at.Add(g.offset)
	c.DrawGlyphNoClip(disc(widget.Panel, 1.2*style.Radius), at)
	c.DrawGlyphNoClip(disc(style.Color, style.Radius), at)
	arm := 0.45 * style.Radius
	pen := draw.LineStyle{Color: widget.Panel, Width: style.Radius / 3.5}
	c.StrokeLine2(pen, at.X-arm, at.Y-arm, at.X+arm, at.Y+arm)
	c.StrokeLine2(pen, at.X-arm, at.Y+arm, at.X+arm, at.Y-arm)
}

func disc(ink color.Color, radius vg.Length) draw.GlyphStyle {
	return draw.GlyphStyle{Color: ink, Radius: radius, Shape: draw.CircleGlyph{}}
}

// figures returns each cell's value as text.
func (c *diagram) figures() []string {
	figures := make([]string, len(c.cells))
	for i, cell := range c.cells {
		figures[i] = figure(c.key, cell.value)
	}
	return figures
}

// extent returns the least and the greatest value, or zeros if there is none.
func (c *diagram) extent() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, cell := range c.cells {
		if cell.known() {
			low, high = min(low, cell.value), max(high, cell.value)
		}
	}
	if low > high {
		return 0, 0
	}
	if figure(c.key, low) == figure(c.key, high) { // what differs only by rounding must not look like a trend
		return high, high
	}
	return low, high
}

// A scale is a range of numbers, and the ticks along it.
type scale struct {
	low, high float64
	ticks     plot.ConstantTicks
}

func (s scale) clamp(x float64) float64 { return min(max(x, s.low), s.high) }

// share returns how far along the scale a number is, from 0 to 1.
func (s scale) share(x float64) float64 { return (s.clamp(x) - s.low) / (s.high - s.low) }

func (s scale) labels() (labels []string) {
	for _, tick := range s.ticks {
		labels = append(labels, tick.Label)
	}
	return labels
}

// applyTo sets an axis's range. Call it after adding the plotters, each of which widens the range.
func (s scale) applyTo(axis *plot.Axis) {
	axis.Min, axis.Max = s.low, s.high
	axis.Tick.Marker = s.ticks
}

// roundScale returns the smallest scale that covers a range, and ends on steps of 1, 2 or 5.
// Plot's own ticks label about three values, which need be neither round nor at the ends.
func roundScale(low, high float64) scale {
	const slack, mostSteps = 1e-6, 7
	if high-low < slack*max(1, math.Abs(high)) {
		low, high = math.Floor(low+slack), math.Floor(high+slack)+1
	}
	rough := (high - low) / mostSteps
	step := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step*factor >= rough {
			step *= factor
			break
		}
	}
	first, last := math.Floor(low/step+slack), math.Ceil(high/step-slack)
	s := scale{low: first * step, high: last * step}
	places := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	for n := first; n <= last; n++ {
		value := n*step + 0 // adding zero turns -0 into 0
		s.ticks = append(s.ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'f', places, 64)})
	}
	return s
}

// bandScale gives each label an equal band of a length, centred on its index. If each
// needs more room than its band, only some are shown, at even intervals.
func bandScale(labels []string, length, need vg.Length) scale {
	s := scale{low: -0.5, high: float64(len(labels)) - 0.5}
	stride := 1
	if band := length / vg.Length(len(labels)); need > band {
		stride = 2 * int(math.Ceil(float64(need/band)/2)) // an even stride more often lands on round numbers
	}
	style := chart.Style(widget.Small, widget.Dim, text.XLeft)
	for i := 0; i < len(labels); i += stride {
		s.ticks = append(s.ticks, plot.Tick{Value: float64(i), Label: chart.Fit(style, labels[i], longestLabel)})
	}
	return s
}

// acrossBands returns the bands of the setting along the bottom of a plot.
func (c *diagram) acrossBands(p *plot.Plot, width vg.Length) scale {
	return bandScale(c.across.labels, width, min(widest(p.X.Tick.Label, c.across.labels), longestLabel)+widget.Gap)
}
