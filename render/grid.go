package render

import (
	"encoding/binary"
	"math"

	"example.com/footfall/geom"
)

// How much a line of the metre grid darkens a solid, and a cap.
const (
	solidLines = 0.14
	capLines   = 0.1
)

// Lines fade out as the pixels between them fall from the first of these to the second, before they are close enough to shimmer.
// colors_amd64.s has its own copy of both.
const (
	clearSpacing = 11.5
	leastSpacing = 2.5
)

// A gridPoint is where a pixel lies among the metre lines across one axis. Its
// measures are weighted so that, on a flat face, each changes evenly along a row.
type gridPoint struct {
	weight       float32 // one over the distance, or 1 in an orthographic view
	at           float32 // m, times the weight
	across, down float32 // m that one pixel moves it, times the square of the weight
	strength     float32 // how much a line darkens the colour
}

// A gridPlace is a pixel's point on each of the three axes.
type gridPlace [3]gridPoint

// drawGrid darkens the pixels of the face that its metre lines cross.
func (s *shader) drawGrid(from, end int) {
	const narrowest = 3 // pixels of a face on which a line could be seen
	if end-from < narrowest {
		return
	}
	stretch := 2 * longStretch // only the haze changes unevenly along a flat face
	if s.face.isCurved() {
		stretch = shortStretch
	}
	var places [2]gridPlace
	left, right := &places[0], &places[1]
	s.placeOnGrid(left, from)
	for x := from; x < end-1; {
		to := min(x&^(stretch-1)+stretch, end-1)
		s.placeOnGrid(right, to)
		s.drawGridStretch(x, to, to == end-1, left, right)
		x = to
		left, right = right, left
	}
}

// drawGridStretch draws the lines from one pixel up to another, and in that one too if it is the last.
func (s *shader) drawGridStretch(from, to int, last bool, a, b *gridPlace) {
	// A curve or a mesh can pass in front of itself, and no line runs on across the gap.
	if gap := a[0].weight - b[0].weight; to-from > 2 && s.face.isCurved() && gap*gap > 0.002*a[0].weight*a[0].weight {
		var m gridPlace
		middle := (from + to) / 2
		s.placeOnGrid(&m, middle)
		s.drawGridStretch(from, middle, false, a, &m)
		s.drawGridStretch(middle, to, last, &m, b)
		return
	}
	end := to
	if last {
		end++
	}
	reach := s.r.lens.lineReach
	for axis := range a {
		if a, b := &a[axis], &b[axis]; (a.strength > 0 || b.strength > 0) && nearsALine(a, b, reach) {
			darkenLines(s.colors[4*from:4*end], a, b, 1/float32(to-from), reach)
		}
	}
}

// placeOnGrid finds where the middle of a pixel lies on the face's grid.
func (s *shader) placeOnGrid(out *gridPlace, column int) {
	found, _, _ := s.sampleAt(column)
	l := &s.r.lens
	t := &s.r.list.triangles[found.id()]
	surface := &s.r.list.surfaces[t.surface]
	x, y := float64(column)+0.5, float64(s.y)+0.5
	depth := t.depth.at(x, y)

	// In view space, these are the point times its weight, and how the weight or the distance changes with a pixel.
	seen := geom.V((x-l.cx)*l.perPixel, (l.cy-y)*l.perPixel, 1)
	weight := 1.0
	var across, down geom.Vec
	if l.ortho {
		seen.Z = l.distanceAt(depth)
		across = geom.V(l.perPixel, 0, -depthRange*t.depth.dx)
		down = geom.V(0, -l.perPixel, -depthRange*t.depth.dy)
	} else {
		const perDepth = 1 / (nearDepth * nearPlane)
		if least := found.depth() / 2; depth < least { // the middle of a pixel may lie past the face's horizon
			depth = least
		}
		weight = depth * perDepth
		across = geom.Vec{X: l.perPixel * weight}.AddScaled(seen, -t.depth.dx*perDepth)
		down = geom.Vec{Y: -l.perPixel * weight}.AddScaled(seen, -t.depth.dy*perDepth)
	}

	strength := float32(capLines)
	if surface.kind == solidSurface {
		strength = solidLines * (1 - l.haze(seen.Scale(1/weight)))
	}
	for i, share := range &s.r.list.solids[found.id()].gridStrength {
		point := &out[i]
		point.weight = float32(weight)
		point.strength = strength * share
		if share > 0 {
			axis := &surface.axes[i]
			point.at = float32(dot(*axis, seen) + surface.origin[i]*weight)
			point.across = float32(dot(*axis, across))
			point.down = float32(dot(*axis, down))
		}
	}
}

// nearsALine reports whether a line may come within some pixels of the stretch between two points.
func nearsALine(a, b *gridPoint, reach float32) bool {
	from, marginFrom := a.metres(reach)
	to, marginTo := b.metres(reach)
	return offLine((from+to)/2) < abs(to-from)/2+marginFrom+marginTo
}

// metres returns the point's place, and at least as far as some pixels move it.
func (g *gridPoint) metres(pixels float32) (at, moved float32) {
	distance := 1 / g.weight
	return g.at * distance, pixels * (abs(g.across) + abs(g.down)) * distance * distance
}

func abs(x float32) float32 {
	if x < 0 {
		return -x
	}
	return x
}

// offLine returns the metres to the nearest line.
func offLine(at float32) float32 {
	const rounder = 3 << 22 // adding and taking this away rounds a float32 to a whole number
	return math.Float32frombits(math.Float32bits(at-(float32(at+rounder)-rounder)) &^ (1 << 31))
}

// A gridLine is a gridPoint with its weight taken out, which changes nearly evenly across a few pixels.
type gridLine struct {
	at       float32 // m
	spacing  float32 // pixels between two lines
	strength float32
}

// lineAt returns the line some share of the way from one point to another.
func (g *gridPoint) lineAt(h *gridPoint, share float32) gridLine {
	weight := g.weight + (h.weight-g.weight)*share
	across := g.across + (h.across-g.across)*share
	down := g.down + (h.down-g.down)*share
	spacing := weight * weight / float32(math.Sqrt(float64(across*across+down*down+1e-30)))
	clearness := saturate((spacing - leastSpacing) * (1 / (clearSpacing - leastSpacing)))
	return gridLine{
		at:       (g.at + (h.at-g.at)*share) / weight,
		spacing:  spacing,
		strength: (g.strength + (h.strength-g.strength)*share) * clearness,
	}
}

// plainDarkenLines darkens the pixels that the lines across one axis come within reach of.
// The first pixel is at a, and each goes some share of the way on to b.
func plainDarkenLines(pixels []byte, a, b *gridPoint, share, reach float32) {
	count := len(pixels) / 4
	// A piece is short enough for perspective not to show within it.
	const mostChange = 0.04
	change := abs(b.weight-a.weight)/min(a.weight, b.weight) + abs(b.down-a.down)/(4*(abs(a.across)+abs(a.down))+1e-30)
	piece := count
	if change > mostChange {
		piece = max(int(mostChange/(change*share)), 2)
	}
	left := a.lineAt(b, 0)
	for from := 0; from < count; from += piece {
		end := min(from+piece, count)
		right := a.lineAt(b, float32(end)*share)
		if left.strength > 0 || right.strength > 0 {
			darkenPiece(pixels[4*from:4*end], left, right, reach)
		}
		left = right
	}
}

// darkenPiece goes from one line at the first pixel to another just after the last, and leaps over the pixels that are far from any.
func darkenPiece(pixels []byte, a, b gridLine, reach float32) {
	count := len(pixels) / 4
	share := 1 / float32(count)
	step := (b.at - a.at) * share // m for each pixel
	pace := abs(step)
	margin := reach / min(a.spacing, b.spacing) // m either side of a line that it darkens
	for x := 0; x < count; x++ {
		off := offLine(a.at + step*float32(x))
		if off > margin {
			if !(off-margin < pace*float32(count-x)) {
				return
			}
			x += int((off - margin) / pace)
			continue
		}
		along := float32(x) * share
		covered := saturate(reach - off*(a.spacing+(b.spacing-a.spacing)*along))
		lost := uint32(int32(256 * covered * (a.strength + (b.strength-a.strength)*along)))
		c := binary.LittleEndian.Uint32(pixels[4*x:])
		binary.LittleEndian.PutUint32(pixels[4*x:], c-(c&0xff00ff*lost>>8&0xff00ff)-(c&0xff00*lost>>8&0xff00))
	}
}
