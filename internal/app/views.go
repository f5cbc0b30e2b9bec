package app

import (
	"image"
	"image/color"
	"math"
	"sync"
	"time"

	"golang.org/x/image/draw"

	"example.com/footfall/internal/lab"
	"example.com/footfall/internal/ui"
	"example.com/footfall/render"
)

// View is one pane's 3D picture.
type View struct {
	// Place is where on the screen the picture goes, stretched if it is smaller.
	Place image.Rectangle
	// Meters is where the pane's meters are.
	Meters image.Rectangle
	Image  *image.RGBA
	// Fresh is whether the latest Draw changed Image.
	Fresh bool

	renderer render.Renderer
	scene    render.Scene
	shows    viewKey
}

// A viewKey is all that a picture depends on. While it holds, so does the picture.
type viewKey struct {
	pane lab.PictureKey
	size image.Point
}

func (a *App) drawViews() {
	started, scale := time.Now(), a.pace.resolution(a.lead().Settings().Render.Scale)
	var done sync.WaitGroup
	for i, v := range a.Views {
		p := a.Session.Panes[i]
		size := image.Pt(int(math.Ceil(float64(v.Place.Dx())*scale)), int(math.Ceil(float64(v.Place.Dy())*scale)))
		key := viewKey{a.Session.PictureKey(p), size}
		if v.Fresh = key != v.shows; !v.Fresh {
			continue
		}
		if v.Image == nil || size != v.shows.size {
			v.Image = image.NewRGBA(image.Rectangle{Max: size})
		}
		v.shows = key
		done.Go(func() {
			p.Scene(&v.scene, a.Session.Look, color.RGBA(ui.Accents[i]))
			if ghost := a.Session.GhostOf(p); ghost != nil {
				ghost.DrawGhost(&v.scene, p, ui.Accents[ghost.Index()])
			}
			v.renderer.Draw(v.Image, &v.scene)
		})
	}
	done.Wait()
	a.pace.drew(time.Since(started).Seconds())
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
