package overlay

import (
	"image/color"

	"example.com/footfall/internal/view/figure"
	"example.com/footfall/render"
)

// The colours of a trial's two paths.
var (
	PlayedPathColor = color.NRGBA{0x4a, 0x57, 0x70, 0xff}
	TriedPathColor  = color.NRGBA{0xf0, 0x2d, 0x8a, 0xff}
)

// trial draws the path that waiting edits would have given over the one that was played, and the body at its end.
func (p *Painter) trial() {
	played, tried := p.pane.TrialPaths()
	if len(tried) == 0 {
		return
	}
	p.path(render.Stroke{Points: 4.6, Color: PlayedPathColor}, played)
	p.path(render.Stroke{Points: 2.4, Color: TriedPathColor}, tried)
	if shift := tried[len(tried)-1].Feet.Sub(played[len(played)-1].Feet); shift.Len() > 0.01 {
		p.Strokes = figure.Silhouette(p.Strokes, p.skeleton, shift, TriedPathColor)
	}
}
