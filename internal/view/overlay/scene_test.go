package overlay_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/session"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/internal/view/overlay"
	"example.com/footfall/render"
)

func write(t testing.TB, path string, text []byte) string {
	t.Helper()
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// pictureOf draws a session's first pane.
type pictureOf struct {
	renderer render.Renderer
	painter  overlay.Painter
	scene    render.Scene
}

func (p *pictureOf) draw(dst *image.RGBA, s *session.Session) {
	p.painter.Paint(&p.scene, s.Panes[0], camera.Look{}, render.Walkable.Color())
	p.renderer.Draw(dst, &p.scene)
}

func TestTheSurveyFollowsThePanesSettings(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "slope.obj"), []byte("v -99 -57 -99\nv -99 -57 99\nv 99 57 99\nv 99 57 -99\nf 1 2 3 4")) // 30°
	l, err := lab.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	for slope, steep := range map[string]bool{"35": false, "25": true} {
		flags, err := config.FromFlags([]string{"overlay.surfaces=true", "walk.max_slope=" + slope})
		if err != nil {
			t.Fatal(err)
		}
		picture := image.NewRGBA(image.Rect(0, 0, 64, 64))
		new(pictureOf).draw(picture, session.Start(workspace.Of(config.Sources{Flags: flags}, l, 0)))
		if c := picture.RGBAAt(4, 60); c.R > c.G != steep {
			t.Errorf("with a limit of %s° the ground is %v", slope, c)
		}
	}
}

// BenchmarkMesh opens an OBJ of rolling ground, and then runs across it.
func BenchmarkMesh(b *testing.B) {
	for _, triangles := range []int{100_000, 1_000_000} {
		path := write(b, filepath.Join(b.TempDir(), "hills.obj"), testbed.OBJ(testbed.Terrain(250, triangles)))
		picture, drawn := image.NewRGBA(image.Rect(0, 0, 1280, 720)), new(pictureOf)
		open := func(b *testing.B) *session.Session {
			l, err := lab.Open(path)
			if err != nil {
				b.Fatal(err)
			}
			l.Pages[0].Seconds, l.Pages[0].Input = 3600, []engine.Sample{{Command: testbed.Forward}}
			s := session.Start(workspace.Of(config.Sources{}, l, 0))
			drawn.draw(picture, s)
			return s
		}
		b.Run(fmt.Sprint("open/", triangles), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				open(b)
			}
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapAlloc>>20), "MB-kept")
		})
		b.Run(fmt.Sprint("frame/", triangles), func(b *testing.B) {
			for s := open(b); b.Loop(); {
				s.Pass(1.0 / 60)
				drawn.draw(picture, s)
			}
		})
	}
}
