package editor

import (
	"math/rand/v2"
	"slices"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/session"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
)

// BlindTest plays two sets of settings, one at a time and with nothing on screen to tell them by.
type BlindTest struct {
	*ABX
	// Playing is SideA, SideB or SideX.
	Playing int

	// home is the session to go back to, and homeScope the panes that were chosen there.
	home      *session.Session
	homeScope workspace.Scope

	entrants []entrant
	pairs    [][2]int // of entrants that differ
	pair     int
}

// The three things that a blind test plays.
const (
	SideA = iota
	SideB
	SideX
)

type entrant struct {
	name     string
	settings config.Settings
}

var blindRounds = []int{5, 8, 10, 12, 16, 20, 30}

// Name returns what is being played, as far as the user may know.
func (b *BlindTest) Name() string {
	if b.Playing == SideX {
		return "One of the two"
	}
	return b.entrants[b.Pair()[b.Playing]].name
}

// Pair returns the indices of the two panes that are compared.
func (b *BlindTest) Pair() [2]int { return b.pairs[b.pair] }

// HasOtherPairs reports whether there is a choice of what to compare.
func (b *BlindTest) HasOtherPairs() bool { return len(b.pairs) > 1 }

// CanSetUp reports whether the pair and the number of rounds may change. Neither may
// on the way, since stopping while ahead would make luck look like skill.
func (b *BlindTest) CanSetUp() bool { return b.Answered == 0 || b.Over() }

// entrants returns what could be compared: the panes, or with only one, that pane before and after the user's changes.
func (e *Editor) entrants() (all []entrant) {
	for i, p := range e.Session.Panes {
		all = append(all, entrant{e.Title(i), *p.Wanted()})
	}
	if len(all) == 1 {
		all = []entrant{{"Before your changes", e.Workspace().Untuned().Settings(0)}, {"With your changes", all[0].settings}}
	}
	// Only what is felt may tell them apart. How the camera trails is felt; where it stands is seen at once.
	for i := range all {
		s := &all[i].settings
		own := s.Camera
		s.CopyView(e.Lead().Wanted())
		s.Camera.Following = own.Following
		s.Overlay = config.Defaults().Overlay
	}
	return all
}

// ToggleBlindTest starts a blind test, or leaves one.
func (e *Editor) ToggleBlindTest() {
	if e.Blind != nil {
		left := e.Blind
		e.Blind = nil
		e.play(left.home)
		e.Choose(left.homeScope)
		return
	}
	if e.Session.Page().Limits().Rerun != nil {
		e.Say("A blind test needs a lab or a level, and not a network game, a recording or a capture")
		return
	}
	b := &BlindTest{ABX: newABX(10, rand.Uint64()), home: e.Session, homeScope: e.scope, entrants: e.entrants()}
	for i := range b.entrants {
		for j := i + 1; j < len(b.entrants); j++ {
			if b.entrants[i].settings != b.entrants[j].settings {
				b.pairs = append(b.pairs, [2]int{i, j})
			}
		}
	}
	if b.pairs == nil {
		e.Say("There is nothing to tell apart yet. Change a setting in one pane first.")
		return
	}
	b.pair = max(0, slices.IndexFunc(b.pairs, func(pair [2]int) bool { return slices.Contains(pair[:], int(e.scope)) }))
	e.Blind = b
	e.PlayBlind(SideA)
}

// PlayBlind starts a side afresh, so that where the character stands gives nothing away.
func (e *Editor) PlayBlind(side int) {
	b := e.Blind
	b.Playing = side
	if side == SideX {
		side = b.X()
	}
	everything := config.Capture(&b.entrants[b.Pair()[side]].settings, func(*config.Field) bool { return true })
	page := *b.home.Page()
	page.Panes = []lab.PaneSpec{{Set: everything}}
	look := e.Session.Look
	e.play(session.Start(workspace.Of(config.Sources{}, &lab.Lab{Pages: []*lab.Page{&page}}, 0)))
	e.Session.Look = look
	e.Notice = Notice{}
}

// AnswerBlind takes a guess at which side X is.
func (e *Editor) AnswerBlind(side int) {
	e.Blind.Answer(side)
	if !e.Blind.Over() {
		e.PlayBlind(SideX)
	}
}

// SetUpBlind starts the test again, with a step to another pair or number of rounds.
func (e *Editor) SetUpBlind(pairStep, roundsStep int) {
	b := e.Blind
	if !b.CanSetUp() {
		return
	}
	b.pair = Wrap(b.pair+pairStep, len(b.pairs))
	rounds := blindRounds[Wrap(slices.Index(blindRounds, b.Rounds)+roundsStep, len(blindRounds))]
	b.ABX = newABX(rounds, rand.Uint64())
	e.PlayBlind(SideA)
}
