package overlay

import (
	"image/color"
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/render"
)

var (
	walkColor   = color.NRGBA{0x0b, 0x5f, 0x86, 0x90}
	crouchColor = color.NRGBA{0xff, 0xdc, 0x4a, 0xe0}
	leapColor   = color.NRGBA{0xf0, 0x74, 0x00, 0xf0}
)

// graph draws the links round the companion, fading with distance. A side view shows only those in its plane.
func (p *Painter) graph() {
	const (
		reach     = 8.0 // m
		planeHalf = 0.3 // m either side of the companion
	)
	center := p.pose.Feet
	if companion := p.pane.Stage.Other(frame.Companion); companion != nil {
		center = companion.Pose.Feet
	}
	fromSide := isSideView(&p.Camera)
	lift := p.pose.Up.Scale(0.04) // clear of the floor
	p.leaps = p.leaps[:0]
	for _, e := range p.pane.Detail.Graph {
		from, to := e.From.Add(lift), e.To.Add(lift)
		middle := from.Lerp(to, 0.5)
		strength := geom.Clamp((reach-middle.Dist(center))/3, 0, 1)
		if fromSide {
			offPlane := max(math.Abs(from.Sub(center).Dot(p.Camera.Cut)), math.Abs(to.Sub(center).Dot(p.Camera.Cut)))
			if offPlane > planeHalf {
				continue
			}
			strength = 1
		}
		style := render.Stroke{Points: 0.9, Color: withAlpha(walkColor, strength), Occluded: true, Behind: true}
		if fromSide { // where the floor's links are a single line
			style.Points = 2.5
		}
		switch {
		case strength == 0:
		case e.Low:
			style.Color = withAlpha(crouchColor, strength)
			p.lines(style, from, to)
		case e.Way == nav.Walk:
			p.lines(style, from, to)
		case p.isFirstLeapNear(middle):
			style.Points = 1.6
			style.Color = withAlpha(leapColor, strength)
			p.bow(style, from, to, p.pose.Up)
			style.Points = 4
			p.dot(style, to)
		}
	}
}

// isFirstLeapNear keeps one leap of each bundle, since every cell along a ledge has several.
func (p *Painter) isFirstLeapNear(middle geom.Vec) bool {
	const apart = 1.4 // m
	for _, drawn := range p.leaps {
		if drawn.Dist(middle) < apart {
			return false
		}
	}
	p.leaps = append(p.leaps, middle)
	return true
}
