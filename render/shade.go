package render

import (
	"encoding/binary"
	"math"

	"example.com/footfall/geom"
)

// A tone is the shading at one point, in a form that can be interpolated along a row.
type tone struct {
	color     rgb
	shade     float32 // changes at the edge of a shadow or a footing, where more points must be shaded
	distance  float32
	lines     [3]gridLine
	lineCount int
}

// A gridLine is where a point lies among the metre lines across one axis.
type gridLine struct {
	at       float32 // metres
	pixels   float32 // between two lines
	strength float32 // how much a line darkens the colour
}

// toneAt shades one point of the sky or a solid.
func (r *Renderer) toneAt(out *tone, id int64, x, y float64) {
	l := &r.lens
	out.shade = 1
	out.distance = 0
	out.lineCount = 0
	if id == 0 {
		out.color = l.sky(x, y)
		return
	}
	t := &r.list.triangles[id]
	s := &r.list.surfaces[t.surface]

	depth := t.depthAt(x, y)
	distance := l.distanceAt(depth)
	perPixel := l.pixelAt(distance)
	if !l.ortho {
		out.distance = float32(distance)
	}
	seen := geom.V((x-l.cx)*perPixel, (l.cy-y)*perPixel, distance) // the point, in view space
	strength := float32(0.1)
	out.color = s.color
	if s.kind == solidSurface {
		strength = 0.14 * r.lightSolid(out, t, transform(&l.viewInverse, seen), distance, x, y)
	} else {
		ambient := dimAmbient.mix(fullAmbient, float32(t.light[0].at(x, y)))
		out.color = s.color.times(ambient.add(sunlight.scale(float32(t.light[1].at(x, y))))).clamped()
	}
	if s.bare {
		return
	}
	// How the point moves for one pixel across, and for one down.
	var across, down geom.Vec
	if l.ortho {
		across = geom.V(perPixel, 0, -depthRange*t.depth.dx)
		down = geom.V(0, -perPixel, -depthRange*t.depth.dy)
	} else {
		across = geom.Vec{X: perPixel}.AddScaled(seen, -t.depth.dx/depth)
		down = geom.Vec{Y: -perPixel}.AddScaled(seen, -t.depth.dy/depth)
	}
	for i, weight := range t.gridStrength {
		if weight == 0 {
			continue
		}
		axis := &s.axes[i]
		dx, dy := dot(*axis, across), dot(*axis, down)
		pixels := 1 / float32(math.Sqrt(float64(float32(dx*dx+dy*dy+1e-12))))
		out.lines[out.lineCount] = gridLine{
			at:       float32(dot(*axis, seen) + s.origin[i]),
			pixels:   pixels,
			strength: strength * weight * saturate((pixels-2.5)*(1.0/9)), // lines fade before they are close enough to shimmer
		}
		out.lineCount++
	}
}

// lightSolid lights a tone's colour at a point, and returns the share of it that the haze leaves.
func (r *Renderer) lightSolid(out *tone, t *triangle, p geom.Vec, distance, x, y float64) float32 {
	haze := r.lens.haze(p, distance)
	if haze == 1 {
		out.color = r.lens.sky(x, y)
		return 0
	}
	deviation := r.list.surfaces[t.surface].deviation
	if r.list.surfaces[t.surface].mesh != 0 {
		// A pixel's middle may lie beside the small facet that stands for it, and so under the ground.
		deviation += r.lens.pixelAt(distance) / 2
	}
	var lit float32
	if sun := float32(t.light[1].at(x, y)); sun > 0 {
		lit = sun * r.sun.lit(p.AddScaled(t.normal, deviation), t.normal)
	}
	var footing Footing
	if r.survey.world != nil {
		footing = r.footingAt(t, p, deviation)
		out.color = rgbOf(footing.Color())
	}
	ambient := dimAmbient.mix(fullAmbient, float32(t.light[0].at(x, y)))
	out.color = out.color.times(ambient.add(sunlight.scale(lit)))
	open := r.unblocked(p, t.normal)
	if open < 1 { // the sky still reaches in, so the shadow is blue
		out.color = out.color.times(rgb{open, 0.08 + 0.92*open, 0.24 + 0.76*open})
	}
	out.color = out.color.clamped()
	if haze > 0 {
		out.color = out.color.mix(r.lens.sky(x, y), haze)
	}
	out.shade = open*(1+0.5*lit*(1-haze)) + 2*float32(footing)
	return 1 - haze
}

// offLine returns the metres to the nearest line.
func offLine(at float32) float32 {
	const rounder = 3 << 22 // adding and taking this away rounds a float32 to a whole number
	return math.Float32frombits(math.Float32bits(at-(float32(at+rounder)-rounder)) &^ (1 << 31))
}

// withGrid returns the tone's colour, darkened by any grid line that is within reach.
func (t *tone) withGrid(reach float32) rgb {
	c := t.color
	for i := range t.lineCount {
		g := &t.lines[i]
		c = c.scale(1 - g.strength*saturate(reach-offLine(g.at)*g.pixels))
	}
	return c
}

// longestStretch is the most pixels between two points that are shaded in full.
// Longer is faster, and skips over thinner shadows.
const longestStretch = 16

// shadeRun shades pixels from up to end of a row, at shift across each.
// Their keys name one triangle, or facets that are alike.
func (r *Renderer) shadeRun(pixels []byte, keys []int64, from, end int, shift, y float64) {
	if id := keys[from] & idMask; id != 0 {
		if s := &r.list.surfaces[r.list.triangles[id].surface]; s.kind == modelSurface {
			if shift == 0.5 {
				shift = samples[0].x
				y = y - 0.5 + samples[0].y
			}
			r.shadeModel(pixels, keys, from, end, shift, y, s)
			return
		}
	}
	var tones [2]tone
	left, right := &tones[0], &tones[1]
	r.toneAt(left, keys[from]&idMask, float64(from)+shift, y)
	stretch := longestStretch
	if id := keys[from] & idMask; id == 0 || r.list.surfaces[r.list.triangles[id].surface].isEven() {
		stretch *= 8
	}
	first := from
	for from < end-1 {
		to := min(from&^(stretch-1)+stretch, end-1)
		r.toneAt(right, keys[to]&idMask, float64(to)+shift, y)
		r.shadeStretch(pixels, keys, from, to, shift, y, left, right)
		from = to
		left, right = right, left
	}
	binary.LittleEndian.PutUint32(pixels[4*from:], left.withGrid(r.lens.lineReach).pack())
	if r.backdrop.shown && keys[first]&idMask == 0 {
		r.backdrop.coverSky(pixels, int(y), first, end, r.lens.size.X)
	}
}

// shadeModel shades every pixel in full. It is given a sample, since a triangle may be too small to reach the middle.
func (r *Renderer) shadeModel(pixels []byte, keys []int64, from, end int, shift, y float64, s *surface) {
	for x := from; x < end; x++ {
		t := &r.list.triangles[keys[x]&idMask]
		light := &t.light
		at := float64(x) + shift
		color := s.color
		if s.texture != nil {
			color = color.times(r.list.texelMaps[t.texelMap].sample(s.texture, at, y))
		}
		ambient := float32(light[0].at(at, y))
		sun := float32(light[1].at(at, y))
		glint := float32(light[2].at(at, y))
		c := color.times(dimAmbient.mix(fullAmbient, ambient).add(sunlight.scale(sun))).add(rgb{glint, glint, glint})
		binary.LittleEndian.PutUint32(pixels[4*x:], c.clamped().pack())
	}
}

// shadeStretch fills some pixels by blending the tones at their ends. Where the ends differ too much for that, it halves the stretch.
func (r *Renderer) shadeStretch(pixels []byte, keys []int64, from, to int, shift, y float64, a, b *tone) {
	shade := a.shade - b.shade
	distance := a.distance - b.distance
	if n := to - from; n > 2 && (shade*shade*float32(n*n) > 0.03 || distance*distance > 0.002*a.distance*a.distance) {
		var m tone
		middle := (from + to) / 2
		r.toneAt(&m, keys[middle]&idMask, float64(middle)+shift, y)
		r.shadeStretch(pixels, keys, from, middle, shift, y, a, &m)
		r.shadeStretch(pixels, keys, middle, to, shift, y, &m, b)
		return
	}
	pixels = pixels[4*from : 4*to]
	per := 1 / float32(to-from)
	fillGradient(pixels, a.color, b.color.add(a.color.scale(-1)).scale(per))
	for i := range min(a.lineCount, b.lineCount) {
		if ga, gb := &a.lines[i], &b.lines[i]; ga.strength != 0 || gb.strength != 0 {
			drawLines(pixels, ga, gb, per, r.lens.lineReach)
		}
	}
}

// drawLines darkens the pixels of a stretch that the lines across one axis cover, and leaps over the rest.
func drawLines(pixels []byte, a, b *gridLine, per, reach float32) {
	step := (b.at - a.at) * per // m for each pixel
	apart := a.pixels
	if b.pixels < apart {
		apart = b.pixels
	}
	margin := reach / apart // m either side of a line that it darkens
	pace := step
	if pace < 0 {
		pace = -pace
	}
	n := len(pixels) / 4
	for j := 0; j < n; j++ {
		off := offLine(a.at + step*float32(j))
		if off > margin {
			if !(off-margin < pace*float32(n-j)) {
				return
			}
			j += int((off - margin) / pace)
			continue
		}
		t := float32(j) * per
		left := int32(256.5 - 256*(a.strength+(b.strength-a.strength)*t)*saturate(reach-off*(a.pixels+(b.pixels-a.pixels)*t)))
		p := pixels[4*j : 4*j+3]
		p[0] = byte(int32(p[0]) * left >> 8)
		p[1] = byte(int32(p[1]) * left >> 8)
		p[2] = byte(int32(p[2]) * left >> 8)
	}
}

// fillGradient steps all three parts of a colour with one addition, in fixed point.
func fillGradient(pixels []byte, from, step rgb) {
	fixed := func(c rgb) int64 {
		const one = 255 << 12
		return int64(c.r*one) + int64(c.g*one)<<21 + int64(c.b*one)<<42
	}
	c := fixed(from.add(rgb{0.5 / 255, 0.5 / 255, 0.5 / 255}))
	change := fixed(step)
	for len(pixels) >= 4 {
		binary.LittleEndian.PutUint32(pixels, uint32(c>>12&0xff|c>>25&0xff00|c>>38&0xff0000)|0xff<<24)
		pixels = pixels[4:]
		c += change
	}
}
