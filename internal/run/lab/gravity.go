package lab

import (
	"image/color"
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/render"
)

// ProbeColors gives each probe its colour, in the overlay and in its legend.
var ProbeColors = []struct {
	Probe gravity.Source
	Color color.NRGBA
}{
	{gravity.Feet, color.NRGBA{0xff, 0xc4, 0x1f, 0xff}},
	{gravity.Head, color.NRGBA{0xe2, 0x4a, 0xd8, 0xff}},
	{gravity.Movement, color.NRGBA{0x12, 0xb8, 0xc9, 0xff}},
	{gravity.Wall, color.NRGBA{0xf2, 0x6b, 0x1d, 0xff}},
	{gravity.Ledge, color.NRGBA{0x4c, 0xb8, 0x2e, 0xff}},
}

// GravityColor is that of the arrow for the chosen direction.
var GravityColor = color.NRGBA{0xe5, 0x34, 0x3d, 0xff}

// A sketch adds marks to a scene, facing its camera.
type sketch struct{ *render.Scene }

// towardCamera returns the direction from a point to the camera.
func (s sketch) towardCamera(from geom.Vec) geom.Vec {
	if s.Camera.FOV > 0 {
		return s.Camera.At.Sub(from).Unit()
	}
	return s.Camera.Forward.Neg()
}

// lines adds strokes like one, as a single shape, between each pair of points.
func (s sketch) lines(like render.Stroke, points ...geom.Vec) {
	for i := 0; i+1 < len(points); i += 2 {
		like.From, like.To, like.Joined = points[i], points[i+1], i > 0
		s.Strokes = append(s.Strokes, like)
	}
}

func (s sketch) arrow(like render.Stroke, from, to geom.Vec, head float64) {
	back := from.Sub(to).Unit().Scale(head)
	side := back.Cross(s.towardCamera(to)).UnitOr(back.Perpendicular()).Scale(0.65 * head)
	s.lines(like, from, to, to, to.Add(back).Add(side), to, to.Add(back).Sub(side))
}

// longestCast is as much of a cast as is drawn.
const longestCast = 6 // m

// cast draws a hit as a solid line to a ball and a dot, and a miss as dashes to a cross.
func (s sketch) cast(c gravity.Cast) {
	like := render.Stroke{Points: 2.2}
	for _, p := range ProbeColors {
		if p.Probe == c.By {
			like.Color = p.Color
		}
	}
	if c.Hit {
		s.lines(like, c.From, c.To)
		s.lines(render.Stroke{Metres: 2 * c.Radius, Color: like.Color, Outline: true}, c.To, c.To)
		s.lines(render.Stroke{Points: 8, Color: like.Color}, c.Point, c.Point)
		return
	}
	path := c.To.Sub(c.From)
	path = path.AddScaled(path.Unit(), c.Radius).Limit(longestCast)
	for at, length := 0.0, path.Len(); at < length; at += 0.12 {
		s.lines(like, c.From.AddScaled(path, at/length), c.From.AddScaled(path, min(at+0.055, length)/length))
	}
	end := c.From.Add(path)
	across := s.towardCamera(end).Cross(s.Camera.Up).Unit().Scale(0.05)
	along := s.towardCamera(end).Cross(across)
	s.lines(like, end.Add(across).Add(along), end.Sub(across).Sub(along), end.Add(across).Sub(along), end.Sub(across).Add(along))
}

func (p *Pane) drawProbes(s sketch) {
	// The arrow stands beside the body, or it would cover the feet's casts.
	pose, capsule := &p.Pose, p.Pose.Capsule()
	beside := s.towardCamera(pose.Feet).Cross(pose.Up).UnitOr(pose.Forward)
	middle := capsule.A.Lerp(capsule.B, 0.6).AddScaled(beside, 2.6*pose.Radius)
	half := pose.GravityUp.Scale(0.28 * pose.Height)
	s.arrow(render.Stroke{Points: 6, Color: GravityColor}, middle.Add(half), middle.Sub(half), 0.2)
	for _, c := range p.Player.Last.Casts {
		s.cast(c)
	}
}

var (
	fieldColor = color.NRGBA{0x23, 0x3b, 0x6b, 0xa0}
	zoneColor  = color.NRGBA{0x8a, 0x4f, 0xe0, 0xc0}
)

// drawFields draws arrows on a grid that is fixed in the world, in the plane that
// the character moves in, and outlines zones and uniform fields.
func (p *Pane) drawFields(s sketch) {
	const reach = 11 // arrows each way
	fields, capsule := &p.World.Level().Gravity, p.Pose.Capsule()
	center, spacing := capsule.A.Lerp(capsule.B, 0.5), max(1, math.Round(p.Settings().Camera.Span/11))
	normal := s.Camera.Cut
	if normal == (geom.Vec{}) {
		normal = p.Pose.Forward.Cross(p.Pose.Up)
	}
	across, along := gridAxes(normal)
	origin := center.AddScaled(across, -math.Mod(center.Dot(across), spacing)).AddScaled(along, -math.Mod(center.Dot(along), spacing))
	for i := range (2*reach + 1) * (2*reach + 1) {
		at := origin.AddScaled(across, spacing*float64(i%(2*reach+1)-reach)).AddScaled(along, spacing*float64(i/(2*reach+1)-reach))
		pull, _ := fields.At(at, &p.Settings().Gravity)
		like := render.Stroke{Points: 1.4, Color: fieldColor, Occluded: true, Behind: true}
		like.Color.A = uint8(float64(like.Color.A) * geom.Clamp((reach-1-at.Dist(center)/spacing)/3, 0, 1))
		if pull.Direction != (geom.Vec{}) && like.Color.A > 0 {
			half := pull.Direction.Scale(0.22 * spacing)
			s.arrow(like, at.Sub(half), at.Add(half), 0.14*spacing)
		}
	}
	for _, z := range fields.Zones {
		s.box(z.Place, z.Size, zoneColor)
	}
	for _, f := range fields.Fields {
		if f.Shape == gravity.Uniform {
			s.box(f.Place, f.Size, fieldColor)
		}
	}
}

func (s sketch) box(place geom.Transform, size geom.Vec, c color.NRGBA) {
	corner := func(bits int) geom.Vec {
		return place.ToWorld(geom.V(size.X*(float64(bits&1)-0.5), size.Y*(float64(bits>>1&1)-0.5), size.Z*(float64(bits>>2)-0.5)))
	}
	for i := range 24 { // from each corner along each axis, of which half are edges
		if from, axis := i/3, 1<<(i%3); from&axis == 0 {
			s.lines(render.Stroke{Points: 1.6, Color: c, Behind: true}, corner(from), corner(from|axis))
		}
	}
}

// gridAxes returns the two world axes that lie nearest a plane.
func gridAxes(normal geom.Vec) (across, along geom.Vec) {
	x, y, z := math.Abs(normal.X), math.Abs(normal.Y), math.Abs(normal.Z)
	switch max(x, y, z) {
	case z:
		return geom.Vec{X: 1}, geom.Vec{Y: 1}
	case y:
		return geom.Vec{X: 1}, geom.Vec{Z: 1}
	}
	return geom.Vec{Y: 1}, geom.Vec{Z: 1}
}
