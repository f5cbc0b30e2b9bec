package render

import (
	"image"
	"sync"

	"example.com/footfall/engine"
)

// Renderer draws scenes, and keeps what it can from one to the next. The zero
// value is ready. It uses every core, but draws one picture at a time.
type Renderer struct {
	lens       lens
	list       triangleList // of all but the models
	models     modelLists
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

	crew       crew
	projectJob func(*worker, int) // these are bound once, so that a picture allocates nothing
	drawJob    func(*worker, int)
	scene      *Scene      // while it is being projected
	dst        *image.RGBA // while it is being drawn
	sunDrawn   sync.Once   // for each picture
}

// Draw fills dst with a picture of the scene.
func (r *Renderer) Draw(dst *image.RGBA, scene *Scene) {
	size := dst.Rect.Size()
	if size.X <= 0 || size.Y <= 0 {
		return
	}
	r.project(scene, size)
	r.backdrop.reserve(size)
	if r.drawJob == nil {
		r.drawJob = func(w *worker, band int) { w.band.draw(r, band) }
	}
	r.dst = dst
	r.crew.run(len(r.list.bins), r.drawJob)
	r.dst = nil
}

// project turns a scene into the triangles and strokes that either back end draws.
func (r *Renderer) project(scene *Scene, size image.Point) {
	r.follow(scene.World)
	r.lens = newLens(scene.Camera, size)
	r.lens.palette = paletteOf(scene.World)
	if scene.Camera.Overhead {
		r.lens.palette = r.lens.palette.fromAbove()
	}
	r.survey = newSurveyor(scene)
	r.projectArt(scene)
	if scene.World != nil {
		r.sun.moveWindow(&r.lens)
		r.sun.findCasters(r, scene)
	}
	r.models.divide(scene)

	if r.projectJob == nil {
		r.projectJob = func(_ *worker, job int) { r.projectPart(job) }
	}
	r.scene = scene
	r.sunDrawn = sync.Once{}
	r.crew.run(1+len(r.models.lists), r.projectJob)
	r.scene = nil
	r.models.number(len(r.list.triangles))
}

// projectPart does one of the jobs that run side by side: the level, or else a list of models.
func (r *Renderer) projectPart(job int) {
	if job == 0 {
		r.projectLevel(r.scene)
		return
	}
	if r.scene.World != nil {
		r.sunDrawn.Do(r.sun.redraw) // first, since a model is darker in a shadow
	}
	r.projectModels(r.scene, job-1)
}

// projectLevel projects all but the models.
func (r *Renderer) projectLevel(scene *Scene) {
	r.marks = r.marks[:0]
	r.list.reset(&r.lens)
	r.list.addSky()
	if scene.World != nil {
		r.spawnHeight = dot(scene.World.Level().Spawn.Sub(r.lens.At), r.lens.Cut)
		r.addStars()
		r.addSolids(scene)
		r.addMeshes()
		r.addZones(scene)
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
