package app

import (
	"image/color"

	"example.com/footfall/internal/ai/companion"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// drawStreamPanel takes its room from the bottom of a pane: the sublevels, the detector's samples, and the audit.
func (a *App) drawStreamPanel(pane *canvas.Rect, p *lab.Pane) {
	const line, labelWidth = 19, 68
	c := &a.ui
	r := pane.CutBottom(4*line+8).Inset(widget.Gap+1, 4)
	row := func(label string) canvas.Rect {
		row := r.CutTop(line)
		c.Text(row.CutLeft(labelWidth), label, widget.Small, canvas.Left, widget.Faint)
		return row
	}
	a.drawSublevels(row("Sublevels"), p)
	report := &p.Report
	if report.Followed {
		doing := row("Companion")
		doing.CutLeft(c.Text(doing, report.Doing.String(), widget.Small, canvas.Left, widget.Ink) + widget.Gap)
		c.Text(doing, c.Figures("blocked %.0f, rejoined %.0f", float64(report.Blocked), float64(report.Rejoins)), widget.Small, canvas.Right, widget.Dim)
		a.drawSamples(row("Samples"), p)
	}
	text, ink := "nothing has unloaded yet", widget.Dim
	if report.Unloads > 0 {
		text = c.Figures("dangling samples %.0f, bases %.0f; strangers read %.0f", float64(report.DanglingSamples), float64(report.DanglingBases), float64(report.Strangers))
	}
	if report.DanglingHandles > 0 {
		ink = widget.Danger
	}
	c.Text(row("Worst audit"), text, widget.Small, canvas.Left, ink)
}

func (a *App) drawSublevels(r canvas.Rect, p *lab.Pane) {
	c := &a.ui
	for i, s := range p.World.Level().Sublevels {
		plate, ink := widget.Well, widget.Faint
		if p.World.Layout().Generation(i) != 0 {
			plate, ink = widget.Fade(lab.LoadedColor, 0.55), widget.Ink
		}
		if c.ChipWidth(s.Name) > r.W {
			c.Text(r, "…", widget.Small, canvas.Left, widget.Faint)
			return
		}
		r.CutLeft(c.Chip(r.Middle(16), s.Name, plate, ink) + 3)
	}
}

// drawSamples shows the detector's ten places: empty, on static ground, on a base, or dangling.
func (a *App) drawSamples(r canvas.Rect, p *lab.Pane) {
	c, samples := &a.ui, p.Samples()
	based, dangling := 0, 0
	for i := range companion.SampleCount {
		var ink color.NRGBA
		switch {
		case i >= len(samples):
			ink = widget.Raised
		case samples[i].Dangles:
			ink, dangling = widget.Danger, dangling+1
		case samples[i].Based:
			ink, based = widget.Warning, based+1
		default:
			ink = widget.Dim
		}
		at := r.CutLeft(12).Center()
		at.X -= 1.5
		c.Line(at, at, 8.5, ink)
	}
	r.CutLeft(4)
	if dangling > 0 {
		c.Text(r, c.Figures("%.0f dangling", float64(dangling)), widget.Small, canvas.Left, widget.Danger)
	} else if based > 0 {
		c.Text(r, c.Figures("%.0f in a base's frame", float64(based)), widget.Small, canvas.Left, widget.Warning)
	}
}

// drawStopped says over the picture what a poisoned slot has caught.
func (a *App) drawStopped(r canvas.Rect, why string) {
	c, text := &a.ui, "A "+why+a.withLabels(". {restart} starts again.")
	width := min(r.W-40, 420)
	box := canvas.Rect{X: r.Center().X - width/2, W: width, H: c.ParagraphHeight(text, widget.Body, width) + 22}
	box.Y = r.Bottom() - box.H - 48
	c.Ring(box.Inset(-12, -9), widget.Danger, widget.Panel)
	c.Text(box.CutTop(22), "Stopped by a poisoned slot", widget.Strong, canvas.Left, widget.Danger)
	c.Paragraph(box, text, widget.Body, widget.Ink)
}
