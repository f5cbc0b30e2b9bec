package app

import (
	"image"
	"image/color"
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/render"
)

const paneHeaderHeight = 32

func (a *App) drawPanes(area canvas.Rect) {
	columns, rows := len(a.Session.Panes), 1
	if columns == lab.MaxPanes && area.W/float64(columns) < 170 {
		columns, rows = 2, 2
	}
	a.orbiting = a.orbiting && a.devices.Mouse[1]
	for i, p := range a.Session.Panes {
		a.drawPane(area.Cell(i, columns, rows, widget.Gap), i, p)
	}
}

func (a *App) drawPane(r canvas.Rect, index int, p *lab.Pane) {
	c, accent := &a.ui, widget.Accents[index]
	if a.scope == index {
		c.Fill(r.Inset(-1.5, -1.5), widget.Radius+1.5, accent)
	}
	c.Fill(r, widget.Radius, widget.Panel)
	header := r.CutTop(paneHeaderHeight)
	if c.Click(header) {
		if a.scope == index {
			a.scope = allPanes
		} else {
			a.scope = index
		}
	}
	header = header.Inset(widget.Gap, 0)
	header.CutLeft(c.Chip(header.Middle(18), lab.Letter(index), accent, widget.Backdrop) + widget.Gap)
	c.Text(header, a.titleOf(p), widget.Strong, canvas.Left, widget.Ink)
	view := a.Views[index]
	if p.Settings().Overlay.Cues {
		a.drawCuePanel(&r, p)
	}
	linked := p.Film.Linked && p.Settings().Overlay.Net
	if linked {
		a.drawNetPanel(&r, p, accent)
	}
	if p.Settings().Overlay.Samples {
		a.drawStreamPanel(&r, p)
	}
	// A readout stands in for the meters where there is no room for both.
	view.Meters = image.Rectangle{}
	if overlay := p.Settings().Overlay; !overlay.Probes && !overlay.Samples && !linked && (!overlay.Cues || r.W > 420) || r.H > 480 {
		view.Meters = c.Pixels(a.drawMeters(&r, p, accent))
	} else {
		r.CutBottom(5)
	}
	if p.Settings().Overlay.Probes {
		a.drawGravityReadout(&r, p, accent)
	}
	c.Hole(r)
	view.Place = c.Pixels(r)
	if p.ArcShown() && a.inspector.shown {
		a.drawArcHandles(r, p)
	}
	if c.Over(r) && a.devices.Clicked(1) {
		a.orbiting = true
	}
	if c.Click(r) {
		a.WantsCursor, a.inspector.focused = a.turnsCamera(), false
		if a.WantsCursor {
			a.say("The mouse turns the camera. Escape frees it.")
		}
	}
	if c.Over(r) && c.Pointer.Wheel != 0 {
		a.zoom(p, c.Pointer.Wheel)
	}
	if ghost := a.Session.GhostOf(p); ghost != nil {
		a.drawGhostGap(&r, p, ghost)
	}
	a.drawBadges(r.Inset(6, 6), p, accent)
	if p.Report.Stopped {
		a.drawStopped(r, p.Film.Stopped)
	}
}

// zoom moves the camera in or out by some clicks of the wheel.
func (a *App) zoom(p *lab.Pane, clicks float64) {
	f := config.Lookup("camera.span")
	if p.Settings().Camera.View == config.Third {
		f = config.Lookup("camera.distance")
	}
	for _, p := range a.scoped(f) {
		zoomed := math.Round(f.Get(p.Settings()).Number*math.Pow(0.9, clicks)*100) / 100
		a.Session.Edit(p, f, config.Value{Number: min(max(zoomed, f.Range.Min), f.Range.Max)})
	}
}

// drawBadges says over the picture what is emulated or broken, and where the character is.
func (a *App) drawBadges(r canvas.Rect, p *lab.Pane, accent color.NRGBA) {
	c, set, plate := &a.ui, p.Settings(), widget.Fade(widget.Backdrop, 0.72)
	status := r.CutBottom(18)
	r.CutBottom(3)
	a.drawAbilities(r.CutBottom(18), p, accent)
	if set.Overlay.Surfaces {
		r.CutBottom(3)
		a.drawSurfaceLegend(r.CutBottom(18))
	}
	row := r.CutTop(18)
	badge := func(text string, fault bool) {
		if c.ChipWidth(text) > row.W && row.W < r.W {
			r.CutTop(3)
			row = r.CutTop(18)
		}
		if fault {
			row.CutLeft(c.Chip(row, text, widget.Warning, widget.Backdrop) + 3)
		} else {
			row.CutLeft(c.Chip(row, text, plate, widget.Ink) + 3)
		}
	}
	if set.Tick.Policy == engine.Fixed {
		badge(c.Figures("%.4g ticks/s", set.Tick.Rate), false)
	} else {
		badge("tick = frame", false)
	}
	if set.Frame.Rate > 0 {
		badge(c.Figures("%.4g fps emulated", set.Frame.Rate), false)
	}
	if p.Net != nil && p.Net.Client.Authority {
		badge("host, no lag", false)
	} else if p.Film.Linked {
		badge(c.Figures("%.4g ms emulated", set.Net.RttMS), false)
	}
	if n := len(p.Crowd.Runners); n > 0 && !p.InPast() {
		if badge(c.Figures("%.0f bots", float64(n)), false); a.pace.rate > 0 { // a shot is the same every time
			badge(c.Figures("%.1f ms a tick", 1000*p.Crowd.TickSeconds), false)
		}
	}
	if set.Frame.JitterMS > 0 {
		badge(c.Figures("±%.3g ms", set.Frame.JitterMS), false)
	}
	badge(a.badgeText(config.Lookup("ik.enabled"), set), false)
	for _, f := range config.Fields {
		if (f.Section() == "faults" || f.Section() == "stream") && f.Get(set).On {
			badge(a.badgeText(f, set), f.Section() == "faults")
		}
	}
	state := &p.Player.State
	feet, tags := state.Feet(), state.Tags()
	if p.Film.Linked { // the screen may be another machine's
		feet, tags = p.Pose.Feet, p.Pose.Tags
	}
	place := c.Figures("x %.2f  y %.2f", tidy(feet.X), tidy(feet.Y))
	if set.Camera.View != config.Side {
		place = c.Figures("x %.2f  y %.2f  z %.2f", tidy(feet.X), tidy(feet.Y), tidy(feet.Z))
	}
	status.CutLeft(c.Chip(status, place, plate, widget.Ink) + 3)
	if text := a.labels.tags.Get(tags, tags.String); text != "" && c.ChipWidth(text) <= status.W {
		c.Chip(status.CutRight(c.ChipWidth(text)), text, plate, widget.Ink)
	}
}

func (a *App) drawSurfaceLegend(row canvas.Rect) {
	for footing, name := range [...]string{render.Walkable: "walkable", render.CrouchOnly: "crouch", render.TooLow: "too low", render.TooSteep: "too steep"} {
		ink := widget.Backdrop
		if render.Footing(footing) >= render.TooLow {
			ink = widget.Ink
		}
		row.CutLeft(a.ui.Chip(row, name, color.NRGBA(render.Footing(footing).Color()), ink) + 3)
	}
}

// tidy keeps a hair under zero from printing as -0.00.
func tidy(x float64) float64 {
	if math.Abs(x) < 0.005 {
		return 0
	}
	return x
}
