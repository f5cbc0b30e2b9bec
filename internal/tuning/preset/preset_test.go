package preset_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
)

func TestOneBuiltInPresetLeavesNothingOfAnother(t *testing.T) {
	presets, err := preset.Folder("").List()
	if err != nil || len(presets) != 5 {
		t.Fatalf("%d presets, %v", len(presets), err)
	}
	for _, p := range presets {
		if err := config.Check(p.Layer); err != nil || p.About == "" {
			t.Errorf("%s: %q, %v", p.Name, p.About, err)
		}
		for _, earlier := range presets {
			if config.Resolve(earlier.Layer, p.Layer) != config.Resolve(p.Layer) {
				t.Errorf("%s shows through %s", earlier.Name, p.Name)
			}
		}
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
