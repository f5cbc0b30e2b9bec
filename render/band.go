package render

import (
	"encoding/binary"
	"image"
)

// bandRows keeps one band's samples within a core's own cache.
const bandRows = 8

// emptyBins returns an empty list for each band of a picture, reusing the memory of the last picture's.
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
	start     func() // work, bound once so that starting a goroutine allocates nothing
	failure   string // the panic that stopped it, if any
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
	b.top = index * bandRows
	b.rows = min(bandRows, size.Y-b.top)
	b.width = size.X
	if n := bandRows * len(samples) * b.width; cap(b.keys) < n {
		b.keys = make([]int64, n)
		b.layers = make([]byte, 4*len(samples)*b.width)
	} else {
		b.keys = b.keys[:n]
		clear(b.keys)
	}
	for _, id := range b.r.list.bins[index] {
		b.fill(&b.r.list.triangles[id], int64(id))
	}
	b.paintBackdrop(index)
	for row := range b.rows {
		b.resolve(row, b.pixels(dst, row))
	}
	b.drawStrokes(dst, index)
}

func (b *band) pixels(dst *image.RGBA, row int) []byte {
	return dst.Pix[(b.top+row)*dst.Stride:][:4*b.width]
}

// fill rasterizes a triangle into the band's lines of samples, which are a quarter of a pixel apart.
func (b *band) fill(t *triangle, id int64) {
	const perRow = len(samples)
	low, high := perRow*b.top, perRow*(b.top+b.rows)
	lineAt := func(y float64) int { return ceilWithin(float64(perRow)*y-0.5, low, high) }
	step := int64(t.depth.dx*depthScale) << idBits
	width := float64(b.width)
	translucent := b.r.list.surfaces[t.surface].translucent
	for half, slope := range [...]float64{t.upper, t.lower} {
		// An edge is always followed from its top, so neighbours leave no cracks.
		for line, end := lineAt(t.y[half]), lineAt(t.y[half+1]); line < end; line++ {
			if translucent && line&1 == 0 {
				continue
			}
			y := (float64(line) + 0.5) / float64(perRow)
			shift := samples[line&(perRow-1)].x
			left := t.x[0] + (y-t.y[0])*t.long - shift
			right := t.x[half] + (y-t.y[half])*slope - shift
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

// keepNearest is the depth test, for a run of samples. It takes four at a time, since most of filling is spent here.
func keepNearest(keys []int64, key, step int64) {
	for len(keys) >= 4 {
		keys[0] = max(keys[0], key)
		keys[1] = max(keys[1], key+step)
		keys[2] = max(keys[2], key+2*step)
		keys[3] = max(keys[3], key+3*step)
		keys = keys[4:]
		key += 4 * step
	}
	for i := range keys {
		keys[i] = max(keys[i], key)
		key += step
	}
}

// depthAt returns the depth at a point. It is clamped to the triangle's own, since a sliver's gradient can overshoot.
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
	s0 := b.line(row, 0)
	s1 := b.line(row, 1)[:len(s0)] // equal lengths spare the bounds checks
	s2 := b.line(row, 2)[:len(s0)]
	s3 := b.line(row, 3)[:len(s0)]
	likeness := b.r.list.likeness
	// endOfRun returns the first pixel after x whose samples name other triangles than those of x.
	endOfRun := func(x int) int {
		k0, k1 := s0[x], s1[x]
		k2, k3 := s2[x], s3[x]
		x++
		for x < len(s0) && ((s0[x]^k0)|(s1[x]^k1)|(s2[x]^k2)|(s3[x]^k3))&idMask == 0 {
			x++
		}
		return x
	}
	like := func(key int64) uint64 { return likeness[key&idMask] }
	for x := 0; x < len(s0); {
		from := x
		first := like(s0[x])
		for x < len(s0) && like(s0[x]) == first && like(s1[x]) == first && like(s2[x]) == first && like(s3[x]) == first {
			x = endOfRun(x)
		}
		if x > from {
			b.r.shadeRun(pixels, s0, from, x, 0.5, float64(b.top+row)+0.5)
			continue
		}
		x = endOfRun(x)
		b.shadeEdge(pixels, [...]uint64{first, like(s1[from]), like(s2[from]), like(s3[from])}, from, x, row)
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
		if same < i {
			layers[i] = layers[same]
			continue
		}
		layers[i] = b.layers[4*b.width*i:]
		b.r.shadeRun(layers[i], b.line(row, i), from, end, s.x, float64(b.top+row)+s.y)
	}
	// Masking every other byte leaves room to add up two channels in one word. Each sum starts at 2, to round.
	const alternate = 0x00ff00ff
	for x := 4 * from; x < 4*end; x += 4 {
		var even, odd uint32 = 0x00020002, 0x00020002
		for _, layer := range layers {
			c := binary.LittleEndian.Uint32(layer[x:])
			even += c & alternate
			odd += c >> 8 & alternate
		}
		binary.LittleEndian.PutUint32(pixels[x:], even>>2&alternate|odd>>2&alternate<<8)
	}
}
