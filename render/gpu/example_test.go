package gpu_test

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/footfall/render"
	"example.com/footfall/render/gpu"
)

// A game keeps one Renderer, and calls it from its Draw.
func Example() {
	var renderer gpu.Renderer
	var scene render.Scene
	draw := func(screen *ebiten.Image) {
		if err := renderer.Draw(screen, &scene); err != nil {
			log.Print(err)
		}
	}
	_ = draw
}
