package app

import (
	"math"

	"example.com/footfall/internal/canvas"
	"example.com/footfall/internal/ui"
)

// drawFooter takes its room from the bottom of the screen: the pages, the
// caption, the transport, the strip and the timeline.
func (a *App) drawFooter(screen *canvas.Rect) {
	const tabsHeight, transportHeight, timelineHeight = 26, 30, 27
	c, caption := &a.ui, a.withLabels(a.Session.Page.Caption)
	captionHeight := min(c.ParagraphHeight(caption, ui.Body, screen.W-4*ui.Gap-4), 4*ui.LineHeight(ui.Body))
	notesHeight := 0.0
	for _, note := range a.lab.Notes {
		notesHeight = min(notesHeight+c.ParagraphHeight(note, ui.Body, screen.W-4*ui.Gap-4), 3*ui.LineHeight(ui.Body))
	}
	captionHeight = max(captionHeight+notesHeight, 2*ui.LineHeight(ui.Body))
	r := screen.CutBottom(tabsHeight + captionHeight + transportHeight + timelineHeight + 2*ui.Gap + 4)
	screen.CutBottom(ui.Gap)
	c.Fill(r, ui.Radius, ui.Panel)
	r = r.Inset(ui.Gap, ui.Gap-2)
	a.drawTimeline(r.CutBottom(timelineHeight).Inset(0, 2))
	a.drawTransport(r.CutBottom(transportHeight))
	tabs := r.CutTop(tabsHeight)
	r.CutTop(4)
	ink := ui.Dim
	if finding := a.finding(); finding != "" {
		caption, ink = finding, ui.Ink
	}
	r = r.CutTop(captionHeight).Inset(10, 0)
	a.drawNotes(r.CutTop(notesHeight))
	c.Paragraph(r, caption, ui.Body, ink)
	a.drawPageTabs(tabs)
}

// drawNotes shows what may surprise in the user's files, for as long as it holds.
func (a *App) drawNotes(r canvas.Rect) {
	for _, note := range a.lab.Notes {
		if height := min(r.H, a.ui.ParagraphHeight(note, ui.Body, r.W)); height > 1 {
			a.ui.Paragraph(r.CutTop(height), note, ui.Body, ui.Warning)
		}
	}
}

func (a *App) drawPageTabs(r canvas.Rect) {
	c, needed := &a.ui, 0.0
	for _, page := range a.lab.Pages {
		needed += a.tabWidth("", page.Title) - 4
	}
	who, ink := "You are playing", ui.Faint
	switch s := a.Session; {
	case s.Behind() && s.Clock.Paused:
		who, ink = "In the past: play, then move to take over", ui.Dim
	case s.Behind():
		who, ink = "Replaying: move to take over", ui.Dim
	case s.Scripted:
		who, ink = "Script playing: move to take over", ui.Dim
	}
	if c.Width(who, ui.Small)+needed+20 > r.W && ink == ui.Dim {
		who = "Move to play"
	}
	r.CutRight(4)
	if a.timeline.hovered {
		a.drawTimelineLegend(&r)
	} else {
		r.CutRight(c.Text(r, who, ui.Small, canvas.Right, ink) + ui.Gap)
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
		c.Text(r.CutLeft(190).Inset(10, 0), a.company(), ui.Body, canvas.Left, ui.Ink)
		a.drawStrip(r)
		return
	}
	next := func(width float64) canvas.Rect {
		button := r.CutLeft(width + 4).Middle(26)
		return button.CutLeft(width)
	}
	if c.IconButton(next(30), ui.Restart, false) {
		s.Restart()
	}
	icon := ui.Pause
	if s.Clock.Paused {
		icon = ui.Play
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
	c.Text(next(56), c.Figures("%.2f s", s.Clock.Now()), ui.Body, canvas.Right, ui.Ink)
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
	accent, labels := ui.Accents[max(a.scope, 0)], r.CutLeft(48)
	c.Text(labels.CutTop(r.H/2), [...]string{"A ticks", "B ticks", "C ticks", "D ticks"}[max(a.scope, 0)], ui.Small, canvas.Left, accent)
	c.Text(labels, "frames", ui.Small, canvas.Left, ui.Dim)
	c.Fill(r, 3, ui.Well)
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
			c.Fill(canvas.Rect{X: x(t.Time), Y: r.Y, W: 1.5, H: r.H/2 - 1}, 0, ui.Fade(accent, strength(t.Time)))
		}
	}
	tick := 0
	for _, f := range frames {
		taken := 0
		for ; tick < len(ticks) && ticks[tick].Time <= f.Time+1e-9; tick++ {
			taken++
		}
		ink, height := ui.Ink, r.H/2-4
		if taken == 0 {
			ink = ui.Warning
		} else if taken > 1 {
			height += 3
		}
		if f.Time > now-span {
			c.Fill(canvas.Rect{X: x(f.Time), Y: r.Bottom() - height, W: 1.5, H: height}, 0, ui.Fade(ink, strength(f.Time)))
		}
	}
}
