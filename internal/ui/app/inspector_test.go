package app

import (
	"slices"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/panel"
)

func (u user) listed(kind panel.RowKind) (rows []panel.Row) {
	for _, row := range u.inspector().Rows(&u.Screen.Context) {
		if row.Kind == kind {
			rows = append(rows, row)
		}
	}
	return rows
}

func TestTheInspectorIsSearchedAndShowsWhatChanged(t *testing.T) {
	u := open(t, "tick")
	u.searchFor("COYOTE")
	if rows := u.listed(panel.FieldRow); !slices.Contains(rows, field("jump.coyote")) || slices.Contains(rows, speed) {
		t.Errorf("the search found %d rows", len(rows))
	}
	u.pressOn(panel.Row{Kind: panel.SearchRow}, "Delete")
	u.typeIn(speed, "7")
	u.enter(panel.Row{Kind: panel.ChangedRow})
	if rows := u.listed(panel.FieldRow); !slices.Equal(rows, []panel.Row{speed}) {
		t.Errorf("%d rows show as changed", len(rows))
	}
}

func TestAClickOnALabelEditsItsValue(t *testing.T) {
	u := open(t, "playground")
	u.click(1040, u.searchFor("jump distance"))
	u.hold(1, input.Raw{Keys: []string{"6"}, Typed: []rune("6")})
	u.press("Enter")
	if u.lab().Name != "playground" {
		t.Fatal("the 6 opened a lab")
	}
	was, now := outcome.Measure(config.Defaults()).Values, u.lead().Outcomes().Values
	testbed.Near(t, "the distance", now[outcome.JumpDistance], 6, 0.06)
	if now[outcome.AirTime] > 1.2*was[outcome.AirTime] {
		t.Errorf("it has become a moon jump, of %v s", now[outcome.AirTime])
	}
}

type pasteboard string

func (p *pasteboard) Read() (string, error) { return string(*p), nil }

func (p *pasteboard) Write(text string) error {
	*p = pasteboard(text)
	return nil
}

func TestANumberBoxHasACaretASelectionAndPaste(t *testing.T) {
	u := open(t, "playground")
	board := pasteboard("2.5\n")
	u.Screen.Clipboard = &board
	u.enter(speed)
	u.chord("V")
	u.press("Home")
	u.typeText("1")
	u.press("End")
	u.hold(1, input.Raw{Keys: []string{"Shift", "Left"}})
	u.chord("X")
	u.typeText("75")
	u.press("Enter")
	u.wantSpeeds("after the typing", 12.75)
	if board != "5" {
		t.Errorf("%q was cut", board)
	}
}

func TestAnOutcomeIsSolvedForEachPane(t *testing.T) {
	u, _ := openTwoTunings(t)
	if _, mixed := u.Editor.OutcomeOf(outcome.JumpDistance); !mixed {
		t.Error("two speeds give one distance")
	}
	u.typeIn(outcomeRow(outcome.StopDistance), "1")
	for i, p := range u.session().Panes {
		testbed.Near(t, "the stop of pane "+lab.Letter(i), p.Outcomes().Values[outcome.StopDistance], 1, outcome.Tolerance)
	}
	u.wantSpeeds("after the solve", 4, 9)
}

func TestAPinnedOutcomeStaysWhileAnotherIsSolved(t *testing.T) {
	u := open(t, "playground")
	was := u.lead().Outcomes().Values
	u.pressOn(outcomeRow(outcome.AirTime), "Delete")
	u.pressOn(outcomeRow(outcome.JumpDistance), "Delete")
	u.typeIn(outcomeRow(outcome.JumpHeight), "3")
	now := u.lead().Outcomes().Values
	testbed.Near(t, "the height", now[outcome.JumpHeight], 3, 3*outcome.Tolerance)
	for _, kind := range []outcome.Kind{outcome.AirTime, outcome.JumpDistance} {
		testbed.Near(t, kind.String(), now[kind], was[kind], was[kind]*outcome.Tolerance)
	}
}
