package app

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/file/watch"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// files follows the user's files: those that are dropped, and those that are saved.
type files struct {
	watcher watch.Watcher
	watched []string
	reread  func() (config.Sources, error) // nil where nothing is watched
	flags   config.Layer                   // --preset and --set, as they were last read
	presets []string                       // the user's folder of them, and its files

	// The user's own lab: what to load, and all that the last try read or looked for.
	name    string
	options lab.Options
	read    []string
	loading *loading

	// What is wrong with each kind of file, until it is mended.
	badSettings, badPreset, badLab, badCues error
}

// A loading runs beside the frames, since a large mesh takes seconds.
type loading struct {
	name    string
	dropped bool
	seconds float64
	share   atomic.Uint64 // a float64's bits
	done    chan struct{}

	lab  *lab.Lab
	read []string
	err  error
}

// Watch makes the app reload files as they are saved, until Close. reread gives it the settings.
func (a *App) Watch(reread func() (config.Sources, error)) {
	f := &a.files
	f.reread = reread
	f.flags = a.sources.Flags
	if len(a.lab.Files) > 0 {
		f.name = a.lab.Name
		f.options = a.lab.Options
		f.read = a.lab.Files
	}
	a.rewatch()
}

// Close stops watching.
func (a *App) Close() error { return a.files.watcher.Close() }

func (a *App) rewatch() {
	f := &a.files
	if f.reread == nil {
		return
	}
	f.presets = preset.UserFolder().Paths()
	paths := slices.Concat(a.lab.SettingsFiles(a.tunedSources()), f.presets, f.read)
	if slices.Equal(paths, f.watched) {
		return
	}
	f.watched = paths
	if err := f.watcher.Set(paths...); err != nil {
		a.Complain(err)
	}
}

// Drop opens a file of any kind that plays. What is running goes on until it has loaded.
func (a *App) Drop(path string) {
	if a.Session.Online() {
		a.say("This is a network game. Close the window to leave it.")
		return
	}
	a.files.name, a.files.options = path, lab.Options{}
	a.load(true)
}

func (a *App) load(dropped bool) {
	f := &a.files
	l := &loading{name: f.name, dropped: dropped || f.loading != nil && f.loading.dropped, done: make(chan struct{})}
	options := f.options
	options.Progress = func(_ string, share float64) { l.share.Store(math.Float64bits(share)) }
	f.loading = l // and one that is under way is never looked at again
	go func() {
		defer close(l.done)
		defer a.panics.Catch()
		l.lab, l.read, l.err = lab.Load(l.name, options)
	}()
}

func (a *App) followFiles(seconds float64) {
	f := &a.files
	if a.blind != nil { // a test's two sides must not change under it
		return
	}
	saved := f.watcher.Poll()
	isLabs := func(path string) bool { return slices.Contains(f.read, path) }
	isPresets := func(path string) bool { return slices.Contains(f.presets, path) }
	isCues := func(path string) bool { return path != a.sources.Path && !isLabs(path) && !isPresets(path) }
	cuesSaved := slices.ContainsFunc(saved, isCues)
	presetSaved := slices.ContainsFunc(saved, isPresets)
	if presetSaved || slices.Contains(saved, a.sources.Path) {
		a.reloadSettings()
	}
	if presetSaved {
		f.badPreset = a.reloadChosenPreset()
	}
	if cuesSaved {
		a.reloadSavedCues()
	}
	if slices.ContainsFunc(saved, isLabs) && !a.Session.Online() {
		a.load(false)
	}
	if l := f.loading; l != nil {
		select {
		case <-l.done:
			f.loading = nil
			a.loaded(l)
		default:
			l.seconds += seconds
		}
	}
}

func (a *App) loaded(l *loading) {
	f := &a.files
	defer a.rewatch()
	if f.read, f.badLab = l.read, l.err; l.err == nil {
		f.badLab = l.lab.Check(a.sources)
	}
	if f.badLab != nil {
		return
	}
	var old *lab.Lab
	if len(a.labs) > len(lab.Names) {
		old = a.labs[len(lab.Names)]
	}
	a.labs = append(a.labs[:len(lab.Names)], l.lab)
	news := "Reloaded " + filepath.Base(l.name)
	switch {
	case l.dropped || old == nil || old.Name != l.name:
		a.open(l.lab, 0)
		news = "Opened " + filepath.Base(l.name) + ". It reloads whenever you save it."
	case a.lab == old:
		page := l.lab.Pages[min(a.pageIndex(), len(l.lab.Pages)-1)]
		if a.lab = l.lab; !a.Session.Reload(page) {
			news += ". The character no longer fits where it was, so it is back at the spawn."
		}
		a.show(a.Session)
	}
	a.say(tomlfile.Printable(news))
}

func (a *App) reloadSettings() {
	sources, err := a.files.reread()
	if err == nil {
		err = a.lab.Check(sources)
	}
	if info, missing := os.Stat(sources.Path); missing == nil && info.Size() == 0 && len(a.sources.File) > 0 { // as one is while it is being saved
		err = fmt.Errorf("%s: this file is empty; for the defaults, leave the line format = 1", sources.Path)
	}
	if err == nil && a.sources.Found && (!sources.Found || sources.Path != a.sources.Path) {
		err = fmt.Errorf("%s: this file is gone; put it back, or start again for the defaults", a.sources.Path)
	}
	if a.files.badSettings = err; err != nil {
		return
	}
	before, after := config.Resolve(a.sources.File), config.Resolve(sources.File)
	for _, f := range config.Fields {
		if f.Get(&before) != f.Get(&after) { // the later word wins, be it the file's or the inspector's
			a.tuning = a.tuning.Without(f)
		}
	}
	a.sources.File, a.sources.Found = sources.File, sources.Found
	presetChanged := a.adoptFlags(sources.Flags)
	a.Session.Resource(a.tunedSources())
	if before != after {
		a.say("Reloaded " + filepath.Base(a.sources.Path))
	} else if presetChanged {
		a.say("Reloaded the preset")
	}
	a.rewatch()
}

// reloadSavedCues keeps the cues and modules that are running if a save has brought a new mistake.
func (a *App) reloadSavedCues() {
	set := a.lead().Settings()
	mistakes := func() error {
		return errors.Join(checkFolders(set.Cues.Paths), set.Library().Scan(set.Module(), fault.Set{}, false).Err())
	}
	running, known := set.Library(), fmt.Sprint(mistakes())
	cuepack.Reopen(set.Cues.Paths)
	if a.files.badCues = mistakes(); a.files.badCues != nil && a.files.badCues.Error() != known {
		cuepack.Restore(set.Cues.Paths, running)
		return
	}
	for _, p := range a.Session.Panes {
		p.ReloadCues()
	}
	a.say("Cues reloaded")
	a.complainOfSockets()
}

// drawFiles shows a load's progress, and any mistakes, at the top of an area, and takes their room from it.
func (a *App) drawFiles(area *canvas.Rect) {
	c, f := &a.ui, &a.files
	if l := f.loading; l != nil && l.seconds > 0.2 {
		box := area.CutTop(52).Inset(area.W/5, 0)
		c.Ring(box, widget.Hover, widget.Panel)
		box = box.Inset(12, 8)
		c.Text(box.CutTop(22), "Loading "+tomlfile.Printable(filepath.Base(l.name)), widget.Strong, canvas.Left, widget.Ink)
		bar := box.Middle(4)
		c.Fill(bar, 2, widget.Hover)
		bar.W *= math.Float64frombits(l.share.Load())
		c.Fill(bar, 2, widget.Accents[0])
		area.CutTop(widget.Gap)
	}
	err := errors.Join(f.badSettings, f.badPreset, f.badLab, f.badCues)
	if err == nil {
		return
	}
	const mostLines = 4
	lines := strings.Split(err.Error(), "\n")
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], fmt.Sprintf("And %d more, which `sandbox check` lists.", len(lines)-mostLines+1))
	}
	heights := make([]float64, len(lines))
	for i, line := range lines {
		heights[i] = min(c.ParagraphHeight(line, widget.Body, area.W-24), 3*widget.LineHeight(widget.Body)) + 3
	}
	box := area.CutTop(sum(heights) + 38)
	area.CutTop(widget.Gap)
	c.Ring(box, widget.Danger, widget.Panel)
	box = box.Inset(12, 8)
	c.Text(box.CutTop(22), "What was running goes on until this is mended and saved", widget.Strong, canvas.Left, widget.Danger)
	for i, line := range lines {
		c.Paragraph(box.CutTop(heights[i]), tomlfile.Printable(line), widget.Body, widget.Ink)
	}
}
