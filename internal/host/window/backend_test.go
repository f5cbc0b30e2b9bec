package window

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/app"
	"example.com/footfall/render/gpu"
)

// pictures, if set, is a folder for what both back ends drew.
var pictures = os.Getenv("FOOTFALL_PICTURES")

func TestBothBackEndsDrawEveryLabAlike(t *testing.T) {
	if !underXvfb(t) {
		return
	}
	for _, name := range append(lab.Names, "walls:2", "playground:2", "moves:2") {
		l, page, err := lab.Find(name)
		must(t, err)
		a, err := app.New(workspace.Of(config.Sources{}, l, page))
		must(t, err)
		a.Screen.Inspector.Show(false)
		var renderer gpu.Renderer
		for _, time := range []float64{1.3, 3.5} { // the second finds the shadows of the first in place
			a.Editor.Session.RunTo(time)
			a.Draw(image.Pt(853, 480), 1)
			v := a.Views[len(a.Views)-1]
			target, got := resized(nil, v.Size), image.NewRGBA(v.Image.Rect)
			must(t, renderer.Draw(target, &v.Scene))
			target.ReadPixels(got.Pix)
			// Their samples lie in other places, so edges differ a little.
			off := 0.0
			for i, want := range v.Image.Pix {
				off += float64(max(want, got.Pix[i])-min(want, got.Pix[i])) / float64(len(got.Pix))
			}
			if wrong := wrongShare(got, v.Image); wrong > 0.01 || off > 1.5 {
				t.Errorf("%s at %v s: %.1f%% of the pixels differ plainly, and all by %.2f levels on average", name, time, 100*wrong, off)
			}
			keep(t, name+"-gpu", got)
			keep(t, name+"-cpu", v.Image)
		}
	}
}

func keep(t *testing.T, name string, picture *image.RGBA) {
	if pictures != "" {
		file, err := os.Create(filepath.Join(pictures, strings.ReplaceAll(name, ":", "")+".png"))
		must(t, err)
		must(t, png.Encode(file, picture))
		must(t, file.Close())
	}
}

func TestTheWindowDrawsOnTheGPUWhenAsked(t *testing.T) {
	if !underXvfb(t) {
		return
	}
	var shown []*image.RGBA
	for _, backend := range []string{"cpu", "gpu"} {
		s := launch(t, "underpass", "--set", "render.backend="+backend, "--set", "render.scale=1")
		s.hold(ebiten.KeyP, 1)
		shown = append(shown, s.after(2))
		must(t, s.Close())
	}
	same := string(shown[0].Pix) == string(shown[1].Pix)
	if wrong := wrongShare(shown[0], shown[1]); wrong > 0.005 || same {
		t.Errorf("%.1f%% of the pixels differ plainly; that all are the same to the bit is %v", 100*wrong, same)
	}
}
