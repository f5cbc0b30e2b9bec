package render

import (
	"image"
	"math"

	"example.com/footfall/geom"
)

// A flatStroke is a Stroke after projection.
type flatStroke struct {
	*Stroke
	from, to   corner
	radii      [2]float64 // pixels, at each end
	bounds     image.Rectangle
	groupStart bool
}

func (r *Renderer) projectStrokes(strokes []Stroke) {
	l, starts := &r.lens, false
	r.strokes = r.strokes[:0]
	for i := range strokes {
		s := &strokes[i]
		starts = starts || !s.Joined
		ends := [2]geom.Vec{s.From.Sub(l.At), s.To.Sub(l.At)}
		// A stroke that reached the lens itself would fill the picture.
		near := plane{l.Forward, l.clips[0].offset - 0.15 - s.Metres}
		da, db := near.distance(ends[0]), near.distance(ends[1])
		switch {
		case !(da >= 0 || db >= 0):
			continue
		case da < 0:
			ends[0] = ends[0].Lerp(ends[1], da/(da-db))
		case db < 0:
			ends[1] = ends[0].Lerp(ends[1], da/(da-db))
		}
		flat := flatStroke{Stroke: s, groupStart: starts}
		for j, c := range [...]*corner{&flat.from, &flat.to} {
			c.x, c.y, c.depth = l.project(ends[j])
			zoom := l.zoom
			if !l.ortho {
				zoom /= dot(ends[j], l.Forward)
			}
			flat.radii[j] = max(0.5, (s.Metres*zoom+s.Points*l.point)/2)
			reach := flat.radii[j] + 1
			flat.bounds = flat.bounds.Union(image.Rect(
				ceilWithin(c.x-reach-1, -2, l.size.X), ceilWithin(c.y-reach-1, -2, l.size.Y),
				ceilWithin(c.x+reach, -1, l.size.X+1), ceilWithin(c.y+reach, -1, l.size.Y+1)))
		}
		if flat.bounds = flat.bounds.Intersect(image.Rectangle{Max: l.size}); !flat.bounds.Empty() {
			r.strokes, starts = append(r.strokes, flat), false
		}
	}
}

// drawStrokes draws each group of joined strokes as one shape, from the least
// distance to any of them.
func (b *band) drawStrokes(dst *image.RGBA) {
	rows := image.Rect(0, b.top, b.width, b.top+b.rows)
	if n := bandRows * b.width; len(b.inside) < n {
		b.inside = make([]float32, n)
	}
	var touched image.Rectangle
	for i := range b.r.strokes {
		s := &b.r.strokes[i]
		if area := s.bounds.Intersect(rows); !area.Empty() {
			touched = touched.Union(b.trace(s, area))
		}
		if last := i+1 == len(b.r.strokes) || b.r.strokes[i+1].groupStart; last && !touched.Empty() {
			b.paint(dst, s.Stroke, touched)
			touched = image.Rectangle{}
		}
	}
}

// trace notes how far inside the stroke each pixel of an area is, and returns the part that it touched.
func (b *band) trace(s *flatStroke, area image.Rectangle) image.Rectangle {
	dx, dy := s.to.x-s.from.x, s.to.y-s.from.y
	perLength2, reach := 1/(dx*dx+dy*dy+1e-9), max(s.radii[0], s.radii[1])+1
	if math.Abs(dy) > 1 { // only the part of a slanting line that crosses these rows
		x0 := s.from.x + dx*geom.Clamp((float64(area.Min.Y)-reach-s.from.y)/dy, 0, 1)
		x1 := s.from.x + dx*geom.Clamp((float64(area.Max.Y)+reach-s.from.y)/dy, 0, 1)
		area.Min.X, area.Max.X = ceilWithin(min(x0, x1)-reach-1, area.Min.X, area.Max.X), ceilWithin(max(x0, x1)+reach, area.Min.X, area.Max.X)
	}
	l := &b.r.lens
	for y := area.Min.Y; y < area.Max.Y; y++ {
		keys, inside := b.line(y-b.top, 0), b.inside[(y-b.top)*b.width:]
		py := float64(y) + 0.5 - s.from.y
		for x := area.Min.X; x < area.Max.X; x++ {
			px := float64(x) + 0.5 - s.from.x
			t := geom.Clamp((px*dx+py*dy)*perLength2, 0, 1)
			ox, oy, radius := px-t*dx, py-t*dy, s.radii[0]+(s.radii[1]-s.radii[0])*t+0.5
			if ox*ox+oy*oy >= radius*radius {
				continue
			}
			if s.Hidden && keys[x] != 0 {
				solid := l.distanceAt(float64(keys[x]>>idBits) / depthScale)
				if solid < l.distanceAt(s.from.depth+(s.to.depth-s.from.depth)*t)-s.Metres/2-hidingMargin {
					continue
				}
			}
			in := float32(1 - (ox*ox+oy*oy)/(radius*radius))
			if in *= in; !s.Soft {
				in = float32(radius - math.Sqrt(ox*ox+oy*oy))
			}
			if in > inside[x] {
				inside[x] = in
			}
		}
	}
	return area
}

// hidingMargin is how far in front of a stroke a solid must be to hide it, so that one on the ground shows.
const hidingMargin = 0.05 // m

func (l *lens) outlineWidth() float32 { return float32(1 + max(1, 1.1*l.point)) }

// outlineFill is the strength of an outline's inside, against its edge.
const outlineFill = 0.16

func (b *band) paint(dst *image.RGBA, s *Stroke, area image.Rectangle) {
	list, edge := &b.r.list, b.r.lens.outlineWidth()
	alpha, color := float32(s.Color.A)/255, [...]int32{int32(s.Color.R), int32(s.Color.G), int32(s.Color.B)}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		keys, inside, pixels := b.line(y-b.top, 0), b.inside[(y-b.top)*b.width:], b.pixels(dst, y-b.top)
		for x := area.Min.X; x < area.Max.X; x++ {
			in := inside[x]
			if in == 0 {
				continue
			}
			inside[x] = 0
			if s.Behind && keys[x] != 0 && list.surfaces[list.triangles[keys[x]&idMask].surface].kind == modelSurface {
				continue
			}
			share := alpha * unit(in)
			if s.Outline {
				share *= outlineFill + (1-outlineFill)*unit(edge-in)
			}
			weight, pixel := int32(share*256), pixels[4*x:4*x+3]
			for i, c := range color {
				pixel[i] = byte(int32(pixel[i]) + (c-int32(pixel[i]))*weight>>8)
			}
		}
	}
}
