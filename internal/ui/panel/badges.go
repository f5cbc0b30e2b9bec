package panel

import (
	"image/color"
	"math"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/render"
)

// Badges says, over a pane's picture, what is emulated or broken, and where the character is.
type Badges struct {
	pane   *pane.Pane
	accent color.NRGBA
}

const (
	badgeHeight = 18
	badgeGap    = 3
)

// LayOut puts the settings at the top of an area, and the character's state at the bottom.
func (b Badges) LayOut(c *Context, r canvas.Rect) {
	b.place(c, r.CutBottom(badgeHeight))
	r.CutBottom(badgeGap)
	b.charges(c, r.CutBottom(badgeHeight))
	if b.pane.Settings().Overlay.Surfaces {
		r.CutBottom(badgeGap)
		b.surfaceLegend(c, r.CutBottom(badgeHeight))
	}
	b.settings(c, r)
}

func (b Badges) settings(c *Context, r canvas.Rect) {
	row := r.CutTop(badgeHeight)
	chip := func(text string, plate, ink color.NRGBA) {
		if c.ChipWidth(text) > row.W && row.W < r.W {
			r.CutTop(badgeGap)
			row = r.CutTop(badgeHeight)
		}
		row.CutLeft(c.Chip(row, text, plate, ink) + badgeGap)
	}
	badge := func(text string) { chip(text, overPicture, widget.Ink) }

	s := b.pane.Settings()
	if b.pane.Frame().Traits.Untunable { // so the settings say nothing about it
		return
	}
	if s.Tick.Policy == engine.Fixed {
		badge(c.Figures("%.4g ticks/s", s.Tick.Rate))
	} else {
		badge("tick = frame")
	}
	if s.Frame.Rate > 0 {
		badge(c.Figures("%.4g fps emulated", s.Frame.Rate))
	}
	if network := &b.pane.Frame().Network; network.Host {
		badge("host, no lag")
	} else if network.Linked {
		badge(c.Figures("%.4g ms emulated", s.Net.RttMS))
	}
	if crowd := &b.pane.Crowd; len(crowd.Runners) > 0 && !b.pane.InPast() {
		badge(c.Figures("%.0f bots", float64(len(crowd.Runners))))
		if c.Pace.Rate > 0 { // and so not in a shot, which is the same every time
			badge(c.Figures("%.1f ms a tick", 1000*crowd.TickSeconds))
		}
	}
	if s.Frame.JitterMS > 0 {
		badge(c.Figures("±%.3g ms", s.Frame.JitterMS))
	}
	badge(c.badgeText(config.Lookup("ik.enabled"), s))
	for _, f := range config.Fields {
		switch section := f.Section(); {
		case section == "stream" && f.Get(s).On:
			badge(c.badgeText(f, s))
		case section == "faults" && f.Get(s).On:
			chip(c.badgeText(f, s), widget.Warning, widget.Backdrop)
		}
	}
}

// place gives the feet's position, and the character's tags.
func (b Badges) place(c *Context, row canvas.Rect) {
	f := b.pane.Frame()
	pose := &f.Player.Simulated
	if f.Network.Linked { // where screens differ in what they draw
		pose = &f.Player.Pose
	}
	x, y, z := tidy(pose.Feet.X), tidy(pose.Feet.Y), tidy(pose.Feet.Z)
	place := c.Figures("x %.2f  y %.2f", x, y)
	if b.pane.Settings().Camera.View != config.Side {
		place = c.Figures("x %.2f  y %.2f  z %.2f", x, y, z)
	}
	row.CutLeft(c.Chip(row, place, overPicture, widget.Ink) + badgeGap)
	if tags := c.labels.tags.Get(pose.Tags, pose.Tags.String); tags != "" && c.ChipWidth(tags) <= row.W {
		c.Chip(row.CutRight(c.ChipWidth(tags)), tags, overPicture, widget.Ink)
	}
}

// tidy keeps a hair under zero from printing as -0.00.
func tidy(x float64) float64 {
	if math.Abs(x) < 0.005 {
		return 0
	}
	return x
}

// charges shows each ability's, as they are spent and refill.
func (b Badges) charges(c *Context, row canvas.Rect) {
	charges := b.pane.Frame().Player.Charges
	anySpent := slices.ContainsFunc(charges, func(charge frame.Charge) bool { return charge.Ready != float64(charge.Count) })
	if c.Editor.Session.Scripted && !b.pane.Settings().Overlay.Cues && !anySpent {
		return // a script that spends none is about something else
	}
	for _, charge := range charges {
		pip := min(20, 72/float64(max(charge.Count, 1)))
		width := c.Width(charge.Name, widget.Tag) + 15 + pip*float64(charge.Count)
		if charge.Count == 0 || width > row.W {
			continue
		}
		chip := row.CutLeft(width)
		row.CutLeft(badgeGap)
		c.Fill(chip, 4, overPicture)
		chip.CutLeft(6)
		chip.CutLeft(c.Text(chip, charge.Name, widget.Tag, canvas.Left, widget.Ink) + 5)
		for i := range charge.Count {
			b.pip(c, chip.CutLeft(pip).Middle(7).Inset(1, 0), min(charge.Ready-float64(i), 1))
		}
	}
}

func (b Badges) pip(c *Context, bar canvas.Rect, share float64) {
	c.Fill(bar, 2, widget.Fade(widget.Ink, 0.22))
	ink := b.accent
	if share < 1 {
		ink = widget.Fade(widget.Ink, 0.7)
	}
	bar.W *= share
	c.Fill(bar, 2, ink)
}

var footingNames = [...]string{render.Walkable: "walkable", render.CrouchOnly: "crouch", render.TooLow: "too low", render.TooSteep: "too steep"}

func (Badges) surfaceLegend(c *Context, row canvas.Rect) {
	for i, name := range footingNames {
		footing := render.Footing(i)
		ink := widget.Backdrop
		if footing >= render.TooLow { // whose colours are dark
			ink = widget.Ink
		}
		row.CutLeft(c.Chip(row, name, color.NRGBA(footing.Color()), ink) + badgeGap)
	}
}
