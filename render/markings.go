package render

import (
	"image/color"
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
)

// A solid that acts on whoever stands on it has a colour and a pattern of its own. The pattern
// still tells when a level chooses the colour, and for eyes that confuse colours.
var (
	oneWayColor = rgb{0.93, 0.70, 0.40}
	iceColor    = rgb{0.66, 0.92, 1.00}
	gripColor   = rgb{0.62, 0.50, 0.44}
	springColor = rgb{0.98, 0.42, 0.72}
	white       = rgb{1, 1, 1}
)

func isIce(s *engine.Solid) bool    { return s.Body.Grip > 0 && s.Body.Grip < 1 }
func isGrippy(s *engine.Solid) bool { return s.Body.Grip > 1 }

// addMarkings draws the patterns of a one-way platform, of ice or grip, and of a spring.
func (r *Renderer) addMarkings(s *engine.Solid, pose geom.Transform, time float64) {
	if !s.Body.OneWay && s.Body.Bounce == 0 && !isIce(s) && !isGrippy(s) {
		return
	}
	size := s.Shape.Size
	if s.Shape.Kind == engine.Cylinder { // the square within its top
		size = geom.V(1.4*s.Shape.Radius, s.Shape.Height, 1.4*s.Shape.Radius)
	} else if s.Shape.Kind != engine.Box {
		return
	}
	b, seen := r.lens.blockOf(pose, size)
	if !seen {
		return
	}
	for i := range faceCount {
		p := b.face(i).raised()
		if i == bottomFace || !r.lens.shows(&p) {
			continue
		}
		if s.Body.OneWay {
			r.markOneWay(&p, i == topFace)
		}
		if isIce(s) || isGrippy(s) {
			r.markGrip(&p, i == topFace, isIce(s))
		}
		if s.Body.Bounce > 0 {
			r.markSpring(&p, i == topFace)
		}
	}
	if s.Body.Bounce > 0 && !r.lens.Overhead {
		r.markThrow(b.face(topFace), time)
	}
}

// markOneWay draws slats on the top, and on the sides arrows that point the way through.
func (r *Renderer) markOneWay(p *panel, top bool) {
	r.beginPaint(rgb{0.45, 0.25, 0.10})
	size := min(0.6*p.halfHeight, 0.1)
	y := p.halfHeight - 1.6*size
	for x := range p.columns(0.5, 60).middles() {
		if top {
			r.drawOn(p, 0.06, x, 0.05-p.halfHeight, x, p.halfHeight-0.05)
		} else {
			r.drawOn(p, 0.6*size, x-1.4*size, y-0.7*size, x, y+0.7*size, x+1.4*size, y-0.7*size)
		}
	}
}

// markGrip draws glints on ice, and a tread on what grips more than usual.
func (r *Renderer) markGrip(p *panel, top, ice bool) {
	paint := white
	if !ice {
		paint = edgeColor
	}
	r.beginPaint(paint)
	size := min(0.6*p.halfHeight, 0.5*p.halfWidth, 0.2)
	rows := p.rows(1.4, 8)
	if !top { // one row, under the edge
		rows = row{end: 1}
	}
	for y := range rows.middles() {
		if !top {
			y = p.halfHeight - 1.6*size
		}
		for x := range p.columns(1.4, 16).middles() {
			if !r.lens.sees(p.point(x, y), 1, false) {
				continue
			}
			r.drawOn(p, 0.35*size, x-1.3*size, y-size, x+0.3*size, y+size)
			if ice {
				r.drawOn(p, 0.2*size, x+0.1*size, y-0.6*size, x+1.1*size, y+0.6*size)
			} else {
				r.drawOn(p, 0.35*size, x-1.3*size, y+size, x+0.3*size, y-size)
			}
		}
	}
}

// markSpring draws a target on the top, and a coil on the sides.
func (r *Renderer) markSpring(p *panel, top bool) {
	r.beginPaint(white)
	if top {
		for _, share := range [...]float64{0.3, 0.75} {
			size := share * min(p.halfWidth, p.halfHeight, 1.5)
			r.drawOn(p, 0.07, -size, 0, 0, size, size, 0, 0, -size, -size, 0)
		}
		return
	}
	size := min(0.6*p.halfHeight, 0.15)
	y := p.halfHeight - 1.6*size
	coils := p.columns(0.3, 60)
	for x := range coils.middles() {
		r.drawOn(p, 0.4*size, x-0.45*coils.pitch, y-size, x, y+size, x+0.45*coils.pitch, y-size)
	}
}

// markThrow draws arrowheads that rise from a spring and fade.
func (r *Renderer) markThrow(top panel, time float64) {
	const count = 3
	across := top.normal.Cross(r.lens.Forward).Unit().Scale(0.28)
	for i := range count {
		_, age := math.Modf(0.8*time + float64(i)/count)
		tip := top.at.AddScaled(top.normal, 0.3+age)
		tint := color.NRGBA{0xff, 0x6b, 0xb8, uint8(255 * min(1, 6*math.Abs(age), 2*(1-age)))}
		for _, side := range [...]float64{-1, 1} {
			end := tip.AddScaled(across, side).AddScaled(top.normal, -0.2)
			r.mark(Stroke{From: tip, To: end, Metres: 0.06, Points: 0.6, Color: tint, Behind: true})
		}
	}
}
