package render

import (
	"image"
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/footfall/engine"
)

// Renderer draws scenes, and keeps what it can from one to the next. The zero
// value is ready. It uses every core, but draws one picture at a time.
type Renderer struct {
	lens    lens
	list    triangleList
	sun     sunMap
	strokes []flatStroke
	blobs   []blob

	world   *engine.World
	meshes  map[*engine.Shape]*solidMesh
	workers []*band
}

// Draw fills dst with a picture of the scene.
func (r *Renderer) Draw(dst *image.RGBA, scene *Scene) {
	size := dst.Rect.Size()
	if size.X <= 0 || size.Y <= 0 {
		return
	}
	if r.meshes == nil || scene.World != r.world {
		r.world, r.meshes = scene.World, map[*engine.Shape]*solidMesh{}
		r.sun.clear()
	}
	r.lens = newLens(scene.Camera, size)
	r.list.reset(&r.lens)
	if scene.World != nil {
		r.sun.update(r, scene)
		r.addSolids(scene)
	}
	for i := range scene.Models {
		r.addModel(&scene.Models[i])
	}
	r.projectShadows(scene.Shadows)
	r.projectStrokes(scene.Strokes)
	r.drawBands(dst)
}

// drawBands shares the picture's rows among the cores.
func (r *Renderer) drawBands(dst *image.RGBA) {
	count := len(r.list.bins)
	for len(r.workers) < min(runtime.GOMAXPROCS(0), count) {
		r.workers = append(r.workers, &band{r: r})
	}
	var next atomic.Int32
	var done sync.WaitGroup
	work := func(b *band) {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			b.draw(dst, i)
		}
	}
	for _, b := range r.workers[1:] {
		done.Go(func() { work(b) })
	}
	work(r.workers[0])
	done.Wait()
}
