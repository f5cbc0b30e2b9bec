package panel

import (
	"image/color"
	"slices"

	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// NetPanel is a client's link and its corrections. On any other screen it is the log of cues.
type NetPanel struct {
	pane   *pane.Pane
	accent color.NRGBA
}

// LayOut takes its room from the bottom of a picture.
func (n NetPanel) LayOut(c *Context, picture *canvas.Rect) {
	if n.pane.Frame().Network.Screen != config.OnClient {
		r := c.float(picture, 300, (1+logHeight(n.pane.CueLog, 4))*logLine)
		c.Text(r.CutTop(logLine), "Cues on this screen", widget.Tag, canvas.Left, widget.Ink)
		drawCueLog(c, r, n.pane.CueLog)
		return
	}
	const graphsHeight = 52
	lines := 1.0
	if meters := &n.pane.NetMeters; len(meters.Causes) > 0 || meters.Dash.Times > 0 || n.pane.CueLog.Silent() >= 0 {
		lines = 3
	}
	r := c.float(picture, 480, graphsHeight+lines*logLine)
	if graphs := r.CutTop(graphsHeight); n.pane.Frame().Network.Host {
		c.Text(graphs.CutTop(logLine), "No link", widget.Tag, canvas.Left, widget.Ink)
		c.Paragraph(graphs, "The host plays on the server's own machine.", widget.Small, widget.Faint)
	} else {
		n.graphs(c, graphs)
	}

	if silent := n.pane.CueLog.Silent(); silent >= 0 {
		line := &n.pane.CueLog[silent]
		c.Paragraph(r, line.Tag.Short()+" not played: "+line.Outcome, widget.Small, widget.Warning)
		return
	}
	n.dashCue(c, &r)
	n.corrections(c, r)
}

func (n NetPanel) graphs(c *Context, r canvas.Rect) {
	m := &n.pane.NetMeters
	for i, g := range [...]struct {
		name, figure string
		points       pane.Graph
		top          float64
	}{
		{"Error", c.Figures("%.0f mm", 1000*m.Error.Most()), m.Error, max(m.Error.Most(), 0.1)},
		{"Buffer", c.Figures("%.1f ticks", m.Buffer.Last()), m.Buffer, max(12, m.Buffer.Last())},
		{"kB/s ↑ ↓", c.Figures("%.1f  %.1f", m.Up.Last()/1000, m.Down.Last()/1000), m.Down, max(6000, m.Down.Last())},
	} {
		cell := r.Cell(i, 3, 1, widget.Gap)
		c.Text(cell.CutTop(15), g.name, widget.Small, canvas.Left, widget.Faint)
		c.Text(cell.CutTop(16), g.figure, widget.Tag, canvas.Left, widget.Ink)
		drawGraph(c, cell.CutTop(18), g.points, n.pane.Frame().Time, g.top, n.accent)
	}
}

// dashCue says how often and how soon the latest dash's cue played.
func (n NetPanel) dashCue(c *Context, r *canvas.Rect) {
	const noticed = 0.1 // s
	d := n.pane.NetMeters.Dash
	if d.Times == 0 {
		return
	}
	text := c.Figures("Dash cue: played once, after %.0f ms", 1000*d.Delay)
	if d.Times > 1 {
		text = c.Figures("Dash cue: played %.0f times, after %.0f ms", float64(d.Times), 1000*d.Delay)
	}
	ink := widget.Ink
	if d.Times > 1 || d.Delay > noticed {
		ink = widget.Warning
	}
	c.Text(r.CutTop(logLine), text, widget.Small, canvas.Left, ink)
}

// corrections gives the reason for each, newest first, for as many as fit. Those that are left over from another are only counted.
func (n NetPanel) corrections(c *Context, r canvas.Rect) {
	all := n.pane.NetMeters.Causes
	if len(all) == 0 {
		c.Text(r.CutTop(logLine), "No corrections", widget.Small, canvas.Left, widget.Dim)
	}
	for i, cause := range slices.Backward(all) {
		height := c.ParagraphHeight(cause.Words, widget.Small, r.W)
		ink := widget.Faint
		if i == len(all)-1 {
			ink = widget.Warning
		} else if height > r.H {
			return
		}
		c.Paragraph(r.CutTop(height), cause.Words, widget.Small, ink)
		if cause.LeftOver > 0 && r.H >= logLine {
			c.Text(r.CutTop(logLine), c.Figures("and %.0f more, left over from that", float64(cause.LeftOver)), widget.Small, canvas.Left, widget.Faint)
		}
	}
}
