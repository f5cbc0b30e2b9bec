package overlay

import (
	"image/color"
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/render"
)

var (
	deadZoneColor = color.NRGBA{0x0b, 0x8f, 0x9e, 0xff}
	leadColor     = color.NRGBA{0xe8, 0x7a, 0x0c, 0xff}
	pivotColor    = color.NRGBA{0x1d, 0x27, 0x3a, 0xff}
	boundsColor   = color.NRGBA{0xe5, 0x34, 0x3d, 0xff}
)

// cameraRig draws each step from the eye to the pivot: the lead, the dead zone, and then the damping and the offsets.
func (p *Painter) cameraRig() {
	set, rig := &p.settings.Camera, &p.pane.Stage.Rig
	if set.View == config.First { // which has none of them
		return
	}
	size := 0.03 * set.Span
	if set.View == config.Third {
		size = 0.025 * set.Distance
	}
	p.cameraBounds()
	p.deadZone()

	eye := p.pose.Feet.AddScaled(p.pose.Up, p.pose.EyeHeight)
	if eye.Dist(rig.Target) > size {
		p.arrow(render.Stroke{Points: 2, Color: leadColor}, eye, rig.Target, size)
	}
	right := p.Camera.Forward.Cross(p.Camera.Up).Unit()
	aimedAt := rig.Pivot
	if set.View == config.Third {
		aimedAt = aimedAt.AddScaled(right, set.Shoulder)
	}
	across := right.Scale(size)
	along := across.Cross(p.Camera.Forward)
	p.lines(render.Stroke{Points: 1.2, Color: pivotColor}, rig.Anchor, rig.Pivot, rig.Pivot, aimedAt)
	p.lines(render.Stroke{Points: 2, Color: pivotColor}, aimedAt.Sub(across), aimedAt.Add(across), aimedAt.Sub(along), aimedAt.Add(along))
	p.dot(render.Stroke{Points: 6, Color: deadZoneColor}, rig.Anchor)
}

// deadZone draws the box as the face that the view looks at, which reads better than all twelve edges.
func (p *Painter) deadZone() {
	set, rig := &p.settings.Camera, &p.pane.Stage.Rig
	forward, right, up := rig.DeadZoneAxes(set)
	style := render.Stroke{Points: 1.8, Color: deadZoneColor}
	depth := forward.Scale(set.DeadWidth / 2)
	width := right.Scale(set.DeadWidth / 2)
	height := up.Scale(set.DeadHeight / 2)
	switch set.View {
	case config.Side:
		p.rectangle(style, rig.Anchor, depth, height)
	case config.Top:
		p.rectangle(style, rig.Anchor, depth, width)
	default:
		p.rectangle(style, rig.Anchor, depth, width)
		p.rectangle(style, rig.Anchor, width, height)
	}
}

// cameraBounds draws a cross of dashes on the plane of each bound that is near, centred on the pivot.
func (p *Painter) cameraBounds() {
	set := &p.settings.Camera
	pivot, box := p.pane.Stage.Rig.Pivot, set.Box()
	reach := 2 * max(set.Span, set.Distance)
	axes := [...]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}}
	for i, axis := range axes {
		for _, corner := range [...]geom.Vec{box.Min, box.Max} {
			gap := corner.Sub(pivot).Dot(axis)
			if math.Abs(gap) > reach {
				continue
			}
			for j, other := range axes {
				if j == i || p.Camera.FOV == 0 && math.Abs(other.Dot(p.Camera.Forward)) > 0.8 { // seen end on
					continue
				}
				// The dashes start from a whole metre, so that they do not slide with the camera.
				middle := pivot.AddScaled(axis, gap).AddScaled(other, -math.Mod(pivot.Dot(other), 1))
				half := other.Scale(math.Ceil(reach))
				p.dashes(render.Stroke{Points: 1.6, Color: boundsColor, Occluded: set.View == config.Third}, middle.Sub(half), middle.Add(half))
			}
		}
	}
}

// rectangle draws one from its middle, and half of each side.
func (s sketch) rectangle(style render.Stroke, middle, u, v geom.Vec) {
	a, b := middle.Sub(u).Sub(v), middle.Add(u).Sub(v)
	c, d := middle.Add(u).Add(v), middle.Sub(u).Add(v)
	s.lines(style, a, b, b, c, c, d, d, a)
}
