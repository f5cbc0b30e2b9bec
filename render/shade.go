package render

import "encoding/binary"

// A shader colours the faces along one row of the picture. It shades a few points of each in full, and blends between them.
type shader struct {
	r     *Renderer
	row   []pixel
	y     int
	sky   []rgb   // at every skyStretch pixels
	blobs []*blob // those that may show in the row

	face    faceKey  // that is being shaded
	colors  []byte   // where it goes
	surface *surface // these are of its first triangle
	shading *solidShading
}

// A tone is the shading at one point, in a form that can be blended along a row.
type tone struct {
	color    rgb
	shade    float32 // changes at the edge of a shadow or a footing, where more points must be shaded
	haze     float32
	distance float32 // m, or 0 in an orthographic view
	lit      float32 // the share of the sun that reaches it
	inMap    sunPoint
}

// These are the most pixels between two points that are shaded in full. Longer is faster, and skips over more.
const (
	shortStretch = 16  // where a shadow falls, or the surface curves
	skyStretch   = 64  // in the sky
	longStretch  = 128 // on a flat face that is evenly lit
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
		if b := &r.blobs[i]; y >= b.bounds.Min.Y && y < b.bounds.Max.Y {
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
func (s *shader) shade(colors []byte, face faceKey, from, end int) {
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
	s.shading = &list.solids[first.id()]
	s.surface = &list.surfaces[s.shading.surface]
	stretch := longStretch
	if s.surface.curved || s.surface.mesh != 0 || s.r.survey.world != nil {
		stretch = shortStretch
	}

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
	if !s.surface.bare {
		s.drawGrid(from, end)
	}
}

// shadeStretch fills the pixels from up to the one at to, by blending the tones of those two.
// Where they differ too much for that, or a shadow may lie between them, it halves the stretch.
func (s *shader) shadeStretch(from, to int, a, b *tone) {
	if n := to - from; n > 2 && a.differsFrom(b, n) || n > s.r.lens.shadowStretch && s.mayHaveShadow(from, to, a, b) {
		var m tone
		middle := (from + to) / 2
		s.toneAt(&m, middle)
		s.shadeStretch(from, middle, a, &m)
		s.shadeStretch(middle, to, &m, b)
		return
	}
	blend(s.colors[4*from:4*to], a.color, b.color)
}

// differsFrom reports whether two tones that are some pixels apart are too unlike to blend.
func (t *tone) differsFrom(other *tone, pixels int) bool {
	// These are the squares of the largest differences that a blend hides.
	const (
		mostShade    = 0.03 // times the pixels between them
		mostHaze     = 0.02
		mostDistance = 0.01 // as a share of the distance
	)
	shade := (t.shade - other.shade) * float32(pixels)
	haze := t.haze - other.haze
	distance := t.distance - other.distance
	return shade*shade > mostShade || haze*haze > mostHaze || distance*distance > mostDistance*t.distance*t.distance
}

// mayHaveShadow reports whether the edge of a shadow may lie between two tones of a flat face.
// Looking in the sun's map every few pixels costs a tenth of what shading them would.
func (s *shader) mayHaveShadow(from, to int, a, b *tone) bool {
	if s.surface.kind == flatSurface || a.haze == 1 && b.haze == 1 {
		return false
	}
	if s.hasBlob(from, to) {
		return true
	}
	if !s.shading.facesSun {
		return false
	}
	if inPenumbra := a.lit != 0 && a.lit != 1; inPenumbra || a.lit != b.lit {
		return true
	}
	steps := 1 + int(uint32(to-from-1)/uint32(s.r.lens.shadowStretch))
	return !s.r.sun.isEven(&a.inMap, &b.inMap, steps, s.shading.sunSlope, a.lit == 1)
}

// hasBlob reports whether a blob may darken any of some pixels.
func (s *shader) hasBlob(from, end int) bool {
	for _, blob := range s.blobs {
		if blob.bounds.Min.X < end && blob.bounds.Max.X > from {
			return true
		}
	}
	return false
}

// toneAt shades the face at one pixel.
func (s *shader) toneAt(out *tone, column int) {
	found, x, y := s.sampleAt(column)
	r := s.r
	id := found.id()
	shading := &r.list.solids[id]
	surface := &r.list.surfaces[shading.surface]
	falling := shading.lightAt(x, y)
	if surface.kind == flatSurface {
		*out = tone{color: falling.on(surface.color).clamped()}
		return
	}

	l := &r.lens
	seen := l.seenAt(x, y, found.depth())
	haze := l.haze(seen)
	*out = tone{haze: haze, shade: 1, lit: 1}
	if !l.ortho {
		out.distance = float32(seen.Z)
	}
	if haze == 1 {
		out.color = s.skyAt(column)
		return
	}
	if falling.sun > 0 {
		raised := seen // to the true surface, or a coarse one would lie in its shadow
		if surface.deviation > 0 {
			raised = seen.AddScaled(l.inView(shading.normal), surface.deviation)
		}
		out.inMap = r.sun.pointOf(raised)
		out.lit = r.sun.lit(&out.inMap, shading.sunSlope)
		falling.sun *= out.lit
	}
	color := surface.color
	var footing Footing
	if r.survey.world != nil {
		footing = r.footingAt(id, transform(&l.viewInverse, seen), surface.deviation)
		color = rgbOf(footing.Color())
	}
	color = falling.on(color)
	open := float32(1)
	if s.hasBlob(column, column+1) {
		open = unblocked(s.blobs, transform(&l.viewInverse, seen), shading.normal)
		// The sky still reaches in, so the shadow is blue.
		color = color.times(rgb{open, 0.08 + 0.92*open, 0.24 + 0.76*open})
	}
	color = color.clamped()
	if haze > 0 {
		color = color.mix(s.skyAt(column), haze)
	}
	out.color = color
	out.shade = open*(1+0.5*falling.sun*(1-haze)) + 2*float32(footing)
}

// plainBlend fills pixels with colours that change evenly, from one at the first to another just after the last.
// It steps all three parts of a colour with one addition, in fixed point.
func plainBlend(pixels []byte, from, to rgb) {
	fixed := func(c rgb) int64 {
		const one = 255 << 12
		return int64(c.r*one) + int64(c.g*one)<<21 + int64(c.b*one)<<42
	}
	c := fixed(from.add(rgb{0.5 / 255, 0.5 / 255, 0.5 / 255}))
	step := fixed(to.sub(from).scale(4 / float32(len(pixels))))
	if step == 0 && len(pixels) > 4 { // as in a side view's sky, and on its scenery
		binary.LittleEndian.PutUint32(pixels, from.pack())
		for done := 4; done < len(pixels); done *= 2 {
			copy(pixels[done:], pixels[:done])
		}
		return
	}
	for len(pixels) >= 4 {
		binary.LittleEndian.PutUint32(pixels, uint32(c>>12&0xff|c>>25&0xff00|c>>38&0xff0000)|0xff<<24)
		pixels = pixels[4:]
		c += step
	}
}
