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
	// UntriedColor is for what a search has not reached while it is still going on, or if it stopped at a limit.
	UntriedColor = color.NRGBA{0x6b, 0x72, 0x80, 0xff}
)

var shortcutColor = color.NRGBA{0xff, 0xe0, 0x4a, 0xff}

// dotRimColor sets a dot off from ground of its own colour, such as a green one from grass.
var dotRimColor = color.NRGBA{0xff, 0xff, 0xff, 0xb0}

// WindowColors is those of a map's jumps, each for windows of up to some seconds. None is like [ArcColor],
// since the character's own arc is drawn among them.
var WindowColors = [...]struct {
	Under float64
	Name  string
	Color color.NRGBA
}{
	{0.1, "under 100 ms", color.NRGBA{0xff, 0x4d, 0x12, 0xff}},
	{0.3, "under 300 ms", color.NRGBA{0xe1, 0x1d, 0xb8, 0xff}},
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

func groundColor(m *reach.Map, missed, trap bool) color.NRGBA {
	switch {
	case missed && m.Stopped:
		return UntriedColor
	case missed:
		return NotFoundColor
	case trap:
		return TrapColor
	}
	return ReachedColor
}

// PaintReach adds a map's ground and jumps to a scene, as far as some distance from a point.
func PaintReach(scene *render.Scene, m *reach.Map, centre geom.Vec, distance float64) {
	s := sketch{scene}
	for i := range m.Strips {
		s.strip(m, &m.Strips[i], centre, distance)
	}
	if len(m.Strips) == 0 {
		for i := range m.Marks {
			s.mark(m, &m.Marks[i], centre, distance)
		}
	}
	for i := range m.Arcs {
		arc := &m.Arcs[i]
		if arc.Shown && arc.Flight()[0].Dist(centre) < distance && FlightShows(&s.Camera, arc.Flight()) {
			s.jump(arc)
		}
	}
}

// PaintChanges adds the jumps that have broken, in red dashes, and a glow for each shortcut. It goes under a map.
func PaintChanges(scene *render.Scene, changes []reach.Change) {
	s := sketch{scene}
	for _, change := range changes {
		if change.Flight == nil || !FlightShows(&s.Camera, change.Flight) {
			continue
		}
		for i := 1; i < len(change.Flight); i++ {
			const dash = 2 // stretches of the path
			from, to := change.Flight[i-1], change.Flight[i]
			switch {
			case change.Kind == reach.Shortcut:
				s.lines(render.Stroke{Points: 9, Color: shortcutColor}, from, to)
			case i/dash%2 == 0:
				s.lines(render.Stroke{Points: 3, Color: NotFoundColor}, from, to)
			}
		}
	}
}

// IsOffPlane reports whether a side view has a point too far from its plane of play to mark.
// Such marks would be drawn over the ones that matter, with nothing to tell them apart.
func IsOffPlane(camera *render.Camera, at geom.Vec) bool {
	const ahead, behind = 0.4, 1.2 // m from the cut
	if !isSideView(camera) {
		return false
	}
	offset := at.Sub(camera.CutAt).Dot(camera.Cut)
	return offset > ahead || offset < -behind
}

// FlightShows reports whether a view draws a jump.
func FlightShows(camera *render.Camera, flight []geom.Vec) bool {
	return !IsOffPlane(camera, flight[0]) && !IsOffPlane(camera, flight[len(flight)-1])
}

// strip draws a stretch of a planar level's ground as a line, if it is within a distance of a point.
func (s sketch) strip(m *reach.Map, strip *reach.Strip, centre geom.Vec, distance float64) {
	from, to := strip.From.At(s.Time), strip.To.At(s.Time)
	if from.Dist(centre) < distance {
		s.lines(render.Stroke{Points: 4, Behind: true, Color: groundColor(m, strip.Missed, strip.Trap)}, from, to)
	}
}

// mark draws the dots of one of a map's marks, those that are within a distance of a point.
func (s sketch) mark(m *reach.Map, mark *reach.Mark, centre geom.Vec, distance float64) {
	middle := mark.At(s.Time)
	width := float64(mark.Across-1) * m.Spacing
	if middle.Dist(centre) > distance+width {
		return
	}
	// A dot keeps its share of the ground at any distance, so that far ground is not buried under them.
	style := render.Stroke{Metres: m.Spacing / 9, Points: 1.8, Occluded: true, Behind: true}
	style.Color = groundColor(m, mark.Missed, mark.Trap)
	rim := style
	rim.Metres *= 1.8 // Points stays as it is, so the rim thins with distance
	rim.Color = dotRimColor
	corner := middle.Sub(geom.V(width, 0, width).Scale(0.5))
	for i := range mark.Across * mark.Across {
		at := corner.AddScaled(geom.V(float64(i%mark.Across), 0, float64(i/mark.Across)), m.Spacing)
		isCutAway := at.Sub(s.Camera.CutAt).Dot(s.Camera.Cut) > m.Spacing/2
		if at.Dist(centre) < distance && !isCutAway && !IsOffPlane(&s.Camera, at) {
			const clearOfGround = 0.3 // m
			at = at.AddScaled(s.towardCamera(at), clearOfGround)
			if s.isSeenClose(at) { // further off, a rim is too thin to be worth its time
				s.dot(rim, at)
			}
			s.dot(style, at)
		}
	}
}

// isSeenClose reports whether a point is near the camera, or an orthographic view is zoomed in.
func (s sketch) isSeenClose(at geom.Vec) bool {
	const within = 25 // m
	if s.Camera.FOV == 0 {
		return s.Camera.Span < within
	}
	return at.Dist(s.Camera.At) < within
}

// jump draws an arc from its take-off, with a dot where it lands.
func (s sketch) jump(arc *reach.Arc) {
	style := render.Stroke{Points: 2, Color: WindowColor(arc.Window)}
	for i := arc.TakeOff + 1; i < len(arc.Path); i++ {
		s.lines(style, arc.Path[i-1], arc.Path[i])
	}
	style.Points = 6
	s.dot(style, arc.Path[len(arc.Path)-1])
}

// PaintRunner adds a ghost that is some seconds into making a jump, and the outline of any moving solid that it uses.
func (p *Painter) PaintRunner(arc *reach.Arc, seconds float64) {
	const pause = 0.5 // s at the end, before it starts again
	last := float64(len(arc.Path) - 1)
	along := min(math.Mod(seconds, last*arc.Interval+pause)/arc.Interval, last)
	before := arc.Path[int(along)]
	feet := before.Lerp(arc.Path[int(math.Ceil(along))], along-math.Floor(along))
	ink := WindowColor(arc.Window)
	p.Strokes = figure.Silhouette(p.Strokes, p.skeleton, feet.Sub(p.pose.Feet), ink)
	for _, mover := range arc.Movers {
		p.box(mover.Body.PoseAt(arc.Time+along*arc.Interval), mover.Size, ink)
	}
}
