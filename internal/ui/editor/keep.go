package editor

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/levels"
)

// Shelf is where the workspace is kept from one start to the next: a file, or a browser's storage.
type Shelf interface {
	// Read returns nil if nothing is there.
	Read() ([]byte, error)
	Write(data []byte) error
	// SetAside moves what is there to a place where nothing will replace it, and says where.
	SetAside() (where string, err error)
}

// A keeper writes the workspace to its shelf as the user goes.
type keeper struct {
	shelf Shelf // nil where nothing is kept
	// written is the work as this window last had it kept.
	written workspace.Kept
	stale   bool
	waited  float64 // s since it went stale
	// failing is whether the user has been told that the shelf takes nothing.
	failing bool
	// remedy is what to do instead of counting on the shelf.
	remedy string
	// remember, if set, is given this window's work alone whenever it is kept.
	remember func(work []byte)
}

// Keep brings back the work that a shelf has, and from then on keeps all the user's work there.
// It returns what it found. Work that cannot be read is set aside, and never written over.
func (e *Editor) Keep(shelf Shelf) workspace.Kept {
	e.keeper = keeper{shelf: shelf, remedy: "use Save"}
	if e.InBrowser() {
		e.keeper.remedy = "use Copy link, or Comparison > Save a copy"
	}
	kept, err := e.keeper.read()
	e.keeper.written = e.Workspace().Kept()
	if err != nil || kept.Format == 0 {
		e.Complain(err)
		e.Notice.Left *= 2
		return workspace.Kept{}
	}
	w, err := e.Workspace().Restore(kept)
	if err != nil {
		e.Complain(err)
		return workspace.Kept{}
	}
	e.keeper.written = kept
	if w.HasSameWork(*e.Workspace()) {
		return kept
	}
	e.start(w)
	e.Complain(e.reloadChosenPresets())
	e.Complain(e.Workspace().CheckSettings()) // the files may have changed under the work
	if e.shown.unsaved && e.Notice.Left <= 0 {
		e.sayWhere("Your unsaved changes are as you left them")
	}
	return kept
}

// read returns the work on the shelf, which has no format if there is none.
func (k *keeper) read() (workspace.Kept, error) {
	data, err := k.shelf.Read()
	if err == nil && data == nil {
		return workspace.Kept{}, nil
	}
	var kept workspace.Kept
	if err == nil {
		kept, err = workspace.DecodeKept(data)
	}
	if err == nil {
		return kept, nil
	}
	where, stuck := k.shelf.SetAside()
	if stuck != nil {
		k.shelf = nil
		return workspace.Kept{}, fmt.Errorf("your kept work cannot be read (%w) or moved (%w), so nothing more is kept; %s", err, stuck, k.remedy)
	}
	k.written = workspace.Kept{}
	return workspace.Kept{}, fmt.Errorf("your kept work could not be read (%w), so it is set aside as %s", err, where)
}

// keepIfDue keeps each edit at once, but a drag only now and then, since writing can take as long as a frame.
func (e *Editor) keepIfDue(seconds float64) {
	const duringADrag = 1 // s
	if !e.keeper.stale {
		return
	}
	e.keeper.waited += seconds
	if !e.steps.held || e.keeper.waited > duringADrag {
		e.KeepNow()
	}
}

// KeepNow writes any work that has not been kept yet.
func (e *Editor) KeepNow() {
	if e.keeper.shelf != nil && e.keeper.stale {
		e.Complain(e.keeper.write(e.Workspace().Kept()))
	}
	e.keeper.stale = false
	e.keeper.waited = 0
}

// KeepAfterCrash is KeepNow, but the next start will not open the user's file again, since that may be the cause.
func (e *Editor) KeepAfterCrash() {
	if e.keeper.shelf != nil {
		now := e.Workspace().Kept()
		now.Own = nil
		_ = e.keeper.write(now) // the crash is the news
		e.keeper.shelf = nil
	}
}

func (k *keeper) write(now workspace.Kept) error {
	if k.remember != nil {
		k.remember(now.Encode())
	}
	if bytes.Equal(now.Encode(), k.written.Encode()) {
		return nil
	}
	stored, damaged := k.read()
	if k.shelf == nil {
		return damaged
	}
	if stored.Format == 0 {
		k.written = workspace.Kept{}
	}
	if err := k.shelf.Write(stored.Merge(k.written, now).Encode()); err != nil {
		if k.failing {
			return damaged
		}
		k.failing = true
		return fmt.Errorf("your work is not being kept, so %s: %w", k.remedy, err)
	}
	k.failing = false
	k.written = now
	return damaged
}

// Reopen goes back to the user's own file that was open when the work was kept, if it is still there.
func (e *Editor) Reopen(own *workspace.KeptLab) {
	if own == nil {
		return
	}
	if _, err := os.Stat(own.Path); err != nil && !slices.Contains(levels.Names(), own.Path) {
		return
	}
	e.Files.name = own.Path
	e.Files.options = lab.Options{Scale: own.Scale, ZUp: own.ZUp}
	e.Files.load(true)
	e.Files.loading.page = own.Page
}

// FileShelf keeps the workspace in the file at a path.
type FileShelf string

// UserShelf returns the file in the user's config folder, if the system has one.
func UserShelf() (shelf FileShelf, ok bool) {
	dir, err := os.UserConfigDir()
	return FileShelf(filepath.Join(dir, "footfall", "workspace.json")), err == nil
}

// Read returns the file's bytes.
func (s FileShelf) Read() ([]byte, error) {
	if _, err := os.Lstat(string(s)); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	data, err := tomlfile.ReadFile(string(s))
	return append([]byte{}, data...), err // an empty file is damaged, and not missing
}

// Write replaces the file. It is only ever called just after that has been read and found sound.
func (s FileShelf) Write(data []byte) error {
	if err := atomicfile.Create(string(s), data); !errors.Is(err, fs.ErrExist) {
		return err
	}
	kind := atomicfile.Kind{Name: "a kept workspace", Matches: atomicfile.StartsWith("{")}
	return atomicfile.Output{Path: string(s), Kind: kind}.Write(data)
}

// SetAside gives the file a name that no other has.
func (s FileShelf) SetAside() (string, error) {
	stem := strings.TrimSuffix(string(s), ".json")
	for n := 1; ; n++ {
		aside := fmt.Sprint(stem, "-unreadable-", n, ".json")
		if _, err := os.Lstat(aside); err != nil {
			return aside, os.Rename(string(s), aside)
		}
	}
}
