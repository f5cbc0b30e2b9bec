package render

import (
	"image"
	"math"

	"example.com/footfall/geom"
)

// Distances from the camera, in metres.
const (
	nearPlane  = 0.03 // inside the ball that keeps a camera out of walls
	farPlane   = 900  // the haze is complete by here
	orthoDepth = 2000 // either way
	depthRange = 2*orthoDepth + 2
)

// A lens projects. It takes positions relative to the camera, so that a picture
// far from the origin is as steady as one near it.
type lens struct {
	Camera
	size      image.Point
	right, up geom.Vec
	ortho     bool
	zoom      float64 // pixels for a metre: anywhere if ortho, else one metre away
	cx, cy    float64
	sides     [4]plane
	clips     [3]plane // near, far, and the cut
	point     float64  // pixels in one of a Stroke's points
	perPixel  float64  // 1 / zoom
	lineReach float32  // pixels from its middle that a grid line shows
	skyUp     geom.Vec // Up, in the lens's axes
	cutOffset float64
}

// A plane keeps the points p with normal·p + offset ≥ 0.
type plane struct {
	normal geom.Vec
	offset float64
}

func (p plane) distance(v geom.Vec) float64 { return dot(p.normal, v) + p.offset }

// dot, unlike geom's, lets the compiler fuse: a picture need not match to the bit.
func dot(a, b geom.Vec) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

func newLens(c Camera, size image.Point) lens {
	c.Forward, c.Up = c.Forward.UnitOr(geom.Vec{Z: -1}), c.Up.UnitOr(geom.Vec{Y: 1})
	l := lens{Camera: c, size: size, ortho: c.FOV <= 0, cx: float64(size.X) / 2, cy: float64(size.Y) / 2}
	l.right = c.Forward.Cross(c.Up).UnitOr(c.Forward.Perpendicular())
	l.up = l.right.Cross(c.Forward)
	l.skyUp = l.toLens(c.Up)
	shorter := float64(min(size.X, size.Y))
	l.point = shorter / 400
	if l.zoom = shorter / max(c.Span, 1e-3); !l.ortho {
		l.zoom = shorter / 2 / math.Tan(min(c.FOV, 170)*geom.Radians/2)
	}
	l.perPixel, l.lineReach = 1/l.zoom, float32(0.5+0.55*max(1, l.point))
	for i, axis := range [...]geom.Vec{l.right, l.right.Neg(), l.up, l.up.Neg()} {
		half := [...]float64{l.cx, l.cy}[i/2] / l.zoom
		if l.sides[i] = (plane{axis, half}); !l.ortho {
			l.sides[i] = plane{axis.AddScaled(c.Forward, half).Unit(), 0}
		}
	}
	l.clips[0], l.clips[1] = plane{c.Forward, -nearPlane}, plane{c.Forward.Neg(), farPlane}
	if l.ortho {
		l.clips[0].offset, l.clips[1].offset = orthoDepth, orthoDepth
	}
	l.cutOffset = dot(c.Cut, c.CutAt.Sub(c.At))
	l.clips[2] = plane{c.Cut.Neg(), l.cutOffset}
	return l
}

// Project returns where a point falls in a picture of some size, and whether it is in front of the camera.
func (c Camera) Project(point geom.Vec, size image.Point) (x, y float64, ahead bool) {
	l, offset := newLens(c, size), point.Sub(c.At)
	x, y, _ = l.project(offset)
	return x, y, l.clips[0].distance(offset) > 0
}

// planes returns the near and far planes, and the cut if it applies.
func (l *lens) planes(cut bool) []plane {
	if cut && l.Cut != (geom.Vec{}) {
		return l.clips[:]
	}
	return l.clips[:2]
}

// sees reports whether any of a ball could be in the picture.
func (l *lens) sees(center geom.Vec, radius float64, cut bool) bool {
	for _, set := range [...][]plane{l.sides[:], l.planes(cut)} {
		for _, p := range set {
			if p.distance(center) < -radius {
				return false
			}
		}
	}
	return true
}

// project returns a pixel position, and a depth from 0 (far) to 1 that is linear across the picture.
func (l *lens) project(v geom.Vec) (x, y, depth float64) {
	z, k := dot(v, l.Forward), l.zoom
	if depth = 0.5 - z/depthRange; !l.ortho {
		k, depth = k/z, 0.99*nearPlane/z
	}
	return l.cx + dot(v, l.right)*k, l.cy - dot(v, l.up)*k, depth
}

// distanceAt undoes project's depth.
func (l *lens) distanceAt(depth float64) float64 {
	if l.ortho {
		return (0.5 - depth) * depthRange
	}
	return 0.99 * nearPlane / depth
}

// unproject undoes project.
func (l *lens) unproject(x, y, depth float64) geom.Vec {
	distance, perPixel := l.distanceAt(depth), l.perPixel
	if !l.ortho {
		perPixel *= distance
	}
	return l.fromLens(geom.V((x-l.cx)*perPixel, (l.cy-y)*perPixel, distance))
}

// toLens returns a vector in the lens's own axes: right, up and forward.
func (l *lens) toLens(v geom.Vec) geom.Vec {
	return geom.V(dot(v, l.right), dot(v, l.up), dot(v, l.Forward))
}

func (l *lens) fromLens(v geom.Vec) geom.Vec {
	return geom.V(
		l.right.X*v.X+l.up.X*v.Y+l.Forward.X*v.Z,
		l.right.Y*v.X+l.up.Y*v.Y+l.Forward.Y*v.Z,
		l.right.Z*v.X+l.up.Z*v.Y+l.Forward.Z*v.Z)
}

// faces reports whether a surface at a point with a normal is turned to the camera.
func (l *lens) faces(point, normal geom.Vec) bool {
	if l.ortho {
		point = l.Forward
	}
	return dot(point, normal) < 0
}

// pixelAt returns the metres that one pixel spans at a distance.
func (l *lens) pixelAt(distance float64) float64 {
	if l.ortho {
		return l.perPixel
	}
	return l.perPixel * distance
}
