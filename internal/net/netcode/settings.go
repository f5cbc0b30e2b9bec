// Package netcode is server authority with client prediction. Both sides run the
// same Step on the same commands, over any link.Conn, on a clock that they are handed.
package netcode

import (
	"hash/crc32"
	"math"
	"strings"

	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// settingsText returns the simulation's settings as the wire carries them.
func settingsText(s *config.Settings) []byte {
	var text []byte
	for _, f := range config.Fields {
		if f.Scope == config.Simulation {
			text = append(text, f.Key+"="+f.Format(f.Get(s))+"\n"...)
		}
	}
	return text
}

// ReadSettings returns the changes that a server has sent. They can only be the
// simulation's, so a host can never name a folder on a joiner's disk.
func ReadSettings(text []byte) (config.Layer, error) {
	var written []tomlfile.Setting
	for line := range strings.Lines(string(text)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		if f := config.Lookup(key); f == nil || f.Scope != config.Simulation || len(written) > len(config.Fields) {
			return nil, wire.ErrMalformed
		}
		written = append(written, tomlfile.Setting{Key: key, Value: value, File: "the host"})
	}
	var problems tomlfile.Problems
	layer := config.Read(written, &problems)
	return layer, problems.Err()
}

func applySettings(s *config.Settings, c *movement.Controller) {
	c.Settings, *fault.Of(c) = s.Settings, s.Faults
}

// sendEvery returns the ticks between a client's packets, which go at most sixty times a second.
func sendEvery(rate float64) int64 { return int64(math.Ceil(rate/60 - 1e-9)) }

// spareTicks is how early a command should reach the server: enough to lose three packets in a row.
func spareTicks(rate float64) float64 { return float64(4*sendEvery(rate)) + 0.5 }

func bytesOf(s *movement.State) []byte {
	data, _ := s.AppendBinary(nil) // a State is all of fixed size
	return data
}

func hashOf(s *movement.State) uint32 { return crc32.ChecksumIEEE(bytesOf(s)) }
