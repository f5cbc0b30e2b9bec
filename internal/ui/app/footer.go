package app

import (
	"math"

	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// drawFooter takes its room from the bottom of the screen: the pages, the
// caption, the transport, the strip and the timeline.
func (a *App) drawFooter(screen *canvas.Rect) {
	const tabsHeight, transportHeight, timelineHeight = 26, 30, 27
	c, caption := &a.ui, a.withLabels(a.Session.Page.Caption)
	captionHeight := min(c.ParagraphHeight(caption, widget.Body, screen.W-4*widget.Gap-4), 4*widget.LineHeight(widget.Body))
	notesHeight := 0.0
	for _, note := range a.lab.Notes {
		notesHeight = min(notesHeight+c.ParagraphHeight(note, widget.Body, screen.W-4*widget.Gap-4), 3*widget.LineHeight(widget.Body))
	}
	captionHeight = max(captionHeight+notesHeight, 2*widget.LineHeight(widget.Body))
	r := screen.CutBottom(tabsHeight + captionHeight + transportHeight + timelineHeight + 2*widget.Gap + 4)
	screen.CutBottom(widget.Gap)
	c.Fill(r, widget.Radius, widget.Panel)
	r = r.Inset(widget.Gap, widget.Gap-2)
	a.drawTimeline(r.CutBottom(timelineHeight).Inset(0, 2))
	a.drawTransport(r.CutBottom(transportHeight))
	tabs := r.CutTop(tabsHeight)
	r.CutTop(4)
	ink := widget.Dim
	if finding := a.finding(); finding != "" {
		caption, ink = finding, widget.Ink
	}
	r = r.CutTop(captionHeight).Inset(10, 0)
	a.drawNotes(r.CutTop(notesHeight))
	c.Paragraph(r, caption, widget.Body, ink)
	a.drawPageTabs(tabs)
}

// drawNotes shows what may surprise in the user's files, for as long as it holds.
func (a *App) drawNotes(r canvas.Rect) {
	for _, note := range a.lab.Notes {
		if height := min(r.H, a.ui.ParagraphHeight(note, widget.Body, r.W)); height > 1 {
			a.ui.Paragraph(r.CutTop(height), note, widget.Body, widget.Warning)
		}
	}
}

func (a *App) drawPageTabs(r canvas.Rect) {
	c, needed := &a.ui, 0.0
	for _, page := range a.lab.Pages {
		needed += a.tabWidth("", page.Title) - 4
	}
	who, ink := "You are playing", widget.Faint
	switch s := a.Session; {
	case s.Behind() && s.Clock.Paused:
		who, ink = "In the past: play, then move to take over", widget.Dim
	case s.Behind():
		who, ink = "Replaying: move to take over", widget.Dim
	case s.Scripted:
		who, ink = "Script playing: move to take over", widget.Dim
	}
	if c.Width(who, widget.Small)+needed+20 > r.W && ink == widget.Dim {
		who = "Move to play"
	}
	r.CutRight(4)
	if a.timeline.hovered {
		a.drawTimelineLegend(&r)
	} else {
		r.CutRight(c.Text(r, who, widget.Small, canvas.Right, ink) + widget.Gap)
	}
	squeeze, l := min(1, r.W/needed), a.lab
	for i, page := range l.Pages {
		if a.tab(r.CutLeft((a.tabWidth("", page.Title)-6)*squeeze+0.5), "", page.Title, page == a.Session.Page) {
			a.open(l, i)
		}
		r.CutLeft(1.5)
	}
}

func (a *App) drawTransport(r canvas.Rect) {
	c, s := &a.ui, a.Session
	if s.Online() { // time is shared, so it has no controls
		c.Text(r.CutLeft(190).Inset(10, 0), a.company(), widget.Body, canvas.Left, widget.Ink)
		a.drawStrip(r)
		return
	}
	next := func(width float64) canvas.Rect {
		button := r.CutLeft(width + 4).Middle(26)
		return button.CutLeft(width)
	}
	if c.IconButton(next(30), widget.Restart, false) {
		s.Restart()
	}
	icon := widget.Pause
	if s.Clock.Paused {
		icon = widget.Play
	}
	if c.IconButton(next(30), icon, s.Clock.Paused) {
		a.togglePause()
	}
	if step := c.Stepper(next(76), "frame"); step != 0 {
		a.stepFrame(step)
	}
	if step := c.Stepper(next(64), "tick"); step != 0 {
		a.stepTick(step)
	}
	if step := c.Stepper(next(76), speedLabels[a.speedIndex()]); step != 0 {
		a.changeSpeed(step)
	}
	c.Text(next(56), c.Figures("%.2f s", s.Clock.Now()), widget.Body, canvas.Right, widget.Ink)
	r.CutLeft(10)
	if c.Button(r.CutRight(64).Middle(26), "Record", false) {
		a.saveRecording()
	}
	r.CutRight(6)
	a.drawStrip(r)
}

// drawStrip shows the lead pane's ticks above its frames. A frame is amber if it
// took no tick, and so had nothing new to show; it is taller if it took several.
func (a *App) drawStrip(r canvas.Rect) {
	c, p := &a.ui, a.lead()
	accent, labels := widget.Accents[max(a.scope, 0)], r.CutLeft(48)
	c.Text(labels.CutTop(r.H/2), [...]string{"A ticks", "B ticks", "C ticks", "D ticks"}[max(a.scope, 0)], widget.Small, canvas.Left, accent)
	c.Text(labels, "frames", widget.Small, canvas.Left, widget.Dim)
	c.Fill(r, 3, widget.Well)
	r = r.Inset(6, 3)
	ticks, frames := p.Meters.Paths.Ticks, p.Meters.Paths.Frames
	// A sweep that starts again from the left can be read; a scroll this fast cannot.
	rate := max(p.Settings().Tick.Rate, p.Settings().Frame.Rate, 60)
	span := min(1, math.Exp2(math.Floor(math.Log2(r.W/5/rate))))
	now := a.Session.Clock.Now()
	x := func(time float64) float64 { return r.X + r.W*math.Mod(time+1e-9, span)/span }
	strength := func(time float64) float64 { return min(1, 6*(1-(now-time)/span)) }
	for _, t := range ticks {
		if t.Time > now-span {
			c.Fill(canvas.Rect{X: x(t.Time), Y: r.Y, W: 1.5, H: r.H/2 - 1}, 0, widget.Fade(accent, strength(t.Time)))
		}
	}
	tick := 0
	for _, f := range frames {
		taken := 0
		for ; tick < len(ticks) && ticks[tick].Time <= f.Time+1e-9; tick++ {
			taken++
		}
		ink, height := widget.Ink, r.H/2-4
		if taken == 0 {
			ink = widget.Warning
		} else if taken > 1 {
			height += 3
		}
		if f.Time > now-span {
			c.Fill(canvas.Rect{X: x(f.Time), Y: r.Bottom() - height, W: 1.5, H: height}, 0, widget.Fade(ink, strength(f.Time)))
		}
	}
}
