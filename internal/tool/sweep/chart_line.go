package sweep

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/footfall/internal/tool/chart"
	"example.com/footfall/internal/ui/widget"
)

// drawSeries draws the cells against one setting: as a line if its values are numbers, and as bars if they are words.
func (c *diagram) drawSeries(page draw.Canvas) {
	chart.WriteLine(&page, chart.Style(widget.Tag, widget.Dim, text.XLeft), c.key)
	page.Max.Y -= chart.LineHeight / 2

	low, high := c.extent()
	words := c.across.numbers == nil
	if words || low == high || low >= 0 && low < high/2 { // start from zero, unless that would flatten a slope
		low, high = min(low, 0), max(high, 0)
	}
	values := roundScale(low, high)
	p := chart.NewPlot(c.across.title)
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: widget.Raised, Width: 1}})
	values.applyTo(&p.Y)
	width := p.DataCanvas(page).Size().X
	if words {
		c.addBars(p, values, width)
	} else {
		c.addLine(p, values, width)
	}
	values.applyTo(&p.Y)
	p.Draw(page)
}

// addBaseline draws a stronger line right across a plot, at zero or else at its foot.
func addBaseline(p *plot.Plot, across, values scale) {
	y := 0.0
	if values.clamp(0) != 0 {
		y = values.low
	}
	p.Add(&plotter.Line{
		XYs:       plotter.XYs{{X: across.low, Y: y}, {X: across.high, Y: y}},
		LineStyle: draw.LineStyle{Color: widget.Chosen, Width: 1},
	})
}

func (c *diagram) addBars(p *plot.Plot, values scale, width vg.Length) {
	across := c.acrossBands(p, width)
	addBaseline(p, across, values)
	bars := &plotter.BarChart{
		Values: make(plotter.Values, len(c.cells)),
		Width:  min(0.6*width/vg.Length(len(c.cells)), 90),
		Color:  widget.Accents[0],
	}
	style := chart.Style(widget.Strong, widget.Ink, text.XCenter)
	figures := &plotter.Labels{Labels: c.figures(), Offset: vg.Point{Y: 11}}
	p.Add(bars, figures)
	for i, cell := range c.cells {
		if cell.known() {
			bars.Values[i] = values.clamp(cell.value)
		}
		top := plotter.XY{X: float64(i), Y: max(bars.Values[i], 0)}
		figures.XYs = append(figures.XYs, top)
		figures.TextStyle = append(figures.TextStyle, style)
		if cell.failed {
			beside := figures.Offset.Add(vg.Point{X: style.Width(figures.Labels[i])/2 + 11})
			p.Add(&plotter.Scatter{XYs: plotter.XYs{top}, GlyphStyle: failureMark(markRadius, beside)})
		}
	}
	across.applyTo(&p.X)
}

func (c *diagram) addLine(p *plot.Plot, values scale, width vg.Length) {
	numbers := c.across.numbers
	across := roundScale(slices.Min(numbers), slices.Max(numbers))
	addBaseline(p, across, values)

	order := make([]int, len(numbers))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(numbers[a], numbers[b]) })
	var passed, failed plotter.XYs
	runs := []plotter.XYs{nil} // the line breaks wherever there is no value
	for _, i := range order {
		cell := c.cells[i]
		point := plotter.XY{X: across.clamp(numbers[i]), Y: values.low}
		if cell.known() {
			point.Y = values.clamp(cell.value)
			runs[len(runs)-1] = append(runs[len(runs)-1], point)
		} else {
			runs = append(runs, nil)
		}
		if cell.failed {
			failed = append(failed, point)
		} else if cell.known() {
			passed = append(passed, point)
		}
	}
	for _, run := range runs {
		if len(run) > 1 {
			p.Add(&plotter.Line{XYs: run, LineStyle: draw.LineStyle{Color: widget.Accents[0], Width: 2}})
		}
	}
	radius := min(max(width/vg.Length(len(numbers))/3, 1.5), markRadius)
	p.Add(&plotter.Scatter{XYs: passed, GlyphStyle: disc(widget.Accents[0], 0.7*radius)})
	mark := failureMark(radius, vg.Point{})
	if radius < 3 { // too small for its cross
		mark = disc(widget.Danger, radius)
	}
	p.Add(&plotter.Scatter{XYs: failed, GlyphStyle: mark})
	across.applyTo(&p.X)
}
