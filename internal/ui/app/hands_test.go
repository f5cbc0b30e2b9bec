package app

import (
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/panel"
)

// These are what a user does with a keyboard and a mouse.

// chord presses a key with Control, and any others that are held with it.
func (u user) chord(keys ...string) {
	u.hold(1, input.Raw{Keys: []string{"Control"}})
	u.hold(1, input.Raw{Keys: append([]string{"Control"}, keys...)})
	u.hold(1, input.Raw{})
}

func (u user) typeText(text string) { u.hold(1, input.Raw{Typed: []rune(text)}) }

// enter presses Enter on a row of the inspector.
func (u user) enter(row panel.Row) {
	u.pressOn(row, "Enter")
}

// pressOn finds a row of the inspector, and presses keys there.
func (u user) pressOn(row panel.Row, keys ...string) {
	in := u.inspector()
	in.SetOpen(&u.Screen.Context, sectionOf(row), true)
	if !in.Focused {
		u.press("Tab")
	}
	in.Cursor = row
	u.press(keys...)
	in.Focused = false
}

func sectionOf(row panel.Row) string {
	switch row.Kind {
	case panel.FieldRow:
		return panel.SectionOf(row.Field)
	case panel.ToolRow:
		return row.Tool.Section
	case panel.KeyRow:
		return "level"
	case panel.OutcomeRow:
		return "outcomes"
	}
	return "tick"
}

// typeIn types a value in a row's box.
func (u user) typeIn(row panel.Row, text string) {
	u.enter(row)
	u.typeText(text)
	u.press("Enter")
}

// tool returns the row of the tool that has some words on its button or beside it.
func tool(words string) panel.Row {
	i := slices.IndexFunc(panel.Tools, func(t *panel.Tool) bool { return t.Button == words || t.Label == words })
	return panel.Row{Kind: panel.ToolRow, Tool: panel.Tools[i]}
}

func outcomeRow(kind outcome.Kind) panel.Row { return panel.Row{Kind: panel.OutcomeRow, Outcome: kind} }

// choose steps to a pane, or to all.
func (u user) choose(scope workspace.Scope) {
	for range lab.MaxPanes + 1 {
		if u.Editor.Scope() != scope {
			u.press(u.Screen.Control("next_pane").Keys[0])
		}
	}
}

// drag presses the left button at the first point, moves through the others, and lets go.
func (u user) drag(points ...image.Point) {
	u.Screen.Draw(testScreen, 1)
	for _, at := range points {
		u.hold(1, input.Raw{Cursor: at, Mouse: [2]bool{true}})
	}
	u.hold(1, input.Raw{Cursor: points[len(points)-1]})
}

func (u user) click(x, y int) { u.drag(image.Pt(x, y)) }

// searchFor leaves the inspector with just the rows that match, and returns the height of the first.
func (u user) searchFor(words string) (y int) {
	u.chord("F")
	u.typeText(words)
	u.press("Enter")
	return 145
}

// speeds returns the walking speed that each pane plays with.
func (u user) speeds() (speeds []float64) {
	u.hold(2, input.Raw{})
	for _, p := range u.session().Panes {
		speeds = append(speeds, p.Settings().Walk.Speed)
	}
	return speeds
}

func (u user) wantSpeeds(when string, want ...float64) {
	u.t.Helper()
	if got := u.speeds(); !slices.Equal(got, want) {
		u.t.Errorf("%s, the speeds are %v, want %v. The notice is %q", when, got, want, u.Editor.Notice.Text)
	}
}

// savedLab opens the file that the notice names, as someone with other settings would.
func (u user) savedLab(theirs config.Sources) workspace.Workspace {
	u.t.Helper()
	l, err := lab.Open(u.savedPath())
	if err != nil {
		u.t.Fatalf("%s: %v", u.Editor.Notice.Text, err)
	}
	return workspace.Of(theirs, l, 0)
}

func (u user) savedPath() string {
	notice := u.Editor.Notice.Text
	return notice[strings.LastIndex(notice, " to ")+len(" to "):]
}

// openFile is open for a file of the user's, with the settings file that is beside it.
func openFile(t testing.TB, path string) user {
	t.Helper()
	l, err := lab.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	sources, err := config.Load(filepath.Join(filepath.Dir(path), "config.toml"), nil)
	if err != nil {
		t.Fatal(err)
	}
	return openWorkspace(t, workspace.Of(sources, l, 0))
}
