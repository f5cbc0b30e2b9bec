package panel

import (
	"image"

	"example.com/footfall/geom"
	"example.com/footfall/internal/run/session"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/pace"
	"example.com/footfall/internal/ui/widget"
)

// Screen is every panel, and how they share the window.
type Screen struct {
	Context
	TopBar    TopBar
	Inspector Inspector
	Diagnosis Diagnosis
	Grid      Grid
	Footer    Footer
	Blind     BlindScreen
	Banners   Banners
	Help      Help

	// The window's size in pixels, and the pixels in a point, as it was last drawn.
	size  image.Point
	scale float64

	session *session.Session // that any typing is for
}

const (
	topBarHeight   = 44
	inspectorWidth = 288
)

// NewScreen returns the screen of an editor.
func NewScreen(e *editor.Editor, devices *input.Devices, p *pace.Pace) *Screen {
	s := &Screen{Context: Context{Editor: e, Devices: devices, Pace: p}, Inspector: newInspector()}
	s.Follow()
	return s
}

// PointScale returns the pixels in a point. It is the display's own scale, less
// where the screen would not fit, and more where a large window would look empty.
func PointScale(size image.Point, displayScale float64) float64 {
	w, h := float64(size.X), float64(size.Y)
	return max(min(displayScale, w/1066, h/600), min(w/1536, h/864), 0.05)
}

// Follow lets the panels catch up with the editor, after it has acted or time has passed.
func (s *Screen) Follow() {
	if s.Editor.Session != s.session {
		s.session = s.Editor.Session
		s.typing = nil
	}
	s.differences.follow(&s.Context)
	s.Inspector.follow(&s.Context)
	s.Footer.Timeline.follow(&s.Context)
	s.Diagnosis.follow(&s.Context)
	s.Grid.follow(&s.Context)
}

// Act lets the mouse act on the screen as it was last drawn.
func (s *Screen) Act() {
	d := s.Devices
	idle := !d.Clicked(0) && !d.Clicked(1) && d.Wheel == 0 && !s.Dragging() && !s.Inspector.scrollToCursor
	if idle || s.scale == 0 {
		return
	}
	s.Begin(s.size, s.scale)
	pointer := s.pointer()
	if s.Help.Shown { // a click closes it, and nothing reaches what is under it
		s.Help.Shown = !pointer.Clicked
		pointer = widget.Pointer{At: pointer.At}
	}
	if pointer.Clicked {
		s.finishTyping(pointer.At)
	}
	wasDragging := s.Dragging()
	s.Point(pointer)
	s.Editor.Hold(pointer.Down || wasDragging)
	s.layOut()
	s.Editor.Hold(s.Dragging())
}

// Draw lays the screen out at a size in pixels, on a display of some scale. End then paints it.
func (s *Screen) Draw(size image.Point, displayScale float64) {
	s.size = size
	s.scale = PointScale(size, displayScale)
	s.Begin(s.size, s.scale)
	s.Hover(s.pointer().At)
	s.layOut()
}

var nowhere = canvas.Point{X: -1, Y: -1}

func (s *Screen) pointer() widget.Pointer {
	d := s.Devices
	if d.Captured || !d.Focused {
		return widget.Pointer{At: nowhere}
	}
	at := canvas.Point{X: float64(d.Cursor.X) / s.scale, Y: float64(d.Cursor.Y) / s.scale}
	return widget.Pointer{At: at, Down: d.Mouse[0], Clicked: d.Clicked(0), RightClicked: d.Clicked(1), Wheel: d.Wheel}
}

func (s *Screen) layOut() {
	c := &s.Context
	c.hint = ""
	r := c.Bounds()
	c.Fill(r, 0, widget.Backdrop)
	if c.bare && c.Editor.Blind == nil {
		s.Grid.LayOut(c, r, &s.Inspector)
		s.layOutOverAll(r)
		return
	}
	s.TopBar.LayOut(c, r.CutTop(topBarHeight).Inset(widget.Gap, widget.Gap), &s.Help, &s.Inspector)
	r.CutBottom(widget.Gap)
	r = r.Inset(widget.Gap, 0)
	if c.Editor.Blind != nil {
		s.Blind.LayOut(c, r, &s.Grid)
		if s.Help.Shown {
			s.Help.LayOut(c)
		}
		return
	}

	if s.Inspector.Shown {
		s.Inspector.LayOut(c, r.CutRight(inspectorWidth))
		r.CutRight(widget.Gap)
	}
	if c.Editor.Blind != nil { // one of the inspector's buttons has just started it
		return
	}
	s.Footer.LayOut(c, &r)
	c.differences.LayOut(c, &r)
	s.Diagnosis.LayOut(c, r, func(area canvas.Rect) { s.Grid.LayOut(c, area, &s.Inspector) })

	s.layOutOverAll(r)
}

// ToggleBare hides all but the pictures, or brings it back.
func (s *Screen) ToggleBare() {
	s.bare = !s.bare
	s.Inspector.Focused = false
	if s.bare {
		s.Editor.Say(s.WithKeys("{hide} brings the panels back"))
	}
}

// ShowPanels ends ToggleBare, for when one of them is wanted.
func (s *Screen) ShowPanels() { s.bare = false }

// layOutOverAll lays out what lies over the panes' area.
func (s *Screen) layOutOverAll(r canvas.Rect) {
	c := &s.Context
	r.CutTop(cardHeaderHeight + 36)
	s.Banners.LayOut(c, r.Inset(max(16, (r.W-720)/2), 0))
	s.layOutHint()
	if s.Help.Shown {
		s.Help.LayOut(c)
	}
}

// layOutHint names the icon that the mouse is on.
func (s *Screen) layOutHint() {
	if s.hint == "" {
		return
	}
	width := s.ChipWidth(s.hint)
	left := geom.Clamp(s.Pointer.At.X-width/2, 4, s.Bounds().W-width-4)
	s.Chip(canvas.Rect{X: left, Y: s.Pointer.At.Y + 20, W: width, H: 20}, s.hint, widget.Hover, widget.Ink)
}
