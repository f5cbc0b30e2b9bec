// Package canvas draws the interface on the CPU, so that the window and a shot
// show the same pixels. It records each frame's drawing, and repaints only the
// tiles whose drawing differs from the frame before.
package canvas

import (
	"hash/maphash"
	"image"
	"image/color"
	"math"
)

// Rect is a rectangle in points, which the canvas's scale turns into pixels.
type Rect struct{ X, Y, W, H float64 }

// Point is a place in points.
type Point struct{ X, Y float64 }

// Canvas is a layer with holes in it, through which the 3D views show.
type Canvas struct {
	// Image is premultiplied.
	Image *image.RGBA

	scale    float64
	clip     image.Rectangle
	commands []command
	columns  int      // of tiles
	tiles    []uint64 // for each, a hash of this frame's commands that touch it
	painted  []uint64 // the same, for the frame that Image shows
	dirty    []image.Rectangle
	seed     maphash.Seed
	faces    []*face
}

type commandKind uint8

const (
	fillCommand commandKind = iota
	holeCommand
	lineCommand
	triangleCommand
	textCommand
)

// A command is one recorded call to draw. Its measures are in pixels.
type command struct {
	kind   commandKind
	bounds image.Rectangle // clipped
	box    image.Rectangle
	points [3]Point
	radius float64
	color  color.NRGBA
	text   string
	face   *face
}

// hash goes by whole words, which are hashed in one pass. Floats would each take a call.
func (cmd *command) hash(seed maphash.Seed) uint64 {
	words := struct {
		bounds, box image.Rectangle
		points      [6]uint64
		radius      uint64
		text        uint64
		face        *face
		color       color.NRGBA
		kind        uint32
	}{
		bounds: cmd.bounds,
		box:    cmd.box,
		radius: math.Float64bits(cmd.radius),
		text:   maphash.String(seed, cmd.text),
		face:   cmd.face,
		color:  cmd.color,
		kind:   uint32(cmd.kind),
	}
	for i, p := range cmd.points {
		words.points[2*i] = math.Float64bits(p.X)
		words.points[2*i+1] = math.Float64bits(p.Y)
	}
	return maphash.Comparable(seed, words)
}

const tileSize = 32 // pixels

// Begin starts a frame of a size in pixels, with scale pixels to a point.
func (c *Canvas) Begin(size image.Point, scale float64) {
	if c.Image == nil || c.Image.Rect.Size() != size {
		c.Image = image.NewRGBA(image.Rectangle{Max: size})
		c.columns = (size.X + tileSize - 1) / tileSize
		count := c.columns * ((size.Y + tileSize - 1) / tileSize)
		c.tiles = make([]uint64, count)
		c.painted = make([]uint64, count)
		c.seed = maphash.MakeSeed()
	}
	if scale != c.scale {
		c.faces = nil
	}
	c.scale = scale
	c.clip = c.Image.Rect
	c.commands = c.commands[:0]
	clear(c.tiles)
}

// Bounds returns the whole canvas.
func (c *Canvas) Bounds() Rect {
	return Rect{W: float64(c.Image.Rect.Dx()) / c.scale, H: float64(c.Image.Rect.Dy()) / c.scale}
}

// Scale returns the pixels in a point.
func (c *Canvas) Scale() float64 { return c.scale }

// Pixels returns the whole pixels that stand for a rectangle. One that has any
// size gets at least a pixel.
func (c *Canvas) Pixels(r Rect) image.Rectangle {
	if r.W <= 0 || r.H <= 0 {
		return image.Rectangle{}
	}
	round := func(x float64) int { return int(math.Round(x * c.scale)) }
	p := image.Rect(round(r.X), round(r.Y), round(r.X+r.W), round(r.Y+r.H))
	// Hairlines keep one thickness wherever they fall.
	if r.W <= 2 {
		p.Max.X = p.Min.X + max(1, round(r.W))
	}
	if r.H <= 2 {
		p.Max.Y = p.Min.Y + max(1, round(r.H))
	}
	return p
}

// Clip confines drawing to a rectangle, until the next Clip or Begin.
func (c *Canvas) Clip(r Rect) { c.clip = c.Image.Rect.Intersect(c.Pixels(r)) }

// Fill draws a rectangle with rounded corners.
func (c *Canvas) Fill(r Rect, radius float64, col color.NRGBA) { c.box(fillCommand, r, radius, col) }

// Hole makes a rectangle transparent.
func (c *Canvas) Hole(r Rect) { c.box(holeCommand, r, 0, color.NRGBA{}) }

func (c *Canvas) box(kind commandKind, r Rect, radius float64, col color.NRGBA) {
	box := c.Pixels(r)
	radius = min(radius*c.scale, float64(min(box.Dx(), box.Dy()))/2)
	c.add(command{kind: kind, bounds: box, box: box, radius: radius, color: col})
}

// Line draws a line with round ends, which is a disc if they are the same.
func (c *Canvas) Line(a, b Point, width float64, col color.NRGBA) {
	c.shape(lineCommand, [3]Point{a, b, b}, width*c.scale/2, col)
}

// Triangle draws a filled triangle.
func (c *Canvas) Triangle(a, b, d Point, col color.NRGBA) {
	c.shape(triangleCommand, [3]Point{a, b, d}, 0, col)
}

func (c *Canvas) shape(kind commandKind, points [3]Point, radius float64, col color.NRGBA) {
	cmd := command{kind: kind, radius: radius, color: col}
	for i, p := range points {
		p = Point{p.X * c.scale, p.Y * c.scale}
		cmd.points[i] = p
		cmd.bounds = cmd.bounds.Union(image.Rect(int(p.X-radius-1), int(p.Y-radius-1), int(p.X+radius+2), int(p.Y+radius+2)))
	}
	c.add(cmd)
}

// add records a command, and mixes its hash into that of each tile that it touches.
func (c *Canvas) add(cmd command) {
	cmd.bounds = cmd.bounds.Intersect(c.clip)
	if cmd.bounds.Empty() {
		return
	}
	c.commands = append(c.commands, cmd)
	hash := cmd.hash(c.seed)
	for y := cmd.bounds.Min.Y / tileSize; y*tileSize < cmd.bounds.Max.Y; y++ {
		for x := cmd.bounds.Min.X / tileSize; x*tileSize < cmd.bounds.Max.X; x++ {
			tile := &c.tiles[y*c.columns+x]
			*tile = (*tile ^ hash) * 0x100000001b3
		}
	}
}

// End paints the frame, and returns the parts of Image that have changed.
func (c *Canvas) End() []image.Rectangle {
	c.dirty = c.dirty[:0]
	for i := 0; i < len(c.tiles); i++ {
		if c.tiles[i] == c.painted[i] {
			continue
		}
		first := i // of a run of changed tiles along one row
		for (i+1)%c.columns != 0 && c.tiles[i+1] != c.painted[i+1] {
			i++
		}
		x, y := first%c.columns*tileSize, first/c.columns*tileSize
		c.dirty = append(c.dirty, image.Rect(x, y, x+(i+1-first)*tileSize, y+tileSize).Intersect(c.Image.Rect))
	}
	copy(c.painted, c.tiles)
	for _, area := range c.dirty {
		c.paint(&command{kind: holeCommand}, area)
		for i := range c.commands {
			if cmd := &c.commands[i]; cmd.bounds.Overlaps(area) {
				c.paint(cmd, cmd.bounds.Intersect(area))
			}
		}
	}
	return c.dirty
}

// Texts returns the lines of text in the picture that is being drawn, or has just been, as they were cut to fit.
func (c *Canvas) Texts() (texts []string) {
	for i := range c.commands {
		if c.commands[i].kind == textCommand {
			texts = append(texts, c.commands[i].text)
		}
	}
	return texts
}
