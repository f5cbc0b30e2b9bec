package editor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/internal/tuning/config"
)

// Save writes the scope's edits to the settings file. One on which the panes
// disagree has no single value to write, and is left out.
func (e *Editor) Save() {
	if e.InBrowser() {
		e.CopyLink()
		return
	}
	var changes config.Layer
	skipped := ""
	for _, f := range e.edited {
		if value, mixed := e.ValueOf(f); mixed {
			skipped = "; " + f.Key + " differs between panes, so choose one pane to save it"
		} else {
			changes = append(changes, config.Change{Field: f, Value: value})
		}
	}
	if len(changes) == 0 {
		e.Say("Nothing to save" + skipped)
		return
	}
	path := e.Workspace().Sources().Path
	if err := config.Save(path, changes); err != nil {
		e.notSaved(err)
		return
	}
	what := changes[0].Field.Key
	if len(changes) > 1 {
		what = fmt.Sprint(len(changes), " settings")
	}
	e.sayWhere("Saved " + what + " to " + path + skipped)
	e.Complain(e.revise(e.Workspace().Saved(changes)))
}

func (e *Editor) notSaved(err error) { e.Complain(fmt.Errorf("not saved: %w", err)) }

// storeInFolder writes a new file in the working folder, or if that cannot be done, in the user's home.
func storeInFolder(name, extension string, data []byte) (path string, err error) {
	home, _ := os.UserHomeDir() // with none, the working folder is tried twice
	for _, folder := range []string{".", home} {
		path = filepath.Join(folder, name+extension)
		err = atomicfile.Create(path, data)
		for n := 2; errors.Is(err, fs.ErrExist); n++ {
			path = filepath.Join(folder, fmt.Sprint(name, "-", n, extension))
			err = atomicfile.Create(path, data)
		}
		if err == nil {
			return filepath.Abs(path)
		}
	}
	return "", err
}

func (e *Editor) store(extension string, data []byte) (string, error) {
	return e.Store(time.Now().Format("footfall-20060102-150405"), extension, data)
}

// StoreRecording stores the history, and returns where.
func (e *Editor) StoreRecording() (path string, err error) {
	data, err := e.Session.Recording().Encode()
	if err != nil {
		return "", err
	}
	return e.store(recording.Extension, data)
}

// SaveRecording stores the history, and says where.
func (e *Editor) SaveRecording() {
	path, err := e.StoreRecording()
	if err != nil {
		e.notSaved(err)
		return
	}
	from, to := e.Session.Span()
	e.sayWhere(fmt.Sprintf("Recorded %.1f s to %s", to-from, path))
}

// SaveScenario stores what the lead pane played, as a scenario.
func (e *Editor) SaveScenario() {
	scenario, err := e.Session.Recording().Scenario(e.LeadIndex())
	if err != nil {
		e.notSaved(err)
		return
	}
	path, err := e.store(".toml", []byte(scenario.Text))
	if err != nil {
		e.notSaved(err)
		return
	}
	if err := scenario.WriteMeshes(path); err != nil {
		e.Complain(fmt.Errorf("%s is saved, but not its mesh: %w", path, err))
		return
	}
	news := "Saved the scenario to " + path
	if len(scenario.MeshOutputs(path)) > 0 {
		news += ", with its meshes beside it"
	}
	if scenario.Inexact != "" {
		news += ". It will not take quite the same path: " + scenario.Inexact
	}
	e.sayWhere(news)
}
