package app

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/tuning/config"
)

func TestAReloadRefusesWhatAStartWould(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "modules"), 0o700); err != nil {
		t.Fatal(err)
	}
	u := open(t, "playground")
	u.set(config.Lookup("cues.paths"), config.Value{Folders: cuepack.FoldersOf([]string{dir})})
	for _, step := range []struct {
		written string
		want    float64
	}{{"10", 10}, {"5000", 10}, {"12", 12}} {
		if err := os.WriteFile(filepath.Join(dir, "modules", "mma3.toml"), []byte("dash = { charges = 1, speed = "+step.written+" }"), 0o600); err != nil {
			t.Fatal(err)
		}
		u.press("F5")
		if got := u.lead().Settings().Dash.Speed; got != step.want {
			t.Errorf("with %s in the file the speed is %v, want %v", step.written, got, step.want)
		}
	}
}
