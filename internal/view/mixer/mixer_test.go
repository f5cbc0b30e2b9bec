package mixer_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"example.com/footfall/cues"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/view/mixer"
)

var tone = cues.Sound{Wave: cues.Sine, Pitch: [2]float64{200, 200}, Cutoff: [2]float64{20000, 20000}, Seconds: 1, Volume: 0.5}

func pull(m *mixer.Mixer, seconds float64) (channels [2][]float64) {
	data := make([]byte, int(seconds*mixer.Rate)*mixer.FrameBytes)
	_, _ = m.Read(data)
	for i := 0; i < len(data); i += 4 {
		channels[i/4%2] = append(channels[i/4%2], float64(math.Float32frombits(binary.LittleEndian.Uint32(data[i:]))))
	}
	return channels
}

func atFullVolume() *mixer.Mixer {
	m := &mixer.Mixer{}
	m.SetVolume(1)
	pull(m, 0.1)
	return m
}

func TestAToneHasItsPitchAndIsPannedAndFaded(t *testing.T) {
	play := func(distance, right float64) [2][]float64 {
		m := atFullVolume()
		m.Play(tone, distance, right)
		return pull(m, 0.5)
	}
	near := play(2, 0)
	far := play(16, 0)
	aside := play(4, 4)
	rises := 0
	for i := 1; i < len(near[0]); i++ {
		if near[0][i-1] < 0 && near[0][i] >= 0 {
			rises++
		}
	}
	testbed.Near(t, "cycles", float64(rises), 100, 1)
	testbed.Near(t, "four times as far", slices.Max(far[0])/slices.Max(near[0]), 0.25, 1e-6)
	if !slices.Equal(near[0], near[1]) || slices.Max(aside[1]) < 3*slices.Max(aside[0]) {
		t.Errorf("to the right, the peaks are %.3f and %.3f", slices.Max(aside[0]), slices.Max(aside[1]))
	}
}

func TestNothingClicksOrClips(t *testing.T) {
	m, r := atFullVolume(), testbed.Seeded(1)
	level := cues.Sound{Samples: slices.Repeat([]float32{1}, 2000), Rate: 8000, Volume: 0.5} // a recording cut off at both ends
	var out []float64
	for i := range 150 {
		m.Play([]cues.Sound{tone, level}[r.IntN(2)], 1, 0)
		if i%20 == 19 {
			m.SetVolume(float64(i / 20 % 2))
		}
		out = append(out, pull(m, r.Between(0.002, 0.02))[0]...)
	}
	out = append(out, pull(m, 1.1)[0]...)
	for i := 1; i < len(out); i++ {
		if math.Abs(out[i]) > 0.9001 || math.Abs(out[i]-out[i-1]) > 0.03 {
			t.Fatalf("sample %d goes from %.3f to %.3f", i, out[i-1], out[i])
		}
	}
	if slices.Max(out) < 0.89 || out[len(out)-1] != 0 {
		t.Errorf("the peak is %.3f, and the end %v", slices.Max(out), out[len(out)-1])
	}
}
