package overlay

import (
	"image/color"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/render"
)

// A sketch adds marks to a scene, facing its camera. Each takes a stroke that gives its style.
type sketch struct{ *render.Scene }

func isSideView(camera *render.Camera) bool { return !camera.Cut.IsZero() && !camera.Overhead }

// towardCamera returns the direction from a point to the camera.
func (s sketch) towardCamera(from geom.Vec) geom.Vec {
	if s.Camera.FOV > 0 {
		return s.Camera.At.Sub(from).Unit()
	}
	return s.Camera.Forward.Neg()
}

// lines joins each pair of points, and all of them make one shape.
func (s sketch) lines(style render.Stroke, points ...geom.Vec) {
	for i := 0; i+1 < len(points); i += 2 {
		style.From, style.To = points[i], points[i+1]
		style.Joined = i > 0
		s.Strokes = append(s.Strokes, style)
	}
}

func (s sketch) dot(style render.Stroke, at geom.Vec) { s.lines(style, at, at) }

func (s sketch) arrow(style render.Stroke, from, to geom.Vec, head float64) {
	back := from.Sub(to).Unit().Scale(head)
	side := back.Cross(s.towardCamera(to)).UnitOr(back.Perpendicular()).Scale(0.65 * head)
	s.lines(style, from, to, to, to.Add(back).Add(side), to, to.Add(back).Sub(side))
}

func (s sketch) dashes(style render.Stroke, from, to geom.Vec) {
	count := min(200, 1+from.Dist(to)/0.5)
	for i := 0.0; i < count; i++ {
		s.lines(style, from.Lerp(to, i/count), from.Lerp(to, min(1, (i+0.5)/count)))
	}
}

// bow bends a line upward, as a leap does.
func (s sketch) bow(style render.Stroke, from, to, up geom.Vec) {
	const parts = 4
	var points [2 * parts]geom.Vec
	for i := range points {
		t := float64((i+1)/2) / parts
		points[i] = from.Lerp(to, t).AddScaled(up, t*(1-t)*min(from.Dist(to), 3))
	}
	s.lines(style, points[:]...)
}

// withinCut moves a point that the view cuts away back onto the cut, so that no mark floats over the ground's cross-section.
func (s sketch) withinCut(at geom.Vec) geom.Vec {
	return at.AddScaled(s.Camera.Cut, -max(0, at.Sub(s.Camera.CutAt).Dot(s.Camera.Cut)))
}

// box draws the twelve edges of a box.
func (s sketch) box(place geom.Transform, size geom.Vec, c color.NRGBA) {
	// A corner's three bits say which end of each axis it is at.
	corner := func(bits int) geom.Vec {
		share := geom.V(float64(bits&1)-0.5, float64(bits>>1&1)-0.5, float64(bits>>2)-0.5)
		return s.withinCut(place.ToWorld(geom.V(size.X*share.X, size.Y*share.Y, size.Z*share.Z)))
	}
	for from := range 8 {
		for _, axis := range [...]int{1, 2, 4} {
			if from&axis == 0 {
				s.lines(render.Stroke{Points: 1.6, Color: c, Occluded: true, Behind: true}, corner(from), corner(from|axis))
			}
		}
	}
}

func (s sketch) capsuleOutline(c collision.Capsule, ink color.NRGBA) {
	s.lines(render.Stroke{Metres: 2 * c.Radius, Color: ink, Outline: true}, c.A, c.B)
}

// path joins a run of ticks, but not across a teleport.
func (s sketch) path(style render.Stroke, path []meter.Tick) {
	const shortest = 0.04 // m
	from := path[0]
	for i, to := range path {
		if to.Cuts != from.Cuts {
			from = to
		} else if to.Feet.Dist(from.Feet) > shortest || i == len(path)-1 {
			s.lines(style, from.Feet, to.Feet)
			from = to
		}
	}
}
