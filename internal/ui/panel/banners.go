package panel

import (
	"fmt"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// Banners is what shows over the panes for a time: a load's progress, mistakes in the user's files, and the notice.
type Banners struct{}

// LayOut stacks them from the top of an area.
func (b Banners) LayOut(c *Context, area canvas.Rect) {
	b.loading(c, &area)
	b.mistakes(c, &area)
	b.reading(c, &area)
	b.notice(c, area)
}

func (Banners) loading(c *Context, area *canvas.Rect) {
	name, share, slow := c.Editor.Files.Loading()
	if !slow {
		return
	}
	box := area.CutTop(52).Inset(area.W/5, 0)
	area.CutTop(widget.Gap)
	c.Ring(box, widget.Hover, widget.Panel)
	box = box.Inset(12, 8)
	c.Text(box.CutTop(22), "Loading "+tomlfile.Printable(name), widget.Strong, canvas.Left, widget.Ink)
	bar := box.Middle(4)
	c.Fill(bar, 2, widget.Hover)
	bar.W *= share
	c.Fill(bar, 2, widget.Accents[0])
}

func (Banners) mistakes(c *Context, area *canvas.Rect) {
	const mostLines = 4
	err := c.Editor.Files.Mistakes()
	if err == nil {
		return
	}
	lines := strings.Split(err.Error(), "\n")
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], fmt.Sprintf("And %d more, which `sandbox check` lists.", len(lines)-mostLines+1))
	}
	width := area.W - 24
	heightOf := func(line string) float64 {
		return min(c.ParagraphHeight(line, widget.Body, width), 3*widget.LineHeight(widget.Body)) + 3
	}
	height := 38.0
	for _, line := range lines {
		height += heightOf(line)
	}
	box := area.CutTop(height)
	area.CutTop(widget.Gap)
	c.Ring(box, widget.Danger, widget.Panel)
	box = box.Inset(12, 8)
	heading := "What was running goes on until this is mended and saved"
	if c.Editor.InBrowser() {
		heading = "What was running goes on until you drop the mended or missing file"
	}
	c.Text(box.CutTop(22), heading, widget.Strong, canvas.Left, widget.Danger)
	for _, line := range lines {
		c.Paragraph(box.CutTop(heightOf(line)), tomlfile.Printable(line), widget.Body, widget.Ink)
	}
}

func (Banners) notice(c *Context, area canvas.Rect) {
	notice := &c.Editor.Notice
	if notice.Left <= 0 {
		return
	}
	ink := widget.Ink
	if notice.Failed {
		ink = widget.Danger
	}
	width := min(c.Width(notice.Text, widget.Strong)+1, area.W-28)
	height := min(c.ParagraphHeight(notice.Text, widget.Strong, width), 4*widget.LineHeight(widget.Strong))
	text := canvas.Rect{X: area.Center().X - width/2, Y: area.Y + 7, W: width, H: height}
	c.Fill(text.Inset(-14, -7), widget.Radius, widget.Fade(widget.Backdrop, 0.92))
	c.Paragraph(text, notice.Text, widget.Strong, ink)
}
