package canvas

import (
	"fmt"
	"image"
	"math"
	"sync"
	"syscall/js"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// A browserFace has the browser draw characters in its own fonts, so the program need carry none. Only its glyphs are used.
type browserFace struct {
	font.Face
	size float64 // pixels
}

// systemFace returns a face of the system's, at a size in pixels, or nil where there is no browser to ask.
func systemFace(_ rune, size float64) font.Face {
	if js.Global().Get("document").IsUndefined() {
		return nil
	}
	return browserFace{size: size}
}

var scratch = sync.OnceValue(func() js.Value {
	element := js.Global().Get("document").Call("createElement", "canvas")
	options := js.Global().Get("Object").New()
	options.Set("willReadFrequently", true)
	return element.Call("getContext", "2d", options)
})

// context returns a blank one of some size, in the face's font.
func (f browserFace) context(size image.Point) js.Value {
	context := scratch()
	context.Get("canvas").Set("width", size.X)
	context.Get("canvas").Set("height", size.Y)
	context.Set("font", fmt.Sprintf("%gpx system-ui, sans-serif", f.size))
	return context
}

func (f browserFace) GlyphAdvance(r rune) (fixed.Int26_6, bool) {
	width := f.context(image.Pt(1, 1)).Call("measureText", string(r)).Get("width").Float()
	return fixed.Int26_6(64 * width), true
}

func (f browserFace) Glyph(dot fixed.Point26_6, r rune) (bounds image.Rectangle, mask image.Image, from image.Point, advance fixed.Int26_6, ok bool) {
	advance, _ = f.GlyphAdvance(r)
	bounds = image.Rect(-1, -int(math.Ceil(f.size)), advance.Ceil()+2, int(math.Ceil(0.3*f.size)))
	context := f.context(bounds.Size())
	context.Call("fillText", string(r), float64(dot.X)/64-float64(bounds.Min.X), -bounds.Min.Y)
	drawn := image.NewNRGBA(bounds)
	js.CopyBytesToGo(drawn.Pix, context.Call("getImageData", 0, 0, bounds.Dx(), bounds.Dy()).Get("data"))
	return bounds, drawn, bounds.Min, advance, true
}
