package app

import (
	"strings"

	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// helpRows is the help's table. A row with an action shows its bindings.
var helpRows = []struct{ what, action, buttons string }{
	{what: "Move", buttons: "Left stick"},
	{what: "Look (third and first person)", buttons: "Right stick"},
	{what: "Jump; again in the air", action: "jump"},
	{what: "Crouch", action: "crouch"},
	{what: "Sprint", action: "sprint"},
	{what: "Dash", action: "dash"},
	{what: "Fly, or stop flying", action: "fly"},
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
	{"Sole gap", "The worst distance between the lower sole and the ground, floating or sunk, while standing."},
	{"Shake", "The worst jolt of the camera: how far a frame is off the line between its neighbours."},
	{"The strip", "Ticks above, frames below. An amber frame got no new tick, and a tall one got several."},
	{"The timeline", "The last five minutes. Drag it to scrub, turn the wheel to zoom, and click an amber spike for its cause. Change a setting while paused to see the path that it would have given."},
	{"The inspector", "Arrows or the d-pad move and adjust. Enter types a value. Delete, or X on a gamepad, resets one."},
}

func (a *App) drawHelp() {
	const width = 880
	c, screen := &a.ui, a.ui.Bounds()
	rowHeight := min(21.5, (screen.H-84)/float64(len(helpRows)+1))
	c.Fill(screen, 0, widget.Fade(widget.Backdrop, 0.78))
	r := screen.Inset(max(12, (screen.W-width)/2), 0).Middle(float64(len(helpRows)+1)*rowHeight + 76)
	c.Ring(r, widget.Hover, widget.Panel)
	r = r.Inset(24, 18)
	title := r.CutTop(38)
	c.Text(title.CutTop(24), "Controls and meters", widget.Heading, canvas.Left, widget.Ink)
	notes := r.CutRight(290)
	r.CutRight(24)
	header := r.CutTop(rowHeight)
	c.Text(header.CutRight(110), "Gamepad", widget.Small, canvas.Left, widget.Faint)
	c.Text(header.CutRight(170), "Keyboard", widget.Small, canvas.Left, widget.Faint)
	c.Text(header, "Change these in "+a.homeOfBindings(), widget.Small, canvas.Left, widget.Faint)
	for i, row := range helpRows {
		line, keys, buttons := r.CutTop(rowHeight), a.control(row.action).Keys, a.control(row.action).Buttons
		keyNames, buttonNames := keys.Names(), buttons.Names()
		switch i {
		case 0:
			keyNames, buttonNames = a.firstKeys("forward", "left", "back", "right"), []string{row.buttons}
		case 1:
			keyNames, buttonNames = append(a.firstKeys("look_left", "look_right"), "Click, then mouse"), []string{row.buttons}
		}
		if len(buttonNames) == 0 {
			c.Text(line.CutRight(110), "in the inspector", widget.Small, canvas.Left, widget.Faint)
		} else {
			a.drawKeyCaps(line.CutRight(110), buttonNames, buttonLabel)
		}
		a.drawKeyCaps(line.CutRight(170), keyNames, a.keyboard.Label)
		c.Text(line, row.what, widget.Body, canvas.Left, widget.Ink)
	}
	for _, note := range helpNotes {
		c.Text(notes.CutTop(21), note.title, widget.Strong, canvas.Left, widget.Ink)
		c.Paragraph(notes.CutTop(c.ParagraphHeight(note.text, widget.Small, notes.W)), note.text, widget.Small, widget.Dim)
		notes.CutTop(12)
	}
}

func (a *App) firstKeys(actions ...string) (names []string) {
	for _, action := range actions {
		names = append(names, a.control(action).Keys[0])
	}
	return strings.Fields(strings.Join(names, " "))
}

func (a *App) drawKeyCaps(r canvas.Rect, names []string, label func(string) string) {
	for _, name := range names {
		r.CutLeft(a.ui.Chip(r.Middle(min(19, r.H-1.5)), label(name), widget.Hover, widget.Ink) + 3)
	}
}
