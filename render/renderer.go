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
	inView  []placedMesh
	survey  surveyor

	world   *engine.World
	layout  engine.Layout
	meshes  map[*engine.Shape]*solidMesh
	workers []*band
}

// Draw fills dst with a picture of the scene.
func (r *Renderer) Draw(dst *image.RGBA, scene *Scene) {
	size := dst.Rect.Size()
	if size.X <= 0 || size.Y <= 0 {
		return
	}
	r.follow(scene.World)
	r.lens = newLens(scene.Camera, size)
	r.list.reset(&r.lens)
	r.survey = newSurveyor(scene)
	if scene.World != nil {
		r.sun.update(r, scene)
		r.addSolids(scene)
		r.addMeshes()
	}
	for i := range scene.Models {
		r.addModel(&scene.Models[i])
	}
	r.projectShadows(scene.Shadows)
	r.projectStrokes(scene.Strokes)
	r.drawBands(dst)
}

// follow drops what was kept of another world, or of sublevels that have been unloaded.
func (r *Renderer) follow(w *engine.World) {
	if r.meshes == nil || w != r.world {
		r.world, r.meshes, r.layout = w, map[*engine.Shape]*solidMesh{}, engine.Layout{}
		r.sun.clear()
	}
	if w == nil || w.Layout().Equal(r.layout) {
		return
	}
	r.layout = w.Layout()
	r.sun.clear()
	gone, level := map[string]bool{}, w.Level()
	for i, s := range level.Sublevels {
		gone[s.Name] = r.layout.Generation(i) == 0
	}
	for i := range level.Solids {
		if s := &level.Solids[i]; gone[s.Sublevel] {
			delete(r.meshes, s.Shape)
		}
	}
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
