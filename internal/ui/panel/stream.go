package panel

import (
	"example.com/footfall/internal/ai/companion"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/internal/view/overlay"
)

// StreamPanel is a pane's sublevels, the stuck detector's samples, and the audit of handles.
type StreamPanel struct {
	pane *pane.Pane
}

// LayOut takes its room from the bottom of a picture.
func (s StreamPanel) LayOut(c *Context, picture *canvas.Rect) {
	const (
		lineHeight = 18
		labelWidth = 68
	)
	report := &s.pane.Frame().Report
	lines := 2.0
	if report.Followed {
		lines += 2
	}
	if report.Unloads > 0 {
		lines++
	}
	r := c.float(picture, 310, lines*lineHeight)
	row := func(label string) canvas.Rect {
		line := r.CutTop(lineHeight)
		c.Text(line.CutLeft(labelWidth), label, widget.Small, canvas.Left, widget.Faint)
		return line
	}
	s.sublevels(c, row("Sublevels"))
	if report.Followed {
		doing := row("Companion")
		doing.CutLeft(c.Text(doing, report.Doing.String(), widget.Small, canvas.Left, widget.Ink) + widget.Gap)
		c.Text(doing, c.Figures("blocked %.0f, rejoined %.0f", float64(report.Blocked), float64(report.Rejoins)), widget.Small, canvas.Right, widget.Dim)
		s.samples(c, row("Samples"), report.Samples())
	}

	if report.Unloads == 0 {
		c.Text(row("Worst audit"), "nothing has unloaded yet", widget.Small, canvas.Left, widget.Dim)
		return
	}
	ink := widget.Dim
	if report.DanglingHandles > 0 {
		ink = widget.Danger
	}
	dangling := c.Figures("dangling samples %.0f, bases %.0f", float64(report.DanglingSamples), float64(report.DanglingBases))
	c.Text(row("Worst audit"), dangling, widget.Small, canvas.Left, ink)
	c.Text(row(""), c.Figures("strangers read %.0f", float64(report.Strangers)), widget.Small, canvas.Left, ink)
}

func (s StreamPanel) sublevels(c *Context, r canvas.Rect) {
	for i, sublevel := range s.pane.Stage.Scenery.Level().Sublevels {
		if c.ChipWidth(sublevel.Name) > r.W {
			c.Text(r, "…", widget.Small, canvas.Left, widget.Faint)
			return
		}
		plate, ink := widget.Well, widget.Faint
		if s.pane.Frame().Layout.Generation(i) != 0 {
			plate, ink = overlay.LoadedColor, widget.Backdrop
		}
		r.CutLeft(c.Chip(r.Middle(16), sublevel.Name, plate, ink) + 3)
	}
}

// samples shows the detector's ten places: empty, on static ground, on a base, or dangling.
func (StreamPanel) samples(c *Context, r canvas.Rect, samples []frame.Sample) {
	var based, dangling float64
	for i := range companion.SampleCount {
		ink := widget.Dim
		switch {
		case i >= len(samples):
			ink = widget.Raised
		case samples[i].Dangles:
			ink = widget.Danger
			dangling++
		case samples[i].Based:
			ink = widget.Warning
			based++
		}
		at := r.CutLeft(12).Center()
		at.X -= 1.5
		c.Line(at, at, 8.5, ink)
	}
	r.CutLeft(4)
	if dangling > 0 {
		c.Text(r, c.Figures("%.0f dangling", dangling), widget.Small, canvas.Left, widget.Danger)
	} else if based > 0 {
		c.Text(r, c.Figures("%.0f in a base's frame", based), widget.Small, canvas.Left, widget.Warning)
	}
}
