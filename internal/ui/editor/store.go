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

// StoreInWorkingFolder writes a new file there, or if that cannot be done, in the user's home.
func StoreInWorkingFolder(name, extension string, data []byte) (string, error) {
	path, err := StoreIn(".", name, extension, data)
	if home, homeless := os.UserHomeDir(); err != nil && homeless == nil {
		return StoreIn(home, name, extension, data)
	}
	return path, err
}

// StoreIn writes a new file in a folder, with a number after its name if that is taken. It returns the whole path.
func StoreIn(folder, name, extension string, data []byte) (string, error) {
	path := filepath.Join(folder, name+extension)
	err := atomicfile.Create(path, data)
	for n := 2; errors.Is(err, fs.ErrExist); n++ {
		path = filepath.Join(folder, fmt.Sprint(name, "-", n, extension))
		err = atomicfile.Create(path, data)
	}
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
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

// scenario returns what the lead pane played, or what it is previewing.
func (e *Editor) scenario() (*recording.Scenario, error) {
	if lead := e.Lead(); lead.Trying() {
		r, page := e.Session.Recording(), e.Session.Page()
		r.Level = page.Level
		r.Parts = page.Parts
		trial := lead.Trial()
		trial.Changes = append(config.Layer{}, trial.Changes...) // so that it expects no end, even if only the level has changed
		return r.PreviewScenario(trial)
	}
	return e.Session.Recording().Scenario(e.LeadIndex())
}

// storeMeshes puts a scenario's meshes beside it. In a browser, each is one more download.
func (e *Editor) storeMeshes(scenario *recording.Scenario, path string) error {
	if !e.InBrowser() {
		return scenario.WriteMeshes(path)
	}
	for _, mesh := range scenario.Meshes() {
		if _, err := e.Store(mesh.Name, "", mesh.Data); err != nil {
			return err
		}
	}
	return nil
}

// SaveScenario stores the lead pane's run as a scenario.
func (e *Editor) SaveScenario() {
	scenario, err := e.scenario()
	if err != nil {
		e.notSaved(err)
		return
	}
	path, err := e.store(".toml", []byte(scenario.Text))
	if err != nil {
		e.notSaved(err)
		return
	}
	if err := e.storeMeshes(scenario, path); err != nil {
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
