package chart

import (
	"cmp"
	"image"
	"slices"

	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// Line draws the cells against their numbers. Against words, which have no order, it draws bars.
func (c *Chart) Line() image.Image {
	plot := c.begin()
	low, high := c.extent()
	if c.Across.Numbers == nil || low == high || low >= 0 && low < high/2 { // zero, unless it would flatten a slope
		low, high = min(low, 0), max(high, 0)
	}
	values := newScale(low, high)
	c.canvas.Text(plot.CutTop(lineHeight), c.Quantity, widget.Tag, canvas.Left, widget.Dim)
	plot.CutTop(lineHeight)
	title, labels := plot.CutBottom(lineHeight), plot.CutBottom(lineHeight+widget.Gap)
	gutter := plot.CutLeft(c.widest(values.labels) + 12)
	plot.CutRight(12)
	title.X, title.W, labels.X, labels.W = plot.X, plot.W, plot.X, plot.W
	c.canvas.Text(title, c.Across.Title, widget.Tag, canvas.Center, widget.Dim)

	y := func(value float64) float64 { return plot.Bottom() - plot.H*values.share(value) }
	for i, mark := range values.marks {
		ink := widget.Raised
		if i == 0 || mark == 0 {
			ink = widget.Chosen
		}
		c.canvas.Fill(canvas.Rect{X: plot.X, Y: y(mark) - 0.5, W: plot.W, H: 1}, 0, ink)
		c.canvas.Text(canvas.Rect{X: gutter.X, Y: y(mark), W: gutter.W - 12}, values.labels[i], widget.Small, canvas.Right, widget.Dim)
	}
	if c.Across.Numbers == nil {
		c.labelBands(labels, c.Across.Labels)
		c.drawBars(plot, y)
	} else {
		c.drawCurve(plot, labels, y)
	}
	return c.end()
}

func (c *Chart) drawBars(plot canvas.Rect, y func(float64) float64) {
	for i, cell := range c.Cells {
		band := plot.Cell(i, len(c.Cells), 1, 0)
		top := y(0)
		if cell.known() {
			top = min(top, y(cell.Value))
			bar := band.Inset(max(band.W/5, band.W/2-45), 0)
			bar.Y, bar.H = top, max(y(0), y(cell.Value))-top
			c.canvas.Fill(bar, 2, widget.Accents[0])
		}
		text := c.Format(cell.Value)
		c.canvas.Text(canvas.Rect{X: band.X, Y: top - 11, W: band.W}, text, widget.Strong, canvas.Center, widget.Ink)
		if cell.Failed {
			c.markFailure(canvas.Point{X: band.Center().X + c.canvas.Width(text, widget.Strong)/2 + 11, Y: top - 11}, 5.5)
		}
	}
}

func (c *Chart) drawCurve(plot, labels canvas.Rect, y func(float64) float64) {
	numbers := c.Across.Numbers
	across := newScale(slices.Min(numbers), slices.Max(numbers))
	x := func(number float64) float64 { return plot.X + plot.W*across.share(number) }
	for i, mark := range across.marks {
		c.canvas.Fill(canvas.Rect{X: x(mark) - 0.5, Y: plot.Bottom(), W: 1, H: 4}, 0, widget.Chosen)
		c.centred(canvas.Point{X: x(mark), Y: labels.Center().Y + 2}, across.labels[i])
	}
	type dot struct {
		canvas.Point
		Cell
	}
	dots := make([]dot, len(c.Cells))
	for i, cell := range c.Cells {
		if dots[i] = (dot{canvas.Point{X: x(numbers[i]), Y: plot.Bottom()}, cell}); cell.known() {
			dots[i].Y = y(cell.Value)
		}
	}
	slices.SortFunc(dots, func(a, b dot) int { return cmp.Compare(a.X, b.X) })
	for i := 1; i < len(dots); i++ {
		if dots[i-1].known() && dots[i].known() {
			c.canvas.Line(dots[i-1].Point, dots[i].Point, 2, widget.Accents[0])
		}
	}
	radius := min(max(plot.W/float64(len(dots))/3, 1.5), 5.5)
	for _, d := range dots {
		switch {
		case d.Failed && radius < 3: // too small for its cross
			c.canvas.Line(d.Point, d.Point, 2*radius, widget.Danger)
		case d.Failed:
			c.markFailure(d.Point, radius)
		case d.known():
			c.canvas.Line(d.Point, d.Point, 1.4*radius, widget.Accents[0])
		}
	}
}
