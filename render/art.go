package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/drawlist"
)

// A backdrop is a level's art, as one picture shows it. It takes the place of the sky, so all else is in front of it.
type backdrop struct {
	shown   bool
	color   color.RGBA
	sprites []drawlist.Sprite
	bins    [][]int32
	pixels  []color.RGBA // premultiplied, by row; each band paints its own

	indexed *engine.Art
	runs    []spriteRun
}

// A spriteRun is consecutive sprites of a layer. They mostly lie together, so one test culls them all, and their order is kept.
type spriteRun struct {
	layer   *engine.ArtLayer
	sprites []engine.Sprite
	bounds  geom.Bounds
}

const spritesInARun = 64

// showsArt reports whether the lens looks squarely enough at the plane Z = 0, from its front.
func (l *lens) showsArt() bool { return l.ortho && l.Forward.Z < -0.8 }

// draws reports whether a solid is to be seen as itself.
func (r *Renderer) draws(s *engine.Solid) bool {
	return s != nil && !s.Hidden && (!s.Painted || !r.backdrop.shown)
}

// projectArt finds the sprites that are in view, and where they fall in the picture.
func (r *Renderer) projectArt(scene *Scene) {
	b, l := &r.backdrop, &r.lens
	var art *engine.Art
	if scene.World != nil {
		art = scene.World.Level().Art
	}
	shown := art != nil && l.showsArt() && scene.Survey == Survey{}
	if shown != b.shown { // painted solids cast shadows only while they are drawn
		r.sun.clear()
	}
	b.shown = shown
	b.sprites = b.sprites[:0]
	b.index(art)
	if !shown {
		return
	}
	b.color = art.Background
	b.bins = emptyBins(b.bins, l.size.Y)
	for i := range b.runs {
		run := &b.runs[i]
		lag, anchor := run.layer.Lag, run.layer.Anchor
		shift := geom.V(float64(lag[0])*(l.At.X-float64(anchor[0])), float64(lag[1])*(l.At.Y-float64(anchor[1])), 0).Sub(l.At)
		if !l.sees(run.bounds.Center().Add(shift), run.bounds.Size().Len()/2, false) {
			continue
		}
		for _, sprite := range run.sprites {
			b.add(l, art, sprite, shift)
		}
	}
}

func flatVec(xy [2]float32) geom.Vec { return geom.V(float64(xy[0]), float64(xy[1]), 0) }

func (b *backdrop) index(art *engine.Art) {
	if art == b.indexed {
		return
	}
	b.indexed = art
	b.runs = nil
	if art == nil {
		return
	}
	for i := range art.Layers {
		for sprites := range slices.Chunk(art.Layers[i].Sprites, spritesInARun) {
			run := spriteRun{layer: &art.Layers[i], sprites: sprites}
			for j, s := range sprites {
				stamp := &art.Stamps[s.Stamp]
				corner := flatVec([2]float32{s.X, s.Y})
				across, down := flatVec(stamp.Across), flatVec(stamp.Down)
				bounds := geom.Span(corner, corner.Add(across).Add(down)).Union(geom.Span(corner.Add(across), corner.Add(down)))
				if j > 0 {
					bounds = bounds.Union(run.bounds)
				}
				run.bounds = bounds
			}
			b.runs = append(b.runs, run)
		}
	}
}

func (b *backdrop) add(l *lens, art *engine.Art, sprite engine.Sprite, shift geom.Vec) {
	// A GPU places corners to a 256th of a pixel or so. Rounding them alike here leaves no cracks between tiles.
	place := func(v geom.Vec) [2]float32 {
		pixel := l.project(v)
		return [2]float32{float32(math.Round(16*pixel.x) / 16), float32(math.Round(16*pixel.y) / 16)}
	}
	stamp := &art.Stamps[sprite.Stamp]
	corner := flatVec([2]float32{sprite.X, sprite.Y}).Add(shift)
	across, down := flatVec(stamp.Across), flatVec(stamp.Down)
	out := drawlist.Sprite{
		Image:   art.Images[stamp.Image],
		Source:  stamp.Source,
		Corners: [4][2]float32{place(corner), place(corner.Add(across)), place(corner.Add(across).Add(down)), place(corner.Add(down))},
		Opacity: saturate(stamp.Opacity),
	}
	if area := coveredBy(&out, l.size); !area.Empty() {
		addToBins(b.bins, len(b.sprites), area.Min.Y, area.Max.Y)
		b.sprites = append(b.sprites, out)
	}
}

// coveredBy returns the pixels of a picture that a sprite may touch.
func coveredBy(s *drawlist.Sprite, size image.Point) image.Rectangle {
	var low, high [2]int
	for axis, limit := range [...]int{size.X, size.Y} {
		c := &s.Corners
		least := min(c[0][axis], c[1][axis], c[2][axis], c[3][axis])
		most := max(c[0][axis], c[1][axis], c[2][axis], c[3][axis])
		if !(most > 0 && least < float32(limit)) {
			return image.Rectangle{}
		}
		low[axis] = int(max(least, 0))
		high[axis] = min(int(min(most, float32(limit)))+1, limit)
	}
	return image.Rect(low[0], low[1], high[0], high[1])
}

// reserve makes room for the pixels of a picture.
func (b *backdrop) reserve(size image.Point) {
	if b.shown {
		b.pixels = slices.Grow(b.pixels[:0], size.X*size.Y)[:size.X*size.Y]
	}
}

// paintBackdrop paints the band's rows of the art.
func (b *band) paintBackdrop(index int) {
	art := &b.r.backdrop
	if !art.shown {
		return
	}
	rows := image.Rect(0, b.top, b.width, b.top+b.rows)
	pixels := art.pixels[b.top*b.width:][:b.rows*b.width]
	for i := range pixels {
		pixels[i] = art.color
	}
	for _, id := range art.bins[index] {
		sprite := &art.sprites[id]
		art.paint(sprite, coveredBy(sprite, b.r.lens.size).Intersect(rows), b.width)
	}
}

// paint gives each pixel the texel under its middle, which keeps pixel art sharp.
// Where texels are smaller than pixels, it averages four, or they would shimmer.
func (b *backdrop) paint(s *drawlist.Sprite, area image.Rectangle, width int) {
	origin := flatVec(s.Corners[0])
	across, down := flatVec(s.Corners[1]).Sub(origin), flatVec(s.Corners[3]).Sub(origin)
	size := s.Source.Size()
	w, h := float64(size.X), float64(size.Y)
	// These give the texel at a pixel.
	spread := across.X*down.Y - across.Y*down.X
	u := gradient{dx: w * down.Y / spread, dy: -w * down.X / spread}
	v := gradient{dx: -h * across.Y / spread, dy: h * across.X / spread}
	isFine := math.Abs(spread) < w*h
	texels := s.Image.Pix[s.Image.PixOffset(s.Source.Min.X, s.Source.Min.Y):]
	opacity := uint32(256 * s.Opacity)
	texelAt := func(x, y float64) (r, g, b, a uint32) {
		t := texels[int(min(max(y, 0), h-1))*s.Image.Stride+4*int(min(max(x, 0), w-1)):][:4]
		a = uint32(t[3]) * opacity >> 8
		return uint32(t[0]) * a, uint32(t[1]) * a, uint32(t[2]) * a, 255 * a
	}
	for row := area.Min.Y; row < area.Max.Y; row++ {
		// The nudge keeps a pixel's middle off the edges, which lie on sixteenths, so that exactly one tile has it.
		const middle = 0.5 + 1.0/64
		dy := float64(row) + middle - origin.Y
		for column := area.Min.X; column < area.Max.X; column++ {
			dx := float64(column) + middle - origin.X
			x, y := u.at(dx, dy), v.at(dx, dy)
			if !(x >= 0 && x < w && y >= 0 && y < h) {
				continue
			}
			pixel := &b.pixels[row*width+column]
			if !isFine {
				t := texels[int(y)*s.Image.Stride+4*int(x):][:4]
				if t[3] == 255 && opacity == 256 {
					*pixel = color.RGBA{t[0], t[1], t[2], 255}
				} else if t[3] != 0 {
					red, green, blue, alpha := texelAt(x, y)
					layOver(pixel, red/255, green/255, blue/255, alpha/255)
				}
				continue
			}
			var sum [4]uint32
			for _, off := range [...][2]float64{{-0.25, -0.25}, {0.25, -0.25}, {-0.25, 0.25}, {0.25, 0.25}} {
				red, green, blue, alpha := texelAt(x+u.at(off[0], off[1]), y+v.at(off[0], off[1]))
				sum = [4]uint32{sum[0] + red, sum[1] + green, sum[2] + blue, sum[3] + alpha}
			}
			layOver(pixel, sum[0]/1020, sum[1]/1020, sum[2]/1020, sum[3]/1020)
		}
	}
}

// layOver puts a premultiplied colour over a pixel.
func layOver(pixel *color.RGBA, r, g, b, a uint32) {
	left := 255 - a
	*pixel = color.RGBA{
		R: uint8(r + uint32(pixel.R)*left/255),
		G: uint8(g + uint32(pixel.G)*left/255),
		B: uint8(b + uint32(pixel.B)*left/255),
		A: uint8(a + uint32(pixel.A)*left/255),
	}
}

// coverSky lays the art over some pixels of a row that have been shaded as sky.
func (b *backdrop) coverSky(pixels []byte, row, from, end, width int) {
	for x, c := range b.pixels[row*width:][from:end] {
		p := pixels[4*(from+x):][:3]
		if c.A != 255 {
			over := c
			c = color.RGBA{p[0], p[1], p[2], 255}
			layOver(&c, uint32(over.R), uint32(over.G), uint32(over.B), uint32(over.A))
		}
		copy(p, []byte{c.R, c.G, c.B})
	}
}
