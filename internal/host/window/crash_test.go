package window

import (
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/footfall/internal/host/speaker"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/app"
	"example.com/footfall/internal/ui/widget"
)

func TestAfterAPanicTheWindowSaysWhereTheRecordingIs(t *testing.T) {
	if !underXvfb(t) {
		return
	}
	t.Chdir(t.TempDir())
	l, err := lab.BuiltIn("tick")
	must(t, err)
	a, err := app.New(workspace.Of(config.Sources{}, l, 0))
	must(t, err)
	var log strings.Builder
	frames := 0
	g := &game{
		app: a, log: &log, size: screenSize, scale: 1, speaker: &speaker.Speaker{}, backend: backend{tried: true},
		interrupted: func() error { return nil }, elapsed: func() float64 { return 0.1 },
		afterFrame: []func(){func() {
			frames++
			if frames == 3 {
				panic("a test's own")
			}
		}},
	}
	screen, picture := ebiten.NewImage(screenSize.X, screenSize.Y), image.NewRGBA(image.Rectangle{Max: screenSize})
	for range 5 {
		must(t, g.Update())
		g.Draw(screen)
	}
	screen.ReadPixels(picture.Pix)
	keep(t, "crash", picture)
	saved, _ := filepath.Glob("*.footfall")
	if frames != 3 || len(saved) != 1 || !strings.Contains(log.String(), saved[0]) || !strings.Contains(log.String(), "crash_test.go") {
		t.Errorf("it played %d frames, saved %v, and printed:\n%s", frames, saved, &log)
	}
	if spread(picture, picture.Rect, widget.Danger).Empty() || !spread(picture, picture.Rect, widget.Panel).Empty() {
		t.Error("the window should show the news, and nothing else")
	}
}
