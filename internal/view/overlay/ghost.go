package overlay

import (
	"image/color"

	"example.com/footfall/geom"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/view/figure"
	"example.com/footfall/render"
)

// PaintGhost adds another pane's character to the scene that was last painted, with a line between the two.
func (p *Painter) PaintGhost(ghost *pane.Pane, accent color.NRGBA) {
	actor := &ghost.Stage.Player
	ink := color.NRGBA{accent.R / 4 * 3, accent.G / 4 * 3, accent.B / 4 * 3, 0xff}
	first := len(p.Strokes)
	p.Strokes = figure.Silhouette(p.Strokes, actor.Skeleton(), geom.Vec{}, ink)
	for i := first; i < len(p.Strokes); i++ {
		p.Strokes[i].Behind = false // it matters most where the two overlap
	}
	p.lines(render.Stroke{Points: 2, Color: ink}, p.pose.Feet, actor.Pose.Feet)
}
