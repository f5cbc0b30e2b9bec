package app

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/editor"
)

// storeInTemp sends what the user exports to a folder of the test's.
func (u user) storeInTemp() {
	dir := u.t.TempDir()
	u.Editor.Store = func(name, extension string, data []byte) (string, error) {
		return editor.StoreIn(dir, name, extension, data)
	}
}

func TestDroppedSettingsAreOneEditOfTheChosenPanes(t *testing.T) {
	u, path := open(t, "tick"), filepath.Join(t.TempDir(), "quick.toml")
	before := u.link()
	u.write(path, "[walk]\nspeed = 7\n[jump]\nheight = 2\n")
	u.choose(1)
	u.Editor.Drop(path)
	u.wantSpeeds("with B chosen", 5, 7, 5)
	u.chord("Z")
	if u.link() != before {
		t.Errorf("one Undo left %s", u.link())
	}
	u.choose(workspace.AllPanes)
	u.Editor.Drop(path)
	u.wantSpeeds("with all chosen", 7, 7, 7)

	u.write(path, "walk.speed = 4\nwalk.sped = 3\n")
	u.Editor.Drop(path)
	if !strings.Contains(u.Editor.Notice.Text, "quick.toml:2") {
		t.Errorf("a mistake gave %q", u.Editor.Notice.Text)
	}
	u.wantSpeeds("after a mistake", 7, 7, 7)
}

func TestAPanesExportMakesAnotherPaneTheSame(t *testing.T) {
	u := open(t, "tick")
	u.storeInTemp()
	u.choose(0)
	u.typeIn(speed, "7")
	u.enter(tool("Settings"))
	exported := u.savedPath()
	u.choose(1)
	u.typeIn(field("dash.speed"), "11")
	u.Editor.Drop(exported)
	if w := u.Editor.Workspace(); w.Settings(0) != w.Settings(1) {
		t.Errorf("the panes differ in %s", u.link())
	}
}

func TestAWholeSettingsFileLeavesWhatThePageCompares(t *testing.T) {
	u, path := open(t, "tick"), filepath.Join(t.TempDir(), "config.toml")
	settings := config.Defaults()
	settings.Walk.Speed = 7
	u.write(path, config.Print(&settings, "."))
	compared := u.Editor.Workspace().Differing()
	u.Editor.Drop(path)
	u.wantSpeeds("after the drop", 7, 7, 7)
	if now := u.Editor.Workspace().Differing(); !slices.Equal(now, compared) {
		t.Errorf("the panes differed in %d settings, and now in %d", len(compared), len(now))
	}
}

func TestADroppedFolderOpensTheFileThatNamesTheRest(t *testing.T) {
	u, dir := open(t, "playground"), t.TempDir()
	for name, text := range map[string]string{
		".old/lab.toml": "[[page]]\n",
		"Cargo.toml":    "[package]\nname = 'game'\n",
		"README.md":     "A yard.",
		"art/floor.obj": square,
		"base.toml":     "[[solid]]\nshape = 'mesh'\nfile = 'art/floor.obj'\n",
		"config.toml":   "walk.speed = 7",
		"yard.toml":     "level = 'base.toml'\n",
	} {
		u.write(filepath.Join(dir, name), text)
	}
	u.Editor.Drop(dir)
	u.until("a file", func() bool { return !u.lab().IsBuiltIn() || u.Editor.Files.Mistakes() != nil })
	if u.lab().Name != filepath.Join(dir, "yard.toml") {
		t.Errorf("%s is open, with %v", u.lab().Name, u.Editor.Files.Mistakes())
	}
}

type fullShelf struct{ editor.FileShelf }

func (fullShelf) Write([]byte) error { return errors.New("no room") }

func TestAFullShelfSaysSoOnce(t *testing.T) {
	u := open(t, "playground")
	u.Editor.Keep(fullShelf{newShelf(t)})
	for _, edit := range []struct {
		speed string
		told  bool
	}{{"6", true}, {"7", false}} {
		u.Editor.Notice = editor.Notice{}
		u.typeIn(speed, edit.speed)
		if strings.Contains(u.Editor.Notice.Text, "no room") != edit.told {
			t.Errorf("after the speed %s, the notice is %q", edit.speed, u.Editor.Notice.Text)
		}
	}
}
