package panel

import (
	"example.com/footfall/geom"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// TopBar is the labs' tabs, the window's frame rate, and the tabs of the inspector and the help.
type TopBar struct{}

// LayOut fills a strip.
func (bar TopBar) LayOut(c *Context, r canvas.Rect, help *Help, inspector *Inspector) {
	c.Icon(r.CutLeft(28).Center(), widget.Footprints, widget.Accents[0])
	r.CutLeft(2)
	if key := c.actionLabel("help"); c.tab(r.CutRight(c.tabWidth(key, "Help")), key, "Help", help.Shown) {
		help.Shown = true
	}
	r.CutRight(2)
	if key := c.actionLabel("inspector"); c.tab(r.CutRight(c.tabWidth(key, "Inspector")), key, "Inspector", inspector.Shown) {
		inspector.Show(!inspector.Shown)
	}
	bar.labTabs(c, &r)
	r.CutRight(12)
	bar.frameTimes(c, r)
}

// leastFrameTimes is the width that is kept for the bars of frame times, and the rate beside them.
const leastFrameTimes = 134

// labTabs takes its room from the left. The labs that teach come first, and then those for the user's own game.
// As room runs short the product's name goes, then the keys that open the labs, and then the tabs' margins.
func (TopBar) labTabs(c *Context, r *canvas.Rect) {
	const longest = 130
	w := c.Editor.Workspace()
	groups := [...]string{"Learn", "Your game"}
	titleWidth := func(l *lab.Lab) float64 { return min(c.Width(l.Title, widget.Strong)+1, longest) }
	spare := r.W - leastFrameTimes
	for _, group := range groups {
		spare -= c.Width(group, widget.Small) + 18
	}
	for _, l := range w.Labs() {
		spare -= titleWidth(l)
	}
	const keyWidth, fullMargin = 12, 16
	count := float64(len(w.Labs()))
	showsKeys := spare > count*(keyWidth+fullMargin)
	if name := c.Width("Footfall", widget.Heading) + 10; spare-name > count*(keyWidth+fullMargin) {
		c.Text(r.CutLeft(name), "Footfall", widget.Heading, canvas.Left, widget.Ink)
	}
	margin := geom.Clamp(max(spare/count, min(12, (spare+leastFrameTimes-60)/count)), 4, fullMargin) // the frame times give way first
	for g, group := range groups {
		r.CutLeft(6)
		c.Fill(r.CutLeft(1).Middle(16), 0, widget.Chosen)
		r.CutLeft(7)
		r.CutLeft(c.Text(*r, group, widget.Small, canvas.Left, widget.Accents[g]) + 4)
		for i, l := range w.Labs() {
			if l.Teaches() != (g == 0) {
				continue
			}
			key, width := "", titleWidth(l)+margin
			if showsKeys {
				key = c.Editor.LabKey(i)
			}
			if key != "" {
				width += keyWidth
			}
			if c.tabWithMargin(r.CutLeft(width), key, l.Title, l == w.Lab(), margin/2) {
				c.Editor.Open(l, 0)
			}
		}
	}
}

// dropColor marks what the window did, and so is none of the simulation's colours.
var dropColor = widget.Accents[3]

// frameTimes shows the window's latest frames as bars, and in words if there is room.
func (bar TopBar) frameTimes(c *Context, r canvas.Rect) {
	const pitch = 1.5
	p := c.Pace
	width := pitch*float64(len(p.Recent)) + 6
	if p.Rate == 0 || r.W < width {
		return
	}
	graph := r.CutRight(width).Middle(22)
	c.Fill(graph, 3, widget.Panel)
	graph = graph.Inset(3, 3)
	anyDropped := false
	for i, f := range p.Recent { // a sweep, since only two bars then change in a frame
		ink := widget.Faint
		if f.Dropped {
			ink = dropColor
			anyDropped = true
		}
		if i != p.Oldest() {
			height := max(1, graph.H*min(1, f.Seconds/(3*p.Period)))
			c.Fill(canvas.Rect{X: graph.X + pitch*float64(i), Y: graph.Bottom() - height, W: pitch, H: height}, 0, ink)
		}
	}
	r.CutRight(6)
	bar.frameRate(c, r, anyDropped)
}

// frameRate gives the rate in the longest words that fit.
func (TopBar) frameRate(c *Context, r canvas.Rect, anyDropped bool) {
	p := c.Pace
	const plain = "%.0f fps"
	brief := plain
	full := "Window: %.0f fps, %.1f ms"
	ink := widget.Faint
	switch {
	case p.Behind:
		brief = "%.0f fps: too slow"
		full = "Window: %.0f fps, %.1f ms: too slow"
		ink = widget.Warning
	case anyDropped:
		brief = "%.0f fps, a drop"
		full = "Window: %.0f fps, %.1f ms; it dropped a frame"
		ink = dropColor
	case p.OnGPU:
		full = "Window: %.0f fps, %.1f ms, on the GPU"
	case p.Resolution(c.Editor.Lead().Wanted().Render.Scale) < 1:
		full = "Window: %.0f fps, %.1f ms, 3D coarser"
	}
	text := c.Figures(full, p.Rate, 1000/p.Rate)
	if c.Width(text, widget.Small) > r.W {
		text = c.Figures(brief, p.Rate)
	}
	if c.Width(text, widget.Small) > r.W { // its colour still tells
		text = c.Figures(plain, p.Rate)
	}
	c.Text(r, text, widget.Small, canvas.Right, ink)
}
