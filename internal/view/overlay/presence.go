package overlay

import (
	"image/color"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/internal/view/figure"
	"example.com/footfall/render"
)

var contourColor = color.NRGBA{0x10, 0x14, 0x26, 0xff}

// contour draws a dark line round a mannequin that a wide side view leaves small, so that it stands out from any sky.
func (p *Painter) contour(skeleton *anim.Skeleton) {
	const closest = 2.8 // the span, in heights of the body, from which the line fades in
	strength := geom.Clamp(4*(p.Camera.Span/p.settings.Body.Height-closest), 0, 1)
	if p.settings.Camera.View == config.Side && strength > 0 && p.World.Level().Sky != engine.Space {
		p.Strokes = figure.Contour(p.Strokes, skeleton, withAlpha(contourColor, 0.9*strength))
	}
}

// ground shows where a character is over its ground: by a shadow, and from above by a marker too.
func (p *Painter) ground(pose *engine.Pose, paint color.RGBA) {
	from := pose.Feet.AddScaled(pose.Up, 1.5*pose.Radius)
	down := pose.Up.Neg()
	depth := p.depthBelow(from, down, pose.Time)
	height := max(0, depth-1.5*pose.Radius)
	// The shadow falls straight down, so that it shows where a jump will land.
	p.Shadows = append(p.Shadows, render.Shadow{
		At:       from,
		Down:     down,
		Depth:    depth + 1.6*pose.Radius,
		Radius:   pose.Radius * (1.7 + 0.12*min(height, 6)),
		Darkness: 0.5 / (1 + 0.15*height),
	})
	if p.Camera.Overhead {
		p.marker(pose, color.NRGBA(paint), height)
	}
}

// marker gives a character that is seen from above a disc, a pointer for its facing, and a ring that widens with its height.
func (p *Painter) marker(pose *engine.Pose, paint color.NRGBA, height float64) {
	radius := max(1.5*pose.Radius, 0.032*p.Camera.Span)
	if height > 0.1 {
		ring := render.Stroke{Metres: 2 * radius * (1 + 0.7*min(height, 4)), Color: color.NRGBA{0xff, 0xff, 0xff, 0xf0}, Outline: true, Behind: true}
		rim := ring // which shows on a white floor
		rim.Points = 2
		rim.Color = withAlpha(contourColor, 0.5)
		p.dot(rim, pose.Feet)
		p.dot(ring, pose.Feet)
	}
	side := pose.Facing.Cross(pose.Up).Scale(0.5 * radius)
	base := pose.Feet.AddScaled(pose.Facing, 1.3*radius)
	tip := pose.Feet.AddScaled(pose.Facing, 1.85*radius)
	for _, style := range [...]render.Stroke{{Points: 6, Color: contourColor}, {Points: 3.2, Color: paint}} {
		p.lines(style, base.Add(side), tip, base.Sub(side), tip)
	}
	p.dot(render.Stroke{Metres: 2 * radius, Color: withAlpha(contourColor, 0.7), Behind: true}, pose.Feet)
	p.dot(render.Stroke{Metres: 2 * radius, Color: paint, Outline: true, Behind: true}, pose.Feet)
}

// depthBelow returns how far down the ground is, or 0 if there is none in reach.
func (p *Painter) depthBelow(from, down geom.Vec, time float64) float64 {
	p.query.Begin(p.World.Solids(), time)
	for _, reach := range [...]float64{2, 30} { // m: the short ray is cheaper, and mostly enough
		if hit, ok := p.query.Ray(from, down.Scale(reach), nil); ok {
			return reach * hit.Fraction
		}
	}
	return 0
}
