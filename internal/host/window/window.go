// Package window puts the app in a window.
package window

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/host/identity"
	"example.com/footfall/internal/host/speaker"
	"example.com/footfall/internal/ui/app"
)

// Run opens the window, and returns when it is closed, or could not be opened.
// It calls each function given after every frame.
func Run(a *app.App, afterFrame ...func()) (opened bool, err error) {
	remembered, mistake := recall(MemoryPath())
	if mistake != nil {
		first, _, _ := strings.Cut(mistake.Error(), "\n")
		a.Editor.Complain(errors.New(first))
		fmt.Fprintln(os.Stderr, tomlfile.PrintableLines(mistake.Error()))
	}
	useClipboard(a.Screen)
	size := remembered.sizeOn(monitorSize())
	ebiten.SetWindowTitle(identity.Name)
	ebiten.SetWindowIcon([]image.Image{identity.Icon(16), identity.Icon(32), identity.Icon(48), identity.Icon(128)})
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	// One update a frame: the app keeps its own accumulators.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	// An interrupt closes the window properly, so that a network game says goodbye.
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(interrupted, stop) // and a second one kills a window that has hung
	g := &game{
		interrupted: interrupted.Err, afterFrame: afterFrame, log: os.Stderr, memory: remembered,
		app: a, speaker: speaker.Open(a.SoundStream()), elapsed: newClock(), scale: 1,
	}
	err = ebiten.RunGame(g)
	switch {
	case g.crash != nil: // and the lab that did it is not one to start on
		return true, g.crash
	case err != nil && g.backend.tried:
		err = fmt.Errorf("%w: %w", ErrGPU, err)
	case err == nil && g.memory != remembered:
		_ = g.memory.keep(MemoryPath()) // not worth a complaint as the window closes
	}
	return g.layer != nil, err
}

// monitorSize is zero if it is not known.
func monitorSize() image.Point {
	if monitor := ebiten.Monitor(); monitor != nil {
		return image.Pt(monitor.Size())
	}
	return image.Point{}
}

type game struct {
	interrupted func() error
	afterFrame  []func()
	log         io.Writer // for a crash's stack
	crash       *app.Crash
	memory      memory
	title       string
	noted       image.Point // the size that memory has last been offered

	keyboardRead time.Time

	app     *app.App
	elapsed func() float64
	devices devices
	backend backend
	speaker *speaker.Speaker
	size    image.Point
	scale   float64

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

// Update plays a frame. After a panic it only shows what happened, since a
// program that was started by a double click has no terminal to say it in.
func (g *game) Update() error {
	if g.interrupted() != nil {
		return ebiten.Termination
	}
	if g.crash == nil {
		g.guard(g.play)
	}
	if g.crash != nil {
		g.devices.capture(false)
		g.show(g.crash.Draw(g.size, g.scale))
	}
	return nil
}

func (g *game) guard(work func()) {
	g.crash = g.app.Guard(work)
	if g.crash != nil {
		_, _ = fmt.Fprintf(g.log, "%s\n%s\n%v\n", identity.Build(), g.crash.Stack, g.crash) // the window says it too
		g.layer, g.drawnOn = nil, nil
	}
}

// play plays and draws a frame.
func (g *game) play() {
	g.takeDrop()
	if time.Since(g.keyboardRead) > keyboardEvery {
		g.keyboardRead = time.Now()
		g.app.Screen.SetKeyboard(readKeyboard())
	}
	g.app.Update(g.devices.poll(), g.elapsed())
	g.show(g.app.Draw(g.size, g.scale))
	g.devices.capture(g.app.WantsCursor())
	g.devices.rumble(g.app.Sound.Rumbles)
	if g.speaker.Err() != nil {
		g.app.NoSound()
	} else if !g.speaker.Ready() {
		g.app.Sound.Mixer.Clear()
	}
	for i, v := range g.app.Views {
		if i == len(g.views) {
			g.views = append(g.views, nil)
		}
		if !v.Fresh || v.Place.Empty() {
			continue
		}
		g.views[i] = resized(g.views[i], v.Size)
		if g.app.Pace.OnGPU {
			g.backend.draw(g.app, i, g.views[i])
		} else {
			g.views[i].WritePixels(v.Image.Pix)
		}
	}
	g.backend.choose(g.app)
	g.follow()
	for _, f := range g.afterFrame {
		f()
	}
}

// follow keeps the title and the memory up with what is shown.
func (g *game) follow() {
	if title := g.app.Title(); title != g.title {
		g.title = title
		ebiten.SetWindowTitle(identity.Title(title))
	}
	if w := g.app.Editor.Workspace(); w.Lab().IsBuiltIn() {
		g.memory.lab, g.memory.page = w.Place().Lab, w.Place().Page
	}
	if g.size != g.noted {
		g.noted = g.size
		if !ebiten.IsWindowMaximized() && !ebiten.IsWindowMinimized() && !ebiten.IsFullscreen() {
			g.memory.size = pixelSize(float64(g.size.X), float64(g.size.Y), 1/g.scale) // ebiten.WindowSize can lag
		}
	}
}

// show hands the GPU the parts of the interface that have changed.
func (g *game) show(screen app.Layer) {
	g.layer = resized(g.layer, screen.Image.Rect.Size())
	for _, r := range screen.Changed {
		g.upload(g.layer, screen.Image, r)
	}
	g.changed = append(g.changed, screen.Changed...)
	if len(g.changed) > maxPatches {
		g.changed = append(g.changed[:0], screen.Image.Rect)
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
	if g.crash == nil {
		g.guard(func() { g.drawViews(screen) })
	}
}

func (g *game) drawViews(screen *ebiten.Image) {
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
	r = r.Intersect(g.layer.Bounds())
	if r.Empty() {
		return
	}
	options := ebiten.DrawImageOptions{Blend: blend}
	options.GeoM.Translate(float64(r.Min.X), float64(r.Min.Y))
	part := g.layer.RecyclableSubImage(r)
	screen.DrawImage(part, &options)
	part.Recycle()
}
