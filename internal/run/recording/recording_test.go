package recording_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/internal/run/session"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/overlay"
	"example.com/footfall/movement"
	"example.com/footfall/render"
)

func must[T *lab.Lab | *recording.Recording | *tomlfile.Doc | []byte](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func play(t testing.TB, name string, seconds float64) *session.Session {
	l, page, err := lab.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	s := session.Start(workspace.Of(config.Sources{}, l, page))
	s.RunTo(seconds)
	return s
}

func save(t testing.TB, file []byte) string {
	path := filepath.Join(t.TempDir(), "run")
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestARecordingShowsTheSamePicturesAndReplays(t *testing.T) {
	for _, name := range []string{"tick", "walls", "thrusters", "lag:2", "lag:6", "companion:5"} {
		live := play(t, name, 3.5)
		l := must(lab.Open(save(t, must(live.Recording().Encode()))))
		shown := session.Start(workspace.Of(config.Sources{}, l, 0))
		for _, time := range []float64{3.5, 0.7, 2.2} {
			live.Seek(time)
			shown.Seek(time)
			for i, p := range shown.Panes {
				if was := live.Panes[i]; p.Stage.Player.Animator.Skeleton != was.Stage.Player.Animator.Skeleton || p.Frame().Player.State != was.Frame().Player.State ||
					p.Frame().Report != was.Frame().Report || p.Stage.Effects.Live() != was.Stage.Effects.Live() || p.Meters.Paths.Read() != was.Meters.Paths.Read() || len(p.CueLog) != len(was.CueLog) {
					t.Errorf("%s, pane %d, differs at %v s", name, i, time)
				}
			}
		}
		for i := range shown.Panes {
			if d := l.Pages[0].Recording.Verify(i); d != nil {
				t.Errorf("%s, pane %d: %+v", name, i, d)
			}
		}
	}
}

func TestAnotherSimulationIsCaughtAtItsFirstTickAndStillShowsTheRun(t *testing.T) {
	live := play(t, "playground", 4)
	r := live.Recording()
	r.Runs[0].History.Rules[0].Value.Jump.Height = 1.3 // as if the code had changed
	l := must(lab.Open(save(t, must(r.Encode()))))
	// The script's first jump is at 2.85 s, which is the start of tick 172.
	if d := l.Pages[0].Recording.Verify(0); d == nil || d.Tick != 172 || d.Field != "feet.y" || d.Now <= d.Recorded {
		t.Errorf("got %+v", d)
	}
	shown := session.Start(workspace.Of(config.Sources{}, l, 0))
	shown.RunTo(4)
	if shown.Panes[0].Stage.Player.Pose != live.Panes[0].Stage.Player.Pose {
		t.Error("it shows another run")
	}
}

func TestStatesOfAnotherLayoutStillShowTheRunAndCanBePlayedOn(t *testing.T) {
	live := play(t, "playground", 2)
	l := must(lab.Open(save(t, recording.Rewrite(must(live.Recording().Encode()), func(plain []byte) []byte {
		return bytes.ReplaceAll(plain, []byte("player.state."), []byte("player.other."))
	}))))
	shown := session.Start(workspace.Of(config.Sources{}, l, 0))
	shown.RunTo(2)
	if shown.Panes[0].Stage.Player.Animator.Skeleton != live.Panes[0].Stage.Player.Animator.Skeleton {
		t.Error("it shows another run")
	}
	shown.Seek(1.5)
	from := shown.Panes[0].Stage.Player.Pose.Feet
	shown.Clock.Paused = false
	shown.Control(movement.Command{Stick: movement.Stick{Right: 1}})
	shown.RunTo(2)
	if math.Abs(shown.Panes[0].Stage.Player.Pose.Feet.Dist(from)-2.2) > 0.2 { // 0.5 s at 5 m/s, less the run-up
		t.Errorf("playing on took it from %v to %v", from, shown.Panes[0].Stage.Player.Pose.Feet)
	}
}

func golden() []byte { return must(os.ReadFile("testdata/version-1.footfall")) }

func TestVersion1OpensWhole(t *testing.T) {
	r := must(recording.Decode(golden()))
	f := r.Runs[0].History
	at := func(time float64) float64 { return f.Frames.At(f.Frames.By(time)).Pose.Feet.X }
	first, last := f.Frames.At(0), f.Frames.At(f.Frames.Last())
	// The answers are those of testdata/sample.toml.
	for what, holds := range map[string]bool{
		"level":       len(r.Level.Solids) == 2 && len(r.Level.Solids[0].Shape.Triangles) == 2 && r.Level.Solids[1].Body.Movable && r.Level.Companion != nil,
		"input":       len(r.Input) == 2 && r.Input[0].Move.X == 1 && r.Input[1].At == 0.7 && r.Input[1].Command.Buttons == movement.Jump,
		"frames":      f.Frames.Last() == 60 && last.Time == 1.5 && first.Standing && first.Pose.Height == 1.76 && first.Camera.Y > 1.5,
		"path":        math.Abs(at(0.5)-at(0.3)-1) < 0.1 && last.Pose.Feet.Z == 2 && last.Pose.Cuts != first.Pose.Cuts,
		"ticks":       math.Abs(f.Ticks.At(12).End-0.4) < 1e-9 && f.Ticks.At(12).Velocity.X == 5 && f.Ticks.At(12).Player.Command.Stick.Forward == 1,
		"settings":    f.Rules.InForce(0).Walk.Speed == 5 && f.Rules.InForce(44).Walk.Speed == 4 && f.Settings.InForce(0).Net.RttMS == 60,
		"layouts":     f.Scenery.InForce(0).Generation(0) != 0 && f.Scenery.InForce(60).Generation(0) == 0 && len(f.Layouts) == 2,
		"cues":        len(f.Events) > 1 && f.Events[0].Value.Played != "" && f.Events[0].Value.Cue.Up.Y == 1,
		"corrections": f.Linked && len(f.Corrections) > 0 && f.Corrections[0].Value.Words != "" && len(f.Changes) > 0 && last.Link.Sent > 0,
		"companion":   len(f.OthersIn(nil, &last)) == 1 && last.Report.Followed && last.Report.Unloads == 1,
	} {
		if !holds || r.CutShort {
			t.Errorf("its %s did not come back", what)
		}
	}
}

// The file is the window's, after 2.5 s of testdata/sample.toml, which lasts 1.5 s.
func TestVersion2OpensWithItsLoop(t *testing.T) {
	r := must(recording.Open("testdata/version-2.footfall"))
	h := r.Runs[0].History
	loops := slices.Collect(h.Loops())
	if len(loops) != 2 || math.Abs(loops[1].Origin-1.5) > 0.05 {
		t.Fatalf("its loops are %+v", loops)
	}
	feetAt := func(time float64) geom.Vec { return h.Frames.At(h.Frames.By(time)).Pose.Feet }
	if first, second := feetAt(0.5), feetAt(loops[1].Origin+0.5); first.Dist(second) > 1e-9 || first == feetAt(0) {
		t.Errorf("half a second in, the loops are at %v and %v", first, second)
	}
}

func TestAnOldJumpFromALiftKeepsTheLiftAsItsFrame(t *testing.T) {
	ticks := &must(recording.Open("testdata/lift.footfall")).Runs[0].History.Ticks
	for number := 2; number <= 4; number++ {
		tick := ticks.At(number)
		own := math.Sqrt(2*20*1.2) - 20*(tick.End-0.1)
		state := tick.Player.State
		if got := state.OwnVelocity().Y; !(math.Abs(got-own) < 1e-9 && math.Abs(state.Velocity().Y-own-8) < 1e-9) {
			t.Errorf("at %v s it rises at %v m/s, %v of them its own; want 8 + %v", tick.End, state.Velocity().Y, got, own)
		}
	}
}

func TestEveryCutOpensAsFarAsItGoesOrSaysWhyNot(t *testing.T) {
	file, reached := golden(), -1.0
	for length := 0; length < len(file); length += 37 {
		r, err := recording.Open(save(t, file[:length]))
		if err != nil {
			if !strings.Contains(err.Error(), "cut short") || reached >= 0 {
				t.Fatalf("at %d bytes: %v", length, err)
			}
			continue
		}
		_, end := r.Span()
		if !r.CutShort || end < reached {
			t.Fatalf("at %d bytes it reaches %v s, after %v", length, end, reached)
		}
		reached = end
	}
	if reached != 1 {
		t.Errorf("without its last part it reaches %v s", reached)
	}
}

func TestEveryDamagedByteIsRefused(t *testing.T) {
	for at := 0; at < len(golden()); at += 1 + at/60 {
		file := golden()
		file[at] ^= 0x10
		if _, err := recording.Decode(file); err == nil || !strings.Contains(err.Error(), "damaged") && !strings.Contains(err.Error(), "newer") {
			t.Errorf("byte %d: %v", at, err)
		}
	}
	file := golden()
	file[12] = recording.Version + 1
	if _, err := recording.Decode(file); err == nil || !strings.Contains(err.Error(), fmt.Sprint("format ", recording.Version+1)) {
		t.Errorf("a newer file: %v", err)
	}
}

func TestAScenarioTakesThePathThatWasPlayed(t *testing.T) {
	for _, name := range []string{"thrusters", "companion:5", "playground", "walls"} {
		s := play(t, name, 2)
		s.Revise(s.Workspace().SetHere(0, config.Change{Field: config.Lookup("walk.speed"), Value: config.Value{Number: 6.5}}))
		for i := range 90 {
			s.Control(movement.Command{Stick: movement.Stick{Right: math.Sin(float64(i) / 9), Forward: 0.5}, Heading: float64(i), Buttons: movement.Buttons(i/7) & (movement.Jump | movement.Dash)})
			s.Pass(0.017)
		}
		scenario, err := s.Recording().Scenario(0)
		if err != nil || scenario.Inexact != "" {
			t.Fatal(name, err, scenario)
		}
		page := must(lab.FromDoc(must(tomlfile.Parse(name, []byte(scenario.Text))))).Pages[0]
		if got, want := page.Run(config.Resolve(page.Set)).Summary, s.Panes[0].Frame().Player.State.Feet().Array(); !got.Passed || got.End != want {
			t.Errorf("%s ends at %v, want %v: %v", name, got.End, want, got.Failures)
		}
	}
}

// FuzzRecording changes the bytes under the checksums, and then does with the file all that a user can.
func FuzzRecording(f *testing.F) {
	f.Add(uint32(0), []byte{})
	for offset := range uint32(36) { // all through the file, once it is unpacked
		f.Add(2000*offset, []byte{0x7f})
	}
	file, picture := golden(), image.NewRGBA(image.Rect(0, 0, 24, 16))
	var renderer render.Renderer
	var scene render.Scene
	f.Fuzz(func(t *testing.T, offset uint32, patch []byte) {
		at := int(offset)
		l, err := lab.Open(save(t, recording.Rewrite(file, func(plain []byte) []byte {
			if at >= 0 && at < len(plain) {
				copy(plain[at:], patch)
			}
			at -= len(plain)
			return plain
		})))
		if _, plainErr := recording.Decode(patch); err != nil || plainErr == nil || workspace.Of(config.Sources{}, l, 0).Check() != nil {
			return
		}
		r := l.Pages[0].Recording
		r.Verify(0)
		_, _ = r.Scenario(0)
		s := session.Start(workspace.Of(config.Sources{}, l, 0))
		s.Seek(float64(offset%16) / 10)
		s.Revise(s.Workspace().SetHere(0, config.Change{Field: config.Lookup("walk.speed"), Value: config.Value{Number: 3}}))
		s.Pass(0)
		new(overlay.Painter).Paint(&scene, s.Panes[0], s.Look, color.RGBA{})
		scene.World = nil // whose shadows would take most of the time
		renderer.Draw(picture, &scene)
		s.Clock.Paused = false
		s.Pass(0.03)
	})
}
