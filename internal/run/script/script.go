// Package script reads what a scenario and a lab's page have in common: a level,
// its settings, and timed input and events.
package script

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"sort"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/levels"
	"example.com/footfall/movement"
)

// Script is a level and what happens in it.
type Script struct {
	Level   *engine.Level
	Set     config.Layer
	Seconds float64 // 0 for a bare level
	Input   []engine.Sample
	Waits   []float64 // for each of Input: the most that the seed puts off it, and all after it
	Events  []Event
	Second  *Second

	// Parts is the texts and meshes that the level came from, for a host to send.
	Parts []levelfile.Part
	// Capture is set where another game's log is shown, and nothing is simulated.
	Capture *Capture
	// Online is set for a game with other machines.
	Online *Online
}

// Event is something done to the world, before the first step that starts at or after At.
type Event struct {
	At       float64
	Teleport *geom.Vec
	Unload   string // sublevels, in this order
	Load     string
	Set      config.Layer
}

// MaxSeconds is the longest script.
const MaxSeconds = 3600

// Times is the range of a moment in a script.
var Times = tomlfile.Range{Max: MaxSeconds, Unit: "s"}

// Timed returns the script's input, with the waits that a seed gives it.
func (s *Script) Timed(seed int64) []engine.Sample {
	input, late := slices.Clone(s.Input), 0.0
	random := rand.NewPCG(uint64(seed), 0x9e3779b97f4a7c15)
	for i := range input {
		if i < len(s.Waits) && s.Waits[i] > 0 {
			late += float64(s.Waits[i] * (float64(random.Uint64()>>11) / (1 << 53)))
		}
		input[i].At += late
	}
	return input
}

// Log returns the script's input under a seed, ready for worlds to read.
func (s *Script) Log(seed int64) *engine.Log {
	log := &engine.Log{}
	for _, sample := range s.Timed(seed) {
		log.Add(sample)
	}
	return log
}

// HasSameEntries reports whether another script lasts as long, and has the same input and events, wherever they are written.
func (s *Script) HasSameEntries(other *Script) bool {
	sameChange := func(a, b config.Change) bool { return a.Field == b.Field && a.Value == b.Value }
	sameEvent := func(a, b Event) bool {
		sameSettings := slices.EqualFunc(a.Set, b.Set, sameChange)
		a.Set, b.Set = nil, nil
		return sameSettings && reflect.DeepEqual(a, b)
	}
	return s.Seconds == other.Seconds && slices.Equal(s.Input, other.Input) &&
		slices.Equal(s.Waits, other.Waits) && slices.EqualFunc(s.Events, other.Events, sameEvent)
}

// NewLoader returns a loader that knows the built-in levels.
func NewLoader(options levelfile.Options) *levelfile.Loader {
	loader := levelfile.NewLoader(levels.Names(), levels.Text)
	loader.Options = options
	return loader
}

// OfLevel returns the script of a bare level or mesh, in which nothing happens.
func OfLevel(nameOrPath string, loader *levelfile.Loader) (*Script, error) {
	loaded, err := loader.Load(nameOrPath)
	if err != nil {
		return nil, err
	}
	var problems tomlfile.Problems
	s := of(loaded, &problems)
	return s, problems.Err()
}

func of(loaded levelfile.Loaded, problems *tomlfile.Problems) *Script {
	return &Script{Level: loaded.Level, Set: config.Read(loaded.Set, problems), Parts: loaded.Parts}
}

// Read reads a table's script. Mistakes go to its Doc's Problems.
func Read(t *tomlfile.Table, loader *levelfile.Loader) *Script {
	s := of(loader.Read(t), &t.Doc.Problems)
	// A preset lies over the settings of the level that the table names, and under the table's own.
	own := sort.Search(len(s.Set), func(i int) bool { return s.Set[i].Place.File == t.Doc.Name })
	s.Set = slices.Insert(s.Set, own, ReadPreset(t, loader).Layer...)
	s.Seconds = t.Number("seconds", 0, tomlfile.Range{Min: 0.001, Max: MaxSeconds, Unit: "s"})
	if t.Has("second_player") {
		s.Second = readSecond(t.Table("second_player"))
	}
	s.Input, s.Waits = readInput(t.Tables("input"))
	for _, entry := range t.Tables("event") {
		s.Events = append(s.Events, readEvent(entry, s.Level))
	}
	slices.SortStableFunc(s.Events, func(a, b Event) int { return cmp.Compare(a.At, b.At) })
	return s
}

// buttons is what an entry of input may press.
var buttons = movement.NamedButtons()

// readInput turns entries that each change some keys into samples that hold them all.
func readInput(entries []*tomlfile.Table) (samples []engine.Sample, waits []float64) {
	at := func(t *tomlfile.Table) float64 { return t.Number("at", 0, Times) }
	slices.SortStableFunc(entries, func(a, b *tomlfile.Table) int { return cmp.Compare(at(a), at(b)) })
	var now engine.Sample
	for _, t := range entries {
		t.Need("at", "0")
		now.At = at(t)
		switch move, stick := t.Has("move"), t.Has("stick"); {
		case move && stick:
			t.Fail("stick", errors.New("this entry also has a move; keep one of the two"))
		case move:
			now.Move, now.Command.Stick = t.Vec("move", geom.Vec{}, tomlfile.Coordinate), movement.Stick{}
		case stick:
			now.Move, now.Command.Stick = geom.Vec{}, tomlfile.Get(t, "stick", movement.Stick{}, readStick)
		}
		now.Command.Rise = t.Number("rise", now.Command.Rise, tomlfile.Range{Min: -1, Max: 1})
		now.Command.Heading = t.Number("heading", now.Command.Heading, tomlfile.Range{Min: -1e9, Max: 1e9, Unit: "°"})
		for _, b := range buttons {
			if t.Bool(b.Name, now.Command.Buttons.Has(b.Bit)) {
				now.Command.Buttons |= b.Bit
			} else {
				now.Command.Buttons &^= b.Bit
			}
		}
		samples, waits = append(samples, now), append(waits, t.Number("wait", 0, Times))
		t.Done()
	}
	return samples, waits
}

func readStick(n *tomlfile.Node) (movement.Stick, error) {
	v, err := n.Numbers(2, tomlfile.Range{Min: -1, Max: 1}, "[right, forward]")
	if err != nil {
		return movement.Stick{}, err
	}
	return movement.Stick{Right: v[0], Forward: v[1]}, nil
}

func readEvent(t *tomlfile.Table, level *engine.Level) Event {
	t.Need("at", "0")
	e := Event{At: t.Number("at", 0, Times), Set: config.Read(t.Table("set").Settings(), &t.Doc.Problems)}
	e.Unload, e.Load = levelfile.Sublevel(t, "unload", level), levelfile.Sublevel(t, "load", level)
	if t.Has("teleport") {
		e.Teleport = new(t.Vec("teleport", geom.Vec{}, tomlfile.Coordinate))
	}
	if len(t.Keys()) == 1 && t.Has("at") {
		t.Fail("", errors.New("nothing happens; add teleport = [x, y, z], load, unload or set = { ... }"))
	}
	t.Done()
	return e
}
