package app

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/input"
)

// write saves a file as many editors do: beside it, and then over it.
func (u user) write(path, text string) {
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = os.WriteFile(path+"~", []byte(text), 0o600)
	}
	if err != nil || os.Rename(path+"~", path) != nil {
		u.t.Fatal(err)
	}
}

// until plays on while the watcher and the loader work.
func (u user) until(what string, done func() bool) {
	u.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(5 * time.Millisecond) {
		u.hold(1, input.Raw{})
		if time.Now().After(deadline) {
			u.t.Fatalf("never saw %s; the notice is %q, and the mistakes %v", what, u.Editor.Notice.Text, u.Editor.Files.Mistakes())
		}
	}
	u.Draw(image.Pt(320, 180), 1)
}

func watching(t *testing.T) (u user, dir string) {
	u = open(t, "playground")
	u.Editor.Watch(func() (config.Sources, error) { return config.Load(u.settingsPath(), nil) })
	t.Cleanup(func() { _ = u.Editor.Close() })
	return u, filepath.Dir(u.settingsPath())
}

const square = "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3 4\n"

func TestADroppedLevelAndItsMeshReloadRoundTheCharacter(t *testing.T) {
	u, dir := watching(t)
	level := filepath.Join(dir, "yard.toml")
	mesh := filepath.Join(dir, "art", "floor.obj")
	floor := "[[solid]]\nshape = 'mesh'\nfile = 'art/floor.obj'\n"
	feet := func() [3]float64 { return u.lead().Frame().Player.State.Feet().Array() }
	u.write(level, floor)
	u.Editor.Drop(level)
	u.until("the missing mesh", func() bool { return u.Editor.Files.Mistakes() != nil && u.lab().Name == "playground" })
	u.write(mesh, square)
	u.until("the level", func() bool { return u.lab().Name == level && u.Editor.Files.Mistakes() == nil })
	u.hold(60, input.Raw{Keys: []string{"D"}})
	u.hold(30, input.Raw{})
	stood := feet()

	u.write(mesh, strings.ReplaceAll(square, " 0 ", " -2 "))
	u.until("the floor drop", func() bool { return feet()[1] < -1.99 })
	if feet()[0] != stood[0] || stood[0] < 4 {
		t.Errorf("it stood at %v, and fell to %v", stood, feet())
	}
	u.write(level, floor+"[[solid]]\nshape = 'bo")
	u.until("the mistake", func() bool { return u.Editor.Files.Mistakes() != nil })
	u.hold(600, input.Raw{})
	if !strings.Contains(u.Editor.Files.Mistakes().Error(), "yard.toml:5") || feet()[0] != stood[0] {
		t.Errorf("at %v, with %v", feet(), u.Editor.Files.Mistakes())
	}
	u.write(level, floor+"[[solid]]\nshape = 'box'\nat = [5, 0, 0]\nsize = [4, 8, 4]")
	u.until("the box", func() bool { return len(u.session().Page().Level.Solids) == 2 })
	if feet()[0] != 0 || u.Editor.Files.Mistakes() != nil {
		t.Errorf("inside the new box it should go to the spawn, and is at %v", feet())
	}
}

func TestABrokenCueLeavesTheLastGoodOnePlaying(t *testing.T) {
	u, dir := watching(t)
	file := filepath.Join(dir, "cues", "GC_Mobility_Dash.toml")
	scale := func() float64 {
		if cue, err := u.lead().Stage.Registry.Find("GameplayCue.Mobility.Dash"); err == nil {
			return cue.Exhaust.Scale
		}
		return 0
	}
	u.write(file, "handler = 'twin_jets'\nexhaust.scale = 2")
	u.write(u.settingsPath(), "cues.paths = ['cues']")
	u.until("the cue", func() bool { return scale() == 2 })
	u.write(file, "handler = 'twin_jets'\nexhaust.scale = ")
	u.until("the mistake", func() bool { return u.Editor.Files.Mistakes() != nil })
	u.session().Restart()
	if scale() != 2 {
		t.Errorf("the flame's scale is %v", scale())
	}
	u.write(file, "handler = 'twin_jets'\nexhaust.scale = 3")
	u.until("it mended", func() bool { return scale() == 3 && u.Editor.Files.Mistakes() == nil })
}

func TestASettingsFileThatIsGoneIsNoReset(t *testing.T) {
	t.Chdir(t.TempDir())
	u := openWith(t, "playground", config.Sources{Path: "config.toml"})
	t.Cleanup(func() { _ = u.Editor.Close() })
	u.Editor.Watch(func() (config.Sources, error) { return config.Load("", nil) })
	u.write("config.toml", "walk.speed = 7")
	u.until("the settings", func() bool { return u.lead().Settings().Walk.Speed == 7 })
	if err := os.Remove("config.toml"); err != nil {
		t.Fatal(err)
	}
	u.until("the mistake", func() bool { return u.Editor.Files.Mistakes() != nil })
	if speed := u.lead().Settings().Walk.Speed; speed != 7 {
		t.Errorf("the speed is %v", speed)
	}
}

func TestSettingsAndModulesReloadAndKeepTheLastGoodOnes(t *testing.T) {
	u, dir := watching(t)
	set, module := func() *config.Settings { return u.lead().Settings() }, filepath.Join(dir, "cues", "modules", "mma3.toml")
	u.set(config.Lookup("jump.height"), config.Value{Number: 2})
	u.set(config.Lookup("walk.speed"), config.Value{Number: 3})
	u.write(module, "dash = { charges = 1, speed = 11 }")
	u.write(u.settingsPath(), "walk.speed = 7\ncues.paths = ['cues']")
	u.until("the settings", func() bool { return set().Walk.Speed == 7 && set().Dash.Speed == 11 && set().Jump.Height == 2 })
	u.write(u.settingsPath(), "walk.speed = 7,5")
	u.write(module, "dash = { charges = 1, speed = ")
	u.until("both mistakes", func() bool { return u.mistakeIn(u.settingsPath()) && u.mistakeIn(module) })
	if set().Walk.Speed != 7 || set().Dash.Speed != 11 {
		t.Errorf("the speeds are %v and %v", set().Walk.Speed, set().Dash.Speed)
	}
	u.write(u.settingsPath(), "walk.speed = 7.5\ncues.paths = ['cues']")
	u.write(module, "dash = { charges = 1, speed = 12 }")
	u.until("both mended", func() bool {
		return set().Walk.Speed == 7.5 && set().Dash.Speed == 12 && u.Editor.Files.Mistakes() == nil
	})
}
