// Package widget is the widgets, in immediate mode: each call draws one, and returns
// what the mouse did to it.
package widget

import (
	"image/color"

	"example.com/footfall/internal/ui/canvas"
)

func hex(rgb uint32) color.NRGBA {
	return color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}
}

// The colours, from the back to the front.
var (
	Backdrop = hex(0x0e1116)
	Panel    = hex(0x181c24)
	Well     = hex(0x11141a)
	Raised   = hex(0x262c38)
	Hover    = hex(0x323a49)
	Chosen   = hex(0x404a5d)
	Faint    = hex(0x707a8c)
	Dim      = hex(0x9ba5b7)
	Ink      = hex(0xe8ebf1)
	Warning  = hex(0xf7b955)
	Danger   = hex(0xff7b72)

	// Accents has one colour for each pane.
	Accents = [...]color.NRGBA{hex(0x4aaeff), hex(0x3fcf97), hex(0xff7a9c), hex(0xb18cff)}
)

// The fonts.
var (
	Small   = canvas.Font{Size: 11.5}
	Body    = canvas.Font{Size: 13}
	Strong  = canvas.Font{Size: 13, Medium: true}
	Tag     = canvas.Font{Size: 11.5, Medium: true}
	Figure  = canvas.Font{Size: 15, Medium: true}
	Heading = canvas.Font{Size: 17, Medium: true}
)

// Measures, in points.
const (
	Gap    = 8
	Radius = 5
)

// Fade returns a colour at a share of its strength.
func Fade(c color.NRGBA, share float64) color.NRGBA {
	c.A = uint8(float64(c.A) * share)
	return c
}
