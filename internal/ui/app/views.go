package app

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"

	"example.com/footfall/internal/ai/reach"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/internal/view/overlay"
	"example.com/footfall/render"
)

// View is one pane's 3D picture.
type View struct {
	// Place is where on the screen the picture goes, stretched if it is smaller.
	Place image.Rectangle
	// Scene is what it shows, at Size. Unless the views are drawn on the GPU, Image is that drawn.
	Scene render.Scene
	Size  image.Point
	Image *image.RGBA
	// Fresh is whether the latest Draw changed the picture.
	Fresh bool

	painter  overlay.Painter
	renderer render.Renderer
	shows    viewKey
	draw     func() // made once, so that a frame allocates nothing
}

// A viewKey is all that a picture depends on. While it holds, so does the
// picture, which is how a pane shows a frame rate below the display's.
type viewKey struct {
	pane         *pane.Pane
	version      int
	ghostVersion int
	reach        *reach.Map
	firstChange  *reach.Change // which stands for the list
	runner       float64       // how far a ghost is into a jump
	look         camera.Look
	size         image.Point
	onGPU        bool
}

// Backend returns what the user wants the views drawn by.
func (a *App) Backend() config.Backend { return a.Editor.Lead().Wanted().Render.Backend }

func (a *App) keyOf(index int, size image.Point) viewKey {
	s := a.Editor.Session
	key := viewKey{pane: s.Panes[index], version: s.Panes[index].Version(), size: size, onGPU: a.Pace.OnGPU}
	if ghost, ok := s.GhostOf(index); ok {
		key.ghostVersion = s.Panes[ghost].Version()
	}
	key.reach = a.Editor.Reach[index].Map
	if changes := a.Editor.Reach[index].Changes; len(changes) > 0 {
		key.firstChange = &changes[0]
	}
	if r := &a.Editor.Reach[index]; r.Watched != nil {
		key.runner = 1 + r.Seconds
	}
	if s.Clock.Paused || s.Clock.Speed() < 1 { // the user may look round a frame that is held
		key.look = s.Look
	}
	return key
}

// startViews sets the views drawing, while the interface is painted.
func (a *App) startViews() {
	count := len(a.Editor.Session.Panes)
	for len(a.Views) < count {
		a.Views = append(a.Views, a.newView(len(a.Views)))
	}
	a.Views = a.Views[:count]

	scale := a.Pace.Resolution(a.Editor.Lead().Wanted().Render.Scale)
	for i, v := range a.Views {
		v.Place = a.Screen.Grid.Cards[i].Picture
		v.Size = image.Pt(int(math.Ceil(float64(v.Place.Dx())*scale)), int(math.Ceil(float64(v.Place.Dy())*scale)))
		key := a.keyOf(i, v.Size)
		v.Fresh = key != v.shows
		if v.Fresh {
			v.shows = key
			a.drawing.Add(1)
			go v.draw()
		}
	}
}

func (a *App) newView(index int) *View {
	return &View{draw: func() {
		defer a.drawing.Done()
		defer a.panics.Catch()
		a.drawView(index)
	}}
}

func (a *App) finishViews() {
	a.drawing.Wait()
	a.panics.Raise()
}

func (a *App) drawView(index int) {
	v, s := a.Views[index], a.Editor.Session
	v.painter.Paint(&v.Scene, s.Panes[index], s.Look, color.RGBA(widget.Accents[index]))
	if ghost, ok := s.GhostOf(index); ok {
		v.painter.PaintGhost(s.Panes[ghost], widget.Accents[ghost])
	}
	if r := &a.Editor.Reach[index]; r.Map != nil {
		const near = 45 // m
		overlay.PaintChanges(&v.Scene, r.Changes)
		overlay.PaintReach(&v.Scene, r.Map, s.Panes[index].Stage.Rig.Pivot, near)
		if r.Watched != nil {
			v.painter.PaintRunner(r.Watched, r.Seconds)
		}
	}
	if a.Pace.OnGPU {
		return
	}
	if v.Image == nil || v.Image.Rect.Size() != v.Size {
		v.Image = image.NewRGBA(image.Rectangle{Max: v.Size})
	}
	v.renderer.Draw(v.Image, &v.Scene)
}

// Picture returns the whole screen at a size, as the window would show it.
func (a *App) Picture(size image.Point) *image.RGBA {
	layer := a.Draw(size, 1)
	picture := image.NewRGBA(layer.Image.Rect)
	for _, v := range a.Views {
		if v.Image.Rect.Size() == v.Place.Size() {
			draw.Copy(picture, v.Place.Min, v.Image, v.Image.Rect, draw.Src, nil)
		} else {
			draw.ApproxBiLinear.Scale(picture, v.Place, v.Image, v.Image.Rect, draw.Src, nil)
		}
	}
	draw.Copy(picture, image.Point{}, layer.Image, layer.Image.Rect, draw.Over, nil)
	return picture
}
