// Package stepplot draws a diagnosis: each frame's step and length, with the jolts of each cause marked.
package stepplot

import (
	"fmt"
	"image"
	"image/color"
	"path/filepath"
	"sort"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/capture"
	"example.com/footfall/internal/run/diagnose"
	"example.com/footfall/internal/tool/chart"
	"example.com/footfall/internal/ui/widget"
)

// mostFrames is as many as can be told apart across the picture.
const mostFrames = 600

// A series is one line of a plot.
type series struct {
	name   string
	ink    color.Color
	points plotter.XYs
}

// Draw returns the picture of a diagnosis. Of a long capture it shows the stretch round the worst jolt.
func Draw(c *capture.Capture, report *diagnose.Report) image.Image {
	sheet, page := chart.NewSheet()
	from, to := stretch(c, report)
	since, until := c.Time[from], c.Time[to-1]

	chart.WriteLine(&page, chart.Style(widget.Heading, widget.Ink, text.XLeft), filepath.Base(c.Name)+": "+report.Verdict())
	subtitle := fmt.Sprintf("%.0f frames a second.", report.FrameRate)
	if len(report.Findings) > 0 {
		subtitle = report.Findings[0].Evidence
	}
	chart.WriteLine(&page, chart.Style(widget.Body, widget.Dim, text.XLeft), subtitle)
	page.Max.Y -= chart.LineHeight / 2

	lengths := series{name: "Each frame's length, in ms", ink: widget.Ink}
	for i := from + 1; i < to; i++ {
		lengths.points = append(lengths.points, plotter.XY{X: c.Time[i], Y: 1000 * (c.Time[i] - c.Time[i-1])})
	}
	if mended := report.Remedied(); mended != nil {
		upper := page
		upper.Min.Y += 0.33 * page.Size().Y
		page.Max.Y = upper.Min.Y - chart.LineHeight/2
		drawPlot(upper, since, until, "", []series{
			{"The body's step, in mm", widget.Accents[0], steps(c.Time, c.Body, 0, since, until)},
			{"The camera's", widget.Dim, steps(c.Time, c.Camera, 0, since, until)},
			{"The body's with the remedy (a reconstruction)", widget.Accents[1], steps(mended.Time, mended.Body, c.Time[0], since, until)},
		}, report)
	}
	drawPlot(page, since, until, "time, in s", []series{lengths}, report)
	return sheet.Image()
}

// stretch returns the frames to show.
func stretch(c *capture.Capture, report *diagnose.Report) (from, to int) {
	var worst diagnose.Jolt
	if len(report.Findings) > 0 {
		for _, j := range report.Findings[0].Jolts {
			if j.Size > worst.Size || worst.Frame == 0 {
				worst = j
			}
		}
	}
	from = max(0, min(worst.Frame-mostFrames/2, len(c.Time)-mostFrames))
	return from, min(from+mostFrames, len(c.Time))
}

// steps returns the steps of a path between two times, less its respawns, which would flatten the rest.
func steps(time []float64, path []geom.Vec, start, since, until float64) (points plotter.XYs) {
	const respawn = 2 // m
	for i := max(1, sort.SearchFloat64s(time, since-start)); i < len(path) && start+time[i] <= until; i++ {
		step := path[i].Dist(path[i-1])
		if step < respawn || i > 1 && step < 20*path[i-1].Dist(path[i-2]) {
			points = append(points, plotter.XY{X: start + time[i], Y: 1000 * step})
		}
	}
	return points
}

func drawPlot(page draw.Canvas, since, until float64, across string, lines []series, report *diagnose.Report) {
	p := chart.NewPlot(across)
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: widget.Raised, Width: 1}})
	legend := page
	for _, line := range lines {
		if len(line.points) == 0 {
			continue
		}
		style := chart.Style(widget.Small, line.ink, text.XLeft)
		legend.FillText(style, vg.Point{X: legend.Min.X, Y: legend.Max.Y - chart.LineHeight/2}, line.name)
		legend.Min.X += style.Width(line.name) + chart.LineHeight
		p.Add(&plotter.Line{XYs: line.points, LineStyle: draw.LineStyle{Color: line.ink, Width: 0.9}})
	}
	marks := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: widget.Danger, Radius: 1.5, Shape: draw.CircleGlyph{}}}
	for _, f := range report.Findings {
		for _, j := range f.Jolts {
			if j.Time >= since && j.Time <= until {
				marks.XYs = append(marks.XYs, plotter.XY{X: j.Time})
			}
		}
	}
	if len(marks.XYs) > 0 {
		p.Add(marks)
		legend.FillText(chart.Style(widget.Small, widget.Danger, text.XLeft), vg.Point{X: legend.Min.X, Y: legend.Max.Y - chart.LineHeight/2}, "Jolts")
	}
	p.X.Min, p.X.Max = since, until
	p.Y.Min, p.Y.Max = 0, max(1, 1.1*p.Y.Max)
	p.Y.Tick.Marker = alignedTicks{}
	page.Max.Y -= 1.4 * chart.LineHeight
	p.Draw(page)
}

// alignedTicks pads its labels to one width, so that plots above each other share their time axis.
type alignedTicks struct{}

func (alignedTicks) Ticks(low, high float64) (ticks []plot.Tick) {
	style := chart.Style(widget.Small, widget.Dim, text.XRight)
	for _, tick := range (plot.DefaultTicks{}).Ticks(low, high) {
		if tick.IsMinor() {
			continue
		}
		for style.Width(tick.Label) < style.Width("0000") {
			tick.Label = " " + tick.Label
		}
		ticks = append(ticks, tick)
	}
	return ticks
}
