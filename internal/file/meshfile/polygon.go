package meshfile

import (
	"math"

	"example.com/footfall/geom"
)

// maxEarTests bounds the work on all of a file's concave faces, which grows with
// the square of their corners. It allows dozens of faces of a thousand.
const maxEarTests = 60_000_000

// An earClipper cuts faces into triangles, and keeps its memory from one to the next.
type earClipper struct {
	ring      []ringCorner
	triangles [][3]int
	tests     int
}

// A ringCorner is a corner of a face laid flat, anticlockwise, and linked to those that are left.
type ringCorner struct {
	x, y           float64
	previous, next int
}

// turn is positive if a, b and c go anticlockwise.
func turn(a, b, c *ringCorner) float64 {
	return float64((b.x-a.x)*(c.y-a.y)) - float64((b.y-a.y)*(c.x-a.x))
}

// cut returns len(points) - 2 triangles that cover a face, as indices of its
// points. It reports false once the file has used up its work.
func (e *earClipper) cut(points []geom.Vec) ([][3]int, bool) {
	e.triangles = e.triangles[:0]
	if len(points) == 3 || e.flatten(points) {
		for i := 2; i < len(points); i++ {
			e.triangles = append(e.triangles, [3]int{0, i - 1, i})
		}
		return e.triangles, true
	}
	at := 1
	left := len(points)
	tried := 0 // corners, since the last cut
	for left >= 3 {
		if e.tests > maxEarTests {
			return nil, false
		}
		c := e.ring[at]
		// A face that crosses itself may have no ear. Then a flat corner goes, or else any.
		flat := tried >= left && turn(&e.ring[c.previous], &c, &e.ring[c.next]) == 0
		if left == 3 || flat || tried >= 2*left || tried < left && e.isEar(at) {
			e.triangles = append(e.triangles, [3]int{c.previous, at, c.next})
			e.ring[c.previous].next, e.ring[c.next].previous = c.next, c.previous
			left--
			tried = 0
		} else {
			tried++
		}
		at = c.next
		e.tests++
	}
	return e.triangles, true
}

// flatten lays a face on the plane of axes that it is nearest, and reports whether it is convex.
func (e *earClipper) flatten(points []geom.Vec) (convex bool) {
	var area geom.Vec
	for i := 2; i < len(points); i++ {
		area = area.Add(points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0])))
	}
	normal := area.Array()
	axis := 0
	for other := range normal {
		if math.Abs(normal[other]) > math.Abs(normal[axis]) {
			axis = other
		}
	}
	across, along := (axis+1)%3, (axis+2)%3
	n := len(points)
	if normal[axis] < 0 {
		across, along = along, across
	}
	e.ring = e.ring[:0]
	for i, p := range points {
		e.ring = append(e.ring, ringCorner{p.Array()[across], p.Array()[along], (i + n - 1) % n, (i + 1) % n})
	}
	// A repeated corner hides a bend, so the fan itself must not fold back either.
	for i := range e.ring {
		if c := &e.ring[i]; turn(&e.ring[c.previous], c, &e.ring[c.next]) < 0 || turn(&e.ring[0], c, &e.ring[c.next]) < 0 {
			return false
		}
	}
	return true
}

// isEar reports whether a corner and its neighbours make a triangle that lies within the face.
func (e *earClipper) isEar(at int) bool {
	b := &e.ring[at]
	a, c := &e.ring[b.previous], &e.ring[b.next]
	if area := turn(a, b, c); area <= 0 {
		return b.sharesPlace(a) || b.sharesPlace(c)
	}
	for i := c.next; i != b.previous; i = e.ring[i].next {
		e.tests++
		// A face with a hole passes twice through each end of the slit that leads to it.
		p := &e.ring[i]
		if turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && !p.sharesPlace(a) && !p.sharesPlace(b) && !p.sharesPlace(c) {
			return false
		}
	}
	return true
}

func (c *ringCorner) sharesPlace(d *ringCorner) bool { return c.x == d.x && c.y == d.y }
