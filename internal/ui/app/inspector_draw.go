package app

import (
	"image/color"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/movement"
)

const rowHeight = 26

func (a *App) scopeAccent() color.NRGBA {
	if a.scope == allPanes {
		return widget.Accents[0]
	}
	return widget.Accents[a.scope]
}

func (a *App) drawInspector(r canvas.Rect) {
	c, in := &a.ui, &a.inspector
	c.Fill(r, widget.Radius, widget.Panel)
	r = r.Inset(6, 4)
	a.drawScope(a.stop(r.CutTop(rowHeight+2), row{kind: scopeRow}))
	r.CutTop(2)
	a.drawStanceWarning(&r)
	buttons := r.CutBottom(34).Inset(0, 2)
	if c.Button(a.stop(buttons.Cell(0, 2, 1, 2), row{kind: resetRow}).Inset(2, 2), "Reset all", false) {
		a.resetAll()
	}
	if c.Button(a.stop(buttons.Cell(1, 2, 1, 2), row{kind: saveRow}).Inset(2, 2), a.saveLabel(), false) {
		a.save()
	}
	about := r.CutBottom(96).Inset(2, 4)
	r.CutBottom(4)
	subject, pointed := a.drawRows(r)
	switch {
	case in.typing != nil:
		subject = in.typing.row
	case c.Over(buttons):
		subject = row{kind: saveRow}
	case !pointed && in.focused:
		subject = in.cursor
	}
	a.drawAbout(about, subject)
}

// stop rings a row if the keyboard is on it.
func (a *App) stop(r canvas.Rect, at row) canvas.Rect {
	if a.inspector.focused && a.inspector.cursor == at {
		a.ui.Ring(r, a.scopeAccent(), widget.Raised)
	}
	return r
}

func (a *App) drawScope(r canvas.Rect) {
	labels := []string{"All", "A", "B", "C", "D"}[:1+len(a.Session.Panes)]
	r = r.Inset(4, 3)
	r.CutLeft(2)
	a.ui.Text(r.CutLeft(96), "Change pane", widget.Body, canvas.Left, widget.Dim)
	if i := a.ui.Segments(r, labels, a.scope+1); i >= 0 {
		a.scope = i - 1
	}
}

// walksWithStance reports whether a pane's walking mode has stance settings.
func walksWithStance(p *lab.Pane) bool { return p.Controller.ModeStance(movement.Walking) != nil }

// drawStanceWarning says why crouch does nothing, where it does nothing.
func (a *App) drawStanceWarning(r *canvas.Rect) {
	i := slices.IndexFunc(a.Session.Panes, func(p *lab.Pane) bool { return !walksWithStance(p) })
	if i < 0 {
		return
	}
	c := &a.ui
	text := "In pane " + lab.Letter(i) + " crouch arrives and does nothing, because the walking mode has no stance settings. Turn off the fault Missing stance to give it them."
	box := r.CutTop(c.ParagraphHeight(text, widget.Small, r.W-20)+16).Inset(2, 2)
	c.Fill(box, widget.Radius, widget.Fade(widget.Warning, 0.13))
	c.Paragraph(box.Inset(8, 5), text, widget.Small, widget.Warning)
}

// drawRows draws the list that scrolls, and returns the row under the mouse.
func (a *App) drawRows(r canvas.Rect) (subject row, pointed bool) {
	c, in := &a.ui, &a.inspector
	rows := a.rows()
	rows = rows[1 : len(rows)-2]
	total := float64(len(rows)) * rowHeight
	if at := float64(slices.Index(rows, in.cursor)) * rowHeight; in.follow && at >= 0 {
		in.scroll = geom.Clamp(in.scroll, at+2*rowHeight-r.H, at-rowHeight)
	}
	if in.follow = false; c.Over(r) {
		in.scroll -= c.Pointer.Wheel * 2 * rowHeight
	}
	if bar := (canvas.Rect{X: r.Right() - 2, Y: r.Y, W: 8, H: r.H}); total > r.H {
		if c.Drag("scroll", bar) {
			in.scroll = (c.Pointer.At.Y-r.Y)/r.H*total - r.H/2
		}
		in.scroll = geom.Clamp(in.scroll, 0, total-r.H)
		c.Fill(canvas.Rect{X: bar.X + 3, Y: r.Y + r.H*in.scroll/total, W: 3, H: r.H * r.H / total}, 1.5, widget.Chosen)
	} else {
		in.scroll = 0
	}
	c.Within(r)
	defer c.Everywhere()
	for i, at := range rows {
		line := canvas.Rect{X: r.X, Y: r.Y + float64(i)*rowHeight - in.scroll, W: r.W, H: rowHeight}
		if line.Bottom() < r.Y || line.Y > r.Bottom() {
			continue
		}
		if c.Over(line) {
			subject, pointed = at, true
			if c.Pointer.Clicked {
				in.cursor = at
			}
		}
		a.drawRow(line, at)
	}
	return subject, pointed
}

func (a *App) drawRow(r canvas.Rect, at row) {
	c := &a.ui
	if at.kind == sectionRow && c.Plate(r.Inset(0, 1), color.NRGBA{}, false) {
		a.activate(at)
	}
	r = a.stop(r, at).Inset(4, 0)
	switch at.kind {
	case sectionRow:
		icon := widget.Next
		if slices.Contains(a.inspector.opened, at.section) {
			icon = widget.Open
		}
		c.Icon(r.CutLeft(14).Center(), icon, widget.Faint)
		r.CutLeft(4)
		r.CutLeft(c.Text(r, a.words(at.section), widget.Strong, canvas.Left, widget.Ink))
		if slices.ContainsFunc(config.Fields, func(f *config.Field) bool { return sectionOf(f) == at.section && a.edited(f) }) {
			dot := r.CutLeft(16).Center()
			c.Line(dot, dot, 5, a.scopeAccent())
		}
	case toolRow:
		a.drawTool(r, at)
	case outcomeRow:
		a.drawOutcome(r, at)
	case fieldRow:
		a.drawField(r, at.field)
	}
}

const controlWidth = 142

func (a *App) drawTool(r canvas.Rect, at row) {
	c, t := &a.ui, &tools[at.index]
	r.CutLeft(18)
	control := r.CutRight(controlWidth).Middle(22)
	c.Text(r, t.label, widget.Body, canvas.Left, widget.Dim)
	switch typing := a.inspector.typing; {
	case typing != nil && typing.row == at:
		a.drawTextBox(control, at, "")
	case t.adjust != nil:
		if step := c.Stepper(control, t.value(a)); step != 0 {
			t.adjust(a, step)
		}
	case c.Button(control, t.button, false):
		t.do(a)
	}
}

// idle returns why a setting has no effect in the scope, if it has none.
func (a *App) idle(f *config.Field) string {
	all := func(test func(*config.Settings) bool) bool {
		return !slices.ContainsFunc(a.scoped(f), func(p *lab.Pane) bool { return !test(p.Settings()) })
	}
	switch {
	case (f.Key == "tick.rate" || f.Key == "tick.smoothing") && all(func(s *config.Settings) bool { return s.Tick.Policy == engine.Independent }):
		return "No effect under Independent."
	case f.Section() == "stance" && !slices.ContainsFunc(a.scoped(f), walksWithStance):
		return "No effect: the walking mode has no stance settings."
	}
	return ""
}

func (a *App) drawField(r canvas.Rect, f *config.Field) {
	c, ink := &a.ui, widget.Dim
	if undo := r.CutLeft(18); a.edited(f) {
		ink = widget.Ink
		c.Icon(canvas.Point{X: undo.X + 7, Y: undo.Center().Y}, widget.Undo, a.scopeAccent())
		if c.Click(undo) {
			a.reset(f)
		}
	}
	if a.idle(f) != "" {
		ink = widget.Faint
	}
	width := float64(controlWidth)
	if f.Kind == config.Switch {
		width = 44
	} else if spare := r.W - c.Width(a.words(f.Name()), widget.Body) - 2; spare < width { // a long name takes from its slider
		width = max(spare, 104)
	}
	control := r.CutRight(width).Middle(22)
	c.Text(r, a.words(f.Name()), widget.Body, canvas.Left, ink)
	a.drawControl(control, f)
}

func (a *App) drawControl(r canvas.Rect, f *config.Field) {
	c, accent := &a.ui, a.scopeAccent()
	settings := a.lead().Settings()
	value, mixed := a.valueOf(f)
	choices := a.choicesOf(f, settings)
	text, chosen, knob := a.valueText(f, value), slices.Index(choices, value.Choice), 0.0
	if value.On {
		knob = 1
	}
	if mixed {
		text, chosen, knob = "mixed", -1, 0.5
	}
	switch {
	case f.Kind == config.Switch:
		if f.Section() == "faults" {
			accent = widget.Warning
		}
		if mixed {
			c.Text(canvas.Rect{X: r.Right() - 76, Y: r.Y, W: 40, H: r.H}, text, widget.Small, canvas.Right, widget.Faint)
		}
		if c.Toggle(r, knob, accent) {
			a.set(f, f.Next(settings, value, 1))
		}
	case f.Kind == config.Choice && !mixed && a.fitSideBySide(choices, r.W):
		if i := c.Segments(r, choices, chosen); i >= 0 {
			a.set(f, config.Value{Choice: choices[i]})
		}
	case f.Kind == config.Choice:
		if step := c.Stepper(r, text); step != 0 {
			a.set(f, f.Next(settings, value, step))
		}
	case f.Kind == config.Number:
		low, span := f.Slider[0], f.Slider[1]-f.Slider[0]
		if share, dragged := c.Slider(f.Key, r.CutLeft(r.W-62), (value.Number-low)/span, accent); dragged {
			a.set(f, snapped(f, low+share*span))
		}
		fallthrough
	default:
		a.drawTextBox(r, row{kind: fieldRow, field: f}, text)
	}
}

func (a *App) fitSideBySide(choices []string, width float64) bool {
	for _, choice := range choices {
		width -= a.ui.Width(choice, widget.Small) + 8
	}
	return width > 0
}

func (a *App) drawTextBox(r canvas.Rect, at row, text string) {
	c, t := &a.ui, a.inspector.typing
	if t == nil || t.row != at {
		if c.Plate(r, widget.Well, false) {
			a.activate(at)
		}
		c.Text(r.Inset(3, 0), text, widget.Small, canvas.Center, widget.Ink)
		return
	}
	ring := a.scopeAccent()
	if t.err != nil {
		ring = widget.Danger
	}
	c.Ring(r, ring, widget.Well)
	r = r.Inset(5, 4)
	typed := t.text
	for c.Width(string(typed), widget.Small) > r.W-2 && len(typed) > 0 {
		typed = typed[1:]
	}
	r.W = c.Width(string(typed), widget.Small)
	if t.selected {
		c.Fill(r, 0, widget.Fade(ring, 0.45))
	}
	c.Text(r, string(typed), widget.Small, canvas.Left, widget.Ink)
	c.Fill(canvas.Rect{X: r.Right() + 1, Y: r.Y, W: 1, H: r.H}, 0, widget.Ink)
}

// drawAbout explains the row that the user is on.
func (a *App) drawAbout(r canvas.Rect, subject row) {
	c := &a.ui
	c.Fill(r, widget.Radius, widget.Well)
	r = r.Inset(8, 2)
	title, limits, ink := "Inspector", "", widget.Dim
	text := a.withLabels("Point at a setting to read about it. {inspector} works the list without a mouse.")
	switch f := subject.field; {
	case f != nil:
		title, limits, text = f.Key, f.Accepts(), f.Help
		if why := a.idle(f); why != "" {
			text, ink = why+" "+text, widget.Warning
		}
	case subject.kind == outcomeRow:
		o := &outcome.All[subject.index]
		title, text = o.Name, o.Help+" It is measured on the real controller, and a new value solves for the settings."
	case subject.kind == toolRow && tools[subject.index].help != "":
		title, text = a.words(tools[subject.index].section), tools[subject.index].help
	case subject.kind == saveRow || subject.kind == resetRow:
		text = "Reset all undoes your changes. " + a.saveHelp()
	case a.inspector.focused && a.devices.PadLast:
		text = "The d-pad moves and adjusts. A chooses, X resets a setting, and B leaves."
	case a.inspector.focused:
		text = "The arrows move and adjust. Enter types a value, Delete resets one, and Escape leaves."
	}
	if t := a.inspector.typing; t != nil && t.err != nil {
		text, ink = t.err.Error(), widget.Danger
	}
	head := r.CutTop(widget.LineHeight(widget.Tag) + 1)
	head.CutLeft(c.Text(head, title, widget.Tag, canvas.Left, widget.Ink) + widget.Gap)
	if subject.field != nil && subject.field.Kind == config.Number {
		c.Text(head, limits, widget.Small, canvas.Right, widget.Faint)
	}
	c.Paragraph(r, text, widget.Small, ink)
}
