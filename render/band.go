package render

import (
	"encoding/binary"
	"image"
)

// bandRows keeps one band's samples within a core's own cache.
const bandRows = 8

// emptyBins returns a list for each band of a picture, in the memory of the last.
func emptyBins(bins [][]int32, rows int) [][]int32 {
	count := (rows + bandRows - 1) / bandRows
	for cap(bins) < count {
		bins = append(bins[:cap(bins)], nil)
	}
	bins = bins[:count]
	for i := range bins {
		bins[i] = bins[i][:0]
	}
	return bins
}

// addToBins lists an item for each band that has any of the rows from top up to bottom.
func addToBins(bins [][]int32, item, top, bottom int) {
	for bin := top / bandRows; bin*bandRows < bottom; bin++ {
		bins[bin] = append(bins[bin], int32(item))
	}
}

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
	help      func()
	failure   string
	top, rows int
	width     int
	keys      []int64     // by row, then sample, then x
	layers    []byte      // a row of pixels for each sample
	inside    []float32   // pixels within the edge of a group of strokes; zero between groups
	touched   []bandPixel // where inside is not zero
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
	b.drawStrokes(dst, index)
}

func (b *band) pixels(dst *image.RGBA, row int) []byte {
	return dst.Pix[(b.top+row)*dst.Stride:][:4*b.width]
}

// fill takes a triangle's lines of samples, which are a quarter of a pixel apart.
func (b *band) fill(t *triangle, id int64) {
	const perRow = len(samples)
	low, high := perRow*b.top, perRow*(b.top+b.rows)
	lineAt := func(y float64) int { return ceilWithin(float64(perRow)*y-0.5, low, high) }
	step, width := int64(t.depth.dx*depthScale)<<idBits, float64(b.width)
	for half, slope := range [...]float64{t.upper, t.lower} {
		// An edge is always followed from its top, so neighbours leave no cracks.
		for line, end := lineAt(t.y[half]), lineAt(t.y[half+1]); line < end; line++ {
			y, shift := (float64(line)+0.5)/float64(perRow), samples[line&(perRow-1)].x
			left, right := t.x[0]+(y-t.y[0])*t.long-shift, t.x[half]+(y-t.y[half])*slope-shift
			if left > right {
				left, right = right, left
			}
			if !(right > 0 && left < width) {
				continue
			}
			from, to := 0, b.width
			if left > 0 {
				from = ceil(left)
			}
			if right < width {
				to = ceil(right)
			}
			if from < to {
				key := int64(t.depthAt(float64(from)+shift, y)*depthScale)<<idBits | id
				keepNearest(b.keys[(line-low)*b.width:][from:to], key, step)
			}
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

// resolve shades a row, in runs of pixels whose samples name the same triangles, or ones that are alike.
func (b *band) resolve(row int, pixels []byte) {
	s0, s1, s2, s3 := b.line(row, 0), b.line(row, 1), b.line(row, 2), b.line(row, 3)
	s1, s2, s3 = s1[:len(s0)], s2[:len(s0)], s3[:len(s0)]
	y, like := float64(b.top+row), b.r.list.likeness
	// same returns the end of the run of pixels whose samples each name what those of one do.
	same := func(x int) int {
		i0, i1, i2, i3 := s0[x], s1[x], s2[x], s3[x]
		for x++; x < len(s0) && ((s0[x]^i0)|(s1[x]^i1)|(s2[x]^i2)|(s3[x]^i3))&idMask == 0; {
			x++
		}
		return x
	}
	for x := 0; x < len(s0); {
		from, k := x, like[s0[x]&idMask]
		for x < len(s0) && like[s0[x]&idMask] == k && like[s1[x]&idMask] == k && like[s2[x]&idMask] == k && like[s3[x]&idMask] == k {
			x = same(x)
		}
		if x > from {
			b.r.shadeRun(pixels, s0, from, x, 0.5, y+0.5)
			continue
		}
		x = same(x)
		b.shadeEdge(pixels, [...]uint64{k, like[s1[from]&idMask], like[s2[from]&idMask], like[s3[from]&idMask]}, from, x, row)
	}
}

// shadeEdge shades each surface that has a sample in a run, at that sample, and averages them.
func (b *band) shadeEdge(pixels []byte, likes [len(samples)]uint64, from, end, row int) {
	var layers [len(samples)][]byte
	for i, s := range samples {
		same := 0
		for likes[same] != likes[i] {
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
