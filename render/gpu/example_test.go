package gpu_test

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/levels"
	"example.com/footfall/movement"
	"example.com/footfall/render"
	"example.com/footfall/render/gpu"
)

type viewer struct {
	renderer gpu.Renderer
	scene    render.Scene
	err      error
}

func (v *viewer) Update() error              { return v.err }
func (v *viewer) Draw(screen *ebiten.Image)  { v.err = v.renderer.Draw(screen, &v.scene) }
func (v *viewer) Layout(w, h int) (int, int) { return w, h }

func Example() {
	level, _, err := levels.Load("playground")
	if err != nil {
		log.Fatal(err)
	}
	world := engine.NewWorld(level, movement.NewController(movement.DefaultSettings()), engine.DefaultTicking())
	camera := render.Camera{At: geom.V(-6, 4, 0), Forward: geom.V(1, -0.3, 0), FOV: 55}
	if err := ebiten.RunGame(&viewer{scene: render.Scene{World: world, Camera: camera}}); err != nil {
		log.Fatal(err)
	}
}
