// Package window puts the app in a window. It is the only part that knows Ebitengine.
package window

import (
	"context"
	"image"
	"io/fs"
	"math"
	"os"
	"os/signal"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/footfall/internal/app"
	"example.com/footfall/internal/speaker"
)

// Run opens the window, and returns when it is closed, or could not be opened.
func Run(a *app.App) (opened bool, err error) {
	ebiten.SetWindowTitle("Footfall")
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	// One update a frame: the app keeps its own accumulators.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	// An interrupt closes the window properly, so that a network game says goodbye.
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(interrupted, stop) // and a second one kills a window that has hung
	g := &game{interrupted: interrupted.Err, app: a, speaker: speaker.Open(&a.Mixer), elapsed: newClock(), scale: 1}
	err = ebiten.RunGame(g)
	return g.layer != nil, err
}

type game struct {
	interrupted func() error

	app     *app.App
	elapsed func() float64
	devices devices
	speaker *speaker.Speaker
	size    image.Point
	scale   float64

	screen  app.Screen
	layer   *ebiten.Image // the interface
	views   []*ebiten.Image
	changed []image.Rectangle // since the last Draw
	drawnOn *ebiten.Image
	pixels  []byte
}

// Layout is never called, since LayoutF is there.
func (g *game) Layout(width, height int) (int, int) { return width, height }

// LayoutF asks for the display's own pixels, so that text is sharp at any scale.
func (g *game) LayoutF(width, height float64) (float64, float64) {
	if monitor := ebiten.Monitor(); monitor != nil {
		g.scale = monitor.DeviceScaleFactor()
	}
	g.size = pixelSize(width, height, g.scale)
	return float64(g.size.X), float64(g.size.Y)
}

// pixelSize is never zero, which a minimised window can be and Ebitengine refuses.
func pixelSize(width, height, scale float64) image.Point {
	return image.Pt(max(1, int(math.Round(width*scale))), max(1, int(math.Round(height*scale))))
}

// Update plays and draws a frame. The interface is in immediate mode, so drawing
// it is also how the mouse acts, and that must happen once for each poll.
func (g *game) Update() error {
	if g.interrupted() != nil {
		return ebiten.Termination
	}
	g.takeDrop()
	g.app.Update(g.devices.poll(), g.elapsed())
	g.screen = g.app.Draw(g.size, g.scale)
	g.devices.capture(g.app.WantsCursor)
	g.devices.rumble(g.app.Rumbles)
	if g.speaker.Err() != nil {
		g.app.NoSound()
	}
	g.layer = resized(g.layer, g.screen.Image.Rect.Size())
	for _, r := range g.screen.Changed {
		g.upload(g.layer, g.screen.Image, r)
	}
	if g.changed = append(g.changed, g.screen.Changed...); len(g.changed) > maxPatches {
		g.changed = append(g.changed[:0], g.screen.Image.Rect)
	}
	for i, v := range g.app.Views {
		if i == len(g.views) {
			g.views = append(g.views, nil)
		}
		if v.Fresh && !v.Image.Rect.Empty() {
			g.views[i] = resized(g.views[i], v.Image.Rect.Size())
			g.views[i].WritePixels(v.Image.Pix)
		}
	}
	return nil
}

// takeDrop opens the first of the dropped files that is not just a part of another.
func (g *game) takeDrop() {
	dropped := ebiten.DroppedFiles()
	if dropped == nil {
		return
	}
	entries, _ := fs.ReadDir(dropped, ".") // what cannot be listed cannot be opened
	at := max(0, slices.IndexFunc(entries, func(e fs.DirEntry) bool {
		return !slices.Contains([]string{".mtl", ".bin", ".png", ".jpg"}, strings.ToLower(path.Ext(e.Name())))
	}))
	if len(entries) == 0 {
		return
	}
	if file, onDisk := entries[at].(ebiten.AbsPather); onDisk {
		g.app.Drop(file.AbsPath())
	}
}

// maxPatches is where drawing the whole interface becomes cheaper than patching it.
const maxPatches = 128

func resized(old *ebiten.Image, size image.Point) *ebiten.Image {
	if old != nil && old.Bounds().Size() == size {
		return old
	}
	if old != nil {
		old.Deallocate()
	}
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

func (g *game) upload(to *ebiten.Image, from *image.RGBA, r image.Rectangle) {
	g.pixels = g.pixels[:0]
	for y := r.Min.Y; y < r.Max.Y; y++ {
		g.pixels = append(g.pixels, from.Pix[from.PixOffset(r.Min.X, y):][:4*r.Dx()]...)
	}
	part := to.RecyclableSubImage(r)
	part.WritePixels(g.pixels)
	part.Recycle()
}

// Draw puts on the screen only what has changed, which matters where the GPU is emulated.
func (g *game) Draw(screen *ebiten.Image) {
	if g.layer == nil {
		return
	}
	if screen != g.drawnOn {
		g.drawnOn, g.changed = screen, append(g.changed[:0], g.layer.Bounds())
	}
	for _, r := range g.changed {
		g.drawLayer(screen, r, ebiten.BlendCopy)
	}
	g.changed = g.changed[:0]
	for i, v := range g.app.Views {
		if v.Place.Empty() || g.views[i] == nil {
			continue
		}
		size := g.views[i].Bounds().Size()
		options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy, DisableMipmaps: true}
		if size != v.Place.Size() {
			options.Filter = ebiten.FilterLinear
			options.GeoM.Scale(float64(v.Place.Dx())/float64(size.X), float64(v.Place.Dy())/float64(size.Y))
		}
		options.GeoM.Translate(float64(v.Place.Min.X), float64(v.Place.Min.Y))
		screen.DrawImage(g.views[i], &options)
	}
	for _, v := range g.app.Views {
		g.drawLayer(screen, v.Place, ebiten.BlendSourceOver)
	}
}

func (g *game) drawLayer(screen *ebiten.Image, r image.Rectangle, blend ebiten.Blend) {
	if r = r.Intersect(g.layer.Bounds()); r.Empty() {
		return
	}
	options := ebiten.DrawImageOptions{Blend: blend}
	options.GeoM.Translate(float64(r.Min.X), float64(r.Min.Y))
	part := g.layer.RecyclableSubImage(r)
	screen.DrawImage(part, &options)
	part.Recycle()
}
