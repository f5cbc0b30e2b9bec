package app

import (
	"image"
	"slices"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/panel"
)

var speed = field("walk.speed")

func TestUndoAndRedoByKeysButtonsAndGamepad(t *testing.T) {
	u := open(t, "playground")
	byPad := func(kind panel.RowKind) func() {
		return func() {
			u.push("Y")
			u.inspector().Cursor = panel.Row{Kind: kind}
			u.push("A", "B")
		}
	}
	for name, way := range map[string]struct{ undo, redo func() }{
		"Ctrl+Y":       {func() { u.chord("Z") }, func() { u.chord("Y") }},
		"Ctrl+Shift+Z": {func() { u.chord("Z") }, func() { u.chord("Shift", "Z") }},
		"buttons":      {func() { u.click(1010, 690) }, func() { u.click(1048, 690) }},
		"gamepad":      {byPad(panel.UndoRow), byPad(panel.RedoRow)},
	} {
		u.typeIn(speed, "7")
		u.typeIn(speed, "8")
		way.undo()
		u.wantSpeeds(name+": after an undo", 7)
		way.redo()
		u.wantSpeeds(name+": after a redo", 8)
		way.undo()
		way.undo()
		u.wantSpeeds(name+": after two", 5)
		if u.Editor.CanUndo() || u.Editor.Blind != nil || u.session().Behind() {
			t.Errorf("%s: a step is left, or the letters did what they do without Control", name)
		}
	}
}

func TestADragIsOneStep(t *testing.T) {
	u := open(t, "playground")
	y := u.searchFor("walk.sprint_speed")
	for range 2 {
		u.drag(image.Pt(1150, y), image.Pt(1160, y), image.Pt(1170, y), image.Pt(1180, y))
	}
	steps := 0
	for ; u.Editor.CanUndo(); steps++ {
		u.chord("Z")
	}
	if steps != 2 || len(u.Editor.Edited()) > 0 {
		t.Errorf("two drags were %d steps, which left %d edits", steps, len(u.Editor.Edited()))
	}
}

func TestUndoGoesBackToThePageOfTheEdit(t *testing.T) {
	u := open(t, "crouch")
	u.choose(1)
	u.typeIn(speed, "7")
	u.press("1")
	u.chord("Z")
	if u.lab().Name != "crouch" || u.speeds()[1] == 7 {
		t.Errorf("in %s, with the speeds %v", u.lab().Name, u.speeds())
	}
}

func TestSteppingToAPresetAndBackKeepsTheTuning(t *testing.T) {
	u := open(t, "playground")
	u.typeIn(speed, "7.25")
	u.pressOn(tool("Preset"), "Right")
	if u.speeds()[0] == 7.25 {
		t.Error("the preset has changed nothing")
	}
	u.typeIn(speed, "3.5")
	u.pressOn(tool("Preset"), "Left")
	u.wantSpeeds("back at none", 7.25)
	u.pressOn(tool("Preset"), "Right")
	u.wantSpeeds("at the preset again", 3.5)
}

func TestOnePanesTuningOutlivesTabsAndOtherPages(t *testing.T) {
	u := open(t, "tick")
	u.choose(1)
	u.typeIn(speed, "7")
	u.Screen.Draw(testScreen, 1)
	pageTabs := u.Screen.Grid.Cards[0].Meters.Max.Y + 18
	for what, leave := range map[string]func(){
		"the lab's tab":  func() { u.click(105, 22) },
		"the page's tab": func() { u.click(60, pageTabs) },
		"another page":   func() { u.press("N", "1") },
		"another lab":    func() { u.press("3", "1") },
	} {
		before := u.session()
		leave()
		if u.session() == before {
			t.Errorf("%s was missed", what)
		}
		u.wantSpeeds("after "+what, 5, 7, 5)
	}
}

func TestResetAllInOnePaneKeepsWhatIsCarried(t *testing.T) {
	u := open(t, "tick")
	u.typeIn(speed, "7")
	u.choose(1)
	u.enter(panel.Row{Kind: panel.ResetRow})
	u.wantSpeeds("after the reset", 7, 5, 7)
	u.Editor.Open(u.Editor.Workspace().LabWith("playground"), 0)
	u.wantSpeeds("in another lab", 7)
}

func TestResetAllOnAClientDoesNotSplitItFromItsServer(t *testing.T) {
	u := open(t, "lag")
	u.typeIn(speed, "7")
	u.choose(0)
	u.enter(panel.Row{Kind: panel.ResetRow})
	u.hold(60, input.Raw{})
	if speeds := slices.Compact(u.speeds()); len(speeds) != 1 {
		t.Errorf("the speeds are %v", u.speeds())
	}
}

func TestAnOutcomeTypedInThePastIsWhatPlays(t *testing.T) {
	u := open(t, "playground")
	u.hold(120, input.Raw{Keys: []string{"D"}})
	u.typeIn(speed, "8")
	u.hold(30, input.Raw{Keys: []string{"A"}})
	u.hold(60, input.Raw{Keys: []string{"Z"}})
	u.typeIn(outcomeRow(outcome.JumpDistance), "6")
	testbed.Near(t, "the preview's jump", u.lead().Outcomes().Values[outcome.JumpDistance], 6, 0.06)

	u.press("F3")
	saved := u.savedLab(config.Sources{})
	page := saved.Page()
	settings := saved.Settings(0)
	for _, event := range page.Events {
		event.Set.Apply(&settings)
	}
	testbed.Near(t, "the saved scenario's jump", outcome.Measure(settings).Values[outcome.JumpDistance], 6, 0.06)

	u.press("P")
	u.hold(200, input.Raw{})
	testbed.Near(t, "the jump in play", outcome.Measure(*u.lead().Settings()).Values[outcome.JumpDistance], 6, 0.06)
}

func TestTheInspectorRefusesWhatALinkWould(t *testing.T) {
	u := open(t, "playground")
	u.typeIn(field("body.radius"), "1")
	if err := u.Screen.TypingError(); err == nil || u.link() != "lab=playground" {
		t.Errorf("the link is %s, and the error %v", u.link(), err)
	}
}
