package watch_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"example.com/footfall/internal/file/watch"
)

func write(path string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte("x"), 0o600))
}

// saves does some things to files, and checks that one poll then reports some paths.
func saves(t *testing.T, w *watch.Watcher, how string, err error, want ...string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for deadline := time.Now().Add(20 * time.Second); len(got) < len(want) && time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		got = append(got, w.Poll()...)
		slices.Sort(got)
		got = slices.Compact(got)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("%s: reported %q, want %q", how, got, want)
	}
}

func watching(t *testing.T, paths ...string) *watch.Watcher {
	t.Chdir(t.TempDir())
	w := &watch.Watcher{}
	if err := errors.Join(write("a.toml"), write("cues/b.toml"), w.Set(paths...)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := w.Close(); err != nil {
			t.Error(err)
		}
	})
	return w
}

func TestEveryWayOfSavingIsSeen(t *testing.T) {
	w := watching(t, "a.toml", "other.toml")
	saves(t, w, "in place", write("a.toml"), "a.toml")
	for range 2 { // a watch on the file itself would be lost by the first
		saves(t, w, "by renaming", errors.Join(write("a.tmp"), os.Rename("a.tmp", "a.toml")), "a.toml")
	}
	saves(t, w, "with a backup", errors.Join(os.Rename("a.toml", "a.toml~"), write("a.toml"), os.Remove("a.toml~")), "a.toml")
	saves(t, w, "deleted", os.Remove("a.toml"), "a.toml")
	saves(t, w, "both created", errors.Join(write("a.toml"), write("other.toml")), "a.toml", "other.toml")
}

func TestFoldersAreWatchedThroughoutAndAsTheyAppear(t *testing.T) {
	w := watching(t, "cues", "maps/town/c.obj")
	saves(t, w, "a new folder", write("cues/modules/m.toml"), "cues")
	saves(t, w, "within that", write("cues/modules/m.toml"), "cues")
	saves(t, w, "its folders are made", errors.Join(write("cues/.b.toml.swp"), write("a.toml"), write("maps/town/c.obj")), "maps/town/c.obj")
	saves(t, w, "its folder is replaced", errors.Join(os.RemoveAll("maps"), write("maps/town/c.obj")), "maps/town/c.obj")
	saves(t, w, "after that", write("maps/town/c.obj"), "maps/town/c.obj")
}

func TestALinkIsFollowedAndOldPathsAreDropped(t *testing.T) {
	w := watching(t, "a.toml")
	if err := os.Symlink(filepath.Join("cues", "b.toml"), "link.toml"); err != nil {
		t.Skip(err)
	}
	saves(t, w, "through a link", errors.Join(w.Set("link.toml"), write("a.toml"), write("cues/b.toml")), "link.toml")
}
