package chart

import (
	"image"
	"image/color"
	"math"

	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// ramp grows lighter all the way, so that it reads in grey and to every eye.
var ramp = [...]color.NRGBA{{0x1e, 0x2a, 0x4d, 0xff}, {0x25, 0x5c, 0xa6, 0xff}, {0x2f, 0xa3, 0xb8, 0xff}, {0x86, 0xd9, 0x9b, 0xff}, {0xf6, 0xef, 0x9a, 0xff}}

func heat(share float64) color.NRGBA {
	along := share * float64(len(ramp)-1)
	i := min(int(along), len(ramp)-2)
	mix := func(a, b uint8) uint8 {
		return uint8(math.Round(float64(a) + (float64(b)-float64(a))*(along-float64(i))))
	}
	return color.NRGBA{mix(ramp[i].R, ramp[i+1].R), mix(ramp[i].G, ramp[i+1].G), mix(ramp[i].B, ramp[i+1].B), 0xff}
}

// HeatMap draws the cells in colour, in a row for each of up's labels, the first at the bottom.
func (c *Chart) HeatMap(up Axis) image.Image {
	plot := c.begin()
	values := newScale(c.extent())
	heading := plot.CutTop(lineHeight)
	c.canvas.Text(heading, up.Title, widget.Tag, canvas.Left, widget.Dim)
	plot.CutTop(widget.Gap)
	title, labels := plot.CutBottom(lineHeight), plot.CutBottom(lineHeight+widget.Gap)
	gutter := plot.CutLeft(min(c.widest(up.Labels), 160) + 12)
	if c.TwoValued {
		values = scale{high: 1.5} // which keeps a pass off the ramp's glaring end
	} else {
		c.canvas.Text(heading, c.Quantity, widget.Tag, canvas.Right, widget.Dim)
		c.drawKey(plot.CutRight(c.widest(values.labels)+40), values)
	}
	title.X, title.W, labels.X, labels.W = plot.X, plot.W, plot.X, plot.W
	c.canvas.Text(title, c.Across.Title, widget.Tag, canvas.Center, widget.Dim)
	c.labelBands(labels, c.Across.Labels)

	columns, rows := len(c.Across.Labels), len(up.Labels)
	gap := 2.0
	if min(plot.W/float64(columns), plot.H/float64(rows)) < 14 {
		gap = 0
	}
	place := func(i int) canvas.Rect { return plot.Cell((rows-1-i/columns)*columns+i%columns, columns, rows, gap) }
	for row := 0; row < rows; row += stride(16, plot.H/float64(rows)) {
		c.canvas.Text(canvas.Rect{X: gutter.X, Y: place(row * columns).Center().Y, W: gutter.W - 12}, up.Labels[row], widget.Small, canvas.Right, widget.Dim)
	}
	texts := make([]string, len(c.Cells))
	for i, cell := range c.Cells {
		texts[i] = c.Format(cell.Value)
	}
	if size := place(0); c.widest(texts)+widget.Gap > size.W || size.H < 18 {
		clear(texts)
	}
	for i, cell := range c.Cells {
		c.drawCell(place(i), gap, cell, values, texts[i])
	}
	return c.end()
}

func (c *Chart) drawCell(r canvas.Rect, radius float64, cell Cell, values scale, text string) {
	fill, ink := widget.Well, widget.Ink
	if cell.known() {
		if fill = heat(values.share(cell.Value)); values.share(cell.Value) > 0.42 {
			ink = widget.Backdrop
		}
	}
	c.canvas.Fill(r, radius, fill)
	c.canvas.Text(r, text, widget.Tag, canvas.Center, ink)
	if !cell.Failed {
		return
	}
	size, at := min(5.5, min(r.W, r.H)/4), r.Center()
	if text != "" {
		size = min(5.5, r.H/7)
		at = canvas.Point{X: r.Right() - 1.7*size, Y: r.Y + 1.7*size}
	}
	c.markFailure(at, size)
}

func (c *Chart) drawKey(r canvas.Rect, values scale) {
	r.CutLeft(20)
	bar := r.CutLeft(12)
	r.CutLeft(widget.Gap)
	for y := 0.0; y < bar.H; y++ {
		c.canvas.Fill(canvas.Rect{X: bar.X, Y: bar.Y + y, W: bar.W, H: 1}, 0, heat(1-y/bar.H))
	}
	for i, mark := range values.marks {
		c.canvas.Text(canvas.Rect{X: r.X, Y: bar.Bottom() - bar.H*values.share(mark), W: r.W}, values.labels[i], widget.Small, canvas.Left, widget.Dim)
	}
}
