package app

import (
	"fmt"
	"math"

	"example.com/footfall/internal/canvas"
	"example.com/footfall/internal/lab"
	"example.com/footfall/internal/ui"
)

// drawFooter takes its room from the bottom of the screen: the pages, the
// caption, the transport and the strip.
func (a *App) drawFooter(screen *canvas.Rect) {
	const tabsHeight, transportHeight = 26, 30
	c, caption := &a.ui, a.withLabels(a.Session.Page.Caption)
	captionHeight := min(c.ParagraphHeight(caption, ui.Body, screen.W-4*ui.Gap-4), 4*ui.LineHeight(ui.Body))
	captionHeight = max(captionHeight, 2*ui.LineHeight(ui.Body))
	r := screen.CutBottom(tabsHeight + captionHeight + transportHeight + 2*ui.Gap + 10)
	screen.CutBottom(ui.Gap)
	c.Fill(r, ui.Radius, ui.Panel)
	r = r.Inset(ui.Gap, ui.Gap)
	a.drawTransport(r.CutBottom(transportHeight))
	tabs := r.CutTop(tabsHeight)
	r.CutTop(4)
	c.Paragraph(r.CutTop(captionHeight).Inset(10, 0), caption, ui.Body, ui.Dim)
	a.drawPageTabs(tabs)
}

func (a *App) drawPageTabs(r canvas.Rect) {
	c, needed := &a.ui, 0.0
	for _, page := range a.lab.Pages {
		needed += a.tabWidth("", page.Title) - 4
	}
	who, ink := "You are playing", ui.Faint
	if a.Session.Scripted {
		who, ink = "Script playing: move to take over", ui.Dim
	}
	if c.Width(who, ui.Small)+needed+20 > r.W && a.Session.Scripted {
		who = "Move to play"
	}
	r.CutRight(4)
	r.CutRight(c.Text(r, who, ui.Small, canvas.Right, ink) + ui.Gap)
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
	if c.Button(next(62), "+ frame", false) {
		s.StepFrame(a.lead())
	}
	if c.Button(next(52), "+ tick", false) {
		s.StepTick(a.lead())
	}
	if step := c.Stepper(next(76), speedLabels[a.speedIndex()]); step != 0 {
		a.changeSpeed(step)
	}
	c.Text(next(56), fmt.Sprintf("%.2f s", s.Clock.Now()), ui.Body, canvas.Right, ui.Ink)
	r.CutLeft(10)
	a.drawStrip(r)
}

// drawStrip shows the lead pane's ticks above its frames. A frame is amber if it
// took no tick, and so had nothing new to show; it is taller if it took several.
func (a *App) drawStrip(r canvas.Rect) {
	c, p := &a.ui, a.lead()
	accent, labels := ui.Accents[max(a.scope, 0)], r.CutLeft(48)
	c.Text(labels.CutTop(r.H/2), lab.Letter(max(a.scope, 0))+" ticks", ui.Small, canvas.Left, accent)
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
