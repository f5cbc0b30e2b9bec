package panel

import (
	"fmt"
	"slices"
	"strings"

	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// summaryOfReading puts on one line the layers of a map that make solids or zones.
func summaryOfReading(lines []string) string {
	const mostLayers = 6 // more than fit
	var kept []string
	for _, line := range lines {
		isAllLeftOut := strings.Contains(line, " left out") && !strings.Contains(line, "; ")
		if !isAllLeftOut && len(kept) < mostLayers {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "  ·  ")
}

// layOutReadingLine shows that summary, and asks for the whole account while the mouse is on it.
func layOutReadingLine(c *Context, r canvas.Rect, summary string) {
	c.showsReading = summary != "" && c.Over(r)
	if summary == "" {
		return
	}
	ink := widget.Dim
	if c.showsReading {
		ink = widget.Ink
	}
	r.CutRight(c.Text(r, "Point here for every layer", widget.Small, canvas.Right, widget.Faint) + 2*widget.Gap)
	c.Text(r, summary, widget.Body, canvas.Left, ink)
}

// reading shows how each layer of a map was taken, as far as there is room.
func (Banners) reading(c *Context, area *canvas.Rect) {
	if !c.showsReading {
		return
	}
	const titleHeight, margins = 22, 16
	all := c.Editor.Workspace().Lab().Reading
	width := area.W - 24
	lines, height := all, 0.0
	for i, line := range all {
		next := c.ParagraphHeight(line, widget.Body, width)
		if height+next+widget.LineHeight(widget.Body) > area.H-titleHeight-margins {
			lines = append(slices.Clone(all[:i]), fmt.Sprintf("And %d more, which `sandbox check` lists.", len(all)-i))
			height += widget.LineHeight(widget.Body)
			break
		}
		height += next
	}
	box := area.CutTop(height + titleHeight + margins)
	area.CutTop(widget.Gap)
	c.Ring(box, widget.Hover, widget.Panel)
	box = box.Inset(12, margins/2)
	c.Text(box.CutTop(titleHeight), "How the map was read. A level with a [map] table corrects it", widget.Strong, canvas.Left, widget.Ink)
	for _, line := range lines {
		c.Paragraph(box.CutTop(c.ParagraphHeight(line, widget.Body, width)), line, widget.Body, widget.Dim)
	}
}
