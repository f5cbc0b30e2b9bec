package overlay_test

import (
	"fmt"
	"image/color"
	"path/filepath"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/session"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/internal/view/overlay"
	"example.com/footfall/render"
)

// paint plays a scenario up to each of some times, and hands over the scene of each.
func paint(t *testing.T, scenario string, times []float64, each func(*session.Session, *render.Scene)) {
	t.Helper()
	l, err := lab.Open(write(t, filepath.Join(t.TempDir(), "scenario.toml"), []byte(scenario)))
	if err != nil {
		t.Fatal(err)
	}
	s := session.Start(workspace.Of(config.Sources{}, l, 0))
	var painter overlay.Painter
	var scene render.Scene
	for _, time := range times {
		s.RunTo(time)
		painter.Paint(&scene, s.Panes[0], camera.Look{}, color.RGBA{A: 0xff})
		each(s, &scene)
	}
}

const standing = "level = 'flat'\nseconds = 5\n"

func TestWithNoOverlayOnAStandingBodyHasNoStrokes(t *testing.T) {
	paint(t, standing, []float64{1}, func(_ *session.Session, scene *render.Scene) {
		if len(scene.Strokes) > 0 || len(scene.Models) == 0 || len(scene.Shadows) != 1 {
			t.Errorf("%d strokes, %d models and %d shadows", len(scene.Strokes), len(scene.Models), len(scene.Shadows))
		}
	})
}

func TestTheCapsuleIsOutlinedWhereTheBodyIs(t *testing.T) {
	paint(t, standing+"set = { overlay.capsule = true, body.radius = 0.5, body.height = 2 }", []float64{1}, func(_ *session.Session, scene *render.Scene) {
		outline := scene.Strokes[0]
		testbed.Near(t, "the lower centre", outline.From.Y, 0.5, 0.003)
		testbed.Near(t, "the upper centre", outline.To.Y, 1.5, 0.003)
		testbed.Near(t, "the width", outline.Metres, 1, 0)
	})
}

func TestEveryFieldArrowPointsAtThePlanet(t *testing.T) {
	const planet = `seconds = 1
spawn.at = [0, 5, 0]
solid = [{ shape = "sphere", at = [0, 0, 0], radius = 5 }]
field = [{ shape = "point", at = [0, 0, 0], range = 50 }]
set.overlay.fields = true`
	paint(t, planet, []float64{0.5}, func(_ *session.Session, scene *render.Scene) {
		shafts := 0
		for _, stroke := range scene.Strokes {
			if !stroke.Joined {
				shafts++
				middle := stroke.From.Lerp(stroke.To, 0.5)
				testbed.Near(t, "the shaft's way", stroke.To.Sub(stroke.From).Unit().Dot(middle.Unit()), -1, 1e-6)
			}
		}
		if shafts < 100 {
			t.Errorf("there are only %d arrows", shafts)
		}
	})
}

func TestDotsShowTheFramesSinceEachTeleportAndNoOthers(t *testing.T) {
	// They come quickly, so that one whose count has wrapped round is still young enough to show.
	scenario := standing + "set.overlay.dots = true\n"
	var times []float64
	for i := range 20 {
		scenario += fmt.Sprintf("[[event]]\nat = %v\nteleport = [0, %d, 0]\n", float64(i)/10, 4+i)
		times = append(times, float64(i)/10+0.09)
	}
	height := 4.0
	paint(t, scenario, times, func(_ *session.Session, scene *render.Scene) {
		if len(scene.Strokes) == 0 {
			t.Fatalf("no dots after the teleport to %v m", height)
		}
		for _, dot := range scene.Strokes {
			testbed.Near(t, "a dot's height", dot.From.Y, height, 0.5)
		}
		height++
	})
}

func TestATrialsPathEndsWhereTheNewSpeedWouldHaveTakenIt(t *testing.T) {
	paint(t, standing+"input = [{ at = 0, move = [1, 0, 0] }]\nset.walk.acceleration = 10000", []float64{2}, func(s *session.Session, scene *render.Scene) {
		s.Clock.Paused = true
		s.Revise(s.Workspace().SetHere(0, config.Change{Field: config.Lookup("walk.speed"), Value: config.Value{Number: 3}}))
		s.Pass(0)
		new(overlay.Painter).Paint(scene, s.Panes[0], camera.Look{}, color.RGBA{A: 0xff})
		ends := map[color.NRGBA]float64{}
		for _, stroke := range scene.Strokes {
			if stroke.Points > 0 && stroke.Metres == 0 {
				ends[stroke.Color] = max(ends[stroke.Color], stroke.To.X)
			}
		}
		testbed.Near(t, "the played path's end", ends[overlay.PlayedPathColor], 2*5, 0.01)
		testbed.Near(t, "the tried path's end", ends[overlay.TriedPathColor], 2*3, 0.01)
	})
}
