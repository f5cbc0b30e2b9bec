package overlay

import (
	"image/color"
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/reach"
	"example.com/footfall/internal/view/figure"
	"example.com/footfall/render"
)

// The colours of a map's ground.
var (
	ReachedColor  = color.NRGBA{0x12, 0xb8, 0x6a, 0xff}
	NotFoundColor = color.NRGBA{0xe5, 0x39, 0x4b, 0xff}
	TrapColor     = color.NRGBA{0xf5, 0x9e, 0x0b, 0xff}
)

// WindowColors is those of a map's jumps, each for windows of up to some seconds.
var WindowColors = [...]struct {
	Under float64
	Name  string
	Color color.NRGBA
}{
	{0.1, "under 100 ms", color.NRGBA{0xe1, 0x1d, 0xa8, 0xff}},
	{0.3, "under 300 ms", color.NRGBA{0x7c, 0x3a, 0xed, 0xff}},
	{math.Inf(1), "easy", color.NRGBA{0x1d, 0x7f, 0xf0, 0xff}},
}

// WindowColor returns that of a jump.
func WindowColor(window float64) color.NRGBA {
	for _, band := range WindowColors {
		if window < band.Under {
			return band.Color
		}
	}
	return color.NRGBA{}
}

// PlaceColor returns that of a place's ground.
func PlaceColor(p *reach.Place) color.NRGBA {
	switch {
	case p.Trap:
		return TrapColor
	case p.Reached:
		return ReachedColor
	}
	return NotFoundColor
}

// PaintReach adds a map's ground and jumps to a scene, as far as some distance from a point.
func PaintReach(scene *render.Scene, m *reach.Map, centre geom.Vec, distance float64) {
	s := sketch{scene}
	for _, mark := range m.Marks {
		if at := mark.At(scene.Time); at.Dist(centre) < distance {
			s.dot(render.Stroke{Points: 3.5, Occluded: true, Behind: true, Color: PlaceColor(&m.Places[mark.Place])}, at.AddScaled(s.towardCamera(at), 0.3))
		}
	}
	for i := range m.Arcs {
		arc := &m.Arcs[i]
		if !arc.Shown || arc.Path[arc.TakeOff].Dist(centre) > distance {
			continue
		}
		style := render.Stroke{Points: 2, Color: WindowColor(arc.Window)}
		for j := arc.TakeOff + 1; j < len(arc.Path); j++ {
			s.lines(style, arc.Path[j-1], arc.Path[j])
		}
		style.Points = 6
		s.dot(style, arc.Path[len(arc.Path)-1])
	}
}

// PaintRunner adds a ghost that is some seconds into making a jump.
func (p *Painter) PaintRunner(arc *reach.Arc, seconds float64) {
	last := float64(len(arc.Path) - 1)
	const pause = 15 // points' worth of time at the end, before it starts again
	along := min(math.Mod(seconds/arc.Interval, last+pause), last)
	before := arc.Path[int(along)]
	feet := before.Lerp(arc.Path[int(math.Ceil(along))], along-math.Floor(along))
	p.Strokes = figure.Silhouette(p.Strokes, p.skeleton, feet.Sub(p.pose.Feet), WindowColor(arc.Window))
}
