// Package watch tells a frame loop which files have been saved. It watches their
// folders, since many editors save by putting a new file in the old one's place.
package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/footfall/internal/core/panics"
)

// quiet is how long files must be left alone to count as saved. Less, and one save
// is read half done; much more, and the wait shows.
const quiet = 120 * time.Millisecond

// Within a watched folder, these are as far as a scan for cues looks, and far more than one needs.
const (
	maxDepth   = 5
	maxFolders = 1000
)

// Watcher watches files and folders. The zero value watches none. In a browser it
// does nothing. Its methods are for one goroutine at a time.
type Watcher struct {
	notify *fsnotify.Watcher
	paths  []string
	panics panics.Relay

	// mu is never held while calling fsnotify, which on Windows waits for its events to be taken.
	mu      sync.Mutex
	targets map[string][]string // the paths as they were given, by where they really are
	changed map[string]bool
	latest  time.Time
}

// Set replaces what is watched. A path may be a file, a folder with all that is in it,
// or something that does not exist yet. Changes that are waiting are kept. An error
// means that some saves will be missed, and the rest are still watched.
func (w *Watcher) Set(paths ...string) error {
	if runtime.GOOS == "js" {
		return nil
	}
	if w.notify == nil {
		notify, err := fsnotify.NewWatcher()
		if err != nil {
			return fmt.Errorf("saved files will not reload (%w); close other programs that watch files, and start again", err)
		}
		w.notify = notify
		w.startListening(notify)
	}
	w.paths = slices.Clone(paths)
	return w.attach()
}

// Poll returns the paths, as Set was given them, that have changed and then been left
// alone. It never waits. Files that are saved together are returned together.
func (w *Watcher) Poll() (saved []string) {
	w.panics.Raise()
	var changed map[string]bool
	w.mu.Lock()
	if w.changed != nil && time.Since(w.latest) >= quiet {
		changed = w.changed
		w.changed = nil
	}
	w.mu.Unlock()
	if changed == nil || w.notify == nil {
		return nil
	}
	for _, path := range w.paths {
		if changed[path] && !slices.Contains(saved, path) {
			saved = append(saved, path)
		}
	}
	_ = w.attach() // folders and links may have come or gone; Set has reported any lasting trouble
	return saved
}

// Close stops watching.
func (w *Watcher) Close() error {
	notify := w.notify
	w.notify = nil
	if notify == nil {
		return nil
	}
	return notify.Close()
}

// attach watches the folders that the paths now need, and no others.
func (w *Watcher) attach() (err error) {
	targets := map[string][]string{}
	folders := map[string]bool{}
	for _, path := range w.paths {
		for _, place := range placesOf(path) {
			targets[place] = append(targets[place], path)
			folders[nearestFolder(filepath.Dir(place))] = true
			addTree(folders, place, maxDepth)
		}
	}
	w.mu.Lock()
	w.targets = targets
	w.mu.Unlock()
	for _, old := range w.notify.WatchList() {
		if !folders[old] {
			_ = w.notify.Remove(old) // it may have gone by itself
		}
	}
	for folder := range folders {
		if failure := w.notify.Add(folder); failure != nil && !errors.Is(failure, fs.ErrNotExist) {
			err = fmt.Errorf("files saved in %s will not reload (%w); check its permissions, or close other programs that watch files", folder, failure)
		}
	}
	return err
}

// placesOf returns where a path is, with no links among its folders, and where it leads if it is a link itself.
func placesOf(path string) []string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	known := nearestFolder(filepath.Dir(path))
	if resolved, err := filepath.EvalSymlinks(known); err == nil {
		path = filepath.Join(resolved, strings.TrimPrefix(path, known))
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil && resolved != path {
		return []string{path, resolved}
	}
	return []string{path}
}

// nearestFolder returns a folder if it exists, or else the nearest one above that does.
func nearestFolder(folder string) string {
	for {
		if info, err := os.Stat(folder); err == nil && info.IsDir() || folder == filepath.Dir(folder) {
			return folder
		}
		folder = filepath.Dir(folder)
	}
}

func addTree(folders map[string]bool, folder string, depth int) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() || len(folders) >= maxFolders {
		return
	}
	folders[folder] = true
	entries, _ := os.ReadDir(folder) // watching it will fail too, and say so
	for _, e := range entries {
		if e.IsDir() && depth > 0 && !isScratch(e.Name()) {
			addTree(folders, filepath.Join(folder, e.Name()), depth-1)
		}
	}
}

// isScratch reports whether a name is one that editors keep their own notes under.
func isScratch(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~")
}

// startListening leaves any panic for Poll to raise.
func (w *Watcher) startListening(notify *fsnotify.Watcher) {
	w.panics.Go(func() { w.listen(notify) })
}

func (w *Watcher) listen(notify *fsnotify.Watcher) {
	for {
		select {
		case event, open := <-notify.Events:
			if !open {
				return
			}
			if event.Op != fsnotify.Chmod { // which indexers and backups cause all the time
				w.mark(func(target string) bool { return concerns(event, target) })
			}
		case _, open := <-notify.Errors:
			if !open {
				return
			}
			w.mark(func(string) bool { return true }) // events were lost, so anything may have changed
		}
	}
}

// concerns ignores letter case, as most disks do. Where they do not, the cost is one needless reload.
func concerns(event fsnotify.Event, target string) bool {
	const slash = string(filepath.Separator)
	name, target := strings.ToLower(filepath.Clean(event.Name)), strings.ToLower(target)
	within := strings.HasPrefix(name, target+slash) && !isScratch(filepath.Base(name))
	above := strings.HasPrefix(target, name+slash) && !event.Has(fsnotify.Write)
	return name == target || within || above
}

func (w *Watcher) mark(touched func(target string) bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for target, paths := range w.targets {
		if !touched(target) {
			continue
		}
		w.latest = time.Now()
		if w.changed == nil {
			w.changed = map[string]bool{}
		}
		for _, path := range paths {
			w.changed[path] = true
		}
	}
}
