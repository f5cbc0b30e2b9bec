package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/footfall/geom"
)

// Distances from the camera, in metres.
const (
	nearPlane  = 0.03 // nearer than the wall that a camera is kept away from
	farPlane   = 900  // the haze is complete by here
	orthoDepth = 2000 // how far an orthographic camera sees, both ahead and behind
	depthRange = 2*orthoDepth + 2
)

// nearDepth is the depth of a perspective view's near plane. It is under 1 so that rounding cannot overflow a sample.
const nearDepth = 0.99

// A lens is a Camera set up for one size of picture. It takes positions relative to the
// camera, so that a picture far from the origin is as steady as one near it.
type lens struct {
	Camera
	size    image.Point
	ortho   bool
	palette palette

	view        mgl64.Mat3 // from the world's axes to view space: right, up and forward
	viewInverse mgl64.Mat3
	toPixels    mgl64.Mat4 // from a position to its pixel and depth, before dividing by w

	sides     [4]plane // of the frustum
	clips     [3]plane // near, far, and the cut
	hazy      plane    // see hazePlane
	cutOffset float64  // m from the camera to the cut, along Cut

	cx, cy    float64  // the middle of the picture
	zoom      float64  // pixels for a metre: anywhere if ortho, else one metre away
	perPixel  float64  // 1 / zoom
	point     float64  // pixels in one of a Stroke's points
	lineReach float32  // pixels from its middle that a grid line shows
	skyUp     geom.Vec // Up, in view space

	// shadowStretch is shortStretch, grown with the picture, whose shadows have more pixels too.
	shadowStretch int
	sunTexel      float64 // m, in the map of the sun's shadows
}

// A plane keeps the points p with normal·p + offset ≥ 0.
type plane struct {
	normal geom.Vec
	offset float64
}

func (p plane) distance(v geom.Vec) float64 { return dot(p.normal, v) + p.offset }

// dot is quicker than geom's, since it lets the compiler fuse products with sums. A picture need not match to the bit.
func dot(a, b geom.Vec) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// transform is mathgl's Mul3x1 for the inner loops. Mathgl passes arrays by value, which
// Go keeps in memory and not in registers; that makes a frame a tenth to a fifth slower.
func transform(m *mgl64.Mat3, v geom.Vec) geom.Vec {
	return geom.Vec{
		X: m[0]*v.X + m[3]*v.Y + m[6]*v.Z,
		Y: m[1]*v.X + m[4]*v.Y + m[7]*v.Z,
		Z: m[2]*v.X + m[5]*v.Y + m[8]*v.Z,
	}
}

func newLens(c Camera, size image.Point) lens {
	c.Forward = c.Forward.UnitOr(geom.Vec{Z: -1})
	c.Up = c.Up.UnitOr(geom.Vec{Y: 1})
	l := lens{Camera: c, size: size, ortho: c.FOV <= 0}
	l.cx, l.cy = float64(size.X)/2, float64(size.Y)/2

	shorter := float64(min(size.X, size.Y))
	if l.ortho {
		l.zoom = shorter / max(c.Span, 1e-3)
	} else {
		l.zoom = shorter / 2 / math.Tan(mgl64.DegToRad(min(c.FOV, 170))/2)
	}
	l.perPixel = 1 / l.zoom
	l.point = shorter / 400
	l.lineReach = float32(0.5 + 0.6*math.Sqrt(max(1, l.point)))
	l.sunTexel = l.finestTexel()
	l.shadowStretch = shortStretch << int(geom.Clamp(math.Log2(l.point/1.3), 0, 2))

	right := c.Forward.Cross(c.Up).UnitOr(c.Forward.Perpendicular())
	up := right.Cross(c.Forward)
	if l.ortho && c.Margin > 0 {
		aside := c.Subject.Sub(c.At).Dot(right)
		room := max(l.cx/l.zoom-c.Margin, 0)
		l.At = c.At.AddScaled(right, aside-geom.Clamp(aside, -room, room))
	}
	l.view = mgl64.Mat3FromRows(right.Vec3(), up.Vec3(), c.Forward.Vec3())
	l.viewInverse = l.view.Transpose()
	l.toPixels = l.projection().Mul4(mgl64.LookAtV(mgl64.Vec3{}, c.Forward.Vec3(), up.Vec3()))
	l.skyUp = l.inView(c.Up)
	l.setPlanes(right, up)
	l.hazy = l.hazePlane()
	return l
}

// projection returns the matrix from OpenGL's eye space to pixels and depth.
func (l *lens) projection() mgl64.Mat4 {
	halfWidth, halfHeight := l.cx/l.zoom, l.cy/l.zoom
	if l.ortho {
		const halfDepth = float64(orthoDepth) / depthRange
		box := mgl64.Ortho(-halfWidth, halfWidth, -halfHeight, halfHeight, -orthoDepth, orthoDepth)
		return l.viewport(0.5+halfDepth, 0.5-halfDepth).Mul4(box)
	}
	frustum := mgl64.Perspective(2*math.Atan(halfHeight), halfWidth/halfHeight, nearPlane, farPlane)
	return l.viewport(nearDepth, nearDepth*nearPlane/farPlane).Mul4(frustum)
}

// viewport maps clip space onto the picture, with Y down, and its near and far planes to two depths.
func (l *lens) viewport(near, far float64) mgl64.Mat4 {
	return mgl64.Translate3D(l.cx, l.cy, (far+near)/2).Mul4(mgl64.Scale3D(l.cx, -l.cy, (far-near)/2))
}

// setPlanes works out the planes that bound what the lens sees.
func (l *lens) setPlanes(right, up geom.Vec) {
	side := func(inward geom.Vec, pixels float64) plane {
		if l.ortho {
			return plane{inward, pixels / l.zoom}
		}
		return plane{normal: inward.AddScaled(l.Forward, pixels/l.zoom).Unit()}
	}
	l.sides = [...]plane{side(right, l.cx), side(right.Neg(), l.cx), side(up, l.cy), side(up.Neg(), l.cy)}

	var near, far float64 = nearPlane, farPlane
	if l.ortho {
		near, far = -orthoDepth, orthoDepth
	}
	l.cutOffset = dot(l.Cut, l.CutAt.Sub(l.At))
	l.clips = [...]plane{{l.Forward, -near}, {l.Forward.Neg(), far}, {l.Cut.Neg(), l.cutOffset}}
}

// Project returns where a point falls in a picture of some size, and whether it is in front of the camera.
func (c Camera) Project(point geom.Vec, size image.Point) (x, y float64, ahead bool) {
	l := newLens(c, size)
	offset := point.Sub(l.At)
	pixel := l.project(offset)
	return pixel.x, pixel.y, l.clips[0].distance(offset) > 0
}

// planes returns the near and far planes, and the cut if it applies.
func (l *lens) planes(cut bool) []plane {
	if cut && l.Cut != (geom.Vec{}) {
		return l.clips[:]
	}
	return l.clips[:2]
}

// planesNear is like planes, but returns none if a ball is clear of them all, so that what is in it needs no clipping.
func (l *lens) planesNear(center geom.Vec, radius float64, cut bool) []plane {
	for _, p := range l.planes(cut) {
		if p.distance(center) < radius {
			return l.planes(cut)
		}
	}
	return nil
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
func (l *lens) project(v geom.Vec) corner {
	m := &l.toPixels
	row := func(i int) float64 { return m[i]*v.X + m[4+i]*v.Y + m[8+i]*v.Z + m[12+i] } // see transform
	perW := 1 / row(3)
	return corner{row(0) * perW, row(1) * perW, row(2) * perW}
}

// distanceAt undoes project's depth.
func (l *lens) distanceAt(depth float64) float64 {
	if l.ortho {
		return (0.5 - depth) * depthRange
	}
	return nearDepth * nearPlane / depth
}

// depthAt undoes distanceAt.
func (l *lens) depthAt(distance float64) float64 {
	if l.ortho {
		return 0.5 - distance/depthRange
	}
	return nearDepth * nearPlane / distance
}

// inView returns a position or a direction in view space.
func (l *lens) inView(v geom.Vec) geom.Vec { return transform(&l.view, v) }

// seenAt undoes project, as far as view space.
func (l *lens) seenAt(x, y, depth float64) geom.Vec {
	distance := l.distanceAt(depth)
	perPixel := l.pixelAt(distance)
	return geom.Vec{X: (x - l.cx) * perPixel, Y: (l.cy - y) * perPixel, Z: distance}
}

// unproject undoes project.
func (l *lens) unproject(x, y, depth float64) geom.Vec {
	return transform(&l.viewInverse, l.seenAt(x, y, depth))
}

// boundsOf returns the pixels that hold all that is within some radius of a line.
func (l *lens) boundsOf(from, to geom.Vec, radius float64) image.Rectangle {
	var bounds image.Rectangle
	for _, end := range [...]geom.Vec{l.inView(from), l.inView(to)} {
		if !l.ortho && end.Z-radius < nearPlane {
			return image.Rectangle{Max: l.size}
		}
		for _, distance := range [...]float64{end.Z - radius, end.Z + radius} {
			zoom := 1 / l.pixelAt(distance)
			bounds = bounds.Union(l.pixelsAround(corner{x: l.cx + end.X*zoom, y: l.cy - end.Y*zoom}, radius*zoom))
		}
	}
	return bounds
}

// pixelsAround returns the pixels within some reach of a place. One outside the picture is brought to just beyond its edge.
func (l *lens) pixelsAround(c corner, reach float64) image.Rectangle {
	return image.Rectangle{
		Min: image.Pt(ceilWithin(c.x-reach-1, -2, l.size.X), ceilWithin(c.y-reach-1, -2, l.size.Y)),
		Max: image.Pt(ceilWithin(c.x+reach, -1, l.size.X+1), ceilWithin(c.y+reach, -1, l.size.Y+1)),
	}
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
