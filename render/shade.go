package render

import (
	"encoding/binary"
	"math"

	"example.com/footfall/geom"
)

// A tone is the shading at one point, in a form that can be interpolated along a row.
type tone struct {
	color    rgb
	shade    float32 // the light that shadows leave; where it changes, look closer
	distance float32
	lines    [3]gridLine
}

// A gridLine is where a point lies among the metre lines across one axis.
type gridLine struct {
	at       float32 // metres
	pixels   float32 // between two lines
	strength float32 // how much a line darkens the colour
}

// toneAt shades one point of a triangle.
func (r *Renderer) toneAt(out *tone, id int, x, y float64) {
	l := &r.lens
	if id == 0 {
		*out = tone{color: l.sky(x, y)}
		return
	}
	t := &r.list.triangles[id]
	s := &r.list.surfaces[t.surface]
	ambient, sun := dimAmbient.mix(fullAmbient, float32(t.light[0].at(x, y))), float32(t.light[1].at(x, y))
	if s.kind == modelSurface {
		glint := float32(t.light[2].at(x, y))
		*out = tone{color: s.color.times(ambient.add(sunlight.scale(sun))).add(rgb{glint, glint, glint}).clamped()}
		return
	}
	depth := t.depthAt(x, y)
	distance, ray := l.distanceAt(depth), l.ray(x, y)
	// The point, and how it moves for one pixel across and one down.
	var p, across, down geom.Vec
	if l.ortho {
		const perDepth = -(2*orthoDepth + 2)
		p = ray.AddScaled(l.Forward, distance)
		across = l.right.Scale(1/l.zoom).AddScaled(l.Forward, perDepth*t.depth.dx)
		down = l.up.Scale(-1/l.zoom).AddScaled(l.Forward, perDepth*t.depth.dy)
	} else {
		p = ray.Scale(distance)
		across = l.right.Scale(distance/l.zoom).AddScaled(p, -t.depth.dx/depth)
		down = l.up.Scale(-distance/l.zoom).AddScaled(p, -t.depth.dy/depth)
		out.distance = float32(distance)
	}
	strength := float32(-0.16) // a cut is dark, so its lines are light
	if out.color, out.shade = s.color, 1; s.kind == solidSurface {
		lit, blocked, haze := float32(0), r.unblocked(p, t.normal), l.haze(p, distance)
		if sun > 0 && haze < 1 {
			lit = r.sun.lit(p, t.normal)
		}
		out.color = s.color.times(ambient.add(sunlight.scale(sun * lit))).scale(blocked).clamped()
		if haze > 0 {
			out.color = out.color.mix(l.sky(x, y), haze)
		}
		out.shade, strength = blocked*(1+0.5*sun*lit), 0.17*(1-haze)
	}
	for i, axis := range s.axes {
		out.lines[i] = gridLine{}
		// Lines across an axis that is nearly the normal would be broad smears.
		if slant := float32(math.Abs(dot(axis, t.normal))); slant < 0.76 {
			dx, dy := dot(axis, across), dot(axis, down)
			pixels := float32(1 / math.Sqrt(dx*dx+dy*dy+1e-12))
			// Lines fade before they are close enough to shimmer.
			out.lines[i] = gridLine{float32(dot(axis, p) + s.origin[i]), pixels, strength * unit((pixels-2.5)/9) * unit((0.76-slant)*25)}
		}
	}
}

// lineReach returns how many pixels from its middle a grid line shows.
func (l *lens) lineReach() float32 { return float32(0.5 + max(0.55, 0.55*l.point)) }

// cover returns how much of a pixel the nearest line covers.
func cover(at, pixels, reach float32) float32 {
	const rounder = 3 << 22 // adding and taking this away rounds a float32 to a whole number
	off := at - (float32(at+rounder) - rounder)
	if off < 0 {
		off = -off
	}
	return unit(reach - off*pixels)
}

func (r *Renderer) shadePoint(id int, x, y float64) rgb {
	var t tone
	r.toneAt(&t, id, x, y)
	return t.lined(r.lens.lineReach())
}

func (t *tone) lined(reach float32) rgb {
	c := t.color
	for i := range t.lines {
		if g := &t.lines[i]; g.strength != 0 {
			c = c.scale(1 - g.strength*cover(g.at, g.pixels, reach))
		}
	}
	return c
}

// longestStretch is the most pixels between two points that are shaded in full.
// Longer is faster, and skips over thinner shadows.
const longestStretch = 16

// shadeRun shades pixels from up to end of a row, which one triangle covers.
func (r *Renderer) shadeRun(pixels []byte, id, from, end int, y float64) {
	var tones [2]tone
	left, right := &tones[0], &tones[1]
	r.toneAt(left, id, float64(from)+0.5, y)
	stretch := longestStretch
	if id == 0 {
		stretch *= 4
	}
	for from < end-1 {
		to := min(from&^(stretch-1)+stretch, end-1)
		r.toneAt(right, id, float64(to)+0.5, y)
		r.shadeStretch(pixels, id, from, to, y, left, right)
		from, left, right = to, right, left
	}
	binary.LittleEndian.PutUint32(pixels[4*from:], left.lined(r.lens.lineReach()).pack())
}

// shadeStretch fills from up to to, by halves wherever a straight line between the ends would show.
func (r *Renderer) shadeStretch(pixels []byte, id, from, to int, y float64, a, b *tone) {
	shade, distance := a.shade-b.shade, a.distance-b.distance
	if n := to - from; n > 2 && (shade*shade*float32(n*n) > 0.03 || distance*distance > 0.002*a.distance*a.distance) {
		var m tone
		middle := (from + to) / 2
		r.toneAt(&m, id, float64(middle)+0.5, y)
		r.shadeStretch(pixels, id, from, middle, y, a, &m)
		r.shadeStretch(pixels, id, middle, to, y, &m, b)
		return
	}
	pixels = pixels[4*from : 4*to]
	per, reach := 1/float32(to-from), r.lens.lineReach()
	var dark [longestStretch]float32
	lined := false
	for i := range a.lines {
		ga, gb := &a.lines[i], &b.lines[i]
		if ga.strength == 0 && gb.strength == 0 || !nearsLine(ga, gb, reach) {
			continue
		}
		lined = true
		for j := range to - from {
			t := float32(j) * per
			dark[j] += (ga.strength + (gb.strength-ga.strength)*t) * cover(ga.at+(gb.at-ga.at)*t, ga.pixels+(gb.pixels-ga.pixels)*t, reach)
		}
	}
	if lined {
		for j := range to - from {
			binary.LittleEndian.PutUint32(pixels[4*j:], a.color.mix(b.color, float32(j)*per).scale(1-dark[j]).pack())
		}
		return
	}
	fillGradient(pixels, a.color, b.color.add(a.color.scale(-1)).scale(per))
}

// nearsLine reports whether any line comes within reach between two points.
func nearsLine(a, b *gridLine, reach float32) bool {
	low, high, pixels := a.at, b.at, a.pixels
	if low > high {
		low, high = high, low
	}
	if b.pixels < pixels {
		pixels = b.pixels
	}
	return math.Floor(float64(low-reach/pixels)) != math.Floor(float64(high+reach/pixels))
}

// fillGradient steps all three parts of a colour with one addition, in fixed point.
func fillGradient(pixels []byte, from, step rgb) {
	fixed := func(c rgb) int64 {
		const one = 255 << 12
		return int64(c.r*one) + int64(c.g*one)<<21 + int64(c.b*one)<<42
	}
	c, dc := fixed(from.add(rgb{0.5 / 255, 0.5 / 255, 0.5 / 255})), fixed(step)
	for ; len(pixels) >= 4; pixels, c = pixels[4:], c+dc {
		binary.LittleEndian.PutUint32(pixels, uint32(c>>12&0xff|c>>25&0xff00|c>>38&0xff0000)|0xff<<24)
	}
}
