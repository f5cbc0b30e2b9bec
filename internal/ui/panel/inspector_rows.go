package panel

import (
	"image/color"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/widget"
)

// The widths of a row's parts.
const (
	rowIndent    = 18
	controlWidth = 142
	numberWidth  = 62
)

func (in *Inspector) row(c *Context, r canvas.Rect, at Row) {
	if at.Kind == SectionRow && c.Plate(r.Inset(0, 1), color.NRGBA{}, false) {
		in.Activate(c, at)
	}
	r = in.stop(c, r, at).Inset(4, 0)
	switch at.Kind {
	case SectionRow:
		in.sectionRow(c, r, at.Section)
	case ToolRow:
		in.toolRow(c, r, at)
	case OutcomeRow:
		in.outcomeRow(c, r, at)
	case KeyRow:
		in.keyRow(c, r, at)
	case ClipRow:
		in.clipRow(c, r, at)
	case FieldRow:
		in.fieldRow(c, r, at)
	}
}

// sectionRow has a dot if the user has changed anything in the section.
func (in *Inspector) sectionRow(c *Context, r canvas.Rect, section string) {
	icon := widget.Next
	if in.isOpen(section) {
		icon = widget.Open
	}
	c.Icon(r.CutLeft(14).Center(), icon, widget.Faint)
	r.CutLeft(4)
	r.CutLeft(c.Text(r, c.words(section), widget.Strong, canvas.Left, widget.Ink))
	if slices.ContainsFunc(c.Editor.Edited(), func(f *config.Field) bool { return SectionOf(f) == section }) {
		dot := r.CutLeft(16).Center()
		c.Line(dot, dot, 5, c.accent())
	}
}

// labelled writes a row's label, and returns the place of its control.
func labelled(c *Context, r canvas.Rect, label string) canvas.Rect {
	r.CutLeft(rowIndent)
	control := r.CutRight(controlWidth).Middle(22)
	c.Text(r, label, widget.Body, canvas.Left, widget.Dim)
	return control
}

func (in *Inspector) toolRow(c *Context, r canvas.Rect, at Row) {
	tool := at.Tool
	control := labelled(c, r, tool.Label)
	switch {
	case c.typingBox(control, target{Row: at}, widget.Small):
	case tool.adjust != nil:
		if step := c.Stepper(control, tool.value(c.Editor)); step != 0 {
			tool.adjust(c.Editor, step)
		}
	case c.Button(control, tool.Button, false):
		in.Activate(c, at)
	}
}

// outcomeRow has a pin, which keeps the outcome while others are solved for.
func (in *Inspector) outcomeRow(c *Context, r canvas.Rect, at Row) {
	e, o := c.Editor, &outcome.All[at.Outcome]
	pin := canvas.Rect{X: r.X, Y: r.Y, W: rowIndent - 4, H: r.H}
	if e.Pinned(o.Kind) {
		c.Icon(pin.Center(), widget.Pin, c.accent())
	} else {
		c.Icon(pin.Center(), widget.Pin, widget.Chosen)
	}
	if c.Click(pin) {
		e.TogglePin(o.Kind)
	}
	control := labelled(c, r, o.Label)
	value, mixed := e.OutcomeOf(o.Kind)
	low, span := o.Slider[0], o.Slider[1]-o.Slider[0]
	pressed := c.Pointer.Clicked
	if share, dragged := c.Slider(o.Name, control.CutLeft(control.W-numberWidth), (value-low)/span, c.accent()); dragged {
		if pressed {
			in.drag = solveDrag{from: e.Baseline()}
		}
		in.drag.solve(e, editor.Goal{Want: outcomeNotch(o.Kind, low+share*span)})
	}
	text := "mixed"
	if !mixed {
		text = c.outcomeText(o.Kind, value)
	}
	in.textBox(c, control, at, text)
	if c.Click(r) { // on the label
		in.Activate(c, at)
	}
}

// fieldRow has, for a setting that the user has changed, an arrow that resets it.
func (in *Inspector) fieldRow(c *Context, r canvas.Rect, at Row) {
	e, f := c.Editor, at.Field
	ink := widget.Dim
	if reset := r.CutLeft(rowIndent); slices.Contains(e.Edited(), f) {
		ink = widget.Ink
		c.Icon(canvas.Point{X: reset.X + 7, Y: reset.Center().Y}, widget.Undo, c.accent())
		if c.Click(reset) {
			e.Complain(e.Reset(f))
		}
	}
	if whyIdle(c, f) != "" {
		ink = widget.Faint
	}
	label := c.words(f.Name())
	width := 44.0
	if f.Kind != config.Switch { // a long name takes from its slider
		width = geom.Clamp(r.W-c.Width(label, widget.Body)-2, 104, controlWidth)
	}
	control := r.CutRight(width).Middle(22)
	c.Text(r, label, widget.Body, canvas.Left, ink)
	if value, changed := in.control(c, control, at); changed {
		e.Complain(e.Set(f, value))
	}
	if c.Click(r) { // on the label
		in.Activate(c, at)
	}
}

// control lays out what suits a setting's kind, and returns any value that the mouse has given it.
func (in *Inspector) control(c *Context, r canvas.Rect, at Row) (next config.Value, changed bool) {
	f, settings := at.Field, c.Editor.Lead().Wanted()
	value, mixed := c.Editor.ValueOf(f)
	text := c.ValueText(f, value)
	if mixed {
		text = "mixed"
	}
	switch f.Kind {
	case config.Switch:
		return config.Value{On: !value.On}, toggle(c, r, f, value.On, mixed)
	case config.Choice:
		if choices := c.choicesOf(f, settings); !mixed && fitSideBySide(c, choices, r.W) {
			if i := c.Segments(r, choices, slices.Index(choices, value.Choice)); i >= 0 {
				return config.Value{Choice: choices[i]}, true
			}
		} else if step := c.Stepper(r, text); step != 0 {
			return f.Next(settings, value, step), true
		}
		return value, false
	case config.Number:
		low, span := f.Slider[0], f.Slider[1]-f.Slider[0]
		share, dragged := c.Slider(f.Key, r.CutLeft(r.W-numberWidth), (value.Number-low)/span, c.accent())
		next = snapped(f, low+share*span)
		changed = dragged && (mixed || next != value)
	}
	in.textBox(c, r, at, text)
	return next, changed
}

// toggle draws a switch, and reports a click on it.
func toggle(c *Context, r canvas.Rect, f *config.Field, on, mixed bool) bool {
	accent := c.accent()
	if f.Section() == "faults" {
		accent = widget.Warning
	}
	knob := 0.0
	if mixed {
		knob = 0.5
		c.Text(canvas.Rect{X: r.Right() - 76, Y: r.Y, W: 40, H: r.H}, "mixed", widget.Small, canvas.Right, widget.Faint)
	} else if on {
		knob = 1
	}
	return c.Toggle(r, knob, accent)
}

func fitSideBySide(c *Context, choices []string, width float64) bool {
	for _, choice := range choices {
		width -= c.Width(choice, widget.Small) + 8
	}
	return width > 0
}

// whyIdle returns why a setting has no effect in the scope, if it has none.
func whyIdle(c *Context, f *config.Field) string {
	all := func(test func(*pane.Pane) bool) bool {
		return !slices.ContainsFunc(c.Editor.Scoped(f), func(p *pane.Pane) bool { return !test(p) })
	}
	switch {
	case all(func(p *pane.Pane) bool { return !f.HasEffectIn(p.Wanted()) }):
		return "No effect under Independent."
	case f.Section() == "stance" && all(lacksStance):
		return "No effect: the walking mode has no stance settings."
	}
	return ""
}
