package editor

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/file/watch"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
)

// Files follows the user's files: those that are dropped on the window, and those that are saved.
type Files struct {
	watcher watch.Watcher
	watched []string
	reread  func() (config.Sources, error) // nil where nothing is watched
	presets []string                       // the user's folder of them, and its files

	// The user's own lab: what to load, and all that the last try read or looked for.
	name    string
	options lab.Options
	read    []string
	loading *Loading
	saved   map[string][]byte // by path

	models []*modelLoading // oldest first

	// What is wrong with each kind of file, until it is mended.
	badSettings, badPreset, badLab, badCues, badModel error
}

// Mistakes returns what is wrong with the files. What was running goes on until they are mended.
func (f *Files) Mistakes() error {
	return errors.Join(f.badSettings, f.badPreset, f.badLab, f.badCues, f.badModel)
}

// Loading returns the file that is being read and how far that has got, once it has taken long enough to notice.
func (f *Files) Loading() (name string, share float64, slow bool) {
	if f.loading == nil || f.loading.seconds < Noticeable {
		return "", 0, false
	}
	return filepath.Base(f.loading.name), math.Float64frombits(f.loading.share.Load()), true
}

// Watch reloads files as they are saved, until Close. reread gives it the settings.
func (e *Editor) Watch(reread func() (config.Sources, error)) {
	e.Files.reread = reread
	if l := e.Workspace().Lab(); len(l.Files) > 0 {
		e.Files.follow(l)
	}
	e.Rewatch()
}

// follow makes a lab the one that is reloaded.
func (f *Files) follow(l *lab.Lab) {
	f.name = l.Name
	f.options = l.Options
	f.read = l.Files
	f.badLab = nil
}

// Close keeps the user's work, and stops watching.
func (e *Editor) Close() error {
	e.KeepNow()
	e.forgetReach()
	return e.Files.watcher.Close()
}

// Rewatch brings the watcher up to date with the files that are in use.
func (e *Editor) Rewatch() {
	f := &e.Files
	if f.reread == nil {
		return
	}
	f.presets = preset.UserFolder().Paths()
	paths := slices.Concat(e.Workspace().SettingsFiles(), f.presets, f.read, e.modelFiles())
	if !slices.Equal(paths, f.watched) {
		f.watched = paths
		e.Complain(f.watcher.Set(paths...))
	}
}

// load starts reading the user's lab. A load that is under way is never looked at again.
func (f *Files) load(dropped bool) {
	dropped = dropped || f.loading != nil && f.loading.dropped
	f.loading = StartLoading(f.name, f.options)
	f.loading.dropped = dropped
}

// Await opens a file that is already on its way, as if it had been dropped, and shows its progress until then.
func (e *Editor) Await(l *Loading) {
	l.dropped = true
	l.seconds = Noticeable
	e.Files.name = l.name
	e.Files.options = l.options
	e.Files.loading = l
	e.Session.Clock.Paused = true // which leaves the processor to the load
}

func (e *Editor) followFiles(seconds float64) {
	if e.Blind != nil { // a test's two sides must not change under it
		return
	}
	f := &e.Files
	e.reloadSaved(f.watcher.Poll())
	e.followModels()
	if l := f.loading; l != nil {
		select {
		case <-l.done:
			f.loading = nil
			e.finishLoading(l)
			e.Rewatch()
		default:
			l.seconds += seconds
		}
	}
}

// reloadSaved reads again whatever some saved files are part of.
func (e *Editor) reloadSaved(paths []string) {
	f := &e.Files
	var settings, presets, level, cues bool
	for _, path := range paths {
		switch {
		case path == e.Workspace().Sources().Path:
			settings = true
		case slices.Contains(f.presets, path):
			presets = true
		case slices.Contains(f.read, path):
			level = level || !e.hasJustSaved(path)
		case !slices.Contains(e.modelFiles(), path):
			cues = true
		}
	}
	if len(paths) > 0 {
		e.reloadModels(paths)
	}
	if settings || presets {
		f.badSettings = e.reloadSettings()
	}
	if presets {
		f.badPreset = e.reloadChosenPresets()
	}
	if cues {
		e.reloadSavedCues()
	}
	if level && !e.Session.Online() {
		f.load(false)
	}
}

// hasJustSaved reports whether the change to a file is one that Save made, and has read back already.
func (e *Editor) hasJustSaved(path string) bool {
	text, err := tomlfile.ReadFile(path)
	saved, known := e.Files.saved[path]
	delete(e.Files.saved, path)
	return err == nil && known && bytes.Equal(text, saved)
}

func (e *Editor) finishLoading(l *Loading) {
	f := &e.Files
	l.relay.Raise()
	f.read = l.read
	f.badLab = l.err
	if f.badLab == nil {
		f.badLab = workspace.Of(e.Workspace().Sources(), l.lab, 0).CheckLabSettings()
	}
	if f.badLab != nil {
		return
	}

	before := e.Workspace()
	known := before.LabWith(l.lab.ID()) != nil
	w := before.WithLab(l.lab)
	name := tomlfile.Printable(filepath.Base(l.name))
	if l.dropped || !known {
		e.start(w.Open(l.lab, min(max(l.page, 0), len(l.lab.Pages)-1)))
		leftBehind := e.workLeftBehind(before)
		if e.InBrowser() {
			e.Say("Opened " + name + leftBehind)
		} else {
			e.Say("Opened " + name + ". It reloads whenever you save it" + leftBehind + ".")
		}
		return
	}
	e.Say("Reloaded " + name)
	e.noteStepTo(w, "the reload of "+name)
	if w.Lab() != l.lab { // the user is in another lab
		e.show(w)
		return
	}
	if fits := e.Session.Reload(w); !fits {
		e.Say("Reloaded " + name + ". The character no longer fits where it was, so it is back at the spawn.")
	}
	chosen := e.scope
	e.play(e.Session)
	e.Choose(chosen)
}

func (e *Editor) reloadSettings() error {
	was := e.Workspace().Sources()
	read, err := e.Files.reread()
	if info, missing := os.Stat(read.Path); missing == nil && info.Size() == 0 && len(was.File) > 0 { // as one is while it is being saved
		return fmt.Errorf("%s: this file is empty; for the defaults, leave the line format = 1", read.Path)
	}
	if err != nil {
		return err
	}
	if was.Found && (!read.Found || read.Path != was.Path) {
		return fmt.Errorf("%s: this file is gone; put it back, or start again for the defaults", was.Path)
	}
	w := e.Workspace().WithSources(read)
	if err := w.Untuned().CheckLabSettings(); err != nil {
		return err
	}
	if err := e.revise(w, "the reload of "+filepath.Base(read.Path)); err != nil {
		return err
	}
	if config.Resolve(was.File) != config.Resolve(read.File) {
		e.Say("Reloaded " + filepath.Base(read.Path))
	} else if config.Resolve(was.Flags) != config.Resolve(read.Flags) {
		e.Say("Reloaded the preset")
	}
	e.Rewatch()
	return nil
}
