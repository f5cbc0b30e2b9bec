// Package mixer synthesises cues' sounds, and mixes them to one stereo stream.
package mixer

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"example.com/footfall/cues"
)

// Rate is the samples a second of the stream, which is two float32 channels.
const Rate = 48000

// FrameBytes is the size of one sample of both channels.
const FrameBytes = 8

// maxVoices is how many sounds play at once. Past it the oldest is faded out.
const maxVoices = 24

// ramp is the quickest that any level changes. Much quicker is heard as a click.
const ramp = 0.003 * Rate // samples

// Mixer is a stream that never ends. The zero value is silent until SetVolume.
type Mixer struct {
	mu           sync.Mutex
	voices       []voice
	volume, goal float64
	duck         float64 // how far the limiter has turned the level down
}

// SetVolume sets the level of everything, from 0 to 1.
func (m *Mixer) SetVolume(volume float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.goal = volume
}

// fullVolumeWithin is the distance beyond which a sound fades.
const fullVolumeWithin = 4 // m

// Play starts a sound. It is distance metres from the listener, and right metres to the listener's right.
func (m *Mixer) Play(s cues.Sound, distance, right float64) {
	// Equal power, and never wholly in one ear.
	pan := 0.8 * right / max(distance, fullVolumeWithin/2)
	sin, cos := math.Sincos((pan + 1) * math.Pi / 4)
	gain := s.Volume * fullVolumeWithin / max(distance, fullVolumeWithin)
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.voices) >= 2*maxVoices { // nothing is pulling the stream
		m.voices = slices.Delete(m.voices, 0, 1)
	}
	if n := len(m.voices); n >= maxVoices {
		m.voices[n-maxVoices].cutShort()
	}
	m.voices = append(m.voices, newVoice(s, gain*cos, gain*sin))
}

// Clear forgets the sounds that are waiting, so that a device which starts late does not play them all at once.
func (m *Mixer) Clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.voices = m.voices[:0]
}

// ceiling is the highest level that the limiter lets through.
const ceiling = 0.9

// Read fills p with the next whole samples.
func (m *Mixer) Read(p []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	n := len(p) / FrameBytes * FrameBytes
	for i := 0; i < n; i += FrameBytes {
		var left, right float64
		for j := range m.voices {
			v := &m.voices[j]
			x := v.next()
			left += x * v.left
			right += x * v.right
		}
		m.volume += min(max(m.goal-m.volume, -0.2/ramp), 0.2/ramp)
		// The limiter turns down at once, and comes back over a tenth of a second.
		m.duck = max(m.duck*(1-10.0/Rate), 1-ceiling/max(math.Abs(left)*m.volume, math.Abs(right)*m.volume, ceiling))
		gain := m.volume * (1 - m.duck)
		binary.LittleEndian.PutUint32(p[i:], math.Float32bits(float32(left*gain)))
		binary.LittleEndian.PutUint32(p[i+4:], math.Float32bits(float32(right*gain)))
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.at >= v.end })
	return n, nil
}
