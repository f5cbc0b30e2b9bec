package render

import (
	"iter"
	"math"

	"example.com/footfall/geom"
)

// Edges, markings and zones are plain triangles in flat colours, so both back ends draw them alike.

// beginPaint starts a surface of one colour, with no grid or shadows.
func (r *Renderer) beginPaint(c rgb) {
	r.list.surfaces = append(r.list.surfaces, surface{kind: flatSurface, color: c, bare: true, seamless: true})
}

// beginProp is like beginPaint, for something whose faces are lit differently.
func (r *Renderer) beginProp(c rgb) {
	r.list.surfaces = append(r.list.surfaces, surface{kind: flatSurface, color: c, bare: true})
}

// mark adds a stroke of the renderer's own, whose ends are relative to the camera.
func (r *Renderer) mark(s Stroke) {
	s.From = s.From.Add(r.lens.At)
	s.To = s.To.Add(r.lens.At)
	s.Occluded = true
	r.marks = append(r.marks, s)
}

// addPolygon adds a flat convex shape, which is seen from both sides.
func (r *Renderer) addPolygon(normal geom.Vec, lit light, planes []plane, corners ...geom.Vec) {
	for i := 2; i < len(corners); i++ {
		a := vertex{at: corners[0], light: lit}
		b := vertex{at: corners[i-1], light: lit}
		c := vertex{at: corners[i], light: lit}
		r.list.add(&a, &b, &c, normal, planes)
	}
}

// addStrip adds a line with square ends, lying in the plane that has a normal.
func (r *Renderer) addStrip(from, to, normal geom.Vec, width float64, planes []plane) {
	along := to.Sub(from).Unit().Scale(width / 2)
	side := along.Cross(normal)
	from, to = from.Sub(along), to.Add(along)
	r.addPolygon(normal, evenLight, planes, from.Add(side), from.Sub(side), to.Sub(side), to.Add(side))
}

// A block is a box relative to the camera. Its second axis is its up.
type block struct {
	at     geom.Vec
	axes   [3]geom.Vec
	half   [3]float64
	planes []plane // that clip what is drawn on it
}

// blockOf returns as much of a box as the cut leaves, and whether any of that is in view.
func (l *lens) blockOf(place geom.Transform, size geom.Vec) (block, bool) {
	b := block{at: place.At, half: size.Scale(0.5).Array(), planes: l.planes(true)}
	for i, axis := range [...]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		b.axes[i] = place.Rotation.Apply(axis)
	}
	for i, axis := range b.axes {
		if math.Abs(dot(axis, l.Cut)) < 0.999 {
			continue
		}
		beyond := max(0, dot(b.at, l.Cut)+b.half[i]-l.cutOffset)
		b.at = b.at.AddScaled(l.Cut, -beyond/2)
		b.half[i] -= beyond / 2
		b.planes = l.planes(false)
	}
	return b, min(b.half[0], b.half[1], b.half[2]) > 0 && l.sees(place.At, size.Len()/2+1, true)
}

// A panel is one face of a block. On a side, its y runs up.
type panel struct {
	at, x, y, normal      geom.Vec
	halfWidth, halfHeight float64
	planes                []plane
}

// The faces of a block. Its sides come after these.
const (
	topFace = iota
	bottomFace
	faceCount = 6
)

func (b *block) face(index int) panel {
	axis := [...]struct{ out, x, y int }{{1, 0, 2}, {0, 2, 1}, {2, 0, 1}}[index/2]
	normal := b.axes[axis.out].Scale(float64(1 - 2*(index%2)))
	return panel{
		at:         b.at.AddScaled(normal, b.half[axis.out]),
		x:          b.axes[axis.x],
		y:          b.axes[axis.y],
		normal:     normal,
		halfWidth:  b.half[axis.x],
		halfHeight: b.half[axis.y],
		planes:     b.planes,
	}
}

// shows reports whether the lens sees a panel's front, and not merely its edge.
func (l *lens) shows(p *panel) bool {
	return l.faces(p.at, p.normal) && (!l.ortho || dot(p.normal, l.Forward) < -0.05)
}

func (p *panel) point(x, y float64) geom.Vec { return p.at.AddScaled(p.x, x).AddScaled(p.y, y) }

// raised returns the panel moved outward, clear of the face or the cap that it marks.
func (p panel) raised() panel {
	p.at = p.at.AddScaled(p.normal, 0.012)
	return p
}

func (r *Renderer) fillPanel(p *panel, lit light) {
	w, h := p.halfWidth, p.halfHeight
	r.addPolygon(p.normal, lit, p.planes, p.point(-w, -h), p.point(w, -h), p.point(w, h), p.point(-w, h))
}

// drawOn draws a line through some points of a panel, given as x and y in turn.
func (r *Renderer) drawOn(p *panel, width float64, xy ...float64) {
	for i := 0; i+3 < len(xy); i += 2 {
		r.addStrip(p.point(xy[i], xy[i+1]), p.point(xy[i+2], xy[i+3]), p.normal, width, p.planes)
	}
}

// addBlock adds the faces of a block that are in view, each lit by the way that it faces.
func (r *Renderer) addBlock(b *block) {
	for i := range faceCount {
		if p := b.face(i); r.lens.shows(&p) {
			r.fillPanel(&p, lightOn(p.normal))
		}
	}
}

// A row is a length that is divided into equal cells, with its middle at zero.
type row struct {
	half, pitch float64
	first, end  int // the cells that are near enough to the camera to draw
}

// rowOf divides a length into cells of about some pitch, and keeps up to some number on each side of a place along it.
func rowOf(half, pitch, near float64, most int) row {
	count := max(1, math.Round(2*half/pitch))
	pitch = 2 * half / count
	middle := int(geom.Clamp((near+half)/pitch, 0, count))
	return row{half, pitch, max(0, middle-most), int(min(count, float64(middle+most)))}
}

func (p *panel) columns(pitch float64, most int) row {
	return rowOf(p.halfWidth, pitch, -dot(p.at, p.x), most)
}

func (p *panel) rows(pitch float64, most int) row {
	return rowOf(p.halfHeight, pitch, -dot(p.at, p.y), most)
}

// middles yields the middle of each cell.
func (w row) middles() iter.Seq[float64] {
	return func(yield func(float64) bool) {
		for i := w.first; i < w.end; i++ {
			if !yield((float64(i)+0.5)*w.pitch - w.half) {
				return
			}
		}
	}
}
