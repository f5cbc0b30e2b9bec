package app

import (
	"slices"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
)

// inspector is the state of the panel of settings.
type inspector struct {
	shown   bool
	focused bool // it has the arrows and the d-pad
	opened  []string
	first   []string // the sections that the lab is about
	cursor  row
	follow  bool // scroll to the cursor
	scroll  float64
	typing  *typing

	// Room that each frame uses again.
	order []string
	stops []row
}

func newInspector() inspector {
	return inspector{shown: true, opened: []string{"tick", "ik", "faults"}, cursor: row{kind: scopeRow}}
}

// A row is one line of the inspector, and one stop for the keyboard or gamepad.
type row struct {
	kind    rowKind
	section string
	field   *config.Field
	index   int // of a tool, or an outcome
}

type rowKind uint8

const (
	scopeRow rowKind = iota
	sectionRow
	fieldRow
	toolRow
	outcomeRow
	resetRow
	saveRow
)

// sectionOf files a few settings beside what they serve: the lone seed drives the frames' noise.
func sectionOf(f *config.Field) string {
	switch f.Key {
	case "seed":
		return "frame"
	case "overlay.arc":
		return "outcomes"
	case "overlay.ghost":
		return "workbench"
	}
	return f.Section()
}

// sectionOrder puts first what is changed most. Any other section follows, as declared.
var sectionOrder = []string{"tick", "frame", "ik", "faults", "outcomes", "workbench", "overlay", "camera", "walk", "jump", "air", "stance", "body", "mobility", "dash", "double_jump", "gravity", "probes"}

var declaredSections = config.Sections()

func (in *inspector) sections() []string {
	in.order = in.order[:0]
	for _, list := range [...][]string{in.first, sectionOrder, declaredSections} {
		for _, section := range list {
			if !slices.Contains(in.order, section) {
				in.order = append(in.order, section)
			}
		}
	}
	return in.order
}

// rows returns the stops from top to bottom. All but the first and the last two scroll.
func (in *inspector) rows() []row {
	rows := append(in.stops[:0], row{kind: scopeRow})
	for _, section := range in.sections() {
		rows = append(rows, row{kind: sectionRow, section: section})
		if !slices.Contains(in.opened, section) {
			continue
		}
		for i := 0; section == "outcomes" && i < len(outcome.All); i++ {
			rows = append(rows, row{kind: outcomeRow, index: i})
		}
		for _, f := range config.Fields {
			if sectionOf(f) == section {
				rows = append(rows, row{kind: fieldRow, field: f})
			}
		}
		for i := range tools {
			if tools[i].section == section {
				rows = append(rows, row{kind: toolRow, index: i})
			}
		}
	}
	in.stops = append(rows, row{kind: resetRow}, row{kind: saveRow})
	return in.stops
}

// setOpen opens or closes a section. The jump's arc comes and goes with the outcomes.
func (a *App) setOpen(section string, open bool) {
	in := &a.inspector
	if section == "outcomes" && open != slices.Contains(in.opened, section) {
		a.showArc(open)
	}
	if in.opened = slices.DeleteFunc(in.opened, func(s string) bool { return s == section }); open {
		in.opened = append(in.opened, section)
	}
}

func (a *App) showArc(shown bool) {
	for _, p := range a.Session.Panes {
		a.Session.Edit(p, config.Lookup("overlay.arc"), config.Value{On: shown})
	}
}

func (a *App) toggleInspectorFocus() {
	in := &a.inspector
	in.shown, in.focused, in.follow, a.WantsCursor = true, !in.focused || !in.shown, true, false
}

// inspectorKeys lets the keyboard or a gamepad reach every row.
func (a *App) inspectorKeys() {
	in, d := &a.inspector, &a.devices
	if in.typing != nil {
		a.typingKeys()
		return
	}
	if !in.focused || a.helping {
		return
	}
	rows := a.rows()
	at := max(0, slices.Index(rows, in.cursor))
	for i, c := range [...]string{"Up", "Down"} {
		if d.Take(keyOrButton(c, c)) {
			at, in.follow = wrap(at+2*i-1, len(rows)), true
		}
	}
	in.cursor = rows[at]
	for i, c := range [...]string{"Left", "Right"} {
		if d.Take(keyOrButton(c, c)) {
			a.adjust(in.cursor, 2*i-1)
		}
	}
	switch {
	case d.TakeOnce(keyOrButton("A", "Enter", "NumpadEnter")):
		a.activate(in.cursor)
	case d.TakeOnce(keyOrButton("X", "Delete", "Backspace")) && in.cursor.kind == fieldRow:
		a.reset(in.cursor.field)
	case d.TakeOnce(keyOrButton("B", "Escape")):
		in.focused = false
	}
}

// adjust is left or right on a row.
func (a *App) adjust(r row, step int) {
	switch r.kind {
	case scopeRow:
		a.changeScope(step)
	case sectionRow:
		a.setOpen(r.section, step > 0)
	case outcomeRow:
		a.nudgeOutcome(&outcome.All[r.index], step)
	case toolRow:
		if adjust := tools[r.index].adjust; adjust != nil {
			adjust(a, step)
		}
	case fieldRow:
		value, _ := a.valueOf(r.field)
		a.set(r.field, nudged(a.lead().Settings(), r.field, value, step))
	case resetRow:
		a.inspector.cursor = row{kind: saveRow}
	case saveRow:
		a.inspector.cursor = row{kind: resetRow}
	}
}

// activate is Enter on a row.
func (a *App) activate(r row) {
	switch r.kind {
	case sectionRow:
		a.setOpen(r.section, !slices.Contains(a.inspector.opened, r.section))
	case toolRow:
		if do := tools[r.index].do; do != nil {
			do(a)
		}
		a.adjust(r, 1)
	case outcomeRow:
		if a.devices.PadLast {
			a.adjust(r, 1)
		} else {
			a.typeOutcome(r)
		}
	case resetRow:
		a.resetAll()
	case saveRow:
		a.save()
	case fieldRow:
		if kind := r.field.Kind; kind != config.Switch && kind != config.Choice && !a.devices.PadLast {
			a.typeSetting(r.field)
			return
		}
		fallthrough
	default:
		a.adjust(r, 1)
	}
}
