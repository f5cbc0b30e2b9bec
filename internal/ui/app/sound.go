package app

import (
	"io"

	"example.com/footfall/cues"
	"example.com/footfall/internal/core/panics"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/view/mixer"
)

// Sound is what the lead pane's cues ask of the speaker and the gamepads.
type Sound struct {
	Mixer mixer.Mixer
	// Rumbles is those of the latest Update.
	Rumbles []cues.Rumble

	toldOfSilence bool
}

func (s *Sound) play(e *editor.Editor) {
	lead := e.Lead()
	settings := lead.Wanted()
	volume := settings.Audio.Volume
	if settings.Audio.Mute {
		volume = 0
	}
	s.Mixer.SetVolume(volume)

	s.Rumbles = s.Rumbles[:0]
	for _, heard := range lead.Heard {
		view := lead.Stage.Camera(&settings.Camera, e.Session.Look)
		offset := heard.At.Sub(lead.Stage.Rig.Pivot)
		for _, sound := range heard.Effects.Sounds {
			s.Mixer.Play(sound, offset.Len(), offset.Dot(view.Forward.Cross(view.Up).Unit()))
		}
		if settings.Input.Rumble && !e.Session.Scripted { // a script must not shake a pad off the desk
			s.Rumbles = append(s.Rumbles, heard.Effects.Rumbles...)
		}
	}
	for _, p := range e.Session.Panes {
		p.Heard = p.Heard[:0]
	}
}

// NoSound says, once, that the sound device is missing or lost. It waits for any complaint to be read.
func (a *App) NoSound() {
	complaining := a.Editor.Notice.Failed && a.Editor.Notice.Left > 0
	if !a.Sound.toldOfSilence && !complaining {
		a.Sound.toldOfSilence = true
		a.Editor.Say("No sound device answers. Playing on without sound.")
	}
}

// SoundStream returns the mixer's stream, for a speaker to read on its own goroutine.
func (a *App) SoundStream() io.Reader { return guardedReader{&a.Sound.Mixer, &a.panics} }

type guardedReader struct {
	io.Reader
	panics *panics.Relay
}

func (r guardedReader) Read(p []byte) (int, error) {
	defer r.panics.Catch()
	return r.Reader.Read(p)
}
