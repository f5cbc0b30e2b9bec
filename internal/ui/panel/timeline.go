package panel

import (
	"image/color"
	"math"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/run/session"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// Timeline is the history of the chosen pane, or of all, with a playhead to drag.
type Timeline struct {
	// Drops is the times at which the window dropped a frame.
	Drops []float64

	session *session.Session // that the rest is of
	stretch stretch
	snapped bool // this drag began on a spike, and stays there until it moves off
}

// A stretch is the part of the history that is shown.
type stretch struct {
	start, seconds float64
	zoomed         bool
}

func (t *Timeline) follow(c *Context) {
	s := c.Editor.Session
	if c.Editor.Blind != nil { // the timeline waits for the session that the test will go back to
		return
	}
	if s != t.session {
		*t = Timeline{session: s}
	}
	t.stretch = t.stretch.following(s)
}

// NoteDrop marks the present if the window has just dropped a frame of play.
func (t *Timeline) NoteDrop(c *Context) {
	s := c.Editor.Session
	if s != t.session {
		return
	}
	_, present := s.Span()
	t.Drops = slices.DeleteFunc(t.Drops, func(time float64) bool { return time > present || time < present-history.Seconds })
	if c.Pace.Latest().Dropped && !s.Behind() && !s.Clock.Paused {
		t.Drops = append(t.Drops, present)
	}
}

func (t *Timeline) droppedWithin(from, to float64) bool {
	return slices.ContainsFunc(t.Drops, func(time float64) bool { return time >= from-frame.Slack && time <= to+frame.Slack })
}

// whole returns the stretch that has all of a session in it.
func whole(s *session.Session) stretch {
	from, to := s.Span()
	if s.Scripted {
		return stretch{start: from, seconds: max(max(to, s.ScriptEnd())-from, 1e-3)}
	}
	return stretch{start: from, seconds: max(to-from, 4)}
}

// within returns the stretch moved inside another, or that other if it is no smaller.
func (s stretch) within(all stretch) stretch {
	if !s.zoomed || s.seconds >= all.seconds {
		return all
	}
	s.start = geom.Clamp(s.start, all.start, all.start+all.seconds-s.seconds)
	return s
}

// following returns the stretch moved as little as keeps the playhead in it.
func (s stretch) following(played *session.Session) stretch {
	now := played.Clock.Now()
	s.start = geom.Clamp(s.start, now-s.seconds, now)
	return s.within(whole(played))
}

// zoomedAt returns the stretch after some clicks of the wheel, with the time at a share of the way along held still.
func (s stretch) zoomedAt(share, clicks float64, all stretch) stretch {
	seconds := geom.Clamp(s.seconds*math.Pow(0.75, clicks), min(0.25, all.seconds), all.seconds)
	return stretch{start: s.start + share*(s.seconds-seconds), seconds: seconds, zoomed: true}.within(all)
}

// A ruler places the times of a stretch along a track.
type ruler struct {
	stretch
	track canvas.Rect
}

func (r ruler) x(time float64) float64 { return r.track.X + r.track.W*(time-r.start)/r.seconds }

func (r ruler) pixel(time float64) float64 { return math.Round(r.x(time)) }

func (r ruler) shows(from, to float64) bool { return to >= r.start && from <= r.start+r.seconds }

// LayOut fills a line.
func (t *Timeline) LayOut(c *Context, r canvas.Rect) {
	s := c.Editor.Session
	c.Fill(r, 3, widget.Well)
	along := ruler{t.stretch.following(s), r.Inset(6, 3)}
	share := (c.Pointer.At.X - along.track.X) / along.track.W
	if c.Over(r) && c.Pointer.Wheel != 0 {
		t.stretch = along.zoomedAt(share, c.Pointer.Wheel, whole(s))
	}
	if pressed := c.Pointer.Clicked; c.Drag("timeline", r) && c.Editor.OwnsTime() {
		onSpikes := c.Pointer.At.Y > r.Center().Y
		t.scrub(c, along, along.start+share*along.seconds, pressed && onSpikes || !pressed && t.snapped)
	}

	c.Within(r)
	defer c.Everywhere()
	_, present := s.Span()
	c.Fill(canvas.Rect{X: r.X, Y: r.Y, W: along.x(present) - r.X, H: r.H}, 3, widget.Raised)
	along.drawDivisions(c)
	for loop := range c.Editor.Lead().History.Loops() {
		if loop.Origin > along.start {
			c.Fill(canvas.Rect{X: along.pixel(loop.Origin) - 1, Y: r.Y, W: 3, H: r.H}, 0, widget.Panel)
		}
	}
	for _, p := range c.Editor.Chosen() {
		along.drawMarks(c, p.History)
	}
	for _, time := range t.Drops {
		c.Fill(canvas.Rect{X: along.pixel(time) - 1, Y: r.Y, W: 2, H: 3}, 0, dropColor)
	}
	head := along.x(min(s.Clock.Now(), present))
	c.Line(canvas.Point{X: head, Y: r.Y + 2}, canvas.Point{X: head, Y: r.Bottom() - 2}, 2.5, widget.Ink)
}

// scrub goes to a time, or if it may snap, to a spike within a few points of it.
func (t *Timeline) scrub(c *Context, along ruler, time float64, snap bool) {
	s := c.Editor.Session
	reach := 5 * along.seconds / along.track.W
	to := time
	t.snapped = false
	for _, p := range c.Editor.Chosen() {
		for _, note := range p.History.Spikes {
			if off := math.Abs(note.Value.Time - time); snap && off < reach {
				to = note.Value.Time
				reach = off
				t.snapped = true
			}
		}
	}
	if !s.Behind() || !s.Clock.Paused || to != s.Clock.Now() {
		s.Seek(to)
	}
}

var divisions = []float64{0.05, 0.1, 0.5, 1, 5, 10, 30, 60, 600} // s

func (r ruler) drawDivisions(c *Context) {
	const (
		leastApart = 40 // points
		most       = 200
	)
	step := divisions[max(0, slices.IndexFunc(divisions, func(s float64) bool { return s/r.seconds*r.track.W > leastApart }))]
	for n := math.Ceil(r.start / step); n*step < r.start+r.seconds && n < r.start/step+most; n++ {
		c.Fill(canvas.Rect{X: r.pixel(n * step), Y: r.track.Y - 3, W: 1, H: r.track.H + 6}, 0, widget.Fade(widget.Ink, 0.08))
	}
}

// drawMarks draws jumps and cues above, and corrections and spikes below.
func (r ruler) drawMarks(c *Context, h *history.History) {
	lower := r.track.Center().Y + 1
	for _, note := range h.Events {
		if e := &note.Value; e.Use != cuepack.Footstep && r.shows(e.Time, e.Time) {
			at := canvas.Point{X: r.pixel(e.Time), Y: r.track.Y + 4}
			if mark, isMove := markOf(e.Use); isMove && e.Own && e.Missed == "" {
				mark.draw(c, at)
				continue
			}
			drawEventMark(c, at, e.Own && e.Use == cuepack.Jump, e.Missed == "")
		}
	}
	for _, note := range h.Spikes {
		spike := &note.Value
		if r.shows(spike.Since, spike.Until) {
			width := math.Round(r.x(spike.Until) - r.x(spike.Since))
			c.Fill(canvas.Rect{X: r.pixel(spike.Since), Y: r.track.Bottom() - 2, W: width, H: 2}, 0, widget.Fade(widget.Warning, 0.5))
		}
		if r.shows(spike.Time, spike.Time) {
			c.Fill(canvas.Rect{X: r.pixel(spike.Time) - 1, Y: lower, W: 2, H: r.track.Bottom() - lower}, 0, widget.Warning)
		}
	}
	for _, note := range h.Corrections {
		if time := note.Value.Time; r.shows(time, time) {
			c.Fill(canvas.Rect{X: r.pixel(time) - 1.5, Y: lower - 2, W: 3, H: 4}, 0, widget.Danger)
		}
	}
}

func drawEventMark(c *Context, at canvas.Point, jump, played bool) {
	switch {
	case jump:
		c.Triangle(canvas.Point{X: at.X, Y: at.Y - 4}, canvas.Point{X: at.X + 4, Y: at.Y + 3}, canvas.Point{X: at.X - 4, Y: at.Y + 3}, c.accent())
	case played:
		c.Line(at, at, 4.5, widget.Dim)
	default:
		c.Icon(at, widget.Cross, widget.Danger)
	}
}

// legend takes its room from the right of a line.
func (*Timeline) legend(c *Context, r *canvas.Rect) {
	// entry writes a name, and returns where its mark goes.
	entry := func(name string) canvas.Point {
		r.CutRight(c.Text(*r, name, widget.Small, canvas.Right, widget.Dim))
		at := r.CutRight(14).Center()
		r.CutRight(4)
		return at
	}
	bar := func(at canvas.Point, w, h float64, ink color.NRGBA) {
		c.Fill(canvas.Rect{X: at.X - w/2, Y: at.Y - h/2, W: w, H: h}, 0, ink)
	}
	bar(entry("dropped frame"), 2, 3, dropColor)
	bar(entry("spike"), 2, 9, widget.Warning)
	bar(entry("correction"), 3, 4, widget.Danger)
	drawEventMark(c, entry("cue"), false, true)
	drawEventMark(c, entry("jump"), true, true)
	for _, mark := range marksIn(c.Editor.Lead().History) {
		const widestEntry = 200 // with the words at the line's left
		if r.W > widestEntry {
			mark.draw(c, entry(mark.name()))
		}
	}
}
