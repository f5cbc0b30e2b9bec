// Package app is the sandbox's screen and what the user can do on it. It is
// handed input and time, and hands back pixels, so it runs the same in a window,
// in a shot and in a test.
package app

import (
	"image"
	"slices"
	"sync"

	"example.com/footfall/cues"
	"example.com/footfall/internal/core/panics"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/internal/view/mixer"
)

// App is the sandbox.
type App struct {
	// Session is the page being played.
	Session *lab.Session
	// Views is each pane's picture, which shows through a hole in the interface.
	Views []*View
	// OnGPU leaves the views' scenes for the window to draw.
	OnGPU bool
	// WantsCursor is whether the mouse should be captured, to turn the camera.
	WantsCursor bool
	// Mixer is the sound, for a speaker to play.
	Mixer mixer.Mixer
	// Rumbles is what the latest Update asks of the gamepads.
	Rumbles []cues.Rumble

	// Store keeps a new file under a name that no other has, and returns where.
	Store func(name, extension string, data []byte) (string, error)

	labs    []*lab.Lab
	lab     *lab.Lab
	sources config.Sources
	tuning  config.Layer // edits to all panes, which follow the user from page to page
	scope   int          // the pane that keys and the inspector change, or allPanes

	ui           widget.Context
	drawing      sync.WaitGroup
	panics       panics.Relay // carries them to the frames' goroutine, which alone may read the history
	copyLink     func()       // set only in a browser
	files        files
	labels       labels
	timeline     timeline
	blind        *blindTest
	pull         pull
	preset       preset.Preset // the last to be chosen
	gaps         []lab.Point
	devices      input.Devices
	keyboard     input.Layout
	steering     camera.Steering
	inspector    inspector
	pace         pace
	notice       notice
	silent       bool // the user has been told that there is no sound
	disconnected bool // or that a network game has ended
	helping      bool
	orbiting     bool // the mouse is dragging the camera round
}

const allPanes = -1

// New returns the sandbox on a page of a lab, which need not be a built-in one.
func New(sources config.Sources, start *lab.Lab, page int) (*App, error) {
	a := &App{sources: sources, inspector: newInspector(), pace: newPace(), Store: storeInFolder}
	for _, name := range lab.Names {
		l := start
		if name != start.Name {
			var err error
			if l, err = lab.BuiltIn(name); err != nil {
				return nil, err
			}
		}
		a.labs = append(a.labs, l)
	}
	if !slices.Contains(a.labs, start) {
		a.labs = append(a.labs, start)
	}
	a.open(start, page)
	a.complainOfCues()
	return a, nil
}

func (a *App) open(l *lab.Lab, page int) {
	if a.Session != nil && a.Session.Online() {
		a.say("This is a network game. Close the window to leave it.")
		return
	}
	if l != a.lab && l.Sections != nil {
		a.inspector.opened, a.inspector.first, a.inspector.scroll = slices.Clone(l.Sections), l.Sections, 0
	}
	a.lab, a.blind, a.WantsCursor, a.timeline = l, nil, false, timeline{}
	a.show(lab.Start(l.Pages[page], a.tunedSources()))
	if a.rewatch(); slices.Contains(a.inspector.opened, "outcomes") && !a.lead().Settings().Overlay.Arc {
		a.showArc(true)
	}
}

func (a *App) show(s *lab.Session) {
	a.Session, a.scope, a.inspector.typing = s, allPanes, nil
	for len(a.Views) < len(a.Session.Panes) {
		a.Views = append(a.Views, &View{})
	}
	a.Views = a.Views[:len(a.Session.Panes)]
}

// tunedSources puts the user's tuning under a page's own settings, which make its
// point, and over the flags that it replaced.
func (a *App) tunedSources() config.Sources {
	s := a.sources
	s.File = slices.Concat(s.File, a.tuning)
	for _, c := range a.tuning {
		s.Flags = s.Flags.Without(c.Field)
	}
	return s
}

func (a *App) pageIndex() int { return slices.Index(a.lab.Pages, a.Session.Page) }

// lead returns the pane that the controls and the timeline follow.
func (a *App) lead() *lab.Pane { return a.Session.Panes[max(a.scope, 0)] }

// scoped returns the panes that a change to a setting goes to.
func (a *App) scoped(f *config.Field) []*lab.Pane {
	if f.Scope == config.Window {
		return a.Session.Panes
	}
	return a.chosenPanes()
}

func (a *App) chosenPanes() []*lab.Pane {
	if a.scope == allPanes {
		return a.Session.Panes
	}
	return a.Session.Panes[a.scope : a.scope+1]
}

// Update takes in the devices, and plays one frame of the display, which came
// some real seconds after the last.
func (a *App) Update(raw input.Raw, seconds float64) {
	a.devices.Poll(raw, seconds, a.lead().Settings().Input.DeadZone)
	a.notice.left -= seconds
	a.followFiles(seconds)
	if a.blind != nil {
		a.blindKeys()
	} else {
		a.inspectorKeys()
		a.shortcuts()
		a.wind(seconds)
	}
	a.steer(seconds)
	a.Session.Pass(a.pace.even(seconds))
	a.noteDrop()
	a.playSounds()
	a.watchLink()
}

// Screen is a picture of the interface, with holes for the Views.
type Screen struct {
	Image   *image.RGBA
	Changed []image.Rectangle
}

// Draw lays the screen out at a size in pixels, on a display of some scale, lets
// the mouse act on it, and draws it and the Views.
func (a *App) Draw(size image.Point, displayScale float64) Screen {
	size = image.Pt(max(size.X, 1), max(size.Y, 1))
	a.ui.Begin(size, pointScale(size, displayScale))
	a.layOut()
	started := a.startViews()
	screen := Screen{a.ui.Image, a.ui.End()}
	a.finishViews(started)
	return screen
}

// ShowInspector opens or closes the inspector's panel.
func (a *App) ShowInspector(shown bool) {
	a.inspector.shown, a.inspector.focused, a.inspector.typing = shown, false, nil
}

// A notice is a line that shows for a while.
type notice struct {
	text   string
	failed bool
	left   float64 // s
}

func (a *App) say(text string) { a.notice = notice{text: text, left: 2.5} }

// Complain shows a problem for a while.
func (a *App) Complain(err error) { a.notice = notice{text: err.Error(), failed: true, left: 8} }
