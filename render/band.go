package render

import (
	"encoding/binary"
	"image"
)

// bandRows keeps one band's samples within a core's own cache.
const bandRows = 8

// Each pixel has four samples, on a rotated grid so that edges near level and near
// upright both get four shades.
var samples = [...]struct{ x, y float64 }{{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}}

// A sample holds a depth above a triangle's index, so the nearer of two is simply the greater.
const (
	idBits     = 24
	idMask     = 1<<idBits - 1
	depthScale = 1 << 38
)

// A band is one worker's memory. It finds the nearest triangle at every sample
// first, so that each pixel is shaded once however many triangles cover it.
type band struct {
	r         *Renderer
	top, rows int
	width     int
	keys      []int64   // by row, then sample, then x
	layers    []byte    // a row of pixels for each sample
	inside    []float32 // pixels within the edge of a group of strokes; zero between groups
}

func (b *band) line(row, sample int) []int64 {
	return b.keys[(row*len(samples)+sample)*b.width:][:b.width]
}

func (b *band) draw(dst *image.RGBA, index int) {
	size := b.r.lens.size
	b.top, b.rows, b.width = index*bandRows, min(bandRows, size.Y-index*bandRows), size.X
	if n := bandRows * len(samples) * b.width; cap(b.keys) < n {
		b.keys, b.layers = make([]int64, n), make([]byte, 4*len(samples)*b.width)
	} else {
		b.keys = b.keys[:n]
		clear(b.keys)
	}
	for _, id := range b.r.list.bins[index] {
		b.fill(&b.r.list.triangles[id], int64(id))
	}
	for row := range b.rows {
		b.resolve(row, b.pixels(dst, row))
	}
	b.drawStrokes(dst)
}

func (b *band) pixels(dst *image.RGBA, row int) []byte {
	return dst.Pix[(b.top+row)*dst.Stride:][:4*b.width]
}

func (b *band) fill(t *triangle, id int64) {
	first, end := ceilWithin(t.y[0]-1, b.top, b.top+b.rows), ceilWithin(t.y[2], b.top, b.top+b.rows)
	step := int64(t.depth.dx*depthScale) << idBits
	for y := first; y < end; y++ {
		for i, s := range samples {
			from, to := t.span(float64(y)+s.y, s.x, 0, b.width)
			if from >= to {
				continue
			}
			key := int64(t.depthAt(float64(from)+s.x, float64(y)+s.y)*depthScale)<<idBits | id
			keepNearest(b.line(y-b.top, i)[from:to], key, step)
		}
	}
}

func keepNearest(keys []int64, key, step int64) {
	for ; len(keys) >= 4; keys, key = keys[4:], key+4*step {
		keys[0], keys[1] = max(keys[0], key), max(keys[1], key+step)
		keys[2], keys[3] = max(keys[2], key+2*step), max(keys[3], key+3*step)
	}
	for i := range keys {
		keys[i] = max(keys[i], key)
		key += step
	}
}

// depthAt stays within the triangle's own depths, which a sliver's gradient may not.
func (t *triangle) depthAt(x, y float64) float64 {
	depth := t.depth.at(x, y)
	if depth > t.nearest {
		return t.nearest
	}
	if !(depth >= t.farthest) {
		return t.farthest
	}
	return depth
}

// resolve shades a row, in runs of pixels whose samples name the same triangles, or facets that are alike.
func (b *band) resolve(row int, pixels []byte) {
	s0, s1, s2, s3 := b.line(row, 0), b.line(row, 1), b.line(row, 2), b.line(row, 3)
	s1, s2, s3 = s1[:len(s0)], s2[:len(s0)], s3[:len(s0)]
	y, like := float64(b.top+row), b.r.list.likeness
	for x := 0; x < len(s0); {
		from, k := x, like[s0[x]&idMask]
		for k != 0 && x < len(s0) && like[s0[x]&idMask] == k && like[s1[x]&idMask] == k && like[s2[x]&idMask] == k && like[s3[x]&idMask] == k {
			x++
		}
		if x > from {
			b.r.shadeRun(pixels, s0, from, x, 0.5, y+0.5)
			continue
		}
		i0, i1, i2, i3, end := s0[x]&idMask, s1[x]&idMask, s2[x]&idMask, s3[x]&idMask, x+1
		for end < len(s0) && ((s0[end]^i0)|(s1[end]^i1)|(s2[end]^i2)|(s3[end]^i3))&idMask == 0 {
			end++
		}
		if i0 == i1 && i1 == i2 && i2 == i3 {
			b.r.shadeRun(pixels, s0, x, end, 0.5, y+0.5)
		} else {
			b.shadeEdge(pixels, [...]int64{i0, i1, i2, i3}, x, end, row)
		}
		x = end
	}
}

// shadeEdge shades each triangle that has a sample in a run, at that sample, and averages them.
func (b *band) shadeEdge(pixels []byte, ids [len(samples)]int64, from, end, row int) {
	var layers [len(samples)][]byte
	for i, s := range samples {
		same := 0
		for ids[same] != ids[i] {
			same++
		}
		if layers[i] = layers[same]; same == i {
			layers[i] = b.layers[4*b.width*i:]
			b.r.shadeRun(layers[i], b.line(row, i), from, end, s.x, float64(b.top+row)+s.y)
		}
	}
	const alternate = 0x00ff00ff // room for two sums side by side
	for x := 4 * from; x < 4*end; x += 4 {
		var even, odd uint32 = 0x00020002, 0x00020002
		for _, layer := range layers {
			c := binary.LittleEndian.Uint32(layer[x:])
			even, odd = even+c&alternate, odd+c>>8&alternate
		}
		binary.LittleEndian.PutUint32(pixels[x:], even>>2&alternate|odd>>2&alternate<<8)
	}
}
