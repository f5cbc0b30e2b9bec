package overlay

import (
	"image/color"

	"example.com/footfall/geom"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/view/figure"
	"example.com/footfall/render"
)

var (
	capsuleColor   = color.NRGBA{0x1d, 0x27, 0x3a, 0xd0}
	contactColor   = color.NRGBA{0xe5, 0x34, 0x3d, 0xff}
	simulatedColor = color.NRGBA{0xf0, 0x82, 0x0a, 0xff}
)

func (p *Painter) capsule(insideHead bool) {
	if !insideHead {
		p.capsuleOutline(p.pose.Capsule(), capsuleColor)
	}
	for _, c := range p.pane.Detail.Contacts {
		p.Strokes = append(p.Strokes,
			render.Stroke{From: c.Point, To: c.Point.AddScaled(c.Normal, 0.3), Points: 2, Color: contactColor},
			render.Stroke{From: c.Point, To: c.Point, Points: 7, Color: contactColor, Joined: true})
	}
}

// simulatedPose outlines the body where the latest tick has it.
func (p *Painter) simulatedPose() {
	feet := p.pane.Frame().Player.Simulated.Feet
	p.Strokes = figure.Silhouette(p.Strokes, p.skeleton, feet.Sub(p.pose.Feet), simulatedColor)
	p.dot(render.Stroke{Points: 7, Color: simulatedColor}, feet)
}

// onionSkins outlines the body in the last few frames, fainter with age.
func (p *Painter) onionSkins(ink color.NRGBA) {
	skins := p.pane.Stage.Onion
	skins = skins[:len(skins)-1] // the last is this frame's
	for i := range skins {
		ink.A = uint8(150 - 20*(len(skins)-i))
		p.Strokes = figure.Silhouette(p.Strokes, &skins[i], geom.Vec{}, ink)
	}
}

// dots marks each frame. Frames that showed the same place stack up, so a judder
// of two frames, then three, can be counted.
func (p *Painter) dots(ink color.NRGBA) {
	const (
		lifetime = 1.2 // s
		tallest  = 6
	)
	frames := sinceTeleport(p.pane.Meters.Paths.Frames)
	spacing := 0.015 * p.settings.Camera.Span
	stack := 0
	for i, f := range frames {
		stack++
		if i == 0 || f.Feet.Dist(frames[i-1].Feet) > 1e-9 {
			stack = 0
		}
		if age := (p.pane.Frame().Time - f.Time) / lifetime; age < 1 && stack < tallest {
			ink.A = uint8(255 * min(1, 3*(1-age)))
			at := f.Feet.AddScaled(p.pose.Up, (0.4+float64(stack))*spacing)
			p.dot(render.Stroke{Points: 4.2, Color: ink, Occluded: true, Behind: true}, at)
		}
	}
}

// sinceTeleport returns the frames from the latest teleport on.
func sinceTeleport(frames []meter.Frame) []meter.Frame {
	for i := len(frames) - 1; i > 0; i-- {
		if frames[i].Cuts != frames[i-1].Cuts {
			return frames[i:]
		}
	}
	return frames
}
