package render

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

// A band is one worker's memory. It finds the nearest triangle at every sample
// first, so that each pixel is shaded once however many triangles cover it.
type band struct {
	r         *Renderer
	top, rows int
	width     int
	pixels    []pixel // by row
	resolver  resolver
	inside    []float32 // pixels within the edge of a group of strokes; zero between groups
	traced    []patch   // where inside may not be zero
}

// row returns the samples of one of the band's rows.
func (b *band) row(row int) []pixel { return b.pixels[row*b.width:][:b.width] }

func (b *band) draw(r *Renderer, index int) {
	b.r = r
	size := r.lens.size
	b.top = index * bandRows
	b.rows = min(bandRows, size.Y-b.top)
	b.width = size.X
	if n := bandRows * b.width; cap(b.pixels) < n {
		b.pixels = make([]pixel, n)
	} else {
		b.pixels = b.pixels[:n]
		clear(b.pixels)
	}
	b.fill(&r.list, index)
	for _, list := range r.models.lists {
		b.fill(list, index)
	}
	b.paintBackdrop(index)
	for row := range b.rows {
		y := b.top + row
		b.resolver.resolve(r, r.dst.Pix[y*r.dst.Stride:][:4*b.width], b.row(row), y)
	}
	b.drawStrokes(index)
}

// fill gives each of the band's samples to the nearest triangle, of those so far and those of a list.
func (b *band) fill(list *triangleList, index int) {
	for _, i := range list.bins[index] {
		t := &list.triangles[i]
		top := max(int(t.top), b.top)
		bottom := min(int(t.bottom), b.top+b.rows)
		fillTriangle(b.pixels[(top-b.top)*b.width:(bottom-b.top)*b.width], b.width, top, t, int64(list.firstID)+int64(i))
	}
}
