package render

import (
	"fmt"
	"image"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"example.com/footfall/engine"
)

// Renderer draws scenes, and keeps what it can from one to the next. The zero
// value is ready. It uses every core, but draws one picture at a time.
type Renderer struct {
	lens       lens
	list       triangleList
	sun        sunMap
	strokes    []flatStroke
	strokeBins [][]int32
	marks      []Stroke // the renderer's own, which lie under the scene's
	blobs      []blob
	inView     []placedMesh
	survey     surveyor
	backdrop   backdrop

	spawnHeight float64 // m above an overhead camera

	world  *engine.World
	layout engine.Layout
	meshes map[*engine.Shape]*solidMesh

	workers  []*band
	dst      *image.RGBA
	nextBand atomic.Int32
	drawing  sync.WaitGroup
}

// Draw fills dst with a picture of the scene.
func (r *Renderer) Draw(dst *image.RGBA, scene *Scene) {
	size := dst.Rect.Size()
	if size.X <= 0 || size.Y <= 0 {
		return
	}
	r.project(scene, size)
	r.backdrop.reserve(size)
	r.drawBands(dst)
}

// project turns a scene into the triangles and strokes that either back end draws.
func (r *Renderer) project(scene *Scene, size image.Point) {
	r.follow(scene.World)
	r.lens = newLens(scene.Camera, size)
	r.lens.palette = paletteOf(scene.World)
	r.marks = r.marks[:0]
	r.list.reset(&r.lens)
	r.survey = newSurveyor(scene)
	r.projectArt(scene)
	if scene.World != nil {
		r.sun.update(r, scene)
		r.spawnHeight = dot(scene.World.Level().Spawn.Sub(r.lens.At), r.lens.Cut)
		r.addStars()
		r.addSolids(scene)
		r.addMeshes()
		r.addZones(scene)
	}
	for i := range scene.Models {
		r.addModel(&scene.Models[i])
	}
	for i := range scene.Skins {
		r.addSkin(&scene.Skins[i])
	}
	r.projectShadows(scene.Shadows)
	r.projectStrokes(scene.Strokes)
}

// follow drops what was kept of another world, or of sublevels that have been unloaded.
func (r *Renderer) follow(w *engine.World) {
	if r.meshes == nil || w != r.world {
		r.world = w
		r.meshes = map[*engine.Shape]*solidMesh{}
		r.layout = engine.Layout{}
		r.sun.clear()
	}
	if w == nil || w.Layout().Equal(r.layout) {
		return
	}
	r.layout = w.Layout()
	r.sun.clear()
	level := w.Level()
	gone := map[string]bool{}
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
	for len(r.workers) < min(runtime.GOMAXPROCS(0), len(r.list.bins)) {
		b := &band{r: r}
		b.start = b.work
		r.workers = append(r.workers, b)
	}
	r.dst = dst
	r.nextBand.Store(0)
	r.drawing.Add(len(r.workers))
	for _, b := range r.workers[1:] {
		go b.start()
	}
	r.workers[0].work()
	r.drawing.Wait()
	r.dst = nil
	for _, b := range r.workers {
		if failure := b.failure; failure != "" { // raised again here, where the caller can recover
			b.failure = ""
			panic(failure)
		}
	}
}

// work draws bands until none is left.
func (b *band) work() {
	r := b.r
	defer r.drawing.Done()
	defer func() {
		if failure := recover(); failure != nil {
			b.failure = fmt.Sprintf("%v\n%s", failure, debug.Stack())
		}
	}()
	for {
		index := int(r.nextBand.Add(1)) - 1
		if index >= len(r.list.bins) {
			return
		}
		b.draw(r.dst, index)
	}
}
