// Package speaker sends a mixer's stream to the sound device.
package speaker

import (
	"errors"
	"io"
	"runtime"
	"time"

	"github.com/ebitengine/oto/v3"

	"example.com/footfall/internal/view/mixer"
)

// buffer returns the size of both the device's buffer and the player's. The defaults
// add over half a second; much less than this, and a busy frame makes a gap.
func buffer() time.Duration {
	if runtime.GOOS == "js" { // one thread draws and mixes, so this must outlast whole frames
		return 70 * time.Millisecond
	}
	return 20 * time.Millisecond
}

// Speaker is the sound device. A process can open only one.
type Speaker struct {
	context *oto.Context
	ready   <-chan struct{}
	player  *oto.Player // which stops if nothing refers to it
	err     error
}

// Open starts to play a mixer's stream. It does not wait for the device, and never
// fails: with no device the game goes on, and Err says so.
func Open(stream io.Reader) *Speaker {
	quietDrivers()
	s := &Speaker{}
	s.context, s.ready, s.err = oto.NewContext(&oto.NewContextOptions{
		SampleRate:      mixer.Rate,
		ChannelCount:    2,
		Format:          oto.FormatFloat32LE,
		BufferSize:      buffer(),
		ApplicationName: "Footfall",
	})
	if s.err == nil {
		s.player = s.context.NewPlayer(stream)
		s.player.SetBufferSize(int(buffer().Seconds()*mixer.Rate) * mixer.FrameBytes)
		s.player.Play()
	}
	return s
}

// Err returns why there is no sound, once that is known.
func (s *Speaker) Err() error {
	if s.err == nil && s.Ready() {
		s.err = errors.Join(s.context.Err(), s.player.Err())
	}
	return s.err
}

// Ready reports whether the device has answered. A browser's waits for a key or a click.
func (s *Speaker) Ready() bool {
	select {
	case <-s.ready:
		return true
	default:
		return false
	}
}
