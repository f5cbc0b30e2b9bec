package app

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/panel"
)

// compareSpeeds adds a pane that walks at 7 m/s.
func (u user) compareSpeeds() {
	u.Editor.AddPane(0)
	u.typeIn(speed, "7")
}

func (u user) wantFile(when, name string) {
	u.t.Helper()
	if got := filepath.Base(u.lab().Name); got != name {
		u.t.Errorf("%s, %s is open, want %s. The notice is %q", when, got, name, u.Editor.Notice.Text)
	}
}

func TestEditsAreUndoneAndRedoneAfterSaveMovesThemToANewLab(t *testing.T) {
	u, _ := openRoom(t, room)
	u.drag(u.onScreen(4, 0, 0), u.onScreen(3, 1, 0))
	u.compareSpeeds()
	u.chord("S")
	u.chord("Z")
	u.wantFile("after an undo", "room.toml")
	u.wantSpeeds("after an undo", 5, 5)
	u.chord("Z")
	u.chord("Z")
	u.wantSpeeds("after three", 5)
	u.wantSolid("after three", 1, geom.V(3, -0.5, -1), geom.V(5, 0.5, 1))
	for range 3 {
		u.chord("Y")
	}
	u.wantSpeeds("after redoing them", 5, 7)
	u.wantSolid("after redoing them", 1, geom.V(2, 0.5, -1), geom.V(4, 1.5, 1))
	if edits := u.Editor.Workspace().LevelEdits(); len(edits) > 0 {
		t.Errorf("the level is as it was saved, but has the edits %v", edits)
	}
}

func TestRedoBringsBackABuiltInPagesEditThatWasSaved(t *testing.T) {
	u := open(t, "tick")
	u.choose(1)
	u.typeIn(speed, "7")
	u.chord("S")
	u.chord("Z")
	u.wantSpeeds("after an undo", 5, 5, 5)
	u.chord("Y")
	u.wantSpeeds("after a redo", 5, 7, 5)
}

func TestUndoReopensAFileThatGaveUpItsTab(t *testing.T) {
	u, _ := openRoom(t, room)
	u.drag(u.onScreen(4, 0, 0), u.onScreen(3, 1, 0))
	u.press("1", "T")
	u.chord("S")
	if notice := u.Editor.Notice.Text; !strings.Contains(notice, "unsaved changes in room.toml") {
		t.Errorf("the notice is %q", notice)
	}
	u.chord("Z")
	u.chord("Z")
	u.wantFile("after two undos", "room.toml")
	u.wantSolid("after two undos", 1, geom.V(3, -0.5, -1), geom.V(5, 0.5, 1))
	u.chord("Y")
	u.wantSolid("after a redo", 1, geom.V(2, 0.5, -1), geom.V(4, 1.5, 1))
}

func TestSaveTakesWhatIsBeingTyped(t *testing.T) {
	u := open(t, "playground")
	u.enter(speed)
	u.typeText("7.5")
	u.chord("S")
	if text, _ := os.ReadFile(u.settingsPath()); !strings.Contains(string(text), "speed = 7.5") {
		t.Errorf("the file is %q", text)
	}
}

func TestHoldingTheKeysCopiesAndSavesOnce(t *testing.T) {
	u, _ := openRoom(t, room)
	u.drag(u.onScreen(4, 0, 0))
	for _, letter := range []string{"D", "S"} {
		u.hold(1, input.Raw{Keys: []string{"Control"}})
		u.hold(60, input.Raw{Keys: []string{"Control", letter}})
		u.hold(1, input.Raw{})
	}
	if solids := len(u.session().Page().Level.Solids); solids != 3 || !strings.HasPrefix(u.Editor.Notice.Text, "Saved") {
		t.Errorf("there are %d solids, and the notice is %q", solids, u.Editor.Notice.Text)
	}
}

func TestAKeysArrowMarksAChangeAndPutsItBack(t *testing.T) {
	u, _ := openRoom(t, room)
	u.drag(u.onScreen(4, 0, 0), u.onScreen(3, 1, 0))
	if changed := u.Editor.Selection().Changed; !slices.Equal(changed, []string{"at"}) {
		t.Errorf("the changed keys are %v", changed)
	}
	u.enter(panel.Row{Kind: panel.ChangedRow})
	u.click(1001, 145) // the arrow of the only row that is left
	u.wantSolid("after the reset", 1, geom.V(3, -0.5, -1), geom.V(5, 0.5, 1))
	if u.Editor.Unsaved() {
		t.Error("the level is as it was saved, but Save has a dot")
	}
}

func TestWhatIsPickedStaysPickedThroughASave(t *testing.T) {
	var u user
	for what, edit := range map[string]func(){
		"a moved solid": func() { u.drag(u.onScreen(4, 0, 0), u.onScreen(3, 1, 0)) },
		"a new one":     func() { u.add(editor.Palette[0]) },
		"a new zone":    func() { u.add(editor.Palette[9]) },
	} {
		u, _ = openRoom(t, room)
		edit()
		picked := u.Editor.Selection().Box
		u.chord("S")
		if now := u.Editor.Selection(); now == nil || now.Box != picked || len(now.Changed) > 0 {
			t.Errorf("%s: the selection is %+v", what, now)
		}
	}
}

func TestASavedComparisonOpensWithItsTableAndACaption(t *testing.T) {
	u, _ := openRoom(t, room)
	u.press("O")
	u.compareSpeeds()
	u.chord("S")
	theirs := openWorkspace(t, u.savedLab(config.Sources{}))
	if caption := theirs.Editor.Caption(); !strings.Contains(caption, "5 m/s") || !strings.Contains(caption, "7 m/s") {
		t.Errorf("the caption is %q", caption)
	}
	picture := func() image.Rectangle {
		theirs.Screen.Draw(testScreen, 1)
		return theirs.Screen.Grid.Cards[0].Picture
	}
	opened := picture()
	theirs.enter(tool("What differs"))
	if toggled := picture(); toggled.Dy() <= opened.Dy() {
		t.Errorf("the pane went from %v to %v, so there was no table to put away", opened, toggled)
	}
}

func TestAChangeToAllPanesOfASavedLabIsWrittenOnce(t *testing.T) {
	u, _ := openRoom(t, room)
	u.compareSpeeds()
	u.chord("S")
	title := u.Editor.Title(1)
	u.choose(workspace.AllPanes)
	u.typeIn(field("jump.height"), "2")
	u.chord("S")
	text, _ := os.ReadFile(u.savedPath())
	if strings.Count(string(text), "\njump.height = ") != 1 || !strings.Contains(string(text), "\njump.height = 2\n") {
		t.Errorf("%s\n%s", u.Editor.Notice.Text, text)
	}
	if now := u.Editor.Title(1); now != title {
		t.Errorf("the title went from %q to %q", title, now)
	}
}

func TestAnEditThatTheFileHasTooIsNotMarked(t *testing.T) {
	u, _ := watching(t)
	u.typeIn(speed, "7")
	u.write(u.settingsPath(), "walk.speed = 7\njump.height = 2")
	u.until("the reload", func() bool { return u.lead().Settings().Jump.Height == 2 })
	u.chord("Z")
	if edited := u.Editor.Edited(); len(edited) != 1 || edited[0].Key != "jump.height" {
		t.Errorf("%d settings are marked", len(edited))
	}
}

func TestANewPieceStandsAsTheCharacterDoes(t *testing.T) {
	u, _ := openRoom(t, `set.gravity.direction = [0.6, -0.8, 0]
solid = [{ shape = "box", at = [0.3, -0.4, 0], size = [40, 1, 4], rotate = [0, 0, 36.87] }]`)
	u.hold(20, input.Raw{})
	u.click(33, 61) // a box, 1 m tall
	up, feet := geom.V(-0.6, 0.8, 0), u.lead().Stage.Player.Pose.Feet
	box := u.Editor.Selection().Box.Place
	if top := box.Rotation.Apply(geom.Vec{Y: 1}); top.Dist(up) > 0.01 {
		t.Errorf("its top faces %v, want %v", top, up)
	}
	testbed.Near(t, "the height of its centre", box.At.Sub(feet).Dot(up), 0.5, 0.02)
}

func TestOneOpensTheFirstLabAndZeroTheUsersFile(t *testing.T) {
	u, _ := openRoom(t, room)
	u.press("1")
	u.wantFile("after 1", "tick")
	u.press("0")
	u.wantFile("after 0", "room.toml")
}
