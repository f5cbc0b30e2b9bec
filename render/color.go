package render

import "image/color"

// An rgb is a colour as it is shown, each part from 0 to 1.
type rgb struct{ r, g, b float32 }

func rgbOf(c color.RGBA) rgb { return rgb{float32(c.R), float32(c.G), float32(c.B)}.scale(1.0 / 255) }

func (c rgb) add(d rgb) rgb       { return rgb{c.r + d.r, c.g + d.g, c.b + d.b} }
func (c rgb) sub(d rgb) rgb       { return rgb{c.r - d.r, c.g - d.g, c.b - d.b} }
func (c rgb) times(d rgb) rgb     { return rgb{c.r * d.r, c.g * d.g, c.b * d.b} }
func (c rgb) scale(k float32) rgb { return rgb{c.r * k, c.g * k, c.b * k} }

func (c rgb) mix(d rgb, t float32) rgb {
	return rgb{c.r + (d.r-c.r)*t, c.g + (d.g-c.g)*t, c.b + (d.b-c.b)*t}
}

func (c rgb) clamped() rgb { return rgb{saturate(c.r), saturate(c.g), saturate(c.b)} }

// saturate clamps x to the range 0 to 1. NaN gives 0.
func saturate(x float32) float32 {
	if x > 1 {
		return 1
	}
	if x > 0 {
		return x
	}
	return 0
}

// pack returns the bytes of an opaque pixel, for a colour that is within range.
func (c rgb) pack() uint32 {
	return uint32(int32(c.r*255+0.5)) | uint32(int32(c.g*255+0.5))<<8 | uint32(int32(c.b*255+0.5))<<16 | 0xff<<24
}
