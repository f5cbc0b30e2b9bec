package render

import (
	"math"

	"example.com/footfall/geom"
)

var (
	zenith      = rgb{0.40, 0.58, 0.80}
	horizon     = rgb{0.80, 0.86, 0.92}
	nadir       = rgb{0.56, 0.66, 0.78}
	dimAmbient  = rgb{0.47, 0.48, 0.54}
	fullAmbient = rgb{0.67, 0.71, 0.80}
	sunlight    = rgb{0.385, 0.325, 0.215}

	// Ambient light leans to one side, so that faces in shadow still differ.
	toAmbient = geom.V(0.28, 0.86, 0.43).Unit()
)

func lightOn(normal geom.Vec) light {
	return light{float32(0.5 + 0.5*dot(normal, toAmbient)), float32(max(0, dot(normal, toSun)))}
}

// sky returns the backdrop at a pixel, which is also the colour of the haze there.
func (l *lens) sky(x, y float64) rgb {
	var height float64
	if l.ortho {
		height = (0.56 - y/(2*l.cy)) * 0.5
	} else {
		ray := l.ray(x, y)
		height = dot(ray, l.Up) / math.Sqrt(dot(ray, ray))
	}
	if height < 0 {
		return horizon.mix(nadir, unit(float32(-height*1.2)))
	}
	rest := 1 - unit(float32(height))
	return zenith.mix(horizon, rest*rest*rest)
}

// ray returns the point one metre deep that a pixel sees; if ortho, the one at no depth.
func (l *lens) ray(x, y float64) geom.Vec {
	sx, sy := (x-l.cx)/l.zoom, (l.cy-y)/l.zoom
	ray := geom.V(l.right.X*sx+l.up.X*sy, l.right.Y*sx+l.up.Y*sy, l.right.Z*sx+l.up.Z*sy)
	if l.ortho {
		return ray
	}
	return ray.Add(l.Forward)
}

// haze returns how much of the sky's colour covers a point. In an orthographic
// view it gives the depth that perspective would, and a floor its horizon.
func (l *lens) haze(p geom.Vec, distance float64) float32 {
	if l.ortho {
		behind := distance
		if l.Cut != (geom.Vec{}) {
			behind = l.cutOffset - dot(p, l.Cut)
		}
		t := unit(float32((behind - 0.4*l.Span) / (1.7*l.Span + 1)))
		return t * (2 - t)
	}
	t := distance * distance / (130 * 130)
	return unit(float32(1.03 * t / (1 + t)))
}

// A blob is a Shadow, relative to the camera.
type blob struct {
	Shadow
	perRadius2 float64
}

func (r *Renderer) projectShadows(shadows []Shadow) {
	r.blobs = r.blobs[:0]
	for _, s := range shadows {
		if s.At = s.At.Sub(r.lens.At); s.Radius > 0 && s.Depth > 0 {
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
