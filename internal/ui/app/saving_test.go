package app

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
)

func TestWhatTheWindowSavesNamesNoFolderAndStandsAlone(t *testing.T) {
	u, dir := watching(t)
	private := filepath.Join(dir, "private")
	level, mesh := filepath.Join(private, "yard.toml"), filepath.Join(private, "floor.obj")
	u.write(mesh, square)
	u.write(level, fmt.Sprintf("solid = [{ shape = 'mesh', file = '%s' }]\nset.cues.paths = ['%s']", mesh, private))
	u.Editor.Drop(level)
	u.until("the level", func() bool { return u.lab().Name == level })
	u.hold(30, input.Raw{Keys: []string{"D"}})
	t.Chdir(t.TempDir())
	u.Editor.Store = editor.StoreInWorkingFolder
	u.Editor.SaveScenario()
	u.Editor.SaveScenario()
	path, err := u.Editor.StoreRecording()
	if err != nil || os.RemoveAll(private) != nil {
		t.Fatal(err)
	}

	r, err := recording.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	if stored := bytes.Join(levelfile.Pack(r.Parts), nil); bytes.Contains(stored, []byte("private")) {
		t.Errorf("the recording holds %q", stored)
	}
	scenarios, _ := filepath.Glob("*.toml")
	if len(scenarios) != 2 {
		t.Fatalf("two saves left %v; the notice is %q", scenarios, u.Editor.Notice.Text)
	}
	text, _ := os.ReadFile(scenarios[0])
	l, err := lab.Open(scenarios[0])
	if err != nil || bytes.Contains(text, []byte("private")) {
		t.Fatalf("%v\n%s", err, text)
	}
	if summary := l.Pages[0].Run(config.Resolve(l.Pages[0].Set)).Summary; !summary.Passed {
		t.Error(summary.Failures)
	}
}

func TestSavingAChoiceOfModulePinsNoneOfItsNumbers(t *testing.T) {
	u := open(t, "playground")
	u.set(config.Lookup("mobility.module"), config.Value{Choice: "mma4"})
	u.Editor.Save()
	if text, _ := os.ReadFile(u.settingsPath()); !strings.Contains(string(text), "mma4") || strings.Contains(string(text), "dash") {
		t.Errorf("the file is %q", text)
	}
}

func TestAPresetReloadsHoweverItWasChosen(t *testing.T) {
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	for _, name := range []string{"flag", "inspector"} {
		u := open(t, "playground")
		path := filepath.Join(string(preset.UserFolder()), name+".toml")
		speed := func() float64 { return u.lead().Settings().Walk.Speed }
		u.write(path, "walk.speed = 3\njump.height = 2")
		u.Editor.Watch(func() (config.Sources, error) {
			if name != "flag" {
				return u.Editor.Workspace().Sources(), nil
			}
			p, err := preset.UserFolder().Load(name)
			return config.Sources{Path: u.settingsPath(), Flags: p.Layer}, err
		})
		if name == "inspector" {
			u.Editor.StepPreset(-1)
		}
		u.write(path, "walk.speed = 4\njump.height = 2")
		u.until("the new speed", func() bool { return speed() == 4 })
		u.write(path, "walk.sped = 6")
		u.until("the mistake", func() bool { return u.Editor.Files.Mistakes() != nil })
		if speed() != 4 {
			t.Errorf("%s: a mistake left the speed at %v", name, speed())
		}
		u.write(path, "walk.speed = 6")
		u.until("the mended speed", func() bool { return speed() == 6 })
		if got, want := u.lead().Settings().Jump.Height, config.Defaults().Jump.Height; got != want || u.Editor.Files.Mistakes() != nil {
			t.Errorf("%s: the height that it dropped is %v, want %v; %v", name, got, want, u.Editor.Files.Mistakes())
		}
		if err := u.Editor.Close(); err != nil {
			t.Error(err)
		}
	}
}

func TestAMistakeAtTheStartIsNotHiddenByTheLackOfSound(t *testing.T) {
	u := open(t, "playground")
	u.Editor.Complain(os.ErrInvalid)
	u.NoSound()
	if u.Editor.Notice.Text != os.ErrInvalid.Error() {
		t.Errorf("the notice is %q", u.Editor.Notice.Text)
	}
	u.hold(600, input.Raw{})
	u.NoSound()
	if !strings.HasPrefix(u.Editor.Notice.Text, "No sound") {
		t.Errorf("ten seconds later, the notice is %q", u.Editor.Notice.Text)
	}
}
