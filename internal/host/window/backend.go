package window

import (
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/app"
	"example.com/footfall/render"
	"example.com/footfall/render/gpu"
)

// ErrGPU marks a failure of the graphics driver while it had our shaders. Ebitengine cannot go on after one.
var ErrGPU = errors.New("the GPU failed")

// backend decides what draws the views, and tries the GPU only once it might be used.
type backend struct {
	tried, broken, faster bool
	renderers             []*gpu.Renderer
}

// choose sets the app's back end for the coming frames.
func (b *backend) choose(a *app.App) {
	wanted := a.Backend()
	if v := a.Views[0]; wanted != config.CPU && !b.tried && v.Size.X >= 64 && v.Size.Y >= 64 {
		b.tried = true
		var err error
		b.faster, err = race(&v.Scene, v.Size)
		if err != nil {
			b.fail(a, err)
		}
	}
	a.Pace.OnGPU = b.tried && !b.broken && (wanted == config.GPU || wanted == config.Auto && b.faster)
}

func (b *backend) fail(a *app.App, err error) {
	b.broken = true
	a.Editor.Complain(fmt.Errorf("drawing on the CPU, since the GPU cannot: %w", err))
}

func (b *backend) draw(a *app.App, index int, into *ebiten.Image) {
	for len(b.renderers) <= index {
		b.renderers = append(b.renderers, &gpu.Renderer{})
	}
	if err := b.renderers[index].Draw(into, &a.Views[index].Scene); err != nil {
		b.fail(a, err)
	}
}

// race checks that the GPU draws a scene right, and reports whether it draws it faster than the CPU.
func race(scene *render.Scene, size image.Point) (faster bool, err error) {
	var onCPU render.Renderer
	var onGPU gpu.Renderer
	var target *ebiten.Image
	defer func() { target.Deallocate() }()
	// Reading a pixel waits for the GPU. The CPU's picture has to be handed over too.
	timed := func(size image.Point, rounds int, useGPU bool) (best time.Duration, picture *image.RGBA) {
		target = resized(target, size)
		picture = image.NewRGBA(image.Rectangle{Max: size})
		best = math.MaxInt64
		for range rounds {
			start := time.Now()
			if useGPU {
				err = errors.Join(err, onGPU.Draw(target, scene))
			} else {
				onCPU.Draw(picture, scene)
				target.WritePixels(picture.Pix)
			}
			target.SubImage(image.Rect(0, 0, 1, 1)).(*ebiten.Image).ReadPixels(make([]byte, 4))
			best = min(best, time.Since(start))
		}
		target.ReadPixels(picture.Pix)
		return best, picture
	}
	small := size.Div(4)
	_, want := timed(small, 1, false)
	gpuTime, got := timed(small, 2, true)
	const mostWrong = 0.1 // of the pixels; edges alone come to far less
	if err == nil && wrongShare(got, want) > mostWrong {
		err = errors.New("its picture is wrong")
	}
	cpuTime, _ := timed(size, 3, false)
	if err != nil || gpuTime > cpuTime { // at a sixteenth of the size, so the whole could take seconds
		return false, err
	}
	gpuTime, _ = timed(size, 3, true)
	return gpuTime < cpuTime, err
}

// wrongShare returns the share of two pictures' pixels that plainly differ.
func wrongShare(a, b *image.RGBA) float64 {
	const plainly = 40
	wrong := 0
	for i := 0; i < len(a.Pix); i += 4 {
		for j := i; j < i+4; j++ {
			if max(a.Pix[j], b.Pix[j])-min(a.Pix[j], b.Pix[j]) > plainly {
				wrong++
				break
			}
		}
	}
	return float64(4*wrong) / float64(len(a.Pix))
}
