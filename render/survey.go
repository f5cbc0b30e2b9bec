package render

import (
	"image/color"
	"math"
	"sync"
	"sync/atomic"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// Survey colours surfaces by whether a character could walk on them. The zero value is off.
type Survey struct {
	Up                   geom.Vec
	MaxSlope             float64 // degrees; the limit itself is walkable
	Height, CrouchHeight float64 // m of headroom that standing and crouching need
}

// Footing is what a [Survey] finds at a point.
type Footing uint8

// The kinds of footing.
const (
	Walkable Footing = iota
	CrouchOnly
	TooLow
	TooSteep
	noFloor // a wall or a ceiling
)

// Color returns the colour that a survey gives the footing. They differ in
// lightness as well as in hue, for eyes that confuse red and green.
func (f Footing) Color() color.RGBA {
	return [...]color.RGBA{
		Walkable:   {0x7f, 0xd6, 0xa4, 0xff},
		CrouchOnly: {0xff, 0xdc, 0x4a, 0xff},
		TooLow:     {0x8a, 0x5c, 0xe0, 0xff},
		TooSteep:   {0xe8, 0x50, 0x3c, 0xff},
		noFloor:    {0xdc, 0xde, 0xe2, 0xff},
	}[min(f, noFloor)]
}

const (
	// slopeSlack is the controller's own, so that the two agree about a slope at the limit.
	slopeSlack = 1e-4
	// sheer is the cosine of the slope, 89°, past which a surface is a wall and not a slope that is too steep.
	sheer = 0.0175
	// clearance is how far over a drawn surface the search for a ceiling starts, since a curve's facets lie inside the true curve.
	clearance = 0.02 // m
	// smallTriangle is the area, in pixels, under which one ray answers for a whole triangle.
	smallTriangle = 24
)

// A surveyor is a Survey of one picture's world.
type surveyor struct {
	Survey
	cosSlope float64
	world    *collision.World
	time     float64
}

func newSurveyor(scene *Scene) surveyor {
	s := scene.Survey
	s.Up = s.Up.Unit()
	if scene.World == nil || s.Up == (geom.Vec{}) {
		return surveyor{}
	}
	return surveyor{s, math.Cos(s.MaxSlope*geom.Radians) - slopeSlack, scene.World.Solids(), scene.Time}
}

var queries = sync.Pool{New: func() any { return new(collision.Query) }}

// footingAt judges a point of a triangle, which is given relative to the camera and may lie some way off the true surface.
func (r *Renderer) footingAt(id int, p geom.Vec, deviation float64) Footing {
	s := &r.survey
	t := &r.list.triangles[id]
	shading := &r.list.solids[id]
	switch rise := dot(shading.normal, s.Up); {
	case rise < min(sheer, s.cosSlope):
		return noFloor
	case rise < s.cosSlope:
		return TooSteep
	}
	o := &t.outline
	if math.Abs((o.x[1]-o.x[0])*(o.y[2]-o.y[0])-(o.x[2]-o.x[0])*(o.y[1]-o.y[0])) > 2*smallTriangle {
		return s.headroom(r.lens.At.Add(p), deviation)
	}
	// The middle gives the same answer whichever worker asks first.
	if atomic.LoadUint32(&shading.footing) == 0 {
		x, y := (o.x[0]+o.x[1]+o.x[2])/3, (o.y[0]+o.y[1]+o.y[2])/3
		middle := r.lens.unproject(x, y, t.depth.at(x, y))
		atomic.StoreUint32(&shading.footing, 1+uint32(s.headroom(r.lens.At.Add(middle), r.list.surfaces[t.surface].deviation)))
	}
	return Footing(atomic.LoadUint32(&shading.footing) - 1)
}

// headroom looks up from a floor that may be drawn some way off its true place.
func (s *surveyor) headroom(at geom.Vec, deviation float64) Footing {
	start := clearance + deviation/max(s.cosSlope, 0.3)
	if start >= s.Height {
		return Walkable
	}
	from, to := at.AddScaled(s.Up, start), at.AddScaled(s.Up, s.Height)
	q := queries.Get().(*collision.Query)
	defer queries.Put(q)
	q.Begin(s.world, s.time)
	q.Expect(geom.Span(from, to).Grow(0.001)) // or it would gather every solid nearby, as it does for a character
	hit, blocked := q.Ray(from, to.Sub(from), nil)
	switch {
	case !blocked:
		return Walkable
	case dot(hit.Point.Sub(at), s.Up) > s.CrouchHeight:
		return CrouchOnly
	}
	return TooLow
}
