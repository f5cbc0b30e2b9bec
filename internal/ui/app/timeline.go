package app

import (
	"image/color"
	"math"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/run/film"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// timeline is the stretch of history that the footer shows.
type timeline struct {
	start, seconds float64
	zoomed         bool
	held           float64 // seconds for which a key has been winding
	snapped        bool    // this drag began on a spike, and stays there until it moves off
	hovered        bool
	drops          []float64 // when the window dropped a frame
}

// wind moves through the history while a key is held, faster and faster.
func (a *App) wind(seconds float64) {
	d, t, way := &a.devices, &a.timeline, 0.0
	if d.Down(a.control("advance")) && a.Session.Behind() {
		way++
	}
	if d.Down(a.control("rewind")) {
		way--
	}
	if t.held += seconds; way == 0 {
		t.held = 0
	} else if a.ownsTime() {
		a.Session.Seek(a.Session.Clock.Now() + way*seconds*min(1+t.held*t.held, 30))
	}
}

// frame chooses the stretch that is shown: all of it, or once the wheel has zoomed, a part with the playhead in it.
func (t *timeline) frame(s *lab.Session, share, wheel float64) {
	from, to := s.Span()
	all := max(to-from, 4)
	if s.Scripted {
		all = max(to, s.Page.Seconds) - from
	}
	if wheel != 0 {
		zoomed := geom.Clamp(t.seconds*math.Pow(0.75, wheel), min(0.25, all), all)
		t.start, t.seconds, t.zoomed = t.start+share*(t.seconds-zoomed), zoomed, true
	} else {
		t.start = geom.Clamp(t.start, s.Clock.Now()-t.seconds, s.Clock.Now())
	}
	if t.zoomed = t.zoomed && t.seconds < all; !t.zoomed {
		t.seconds = max(all, 1e-3)
	}
	t.start = geom.Clamp(t.start, from, from+max(0, all-t.seconds))
}

// drawTimeline draws the history of the chosen pane, or of all.
func (a *App) drawTimeline(r canvas.Rect) {
	c, s, t := &a.ui, a.Session, &a.timeline
	c.Fill(r, 3, widget.Well)
	track, wheel := r.Inset(6, 3), 0.0
	if t.hovered = c.Over(r); t.hovered {
		wheel = c.Pointer.Wheel
	}
	share := (c.Pointer.At.X - track.X) / track.W
	t.frame(s, share, wheel)
	x := func(time float64) float64 { return track.X + track.W*(time-t.start)/t.seconds }
	if pressed := c.Pointer.Clicked; c.Drag("timeline", r) && a.ownsTime() {
		a.scrub(t.start+share*t.seconds, 5*t.seconds/track.W, pressed && c.Pointer.At.Y > r.Center().Y || !pressed && t.snapped)
	}
	c.Within(r)
	defer c.Everywhere()
	_, to := s.Span()
	c.Fill(canvas.Rect{X: r.X, Y: r.Y, W: x(to) - r.X, H: r.H}, 3, widget.Raised)
	a.drawRuler(track, x)
	for _, p := range a.chosenPanes() {
		a.drawMarks(track, p.Film, x)
	}
	for _, time := range t.drops {
		c.Fill(canvas.Rect{X: math.Round(x(time)) - 1, Y: r.Y, W: 2, H: 3}, 0, dropColor)
	}
	head := x(min(s.Clock.Now(), to))
	c.Line(canvas.Point{X: head, Y: r.Y + 2}, canvas.Point{X: head, Y: r.Bottom() - 2}, 2.5, widget.Ink)
}

// drawMarks draws jumps and cues above, and corrections and spikes below.
func (a *App) drawMarks(track canvas.Rect, f *film.Film, x func(time float64) float64) {
	c, t := &a.ui, &a.timeline
	mark := func(from, to float64, draw func(x, width float64)) {
		if to >= t.start && from <= t.start+t.seconds {
			draw(math.Round(x(from)), math.Round(x(to)-x(from)))
		}
	}
	upper, lower := track.Y+4, track.Center().Y+1
	for _, n := range f.Cues {
		if cue := &n.Value; cue.Use != cuepack.Footstep {
			mark(cue.Time, cue.Time, func(x, _ float64) {
				a.drawMark(canvas.Point{X: x, Y: upper}, cue.Own && cue.Use == cuepack.Jump, cue.Missed == "")
			})
		}
	}
	for _, n := range f.Spikes {
		mark(n.Value.Since, n.Value.Until, func(x, width float64) {
			c.Fill(canvas.Rect{X: x, Y: track.Bottom() - 2, W: width, H: 2}, 0, widget.Fade(widget.Warning, 0.5))
		})
		mark(n.Value.Time, n.Value.Time, func(x, _ float64) {
			c.Fill(canvas.Rect{X: x - 1, Y: lower, W: 2, H: track.Bottom() - lower}, 0, widget.Warning)
		})
	}
	for _, n := range f.Corrections {
		mark(n.Value.Time, n.Value.Time, func(x, _ float64) { c.Fill(canvas.Rect{X: x - 1.5, Y: lower - 2, W: 3, H: 4}, 0, widget.Danger) })
	}
}

// scrub goes to a time, or if it may snap, to a spike within reach of it.
func (a *App) scrub(time, reach float64, snap bool) {
	a.timeline.snapped = false
	to := time
	for _, p := range a.chosenPanes() {
		for _, n := range p.Film.Spikes {
			if off := math.Abs(n.Value.Time - time); snap && off < reach {
				to, reach, a.timeline.snapped = n.Value.Time, off, true
			}
		}
	}
	if !a.Session.Behind() || !a.Session.Clock.Paused || to != a.Session.Clock.Now() {
		a.Session.Seek(to)
	}
}

func (a *App) drawMark(at canvas.Point, jump, played bool) {
	switch {
	case jump:
		a.ui.Triangle(canvas.Point{X: at.X, Y: at.Y - 4}, canvas.Point{X: at.X + 4, Y: at.Y + 3}, canvas.Point{X: at.X - 4, Y: at.Y + 3}, a.scopeAccent())
	case played:
		a.ui.Line(at, at, 4.5, widget.Dim)
	default:
		a.ui.Icon(at, widget.Cross, widget.Danger)
	}
}

func (a *App) drawRuler(track canvas.Rect, x func(float64) float64) {
	t, steps := &a.timeline, []float64{0.05, 0.1, 0.5, 1, 5, 10, 30, 60, 600}
	step := steps[max(0, slices.IndexFunc(steps, func(s float64) bool { return s/t.seconds*track.W > 40 }))]
	for n := math.Ceil(t.start / step); n*step < t.start+t.seconds && n < t.start/step+200; n++ {
		a.ui.Fill(canvas.Rect{X: math.Round(x(n * step)), Y: track.Y - 3, W: 1, H: track.H + 6}, 0, widget.Fade(widget.Ink, 0.08))
	}
}

// drawTimelineLegend takes its room from the right of a line.
func (a *App) drawTimelineLegend(r *canvas.Rect) {
	c := &a.ui
	bar := func(w, h float64, ink color.NRGBA) func(canvas.Point) {
		return func(at canvas.Point) { c.Fill(canvas.Rect{X: at.X - w/2, Y: at.Y - h/2, W: w, H: h}, 0, ink) }
	}
	for _, entry := range [...]struct {
		name string
		mark func(canvas.Point)
	}{
		{"dropped frame", bar(2, 3, dropColor)}, {"spike", bar(2, 9, widget.Warning)}, {"correction", bar(3, 4, widget.Danger)},
		{"cue", func(at canvas.Point) { a.drawMark(at, false, true) }}, {"jump", func(at canvas.Point) { a.drawMark(at, true, true) }},
	} {
		r.CutRight(c.Text(*r, entry.name, widget.Small, canvas.Right, widget.Dim))
		entry.mark(r.CutRight(14).Center())
		r.CutRight(4)
	}
}
