package lab

import (
	"image/color"

	"example.com/footfall/geom"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/render"
)

// An arc is a pane's outcomes, and the settings that they were measured under.
type arc struct {
	outcome.Measurement
	under config.Settings
}

// Outcomes returns what the pane's settings add up to. It measures only when they have changed.
func (p *Pane) Outcomes() *outcome.Measurement {
	now, then := p.Settings(), &p.arc.under
	if now.Settings != then.Settings || now.Faults != then.Faults || now.Tick != then.Tick || now.Frame != then.Frame {
		p.arc = arc{outcome.Measure(*now), *now}
	}
	return &p.arc.Measurement
}

// ArcShown reports whether the pane draws a jump's arc.
func (p *Pane) ArcShown() bool {
	return p.Settings().Overlay.Arc && p.Pose.Grounded && len(p.Outcomes().Arc) > 0
}

// OnArc returns a point of a jump that starts where the character stands.
func (p *Pane) OnArc(at outcome.Point) geom.Vec {
	return p.Pose.Feet.AddScaled(p.Pose.Facing, at.Distance).AddScaled(p.Pose.Up, at.Height)
}

// ArcColor is that of the arc and its handles.
var ArcColor = color.NRGBA{0x6a, 0x3d, 0xe8, 0xff}

func (p *Pane) drawArc(s sketch) {
	points := p.Outcomes().Arc
	for i := 1; i < len(points); i++ {
		s.lines(render.Stroke{Points: 2, Color: ArcColor, Behind: true}, p.OnArc(points[i-1]), p.OnArc(points[i]))
	}
}
