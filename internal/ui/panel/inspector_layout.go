package panel

import (
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

const rowHeight = 26

// LayOut fills a column: the scope, the search, the list that scrolls, a note on the row in hand, and the buttons.
func (in *Inspector) LayOut(c *Context, r canvas.Rect) {
	c.Fill(r, widget.Radius, widget.Panel)
	r = r.Inset(6, 4)
	in.scope(c, in.stop(c, r.CutTop(rowHeight+2), Row{Kind: ScopeRow}))
	in.filterBar(c, r.CutTop(rowHeight+2))
	r.CutTop(2)
	in.stanceWarning(c, &r)

	buttons := r.CutBottom(34).Inset(0, 2)
	in.buttons(c, buttons)
	about := r.CutBottom(96).Inset(2, 4)
	r.CutBottom(4)
	subject, pointed := in.list(c, r)
	switch {
	case c.typing != nil && c.typing.target.place == "":
		subject = c.typing.target.Row
	case c.Over(buttons):
		subject = Row{Kind: SaveRow}
	case !pointed && in.Focused:
		subject = in.Cursor
	}
	in.about(c, about, subject)
}

// stop rings a row if the keyboard is on it.
func (in *Inspector) stop(c *Context, r canvas.Rect, at Row) canvas.Rect {
	if in.Focused && in.Cursor == at {
		c.Ring(r, c.accent(), widget.Raised)
	}
	return r
}

var scopeLabels = []string{"All", "A", "B", "C", "D"}

func (*Inspector) scope(c *Context, r canvas.Rect) {
	e := c.Editor
	r = r.Inset(4, 3)
	r.CutLeft(2)
	c.Text(r.CutLeft(96), "Change pane", widget.Body, canvas.Left, widget.Dim)
	if i := c.Segments(r, scopeLabels[:1+len(e.Session.Panes)], int(e.Scope())+1); i >= 0 {
		e.Choose(workspace.Scope(i - 1))
	}
}

// stanceWarning says why crouch does nothing, where it does nothing.
func (*Inspector) stanceWarning(c *Context, r *canvas.Rect) {
	i := slices.IndexFunc(c.Editor.Session.Panes, lacksStance)
	if i < 0 {
		return
	}
	text := "In pane " + lab.Letter(i) + " crouch arrives and does nothing, because the walking mode has no stance settings. Turn off the fault Missing stance to give it them."
	box := r.CutTop(c.ParagraphHeight(text, widget.Small, r.W-20)+16).Inset(2, 2)
	c.Fill(box, widget.Radius, widget.Fade(widget.Warning, 0.13))
	c.Paragraph(box.Inset(8, 5), text, widget.Small, widget.Warning)
}

func lacksStance(p *pane.Pane) bool { return p.Frame().Player.WalksWithoutStance }

func (in *Inspector) buttons(c *Context, r canvas.Rect) {
	e := c.Editor
	place := func(kind RowKind, width float64) canvas.Rect {
		return in.stop(c, r.CutLeft(width), Row{Kind: kind}).Inset(2, 2)
	}
	arrow := func(kind RowKind, icon widget.Icon, possible bool) {
		button, ink := place(kind, 38), widget.Ink
		if !possible {
			ink = widget.Chosen
		}
		if c.Plate(button, widget.Raised, false) {
			in.Activate(c, Row{Kind: kind})
		}
		c.Icon(button.Center(), icon, ink)
	}
	arrow(UndoRow, widget.Undo, e.CanUndo())
	arrow(RedoRow, widget.Redo, e.CanRedo())
	if c.Button(place(ResetRow, r.W/2), "Reset all", false) {
		e.ResetAll()
	}
	save, label := place(SaveRow, r.W), "Save"
	if e.InBrowser() {
		label = "Copy link"
	}
	if c.Button(save, label, false) {
		e.Save()
	}
	if e.Unsaved() && !e.InBrowser() {
		dot := canvas.Point{X: save.Right() - 14, Y: save.Center().Y}
		c.Line(dot, dot, 6, c.accent())
	}
}

// list lays out the rows that scroll, and returns the one under the mouse.
func (in *Inspector) list(c *Context, r canvas.Rect) (subject Row, pointed bool) {
	rows := in.Rows(c)
	rows = rows[len(topRows) : len(rows)-len(bottomRows)]
	if len(rows) == 0 {
		c.Text(r.CutTop(2*rowHeight), "No setting matches", widget.Body, canvas.Center, widget.Faint)
	}
	scroll := in.scrollBar(c, r, rows)
	c.Within(r)
	defer c.Everywhere()
	for i, at := range rows {
		line := canvas.Rect{X: r.X, Y: r.Y + float64(i)*rowHeight - scroll, W: r.W, H: rowHeight}
		if line.Bottom() < r.Y || line.Y > r.Bottom() {
			continue
		}
		if c.Over(line) {
			subject, pointed = at, true
			if c.Pointer.Clicked {
				in.Cursor = at
			}
		}
		in.row(c, line, at)
	}
	return subject, pointed
}

// scrollBar returns how far the list is scrolled.
func (in *Inspector) scrollBar(c *Context, r canvas.Rect, rows []Row) float64 {
	total := float64(len(rows)) * rowHeight
	scroll := in.scroll
	if at := float64(slices.Index(rows, in.Cursor)) * rowHeight; in.scrollToCursor && at >= 0 {
		scroll = geom.Clamp(scroll, at+2*rowHeight-r.H, at-rowHeight)
	}
	if c.Over(r) {
		scroll -= c.Pointer.Wheel * 2 * rowHeight
	}
	bar := canvas.Rect{X: r.Right() - 2, Y: r.Y, W: 8, H: r.H}
	if total > r.H && c.Drag("scroll", bar) {
		scroll = (c.Pointer.At.Y-r.Y)/r.H*total - r.H/2
	}
	scroll = geom.Clamp(scroll, 0, max(0, total-r.H))
	if total > r.H {
		c.Fill(canvas.Rect{X: bar.X + 3, Y: r.Y + r.H*scroll/total, W: 3, H: r.H * r.H / total}, 1.5, widget.Chosen)
	}
	if c.Acting() {
		in.scroll = scroll
		in.scrollToCursor = false
	}
	return scroll
}

// about explains the row that the user is on.
func (in *Inspector) about(c *Context, r canvas.Rect, subject Row) {
	c.Fill(r, widget.Radius, widget.Well)
	r = r.Inset(8, 2)
	title, text := in.explain(c, subject)
	ink := widget.Dim
	if err := c.TypingError(); err != nil && c.typing.target.place == "" {
		text = err.Error()
		ink = widget.Danger
	} else if subject.Kind == FieldRow && whyIdle(c, subject.Field) != "" {
		text = whyIdle(c, subject.Field) + " " + text
		ink = widget.Warning
	}
	head := r.CutTop(widget.LineHeight(widget.Tag) + 1)
	head.CutLeft(c.Text(head, title, widget.Tag, canvas.Left, widget.Ink) + widget.Gap)
	if subject.Kind == FieldRow && subject.Field.Kind == config.Number {
		c.Text(head, subject.Field.Accepts(), widget.Small, canvas.Right, widget.Faint)
	}
	c.Paragraph(r, text, widget.Small, ink)
}

func (in *Inspector) explain(c *Context, subject Row) (title, text string) {
	const itself = "Inspector"
	onButtons := slices.Contains(bottomRows, subject)
	switch {
	case subject.Kind == FieldRow:
		return subject.Field.Key, subject.Field.Help
	case subject.Kind == KeyRow:
		return subject.Key, keyOf(c, subject).Help
	case subject.Kind == ClipRow:
		return strings.TrimSpace(clipLabels[subject.Gait]), clipHelp
	case subject.Kind == OutcomeRow:
		o := &outcome.All[subject.Outcome]
		return o.Name, o.Help + " A new value solves for the settings. Its pin, or Delete, keeps it while others are solved."
	case subject.Kind == ToolRow && subject.Tool.help != "":
		return c.words(subject.Tool.Section), subject.Tool.help
	case onButtons && c.Editor.InBrowser():
		return itself, "Ctrl+Z undoes, and Ctrl+Y redoes. Your work is kept in this browser. Copy link lets you send this comparison to someone."
	case onButtons:
		return itself, "Ctrl+Z undoes, and Ctrl+Y redoes. Save writes what all panes share to " +
			filepath.Base(c.Editor.Workspace().Sources().Path) + ", and what sets them apart to a lab."
	case in.Focused && c.Devices.PadLast:
		return itself, "The d-pad moves and adjusts. A chooses, X resets a setting, and B leaves."
	case in.Focused:
		return itself, "The arrows move and adjust. Enter types a value, Delete resets one, and Escape leaves."
	}
	return itself, c.WithKeys("Point at a setting to read about it. {inspector} works the list without a mouse.")
}
