package app

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/footfall/internal/dev/courier"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/panel"
)

// rigIn returns the character that a pane shows, or nil for the mannequin.
func (u user) rigIn(pane int) *rigfile.Rig {
	return u.session().Panes[pane].Stage.Player.Puppet.Model.Rig()
}

// withHero drops a character of the user's own on the second of two panes.
func withHero(t *testing.T) (u user, path string) {
	u, dir := watching(t)
	path = filepath.Join(dir, "private", "Hero.glb")
	u.write(path, string(courier.Export{Sides: 4}.GLB()))
	u.enter(tool("Add a copy"))
	u.Editor.Drop(path)
	u.until("the character", func() bool { return u.rigIn(1) != nil })
	return u, path
}

func TestADroppedCharacterIsAnEditOfTheChosenPane(t *testing.T) {
	u, _ := withHero(t)
	if u.rigIn(0) != nil || u.lab().Name != "playground" || strings.Contains(u.link(), "Hero") {
		t.Errorf("the drop reached the other pane, the lab or the link, %q", u.link())
	}
	u.activate(panel.Row{Kind: panel.ClipRow, Gait: rigfile.Run})
	u.wantSpeeds("after choosing the run's", 5, courier.RunSpeed)
	u.chord("Z")
	u.chord("Z")
	u.until("the mannequin", func() bool { return u.rigIn(1) == nil })
}

func TestABrokenCharacterLeavesTheMannequin(t *testing.T) {
	u, dir := watching(t)
	path := filepath.Join(dir, "hero.glb")
	u.write(path, string(bytes.Replace(courier.Export{Sides: 4}.GLB(), []byte(`"joints":[0,1,`), []byte(`"joints":[777,`), 1)))
	u.Editor.Drop(path)
	u.until("the refusal", func() bool { return u.Editor.Notice.Failed })
	if u.rigIn(0) != nil || !strings.Contains(u.Editor.Notice.Text, "777") {
		t.Errorf("the notice is %q", u.Editor.Notice.Text)
	}
}

func TestACharacterAndItsCorrectionsReloadOnSave(t *testing.T) {
	u, path := withHero(t)
	coarse := u.rigIn(1).Triangles()
	u.write(path, "glTF")
	u.until("the mistake", func() bool { return u.Editor.Files.Mistakes() != nil })
	if u.rigIn(1).Triangles() != coarse {
		t.Error("a broken save took the character away")
	}
	u.write(path, string(courier.Export{Sides: 6}.GLB()))
	u.until("the finer one", func() bool { return u.rigIn(1).Triangles() > coarse && u.Editor.Files.Mistakes() == nil })
	u.write(rigfile.CorrectionsPath(path), "format = 1\nclips.run = ''\n")
	u.until("the correction", func() bool { return u.rigIn(1).Motions[rigfile.Run] == nil })
}

func TestACharacterTravelsInARecordingAndASavedComparison(t *testing.T) {
	u, path := withHero(t)
	u.watch(0.5)
	triangles := u.rigIn(1).Triangles()
	t.Chdir(t.TempDir())
	u.Editor.Store = editor.StoreInWorkingFolder
	recorded, err := u.Editor.StoreRecording()
	if err != nil {
		t.Fatal(err)
	}
	u.enter(tool("Save a copy"))
	if err := os.RemoveAll(filepath.Dir(path)); err != nil {
		t.Fatal(err)
	}
	for _, colleague := range []user{openWorkspace(t, u.savedLab(config.Sources{})), openPath(t, recorded)} {
		colleague.until("the character", func() bool { return colleague.rigIn(1) != nil })
		name := string(colleague.session().Panes[1].Wanted().Figure.Model)
		if rigfile.IsPath(name) || colleague.rigIn(0) != nil || colleague.rigIn(1).Triangles() != triangles {
			t.Errorf("%s shows %q", colleague.lab().Name, name)
		}
	}
}

func TestAWindowOpensOnABrokenCharacterAndShowsItOnceItIsMended(t *testing.T) {
	dir := t.TempDir()
	level, model, settings := filepath.Join(dir, "yard.toml"), filepath.Join(dir, "hero.glb"), filepath.Join(dir, "config.toml")
	u := user{t: t}
	u.write(level, "level = 'flat'")
	u.write(settings, "figure.model = 'hero.glb'")
	u.write(model, "glTF")
	u = openFile(t, level)
	u.Editor.Watch(func() (config.Sources, error) { return config.Load(settings, nil) })
	t.Cleanup(func() { _ = u.Editor.Close() })
	u.watch(0.2)
	if err := u.Editor.Files.Mistakes(); u.rigIn(0) != nil || err == nil || !strings.Contains(err.Error(), "hero.glb") {
		t.Fatalf("the mistakes are %v", err)
	}

	u.write(settings, "figure.model = 'hero.glb'\nwalk.speed = 3")
	u.until("the new speed", func() bool { return u.lead().Wanted().Walk.Speed == 3 })
	recorded, err := u.Editor.StoreRecording()
	if err != nil || openPath(t, recorded).lead().Wanted().Figure.Model != rigfile.Mannequin {
		t.Errorf("the recording does not show the mannequin: %v", err)
	}

	u.write(model, string(courier.Export{Sides: 4}.GLB()))
	u.until("the character", func() bool { return u.rigIn(0) != nil && u.Editor.Files.Mistakes() == nil })
}
