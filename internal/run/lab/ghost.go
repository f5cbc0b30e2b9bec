package lab

import (
	"image/color"

	"example.com/footfall/geom"
	"example.com/footfall/internal/view/figure"
	"example.com/footfall/render"
)

// GhostOf returns the pane that is laid over another, or nil.
func (s *Session) GhostOf(p *Pane) *Pane {
	if name := p.Settings().Overlay.Ghost; len(name) == 1 {
		if i := int(name[0] - 'a'); i < len(s.Panes) && i != p.index {
			return s.Panes[i]
		}
	}
	return nil
}

// Index returns the pane's place in its page.
func (p *Pane) Index() int { return p.index }

// DrawGhost adds the pane's character to another's scene, with a line between the two.
func (p *Pane) DrawGhost(scene *render.Scene, over *Pane, accent color.NRGBA) {
	first := len(scene.Strokes)
	ink := color.NRGBA{accent.R / 4 * 3, accent.G / 4 * 3, accent.B / 4 * 3, 0xff}
	scene.Strokes = figure.Silhouette(scene.Strokes, &p.Animator.Skeleton, geom.Vec{}, ink)
	for i := range scene.Strokes[first:] {
		scene.Strokes[first+i].Behind = false // it matters most where the two overlap
	}
	sketch{scene}.lines(render.Stroke{Points: 2, Color: ink}, over.Pose.Feet, p.Pose.Feet)
}

// GapTo appends, for each recent frame, how far another pane's picture then had its character from this one's.
func (p *Pane) GapTo(gaps []Point, other *Pane) []Point {
	theirs := other.Meters.Paths.Frames
	for _, f := range p.Meters.Paths.Frames {
		for len(theirs) > 1 && theirs[1].Time <= f.Time+1e-9 {
			theirs = theirs[1:]
		}
		if len(theirs) > 0 {
			gaps = append(gaps, Point{f.Time, f.Feet.Dist(theirs[0].Feet)})
		}
	}
	return gaps
}
