package panel

import (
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

// A helpRow shows an action's bindings, or else the first key of each of some actions and the stick that does the same.
type helpRow struct {
	what, action string
	directions   []string
	mouse, stick string
}

var helpRows = slices.Concat(movingRows, abilityRows(), sandboxRows)

func abilityRows() (rows []helpRow) {
	for _, ability := range movement.Abilities() {
		if button := ability.Button; button.Bit != 0 {
			rows = append(rows, helpRow{what: button.Label, action: button.Name})
		}
	}
	return rows
}

var movingRows = []helpRow{
	{what: "Move", directions: []string{"forward", "left", "back", "right"}, stick: "Left stick"},
	{what: "Look (third and first person)", directions: []string{"look_left", "look_right"}, mouse: "Click, then mouse", stick: "Right stick"},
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
	{what: "Blind test", action: "blind"},
	{what: "Slow motion", action: "slow"},
	{what: "Restart, with the script", action: "restart"},
	{what: "Next lab", action: "next_lab"},
	{what: "Next page", action: "next_page"},
	{what: "Choose a pane, or all", action: "next_pane"},
	{what: "Mute", action: "mute"},
	{what: "Reload cues", action: "reload"},
	{what: "Enter or leave the inspector", action: "inspector"},
	{what: "This help", action: "help"},
}

var helpNotes = []struct{ title, text string }{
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
	lines := float64(len(helpRows) + 1)
	lineHeight := min(21.5, (screen.H-84)/lines)
	c.Fill(screen, 0, widget.Fade(widget.Backdrop, 0.78))
	r := screen.Inset(max(12, (screen.W-width)/2), 0).Middle(lines*lineHeight + 76)
	c.Ring(r, widget.Hover, widget.Panel)
	r = r.Inset(24, 18)
	title := r.CutTop(38)
	c.Text(title.CutTop(24), "Controls and meters", widget.Heading, canvas.Left, widget.Ink)
	h.notes(c, r.CutRight(290))
	r.CutRight(24)

	whereToChange := "Change these in config.toml"
	if c.Editor.InBrowser() {
		whereToChange = "Change these in the inspector"
	}
	header := r.CutTop(lineHeight)
	c.Text(header.CutRight(helpButtonsWidth), "Gamepad", widget.Small, canvas.Left, widget.Faint)
	c.Text(header.CutRight(helpKeysWidth), "Keyboard", widget.Small, canvas.Left, widget.Faint)
	c.Text(header, whereToChange, widget.Small, canvas.Left, widget.Faint)
	for _, row := range helpRows {
		row.layOut(c, r.CutTop(lineHeight))
	}
}

func (*Help) notes(c *Context, r canvas.Rect) {
	for _, note := range helpNotes {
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
	keyCap(&keys, row.mouse)

	for _, button := range control.Buttons {
		keyCap(&buttons, input.ButtonLabel(button))
	}
	keyCap(&buttons, row.stick)
	if control.Buttons[0] == "" && row.stick == "" {
		c.Text(buttons, "in the inspector", widget.Small, canvas.Left, widget.Faint)
	}
}
