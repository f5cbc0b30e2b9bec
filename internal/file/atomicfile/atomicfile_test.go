//go:build unix

package atomicfile_test

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"testing"

	"example.com/footfall/internal/file/atomicfile"
)

var notes = atomicfile.Kind{Name: "a note", Matches: atomicfile.StartsWith("note")}

func note(path string) atomicfile.Output { return atomicfile.Output{Path: path, Kind: notes} }

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestANewFileFollowsTheUmaskAndAnOldOneKeepsItsMode(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o027))
	must(t, note("new").Write([]byte("note")), atomicfile.Create("folder/new", nil))
	must(t, note("old").Write([]byte("note")), os.Chmod("old", 0o604), note("old").Write([]byte("note 2")))
	for path, want := range map[string]fs.FileMode{"new": 0o640, "folder": 0o750, "folder/new": 0o640, "old": 0o604} {
		info, err := os.Stat(path)
		must(t, err)
		if got := info.Mode().Perm(); got != want {
			t.Errorf("%s is %v, want %v", path, got, want)
		}
	}
}

func TestEverySpellingOfAFileIsRefused(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	must(t, os.MkdirAll("a/b", 0o700), os.Symlink("a/b", "deep"), os.Symlink("a/file", "soft"))
	spellings := []string{"./a/file", dir + "/a/file", "a/b/../file", "deep/../file", "soft"}
	for _, path := range spellings {
		if atomicfile.Check(nil, note("a/file"), note(path)) == nil {
			t.Errorf("%s passed as a second output", path)
		}
	}
	must(t, atomicfile.Check(nil, note("a/file"), note("file"), note(os.DevNull), note(os.DevNull)))
	must(t, note("soft").Write([]byte("note")), os.Link("a/file", "hard"))
	for _, path := range append(spellings, "hard") {
		must(t, atomicfile.Check(nil, note(path)))
		if atomicfile.Check([]string{"a/file"}, note(path)) == nil {
			t.Errorf("%s passed, though it is an input", path)
		}
	}
}

func TestARefusedWriteLeavesEverythingAsItWas(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{"poem": "verse", "locked": "note"}
	must(t, os.WriteFile("poem", []byte(files["poem"]), 0o600), os.WriteFile("locked", []byte(files["locked"]), 0o400))
	for path, want := range files {
		if note(path).Write([]byte("note 2")) == nil || !errors.Is(atomicfile.Create(path, nil), fs.ErrExist) {
			t.Errorf("%s was not refused", path)
		}
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s holds %q", path, got)
		}
	}
	must(t, atomicfile.Check(nil, note("new")))
	if left, _ := os.ReadDir("."); len(left) != len(files) {
		t.Errorf("the folder holds %v", left)
	}
}
