package app

import (
	"errors"
	"fmt"

	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/tuning/config"
)

// playSounds sends the lead pane's sounds to the mixer, and its rumble to the gamepads.
func (a *App) playSounds() {
	lead := a.lead()
	set, volume := lead.Settings(), 0.0
	if !set.Audio.Mute {
		volume = set.Audio.Volume
	}
	a.Mixer.SetVolume(volume)
	a.Rumbles = a.Rumbles[:0]
	for _, c := range lead.Heard {
		view := lead.Rig.View(&set.Camera, a.Session.Look, &lead.Pose, lead.World.Solids())
		offset := c.Event.At.Sub(lead.Rig.Pivot)
		for _, sound := range c.Effects.Sounds {
			a.Mixer.Play(sound, offset.Len(), offset.Dot(view.Forward.Cross(view.Up).Unit()))
		}
		if set.Input.Rumble && !a.Session.Scripted { // a script must not shake a pad off the desk
			a.Rumbles = append(a.Rumbles, c.Effects.Rumbles...)
		}
	}
	for _, p := range a.Session.Panes {
		p.Heard = p.Heard[:0]
	}
}

// NoSound says, once, that the sound device is missing or lost. It waits for any complaint to be read.
func (a *App) NoSound() {
	complaining := a.notice.failed && a.notice.left > 0
	if !a.silent && !complaining {
		a.silent = true
		a.say("No sound device answers. Playing on without sound.")
	}
}

func (a *App) toggleMute() {
	f := config.Lookup("audio.mute")
	value, _ := a.valueOf(f)
	if a.set(f, f.Next(a.lead().Settings(), value, 1)); value.On {
		a.say("Sound on")
	} else {
		a.say("Muted")
	}
}

// reloadCues reads the folders of cues and modules again.
func (a *App) reloadCues() {
	paths := a.lead().Settings().Cues.Paths
	before := cuepack.Open(paths)
	if cuepack.Reopen(paths); checkFolders(paths) != nil { // a start would refuse them too
		a.Complain(fmt.Errorf("nothing was reloaded: %w", checkFolders(paths)))
		cuepack.Restore(paths, before)
		return
	}
	for _, p := range a.Session.Panes {
		p.ReloadCues()
	}
	a.say("Cues reloaded")
	a.complainOfCues()
}

func checkFolders(paths cuepack.Folders) error {
	return config.Check(config.Layer{{Field: config.Lookup("cues.paths"), Value: config.Value{Folders: paths}}})
}

func (a *App) complainOfSockets() {
	if notes := a.lead().Settings().Library().UnknownSockets(); len(notes) > 0 {
		a.Complain(errors.New(notes[0]))
	}
}

// complainOfCues shows what is wrong with the user's own folders. A fault's problems are the lab's to show.
func (a *App) complainOfCues() {
	a.complainOfSockets() // first, so that a worse mistake takes its place
	set := a.lead().Settings()
	err := checkFolders(set.Cues.Paths)
	if err == nil && !set.Faults.MisnamedCue {
		err = a.lead().Registry.Err()
	}
	if err != nil {
		a.Complain(err)
	}
}
