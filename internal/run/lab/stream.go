package lab

import (
	"image/color"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/run/film"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/render"
)

// The colours of the streaming overlays, for their legend too.
var (
	WalkColor     = color.NRGBA{0x1f, 0x6f, 0x8b, 0x48}
	CrouchColor   = color.NRGBA{0x12, 0x9c, 0x5a, 0xc0}
	LeapColor     = color.NRGBA{0xe8, 0x7a, 0x0c, 0x70}
	PathColor     = color.NRGBA{0x7a, 0x3d, 0xe8, 0xff}
	SampleColor   = color.NRGBA{0x1d, 0x27, 0x3a, 0xff}
	DanglingColor = color.NRGBA{0xe5, 0x34, 0x3d, 0xff}
	LoadedColor   = color.NRGBA{0x12, 0x9c, 0x5a, 0xff}
	UnloadedColor = color.NRGBA{0x59, 0x63, 0x7a, 0xd0}
)

func (p *Pane) drawStreaming(s sketch) {
	overlay := &p.Settings().Overlay
	if overlay.Graph && p.Companion != nil {
		p.drawGraph(s)
	}
	if overlay.Sublevels {
		p.drawSublevels(s)
	}
	if overlay.Path {
		p.drawPath(s)
	}
	if overlay.Samples {
		p.drawSamples(s)
	}
}

func (p *Pane) drawGraph(s sketch) {
	lift := p.Pose.Up.Scale(0.04)
	p.Companion.Edges(p.Pose.Feet, max(14, 1.6*p.Settings().Camera.Span), func(e nav.Edge) {
		like := render.Stroke{Points: 0.8, Color: WalkColor, Occluded: true, Behind: true}
		switch {
		case e.Low:
			like.Color = CrouchColor
		case e.Way != nav.Walk:
			like.Color = LeapColor
			s.arc(like, e.From.Add(lift), e.To.Add(lift), p.Pose.Up)
			return
		}
		s.lines(like, e.From.Add(lift), e.To.Add(lift))
	})
}

// arc bows a line upward, as a leap does.
func (s sketch) arc(like render.Stroke, from, to, up geom.Vec) {
	const parts = 4
	var points [2 * parts]geom.Vec
	for i := range points {
		t := float64((i+1)/2) / parts
		points[i] = from.Lerp(to, t).AddScaled(up, t*(1-t)*min(from.Dist(to), 3))
	}
	s.lines(like, points[:]...)
}

func (s sketch) dashes(like render.Stroke, from, to geom.Vec) {
	count := min(200, 1+from.Dist(to)/0.5)
	for i := 0.0; i < count; i++ {
		s.lines(like, from.Lerp(to, i/count), from.Lerp(to, min(1, (i+0.5)/count)))
	}
}

// drawSublevels outlines each one's footprint: solid if it is loaded, and dashed if not.
func (p *Pane) drawSublevels(s sketch) {
	for i := range p.World.Level().Sublevels {
		b := p.World.SublevelBounds(i).Grow(0.08)
		if p.World.Layout().Generation(i) != 0 {
			s.box(geom.Transform{At: b.Center()}, b.Size(), LoadedColor)
			continue
		}
		corners := [...]geom.Vec{b.Min, geom.V(b.Max.X, b.Min.Y, b.Min.Z), geom.V(b.Max.X, b.Min.Y, b.Max.Z), geom.V(b.Min.X, b.Min.Y, b.Max.Z)}
		for j, corner := range corners {
			s.dashes(render.Stroke{Points: 1.4, Color: UnloadedColor, Behind: true}, corner, corners[(j+1)%len(corners)])
		}
	}
}

func (p *Pane) drawPath(s sketch) {
	i := slices.IndexFunc(p.Others, func(a *pane.Actor) bool { return a.Player == wire.Companion })
	if i < 0 {
		return
	}
	pose, path := &p.Others[i].Pose, p.Report.Path[:min(int(p.Report.PathCount), len(p.Report.Path))]
	from, like := pose.Feet, render.Stroke{Points: 2.4, Color: PathColor, Behind: true}
	for _, w := range path {
		if w.Leap {
			s.arc(like, from, w.At, pose.Up)
		} else {
			s.lines(like, from, w.At)
		}
		from = w.At
	}
	if len(path) > 0 {
		s.lines(render.Stroke{Points: 8, Color: PathColor, Behind: true}, from, from)
	}
	if p.Companion != nil {
		p.Companion.Trail(func(at geom.Vec) { s.lines(render.Stroke{Points: 4, Color: PathColor, Behind: true}, at, at) })
	}
}

// Samples returns the stuck detector's, oldest first.
func (p *Pane) Samples() []film.Sample {
	return p.Report.Samples[:min(int(p.Report.SampleCount), len(p.Report.Samples))]
}

// drawSamples draws each where the detector takes it to be, tied to the middle of what it takes for its base.
func (p *Pane) drawSamples(s sketch) {
	for _, sample := range p.Samples() {
		ink, at := SampleColor, sample.At
		if sample.Dangles {
			ink = DanglingColor
			s.dashes(render.Stroke{Points: 1, Color: ink}, sample.Taken, at)
		}
		if sample.Based {
			s.lines(render.Stroke{Points: 1.1, Color: ink, Behind: true}, at, sample.Base)
			s.lines(render.Stroke{Points: 9, Color: ink, Outline: true, Behind: true}, sample.Base, sample.Base)
		}
		s.lines(render.Stroke{Points: 8.5, Color: color.NRGBA{0xff, 0xff, 0xff, 0xff}}, at, at)
		s.lines(render.Stroke{Points: 6, Color: ink}, at, at)
	}
}
