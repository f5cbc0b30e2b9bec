package app

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
)

// keepsHistory reports whether the panes can go back to their start once something has been done and time has moved on.
func (u user) keepsHistory(do func()) bool {
	u.hold(10, input.Raw{})
	first := u.lead().History
	do()
	u.hold(2, input.Raw{})
	from, _ := u.session().Span()
	return from == 0 && u.lead().History == first
}

func (u user) save() { u.chord("S") }

func TestSavingAComparisonKeepsTheHistory(t *testing.T) {
	for _, name := range lab.Names {
		u := open(t, name)
		if u.session().Page().Capture != nil {
			continue
		}
		for _, title := range []string{"In a new lab", "In that lab"} {
			if err := u.Editor.Rename(0, title); err != nil {
				t.Fatal(err)
			}
			if !u.keepsHistory(u.save) || u.lab().IsBuiltIn() {
				t.Errorf("%s: the history is lost after %q", name, u.Editor.Notice.Text)
			}
		}
	}
}

func TestSavingAComparisonOnAMeshOrAMapKeepsTheHistory(t *testing.T) {
	const tiles = `<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16"><objectgroup name="solid">
<object x="0" y="16" width="160" height="16"/><object x="160" y="16"><polygon points="0,0 50,-20 50,0"/></object></objectgroup></map>`
	for name, text := range map[string]string{"floor.obj": square, "floor.tmx": tiles} {
		path := filepath.Join(t.TempDir(), name)
		user{t: t}.write(path, text)
		user{t: t}.write(filepath.Join(filepath.Dir(path), "config.toml"), "format = 1")
		u := openFile(t, path)
		u.compareSpeeds()
		if !u.keepsHistory(u.save) || !u.Editor.Workspace().HasOwnLabFile() {
			t.Errorf("%s: the history is lost after %q", name, u.Editor.Notice.Text)
		}
	}
}

func TestSavingALevelKeepsTheHistorySinceItsLastEdit(t *testing.T) {
	own, _ := openRoom(t, room)
	builtIn := open(t, "tick")
	builtIn.press("O")
	for _, u := range []user{own, builtIn} {
		u.add(editor.Palette[0])
		u.hold(10, input.Raw{})
		since := u.lead().History
		u.save()
		u.hold(2, input.Raw{})
		if u.lead().History != since || u.Editor.Unsaved() || u.session().Scripted {
			t.Errorf("the history is lost, or the level is not in play, after %q", u.Editor.Notice.Text)
		}
	}
}

func TestSavingALevelThatIsOnlyBeingTriedKeepsTheHistory(t *testing.T) {
	u := open(t, "tick")
	u.hold(30, input.Raw{})
	u.session().Clock.Paused = true
	first := u.lead().History
	u.press("O")
	u.add(editor.Palette[0])
	u.save()
	if u.lead().History != first || !u.lead().TriesLevel() || u.session().Scripted {
		t.Errorf("the history is lost, or the level is not being tried, after %q", u.Editor.Notice.Text)
	}
	u.session().Clock.Paused = false
	u.hold(2, input.Raw{})
	if u.lead().Script().Level != u.session().Page().Level {
		t.Error("the saved level is not in play once time goes on")
	}
}

func TestASaveEndsTheScriptEvenIfTheTriedLevelIsTakenBack(t *testing.T) {
	u := open(t, "tick")
	u.hold(30, input.Raw{})
	u.session().Clock.Paused = true
	u.press("O")
	u.add(editor.Palette[0])
	u.save()
	u.press("Delete", "O")
	u.session().Clock.Paused = false
	from := u.feet()
	u.watch(2)
	testbed.Near(t, "the way that it went with no key held", u.feet().Dist(from), 0, 0.5)
}

func TestAReloadKeepsTheHistoryWhileThatHolds(t *testing.T) {
	const script = "seconds = 60\ninput = [{ at = 50, jump = true }]\nevent = [{ at = 55, set.jump.height = 2 }]\n"
	for _, c := range []struct {
		before, after string
		kept          bool
	}{
		{room, "# A comment.\n" + room, true},
		{room, room + `color = "#ff0000"`, true},
		{room, strings.Replace(room, "[set]", "[set]\nwalk.speed = 7", 1), true},
		{room, strings.Replace(room, "[4, 0, 0]", "[5, 0, 0]", 1), false},
		{script + room, "# A comment.\n" + script + room, true},
		{script + room, strings.Replace(script, "50", "0.1", 1) + room, false},
		{script + room, script + strings.Replace(room, "[set]", "[set]\nwalk.speed = 7", 1), false},
	} {
		u, path := openRoom(t, c.before)
		u.Editor.Watch(func() (config.Sources, error) { return config.Load(u.settingsPath(), nil) })
		read := u.lab()
		kept := u.keepsHistory(func() {
			u.write(path, c.after)
			u.until("the reload", func() bool { return u.lab() != read })
		})
		if kept != c.kept || u.lead().Scenery().Level() != u.session().Page().Level {
			t.Errorf("the history is kept: %v, want %v, with the new level drawn, for\n%s", kept, c.kept, c.after)
		}
		_ = u.Editor.Close()
	}
}

func TestSavingChangesNoTitle(t *testing.T) {
	u := open(t, "playground")
	u.enter(tool("Add a copy"))
	for range 3 { // the first goes in a new lab, and the others amend that
		u.pressOn(tool("Preset"), "Right")
		before := []string{u.Editor.Title(0), u.Editor.Title(1)}
		tuned := u.Editor.Workspace().Settings(1)
		u.save()
		u.wantTitles("after a save", before...)
		opened := u.savedLab(config.Sources{})
		openWorkspace(t, opened).wantTitles("on another machine", before...)
		if opened.Settings(1).Settings != tuned.Settings {
			t.Errorf("%s was saved with other settings", before[1])
		}
	}
	if title := u.lab().Title; title != "My Playground" {
		t.Errorf("the saved lab's tab says %q", title)
	}
}

func TestABlindTestLeavesTheChosenPaneChosen(t *testing.T) {
	u := open(t, "tick")
	u.choose(1)
	u.Editor.ToggleBlindTest()
	started := u.Editor.Blind != nil
	u.Editor.ToggleBlindTest()
	if !started || u.Editor.Scope() != 1 {
		t.Errorf("the test started: %v, and the scope is then %v", started, u.Editor.Scope())
	}
}

func TestAPresetFromTheFileIsNamedAndSteppedBackTo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lab.toml")
	user{t: t}.write(filepath.Join(filepath.Dir(path), "config.toml"), "format = 1")
	user{t: t}.write(path, "[[page]]\nlevel = 'playground'\n[[page.pane]]\npreset = 'floaty'\nset.jump.height = 7")
	u := openFile(t, path)
	for _, step := range []struct{ key, want string }{{"Right", "heavy"}, {"Left", "floaty"}, {"Left", "tight"}, {"Right", "floaty"}} {
		u.pressOn(tool("Preset"), step.key)
		isAsWritten := u.Editor.Workspace().Settings(0).Jump.Height == 7
		if name := u.Editor.PresetName(); name != step.want || isAsWritten != (name == "floaty") {
			t.Errorf("the preset is %s, want %s; the jump is as the file has it: %v", name, step.want, isAsWritten)
		}
	}
}
