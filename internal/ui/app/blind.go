package app

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tool/blind"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/widget"
)

// A blindTest plays two sets of settings, one at a time and with nothing on screen to tell them by.
type blindTest struct {
	*blind.Test
	home     *lab.Session // to go back to
	entrants []entrant
	pairs    [][2]int
	pair     int
	playing  int // 0, 1 or 2 for A, B or X
}

type entrant struct {
	name     string
	settings config.Settings
}

// frameAs leaves only what is felt to tell an entrant by. How the camera trails is felt; where it stands is seen at once.
func (e *entrant) frameAs(shown *config.Settings) {
	own, s := e.settings.Camera, &e.settings
	s.CopyView(shown)
	s.Camera.Follow, s.Camera.Stiffness, s.Camera.Align, s.Camera.TurnEase = own.Follow, own.Stiffness, own.Align, own.TurnEase
	s.Overlay = config.Defaults().Overlay
}

var blindRounds = []int{5, 8, 10, 12, 16, 20, 30}

func (a *App) toggleBlindTest() {
	if a.blind != nil {
		a.show(a.blind.home)
		a.blind = nil
		return
	}
	s := a.Session
	b := &blindTest{Test: blind.New(10, rand.Uint64()), home: s}
	for _, p := range s.Panes {
		b.entrants = append(b.entrants, entrant{s.Title(p), *p.Settings()})
	}
	if len(s.Panes) == 1 {
		b.entrants = []entrant{{"Before your changes", config.Resolve(s.Page.Layers(a.sources, 0)...)}, {"With your changes", *a.lead().Settings()}}
	}
	for i := range b.entrants {
		b.entrants[i].frameAs(a.lead().Settings())
	}
	for i := range b.entrants {
		for j := i + 1; j < len(b.entrants); j++ {
			if b.entrants[i].settings != b.entrants[j].settings {
				b.pairs = append(b.pairs, [2]int{i, j})
			}
		}
	}
	switch {
	case s.Online() || s.Page.Recording != nil:
		a.say("A blind test needs a lab or a level, and not a network game or a recording")
	case b.pairs == nil:
		a.say("There is nothing to tell apart yet. Change a setting in one pane first.")
	default:
		b.pair = max(0, slices.IndexFunc(b.pairs, func(pair [2]int) bool { return slices.Contains(pair[:], a.scope) }))
		a.blind, a.inspector.focused, a.inspector.typing = b, false, nil
		a.playBlind(0)
	}
}

// playBlind starts A, B or X afresh, so that where the character stands gives nothing away.
func (a *App) playBlind(which int) {
	b := a.blind
	b.playing = which
	if which == 2 {
		which = b.X()
	}
	settings := b.entrants[b.pairs[b.pair][which]].settings
	page := *b.home.Page
	page.Panes = []lab.PaneSpec{{Set: config.Capture(&settings, func(*config.Field) bool { return true })}}
	look := a.Session.Look
	a.show(lab.Start(&page, config.Sources{}))
	a.Session.Look, a.notice.left = look, 0
}

func (a *App) answerBlind(guess int) {
	if a.blind.Answer(guess); !a.blind.Over() {
		a.playBlind(2)
	}
}

// setUpBlind starts the test again, with another pair or number of rounds. Neither may
// change on the way, since stopping while ahead would make luck look like skill.
func (a *App) setUpBlind(pairStep, roundsStep int) {
	if b := a.blind; b.Answered == 0 || b.Over() {
		b.pair = wrap(b.pair+pairStep, len(b.pairs))
		b.Test = blind.New(blindRounds[wrap(slices.Index(blindRounds, b.Rounds)+roundsStep, len(blindRounds))], rand.Uint64())
		a.playBlind(0)
	}
}

func (a *App) blindKeys() {
	b := a.blind
	pad := func(button string) input.Control { return keyOrButton(button) }
	for _, k := range []struct {
		control input.Control
		do      func()
	}{
		{key("1"), func() { a.playBlind(0) }}, {key("2"), func() { a.playBlind(1) }}, {key("3"), func() { a.playBlind(2) }},
		{pad("RB"), func() { a.playBlind(wrap(b.playing+1, 3)) }}, {pad("LB"), func() { a.playBlind(wrap(b.playing-1, 3)) }},
		{keyOrButton("Left", "4"), func() { a.answerBlind(0) }}, {keyOrButton("Right", "5"), func() { a.answerBlind(1) }},
		{keyOrButton("Up", "N"), func() { a.setUpBlind(1, 0) }}, {keyOrButton("Down", "M"), func() { a.setUpBlind(0, 1) }},
		{keyOrButton("Start", "Enter"), func() { a.setUpBlind(0, 0) }},
		{a.control("restart"), func() { a.playBlind(b.playing) }},
		{a.control("blind"), a.toggleBlindTest}, {keyOrButton("Back", "Escape"), a.toggleBlindTest},
	} {
		if a.devices.TakeOnce(k.control) {
			k.do()
			return
		}
	}
}

func (a *App) drawBlindTest(screen canvas.Rect) {
	c, b := &a.ui, a.blind
	bar := screen.CutBottom(112)
	screen.CutBottom(widget.Gap)
	c.Fill(screen, widget.Radius, widget.Panel)
	header := screen.CutTop(paneHeaderHeight).Inset(widget.Gap, 0)
	header.CutLeft(c.Chip(header.Middle(18), "ABX"[b.playing:b.playing+1], widget.Accents[b.playing], widget.Backdrop) + widget.Gap)
	title := "One of the two"
	if b.playing < 2 {
		title = b.entrants[b.pairs[b.pair][b.playing]].name
	}
	c.Text(header, title, widget.Strong, canvas.Left, widget.Ink)
	screen.CutBottom(5)
	c.Hole(screen)
	if a.Views[0].Place = c.Pixels(screen); c.Click(screen) {
		a.WantsCursor = a.turnsCamera()
	}
	c.Fill(bar, widget.Radius, widget.Panel)
	a.drawBlindBar(bar.Inset(widget.Gap+6, widget.Gap))
}

func (a *App) drawBlindBar(r canvas.Rect) {
	c, b := &a.ui, a.blind
	hint := func(key, button, label string) string {
		if a.devices.PadLast {
			return label + "  (" + button + ")"
		}
		return label + "  (" + a.keyboard.Label(key) + ")"
	}
	top, buttons := r.CutTop(26), r.CutBottom(28)
	title, text, ink := fmt.Sprintf("Blind test: round %d of %d", b.Answered+1, b.Rounds), "Play A, B and X as often as you like, and then say which X is. X is drawn anew for each round, and you see your score at the end.", widget.Dim
	if b.Over() {
		title, text, ink = "Blind test: the result", b.Verdict(), widget.Ink
	}
	if b.Answered == 0 || b.Over() {
		if step := c.Stepper(top.CutRight(170).Middle(22), hint("M", "D-pad down", fmt.Sprint(b.Rounds, " rounds"))); step != 0 {
			a.setUpBlind(0, step)
		}
		if top.CutRight(widget.Gap); len(b.pairs) > 1 {
			if step := c.Stepper(top.CutRight(220).Middle(22), hint("N", "D-pad up", "Panes "+lab.Letter(b.pairs[b.pair][0])+" and "+lab.Letter(b.pairs[b.pair][1]))); step != 0 {
				a.setUpBlind(step, 0)
			}
		}
	}
	c.Text(top, title, widget.Figure, canvas.Left, widget.Ink)
	c.Paragraph(r.Inset(0, 3), text, widget.Body, ink)
	button := func(label string, chosen bool) bool {
		defer buttons.CutLeft(4)
		return c.Button(buttons.CutLeft(c.Width(label, widget.Body)+28), label, chosen)
	}
	if c.Button(buttons.CutRight(120), hint("Escape", "Back", "Leave"), false) {
		defer a.toggleBlindTest()
	}
	if b.Over() {
		if button(hint("Enter", "Start", "Again"), false) {
			a.setUpBlind(0, 0)
		}
		return
	}
	for i, name := range []string{"A", "B", "X"} {
		if button(hint(fmt.Sprint(i+1), "LB, RB", "Play "+name), b.playing == i) {
			a.playBlind(i)
		}
	}
	buttons.CutLeft(24)
	for i, name := range []string{"A", "B"} {
		if button(hint(fmt.Sprint(i+4), [...]string{"D-pad left", "D-pad right"}[i], "X is "+name), false) {
			a.answerBlind(i)
		}
	}
}
