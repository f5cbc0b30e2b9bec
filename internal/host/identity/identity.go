// Package identity is the program's name, version and icon.
package identity

import (
	"fmt"
	"image"
	"runtime"
	"runtime/debug"

	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// The product's name and version.
const (
	Name    = "Footfall"
	Version = "0.1.0"
)

// Title returns the title of a window or a tab that shows some subject.
func Title(subject string) string { return subject + " - " + Name }

// Build describes this binary in a line. Go records the commit of one built in a git clone.
func Build() string {
	commit, changed := "commit unknown", ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			switch {
			case s.Key == "vcs.revision":
				commit = fmt.Sprintf("commit %.12s", s.Value)
			case s.Key == "vcs.modified" && s.Value == "true":
				changed = " with changes"
			}
		}
	}
	return fmt.Sprintf("%s %s (%s%s, %s, %s/%s)", Name, Version, commit, changed, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// Icon draws the top bar's footprints on a tile, some pixels across.
func Icon(pixels int) *image.RGBA {
	const points = 25
	var c widget.Context
	c.Begin(image.Pt(pixels, pixels), float64(pixels)/points)
	c.Hole(c.Bounds())
	c.Fill(c.Bounds(), points/4.5, widget.Raised)
	c.Icon(canvas.Point{X: points / 2.0, Y: points/2.0 - 0.4}, widget.Footprints, widget.Accents[0])
	c.End()
	return c.Image
}
