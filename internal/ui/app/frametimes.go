package app

import (
	"slices"

	"example.com/footfall/internal/run/film"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// dropColor marks what the window did, and so is none of the simulation's colours.
var dropColor = widget.Accents[3]

// noteDrop keeps the moments of the history at which the window dropped a frame.
func (a *App) noteDrop() {
	s, t := a.Session, &a.timeline
	_, present := s.Span()
	t.drops = slices.DeleteFunc(t.drops, func(time float64) bool { return time > present || time < present-film.Seconds })
	if a.pace.recent[a.pace.frames%len(a.pace.recent)].dropped && !s.Behind() && !s.Clock.Paused && a.blind == nil {
		t.drops = append(t.drops, present)
	}
}

// droppedWithin reports whether the window dropped a frame in some stretch of the history.
func (t *timeline) droppedWithin(from, to float64) bool {
	return slices.ContainsFunc(t.drops, func(time float64) bool { return time >= from-1e-9 && time <= to+1e-9 })
}

// leastFrameTimes is the width that the top bar keeps for the bars, and the rate beside them.
const leastFrameTimes = 134

// drawFrameTimes shows the window's latest frames as bars, and in words if there is room.
func (a *App) drawFrameTimes(r canvas.Rect) {
	c, p := &a.ui, &a.pace
	const pitch = 1.5
	if p.rate == 0 || r.W < pitch*float64(len(p.recent))+6 {
		return
	}
	graph, dropped := r.CutRight(pitch*float64(len(p.recent))+6).Middle(22), 0
	c.Fill(graph, 3, widget.Panel)
	graph = graph.Inset(3, 3)
	for i, frame := range p.recent { // a sweep, since only two bars then change in a frame
		ink, height := widget.Faint, max(1, graph.H*min(1, frame.seconds/(3*p.period)))
		if frame.dropped {
			ink, dropped = dropColor, dropped+1
		}
		if i != (p.frames+1)%len(p.recent) {
			c.Fill(canvas.Rect{X: graph.X + pitch*float64(i), Y: graph.Bottom() - height, W: pitch, H: height}, 0, ink)
		}
	}
	brief, full, ink := "%.0f fps", "Window: %.0f fps, %.1f ms", widget.Faint
	switch {
	case p.behind:
		brief, full, ink = "%.0f fps: too slow", "Window: %.0f fps, %.1f ms: too slow", widget.Warning
	case dropped > 0:
		brief, full, ink = "%.0f fps, a drop", "Window: %.0f fps, %.1f ms; it dropped a frame", dropColor
	case a.OnGPU:
		full = "Window: %.0f fps, %.1f ms, on the GPU"
	case a.resolution() < 1:
		full = "Window: %.0f fps, %.1f ms, 3D coarser"
	}
	text := c.Figures(full, p.rate, 1000/p.rate)
	if r.CutRight(6); c.Width(text, widget.Small) > r.W {
		text = c.Figures(brief, p.rate)
	}
	if c.Width(text, widget.Small) > r.W { // its colour still tells
		text = c.Figures("%.0f fps", p.rate)
	}
	c.Text(r, text, widget.Small, canvas.Right, ink)
}
