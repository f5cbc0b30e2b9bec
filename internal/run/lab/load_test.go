package lab_test

import (
	"os"
	"slices"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
)

func write(t testing.TB, path string, text []byte) {
	t.Helper()
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestALoadTellsItsFilesAndItsProgress(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "hills.obj", testbed.OBJ(testbed.Terrain(100, 40_000)))
	write(t, "lab.toml", []byte("page = [{ level = 'hills.obj', seconds = 1 }, { level = 'level.toml', seconds = 1, pane = [{ set.cues.paths = ['mine'] }] }]"))
	want := []string{"lab.toml", "hills.obj", "level.toml"}
	if _, files, err := lab.Load("lab.toml", lab.Options{}); err == nil || !slices.Equal(files, want) {
		t.Errorf("with a file missing, the files are %q and the error is %v", files, err)
	}
	write(t, "level.toml", []byte("solid = [{ shape = 'mesh', file = 'hills.obj' }]"))
	var shares []float64
	l, files, err := lab.Load("lab.toml", lab.Options{Progress: func(_ string, share float64) { shares = append(shares, share) }})
	if err != nil || !slices.Equal(files, want) {
		t.Fatalf("the files are %q and the error is %v", files, err)
	}
	if len(shares) < 4 || !slices.IsSorted(shares) || shares[0] != 0 || shares[len(shares)-1] != 1 {
		t.Errorf("the progress was %v", shares)
	}
	if got := workspace.Of(config.Sources{Path: "config.toml"}, l, 0).SettingsFiles(); !slices.Equal(got, []string{"config.toml", "mine"}) {
		t.Errorf("the settings' files are %q", got)
	}
}
