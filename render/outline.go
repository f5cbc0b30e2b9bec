package render

// A corner is a position in a picture, and a depth.
type corner struct{ x, y, depth float64 }

// An outline is three corners from top to bottom, and how x changes down each edge.
// An edge is always followed from its top, so neighbours leave no cracks.
type outline struct {
	x, y               [3]float64
	long, upper, lower float64
}

// set takes corners that are in order from top to bottom.
func (o *outline) set(a, b, c *corner) {
	o.x = [...]float64{a.x, b.x, c.x}
	o.y = [...]float64{a.y, b.y, c.y}
	o.long = (c.x - a.x) / (c.y - a.y)
	o.upper = (b.x - a.x) / (b.y - a.y)
	o.lower = (c.x - b.x) / (c.y - b.y)
}

// span returns the whole numbers n from low up to high for which (n, y) is
// inside.
func (o *outline) span(y float64, low, high int) (from, to int) {
	if y < o.y[0] || y >= o.y[2] {
		return 0, 0
	}
	left := o.x[0] + (y-o.y[0])*o.long
	right := o.x[1] + (y-o.y[1])*o.lower
	if y < o.y[1] {
		right = o.x[0] + (y-o.y[0])*o.upper
	}
	if left > right {
		left, right = right, left
	}
	return ceilWithin(left, low, high), ceilWithin(right, low, high)
}

func twiceArea(a, b, c *corner) float64 { return (b.x-a.x)*(c.y-a.y) - (c.x-a.x)*(b.y-a.y) }

// A gradient is a quantity that is linear across a triangle.
type gradient struct{ dx, dy, origin float64 }

func (g gradient) at(x, y float64) float64 { return g.dx*x + g.dy*y + g.origin }

// slopes gives the gradients across one triangle.
type slopes struct {
	first struct{ x, y float64 }
	// These are the gradients of a quantity that is 1 at the second corner, or the third, and 0 at the others.
	second, third struct{ dx, dy float64 }
}

func (s *slopes) set(a, b, c *corner) {
	perArea := 1 / twiceArea(a, b, c)
	s.first.x, s.first.y = a.x, a.y
	s.second.dx, s.second.dy = (c.y-a.y)*perArea, (a.x-c.x)*perArea
	s.third.dx, s.third.dy = (a.y-b.y)*perArea, (b.x-a.x)*perArea
}

// through returns the gradient through a value at each corner.
func (s *slopes) through(a, b, c float64) gradient {
	dx := (b-a)*s.second.dx + (c-a)*s.third.dx
	dy := (b-a)*s.second.dy + (c-a)*s.third.dy
	return gradient{dx, dy, a - dx*s.first.x - dy*s.first.y}
}

func ceilWithin(x float64, low, high int) int {
	if !(x > float64(low)) {
		return low
	}
	if x >= float64(high) {
		return high
	}
	return ceil(x)
}

// ceil is quicker than math.Ceil, which must ask what the processor has.
func ceil(x float64) int {
	n := int(x)
	if float64(n) < x {
		n++
	}
	return n
}
