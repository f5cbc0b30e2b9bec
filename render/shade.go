package render

import "encoding/binary"

// A shader colours the faces along one row of the picture. It shades a few points of each in full, and blends between them.
type shader struct {
	r     *Renderer
	row   []pixel
	y     int
	sky   []rgb   // at every skyStretch pixels
	blobs []*blob // those that may show in the row

	face   likeness // that is being shaded
	colors []byte   // where it goes
}

// A tone is the shading at one point, in a form that can be blended along a row.
type tone struct {
	color    rgb
	shade    float32 // changes at the edge of a shadow or a footing, where more points must be shaded
	distance float32
}

// These are the most pixels between two points that are shaded in full. Longer is faster, and skips over thinner shadows.
const (
	shortStretch = 16  // where a shadow may fall, or the surface curves
	skyStretch   = 64  // where only the sky and its haze change
	evenStretch  = 256 // where the light changes evenly
)

func (s *shader) beginRow(r *Renderer, row []pixel, y int) {
	s.r = r
	s.row = row
	s.y = y
	s.sky = s.sky[:0]
	for x := 0; x < len(row)+skyStretch; x += skyStretch {
		if x > 0 && r.lens.ortho {
			s.sky = append(s.sky, s.sky[0])
		} else {
			s.sky = append(s.sky, r.lens.sky(float64(x)+0.5, float64(y)+0.5))
		}
	}
	s.blobs = s.blobs[:0]
	for i := range r.blobs {
		if b := &r.blobs[i]; y >= b.top && y < b.bottom {
			s.blobs = append(s.blobs, b)
		}
	}
}

func (s *shader) skyAt(x int) rgb {
	i := uint(x) / skyStretch
	return s.sky[i].mix(s.sky[i+1], float32(x%skyStretch)*(1.0/skyStretch))
}

// sampleAt returns one of a pixel's samples that sees the face, and its place in the picture.
func (s *shader) sampleAt(x int) (found sample, atX, atY float64) {
	p := &s.row[x]
	i := 0
	for i < samplesPerPixel-1 && s.r.list.faceOf(p[i]) != s.face {
		i++
	}
	return p[i], float64(x) + sampleX[i], float64(s.y) + sampleY[i]
}

// shade colours the pixels from up to end, each of which has a sample of a face.
func (s *shader) shade(colors []byte, face likeness, from, end int) {
	s.face = face
	s.colors = colors
	switch face {
	case theSky:
		s.shadeSky(from, end)
	case theModels:
		s.shadeModels(from, end)
	default:
		s.shadeSurface(from, end)
	}
}

func (s *shader) shadeSky(from, end int) {
	if s.r.lens.ortho {
		blend(s.colors[4*from:4*end], s.sky[0], s.sky[0])
	} else {
		for x := from; x < end; {
			to := min(x&^(skyStretch-1)+skyStretch, end)
			blend(s.colors[4*x:4*to], s.skyAt(x), s.skyAt(to-1))
			x = to
		}
	}
	if s.r.backdrop.shown {
		s.r.backdrop.coverSky(s.colors, s.y, from, end, len(s.row))
	}
}

func (s *shader) shadeSurface(from, end int) {
	first, _, _ := s.sampleAt(from)
	list := &s.r.list
	surface := &list.surfaces[list.triangles[first.id()].surface]
	stretch := s.stretchOf(surface, &list.solids[first.id()])

	var tones [2]tone
	left, right := &tones[0], &tones[1]
	s.toneAt(left, from)
	for x := from; x < end-1; {
		to := min(x&^(stretch-1)+stretch, end-1)
		s.toneAt(right, to)
		s.shadeStretch(x, to, left, right)
		x = to
		left, right = right, left
	}
	binary.LittleEndian.PutUint32(s.colors[4*(end-1):], left.color.pack())
	if !surface.bare {
		s.drawGrid(from, end)
	}
}

// stretchOf returns how far apart the points of a face may be that are shaded in full.
func (s *shader) stretchOf(surface *surface, first *solidShading) int {
	switch {
	case surface.curved || surface.mesh != 0:
		return shortStretch
	case surface.kind == flatSurface:
		return evenStretch
	case first.facesSun || len(s.blobs) > 0 || s.r.survey.world != nil:
		return s.r.lens.shadowStretch
	}
	return skyStretch
}

// shadeStretch fills the pixels from up to the one at to, by blending the tones of those two.
// Where they differ too much for that, it halves the stretch.
func (s *shader) shadeStretch(from, to int, a, b *tone) {
	shade := a.shade - b.shade
	distance := a.distance - b.distance
	if n := to - from; n > 2 && (shade*shade*float32(n*n) > 0.03 || distance*distance > 0.01*a.distance*a.distance) {
		var m tone
		middle := (from + to) / 2
		s.toneAt(&m, middle)
		s.shadeStretch(from, middle, a, &m)
		s.shadeStretch(middle, to, &m, b)
		return
	}
	blend(s.colors[4*from:4*to], a.color, b.color)
}

// toneAt shades the face at one pixel.
func (s *shader) toneAt(out *tone, column int) {
	found, x, y := s.sampleAt(column)
	r := s.r
	id := found.id()
	shading := &r.list.solids[id]
	surface := &r.list.surfaces[r.list.triangles[id].surface]
	ambient := dimAmbient.mix(fullAmbient, float32(shading.ambient.at(x, y)))
	sun := float32(shading.sun.at(x, y))
	if surface.kind == flatSurface {
		*out = tone{color: surface.color.times(ambient.add(sunlight.scale(sun))).clamped()}
		return
	}

	l := &r.lens
	seen := l.seenAt(x, y, found.depth())
	haze := l.haze(seen)
	out.distance = 0
	if !l.ortho {
		out.distance = float32(seen.Z)
	}
	if haze == 1 {
		out.color = s.skyAt(column)
		out.shade = 1
		return
	}
	p := transform(&l.viewInverse, seen)
	if sun > 0 {
		sun *= r.sun.lit(p.AddScaled(shading.normal, surface.deviation), shading.sunSlope)
	}
	color := surface.color
	var footing Footing
	if r.survey.world != nil {
		footing = r.footingAt(id, p, surface.deviation)
		color = rgbOf(footing.Color())
	}
	color = color.times(ambient.add(sunlight.scale(sun)))
	open := float32(1)
	if len(s.blobs) > 0 {
		open = unblocked(s.blobs, p, shading.normal)
		// The sky still reaches in, so the shadow is blue.
		color = color.times(rgb{open, 0.08 + 0.92*open, 0.24 + 0.76*open})
	}
	color = color.clamped()
	if haze > 0 {
		color = color.mix(s.skyAt(column), haze)
	}
	out.color = color
	out.shade = open*(1+0.5*sun*(1-haze)) + 2*float32(footing)
}

// plainBlend fills pixels with colours that change evenly, from one at the first to another just after the last.
// It steps all three parts of a colour with one addition, in fixed point.
func plainBlend(pixels []byte, from, to rgb) {
	fixed := func(c rgb) int64 {
		const one = 255 << 12
		return int64(c.r*one) + int64(c.g*one)<<21 + int64(c.b*one)<<42
	}
	c := fixed(from.add(rgb{0.5 / 255, 0.5 / 255, 0.5 / 255}))
	step := fixed(to.add(from.scale(-1)).scale(4 / float32(len(pixels))))
	for len(pixels) >= 4 {
		binary.LittleEndian.PutUint32(pixels, uint32(c>>12&0xff|c>>25&0xff00|c>>38&0xff0000)|0xff<<24)
		pixels = pixels[4:]
		c += step
	}
}
