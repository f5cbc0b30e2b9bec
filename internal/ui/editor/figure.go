package editor

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/internal/core/panics"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
)

// A modelLoading reads a character beside the frames, since large textures take a while.
type modelLoading struct {
	path    string
	dropped bool
	done    chan struct{}
	relay   panics.Relay

	// These are set once it is done.
	model *rigfile.Model
	err   error
}

var modelField = config.Lookup("figure.model")

func (f *Files) loadModel(path string, dropped bool) {
	l := &modelLoading{path: path, dropped: dropped, done: make(chan struct{})}
	var before chan struct{}
	if len(f.models) > 0 {
		before = f.models[len(f.models)-1].done
	}
	f.models = append(f.models, l)
	go func() {
		defer close(l.done)
		defer l.relay.Catch()
		if before != nil { // so that the latest save is the last to be read
			<-before
		}
		l.model, l.err = rigfile.Reload(path)
	}()
}

// shownModels returns the paths of the characters that the panes show.
func (e *Editor) shownModels() (paths []string) {
	for _, p := range e.Session.Panes {
		if name := string(p.Wanted().Figure.Model); rigfile.IsPath(name) && !slices.Contains(paths, name) {
			paths = append(paths, name)
		}
	}
	return paths
}

// modelFiles returns all that those characters were read from.
func (e *Editor) modelFiles() (paths []string) {
	for _, model := range e.shownModels() {
		paths = append(paths, rigfile.Named(model).Paths()...)
	}
	return paths
}

// reloadModels reads again each character that any of some saved files is part of.
func (e *Editor) reloadModels(saved []string) {
	for _, model := range e.shownModels() {
		if slices.ContainsFunc(rigfile.Named(model).Paths(), func(path string) bool { return slices.Contains(saved, path) }) {
			e.Files.loadModel(model, false)
		}
	}
}

// noteBrokenModels lists among the files' mistakes each shown character whose latest reading failed.
func (e *Editor) noteBrokenModels() {
	e.Files.badModel = nil
	for _, path := range e.shownModels() {
		model := rigfile.Named(path)
		err := model.Err()
		if err != nil && model.Rig() == nil {
			err = fmt.Errorf("%w (so the mannequin is shown)", err)
		}
		e.Files.badModel = errors.Join(e.Files.badModel, err)
	}
}

// retryBrokenModels reads again the shown characters that were broken, since nothing watched them while they were not shown.
func (e *Editor) retryBrokenModels() {
	e.noteBrokenModels()
	for _, path := range e.shownModels() {
		if rigfile.Named(path).Err() != nil {
			e.Files.loadModel(path, false)
		}
	}
}

// followModels takes up the oldest load, if it is done.
func (e *Editor) followModels() {
	f := &e.Files
	if len(f.models) == 0 {
		return
	}
	select {
	case <-f.models[0].done:
		l := f.models[0]
		f.models = f.models[1:]
		l.relay.Raise()
		e.finishModel(l)
	default:
	}
}

func (e *Editor) finishModel(l *modelLoading) {
	e.noteBrokenModels()
	if l.model == nil {
		if l.dropped {
			e.Complain(l.err)
		}
		e.Rewatch() // a broken save may name a file that is still to come
		return
	}
	name := tomlfile.Printable(filepath.Base(l.path))
	news := "Reloaded " + name + "."
	if l.dropped {
		if err := e.Set(modelField, config.Value{Choice: l.path}); err != nil {
			e.Complain(err)
			return
		}
		news = name + " is now the character, and reloads whenever you save it."
	}
	if notes := l.model.Rig().Notes; len(notes) > 0 {
		news += " Note that " + strings.TrimPrefix(notes[len(notes)-1], tomlfile.Printable(l.path)+": ") + "."
	}
	e.Say(news)
	for _, p := range e.Session.Panes {
		p.Repaint()
	}
	e.Rewatch()
}
