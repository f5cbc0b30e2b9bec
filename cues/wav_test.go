package cues

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
)

func wavFile(kind, channels, bits uint16, body ...byte) []byte {
	format, _ := binary.Append(nil, binary.LittleEndian, []uint16{kind, channels, 8000, 0, 0, 0, 0, bits})
	size := binary.LittleEndian.AppendUint32(nil, uint32(len(body)))
	return slices.Concat([]byte("RIFF\xff\xff\xff\xffWAVELIST\x01\x00\x00\x00x\x00fmt \x10\x00\x00\x00"), format, []byte("data"), size, body)
}

// Each holds a half, then minus a half.
var halves = [][]byte{
	wavFile(wavInteger, 1, 8, 0xc0, 0x40),
	wavFile(wavInteger, 1, 16, 0, 0x40, 0, 0xc0),
	wavFile(wavInteger, 2, 16, 0, 0x60, 0, 0x20, 0, 0x80, 0, 0),
	wavFile(wavInteger, 1, 24, 0, 0, 0x40, 0, 0, 0xc0),
	wavFile(wavFloat, 1, 32, 0, 0, 0, 0x3f, 0, 0, 0, 0xbf),
}

func TestEveryWidthOfSampleGivesTheSameSound(t *testing.T) {
	for i, data := range halves {
		if samples, rate, err := decodeWAV(data); !slices.Equal(samples, []float32{0.5, -0.5}) || rate != 8000 || err != nil {
			t.Errorf("file %d: %v at %d Hz, %v", i, samples, rate, err)
		}
	}
}

func FuzzWAV(f *testing.F) {
	for _, data := range halves {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		samples, rate, err := decodeWAV(data)
		tooLoud := func(x float32) bool { return !(math.Abs(float64(x)) < 8.1) }
		if err == nil && (len(samples) == 0 || len(samples) > len(data) || rate <= 0 || slices.ContainsFunc(samples, tooLoud)) {
			t.Errorf("%d samples at %d Hz: %v", len(samples), rate, samples)
		}
	})
}
