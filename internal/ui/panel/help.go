package panel

import (
	"fmt"
	"slices"

	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/movement"
)

// Help is the table of controls, and what the meters mean.
type Help struct {
	Shown bool
}

// A helpRow shows an action's bindings, or else the first key of each of some actions, and then any controls that cannot be rebound.
type helpRow struct {
	what, action string
	directions   []string
	keys         []string
	pad          string
}

// rows returns those that work on the screen under the help.
func (*Help) rows(c *Context) []helpRow {
	if c.Editor.Blind != nil {
		setUp := helpRow{what: "Choose the pair; the rounds", keys: []string{c.keyboard.Label("N"), c.keyboard.Label("M")}, pad: "D-pad up; down"}
		return slices.Concat(movingRows, abilityRows(), blindRows, []helpRow{setUp, leaveRow, {what: "This help", directions: []string{"help"}}})
	}
	const digits = 9
	labs := helpRow{
		what:   "Next lab; a lab by its number",
		action: "next_lab",
		keys:   []string{fmt.Sprint("1 to ", min(len(c.Editor.Workspace().Labs()), digits))},
	}
	return slices.Concat(movingRows, abilityRows(), sandboxRows, []helpRow{labs}, windowRows)
}

var blindRows = []helpRow{
	{what: "Play A, B or X", keys: []string{"1", "2", "3"}, pad: "LB, RB"},
	{what: "Answer A or B", keys: []string{"4", "5"}, pad: "D-pad left, right"},
}

var leaveRow = helpRow{what: "Leave the test", keys: []string{"Escape"}, pad: "Back"}

func abilityRows() (rows []helpRow) {
	for _, ability := range movement.Abilities() {
		if button := ability.Button; button.Bit != 0 {
			rows = append(rows, helpRow{what: button.Label, action: button.Name})
		}
	}
	return rows
}

var movingRows = []helpRow{
	{what: "Move", directions: []string{"forward", "left", "back", "right"}, pad: "Left stick"},
	{what: "Look (third and first person)", directions: []string{"look_left", "look_right"}, keys: []string{"Click, then mouse"}, pad: "Right stick"},
	{what: "Look up; down", directions: []string{"look_up", "look_down"}, pad: "Right stick"},
	{what: "Jump; again in the air", action: "jump"},
	{what: "Crouch", action: "crouch"},
	{what: "Sprint", action: "sprint"},
}

var sandboxRows = []helpRow{
	{what: "Fixed or Independent", action: "policy"},
	{what: "Foot IK", action: "ik"},
	{what: "View", action: "view"},
	{what: "Pause", action: "pause"},
	{what: "Step a frame; with sprint, back", action: "step"},
	{what: "Step a tick; with sprint, back", action: "step_tick"},
	{what: "Rewind", action: "rewind"},
	{what: "Wind forward", action: "advance"},
	{what: "Go to a jitter spike", action: "spike"},
	{what: "Lay a pane over this one", action: "ghost"},
	{what: "Save a recording", action: "record"},
	{what: "Save a scenario", action: "scenario"},
	{what: "Paint what can be reached", action: "reach"},
	{what: "Edit the level", action: "edit_level"},
	{what: "Blind test", action: "blind"},
	{what: "Slow motion", action: "slow"},
	{what: "Restart, with the script", action: "restart"},
}

var windowRows = []helpRow{
	{what: "Next page", action: "next_page"},
	{what: "Choose a pane, or all", action: "next_pane"},
	{what: "Undo; redo; save", keys: []string{"Ctrl+Z", "Ctrl+Y", "Ctrl+S"}},
	{what: "Hide the panels", action: "hide"},
	{what: "Mute", action: "mute"},
	{what: "Reload cues", action: "reload"},
	{what: "Enter or leave the inspector", action: "inspector"},
	{what: "This help", action: "help"},
}

type helpNote struct{ title, text string }

var blindNotes = []helpNote{
	{"A, B and X", "A and B are the two tunings, and X is one of them, drawn anew for each round. Each starts the page again, in the same view and with no meters."},
	{"The result", "The rounds are fixed before your first answer. At the end you see how often guessing would have done as well."},
}

var helpNotes = []helpNote{
	{"Judder", "How unevenly the body is drawn: each frame's step against the simulated path's, as a root mean square."},
	{"Latency", "How far the picture runs behind the simulation. It can only be measured while the character moves."},
	{"Sole gap", "The worst distance between a foot that is down and the ground, floating or sunk."},
	{"Slide", "The farthest that a foot moved over its ground in one footfall."},
	{"Shake", "The worst jolt of the camera: how far a frame is off the line between its neighbours."},
	{"The strip", "Ticks above, frames below. An amber frame got no new tick, and a tall one got several."},
	{"The timeline", "The last five minutes. Drag it to scrub, turn the wheel to zoom, and click an amber spike for its cause. Change a setting while paused to see the path that it would have given."},
	{"The inspector", "Arrows or the d-pad move and adjust. Enter types a value. Delete, or X on a gamepad, resets one."},
}

// The widths of the table's columns.
const (
	helpKeysWidth    = 170
	helpButtonsWidth = 110
)

// LayOut covers the whole screen.
func (h *Help) LayOut(c *Context) {
	const width = 880
	screen := c.Bounds()
	rows := h.rows(c)
	lines := float64(len(rows) + 1)
	lineHeight := min(21.5, (screen.H-84)/lines)
	c.Fill(screen, 0, widget.Fade(widget.Backdrop, 0.78))
	r := screen.Inset(max(12, (screen.W-width)/2), 0).Middle(lines*lineHeight + 76)
	c.Ring(r, widget.Hover, widget.Panel)
	r = r.Inset(24, 18)
	title := r.CutTop(38)
	heading, notes := "Controls and meters", helpNotes
	if c.Editor.Blind != nil {
		heading, notes = "The blind test", blindNotes
	}
	c.Text(title.CutTop(24), heading, widget.Heading, canvas.Left, widget.Ink)
	h.notes(c, r.CutRight(290), notes)
	r.CutRight(24)

	whereToChange := "Change these in config.toml"
	if c.Editor.InBrowser() {
		whereToChange = "Change these in the inspector"
	}
	header := r.CutTop(lineHeight)
	c.Text(header.CutRight(helpButtonsWidth), "Gamepad", widget.Small, canvas.Left, widget.Faint)
	c.Text(header.CutRight(helpKeysWidth), "Keyboard", widget.Small, canvas.Left, widget.Faint)
	c.Text(header, whereToChange, widget.Small, canvas.Left, widget.Faint)
	for _, row := range rows {
		row.layOut(c, r.CutTop(lineHeight))
	}
}

func (*Help) notes(c *Context, r canvas.Rect, notes []helpNote) {
	for _, note := range notes {
		c.Text(r.CutTop(21), note.title, widget.Strong, canvas.Left, widget.Ink)
		c.Paragraph(r.CutTop(c.ParagraphHeight(note.text, widget.Small, r.W)), note.text, widget.Small, widget.Dim)
		r.CutTop(12)
	}
}

func (row helpRow) layOut(c *Context, line canvas.Rect) {
	buttons := line.CutRight(helpButtonsWidth)
	keys := line.CutRight(helpKeysWidth)
	c.Text(line, row.what, widget.Body, canvas.Left, widget.Ink)
	keyCap := func(r *canvas.Rect, label string) {
		if label != "" {
			r.CutLeft(c.Chip(r.Middle(min(19, r.H-1.5)), label, widget.Hover, widget.Ink) + 3)
		}
	}

	control := c.Control(row.action)
	for _, key := range control.Keys {
		keyCap(&keys, c.keyboard.Label(key))
	}
	for _, action := range row.directions {
		keyCap(&keys, c.keyboard.Label(c.Control(action).Keys[0]))
	}
	for _, label := range row.keys {
		keyCap(&keys, label)
	}

	for _, button := range control.Buttons {
		keyCap(&buttons, input.ButtonLabel(button))
	}
	keyCap(&buttons, row.pad)
	if control.Buttons[0] == "" && row.pad == "" && c.Editor.Blind == nil {
		c.Text(buttons, "in the inspector", widget.Small, canvas.Left, widget.Faint)
	}
}
