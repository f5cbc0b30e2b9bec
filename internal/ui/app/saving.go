package app

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/run/recording"
)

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

func (a *App) store(extension string, data []byte) (string, error) {
	return a.Store(time.Now().Format("footfall-20060102-150405"), extension, data)
}

// SaveRecording stores the history, and returns where.
func (a *App) SaveRecording() (path string, err error) {
	data, err := a.Session.Recording().Encode()
	if err != nil {
		return "", err
	}
	return a.store(recording.Extension, data)
}

func (a *App) saveRecording() {
	path, err := a.SaveRecording()
	from, to := a.Session.Span()
	a.saved(fmt.Sprintf("Recorded %.1f s to %s", to-from, path), err)
}

func (a *App) saveScenario() {
	scenario, err := a.Session.Recording().Scenario(a.lead().Index())
	if err != nil {
		a.saved("", err)
		return
	}
	path, err := a.store(".toml", []byte(scenario.Text))
	if err != nil {
		a.saved("", err)
		return
	}
	if err := scenario.WriteMeshes(path); err != nil {
		a.Complain(fmt.Errorf("%s is saved, but not its mesh: %w", path, err))
		return
	}
	news := "Saved the scenario to " + path
	if len(scenario.MeshOutputs(path)) > 0 {
		news += ", with its meshes beside it"
	}
	if scenario.Inexact != "" {
		news += ". It will not take quite the same path: " + scenario.Inexact
	}
	a.saved(news, nil)
}

func (a *App) saved(news string, err error) {
	if err != nil {
		a.Complain(fmt.Errorf("not saved: %w", err))
		return
	}
	a.say(news)
	a.notice.left *= 3
}
