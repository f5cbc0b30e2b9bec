package panel

import (
	"math"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
)

// Keys lets the keyboard or a gamepad reach every row.
func (in *Inspector) Keys(c *Context) {
	if !in.Focused {
		return
	}
	d := c.Devices
	// way returns -1 or 1 for one of two arrows, or of the d-pad's directions of the same names.
	way := func(less, more string) (step int) {
		if d.Take(input.ButtonOrKey(less, less)) {
			step--
		}
		if d.Take(input.ButtonOrKey(more, more)) {
			step++
		}
		return step
	}
	rows := in.Rows(c)
	at := max(0, slices.Index(rows, in.Cursor))
	if step := way("Up", "Down"); step != 0 {
		at = editor.Wrap(at+step, len(rows))
		in.scrollToCursor = true
	}
	in.Cursor = rows[at]
	if step := way("Left", "Right"); step != 0 {
		in.Adjust(c, in.Cursor, step)
	}
	switch {
	case d.TakeOnce(input.ButtonOrKey("A", "Enter", "NumpadEnter")):
		in.Activate(c, in.Cursor)
	case d.TakeOnce(input.ButtonOrKey("X", "Delete", "Backspace")):
		in.clear(c, in.Cursor)
	case d.TakeOnce(input.ButtonOrKey("B", "Escape")):
		in.Focused = false
	}
}

// clear is Delete on a row. An outcome has nothing to reset, so there it works the pin.
func (in *Inspector) clear(c *Context, r Row) {
	switch r.Kind {
	case FieldRow:
		c.Editor.Complain(c.Editor.Reset(r.Field))
	case KeyRow:
		c.Editor.Complain(c.Editor.ResetKey(r.Key))
	case OutcomeRow:
		c.Editor.TogglePin(r.Outcome)
	case SearchRow:
		in.search = ""
	}
}

// Adjust is left or right on a row.
func (in *Inspector) Adjust(c *Context, r Row, step int) {
	e := c.Editor
	switch r.Kind {
	case ScopeRow:
		e.StepScope(step)
	case SectionRow:
		in.SetOpen(c, r.Section, step > 0)
	case OutcomeRow:
		nudgeOutcome(e, r.Outcome, step)
	case KeyRow:
		stepKey(c, r, step)
	case ClipRow: // there is nothing to step through
	case ToolRow:
		if r.Tool.adjust != nil {
			r.Tool.adjust(e, step)
		}
	case FieldRow:
		value, _ := e.ValueOf(r.Field)
		e.Complain(e.Set(r.Field, nudged(e.Lead().Wanted(), r.Field, value, step)))
	case SearchRow:
		in.Cursor = Row{Kind: ChangedRow}
	case ChangedRow:
		in.Cursor = Row{Kind: SearchRow}
	default:
		in.Cursor = bottomRows[editor.Wrap(slices.Index(bottomRows, r)+step, len(bottomRows))]
	}
}

// Activate is Enter on a row. A gamepad cannot type, so where a keyboard would, it adjusts.
func (in *Inspector) Activate(c *Context, r Row) {
	canType := !c.Devices.PadLast
	switch {
	case r.Kind == SectionRow:
		in.SetOpen(c, r.Section, !slices.Contains(in.opened, r.Section))
	case r.Kind == SearchRow && canType:
		in.Search(c)
	case r.Kind == ChangedRow:
		in.onlyChanged = !in.onlyChanged
	case r.Kind == UndoRow:
		c.Editor.Undo()
	case r.Kind == RedoRow:
		c.Editor.Redo()
	case r.Kind == ResetRow:
		c.Editor.ResetAll()
	case r.Kind == ClipRow:
		takeClipSpeed(c, r.Gait)
	case r.Kind == SaveRow:
		c.Editor.Save()
	case r.Kind == ToolRow && r.Tool.named != nil:
		in.typeName(c, r)
	case r.Kind == ToolRow && r.Tool.press != nil:
		r.Tool.press(c)
	case r.Kind == KeyRow && canType && keyOf(c, r).Choices == nil:
		typeKey(c, r)
	case r.Kind == OutcomeRow && canType:
		in.typeOutcome(c, r)
	case r.Kind == FieldRow && canType && r.Field.Kind != config.Switch && r.Field.Kind != config.Choice:
		in.typeSetting(c, r)
	default:
		in.Adjust(c, r, 1)
	}
}

func nudgeOutcome(e *editor.Editor, kind outcome.Kind, step int) {
	o := &outcome.All[kind]
	now := min(e.Lead().Outcomes().Values[kind], o.Range.Max)
	by := max((o.Slider[1]-o.Slider[0])/50, 0.03*now) // more than the solver's tolerance
	e.Complain(e.Achieve(e.Baseline(), editor.Goal{Want: outcomeNotch(kind, now+by*float64(step))}))
}

// notch returns a number's step: a power of ten that gives its slider 25 to 250 stops.
func notch(f *config.Field) float64 {
	step := math.Pow(10, math.Floor(math.Log10((f.Slider[1]-f.Slider[0])/25)))
	if f.Range.Whole {
		return max(step, 1)
	}
	return step
}

// snapped returns the nearest value to x that is on a notch and in range.
func snapped(f *config.Field, x float64) config.Value {
	if f.Zero != "" && x < f.Range.Min/2 {
		return config.Value{}
	}
	if step := notch(f); step < 1 {
		x = math.Round(x/step) / math.Round(1/step) // which gives 0.3, where multiplying would give 0.30000000000000004
	} else {
		x = math.Round(x/step) * step
	}
	return config.Value{Number: geom.Clamp(x, f.Range.Min, f.Range.Max)}
}

var axes = []geom.Vec{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}, {Z: 1}, {Z: -1}}

// nudged returns a value one step along, for a device that cannot type.
func nudged(s *config.Settings, f *config.Field, value config.Value, step int) config.Value {
	switch f.Kind {
	case config.Number:
		next := value.Number + float64(step)*notch(f)
		if f.Zero != "" && next < f.Range.Min { // between the range and the zero that lies outside it
			return config.Value{Number: f.Range.Min * float64(max(step, 0))}
		}
		return snapped(f, next)
	case config.Direction:
		return config.Value{Vec: axes[editor.Wrap(slices.Index(axes, value.Vec)+step, len(axes))]}
	case config.Bound:
		value.Binding[0] = f.Next(s, config.Value{Choice: value.Binding[0]}, step).Choice
		return value
	case config.Paths: // there is nothing to step through
		return value
	}
	return f.Next(s, value, step)
}
