package panel

import (
	"slices"

	"example.com/footfall/cues"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// logLine is the height of a line in a pane's logs.
const logLine = 16.5

// CuePanel is a pane's registry of cues, and its log of events.
type CuePanel struct {
	pane *pane.Pane
}

// LayOutBeside takes a column from the side of a wide card.
func (p CuePanel) LayOutBeside(c *Context, card *canvas.Rect) {
	r := card.CutRight(290).Inset(10, 4)
	p.registry(c, &r, true)
	r.CutTop(6)
	c.Text(r.CutTop(logLine+2), "Log", widget.Tag, canvas.Left, widget.Ink)
	drawCueLog(c, r, p.pane.CueLog)
}

// LayOut takes its room from the bottom of a picture.
func (p CuePanel) LayOut(c *Context, picture *canvas.Rect) {
	lines := 1 + logHeight(p.pane.CueLog, 4)
	for _, e := range p.pane.Stage.Registry.Entries() {
		if e.State == cues.Refused {
			lines++
		}
	}
	r := c.float(picture, 380, min(lines, 8)*logLine+2)
	p.registry(c, &r, false)
	drawCueLog(c, r, p.pane.CueLog)
}

// logHeight returns the lines to allow for a log's latest entries, up to some number, and for the reason that one was silent.
func logHeight(log pane.CueLog, most int) float64 {
	lines := float64(min(max(len(log), 1), most))
	if log.Silent() >= 0 {
		return max(lines, 4)
	}
	return lines
}

// registry lists every file where there is room, and else only those that were refused.
func (p CuePanel) registry(c *Context, r *canvas.Rect, wide bool) {
	entries := p.pane.Stage.Registry.Entries()
	var room [16]*cues.Entry
	refused := room[:0]
	for _, e := range entries {
		if e.State == cues.Refused {
			refused = append(refused, e)
		}
	}
	head := r.CutTop(logLine + 2)
	head.CutLeft(c.Text(head, "Registry", widget.Tag, canvas.Left, widget.Ink) + widget.Gap)
	count := c.Figures("%.0f of %.0f files registered", float64(len(entries)-len(refused)), float64(len(entries)))
	c.Text(head, count, widget.Small, canvas.Left, widget.Faint)

	if !wide || r.H < float64(len(entries)+6)*logLine {
		entries = refused
	}
	for _, e := range entries[:min(len(entries), int(r.H/logLine/2))] {
		ink := widget.Dim
		if e.State == cues.Refused {
			ink = widget.Danger
		}
		line := r.CutTop(logLine)
		line.CutRight(c.Text(line, string(e.State), widget.Small, canvas.Right, ink) + 6)
		c.Text(line, e.File.Name, widget.Small, canvas.Left, ink)
	}
}

// drawCueLog draws the newest line first, under any cue that is silent. That stays at the top, where no other can push its reason out.
func drawCueLog(c *Context, r canvas.Rect, log pane.CueLog) {
	if len(log) == 0 {
		c.Text(r.CutTop(logLine), "No events yet", widget.Small, canvas.Left, widget.Faint)
	}
	silent := log.Silent()
	if silent >= 0 {
		drawLogLine(c, &r, &log[silent], true)
	}
	for i := range slices.Backward(log) {
		if i != silent {
			drawLogLine(c, &r, &log[i], silent < 0 || log[i].Outcome != log[silent].Outcome)
		}
	}
}

// drawLogLine takes its room from the top of an area, if there is any.
func drawLogLine(c *Context, r *canvas.Rect, entry *pane.LogLine, withReason bool) {
	const tickWidth = 34
	if r.H < logLine {
		return
	}
	line := r.CutTop(logLine)
	c.Text(line.CutLeft(tickWidth), c.Figures("%.0f", float64(entry.Tick)), widget.Small, canvas.Right, widget.Faint)
	line.CutLeft(widget.Gap)
	ink := widget.Dim
	if entry.Played {
		line.CutRight(c.Text(line, entry.Outcome, widget.Small, canvas.Right, widget.Faint) + 6)
	} else {
		ink = widget.Danger
		line.CutRight(c.Text(line, "not played", widget.Small, canvas.Right, ink) + 6)
	}
	line.CutLeft(c.Text(line, entry.Tag.Short(), widget.Small, canvas.Left, ink))
	if entry.Times > 1 {
		c.Text(line, c.Figures(" ×%.0f", float64(entry.Times)), widget.Small, canvas.Left, ink)
	}
	if !entry.Played && withReason && r.H >= logLine {
		why := r.CutTop(min(r.H, c.ParagraphHeight(entry.Outcome, widget.Small, r.W-tickWidth-widget.Gap)))
		why.CutLeft(tickWidth + widget.Gap)
		c.Paragraph(why, entry.Outcome, widget.Small, widget.Warning)
	}
}
