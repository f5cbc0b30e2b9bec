package app

import (
	"image/color"
	"slices"

	"example.com/footfall/cues"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

const panelLine = 16.5

// drawCuePanel takes its room from the side of a wide pane, or the bottom of a narrow one.
func (a *App) drawCuePanel(pane *canvas.Rect, p *lab.Pane) {
	c, entries := &a.ui, p.Registry.Entries()
	wide := pane.W > 640
	var r canvas.Rect
	if wide {
		r = pane.CutRight(290).Inset(10, 0)
	} else {
		r = pane.CutBottom(min(pane.H*0.42, 9*panelLine)).Inset(widget.Gap+1, 4)
	}
	var room [16]*cues.Entry
	refused := room[:0]
	for _, e := range entries {
		if e.State == cues.Refused {
			refused = append(refused, e)
		}
	}
	head := r.CutTop(panelLine + 2)
	head.CutLeft(c.Text(head, "Registry", widget.Tag, canvas.Left, widget.Ink) + widget.Gap)
	c.Text(head, c.Figures("%.0f of %.0f files registered", float64(len(entries)-len(refused)), float64(len(entries))), widget.Small, canvas.Left, widget.Faint)
	if !wide || r.H < float64(len(entries)+6)*panelLine {
		entries = refused
	}
	for _, e := range entries[:min(len(entries), int(r.H/panelLine/2))] {
		line, ink := r.CutTop(panelLine), widget.Dim
		if e.State == cues.Refused {
			ink = widget.Danger
		}
		line.CutRight(c.Text(line, string(e.State), widget.Small, canvas.Right, ink) + 6)
		c.Text(line, e.File.Name, widget.Small, canvas.Left, ink)
	}
	if wide {
		r.CutTop(6)
	}
	if r.H >= 5*panelLine {
		c.Text(r.CutTop(panelLine+2), "Log", widget.Tag, canvas.Left, widget.Ink)
	}
	a.drawCueLog(r, p.CueLog)
}

// drawCueLog draws the newest line first.
func (a *App) drawCueLog(r canvas.Rect, log []lab.LogLine) {
	c := &a.ui
	if len(log) == 0 {
		c.Text(r.CutTop(panelLine), "No events yet", widget.Small, canvas.Left, widget.Faint)
	}
	for _, entry := range slices.Backward(log) {
		if r.H < panelLine {
			return
		}
		line, ink, tag := r.CutTop(panelLine), widget.Dim, entry.Tag.Short()
		c.Text(line.CutLeft(34), c.Figures("%.0f", float64(entry.Tick)), widget.Small, canvas.Right, widget.Faint)
		line.CutLeft(widget.Gap)
		if entry.Played {
			line.CutRight(c.Text(line, entry.Outcome, widget.Small, canvas.Right, widget.Faint) + 6)
		} else {
			ink = widget.Danger
			line.CutRight(c.Text(line, "not played", widget.Small, canvas.Right, ink) + 6)
			if why := r.CutTop(min(r.H, c.ParagraphHeight(entry.Outcome, widget.Small, r.W-42))); why.H >= panelLine {
				why.CutLeft(42)
				c.Paragraph(why, entry.Outcome, widget.Small, widget.Warning)
			}
		}
		if line.CutLeft(c.Text(line, tag, widget.Small, canvas.Left, ink)); entry.Times > 1 {
			c.Text(line, c.Figures(" ×%.0f", float64(entry.Times)), widget.Small, canvas.Left, ink)
		}
	}
}

// drawAbilities shows the dash's charges refilling, and the double jumps that are ready.
func (a *App) drawAbilities(row canvas.Rect, p *lab.Pane, accent color.NRGBA) {
	c, set, state := &a.ui, p.Settings(), &p.Player.State
	charges, jumps := p.Controller.DashCharges(state), float64(p.Controller.DoubleJumps(state))
	// A script that uses neither is about something else.
	if a.Session.Scripted && !set.Overlay.Cues && charges == float64(set.Dash.Charges) && jumps == float64(set.DoubleJump.Count) {
		return
	}
	for _, ability := range [...]struct {
		name  string
		ready float64
		count int64
	}{{"Dash", charges, set.Dash.Charges}, {"Double jump", jumps, set.DoubleJump.Count}} {
		pip := min(20, 72/float64(max(ability.count, 1)))
		width := c.Width(ability.name, widget.Tag) + 15 + pip*float64(ability.count)
		if ability.count == 0 || width > row.W {
			continue
		}
		chip := row.CutLeft(width)
		row.CutLeft(3)
		c.Fill(chip, 4, widget.Fade(widget.Backdrop, 0.72))
		chip.CutLeft(6)
		chip.CutLeft(c.Text(chip, ability.name, widget.Tag, canvas.Left, widget.Ink) + 5)
		for i := range ability.count {
			bar, share, ink := chip.CutLeft(pip).Middle(7).Inset(1, 0), min(ability.ready-float64(i), 1), accent
			c.Fill(bar, 2, widget.Fade(widget.Ink, 0.22))
			if bar.W *= share; share < 1 {
				ink = widget.Fade(widget.Ink, 0.7)
			}
			c.Fill(bar, 2, ink)
		}
	}
}
