package render

import (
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
	return light{float32(0.5 + 0.5*dot(normal, toAmbient)), float32(max(0, dot(normal, toSun)))}
}

// haze returns how much of the sky's colour covers a point. In an orthographic
// view it gives the depth that perspective would, and a floor its horizon.
func (l *lens) haze(p geom.Vec, distance float64) float32 {
	if l.ortho {
		behind := distance
		if l.Cut != (geom.Vec{}) {
			behind = l.cutOffset - dot(p, l.Cut)
		}
		span := max(l.Span, 4)
		t := saturate(float32((behind - 0.6*span) / (2.4 * span)))
		return t * (1.5 - 0.5*t*t)
	}
	t := distance * distance * (1.0 / (130 * 130))
	return saturate(float32(1.03 * t / (1 + t)))
}

// A blob is a Shadow, relative to the camera.
type blob struct {
	Shadow
	perRadius2 float64 // 1 / Radius²
}

func (r *Renderer) projectShadows(shadows []Shadow) {
	r.blobs = r.blobs[:0]
	for _, s := range shadows {
		s.At = s.At.Sub(r.lens.At)
		if s.Radius > 0 && s.Depth > 0 {
			r.blobs = append(r.blobs, blob{s, 1 / (s.Radius * s.Radius)})
		}
	}
}

// unblocked returns the share of light that the blobs leave at a point.
func (r *Renderer) unblocked(p, normal geom.Vec) float32 {
	left := 1.0
	for i := range r.blobs {
		b := &r.blobs[i]
		d := p.Sub(b.At)
		below := dot(d, b.Down)
		if out := (dot(d, d) - below*below) * b.perRadius2; out < 1 && below > 0 && below < b.Depth {
			edge := 1 - out
			left *= 1 - b.Darkness*edge*edge*(3-2*edge)*geom.Clamp(-2*dot(normal, b.Down), 0, 1)
		}
	}
	return float32(left)
}
