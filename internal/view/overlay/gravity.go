package overlay

import (
	"image/color"
	"math"

	"example.com/footfall/engine"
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

var (
	fieldColor      = color.NRGBA{0x23, 0x3b, 0x6b, 0xa0}
	spaceFieldColor = color.NRGBA{0x8f, 0xdc, 0xff, 0xd0}
	zoneColor       = color.NRGBA{0x8a, 0x4f, 0xe0, 0xc0}
)

func (p *Painter) probes() {
	// The arrow stands beside the body, or it would cover the feet's casts.
	pose, capsule := p.pose, p.pose.Capsule()
	beside := p.towardCamera(pose.Feet).Cross(pose.Up).UnitOr(pose.Forward)
	middle := capsule.A.Lerp(capsule.B, 0.6).AddScaled(beside, 2.6*pose.Radius)
	half := pose.GravityUp.Scale(0.28 * pose.Height)
	p.arrow(render.Stroke{Points: 6, Color: GravityColor}, middle.Add(half), middle.Sub(half), 0.2)
	for _, c := range p.pane.Detail.Casts {
		p.cast(c)
	}
}

// cast draws a hit as a solid line to a ball and a dot, and a miss as dashes to a cross.
func (s sketch) cast(c gravity.Cast) {
	const longestDrawn = 6 // m
	style := render.Stroke{Points: 2.2}
	for _, p := range ProbeColors {
		if p.Probe == c.By {
			style.Color = p.Color
		}
	}
	if c.Hit {
		s.lines(style, c.From, c.To)
		s.dot(render.Stroke{Metres: 2 * c.Radius, Color: style.Color, Outline: true}, c.To)
		s.dot(render.Stroke{Points: 8, Color: style.Color}, c.Point)
		return
	}
	path := c.To.Sub(c.From)
	path = path.AddScaled(path.Unit(), c.Radius).Limit(longestDrawn)
	length := path.Len()
	for at := 0.0; at < length; at += 0.12 {
		s.lines(style, c.From.AddScaled(path, at/length), c.From.AddScaled(path, min(at+0.055, length)/length))
	}
	end := c.From.Add(path)
	across := s.towardCamera(end).Cross(s.Camera.Up).Unit().Scale(0.05)
	along := s.towardCamera(end).Cross(across)
	s.lines(style, end.Add(across).Add(along), end.Sub(across).Sub(along), end.Add(across).Sub(along), end.Sub(across).Add(along))
}

// fields draws gravity's flow, and outlines zones and uniform fields.
func (p *Painter) fields() {
	fields := &p.World.Level().Gravity
	ink := fieldColor
	if sky := p.World.Level().Sky; sky == engine.Space || sky == engine.Dusk {
		ink = spaceFieldColor
	}
	p.flow(fields, ink)
	for _, z := range fields.Zones {
		p.box(z.Place, z.Size, zoneColor)
	}
	for _, f := range fields.Fields {
		if f.Shape == gravity.Uniform {
			p.box(f.Place, f.Size, withAlpha(ink, 0.6))
		}
	}
}

// flow draws motes that drift along gravity, in a plane through the character that faces the camera.
// Each starts over and over from its own place near a grid that is fixed in the world.
func (p *Painter) flow(fields *gravity.Map, ink color.NRGBA) {
	const reach = 12 // motes each way
	capsule := p.pose.Capsule()
	center := capsule.A.Lerp(capsule.B, 0.5)
	spacing := max(1, math.Round(p.settings.Camera.Span/11))
	normal := p.Camera.Cut
	if normal == (geom.Vec{}) {
		normal = p.Camera.Forward
	}
	if !p.Camera.Overhead { // a little behind the plane of play, so that its solids hide them
		center = center.AddScaled(p.Camera.Cut, -0.3)
	}
	across, along := gridAxes(normal)
	x, y := center.Dot(across)/spacing, center.Dot(along)/spacing
	for row := math.Round(y) - reach; row <= y+reach; row++ {
		for column := math.Round(x) - reach; column <= x+reach; column++ {
			strength := geom.Clamp((reach-math.Hypot(column-x, row-y))/4, 0, 1) // it fades toward the rim
			if strength == 0 {
				continue
			}
			// Irrational steps scatter the motes evenly, in place and in time.
			shift := fraction(0.618*column+0.414*row) - 0.5
			age := fraction(0.6*p.Time + 0.755*column + 0.57*row)
			start := center.AddScaled(across, spacing*(column-x+0.5*shift)).AddScaled(along, spacing*(row-y+0.3*shift))
			p.mote(fields, start, age, spacing, withAlpha(ink, strength*min(1, 4*age, 4*(1-age))))
		}
	}
}

func fraction(x float64) float64 { return x - math.Floor(x) }

// mote draws a streak that thickens toward its head, as far along the pull from its start as its age has taken it.
func (p *Painter) mote(fields *gravity.Map, start geom.Vec, age, spacing float64, ink color.NRGBA) {
	pull, _ := fields.At(start, &p.settings.Gravity)
	at := start.AddScaled(pull.Direction, spacing*(age-0.5))
	pull, _ = fields.At(at, &p.settings.Gravity)
	if pull.Direction == (geom.Vec{}) {
		return
	}
	half := pull.Direction.Scale(0.36 * spacing)
	shaft := render.Stroke{From: at.Sub(half), To: at.Add(half), Points: 0.7, Color: ink, Occluded: true, Behind: true}
	neck := shaft
	neck.From = at.AddScaled(half, 0.2)
	neck.Points = 1.8
	neck.Joined = true
	head := neck
	head.From = head.To
	head.Points = 3.6
	p.Strokes = append(p.Strokes, shaft, neck, head)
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
