package config

import (
	"errors"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
)

// SimulationText returns the simulation's settings as a host sends them, one to a line.
func (s *Settings) SimulationText() string {
	var text strings.Builder
	for _, f := range Fields {
		if f.Scope == Simulation {
			text.WriteString(f.Key + "=" + f.Format(f.Get(s)) + "\n")
		}
	}
	return text.String()
}

// ReadSimulationText undoes [Settings.SimulationText]. It refuses any other
// setting, so a host can never name a folder on a joiner's disk.
func ReadSimulationText(text string) (Layer, error) {
	var written []tomlfile.Setting
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		f := Lookup(key)
		if f == nil || f.Scope != Simulation || len(written) > len(Fields) {
			return nil, errors.New("a malformed message")
		}
		written = append(written, tomlfile.Setting{Key: key, Value: value, File: "the host"})
	}
	var problems tomlfile.Problems
	layer := Read(written, &problems)
	return layer, problems.Err()
}
