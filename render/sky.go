package render

import (
	"image/color"
	"math"
	"math/rand/v2"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
)

// A palette is the colours of one kind of sky.
type palette struct {
	zenith, horizon, nadir rgb
	scenery                rgb     // what is behind the plane of play fades toward this
	veil                   float32 // by this share at least
	starlight              float64 // 0 for a sky with no stars
	airless                bool    // so that the side away from the sun is dark
}

var (
	daySky = palette{
		zenith:  rgb{0.22, 0.46, 0.82},
		horizon: rgb{0.74, 0.86, 0.95},
		nadir:   rgb{0.50, 0.65, 0.84},
		scenery: rgb{0.42, 0.58, 0.82},
		veil:    0.5,
	}
	duskSky = palette{
		zenith:    rgb{0.07, 0.08, 0.24},
		horizon:   rgb{0.47, 0.33, 0.53},
		nadir:     rgb{0.86, 0.50, 0.46},
		scenery:   rgb{0.20, 0.19, 0.38},
		veil:      0.2,
		starlight: 0.55,
	}
	spaceSky = palette{
		zenith:    rgb{0.015, 0.02, 0.07},
		horizon:   rgb{0.06, 0.07, 0.19},
		nadir:     rgb{0.13, 0.05, 0.20},
		scenery:   rgb{0.22, 0.26, 0.42},
		veil:      0.15,
		starlight: 1,
		airless:   true,
	}
)

func paletteOf(w *engine.World) palette {
	if w == nil {
		return daySky
	}
	switch w.Level().Sky {
	case engine.Dusk:
		return duskSky
	case engine.Space:
		return spaceSky
	}
	return daySky
}

// fromAbove returns the palette of a plan. That has no horizon, and what lies under everything is dark, as a drop should be.
func (p palette) fromAbove() palette {
	depths := p.zenith.mix(p.horizon, 0.4).scale(0.5)
	p.zenith = depths
	p.horizon = depths
	p.nadir = depths
	return p
}

// sky returns the backdrop at a pixel, which is also the colour of the haze there.
func (l *lens) sky(x, y float64) rgb {
	var height float64
	if l.ortho {
		height = (0.56 - y/(2*l.cy)) * 0.5
	} else {
		ray := geom.V(x-l.cx, l.cy-y, l.zoom)
		height = dot(ray, l.skyUp) / math.Sqrt(dot(ray, ray))
	}
	p := &l.palette
	if height < 0 {
		return p.horizon.mix(p.nadir, saturate(float32(-height*1.2)))
	}
	rest := 1 - saturate(float32(height))
	return p.zenith.mix(p.horizon, rest*rest*rest)
}

type star struct {
	direction  geom.Vec
	brightness float64 // 0 to 1
	color      color.NRGBA
}

// stars are fixed in the world, so they show how the camera turns.
var stars = scatterStars(1400)

func scatterStars(count int) []star {
	tints := [...]color.NRGBA{{0xff, 0xff, 0xff, 0}, {0xb8, 0xd0, 0xff, 0}, {0xff, 0xe2, 0xb8, 0}}
	random := rand.New(rand.NewPCG(1, 2))
	all := make([]star, count)
	for i := range all {
		direction := geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit()
		all[i] = star{direction, math.Pow(random.Float64(), 4), tints[i%len(tints)]}
	}
	return all
}

// addStars marks the stars that are in view. An orthographic camera sees them as one with a lens would.
func (r *Renderer) addStars() {
	l := &r.lens
	if l.palette.starlight == 0 || r.backdrop.shown {
		return
	}
	for i := range stars {
		s := &stars[i]
		ahead := dot(s.direction, l.Forward)
		if ahead < 0.3 {
			continue
		}
		at := s.direction.Scale(0.9 * farPlane)
		if l.ortho {
			at = s.direction.AddScaled(l.Forward, -ahead).Scale(1.1*l.Span/ahead).AddScaled(l.Forward, 0.9*orthoDepth)
		}
		if !l.sees(at, 0, false) {
			continue
		}
		tint := s.color
		tint.A = uint8(l.palette.starlight * (110 + 145*s.brightness))
		r.mark(Stroke{From: at, To: at, Points: 1.2 + 2.2*s.brightness, Color: tint})
	}
}
