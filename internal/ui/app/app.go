// Package app is the whole sandbox, with no window. It is handed input and time, and hands
// back pixels and sound, so it runs the same in a window, in a shot and in a test.
package app

import (
	"image"
	"path/filepath"
	"sync"
	"time"

	"example.com/footfall/internal/core/panics"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/pace"
	"example.com/footfall/internal/ui/panel"
)

// App joins the devices to the editor, and the editor to the screen and the speaker.
type App struct {
	Editor *editor.Editor
	Screen *panel.Screen
	Pace   pace.Pace
	// Views is each pane's picture, which shows through a hole in the screen.
	Views []*View
	Sound Sound

	devices  input.Devices
	controls controls
	drawing  sync.WaitGroup
	// panics carries those of other goroutines to the frames' own, which alone may read the history.
	panics panics.Relay
}

// New returns the sandbox on a workspace.
func New(w workspace.Workspace) (*App, error) {
	a := &App{Pace: pace.New()}
	e, err := editor.New(w)
	if err != nil {
		return nil, err
	}
	a.Editor = e
	a.Screen = panel.NewScreen(e, &a.devices, &a.Pace)
	a.controls = controls{editor: e, screen: a.Screen, devices: &a.devices}
	return a, nil
}

// Update takes in the devices, and plays one frame of the display, which came some real seconds after the last.
func (a *App) Update(raw input.Raw, seconds float64) {
	a.devices.Poll(raw, seconds, a.Editor.Lead().Wanted().Input.DeadZone)
	a.Editor.Pass(seconds)
	a.Screen.Follow()
	a.controls.keys(seconds)
	a.Screen.Act()
	a.controls.steer(seconds)

	a.Editor.Session.Pass(a.Pace.Even(seconds))
	a.Screen.Follow()
	a.Screen.Footer.Timeline.NoteDrop(&a.Screen.Context)
	a.Sound.play(a.Editor)
}

// Layer is a picture of the interface, with holes for the Views.
type Layer struct {
	Image *image.RGBA
	// Changed is the parts that differ from the last.
	Changed []image.Rectangle
}

// Draw draws the screen and the Views at a size in pixels, on a display of some scale.
func (a *App) Draw(size image.Point, displayScale float64) Layer {
	a.Screen.Draw(image.Pt(max(size.X, 1), max(size.Y, 1)), displayScale)
	started := time.Now()
	a.startViews()
	layer := Layer{a.Screen.Image, a.Screen.End()}
	a.finishViews()
	a.Pace.Drew(time.Since(started).Seconds())
	return layer
}

// WantsCursor reports whether the mouse should be captured, to turn the camera.
func (a *App) WantsCursor() bool { return a.Screen.Grid.WantsCursor }

// Title names the lab or the file that is shown.
func (a *App) Title() string {
	l := a.Editor.Workspace().Lab()
	if len(l.Files) > 0 {
		return tomlfile.Printable(filepath.Base(l.Name))
	}
	return l.Title
}
