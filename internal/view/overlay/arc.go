package overlay

import (
	"image/color"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/render"
)

// ArcColor is that of the jump's arc and its handles.
var ArcColor = color.NRGBA{0x6a, 0x3d, 0xe8, 0xff}

// ArcShown reports whether a pane draws a jump's arc.
func ArcShown(p *pane.Pane) bool {
	return p.Settings().Overlay.Arc && p.Stage.Player.Pose.Grounded && len(p.Outcomes().Arc) > 0
}

// OnArc returns a point of a jump that starts where a character stands.
func OnArc(pose *engine.Pose, at outcome.Point) geom.Vec {
	return pose.Feet.AddScaled(pose.Facing, at.Distance).AddScaled(pose.Up, at.Height)
}

func (p *Painter) jumpArc() {
	points := p.pane.Outcomes().Arc
	for i := 1; i < len(points); i++ {
		p.lines(render.Stroke{Points: 2, Color: ArcColor, Behind: true}, OnArc(p.pose, points[i-1]), OnArc(p.pose, points[i]))
	}
}
