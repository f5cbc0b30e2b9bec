package render_test

import (
	"image"
	"image/color"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
	"example.com/footfall/render"
)

func TestArtTakesThePlaceOfPaintedSolidsInASideViewOnly(t *testing.T) {
	red, blue, green := color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}, color.RGBA{0, 90, 0, 255}
	picture := image.NewNRGBA(image.Rect(0, 0, 3, 1))
	picture.Set(0, 0, red)
	picture.Set(1, 0, blue)
	box := &engine.Shape{Kind: engine.Box, Size: geom.V(3, 1, 1)}
	level := &engine.Level{
		Solids: []engine.Solid{{Shape: box, Painted: true}, {Shape: box, Hidden: true}},
		Art: &engine.Art{
			Background: green,
			Images:     []*image.NRGBA{picture},
			Stamps:     []engine.Stamp{{Source: picture.Rect, Across: [2]float32{-3, 0}, Down: [2]float32{0, -1}, Opacity: 1}}, // mirrored
			Layers:     []engine.ArtLayer{{Sprites: []engine.Sprite{{X: 1.5, Y: 0.5}}}},
		},
	}
	world := engine.NewWorld(level, movement.NewController(movement.DefaultSettings()), engine.DefaultTicking())
	var renderer render.Renderer
	dst := image.NewRGBA(image.Rect(0, 0, 80, 80))
	for _, fov := range []float64{0, 40} {
		camera := render.Camera{At: geom.Vec{Z: 8}, Forward: geom.Vec{Z: -1}, Span: 4, FOV: fov}
		renderer.Draw(dst, &render.Scene{World: world, Camera: camera})
		for at, want := range map[geom.Vec]color.RGBA{{X: 1}: red, {}: blue, {X: -1}: green, {Y: 1}: green} {
			x, y, _ := camera.Project(at, dst.Rect.Size())
			if got := dst.RGBAAt(int(x), int(y)); (got == want) != (fov == 0) {
				t.Errorf("with a field of view of %v, %v is %v, and the art there is %v", fov, at, got, want)
			}
		}
	}
}
