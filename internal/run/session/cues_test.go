package session_test

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/run/session"
	"example.com/footfall/internal/run/source"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/effects"
	"example.com/footfall/internal/view/overlay"
	"example.com/footfall/internal/view/stage"
	"example.com/footfall/movement"
	"example.com/footfall/render"
)

func onFlat(t *testing.T, flags ...string) (*session.Session, *pane.Pane) {
	l, err := lab.Open("flat")
	if err != nil {
		t.Fatal(err)
	}
	var sources config.Sources
	sources.Flags, err = config.FromFlags(flags)
	if err == nil {
		err = workspace.Of(sources, l, 0).Check()
	}
	if err != nil {
		t.Fatal(err)
	}
	s := session.Start(workspace.Of(sources, l, 0))
	return s, s.Panes[0]
}

func hold(s *session.Session, command movement.Command, frames int) {
	s.Control(command)
	for range frames {
		s.Pass(1.0 / 60)
	}
}

var dash = movement.Command{Buttons: movement.Dash}

func TestAFolderAddsAModuleAndItsCue(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"modules/Blink.toml": "dash = { speed = 50, time = 0.1, charges = 1 }\ncues.dash = 'GameplayCue.Blink'",
		"tags.toml":          "tags = ['GameplayCue.Blink']",
		"GC_Blink.toml":      "handler = 'twin_jets'\nexhaust = { color = '#0f0', socket = 'wings' }",
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal(path, err)
		}
	}
	s, p := onFlat(t, "cues.paths="+dir, "mobility.module=blink", "dash.time=0.2")
	hold(s, dash, 1)
	jet := p.Heard[0].Effects.Bursts[0]
	hold(s, dash, 60)
	testbed.Near(t, "distance", p.Frame().Player.State.Feet().X, 50*0.2+0.25, 1e-9)
	if line := p.CueLog[0]; line.Tag != "GameplayCue.Blink" || !line.Played || jet.Color.G != 255 || p.Stage.Registry.Err() != nil {
		t.Errorf("%+v gave %+v; %v", line, jet, p.Stage.Registry.Err())
	}
	if skeleton := &p.Stage.Player.Animator.Skeleton; skeleton.Socket(jet.Socket).At.Dist(skeleton.Chest.Point(0, 0.25, 0)) > 1e-9 {
		t.Error("a socket that the rig lacks is not on the upper spine")
	}
}

func TestANewModuleKeepsTheDesignersOverrides(t *testing.T) {
	s, _ := onFlat(t)
	edit(s, "dash.time", config.Value{Number: 0.5})
	edit(s, "mobility.module", config.Value{Choice: "mma4"})
	for range 2 {
		if got := s.Panes[0].Settings().Dash; got.Time != 0.5 || got.Speed != 30 || got.Charges != 3 {
			t.Errorf("the dash is %+v", got)
		}
		s.Restart()
	}
}

func TestAHotRegisteredCueIsLostOnRestart(t *testing.T) {
	s, _ := onFlat(t, "faults.misnamed_cue=true", "faults.hot_registered_cue=true")
	for i, before := range []func(){func() {}, s.ReloadCues, s.Restart} {
		before()
		hold(s, dash, 1)
		log := s.Panes[0].CueLog
		line := log[len(log)-1]
		hold(s, movement.Command{}, 100)
		if line.Played != (i == 1) || !line.Played && !strings.Contains(line.Outcome, "GC_My_Mobility_Dash.toml") {
			t.Errorf("dash %d: %+v", i+1, line)
		}
	}
}

func TestEffectsFollowPauseAndTheComfortSetting(t *testing.T) {
	scene := func(s *session.Session) (scene render.Scene) {
		new(overlay.Painter).Paint(&scene, s.Panes[0], s.Look, render.Model{}.Color)
		return scene
	}
	s, _ := onFlat(t, "camera.view=first")
	calm, _ := onFlat(t, "camera.view=first", "cues.shake_and_flashes=false")
	hold(s, dash, 4)
	hold(calm, dash, 4)
	before := scene(s)
	s.Clock.Paused = true
	hold(s, dash, 30)
	if after := scene(s); len(before.Strokes) == 0 || !slices.Equal(before.Strokes, after.Strokes) || before.Camera != after.Camera {
		t.Error("the effects went on while paused")
	}
	if fov := calm.Panes[0].Settings().Camera.FOV; before.Camera.FOV < fov+5 || scene(calm).Camera.FOV != fov {
		t.Errorf("the field of view is %v with the kick, and %v without", before.Camera.FOV, scene(calm).Camera.FOV)
	}
}

func TestTenThousandDashesLeaveThePoolAndTheHeapAsTheyWere(t *testing.T) {
	s, _ := onFlat(t, "dash.recharge=0", "dash.time=0.02")
	// A source and a stage, with no history, which has a bound and a test of its own.
	var log engine.Log
	live := source.Start(source.Setup{Script: s.Page().Script, Stack: s.Workspace().Stack(0), Input: &log})
	p := stage.New(s.Page().Level, live.Frame().Settings, 0)
	hold := func(command movement.Command, frames int) {
		log.Add(engine.Sample{At: live.Frame().Time, Command: command, Live: true})
		for range frames {
			live.Advance(live.NextTick())
			p.Show(live.Frame())
		}
		log.Forget(live.Frame().Time - 1)
	}
	heapAfter := func(dashes int) int64 {
		for i := range dashes {
			hold(movement.Command{Stick: movement.Stick{Forward: float64(i%2*2 - 1)}, Buttons: movement.Dash}, 1)
			hold(movement.Command{}, 1)
			if p.Effects.Live() == 0 || p.Effects.Live() > effects.MaxParticles+64 {
				t.Fatalf("dash %d: %d effects are live", i, p.Effects.Live())
			}
		}
		hold(movement.Command{}, 300)
		if p.Effects.Live() != 0 {
			t.Errorf("%d effects never came back", p.Effects.Live())
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heapAfter(1000)
	// Under ten bytes a dash: less than any one thing that could have leaked.
	if grown := heapAfter(10_000) - before; grown > 100_000 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	runtime.KeepAlive(p)
	runtime.KeepAlive(live)
}
