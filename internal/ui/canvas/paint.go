package canvas

import (
	"bytes"
	"image"
	"image/color"
	"math"
)

// paint carries out the part of a command that lies in an area.
func (c *Canvas) paint(cmd *command, area image.Rectangle) {
	if cmd.kind == textCommand {
		c.paintText(cmd, area)
		return
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.Image.Pix[c.Image.PixOffset(area.Min.X, y):][:4*area.Dx()]
		switch cmd.kind {
		case holeCommand:
			clear(row)
		case fillCommand:
			cmd.paintBox(row, area.Min.X, y)
		default:
			cmd.paintEdge(row, area.Min.X, y)
		}
	}
}

// paintBox paints part of a row of a rounded rectangle, which starts at x. Only its corners need measuring.
func (cmd *command) paintBox(row []byte, x, y int) {
	corner := int(math.Ceil(cmd.radius))
	if y >= cmd.box.Min.Y+corner && y < cmd.box.Max.Y-corner {
		fillRow(row, cmd.color)
		return
	}
	width := len(row) / 4
	from := min(max(cmd.box.Min.X+corner-x, 0), width)
	end := min(max(cmd.box.Max.X-corner-x, from), width)
	cmd.paintEdge(row[:4*from], x, y)
	fillRow(row[4*from:4*end], cmd.color)
	cmd.paintEdge(row[4*end:], x+end, y)
}

// paintEdge colours each pixel of part of a row by how much of it the command's shape covers.
func (cmd *command) paintEdge(row []byte, x, y int) {
	for i := range len(row) / 4 {
		if cover := 0.5 - cmd.distance(float64(x+i)+0.5, float64(y)+0.5); cover > 0 {
			blend(row[4*i:], cmd.color, uint32(255*min(cover, 1)))
		}
	}
}

func fillRow(row []byte, col color.NRGBA) {
	if len(row) == 0 {
		return
	}
	// Where the colour is opaque, or all that it lies on is alike, every pixel comes out as the first does.
	if col.A == 0xff || bytes.Equal(row[4:], row[:len(row)-4]) {
		blend(row, col, 0xff)
		for done := 4; done < len(row); done *= 2 {
			copy(row[done:], row[:done])
		}
		return
	}
	for i := 0; i < len(row); i += 4 {
		blend(row[i:], col, 0xff)
	}
}

func blend(pixel []byte, col color.NRGBA, cover uint32) {
	alpha := (uint32(col.A)*cover + 127) / 255
	for i, part := range [...]uint8{col.R, col.G, col.B, 0xff} {
		pixel[i] = uint8((uint32(part)*alpha + uint32(pixel[i])*(255-alpha) + 127) / 255)
	}
}

// distance returns how far a point is outside a command's shape.
func (cmd *command) distance(x, y float64) float64 {
	switch cmd.kind {
	case lineCommand:
		a, b := cmd.points[0], cmd.points[1]
		dx, dy := b.X-a.X, b.Y-a.Y
		t := min(max(((x-a.X)*dx+(y-a.Y)*dy)/(dx*dx+dy*dy+1e-9), 0), 1)
		return length(x-a.X-t*dx, y-a.Y-t*dy) - cmd.radius
	case triangleCommand:
		outside := math.Inf(-1)
		for i, from := range cmd.points {
			to, other := cmd.points[(i+1)%3], cmd.points[(i+2)%3]
			side := func(p Point) float64 { return (p.X-from.X)*(to.Y-from.Y) - (p.Y-from.Y)*(to.X-from.X) }
			outside = max(outside, side(Point{x, y})*math.Copysign(1, -side(other))/length(to.X-from.X, to.Y-from.Y))
		}
		return outside
	}
	box := cmd.box
	dx := max(float64(box.Min.X)-x, x-float64(box.Max.X)) + cmd.radius
	dy := max(float64(box.Min.Y)-y, y-float64(box.Max.Y)) + cmd.radius
	if dx <= 0 || dy <= 0 {
		return max(dx, dy) - cmd.radius
	}
	return length(dx, dy) - cmd.radius
}

func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }
