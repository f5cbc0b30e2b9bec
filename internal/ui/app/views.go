package app

import (
	"image"
	"image/color"
	"math"
	"time"

	"golang.org/x/image/draw"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/render"
)

// View is one pane's 3D picture.
type View struct {
	// Place is where on the screen the picture goes, stretched if it is smaller.
	Place image.Rectangle
	// Meters is where the pane's meters are.
	Meters image.Rectangle
	// Scene is what it shows, at Size. Unless the app is OnGPU, Image is that drawn.
	Scene render.Scene
	Size  image.Point
	Image *image.RGBA
	// Fresh is whether the latest Draw changed the picture.
	Fresh bool

	renderer render.Renderer
	shows    viewKey
	draw     func()
}

// A viewKey is all that a picture depends on. While it holds, so does the picture.
type viewKey struct {
	pane  lab.PictureKey
	size  image.Point
	onGPU bool
}

// Backend returns what the user wants the views drawn by.
func (a *App) Backend() config.Backend { return a.lead().Settings().Render.Backend }

// startViews sets the views drawing, while the interface is painted.
func (a *App) startViews() time.Time {
	started, scale := time.Now(), a.resolution()
	for i, v := range a.Views {
		v.Size = image.Pt(int(math.Ceil(float64(v.Place.Dx())*scale)), int(math.Ceil(float64(v.Place.Dy())*scale)))
		key := viewKey{a.Session.PictureKey(a.Session.Panes[i]), v.Size, a.OnGPU}
		if v.Fresh = key != v.shows; !v.Fresh {
			continue
		}
		if v.shows = key; v.draw == nil { // made once, so that a frame allocates nothing
			v.draw = func() {
				defer a.drawing.Done()
				defer a.panics.Catch()
				a.drawView(i)
			}
		}
		a.drawing.Add(1)
		go v.draw()
	}
	return started
}

func (a *App) finishViews(started time.Time) {
	a.drawing.Wait()
	a.panics.Raise()
	a.pace.drew(time.Since(started).Seconds())
}

func (a *App) drawView(index int) {
	v, p := a.Views[index], a.Session.Panes[index]
	p.Scene(&v.Scene, a.Session.Look, color.RGBA(widget.Accents[index]))
	if ghost := a.Session.GhostOf(p); ghost != nil {
		ghost.DrawGhost(&v.Scene, p, widget.Accents[ghost.Index()])
	}
	if a.OnGPU {
		return
	}
	if v.Image == nil || v.Image.Rect.Size() != v.Size {
		v.Image = image.NewRGBA(image.Rectangle{Max: v.Size})
	}
	v.renderer.Draw(v.Image, &v.Scene)
}

// resolution returns the 3D views' share of full size.
func (a *App) resolution() float64 {
	if setting := a.lead().Settings().Render.Scale; setting > 0 {
		return setting
	} else if a.OnGPU {
		return 1
	}
	return a.pace.scale
}

// Picture returns the whole screen at a size, as the window would show it.
func (a *App) Picture(size image.Point) *image.RGBA {
	screen := a.Draw(size, 1)
	picture := image.NewRGBA(screen.Image.Rect)
	for _, v := range a.Views {
		if v.Image.Rect.Size() == v.Place.Size() {
			draw.Copy(picture, v.Place.Min, v.Image, v.Image.Rect, draw.Src, nil)
		} else {
			draw.ApproxBiLinear.Scale(picture, v.Place, v.Image, v.Image.Rect, draw.Src, nil)
		}
	}
	draw.Copy(picture, image.Point{}, screen.Image, screen.Image.Rect, draw.Over, nil)
	return picture
}
