package overlay

import (
	"image/color"

	"example.com/footfall/geom"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/render"
)

// LoadedColor marks a sublevel that is loaded, here and in the panel that lists them.
var LoadedColor = color.NRGBA{0xd4, 0xff, 0x7a, 0xff}

var (
	unloadedColor = color.NRGBA{0x2c, 0x38, 0x50, 0xc0}
	pathColor     = color.NRGBA{0x7a, 0x3d, 0xe8, 0xff}
	sampleColor   = color.NRGBA{0x1d, 0x27, 0x3a, 0xff}
	danglingColor = color.NRGBA{0xe5, 0x34, 0x3d, 0xff}
)

func (p *Painter) streaming() {
	on := &p.settings.Overlay
	if on.Graph {
		p.graph()
	}
	if on.Sublevels {
		p.sublevels()
	}
	if on.Path {
		p.companionPath()
	}
	if on.Samples {
		p.samples()
	}
}

// sublevels outlines each one: as a box if it is loaded, and as a dashed footprint if not.
func (p *Painter) sublevels() {
	for i := range p.World.Level().Sublevels {
		b := p.World.SublevelBounds(i).Grow(0.08)
		if p.World.Layout().Generation(i) != 0 {
			p.box(geom.Transform{At: b.Center()}, b.Size(), LoadedColor)
			continue
		}
		corners := [...]geom.Vec{b.Min, geom.V(b.Max.X, b.Min.Y, b.Min.Z), geom.V(b.Max.X, b.Min.Y, b.Max.Z), geom.V(b.Min.X, b.Min.Y, b.Max.Z)}
		for j, corner := range corners {
			p.dashes(render.Stroke{Points: 1.4, Color: unloadedColor, Behind: true}, p.withinCut(corner), p.withinCut(corners[(j+1)%len(corners)]))
		}
	}
}

func (p *Painter) companionPath() {
	companion := p.pane.Stage.Other(frame.Companion)
	if companion == nil {
		return
	}
	path := p.pane.Frame().Report.Path()
	style := render.Stroke{Points: 2.4, Color: pathColor, Behind: true}
	from := companion.Pose.Feet
	for _, w := range path {
		if w.Leap {
			p.bow(style, from, w.At, companion.Pose.Up)
		} else {
			p.lines(style, from, w.At)
		}
		from = w.At
	}
	if len(path) > 0 {
		p.dot(render.Stroke{Points: 8, Color: pathColor, Behind: true}, from)
	}
	for _, at := range p.pane.Detail.Trail {
		p.dot(render.Stroke{Points: 4, Color: pathColor, Behind: true}, at)
	}
}

// samples draws each where the stuck detector takes it to be, tied to the middle of what it takes for its base.
func (p *Painter) samples() {
	for _, sample := range p.pane.Frame().Report.Samples() {
		ink := sampleColor
		if sample.Dangles {
			ink = danglingColor
			p.dashes(render.Stroke{Points: 1, Color: ink}, sample.Taken, sample.At)
		}
		if sample.Based {
			p.lines(render.Stroke{Points: 1.1, Color: ink, Behind: true}, sample.At, sample.Base)
			p.dot(render.Stroke{Points: 9, Color: ink, Outline: true, Behind: true}, sample.Base)
		}
		p.dot(render.Stroke{Points: 8.5, Color: color.NRGBA{0xff, 0xff, 0xff, 0xff}}, sample.At)
		p.dot(render.Stroke{Points: 6, Color: ink}, sample.At)
	}
}
