package render

import (
	"image"
	"math"

	"example.com/footfall/geom"
)

// A flatStroke is a Stroke after projection.
type flatStroke struct {
	*Stroke
	from, to corner
	radii    [2]float64 // pixels, at each end
	bounds   image.Rectangle
	group    int // the same for those that are joined
}

func (r *Renderer) projectStrokes(strokes []Stroke) {
	r.strokes = r.strokes[:0]
	r.strokeBins = emptyBins(r.strokeBins, r.lens.size.Y)
	r.addStrokes(r.marks, 0)
	r.addStrokes(strokes, len(r.marks)+1)
}

// addStrokes projects some strokes, and numbers their groups on from one.
func (r *Renderer) addStrokes(strokes []Stroke, group int) {
	l := &r.lens
	for i := range strokes {
		s := &strokes[i]
		if !s.Joined {
			group++
		}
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
		flat := flatStroke{Stroke: s, group: group}
		for j, c := range [...]*corner{&flat.from, &flat.to} {
			*c = l.project(ends[j])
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
		flat.bounds = flat.bounds.Intersect(image.Rectangle{Max: l.size})
		if !flat.bounds.Empty() {
			addToBins(r.strokeBins, len(r.strokes), flat.bounds.Min.Y, flat.bounds.Max.Y)
			r.strokes = append(r.strokes, flat)
		}
	}
}

// drawStrokes draws each group of joined strokes as one shape, from the least
// distance to any of them.
func (b *band) drawStrokes(dst *image.RGBA, index int) {
	if n := bandRows * b.width; len(b.inside) < n {
		b.inside = make([]float32, n)
		b.touched = make([]bandPixel, 0, n)
	}
	var latest *flatStroke
	for _, i := range b.r.strokeBins[index] {
		s := &b.r.strokes[i]
		if latest != nil && latest.group != s.group {
			b.paint(dst, latest.Stroke)
		}
		b.trace(s)
		latest = s
	}
	if latest != nil {
		b.paint(dst, latest.Stroke)
	}
}

type bandPixel struct{ x, row int32 }

// trace notes how far inside the stroke each of the band's pixels is.
func (b *band) trace(s *flatStroke) {
	dx, dy := s.to.x-s.from.x, s.to.y-s.from.y
	perLength2 := 1 / (dx*dx + dy*dy + 1e-9)
	reach := max(s.radii[0], s.radii[1]) + 0.5
	// Only the part of each row that an endless line of this width would cross need be looked at.
	slant := 0.0
	halfWidth := math.Inf(1)
	if math.Abs(dy) > 1e-3 {
		slant = dx / dy
		halfWidth = reach * math.Sqrt(1+slant*slant)
	}
	l := &b.r.lens
	for y := max(s.bounds.Min.Y, b.top); y < min(s.bounds.Max.Y, b.top+b.rows); y++ {
		row := b.row(y - b.top)
		inside := b.inside[(y-b.top)*b.width:]
		py := float64(y) + 0.5 - s.from.y
		middle := s.from.x - 0.5 + py*slant
		first := ceilWithin(middle-halfWidth, s.bounds.Min.X, s.bounds.Max.X)
		end := ceilWithin(middle+halfWidth, s.bounds.Min.X, s.bounds.Max.X)
		for x := first; x < end; x++ {
			px := float64(x) + 0.5 - s.from.x
			t := geom.Clamp((px*dx+py*dy)*perLength2, 0, 1)
			ox, oy := px-t*dx, py-t*dy
			radius := s.radii[0] + (s.radii[1]-s.radii[0])*t + 0.5
			if ox*ox+oy*oy >= radius*radius {
				continue
			}
			if nearest := row[x][0]; s.Occluded && nearest != 0 {
				solid := l.distanceAt(nearest.depth())
				if solid < l.distanceAt(s.from.depth+(s.to.depth-s.from.depth)*t)-s.Metres/2-hidingMargin {
					continue
				}
			}
			var in float32
			if s.Soft {
				in = float32(1 - (ox*ox+oy*oy)/(radius*radius))
				in *= in
			} else {
				in = float32(radius) - float32(math.Sqrt(float64(float32(ox*ox+oy*oy))))
			}
			if before := inside[x]; in > before {
				inside[x] = in
				if before == 0 {
					b.touched = append(b.touched, bandPixel{int32(x), int32(y - b.top)})
				}
			}
		}
	}
}

// hidingMargin is how far in front of a stroke a solid must be to hide it, so that one on the ground shows.
const hidingMargin = 0.05 // m

func (l *lens) outlineWidth() float32 { return float32(1 + max(1, 1.1*l.point)) }

// outlineFill is the strength of an outline's inside, against its edge.
const outlineFill = 0.16

// clearOfModels returns the share of a pixel that no model covers. It reads the two samples that water leaves clear.
func (b *band) clearOfModels(x, row int) float32 {
	p := &b.pixels[row*b.width+x]
	share := float32(1)
	if p[0].id() >= b.r.list.firstModel {
		share -= 0.5
	}
	if p[2].id() >= b.r.list.firstModel {
		share -= 0.5
	}
	return share
}

// paint colours the pixels that have been traced since it last did.
func (b *band) paint(dst *image.RGBA, s *Stroke) {
	edge := b.r.lens.outlineWidth()
	alpha := float32(s.Color.A) / 255
	for _, p := range b.touched {
		x, row := int(p.x), int(p.row)
		in := b.inside[row*b.width+x]
		b.inside[row*b.width+x] = 0
		share := alpha * saturate(in)
		if s.Behind {
			share *= b.clearOfModels(x, row)
		}
		if s.Outline {
			share *= outlineFill + (1-outlineFill)*saturate(edge-in)
		}
		weight := int32(share * 256)
		toward := func(from, to byte) byte { return byte(int32(from) + (int32(to)-int32(from))*weight>>8) }
		pixel := dst.Pix[(b.top+row)*dst.Stride+4*x:][:3]
		pixel[0] = toward(pixel[0], s.Color.R)
		pixel[1] = toward(pixel[1], s.Color.G)
		pixel[2] = toward(pixel[2], s.Color.B)
	}
	b.touched = b.touched[:0]
}
