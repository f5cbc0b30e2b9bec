package compat

import (
	"encoding/csv"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/movement"
)

var recordings = []string{"abilities", "companion", "flight", "link"}

func open(t *testing.T, name string) (*recording.Recording, *history.History) {
	t.Helper()
	r, err := recording.Open(filepath.Join(release, name+".footfall"))
	must(t, err)
	if r.CutShort {
		t.Fatalf("%s is cut short", name)
	}
	return r, r.Runs[0].History
}

// A row is one line of a trace, by column.
type row map[string]float64

func (r row) vec(prefix string) geom.Vec { return geom.V(r[prefix+"x"], r[prefix+"y"], r[prefix+"z"]) }

func trace(t *testing.T, path string) (rows []row) {
	t.Helper()
	lines, err := csv.NewReader(strings.NewReader(read(t, path))).ReadAll()
	must(t, err)
	for _, line := range lines[1:] {
		r := row{}
		for i, column := range lines[0] {
			r[column], err = strconv.ParseFloat(line[i], 64)
			must(t, err)
		}
		rows = append(rows, r)
	}
	return rows
}

func TestRecordingsHoldTheTracesThatTheReleaseSavedWithThem(t *testing.T) {
	const rounding = 1e-5 // of a trace's seven figures
	dir, _ := unpack(t, "traces.txtar")
	for _, name := range recordings {
		_, h := open(t, name)
		ticks := trace(t, filepath.Join(dir, name+".ticks.csv"))
		frames := trace(t, filepath.Join(dir, name+".frames.csv"))
		if h.Ticks.Last() != len(ticks)-1 || h.Frames.Last() != len(frames)-1 {
			t.Fatalf("%s ends at tick %d and frame %d", name, h.Ticks.Last(), h.Frames.Last())
		}
		for i, want := range ticks {
			tick := h.Ticks.At(i)
			at := fmt.Sprintf("%s, tick %d: error in ", name, i)
			testbed.Near(t, at+"feet", tick.Player.State.Feet().Dist(want.vec("")), 0, rounding)
			testbed.Near(t, at+"velocity", tick.Player.State.Velocity().Dist(want.vec("v")), 0, rounding)
			testbed.Near(t, at+"height", tick.Player.State.Height()-want["height"], 0, rounding)
			if _, followed := want["companion_x"]; followed {
				testbed.Near(t, at+"the companion", tick.Companion.State.Feet().Dist(want.vec("companion_")), 0, rounding)
			}
		}
		for i, want := range frames {
			frame := h.Frames.At(i)
			at := fmt.Sprintf("%s, frame %d: error in ", name, i)
			testbed.Near(t, at+"time", frame.Time-want["time"], 0, rounding)
			testbed.Near(t, at+"feet", frame.Pose.Feet.Dist(want.vec("")), 0, rounding)
			testbed.Near(t, at+"camera", frame.Camera.Dist(want.vec("camera_")), 0, rounding)
		}
	}
}

// A state that had lost its dash, its spent jump or its mode would take another step than the release did.
func TestARecordedStateGoesOnAsItDidFromAnyTick(t *testing.T) {
	for _, name := range []string{"abilities", "flight"} {
		r, h := open(t, name)
		settings := h.Rules.InForce(0)
		world := engine.NewWorld(r.Level, settings.NewController(), settings.Tick)
		var out movement.Output
		for from := range h.Ticks.Last() {
			state := h.Ticks.At(from).Player.State
			for number := from + 1; number <= h.Ticks.Last(); number++ {
				world.Replay(&state, h.Ticks.At(number).Player.Command, int64(number), nil, &out)
			}
			end := h.Ticks.At(h.Ticks.Last())
			testbed.Near(t, fmt.Sprintf("%s, from tick %d: error at the end", name, from), state.Feet().Dist(end.Feet), 0, 1e-6)
		}
	}
}

func cuesPlayed(h *history.History, tag string) (count int) {
	for _, e := range h.Events {
		if string(e.Value.Played) == tag {
			count++
		}
	}
	return count
}

// The answers are those of the scenarios in traces.txtar.
func TestRecordingsKeepWhatNoTraceHas(t *testing.T) {
	_, abilities := open(t, "abilities")
	_, link := open(t, "link")
	level, companion := open(t, "companion")
	linkEnd := link.Frames.At(link.Frames.Last())
	companionEnd := companion.Frames.At(companion.Frames.Last())
	secondPlayer := link.Ticks.At(link.Ticks.Last()).SecondPlayer
	for what, holds := range map[string]bool{
		"dash cues":       cuesPlayed(abilities, "GameplayCue.Mobility.Dash") == 2,
		"double jump cue": cuesPlayed(abilities, "GameplayCue.Mobility.DoubleJump") == 1,
		"link":            link.Linked && link.Settings.InForce(0).Net.RttMS == 100 && linkEnd.Link.Sent > 0,
		"correction":      len(link.Corrections) == 1 && strings.Contains(link.Corrections[0].Value.Words, "teleported"),
		"second player":   math.Abs(secondPlayer.Feet().Z-3) < 1e-9 && secondPlayer.Feet().X > 4 && len(link.OthersIn(nil, &linkEnd)) == 1,
		"companion":       companion.Followed && len(companion.OthersIn(nil, &companionEnd)) == 1,
		"sublevel":        companion.Scenery.InForce(0).Generation(0) != 0 && companionEnd.Report.Unloads == 1,
		"unload":          companion.Scenery.InForce(companion.Frames.Last()).Generation(0) == 0,
		"mesh":            len(level.Level.Solids[0].Shape.Triangles) == 2 && level.Level.Solids[0].Shape.Vertices[0].Y == 0.1,
	} {
		if !holds {
			t.Errorf("the %s did not come back", what)
		}
	}
}

func TestRecordingsCanBeDrawnAndSavedAsScenarios(t *testing.T) {
	dir, err := filepath.Abs(release)
	must(t, err)
	enter(t, t.TempDir())
	for _, name := range recordings {
		sandbox(t, "shot", filepath.Join(dir, name+".footfall"), "--at", "0.9", "--size", "480x270", "-o", name+".png")
	}
	sandbox(t, "replay", filepath.Join(dir, "flight.footfall"), "--scenario", "flight.toml")
	sandbox(t, "run", "flight.toml")
}

func TestRecordingsThatMeetNoMendedFaultStillReplay(t *testing.T) {
	for _, name := range []string{"abilities", "flight", "link"} {
		if r, _ := open(t, name); r.Verify(0) != nil {
			t.Errorf("%s: %+v", name, r.Verify(0))
		}
	}
}
