package panel

import (
	"slices"

	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
)

// Inspector is the list of settings, outcomes and tools.
type Inspector struct {
	Shown bool
	// Focused is whether it has the arrows and the d-pad.
	Focused bool
	// Cursor is the row that those are on.
	Cursor Row

	opened []string // sections
	first  []string // the sections that the lab is about, which come first
	lab    string   // that those are of
	// editingLevel puts the level's section before them all.
	editingLevel bool

	scroll         float64
	scrollToCursor bool
	drag           solveDrag

	// The list shows only the rows that have every word of the search, and if asked only those that are changed.
	search      string
	onlyChanged bool

	// Room that each frame uses again.
	order []string
	rows  []Row
}

func newInspector() Inspector {
	return Inspector{Shown: true, opened: []string{"tick", "ik", "faults"}, Cursor: Row{Kind: ScopeRow}}
}

// Row is one line of the inspector, and one stop for the keyboard or gamepad.
type Row struct {
	Kind    RowKind
	Section string
	Field   *config.Field
	Outcome outcome.Kind
	Tool    *Tool
	Key     string // of the level's selection
	Gait    rigfile.Gait
}

// RowKind says which of a Row's fields counts.
type RowKind uint8

// The kinds of row.
const (
	ScopeRow RowKind = iota
	SectionRow
	FieldRow
	ToolRow
	OutcomeRow
	KeyRow
	ClipRow
	SearchRow
	ChangedRow
	UndoRow
	RedoRow
	ResetRow
	SaveRow
)

// follow opens the sections that a lab is about, once the user has gone to it.
func (in *Inspector) follow(c *Context) {
	e := c.Editor
	in.Focused = in.Focused && e.Blind == nil
	if e.Blockout.On != in.editingLevel {
		in.editingLevel = e.Blockout.On
		in.scroll = 0
	}
	l := e.Workspace().Lab()
	if l.ID() == in.lab {
		return
	}
	in.lab = l.ID()
	if l.Sections != nil {
		in.opened = slices.Clone(l.Sections)
		in.first = l.Sections
		in.scroll = 0
	}
}

// Show opens or closes the panel.
func (in *Inspector) Show(shown bool) {
	in.Shown = shown
	in.Focused = false
}

// ToggleFocus gives the inspector the arrows and the d-pad, or takes them back.
func (in *Inspector) ToggleFocus() {
	in.Focused = !in.Focused || !in.Shown
	in.Shown = true
	in.scrollToCursor = true
}

// SectionOf returns where the inspector lists a setting. A few are filed beside what they serve.
func SectionOf(f *config.Field) string {
	switch f.Key {
	case "seed": // which drives the frames' noise
		return "frame"
	case "overlay.arc":
		return "outcomes"
	case "overlay.ghost":
		return "workbench"
	}
	return f.Section()
}

// sectionOrder puts first what is changed most. Any other section follows, as declared.
var sectionOrder = slices.Concat([]string{
	"tick", "frame", "ik", "figure", "faults", "outcomes", "level", "comparison", "export", "workbench", "overlay", "camera",
	"walk", "quake", "unreal", "jump", "air", "stance", "body", "mobility", "dash", "double_jump", "gravity", "probes",
}, config.Sections())

func (in *Inspector) sections() []string {
	in.order = in.order[:0]
	if in.editingLevel {
		in.order = append(in.order, "level")
	}
	for _, list := range [...][]string{in.first, sectionOrder} {
		for _, section := range list {
			if !slices.Contains(in.order, section) {
				in.order = append(in.order, section)
			}
		}
	}
	return in.order
}

// The rows above and below those that scroll.
var (
	topRows    = []Row{{Kind: ScopeRow}, {Kind: SearchRow}, {Kind: ChangedRow}}
	bottomRows = []Row{{Kind: UndoRow}, {Kind: RedoRow}, {Kind: ResetRow}, {Kind: SaveRow}}
)

// Rows returns the stops from top to bottom, until it is next called.
func (in *Inspector) Rows(c *Context) []Row {
	in.rows = append(in.rows[:0], topRows...)
	for _, section := range in.sections() {
		in.rows = append(in.rows, Row{Kind: SectionRow, Section: section})
		withHeading := len(in.rows)
		if in.isOpen(section) {
			in.addRowsOf(c, section)
		}
		if in.filtered() && len(in.rows) == withHeading {
			in.rows = in.rows[:withHeading-1]
		}
	}
	in.rows = append(in.rows, bottomRows...)
	return in.rows
}

func (in *Inspector) isOpen(section string) bool {
	return in.filtered() || section == "level" && in.editingLevel || slices.Contains(in.opened, section)
}

// addRowsOf leaves out, in a browser, what needs the user's folders.
func (in *Inspector) addRowsOf(c *Context, section string) {
	add := func(r Row) {
		if in.passes(c, section, r) {
			in.rows = append(in.rows, r)
		}
	}
	if section == "outcomes" {
		for i := range outcome.All {
			add(Row{Kind: OutcomeRow, Outcome: outcome.All[i].Kind})
		}
	}
	for _, f := range config.Fields {
		if SectionOf(f) == section && (!c.Editor.InBrowser() || f.Kind != config.Paths) {
			add(Row{Kind: FieldRow, Field: f})
			for gait := range rigfile.MotionCount {
				if f == walkSpeed && clipSpeed(c, gait) > 0 {
					add(Row{Kind: ClipRow, Gait: gait})
				}
			}
		}
	}
	for _, tool := range Tools {
		if tool.Section == section && (!tool.picks || c.Editor.Pick != nil) {
			add(Row{Kind: ToolRow, Tool: tool})
		}
	}
	if selection := c.Editor.Selection(); section == "level" && selection != nil {
		for _, key := range selection.Keys {
			add(Row{Kind: KeyRow, Key: key.Name})
		}
	}
}

// SetOpen opens or closes a section. The jump's arc comes and goes with the outcomes.
func (in *Inspector) SetOpen(c *Context, section string, open bool) {
	if open == slices.Contains(in.opened, section) {
		return
	}
	if section == "outcomes" {
		c.Editor.ShowArc(open)
	}
	if open {
		in.opened = append(in.opened, section)
	} else {
		in.opened = slices.DeleteFunc(in.opened, func(s string) bool { return s == section })
	}
}
