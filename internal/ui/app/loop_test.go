package app

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/internal/run/scenario"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/view/camera"
)

// watch lets some seconds pass with no input.
func (u user) watch(seconds float64) { u.hold(int(60*seconds), input.Raw{}) }

// saveWith presses a key, and returns the path of the file that it saves.
func (u user) saveWith(key string) (path string) {
	u.Editor.Store = func(name, extension string, data []byte) (string, error) {
		path = filepath.Join(u.t.TempDir(), name+extension)
		return path, os.WriteFile(path, data, 0o600)
	}
	u.press(key)
	return path
}

func (u user) loops() []history.Loop { return slices.Collect(u.lead().History.Loops()) }

func TestEachLoopTakesThePathOfTheFirstAndIsRecorded(t *testing.T) {
	for _, name := range []string{"tick", "tick:4", "crouch", "lag:2", "lag:6", "companion:5"} {
		u := open(t, name)
		u.set(config.Lookup("frame.rate"), config.Value{Number: 50}) // since no two runs of a real display are alike
		u.set(config.Lookup("frame.jitter_ms"), config.Value{Number: 2})
		u.press("R")
		watched := 2*u.session().Page().Seconds + 1
		u.watch(watched)
		r, err := recording.Open(u.saveWith("F2"))
		if err != nil {
			t.Fatal(name, err)
		}
		if from, to := r.Span(); from != 0 || math.Abs(to-watched) > 0.1 {
			t.Errorf("%s: after %v s it saved %v to %v", name, watched, from, to)
		}
		for i, run := range r.Runs {
			h := run.History
			loops := slices.Collect(h.Loops())
			if difference := r.Verify(i); difference != nil || len(loops) != 3 {
				t.Fatalf("%s, pane %d: %d loops, which differ by %+v", name, i, len(loops), difference)
			}
			const lastTicks = 10 // which may fall either side of the loop's end
			for n := range loops[0].LastTick - lastTicks {
				if h.Ticks.At(n).Player != h.Ticks.At(loops[1].FirstTick+n).Player {
					t.Fatalf("%s, pane %d: the loops part at tick %d", name, i, n)
				}
			}
			var spikes [3]int
			for _, spike := range h.Spikes {
				spikes[slices.Index(loops, h.LoopOf(int(h.Frames.At(spike.At).LastTick)))]++
			}
			if math.Abs(float64(spikes[0]-spikes[1])) > float64(spikes[0])/4 {
				t.Errorf("%s, pane %d: the loops have %v spikes", name, i, spikes)
			}
			trial := history.Trial{History: h, Input: r.Input, To: h.Ticks.Last()}
			if gap := history.GapBetween(h.Path(nil, 0, trial.To), history.NewReplayer(r.Level).Try(nil, trial)); gap.Most > 1e-6 && !h.Linked {
				t.Errorf("%s, pane %d: a trial of no change is %+v away", name, i, gap)
			}
		}
	}
}

func TestStepsAndMetersCrossALoop(t *testing.T) {
	u := open(t, "tick")
	u.watch(u.session().Page().Seconds + 3)
	origin := u.loops()[1].Origin
	u.session().Seek(2.5)
	first := u.lead().Meters.Reading
	u.session().Seek(origin + 2.5)
	if second := u.lead().Meters.Reading; math.Abs(first.Judder-second.Judder) > 1e-3 || first.Judder < 0.01 {
		t.Errorf("the first loop reads %+v, and the second %+v", first, second)
	}
	u.session().Seek(origin)
	start := u.lead().Stage.Player.Pose.Feet
	u.hold(1, input.Raw{Keys: []string{"Shift", "Period"}})
	u.hold(1, input.Raw{})
	if f := u.lead().Frame(); f.Origin != 0 || f.Time < origin-0.05 {
		t.Errorf("a step back from %v s went to %v s", origin, f.Time)
	}
	u.press("Period")
	if got := u.lead().Stage.Player.Pose.Feet; got != start || got.Dist(u.session().Page().Level.Spawn) > 0.01 {
		t.Errorf("a step on put it at %v", got)
	}
}

func TestPlayingOnFromAnEarlierLoopLiveOrRecorded(t *testing.T) {
	for _, name := range []string{"crouch", "lag:2"} {
		live := open(t, name)
		live.watch(2*live.session().Page().Seconds + 1)
		for _, u := range []user{openPath(t, live.saveWith("F2")), live} {
			at := u.loops()[1].Origin + 1.5
			u.session().Seek(at)
			from := u.lead().Stage.Player.Pose.Feet
			u.press("P")
			u.hold(6, input.Raw{Keys: []string{"A"}})
			if moved := u.lead().Stage.Player.Pose.Feet.Dist(from); moved == 0 || moved > 1.2 || len(u.loops()) != 2 {
				t.Errorf("%s: it moved %v m, and has %d loops", name, moved, len(u.loops()))
			}
			u.hold(60, input.Raw{Keys: []string{"A"}})
			if velocity := u.lead().Stage.Player.Pose.Velocity; velocity.X > -1 {
				t.Errorf("%s: it moves at %v", name, velocity)
			}
			r, err := recording.Open(u.saveWith("F2"))
			if err != nil || r.Verify(0) != nil {
				t.Errorf("%s: the new recording does not replay: %v", name, err)
			}
		}
	}
}

func TestAScenarioIsAWholeLoopOrTheOneThatWasPlayed(t *testing.T) {
	u := open(t, "crouch")
	seconds := u.session().Page().Seconds
	check := func(want float64) {
		t.Helper()
		text, _ := os.ReadFile(u.saveWith("F3")) // with none, nothing passes
		doc, err := tomlfile.Parse("saved.toml", text)
		if err != nil {
			t.Fatal(err)
		}
		s, err := scenario.FromDoc(doc)
		if err != nil {
			t.Fatal(err)
		}
		if result := s.Run(config.Resolve(s.Set)); !result.Summary.Passed || math.Abs(s.Seconds-want) > 0.2 {
			t.Errorf("it lasts %v s, want %v: %v", s.Seconds, want, result.Summary.Failures)
		}
	}
	u.watch(seconds + 1)
	check(seconds)
	u.hold(60, input.Raw{Keys: []string{"A"}})
	check(2)
}

func TestAHotReloadedCueOutlastsTheLoopButNotARestart(t *testing.T) {
	u := open(t, "thrusters:4")
	cured := func() bool {
		log := u.session().Panes[1].CueLog
		return len(log) > 0 && log[0].Played
	}
	u.press("F5")
	u.watch(u.session().Page().Seconds + 0.7)
	if !cured() {
		t.Error("the loop undid the cure")
	}
	u.press("R")
	u.watch(0.7)
	if cured() {
		t.Error("the cure outlasted a restart")
	}
}

func TestRestartPlaysAPoisonedPageWithTheCameraUnturned(t *testing.T) {
	u := open(t, "companion:4")
	u.press("V", "V", "E")
	u.watch(15)
	if !u.session().Clock.Paused || u.session().Look == (camera.Look{}) {
		t.Fatal("the poison did not stop it, or the camera did not turn")
	}
	u.press("R")
	u.watch(1)
	if u.session().Clock.Now() < 1 || u.session().Look != (camera.Look{}) {
		t.Errorf("a second later it is at %v s, and looks %+v", u.session().Clock.Now(), u.session().Look)
	}
}

// openPath opens a file under the default settings.
func openPath(t *testing.T, path string) user {
	l, err := lab.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return openWorkspace(t, workspace.Of(config.Sources{}, l, 0))
}
