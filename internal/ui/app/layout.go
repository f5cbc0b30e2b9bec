package app

import (
	"image"
	"image/color"
	"strconv"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// pointScale returns the pixels in a point. It is the display's own scale, less
// where the screen would not fit, and more where a large window would look empty.
func pointScale(size image.Point, displayScale float64) float64 {
	w, h := float64(size.X), float64(size.Y)
	return max(min(displayScale, w/1066, h/600), min(w/1536, h/864), 0.05)
}

const (
	topBarHeight   = 44
	inspectorWidth = 288
)

func (a *App) layOut() {
	c, d := &a.ui, &a.devices
	pointer := widget.Pointer{At: canvas.Point{X: -1, Y: -1}}
	if !d.Captured && d.Focused {
		at := canvas.Point{X: float64(d.Cursor.X) / c.Scale(), Y: float64(d.Cursor.Y) / c.Scale()}
		pointer = widget.Pointer{At: at, Down: d.Mouse[0], Clicked: d.Clicked(0), Wheel: d.Wheel}
	}
	if a.helping && pointer.Clicked {
		a.helping, pointer.Clicked = false, false
	}
	if c.Point(pointer); pointer.Clicked {
		a.finishTyping()
	}
	screen := c.Bounds()
	c.Fill(screen, 0, widget.Backdrop)
	a.drawTopBar(screen.CutTop(topBarHeight).Inset(widget.Gap, widget.Gap))
	screen.CutBottom(widget.Gap)
	screen = screen.Inset(widget.Gap, 0)
	if a.blind != nil {
		a.drawBlindTest(screen)
		return
	}
	if a.inspector.shown {
		a.drawInspector(screen.CutRight(inspectorWidth))
		screen.CutRight(widget.Gap)
	}
	a.drawFooter(&screen)
	a.drawPanes(screen)
	screen.CutTop(paneHeaderHeight + 36)
	screen = screen.Inset(max(16, (screen.W-720)/2), 0)
	a.drawFiles(&screen)
	a.drawNotice(screen)
	if a.helping {
		a.drawHelp()
	}
}

func (a *App) drawTopBar(r canvas.Rect) {
	c := &a.ui
	c.Icon(r.CutLeft(28).Center(), widget.Footprints, widget.Accents[0])
	r.CutLeft(2)
	if a.tab(r.CutRight(a.tabWidth(a.label("help"), "Help")), a.label("help"), "Help", a.helping) {
		a.helping = true
	}
	r.CutRight(2)
	if a.tab(r.CutRight(a.tabWidth(a.label("inspector"), "Inspector")), a.label("inspector"), "Inspector", a.inspector.shown) {
		a.ShowInspector(!a.inspector.shown)
	}
	spare := r.W - leastFrameTimes
	for i, l := range a.labs {
		spare -= a.labTabWidth(i, l) + 2
	}
	if name := c.Width("Footfall", widget.Heading) + 18; spare > name {
		c.Text(r.CutLeft(name), "Footfall", widget.Heading, canvas.Left, widget.Ink)
	}
	for i, l := range a.labs {
		if a.tab(r.CutLeft(min(a.labTabWidth(i, l), r.W-leastFrameTimes)), strconv.Itoa(i+1), l.Title, l == a.lab) {
			a.open(l, 0)
		}
		r.CutLeft(2)
	}
	r.CutRight(12)
	a.drawFrameTimes(r)
}

func (a *App) labTabWidth(index int, l *lab.Lab) float64 {
	return min(a.tabWidth(strconv.Itoa(index+1), l.Title), 170)
}

func (a *App) tabWidth(hint, title string) float64 {
	return a.ui.Width(hint, widget.Small) + a.ui.Width(title, widget.Strong) + 26
}

// tab draws a title after the key that opens it.
func (a *App) tab(r canvas.Rect, hint, title string, chosen bool) bool {
	c, ink, plate := &a.ui, widget.Dim, color.NRGBA{}
	if chosen {
		ink, plate = widget.Ink, widget.Raised
	}
	clicked := c.Plate(r, plate, false)
	r = r.Inset(10, 0)
	if hint != "" {
		r.CutLeft(c.Text(r, hint, widget.Small, canvas.Left, widget.Faint) + 6)
	}
	c.Text(r, title, widget.Strong, canvas.Left, ink)
	return clicked
}

func (a *App) drawNotice(area canvas.Rect) {
	if a.notice.left <= 0 {
		return
	}
	c, ink := &a.ui, widget.Ink
	if a.notice.failed {
		ink = widget.Danger
	}
	width := min(c.Width(a.notice.text, widget.Strong)+1, area.W-28)
	height := min(c.ParagraphHeight(a.notice.text, widget.Strong, width), 4*widget.LineHeight(widget.Strong))
	text := canvas.Rect{X: area.Center().X - width/2, Y: area.Y + 7, W: width, H: height}
	c.Fill(text.Inset(-14, -7), widget.Radius, widget.Fade(widget.Backdrop, 0.92))
	c.Paragraph(text, a.notice.text, widget.Strong, ink)
}
