package editor

import (
	"errors"
	"fmt"

	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/tuning/config"
)

// ReloadCues reads the folders of cues and modules again.
func (e *Editor) ReloadCues() {
	folders := e.Lead().Wanted().Cues.Paths
	running := cuepack.Open(folders)
	cuepack.Reopen(folders)
	if err := checkFolders(folders); err != nil { // a start would refuse them too
		e.Complain(fmt.Errorf("nothing was reloaded: %w", err))
		cuepack.Restore(folders, running)
		return
	}
	e.Session.ReloadCues()
	e.Say("Cues reloaded")
	e.complainOfCues()
}

// reloadSavedCues keeps the cues and modules that are running if a save has brought a new mistake.
func (e *Editor) reloadSavedCues() {
	settings := e.Lead().Wanted()
	folders := settings.Cues.Paths
	mistakes := func() error {
		return errors.Join(checkFolders(folders), settings.Library().Scan(settings.Module(), fault.Set{}, false).Err())
	}
	running := settings.Library()
	known := fmt.Sprint(mistakes())
	cuepack.Reopen(folders)
	e.Files.badCues = mistakes()
	if e.Files.badCues != nil && e.Files.badCues.Error() != known {
		cuepack.Restore(folders, running)
		return
	}
	e.Session.ReloadCues()
	e.Say("Cues reloaded")
	e.complainOfSockets()
}

// FoldersChanged is for after the user has named other folders of cues.
func (e *Editor) FoldersChanged() {
	e.complainOfCues()
	e.Rewatch()
}

func checkFolders(folders cuepack.Folders) error {
	return config.Check(config.Layer{{Field: config.Lookup("cues.paths"), Value: config.Value{Folders: folders}}})
}

func (e *Editor) complainOfSockets() {
	if notes := e.Lead().Wanted().Library().UnknownSockets(); len(notes) > 0 {
		e.Complain(errors.New(notes[0]))
	}
}

// complainOfCues shows what is wrong with the user's own folders. A fault's problems are the lab's to show.
func (e *Editor) complainOfCues() {
	e.complainOfSockets() // first, so that a worse mistake takes its place
	settings := e.Lead().Wanted()
	err := checkFolders(settings.Cues.Paths)
	if err == nil && !settings.Faults.MisnamedCue {
		err = e.Lead().Stage.Registry.Err()
	}
	e.Complain(err)
}
