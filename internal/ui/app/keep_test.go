package app

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
)

// start opens a lab as the program does, with the work that a shelf has.
func start(t *testing.T, name string, shelf editor.FileShelf) user {
	u := open(t, name)
	u.Editor.Keep(shelf)
	return u
}

func newShelf(t *testing.T) editor.FileShelf {
	return editor.FileShelf(filepath.Join(t.TempDir(), "footfall", "workspace.json"))
}

func TestWorkIsThereAfterTheProgramIsKilled(t *testing.T) {
	shelf := newShelf(t)
	u := start(t, "tick", shelf)
	u.pressOn(tool("Preset"), "Right")
	u.typeIn(speed, "6")
	u.typeIn(field("tick.rate"), "50")
	u.press("V")
	u.choose(1)
	u.typeIn(speed, "7")
	u.typeIn(tool("Rename"), "Mine")
	u.enter(tool("Add a copy"))
	u.choose(workspace.AllPanes)

	again := start(t, "tick", shelf) // with no Close
	again.wantSpeeds("after the start", 6, 7, 6, 7)
	if again.link() != u.link() || again.Editor.PresetName() != u.Editor.PresetName() || !again.Editor.Unsaved() {
		t.Errorf("%s under %s came back as %s under %s", u.link(), u.Editor.PresetName(), again.link(), again.Editor.PresetName())
	}
	again.Editor.Open(again.Editor.Workspace().LabWith("playground"), 0)
	if s := again.lead().Settings(); s.Walk.Speed != 6 || s.Tick.Rate != 50 {
		t.Errorf("another lab has the speed %v at %v ticks a second", s.Walk.Speed, s.Tick.Rate)
	}
}

func TestWorkIsThereAfterACrashInADrag(t *testing.T) {
	shelf := newShelf(t)
	u := start(t, "playground", shelf)
	y := u.searchFor("walk.sprint_speed")
	u.Screen.Draw(testScreen, 1)
	u.hold(2, input.Raw{Cursor: image.Pt(1180, y), Mouse: [2]bool{true}})
	if u.Guard(func() { panic("a bug") }) == nil || len(u.Editor.Edited()) != 1 {
		t.Fatal("there was no crash, or no edit")
	}
	if again := start(t, "playground", shelf); again.link() != u.link() {
		t.Errorf("%s came back as %s", u.link(), again.link())
	}
}

func TestTwoWindowsEachKeepTheirWork(t *testing.T) {
	shelf := newShelf(t)
	one, other := start(t, "tick", shelf), start(t, "playground", shelf)
	one.choose(0)
	one.typeIn(speed, "7")
	other.typeIn(field("jump.height"), "2")
	both := start(t, "tick", shelf)
	both.wantSpeeds("after both", 7, 5, 5)
	testbed.Near(t, "the height", both.lead().Settings().Jump.Height, 2, 0)
}

func TestADamagedAutosaveIsSetAsideAndNeverOverwritten(t *testing.T) {
	shelf := newShelf(t)
	start(t, "playground", shelf).typeIn(speed, "7")
	sound, err := os.ReadFile(string(shelf))
	if err != nil {
		t.Fatal(err)
	}
	for _, damaged := range []string{
		"",
		string(sound[:len(sound)/2]),
		"\x00\x00\x00",
		"[]",
		"null",
		strings.Replace(string(sound), `"format": 1`, `"format": 99`, 1),
		strings.ReplaceAll(string(sound), "walk.speed", "walk.sped"),
		strings.Replace(string(sound), `"7"`, `"-7"`, 1),
		`{"format": 1, "pages": [{"lab": "tick", "panes": []}]}`,
	} {
		if err := os.WriteFile(string(shelf), []byte(damaged), 0o600); err != nil {
			t.Fatal(err)
		}
		u := start(t, "playground", shelf)
		_, aside, _ := strings.Cut(u.Editor.Notice.Text, "set aside as ")
		u.typeIn(speed, "8")
		if kept, err := os.ReadFile(aside); err != nil || string(kept) != damaged {
			t.Errorf("%q was set aside as %q: %v", damaged, kept, err)
		}
		start(t, "playground", shelf).wantSpeeds("after new work", 8)
	}
}

func TestAChangeToTheSettingsFileSinceWinsOverAKeptEdit(t *testing.T) {
	shelf := newShelf(t)
	u := start(t, "playground", shelf)
	u.typeIn(speed, "7")
	u.typeIn(field("jump.height"), "2")
	u.write(u.settingsPath(), "walk.speed = 4")
	sources, err := config.Load(u.settingsPath(), nil)
	if err != nil {
		t.Fatal(err)
	}
	again := openWith(t, "playground", sources)
	again.Editor.Keep(shelf)
	again.wantSpeeds("after the file's change", 4)
	testbed.Near(t, "the height", again.lead().Settings().Jump.Height, 2, 0)
}
