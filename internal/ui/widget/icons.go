package widget

import (
	"image/color"

	"example.com/footfall/geom"
	"example.com/footfall/internal/ui/canvas"
)

// Icon is a small symbol, drawn from shapes so that it is sharp at any scale.
type Icon uint8

// The icons.
const (
	Play Icon = iota
	Pause
	Restart
	Previous
	Next
	Open
	Undo
	Cross
	Down
	Footprints
	Redo
	Lens
	Plus
	Pencil
	Pin
	Table
	Lift
	Blocks
)

// Icon draws an icon centred on a point.
func (c *Context) Icon(at canvas.Point, icon Icon, ink color.NRGBA) {
	rightward := 1.0
	if icon == Redo {
		rightward = -1
	}
	p := func(x, y float64) canvas.Point { return canvas.Point{X: at.X + rightward*x, Y: at.Y + y} }
	path := func(points ...canvas.Point) {
		for i := 1; i < len(points); i++ {
			c.Line(points[i-1], points[i], 1.5, ink)
		}
	}
	// arc goes clockwise round a centre, in degrees.
	arc := func(x, y, radius, from, to float64) {
		var points [13]canvas.Point
		for i := range points {
			sin, cos := geom.SinCos(from + (to-from)*float64(i)/float64(len(points)-1))
			points[i] = p(x+radius*cos, y+radius*sin)
		}
		path(points[:]...)
	}
	switch icon {
	case Play:
		c.Triangle(p(-3.5, -5.5), p(5.5, 0), p(-3.5, 5.5), ink)
	case Pause:
		c.Line(p(-2.75, -4), p(-2.75, 4), 2.6, ink)
		c.Line(p(2.75, -4), p(2.75, 4), 2.6, ink)
	case Restart:
		c.Line(p(-4.5, -4.2), p(-4.5, 4.2), 1.8, ink)
		c.Triangle(p(5, -5), p(-3, 0), p(5, 5), ink)
	case Previous:
		path(p(1.8, -3.5), p(-1.8, 0), p(1.8, 3.5))
	case Next:
		path(p(-1.8, -3.5), p(1.8, 0), p(-1.8, 3.5))
	case Open:
		path(p(-3.5, -1.8), p(0, 1.8), p(3.5, -1.8))
	case Undo, Redo:
		arc(0, 0, 4, -135, 145)
		c.Triangle(p(-5.2, -5.6), p(-0.6, -1), p(-5.2, -1), ink)
	case Cross:
		path(p(-3, -3), p(3, 3))
		path(p(-3, 3), p(3, -3))
	case Down:
		c.Line(p(0, -4), p(0, 1), 3, ink)
		c.Triangle(p(-4.5, 0), p(4.5, 0), p(0, 5.5), ink)
	case Lens:
		arc(-1, -1, 3.5, 0, 360)
		path(p(1.8, 1.8), p(4.5, 4.5))
	case Plus:
		path(p(-4, 0), p(4, 0))
		path(p(0, -4), p(0, 4))
	case Pencil:
		c.Line(p(-1.5, 1.5), p(3, -3), 3.2, ink)
		c.Triangle(p(-5, 5), p(-4.2, 2), p(-2, 4.2), ink)
	case Pin:
		c.Line(p(0, -2.5), p(0, -2.5), 6, ink)
		path(p(0, 0), p(0, 5))
	case Lift:
		path(p(0, -5), p(0, 5))
		path(p(-3, -2), p(0, -5), p(3, -2))
		path(p(-3, 2), p(0, 5), p(3, 2))
	case Blocks:
		path(p(-5, 5), p(-5, 0), p(0, 0), p(0, -5), p(5, -5), p(5, 5), p(-5, 5))
	case Table:
		for _, y := range [...]float64{-3.5, 0, 3.5} {
			path(p(-4.5, y), p(-1.5, y))
			path(p(1.5, y), p(4.5, y))
		}
	case Footprints:
		for _, foot := range [...]canvas.Point{{X: -4, Y: 2.5}, {X: 4, Y: -2.5}} {
			c.Line(p(foot.X, foot.Y-3.5), p(foot.X, foot.Y-0.5), 5.6, ink)
			c.Line(p(foot.X, foot.Y+5), p(foot.X, foot.Y+5), 4.2, ink)
		}
	}
}
