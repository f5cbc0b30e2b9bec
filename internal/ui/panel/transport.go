package panel

import (
	"fmt"
	"image/color"
	"math"

	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/widget"
)

// Transport is the buttons that move time, and the strip of ticks and frames.
type Transport struct{}

// LayOut takes its room from both ends of a line, and leaves the rest for the timeline.
func (t Transport) LayOut(c *Context, r *canvas.Rect) {
	e, clock := c.Editor, &c.Editor.Session.Clock
	if e.Session.Online() { // time is shared, so it has no controls
		c.Text(r.CutLeft(190).Inset(10, 0), company(e.Lead().Frame()), widget.Body, canvas.Left, widget.Ink)
		t.strip(c, r.CutRight(r.W/2))
		r.CutRight(widget.Gap)
		return
	}
	next := func(width float64) canvas.Rect {
		button := r.CutLeft(width + 4).Middle(22)
		return button.CutLeft(width)
	}
	if c.IconButton(next(26), widget.Restart, false) {
		e.Restart()
	}
	icon := widget.Pause
	if clock.Paused {
		icon = widget.Play
	}
	if c.IconButton(next(26), icon, clock.Paused) {
		e.TogglePause()
	}
	if step := c.Stepper(next(76), "frame"); step != 0 {
		e.StepFrame(step)
	}
	if step := c.Stepper(next(64), "tick"); step != 0 {
		e.StepTick(step)
	}
	if step := c.Stepper(next(66), editor.Speeds[e.SpeedIndex()].Label); step != 0 {
		e.StepSpeed(step)
	}
	c.Text(next(56), c.Figures("%.2f s", clock.Now()), widget.Body, canvas.Right, widget.Ink)
	r.CutLeft(4)
	if c.Button(r.CutRight(60).Middle(22), "Record", false) {
		e.SaveRecording()
	}
	r.CutRight(6)
	t.strip(c, r.CutRight(0.4*r.W))
	r.CutRight(widget.Gap)
}

// company describes who is in a network game.
func company(f *frame.Frame) string {
	players := 1
	for _, other := range f.Others {
		if other.Number != frame.Companion {
			players++
		}
	}
	switch {
	case f.Network.Ended != nil:
		return "The game has ended"
	case players == 1:
		return "Nobody else is here"
	}
	return fmt.Sprintf("Player %d, with %d playing", f.Player.Number+1, players)
}

var ticksLabels = [lab.MaxPanes]string{"A ticks", "B ticks", "C ticks", "D ticks"}

// strip shows the lead pane's ticks above its frames. A frame is amber if it
// took no tick, and so had nothing new to show; it is taller if it took several.
func (Transport) strip(c *Context, r canvas.Rect) {
	lead := c.Editor.Lead()
	labels := r.CutLeft(44)
	c.Text(labels.CutTop(r.H/2), ticksLabels[c.Editor.LeadIndex()], widget.Small, canvas.Left, c.accent())
	c.Text(labels, "frames", widget.Small, canvas.Left, widget.Dim)
	c.Fill(r, 3, widget.Well)
	r = r.Inset(6, 3)

	// A sweep that starts again from the left can be read; a scroll this fast cannot.
	rate := max(lead.Settings().Tick.Rate, lead.Settings().Frame.Rate, frame.DefaultRate)
	span := min(1, math.Exp2(math.Floor(math.Log2(r.W/5/rate))))
	now := c.Editor.Session.Clock.Now()
	mark := func(time, top, height float64, ink color.NRGBA) {
		if time > now-span {
			x := r.X + r.W*math.Mod(time+frame.Slack, span)/span
			c.Fill(canvas.Rect{X: x, Y: top, W: 1.5, H: height}, 0, widget.Fade(ink, min(1, 6*(1-(now-time)/span))))
		}
	}
	ticks := lead.Meters.Paths.Ticks
	for _, t := range ticks {
		mark(t.Time, r.Y, r.H/2-1, c.accent())
	}
	for _, f := range lead.Meters.Paths.Frames {
		taken := 0
		for len(ticks) > 0 && ticks[0].Time <= f.Time+frame.Slack {
			ticks = ticks[1:]
			taken++
		}
		ink := widget.Ink
		height := r.H/2 - 4
		if taken == 0 {
			ink = widget.Warning
		} else if taken > 1 {
			height += 3
		}
		mark(f.Time, r.Bottom()-height, height, ink)
	}
}
