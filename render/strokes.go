package render

import (
	"image"

	"example.com/footfall/geom"
)

// A flatStroke is a Stroke after projection.
type flatStroke struct {
	*Stroke
	from, to corner
	radii    [2]float64 // pixels, at each end
	bounds   image.Rectangle
	group    int // the same for those that are joined
	shape    strokeShape
}

// A strokeShape is what tracing reads of a stroke. Its measures are in pixels, and each change is from one end to the other.
type strokeShape struct {
	x, y, dx, dy         float32
	perLength2           float32 // one over the square of its length
	radius, radiusChange float32 // to the middle of the last pixel that it touches
	hiding, hidingChange float32 // the coarse depth of a sample that would hide it
	occluded, soft       bool
}

func (r *Renderer) projectStrokes(strokes []Stroke) {
	r.strokes = r.strokes[:0]
	r.strokeBins = emptyBins(r.strokeBins, r.lens.size.Y)
	r.addStrokes(r.marks, 0)
	r.addStrokes(strokes, len(r.marks)+1)
}

// addStrokes projects some strokes, and numbers their groups on from one.
func (r *Renderer) addStrokes(strokes []Stroke, group int) {
	for i := range strokes {
		if !strokes[i].Joined {
			group++
		}
		index := len(r.strokes)
		r.strokes = append(r.strokes, flatStroke{Stroke: &strokes[i], group: group})
		if s := &r.strokes[index]; s.project(&r.lens) {
			addToBins(r.strokeBins, index, s.bounds.Min.Y, s.bounds.Max.Y)
		} else {
			r.strokes = r.strokes[:index]
		}
	}
}

// project places the stroke in the picture, and reports whether any of it is there.
func (s *flatStroke) project(l *lens) bool {
	from, to := s.From.Sub(l.At), s.To.Sub(l.At)
	// A stroke that reached the lens itself would fill the picture.
	near := plane{l.Forward, l.clips[0].offset - 0.15 - s.Metres}
	switch da, db := near.distance(from), near.distance(to); {
	case !(da >= 0 || db >= 0):
		return false
	case da < 0:
		from = from.Lerp(to, da/(da-db))
	case db < 0:
		to = from.Lerp(to, da/(da-db))
	}
	s.from, s.radii[0] = s.projectEnd(l, from)
	s.to, s.radii[1] = s.projectEnd(l, to)
	s.bounds = l.pixelsAround(s.from, s.radii[0]+1).Union(l.pixelsAround(s.to, s.radii[1]+1)).Intersect(image.Rectangle{Max: l.size})
	if s.bounds.Empty() {
		return false
	}
	dx, dy := s.to.x-s.from.x, s.to.y-s.from.y
	hiding := s.hidingDepth(l, s.from)
	s.shape = strokeShape{
		x:            float32(s.from.x),
		y:            float32(s.from.y),
		dx:           float32(dx),
		dy:           float32(dy),
		perLength2:   float32(1 / (dx*dx + dy*dy + 1e-9)),
		radius:       float32(s.radii[0] + 0.5),
		radiusChange: float32(s.radii[1] - s.radii[0]),
		hiding:       float32(hiding),
		hidingChange: float32(s.hidingDepth(l, s.to) - hiding),
		occluded:     s.Occluded,
		soft:         s.Soft,
	}
	return true
}

func (s *flatStroke) projectEnd(l *lens, end geom.Vec) (at corner, radius float64) {
	zoom := l.zoom
	if !l.ortho {
		zoom /= dot(end, l.Forward)
	}
	return l.project(end), max(0.5, (s.Metres*zoom+s.Points*l.point)/2)
}

// hidingMargin is how far in front of a stroke a solid must be to hide it, so that one on the ground shows.
const hidingMargin = 0.05 // m

// hidingDistance returns how near a solid must be to hide one end of the stroke.
func (s *flatStroke) hidingDistance(l *lens, end corner) float64 {
	return l.distanceAt(end.depth) - s.Metres/2 - hidingMargin
}

func (s *flatStroke) hidingDepth(l *lens, end corner) float64 {
	return coarseDepthScale * l.depthAt(s.hidingDistance(l, end))
}

func (l *lens) outlineWidth() float32 { return float32(1 + max(1, 1.1*l.point)) }
