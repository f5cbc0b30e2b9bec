package sweep

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/footfall/internal/tool/chart"
	"example.com/footfall/internal/ui/widget"
)

// heatColors returns colours for the range 0 to 1. They grow lighter all the way, so that they read in grey and to every eye.
func heatColors() palette.ColorMap {
	colors, _ := moreland.NewLuminance([]color.Color{ // it refuses only colours that do not grow lighter
		color.NRGBA{0x1e, 0x2a, 0x4d, 0xff},
		color.NRGBA{0x25, 0x5c, 0xa6, 0xff},
		color.NRGBA{0x2f, 0xa3, 0xb8, 0xff},
		color.NRGBA{0x86, 0xd9, 0x9b, 0xff},
		color.NRGBA{0xf6, 0xef, 0x9a, 0xff},
	})
	colors.SetMax(1)
	return colors
}

// A heatGrid is a chart's cells as a [plotter.GridXYZ], with each at its column and row.
type heatGrid struct {
	cells   []cell
	columns int
	values  scale
}

func (g heatGrid) Dims() (columns, rows int) { return g.columns, len(g.cells) / g.columns }
func (g heatGrid) X(column int) float64      { return float64(column) }
func (g heatGrid) Y(row int) float64         { return float64(row) }

// Z returns how far along the scale a cell's value is, from 0 to 1.
func (g heatGrid) Z(column, row int) float64 {
	cell := g.cells[row*g.columns+column]
	if !cell.known() {
		return math.NaN()
	}
	return g.values.share(cell.value)
}

// drawHeatMap draws the cells in colour, in a row for each value of a second setting, the first at the bottom.
func (c *diagram) drawHeatMap(page draw.Canvas, up setting) {
	const keyGap, keyWidth = 20, 12
	grid := heatGrid{c.cells, len(c.across.labels), roundScale(c.extent())}
	keyLabels := chart.Style(widget.Small, widget.Dim, text.XLeft)
	hasKey := c.key != passedKey // yes and no need none
	if hasKey {
		page.FillText(chart.Style(widget.Tag, widget.Dim, text.XRight), vg.Point{X: page.Max.X, Y: page.Max.Y - chart.LineHeight/2}, c.key)
		page.Max.X -= keyGap + keyWidth + widget.Gap + widest(keyLabels, grid.values.labels())
	} else {
		grid.values = scale{high: 1.5} // which keeps a pass off the glaring end of the colours
	}
	chart.WriteLine(&page, chart.Style(widget.Tag, widget.Dim, text.XLeft), up.title)
	page.Max.Y -= widget.Gap

	p := chart.NewPlot(c.across.title)
	heat := plotter.HeatMap{GridXYZ: grid, Palette: heatColors().Palette(256), NaN: widget.Well, Max: 1}
	// The background would show as seams between cells with smooth edges, so a blurred copy goes under them.
	backing := heat
	backing.Rasterized = true
	p.Add(&backing, &heat)
	bandScale(up.labels, p.DataCanvas(page).Size().Y, 16).applyTo(&p.Y)
	c.acrossBands(p, p.DataCanvas(page).Size().X).applyTo(&p.X)
	area := p.DataCanvas(page)
	p.Draw(page)
	c.annotateCells(area, p, grid)
	if !hasKey {
		return
	}

	bar := area
	bar.Min.X = area.Max.X + keyGap
	bar.Max.X = bar.Min.X + keyWidth
	colors := &plotter.ColorBar{ColorMap: heatColors(), Vertical: true}
	key := plot.New()
	key.Add(colors)
	colors.Plot(bar, key) // with no axes, whose labels would be on the left
	for _, tick := range grid.values.ticks {
		bar.FillText(keyLabels, vg.Point{X: bar.Max.X + widget.Gap, Y: bar.Y(grid.values.share(tick.Value))}, tick.Label)
	}
}

// annotateCells parts the cells of a heat map, writes their values where there is room, and marks the failures.
func (c *diagram) annotateCells(area draw.Canvas, p *plot.Plot, grid heatGrid) {
	columns, rows := grid.Dims()
	width, height := area.Size().X/vg.Length(columns), area.Size().Y/vg.Length(rows)
	x, y := p.Transforms(&area)
	if min(width, height) >= 14 {
		gap := draw.LineStyle{Color: widget.Panel, Width: 2}
		for column := 0.5; column < float64(columns-1); column++ {
			area.StrokeLine2(gap, x(column), area.Min.Y, x(column), area.Max.Y)
		}
		for row := 0.5; row < float64(rows-1); row++ {
			area.StrokeLine2(gap, area.Min.X, y(row), area.Max.X, y(row))
		}
	}

	light, dark := chart.Style(widget.Tag, widget.Ink, text.XCenter), chart.Style(widget.Tag, widget.Backdrop, text.XCenter)
	figures := c.figures()
	figuresFit := height >= 20 && widest(light, figures)+widget.Gap <= width
	mark := failureMark(min(markRadius, width/4, height/4), vg.Point{})
	if figuresFit { // the mark moves to a corner, out of the figure's way
		radius := min(markRadius, height/7)
		mark = failureMark(radius, vg.Point{X: width/2 - 1.9*radius, Y: height/2 - 1.9*radius})
	}
	for i, cell := range c.cells {
		column, row := i%columns, i/columns
		middle := vg.Point{X: x(float64(column)), Y: y(float64(row))}
		if figuresFit {
			style := light
			if grid.Z(column, row) > 0.42 {
				style = dark
			}
			area.FillText(style, middle, figures[i])
		}
		if cell.failed {
			area.DrawGlyph(mark, middle)
		}
	}
}
