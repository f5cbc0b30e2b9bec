package script

import (
	"errors"
	"slices"
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/net/netcode"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Second is a second player in a network game, with a script of its own.
type Second struct {
	At, Facing geom.Vec
	Input      []engine.Sample
	Waits      []float64
}

// Log returns the second player's input.
func (s *Second) Log(seed int64) *engine.Log {
	return (&Script{Input: s.Input, Waits: s.Waits}).Log(seed)
}

func readSecond(t *tomlfile.Table) *Second {
	defer t.Done()
	t.Need("at", "[3, 0, 0]")
	input, waits := readInput(t.Tables("input"))
	return &Second{
		At: t.Vec("at", geom.Vec{}, tomlfile.Coordinate), Facing: tomlfile.Get(t, "facing", geom.Vec{X: 1}, (*tomlfile.Node).Direction),
		Input: input, Waits: waits,
	}
}

// FromHost returns the game that a host's first message describes. Of the level's
// text it reads only the solids, fields, spawn and camera, so it can name no file here.
func FromHost(online *Online, first []byte) (s *Script, err error) {
	online.Welcome, err = netcode.ReadWelcome(first)
	if err != nil {
		return nil, err
	}
	loaded, err := levelfile.Join(online.Welcome.Level)
	if err != nil {
		return nil, err
	}
	camera := slices.DeleteFunc(loaded.Set, func(s tomlfile.Setting) bool { return !strings.HasPrefix(s.Key, "camera.") })
	s = &Script{Level: loaded.Level, Set: config.Read(camera, new(tomlfile.Problems)), Parts: loaded.Parts, Online: online}
	if err := errors.Join(new(movement.State).UnmarshalBinary(online.Welcome.State), new(engine.Layout).UnmarshalBinary(online.Welcome.Layout)); err != nil {
		return nil, err
	}
	simulation, err := config.ReadSimulationText(string(online.Welcome.Revision.Settings))
	s.Set = append(s.Set, simulation...)
	return s, err
}
