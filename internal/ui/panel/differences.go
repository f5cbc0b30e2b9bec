package panel

import (
	"math"
	"slices"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// Differences is a table of just the outcomes and settings on which the panes disagree, with a column for each pane.
type Differences struct {
	shown bool
	place workspace.Place // that was last open

	first int // the row at the top
	// The table, and the editor's revision that it was made for.
	rows     []difference
	revision int
}

type difference struct {
	label     string
	cells     []string
	isOutcome bool
}

// follow brings the table up whenever the user comes to a comparison of their own.
func (d *Differences) follow(c *Context) {
	if w := c.Editor.Workspace(); w.Place() != d.place {
		d.place = w.Place()
		d.shown = d.shown || w.IsOwnComparison()
	}
}

func (d *Differences) table(c *Context) []difference {
	e := c.Editor
	if d.revision == e.Revision() {
		return d.rows
	}
	d.revision = e.Revision()
	d.rows = nil
	for _, o := range outcome.All {
		row := difference{label: o.Label, isOutcome: true}
		for _, p := range e.Session.Panes {
			row.cells = append(row.cells, c.outcomeText(o.Kind, p.Outcomes().Values[o.Kind]))
		}
		if len(slices.Compact(slices.Clone(row.cells))) > 1 {
			d.rows = append(d.rows, row)
		}
	}
	for _, f := range e.Workspace().Differing() {
		row := difference{label: f.Key}
		for _, p := range e.Session.Panes {
			cell := "no effect"
			if f.HasEffectIn(p.Wanted()) {
				cell = c.ValueText(f, f.Get(p.Wanted()))
			}
			row.cells = append(row.cells, cell)
		}
		d.rows = append(d.rows, row)
	}
	return d.rows
}

// LayOut takes its room from the bottom of the panes' area. The wheel scrolls a long table.
func (d *Differences) LayOut(c *Context, area *canvas.Rect) {
	const lineHeight = 18
	panes := len(c.Editor.Session.Panes)
	if !d.shown || panes == 1 {
		return
	}
	rows := d.table(c)
	fit := min(max(len(rows), 1), max(2, int(area.H*0.3/lineHeight)))
	r := area.CutBottom(float64(fit+1)*lineHeight + 12)
	area.CutBottom(widget.Gap)
	c.Fill(r, widget.Radius, widget.Panel)
	first := min(d.first, max(0, len(rows)-fit))
	if c.Over(r) && c.Pointer.Wheel != 0 {
		d.first = max(0, first-int(math.Copysign(1, c.Pointer.Wheel)))
	}

	r = r.Inset(widget.Gap, 6)
	labelWidth := min(210, r.W/3)
	head := r.CutTop(lineHeight)
	title := "What differs"
	if fit < len(rows) {
		title = c.Figures("What differs: %.0f to %.0f of %.0f", float64(first+1), float64(first+fit), float64(len(rows)))
	}
	c.Text(head.CutLeft(labelWidth).Inset(6, 0), title, widget.Tag, canvas.Left, widget.Ink)
	for i := range panes {
		c.Text(head.Cell(i, panes, 1, widget.Gap), lab.Letter(i), widget.Tag, canvas.Left, widget.Accents[i])
	}
	if len(rows) == 0 {
		c.Text(r.Inset(6, 0), "Nothing yet. Choose one pane, and change a setting.", widget.Small, canvas.Left, widget.Dim)
		return
	}
	for i, row := range rows[first : first+fit] {
		line := r.CutTop(lineHeight)
		if i%2 == 0 {
			c.Fill(line, 3, widget.Well)
		}
		font, ink := widget.Small, widget.Dim
		if row.isOutcome {
			font, ink = widget.Tag, widget.Ink
		}
		c.Text(line.CutLeft(labelWidth).Inset(6, 0), row.label, font, canvas.Left, ink)
		for column, cell := range row.cells {
			c.Text(line.Cell(column, panes, 1, widget.Gap), cell, font, canvas.Left, widget.Ink)
		}
	}
}
