package cues

import (
	"encoding/binary"
	"errors"
	"math"
)

const (
	wavInteger    = 1
	wavFloat      = 3
	wavExtensible = 0xfffe // whose real format follows the usual fields
)

var errWAV = errors.New("it is not a WAV file of plain samples; export it as 16-bit PCM")

// decodeWAV returns a file's sound, mixed to one channel.
func decodeWAV(data []byte) (samples []float32, rate int, err error) {
	format, _ := wavChunk(data, "fmt ")
	body, cutShort := wavChunk(data, "data")
	if len(format) < 16 || body == nil {
		return nil, 0, errWAV
	}
	if cutShort {
		return nil, 0, errors.New("it is cut short; export it again, or wait until it has been written")
	}
	le := binary.LittleEndian
	kind := le.Uint16(format)
	channels := int(le.Uint16(format[2:]))
	width := (int(le.Uint16(format[14:])) + 7) / 8 // bytes in a sample
	rate = int(le.Uint32(format[4:]))
	if kind == wavExtensible && len(format) >= 26 {
		kind = le.Uint16(format[24:])
	}
	plain := kind == wavInteger && width >= 1 && width <= 4 || kind == wavFloat && (width == 4 || width == 8)
	if !plain || channels == 0 || rate < 1000 || rate > 384_000 {
		return nil, 0, errWAV
	}
	samples = make([]float32, len(body)/(width*channels))
	if len(samples) == 0 {
		return nil, 0, errors.New("it holds no sound; export it again")
	}
	for i := range len(samples) * channels {
		if x := wavSample(body[i*width:][:width], kind == wavFloat); x > -8 && x < 8 { // and so not NaN
			samples[i/channels] += x / float32(channels)
		}
	}
	return samples, rate, nil
}

func wavSample(data []byte, floating bool) float32 {
	switch le := binary.LittleEndian; {
	case len(data) == 8:
		return float32(math.Float64frombits(le.Uint64(data)))
	case floating:
		return math.Float32frombits(le.Uint32(data))
	case len(data) == 1: // these alone have no sign
		return (float32(data[0]) - 128) / 128
	default:
		var word [4]byte
		copy(word[4-len(data):], data)
		return float32(int32(le.Uint32(word[:]))) / (1 << 31)
	}
}

// unknownSize is the least that a recorder writes when it cannot go back to fill a size in.
const unknownSize = 0x7fff0000

// wavChunk returns a chunk's bytes, or as many of them as a file cut short has.
func wavChunk(data []byte, id string) (chunk []byte, cutShort bool) {
	if len(data) < 12 || string(data[:4]) != "RIFF" || string(data[8:12]) != "WAVE" {
		return nil, false
	}
	for data = data[12:]; len(data) >= 8; {
		stated := uint64(binary.LittleEndian.Uint32(data[4:]))
		size := int(min(stated, uint64(len(data)-8)))
		if string(data[:4]) == id {
			return data[8 : 8+size], uint64(size) < stated && stated < unknownSize
		}
		data = data[min(8+size+size%2, len(data)):]
	}
	return nil, false
}
