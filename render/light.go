package render

import (
	"image"

	"example.com/footfall/geom"
)

var (
	dimAmbient  = rgb{0.53, 0.56, 0.67}
	fullAmbient = rgb{0.70, 0.76, 0.86}
	sunlight    = rgb{0.47, 0.38, 0.22}

	// Ambient light leans to one side, so that faces in shadow still differ.
	toAmbient = geom.V(0.28, 0.86, 0.43).Unit()
)

func lightOn(normal geom.Vec) light {
	return light{
		ambient: float32(0.5 + 0.5*dot(normal, toAmbient)),
		sun:     saturate(float32(dot(normal, toSun))),
	}
}

// on returns how a colour looks in the light, where nothing shades it. It may be brighter than white.
func (l light) on(c rgb) rgb {
	return rgb{
		r: c.r*(dimAmbient.r+(fullAmbient.r-dimAmbient.r)*l.ambient+sunlight.r*l.sun) + l.glint,
		g: c.g*(dimAmbient.g+(fullAmbient.g-dimAmbient.g)*l.ambient+sunlight.g*l.sun) + l.glint,
		b: c.b*(dimAmbient.b+(fullAmbient.b-dimAmbient.b)*l.ambient+sunlight.b*l.sun) + l.glint,
	}
}

// haze returns how much of the sky's colour covers a point, which is given in view space.
// In an orthographic view it gives the depth that perspective would, and a floor its horizon.
func (l *lens) haze(seen geom.Vec) float32 {
	if l.ortho {
		t := saturate(float32(l.hazy.distance(seen)))
		return t * (1.5 - 0.5*t*t)
	}
	const halfWay = 130 // m
	squared := float32(seen.Z * seen.Z)
	return saturate(1.03 * squared / (halfWay*halfWay + squared))
}

// hazePlane returns the plane in view space behind which an orthographic view grows hazy. Its distances are 1 where that is complete.
func (l *lens) hazePlane() plane {
	behind := plane{normal: geom.Vec{Z: 1}}
	if l.Cut != (geom.Vec{}) {
		behind = plane{l.inView(l.Cut.Neg()), l.cutOffset}
	}
	span := max(l.Span, 4)
	depth := 2.4 * span
	return plane{behind.normal.Scale(1 / depth), (behind.offset - 0.6*span) / depth}
}

// A blob is a Shadow, relative to the camera.
type blob struct {
	Shadow
	perRadius2 float64         // 1 / Radius²
	bounds     image.Rectangle // the pixels that it may darken
}

func (r *Renderer) projectShadows(shadows []Shadow) {
	r.blobs = r.blobs[:0]
	for _, s := range shadows {
		s.At = s.At.Sub(r.lens.At)
		if s.Radius > 0 && s.Depth > 0 {
			bounds := r.lens.boundsOf(s.At, s.At.AddScaled(s.Down, s.Depth), s.Radius)
			r.blobs = append(r.blobs, blob{s, 1 / (s.Radius * s.Radius), bounds})
		}
	}
}

// unblocked returns the share of light that some blobs leave at a point.
func unblocked(blobs []*blob, p, normal geom.Vec) float32 {
	left := 1.0
	for _, b := range blobs {
		d := p.Sub(b.At)
		below := dot(d, b.Down)
		if out := (dot(d, d) - below*below) * b.perRadius2; out < 1 && below > 0 && below < b.Depth {
			edge := 1 - out
			left *= 1 - b.Darkness*edge*edge*(3-2*edge)*geom.Clamp(-2*dot(normal, b.Down), 0, 1)
		}
	}
	return float32(left)
}
