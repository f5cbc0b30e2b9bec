package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/input"
)

const twoTunings = `# My own notes.
[[page]]
level = "track"
caption = "Which is better?"

[[page.pane]]
title = "Inherits" # from config.toml

[[page.pane]]
title = "Own"
set.walk.speed = 9
`

func openTwoTunings(t *testing.T) (u user, path string) {
	path = filepath.Join(t.TempDir(), "mine.toml")
	u.t = t
	u.write(path, twoTunings)
	u.write(filepath.Join(filepath.Dir(path), "config.toml"), "walk.speed = 4")
	return openFile(t, path), path
}

func TestSaveGivesEachPaneItsOwnTuningBack(t *testing.T) {
	u, path := openTwoTunings(t)
	u.choose(0)
	u.typeIn(speed, "3")
	u.choose(1)
	u.typeIn(speed, "11")
	u.enter(tool("Add a copy"))
	u.typeIn(tool("Rename"), `A "third"`)
	u.typeIn(speed, "12")
	u.chord("S")
	if u.Editor.Unsaved() || len(u.Editor.Edited()) > 0 {
		t.Errorf("something still shows as changed: %s", u.Editor.Notice.Text)
	}
	again := openFile(t, path)
	again.wantSpeeds("read again", 3, 11, 12)
	text, _ := os.ReadFile(path)
	if again.Editor.Title(0) != "Inherits" || again.Editor.Title(2) != `A "third"` || strings.Count(string(text), "#") != 2 {
		t.Errorf("the file is\n%s", text)
	}
	for u.Editor.CanUndo() {
		u.chord("Z")
	}
	u.wantSpeeds("with everything undone", 4, 9)
}

func TestSaveLeavesALabThatChangedOnDisk(t *testing.T) {
	u, path := openTwoTunings(t)
	u.choose(1)
	u.typeIn(speed, "11")
	u.write(path, twoTunings+"# A later thought.\n")
	u.chord("S")
	if text, _ := os.ReadFile(path); !u.Editor.Notice.Failed || !strings.HasSuffix(string(text), "thought.\n") {
		t.Errorf("%s\n%s", u.Editor.Notice.Text, text)
	}
	u.wantSpeeds("after the refusal", 4, 11)
}

func TestAComparisonOnAMeshOpensOnAnotherMachine(t *testing.T) {
	u, dir := watching(t)
	mesh := filepath.Join(dir, "floor.obj")
	u.write(mesh, square)
	u.Editor.Drop(mesh)
	u.until("the mesh", func() bool { return u.lab().Name == mesh })
	u.enter(tool("Add a copy"))
	u.typeIn(speed, "7")
	u.typeIn(tool("Rename"), "速い")
	u.typeIn(tool("Write a caption"), "B is quicker. {pause} pauses.")
	u.enter(tool("Save a copy"))
	if err := os.Remove(mesh); err != nil {
		t.Fatal(err)
	}

	theirs := config.Sources{File: config.Layer{{Field: speed.Field, Value: config.Value{Number: 2}}}}
	colleague := openWorkspace(t, u.savedLab(theirs))
	colleague.wantSpeeds("for a colleague", 5, 7)
	if colleague.Editor.Title(1) != "速い" || colleague.Editor.Caption() != u.Editor.Caption() {
		t.Errorf("the title is %q, and the caption %q", colleague.Editor.Title(1), colleague.Editor.Caption())
	}
	if _, onGround := colleague.lead().Frame().Player.State.Ground(); !onGround {
		t.Error("the floor did not come")
	}
}

func TestAGivenTitleStaysAndGoesIntoRecordings(t *testing.T) {
	u, _ := openTwoTunings(t)
	u.choose(1)
	u.typeIn(field("jump.height"), "2")
	u.press("T")
	u.hold(30, input.Raw{})
	u.press("F2")
	recorded := u.savedLab(config.Sources{})
	if u.Editor.Title(1) != "Own" || recorded.Title(1) != "Own" || u.Editor.Caption() != "Which is better?" {
		t.Errorf("the title is %q, recorded as %q", u.Editor.Title(1), recorded.Title(1))
	}
}

func TestACopyPlaysOnInStepAndARemovedPaneComesBack(t *testing.T) {
	u := open(t, "playground")
	u.hold(60, input.Raw{Keys: []string{"D"}})
	u.enter(tool("Add a copy"))
	u.hold(60, input.Raw{Keys: []string{"D", "Space"}})
	panes := u.session().Panes
	if a, b := panes[0].Frame().Player.State.Feet(), panes[1].Frame().Player.State.Feet(); a != b {
		t.Errorf("the pane is at %v, and its copy at %v", a, b)
	}
	u.typeIn(speed, "7")
	u.enter(tool("Remove"))
	u.wantSpeeds("after the removal", 5)
	u.chord("Z")
	u.wantSpeeds("after its undoing", 5, 7)
}

func TestACopyOfAScriptedPaneFollowsTheScript(t *testing.T) {
	u := open(t, "playground")
	u.hold(100, input.Raw{})
	u.enter(tool("Add a copy"))
	u.hold(400, input.Raw{})
	panes := u.session().Panes
	if a, b := panes[0].Frame().Player.State.Feet(), panes[1].Frame().Player.State.Feet(); a != b || !u.session().Scripted {
		t.Errorf("the pane is at %v, and its copy at %v", a, b)
	}
	u.typeIn(speed, "7")
	if a, b := u.Editor.Title(0), u.Editor.Title(1); !strings.HasSuffix(a, "peed 5 m/s") || !strings.HasSuffix(b, "peed 7 m/s") {
		t.Errorf("the titles are %q and %q", a, b)
	}
}

func TestEachPaneExportsItsOwnFeel(t *testing.T) {
	u, _ := openTwoTunings(t)
	u.choose(1)
	u.typeIn(speed, "7.75")
	for _, button := range []string{"Settings", "Godot script", "Unreal script", "Unity script"} {
		u.enter(tool(button))
		text, err := os.ReadFile(u.savedPath())
		if err != nil || !strings.Contains(string(text), "7.75") && !strings.Contains(string(text), "775") {
			t.Errorf("%s: %v: %s", button, err, u.Editor.Notice.Text)
		}
	}
}

func TestCaptionsFollowThePanesAndPanesThatDifferedStillDo(t *testing.T) {
	for _, name := range []string{"tick", "crouch"} {
		u := open(t, name)
		for page := range u.lab().Pages {
			for _, key := range []string{"T", "I"} {
				u.Editor.Open(u.lab(), page)
				before, caption := *u.Editor.Workspace(), u.Editor.Caption()
				u.press(key)
				after, panes := u.Editor.Workspace(), len(u.session().Panes)
				if panes > 1 && u.Editor.CanUndo() && u.Editor.Caption() == caption {
					t.Errorf("%s, page %d: after %s the caption is still %q", name, page+1, key, caption)
				}
				for a := range panes {
					for b := range a {
						if before.Title(a) != before.Title(b) && after.Title(a) == after.Title(b) {
							t.Errorf("%s, page %d: after %s two panes are %q", name, page+1, key, after.Title(a))
						}
					}
				}
				u.chord("Z")
			}
		}
	}
}

func TestComparisonPictureMakesRoomForWhatDiffers(t *testing.T) {
	u := open(t, "playground")
	u.press("V", "V")
	u.picture("comparison")
	alone := u.Views[0].Place
	u.enter(tool("Add a copy"))
	u.typeIn(outcomeRow(outcome.JumpHeight), "2")
	u.typeIn(tool("Rename"), "Higher")
	u.typeIn(tool("Write a caption"), "Does the higher jump feel better on the stairs?")
	u.press("R")
	u.hold(200, input.Raw{})
	u.picture("comparison")
	if beside := u.Views[0].Place; beside.Dy() >= alone.Dy() {
		t.Errorf("the view was %v, and is %v with the table", alone, beside)
	}
}
