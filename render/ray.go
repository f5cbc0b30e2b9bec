package render

import (
	"image"

	"example.com/footfall/geom"
)

// Ray returns all that is seen at one place in a picture of some size: where it starts, and its direction.
func (c Camera) Ray(x, y float64, size image.Point) (from, way geom.Vec) {
	const behind = 100 // m, from which an orthographic camera looks
	l := newLens(c, size)
	across := geom.V((x-l.cx)*l.perPixel, (l.cy-y)*l.perPixel, 0)
	if !l.ortho {
		across.Z = 1
		return l.At, transform(&l.viewInverse, across).Unit()
	}
	from = l.At.Add(transform(&l.viewInverse, across)).AddScaled(l.Forward, -behind)
	if cutAway := from.Sub(c.CutAt).Dot(c.Cut); cutAway > 0 && l.Forward.Dot(c.Cut) < 0 {
		from = from.AddScaled(l.Forward, -cutAway/l.Forward.Dot(c.Cut))
	}
	return from, l.Forward
}
