package preset_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
	"example.com/footfall/movement"
)

func TestOneBuiltInPresetLeavesNothingOfAnother(t *testing.T) {
	presets, err := preset.Folder("").List()
	if err != nil || len(presets) != 10 {
		t.Fatalf("%d presets, %v", len(presets), err)
	}
	for _, p := range presets {
		if err := config.Check(p.Layer); err != nil || p.About == "" {
			t.Errorf("%s: %q, %v", p.Name, p.About, err)
		}
	}
	// The first five leave the body and the choice of moves to the game.
	for _, p := range presets[:5] {
		for _, earlier := range presets[:5] {
			if config.Resolve(earlier.Layer, p.Layer) != config.Resolve(p.Layer) {
				t.Errorf("%s shows through %s", earlier.Name, p.Name)
			}
		}
	}
	// The rest are whole characters, which say nothing of the numbers of a move that they turn off.
	for _, p := range presets[5:] {
		alone := wander(config.Resolve(p.Layer))
		for _, earlier := range presets {
			if wander(config.Resolve(earlier.Layer, p.Layer)) != alone {
				t.Errorf("%s shows through %s", earlier.Name, p.Name)
			}
		}
	}
}

// wander returns where a minute of random input leads, between two walls.
func wander(s config.Settings) geom.Vec {
	wall := geom.V(1, 40, 400)
	bed := testbed.New(testbed.Floor(), testbed.Box(geom.V(3, 0, 0), wall), testbed.Box(geom.V(-3, 0, 0), wall))
	s.Govern(bed.Controller)
	random := testbed.Seeded(1)
	for range 300 {
		command := random.Command()
		command.Buttons &^= movement.Fly
		bed.Run(0.2, command)
	}
	return bed.Feet()
}

func TestASavedPresetKeepsEverySettingOfEveryMove(t *testing.T) {
	folder := preset.Folder(t.TempDir())
	s := config.Defaults()
	for _, f := range config.Fields {
		value := f.Get(&s)
		value.On = !value.On
		value.Number = f.Slider[1]
		if len(f.Choices) > 0 {
			value.Choice = f.Choices[len(f.Choices)-1]
		}
		if f.Kind != config.Bound && f.Section() != "mobility" {
			f.Set(&s, value)
		}
	}
	if _, err := folder.Save("all", s, false); err != nil {
		t.Fatal(err)
	}
	loaded, err := folder.Load("all")
	got := config.Resolve(loaded.Layer).Settings
	want := s.Settings
	plain := movement.DefaultSettings()
	want.Gravity = plain.Gravity
	want.Gravity.Strength = s.Gravity.Strength
	want.Probes = plain.Probes
	want.Movement = plain.Movement
	if err != nil || got != want {
		t.Errorf("it came back as\n%+v, and not\n%+v: %v", got, want, err)
	}
}

func TestASavedPresetBringsBackTheFeelAndNothingElse(t *testing.T) {
	folder := preset.Folder(filepath.Join(t.TempDir(), "new", "presets"))
	s := config.Defaults()
	s.Walk.Speed = 1.0 / 3
	s.Dash.Charges = 5
	s.Tick.Rate = 30
	saved, err := folder.Save(" Hero ", s, false)
	if err != nil {
		t.Fatal(err)
	}
	heavy, _ := folder.Load("heavy")
	heavy.Layer = slices.DeleteFunc(heavy.Layer, func(c config.Change) bool { return s.ModuleSupplies(c.Field) })
	loaded, err := folder.Load("HERO")
	s.Tick.Rate = 60
	if err != nil || config.Resolve(heavy.Layer, loaded.Layer) != s {
		t.Errorf("it came back different: %v", err)
	}

	const edited = "# Quick.\nwalk.speed = 9\n"
	if err := os.WriteFile(saved.Path, []byte(edited), 0o644); err != nil {
		t.Fatal(err)
	}
	_, err = folder.Save("hero", s, false)
	if text, _ := os.ReadFile(saved.Path); !errors.Is(err, preset.ErrExists) || string(text) != edited {
		t.Errorf("a second save gave %v, and left %q", err, text)
	}
	_, err = folder.Save("hero", s, true)
	loaded, _ = folder.Load("hero")
	if err != nil || loaded.About != "Quick." || config.Resolve(loaded.Layer) != s {
		t.Errorf("replacing gave %v, and %q", err, loaded.About)
	}
}

func TestAPresetKeepsTheCamerasTuningAndALevelsBounds(t *testing.T) {
	tuned, _ := config.FromFlags([]string{
		"camera.dead_width=2", "camera.dead_height=1", "camera.look_ahead=0.3", "camera.vertical_stiffness=3",
		"camera.height=0.5", "camera.shoulder=0.4", "camera.min_y=1",
	})
	level, _ := config.FromFlags([]string{"camera.max_x=30", "camera.span=9"})
	folder := preset.Folder(t.TempDir())
	if _, err := folder.Save("hero", config.Resolve(tuned), false); err != nil || len(tuned) != 7 {
		t.Fatal(err, tuned)
	}
	loaded, err := folder.Load("hero")
	if got, want := config.Resolve(level, loaded.Layer).Camera, config.Resolve(level, tuned).Camera; err != nil || got != want {
		t.Errorf("got %+v, want %+v: %v", got, want, err)
	}
}

func TestUnsafeNamesWriteNothing(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"", "..", "../up", "a/b", `a\b`, "c:d", "NUL", "com1", "tight", "-x", strings.Repeat("a", 41)} {
		if _, err := preset.Folder(filepath.Join(dir, "presets")).Save(name, config.Defaults(), true); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("%v was written", left)
	}
}
