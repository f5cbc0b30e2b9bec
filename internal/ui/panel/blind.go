package panel

import (
	"fmt"
	"strconv"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/widget"
)

// BlindScreen is the blind test: one picture with nothing to tell it by, over a bar of buttons.
type BlindScreen struct{}

// Keys lets the keyboard or a gamepad take the test.
func (BlindScreen) Keys(c *Context) {
	e := c.Editor
	playing := e.Blind.Playing
	for _, k := range []struct {
		control input.Control
		do      func()
	}{
		{input.Key("1"), func() { e.PlayBlind(editor.SideA) }},
		{input.Key("2"), func() { e.PlayBlind(editor.SideB) }},
		{input.Key("3"), func() { e.PlayBlind(editor.SideX) }},
		{input.ButtonOrKey("RB"), func() { e.PlayBlind(editor.Wrap(playing+1, len(sideNames))) }},
		{input.ButtonOrKey("LB"), func() { e.PlayBlind(editor.Wrap(playing-1, len(sideNames))) }},
		{input.ButtonOrKey("Left", "4"), func() { e.AnswerBlind(editor.SideA) }},
		{input.ButtonOrKey("Right", "5"), func() { e.AnswerBlind(editor.SideB) }},
		{input.ButtonOrKey("Up", "N"), func() { e.SetUpBlind(1, 0) }},
		{input.ButtonOrKey("Down", "M"), func() { e.SetUpBlind(0, 1) }},
		{input.ButtonOrKey("Start", "Enter"), func() { e.SetUpBlind(0, 0) }},
		{c.Control("restart"), func() { e.PlayBlind(playing) }},
		{c.Control("blind"), e.ToggleBlindTest},
		{input.ButtonOrKey("Back", "Escape"), e.ToggleBlindTest},
	} {
		if c.Devices.TakeOnce(k.control) {
			k.do()
			return
		}
	}
}

var sideNames = [...]string{editor.SideA: "A", editor.SideB: "B", editor.SideX: "X"}

// LayOut fills all below the top bar. The picture is the grid's first.
func (s BlindScreen) LayOut(c *Context, r canvas.Rect, grid *Grid) {
	test := c.Editor.Blind
	bar := r.CutBottom(112)
	r.CutBottom(widget.Gap)
	c.Fill(r, widget.Radius, widget.Panel)
	header := r.CutTop(cardHeaderHeight).Inset(widget.Gap, 0)
	header.CutLeft(c.Chip(header.Middle(18), sideNames[test.Playing], widget.Accents[test.Playing], widget.Backdrop) + widget.Gap)
	c.Text(header, test.Name(), widget.Strong, canvas.Left, widget.Ink)
	r.CutBottom(5)
	c.Hole(r)
	grid.Cards[0].Picture = c.Pixels(r)
	if c.Click(r) {
		grid.WantsCursor = c.TurnsCamera()
	}

	c.Fill(bar, widget.Radius, widget.Panel)
	bar = bar.Inset(widget.Gap+6, widget.Gap)
	top := bar.CutTop(26)
	buttons := bar.CutBottom(28)
	if test.CanSetUp() {
		s.setUp(c, &top)
	}
	if test.Over() {
		c.Text(top, "Blind test: the result", widget.Figure, canvas.Left, widget.Ink)
		c.Paragraph(bar.Inset(0, 3), test.Verdict(), widget.Body, widget.Ink)
	} else {
		const how = "Play A, B and X as often as you like, and then say which X is. X is drawn anew for each round, and you see your score at the end."
		c.Text(top, fmt.Sprintf("Blind test: round %d of %d", test.Answered+1, test.Rounds), widget.Figure, canvas.Left, widget.Ink)
		c.Paragraph(bar.Inset(0, 3), how, widget.Body, widget.Dim)
	}
	s.buttons(c, buttons)
}

// withHint adds to a label the key that does the same, or the button if the gamepad is in use.
func (BlindScreen) withHint(c *Context, label, key, button string) string {
	if c.Devices.PadLast {
		return label + "  (" + button + ")"
	}
	return label + "  (" + c.keyboard.Label(key) + ")"
}

// setUp takes its room from the right of a line.
func (s BlindScreen) setUp(c *Context, line *canvas.Rect) {
	test := c.Editor.Blind
	rounds := s.withHint(c, fmt.Sprint(test.Rounds, " rounds"), "M", "D-pad down")
	if step := c.Stepper(line.CutRight(170).Middle(22), rounds); step != 0 {
		c.Editor.SetUpBlind(0, step)
	}
	line.CutRight(widget.Gap)
	if !test.HasOtherPairs() {
		return
	}
	pair := s.withHint(c, "Panes "+lab.Letter(test.Pair()[0])+" and "+lab.Letter(test.Pair()[1]), "N", "D-pad up")
	if step := c.Stepper(line.CutRight(220).Middle(22), pair); step != 0 {
		c.Editor.SetUpBlind(step, 0)
	}
}

func (s BlindScreen) buttons(c *Context, line canvas.Rect) {
	e, test := c.Editor, c.Editor.Blind
	if c.Button(line.CutRight(120), s.withHint(c, "Leave", "Escape", "Back"), false) {
		e.ToggleBlindTest()
		return
	}
	button := func(label string, chosen bool) bool {
		place := line.CutLeft(c.Width(label, widget.Body) + 28)
		line.CutLeft(4)
		return c.Button(place, label, chosen)
	}
	if test.Over() {
		if button(s.withHint(c, "Again", "Enter", "Start"), false) {
			e.SetUpBlind(0, 0)
		}
		return
	}
	for side, name := range sideNames {
		if button(s.withHint(c, "Play "+name, strconv.Itoa(side+1), "LB, RB"), test.Playing == side) {
			e.PlayBlind(side)
		}
	}
	line.CutLeft(24)
	if button(s.withHint(c, "X is A", "4", "D-pad left"), false) {
		e.AnswerBlind(editor.SideA)
	}
	if button(s.withHint(c, "X is B", "5", "D-pad right"), false) {
		e.AnswerBlind(editor.SideB)
	}
}
