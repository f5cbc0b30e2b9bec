package render

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
)

// A patch is a rectangle of a band's pixels. Each slice starts at its top left.
type patch struct {
	pixels      []pixel
	inside      []float32 // see band
	colors      []byte
	width, rows int
	stride      int     // pixels from one row to the next, in the first two
	colorStride int     // bytes
	x, y        float32 // the middle of the first pixel, in the picture
}

// An ink is how a group of strokes colours the pixels that it covers.
type ink struct {
	color      uint32 // the bytes of an opaque pixel
	opacity    float32
	edge       float32 // pixels in from its edge that it is full
	fill       float32 // its strength further in
	behind     bool
	firstModel int32
}

// outlineFill is the strength of an outline's inside, against its edge.
const outlineFill = 0.16

// drawStrokes draws each group of joined strokes as one shape, from the least distance to any of them.
func (b *band) drawStrokes(index int) {
	if n := bandRows * b.width; len(b.inside) < n {
		b.inside = make([]float32, n)
	}
	strokes := b.r.strokes
	bin := b.r.strokeBins[index]
	for i, id := range bin {
		s := &strokes[id]
		if area := b.areaOf(s); !area.Empty() {
			b.traced = append(b.traced, patch{})
			p := &b.traced[len(b.traced)-1]
			b.setPatch(p, area)
			traceStroke(p, &s.shape)
		}
		if i+1 == len(bin) || strokes[bin[i+1]].group != s.group {
			ink := b.r.inkOf(s.Stroke)
			for j := range b.traced {
				paintStroke(&b.traced[j], &ink)
			}
			b.traced = b.traced[:0]
		}
	}
}

// areaOf returns the band's pixels that a stroke may touch.
func (b *band) areaOf(s *flatStroke) image.Rectangle {
	area := s.bounds
	area.Min.Y = max(area.Min.Y, b.top)
	area.Max.Y = min(area.Max.Y, b.top+b.rows)
	// Of a long stroke, only the part that an endless line of its width would cross need be looked at.
	if dy := s.to.y - s.from.y; area.Dx() > lanes && math.Abs(dy) > 1e-3 {
		slant := (s.to.x - s.from.x) / dy
		reach := max(s.radii[0], s.radii[1]) + 0.5
		half := reach*math.Sqrt(1+slant*slant) + math.Abs(slant)*float64(area.Dy()-1)/2
		middle := s.from.x - 0.5 + (float64(area.Min.Y+area.Max.Y)/2-s.from.y)*slant
		area.Min.X = ceilWithin(middle-half, s.bounds.Min.X, s.bounds.Max.X)
		area.Max.X = ceilWithin(middle+half, s.bounds.Min.X, s.bounds.Max.X)
	}
	return area
}

// setPatch widens an area to whole vectors where the picture has room. Tracing or painting more than is needed does no harm.
func (b *band) setPatch(p *patch, area image.Rectangle) {
	p.width = min((area.Dx()+lanes-1)/lanes*lanes, b.width)
	p.rows = area.Dy()
	x := min(area.Min.X, b.width-p.width)
	first := (area.Min.Y-b.top)*b.width + x
	p.pixels = b.pixels[first:]
	p.inside = b.inside[first:]
	p.stride = b.width
	p.colorStride = b.r.dst.Stride
	p.colors = b.r.dst.Pix[area.Min.Y*p.colorStride+4*x:]
	p.x = float32(x) + 0.5
	p.y = float32(area.Min.Y) + 0.5
}

func (r *Renderer) inkOf(s *Stroke) ink {
	in := ink{
		color:      opaque(s.Color),
		opacity:    float32(s.Color.A) / 255,
		edge:       r.lens.outlineWidth(),
		fill:       1,
		behind:     s.Behind,
		firstModel: int32(r.models.firstID),
	}
	if s.Outline {
		in.fill = outlineFill
	}
	return in
}

func opaque(c color.NRGBA) uint32 { return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | 0xff<<24 }

// plainTraceStroke notes how far inside a stroke each of a patch's pixels is, unless it is further inside another.
func plainTraceStroke(p *patch, s *strokeShape) {
	for row := range p.rows {
		pixels := p.pixels[row*p.stride:][:p.width]
		inside := p.inside[row*p.stride:][:p.width]
		y := p.y - s.y + float32(row)
		for column := range inside {
			x := p.x - s.x + float32(column)
			along := saturate((x*s.dx + y*s.dy) * s.perLength2)
			offX, offY := x-along*s.dx, y-along*s.dy
			off2 := offX*offX + offY*offY
			radius := s.radius + s.radiusChange*along
			if off2 >= radius*radius || s.occluded && pixels[column][0].coarseDepth() > s.hiding+s.hidingChange*along {
				continue
			}
			var in float32
			if s.soft {
				in = 1 - off2/(radius*radius)
				in *= in
			} else {
				in = radius - float32(math.Sqrt(float64(off2)))
			}
			if in > inside[column] {
				inside[column] = in
			}
		}
	}
}

// plainPaintStroke colours the pixels of a patch that have been traced, and forgets the trace.
func plainPaintStroke(p *patch, ink *ink) {
	for row := range p.rows {
		pixels := p.pixels[row*p.stride:][:p.width]
		inside := p.inside[row*p.stride:][:p.width]
		colors := p.colors[row*p.colorStride:][:4*p.width]
		for column, in := range inside {
			if in == 0 {
				continue
			}
			inside[column] = 0
			share := ink.opacity * saturate(in) * (ink.fill + (1-ink.fill)*saturate(ink.edge-in))
			if ink.behind {
				share *= pixels[column].clearOf(int(ink.firstModel))
			}
			// Masking every other byte leaves room to multiply two channels in one word.
			const alternate = 0x00ff00ff
			weight := uint32(int32(share * 256))
			under := binary.LittleEndian.Uint32(colors[4*column:])
			even := under&alternate*(256-weight) + ink.color&alternate*weight
			odd := under>>8&alternate*(256-weight) + ink.color>>8&alternate*weight
			binary.LittleEndian.PutUint32(colors[4*column:], even>>8&alternate|odd&^alternate)
		}
	}
}

// clearOf returns the share of a pixel that no model covers. It reads the two samples that water leaves clear.
func (p *pixel) clearOf(firstModel int) float32 {
	share := float32(1)
	if p[0].id() >= firstModel {
		share -= 0.5
	}
	if p[2].id() >= firstModel {
		share -= 0.5
	}
	return share
}
