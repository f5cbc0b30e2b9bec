package gpu

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/footfall/internal/core/drawlist"
)

// largestGroup is the most joined strokes that are drawn as one shape.
const largestGroup = 16

// drawStrokes batches the strokes into one call. An outline of several joined strokes gets a call
// of its own, in which the shader merges them, since their overlaps would otherwise show.
func (r *Renderer) drawStrokes(dst *ebiten.Image, shader *ebiten.Shader) {
	u := &r.uniforms
	for rest := r.list.Strokes; len(rest) > 0; {
		n := 1
		for n < min(len(rest), largestGroup) && rest[n].Joined {
			n++
		}
		if n == 1 || !rest[n-1].Outline {
			r.addStroke(&rest[0])
			rest = rest[1:]
			continue
		}
		r.flush(dst, shader, ebiten.BlendSourceOver)
		var area image.Rectangle
		for i, s := range rest[:n] {
			area = area.Union(s.Bounds)
			copy(u.ends[4*i:], []float32{s.From[0], s.From[1], s.To[0], s.To[1]})
			copy(u.widths[4*i:], []float32{s.Radii[0], s.Radii[1], s.Hiding[0], s.Hiding[1]})
		}
		r.addRectangle(area, painted(&rest[n-1]))
		u.count[0] = float32(n)
		r.flush(dst, shader, ebiten.BlendSourceOver)
		u.count[0] = 0
		rest = rest[n:]
	}
	r.flush(dst, shader, ebiten.BlendSourceOver)
}

// painted returns a vertex that has a stroke's colour, and its flags as bits.
func painted(s *drawlist.Stroke) ebiten.Vertex {
	v := ebiten.Vertex{ColorR: s.Color[0], ColorG: s.Color[1], ColorB: s.Color[2], ColorA: s.Color[3]}
	for bit, flag := range [...]bool{s.Outline, s.Soft, s.Behind} {
		if flag {
			v.Custom3 += float32(int(1) << bit)
		}
	}
	return v
}

func (r *Renderer) addStroke(s *drawlist.Stroke) {
	dx, dy := s.To[0]-s.From[0], s.To[1]-s.From[1]
	length := float32(math.Hypot(float64(dx), float64(dy)))
	reach := max(s.Radii[0], s.Radii[1]) + 1
	if length > 1e-3 {
		dx, dy = dx/length, dy/length
	} else {
		dx, dy = 1, 0
	}
	v := painted(s)
	for _, c := range quad {
		along := c[0]*(length+2*reach) - reach
		across := (2*c[1] - 1) * reach
		end := int(c[0])
		v.DstX = s.From[0] + along*dx - across*dy
		v.DstY = s.From[1] + along*dy + across*dx
		v.SrcX, v.SrcY = along, across
		v.Custom0 = length
		v.Custom1 = s.Radii[end]
		v.Custom2 = s.Hiding[end]
		r.vertices = append(r.vertices, v)
	}
}
