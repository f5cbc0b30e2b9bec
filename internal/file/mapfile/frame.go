package mapfile

import "example.com/footfall/geom"

// Point is a place in a 2D map, in pixels. Y runs down.
type Point struct {
	X float64 `json:"x" xml:"x,attr"`
	Y float64 `json:"y" xml:"y,attr"`
}

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Scale returns p multiplied by k.
func (p Point) Scale(k float64) Point { return Point{float64(p.X * k), float64(p.Y * k)} }

// Turn returns p turned clockwise about the origin.
func (p Point) Turn(degrees float64) Point {
	if degrees == 0 {
		return p
	}
	sin, cos := geom.SinCos(degrees)
	return Point{cos, sin}.Scale(p.X).Add(Point{-sin, cos}.Scale(p.Y))
}

// Frame is where a picture lies: the corner that was its top left, and the edges that run from there.
type Frame struct{ Corner, Across, Down Point }

// Upright returns the frame of a rectangle, given its top left corner.
func Upright(corner, size Point) Frame { return Frame{corner, Point{X: size.X}, Point{Y: size.Y}} }

// At returns a point of the frame, given as shares of its width and height.
func (f Frame) At(share Point) Point {
	return f.Corner.Add(f.Across.Scale(share.X)).Add(f.Down.Scale(share.Y))
}

// Flip mirrors the picture within the same rectangle.
func (f Frame) Flip(horizontally, vertically bool) Frame {
	if horizontally {
		f = Frame{f.Corner.Add(f.Across), f.Across.Scale(-1), f.Down}
	}
	if vertically {
		f = Frame{f.Corner.Add(f.Down), f.Across, f.Down.Scale(-1)}
	}
	return f
}

// Turn returns the frame turned clockwise about the origin.
func (f Frame) Turn(degrees float64) Frame {
	return Frame{f.Corner.Turn(degrees), f.Across.Turn(degrees), f.Down.Turn(degrees)}
}

// Shift returns the frame moved.
func (f Frame) Shift(by Point) Frame { return Frame{f.Corner.Add(by), f.Across, f.Down} }

// Outline is a polygon, or if it is open, a line.
type Outline struct {
	Points []Point
	Open   bool
}

// Square is the outline of a whole frame, in shares of it.
var Square = Outline{Points: []Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}

// Outline returns what lies under a slope, in shares of its tile. One that is unsure fills the tile.
func (s Slope) Outline() Outline {
	if !s.IsSet() || s.Unsure {
		return Square
	}
	return Outline{Points: []Point{{0, 1 - s.Left}, {1, 1 - s.Right}, {1, 1}, {0, 1}}}
}

// Map returns the outline with each point moved.
func (o Outline) Map(move func(Point) Point) Outline {
	moved := Outline{Points: make([]Point, len(o.Points)), Open: o.Open}
	for i, p := range o.Points {
		moved.Points[i] = move(p)
	}
	return moved
}

func boundsOf(points []Point) (low, high Point) {
	for i, p := range points {
		if i == 0 {
			low, high = p, p
		}
		low = Point{min(low.X, p.X), min(low.Y, p.Y)}
		high = Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return low, high
}
