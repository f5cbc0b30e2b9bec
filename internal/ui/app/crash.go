package app

import (
	"fmt"
	"image"

	"example.com/footfall/internal/core/panics"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/panel"
	"example.com/footfall/internal/ui/widget"
)

// Crash is a panic, and what became of the recording. The app cannot go on after one.
type Crash struct {
	// Stack is the panic as Go would have printed it.
	Stack string

	cause, outcome string
	ui             widget.Context
}

func (c *Crash) Error() string { return "Footfall has stopped, because of a bug. " + c.outcome }

// Guard does some of a frame's work. If that or any of the app's goroutines has panicked, it keeps the user's work and saves the recording.
func (a *App) Guard(work func()) *Crash {
	a.panics.Run(work)
	first := a.panics.First()
	if first == nil {
		return nil
	}
	a.drawing.Wait()
	var keeping, saving panics.Relay // what broke may be the workspace or the history itself
	keeping.Run(a.Editor.KeepAfterCrash)
	var path string
	var err error
	saving.Run(func() { path, err = a.Editor.StoreRecording() })
	if second := saving.First(); second != nil {
		err = fmt.Errorf("the history is damaged (%s)", second.Cause)
	}
	c := &Crash{Stack: first.Error(), cause: first.Cause, outcome: "What led up to it is recorded in " + path}
	if err != nil {
		c.outcome = fmt.Sprint("The recording could not be saved: ", err)
	}
	return c
}

// Draw draws the news, using nothing of the app's.
func (c *Crash) Draw(size image.Point, displayScale float64) Layer {
	c.ui.Begin(size, panel.PointScale(size, displayScale))
	r := c.ui.Bounds()
	c.ui.Fill(r, 0, widget.Backdrop)
	r = r.Inset(max(24, (r.W-680)/2), 0).Middle(240)
	c.ui.Text(r.CutTop(36), "Footfall has stopped, because of a bug", widget.Heading, canvas.Left, widget.Danger)
	for _, text := range []string{c.outcome, "Please report it, with any recording and these words: " + c.cause} {
		text = tomlfile.Printable(text)
		c.ui.Paragraph(r.CutTop(min(r.H, c.ui.ParagraphHeight(text, widget.Body, r.W)+widget.Gap)), text, widget.Body, widget.Ink)
	}
	return Layer{c.ui.Image, c.ui.End()}
}
