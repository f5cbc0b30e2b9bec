// Package chart draws a grid of results as a picture, in the look of the window.
package chart

import (
	"image"
	"math"
	"strconv"

	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// Axis is the values that one setting took.
type Axis struct {
	Title   string
	Labels  []string
	Numbers []float64 // for each label, or nil if they are words
}

// Cell is one result. A value that is not finite is left out of the picture.
type Cell struct {
	Value  float64
	Failed bool
}

func (c Cell) known() bool { return !math.IsNaN(c.Value) && !math.IsInf(c.Value, 0) }

// Chart is some results, and the words that go round them.
type Chart struct {
	Title, Subtitle string
	Quantity        string // what the cells measure
	Format          func(float64) string
	TwoValued       bool // the cells are 0 or 1, so a heat map needs no key
	Across          Axis
	Cells           []Cell // one for each label of Across, and in a heat map row after row

	canvas canvas.Canvas
}

// Measures, in points.
const (
	width, height = 800, 500
	pixels        = 2 // to a point
	margin        = 28
	lineHeight    = 20
)

// begin draws the background and the heading, and returns the room that is left.
func (c *Chart) begin() canvas.Rect {
	c.canvas.Begin(image.Pt(width*pixels, height*pixels), pixels)
	c.canvas.Fill(c.canvas.Bounds(), 0, widget.Panel)
	room := c.canvas.Bounds().Inset(margin, margin-6)
	c.canvas.Text(room.CutTop(26), c.Title, widget.Heading, canvas.Left, widget.Ink)
	notes := room.CutTop(lineHeight)
	for _, cell := range c.Cells {
		if cell.Failed {
			const legend = "an expectation failed"
			c.canvas.Text(notes.CutRight(c.canvas.Width(legend, widget.Small)), legend, widget.Small, canvas.Right, widget.Dim)
			c.markFailure(notes.CutRight(lineHeight).Center(), 5.5)
			break
		}
	}
	c.canvas.Text(notes, c.Subtitle, widget.Body, canvas.Left, widget.Dim)
	room.CutTop(14)
	return room
}

func (c *Chart) end() image.Image {
	c.canvas.End()
	return c.canvas.Image
}

// markFailure draws a cross on a disc, which reads on any colour and without colour.
func (c *Chart) markFailure(at canvas.Point, radius float64) {
	c.canvas.Line(at, at, 2.4*radius, widget.Panel)
	c.canvas.Line(at, at, 2*radius, widget.Danger)
	arm := 0.4 * radius
	for _, slope := range []float64{-arm, arm} {
		c.canvas.Line(canvas.Point{X: at.X - arm, Y: at.Y - slope}, canvas.Point{X: at.X + arm, Y: at.Y + slope}, radius/3.5, widget.Panel)
	}
}

// extent returns the least and the greatest value, or zeros if there is none.
func (c *Chart) extent() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, cell := range c.Cells {
		if cell.known() {
			low, high = min(low, cell.Value), max(high, cell.Value)
		}
	}
	if low > high {
		return 0, 0
	}
	if c.Format(low) == c.Format(high) { // what differs only by rounding must not look like a trend
		return high, high
	}
	return low, high
}

func (c *Chart) widest(labels []string) (w float64) {
	for _, label := range labels {
		w = max(w, c.canvas.Width(label, widget.Small))
	}
	return w
}

// labelBands writes labels under equal bands, and skips some evenly if they would touch.
func (c *Chart) labelBands(strip canvas.Rect, labels []string) {
	band := strip.W / float64(len(labels))
	need := c.widest(labels) + widget.Gap
	for i := 0; i < len(labels); i += stride(need, band) {
		c.centred(canvas.Point{X: strip.X + band*(float64(i)+0.5), Y: strip.Center().Y}, labels[i])
	}
}

// stride returns how many bands apart labels must be. Past one it is even, which more often lands on round numbers.
func stride(need, band float64) int {
	if need <= band {
		return 1
	}
	return 2 * int(math.Ceil(need/band/2))
}

func (c *Chart) centred(at canvas.Point, text string) {
	c.canvas.Text(canvas.Rect{X: at.X - width/2, Y: at.Y, W: width}, text, widget.Small, canvas.Center, widget.Dim)
}

// A scale is a range of numbers, with round ones to mark along it.
type scale struct {
	low, high float64
	marks     []float64
	labels    []string
}

// newScale returns the smallest scale with round ends that covers a range.
func newScale(low, high float64) scale {
	if high-low < 1e-6*max(1, math.Abs(high)) {
		low, high = math.Floor(low+1e-6), math.Floor(high+1e-6)+1
	}
	rough := (high - low) / 7
	step := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step*factor >= rough {
			step *= factor
			break
		}
	}
	first, last := math.Floor(low/step+1e-6), math.Ceil(high/step-1e-6)
	s := scale{low: first * step, high: last * step}
	places := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	for n := first; n <= last; n++ {
		s.marks, s.labels = append(s.marks, n*step), append(s.labels, strconv.FormatFloat(n*step+0, 'f', places, 64))
	}
	return s
}

// share returns how far along the scale a number is.
func (s scale) share(x float64) float64 { return min(max((x-s.low)/(s.high-s.low), 0), 1) }
