package render

import (
	"image/color"
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

var (
	ladderColor     = rgb{1.00, 0.80, 0.25}
	waterColor      = rgb{0.10, 0.58, 0.92}
	deepWaterColor  = rgb{0.06, 0.30, 0.58}
	hazardColor     = rgb{1.00, 0.24, 0.24}
	checkpointColor = rgb{0.20, 0.86, 0.48}
)

// clearOfBody is how far behind a side view's cut a prop stands, so that the character passes in front of it.
const clearOfBody = 0.7 // m

// addZones draws the ladders, water, hazards and checkpoints.
func (r *Renderer) addZones(scene *Scene) {
	const farthest = 150 // m, since props take no haze
	l := &r.lens
	zones := scene.World.Level().Zones
	for i := range zones {
		z := &zones[i]
		place := z.Place
		place.At = place.At.Sub(l.At)
		b, seen := l.blockOf(place, z.Size)
		if !seen || !l.ortho && place.At.Len()-z.Size.Len()/2 > farthest {
			continue
		}
		switch {
		case r.backdrop.shown && z.Kind != collision.Checkpoint:
			r.outlineZone(&b, z.Kind)
		case z.Kind == collision.Ladder:
			r.addLadder(&b, scene)
		case z.Kind == collision.Water:
			r.addWater(&b, scene.Time)
		case z.Kind == collision.Hazard:
			r.addHazard(b)
		case z.Kind == collision.Checkpoint:
			r.addCheckpoint(&b, place.At)
		}
	}
}

// fromSide reports whether the lens is that of a side view.
func (l *lens) fromSide() bool { return l.Cut != geom.Vec{} && !l.Overhead }

// front returns the side of a block that most nearly faces the camera.
func (l *lens) front(b *block) panel {
	best := b.face(faceCount - 1)
	for i := bottomFace + 1; i < faceCount; i++ {
		if p := b.face(i); dot(p.normal, l.Forward) < dot(best.normal, l.Forward) {
			best = p
		}
	}
	return best
}

// outlineZone only frames a zone, so that a level's own art still shows.
func (r *Renderer) outlineZone(b *block, kind collision.ZoneKind) {
	paint := hazardColor
	switch kind {
	case collision.Ladder:
		paint = ladderColor
	case collision.Water:
		paint = waterColor
	}
	r.beginPaint(paint)
	p := r.lens.front(b)
	w, h := p.halfWidth, p.halfHeight
	r.drawOn(&p, max(1, r.lens.point)*r.lens.perPixel, -w, -h, w, -h, w, h, -w, h, -w, -h)
}

// ladderPanel returns where a ladder's rungs lie: facing an orthographic view, and otherwise against its wall.
func (r *Renderer) ladderPanel(b *block, scene *Scene) panel {
	l := &r.lens
	if l.Overhead {
		p := b.face(topFace).raised()
		if p.halfWidth > p.halfHeight {
			p.x, p.y = p.y, p.x
			p.halfWidth, p.halfHeight = p.halfHeight, p.halfWidth
		}
		return p
	}
	if l.fromSide() {
		p := l.front(b)
		p.at = p.at.AddScaled(p.normal, -min(clearOfBody, 2*dot(p.at.Sub(b.at), p.normal)))
		return p
	}
	for i := bottomFace + 1; i < faceCount; i++ {
		if p := b.face(i); scene.World.Solids().Near(l.At.Add(p.at), 0.05, scene.Time) {
			p.at = p.at.AddScaled(p.normal, -0.1)
			return p
		}
	}
	p := b.face(2)
	if wider := b.face(4); wider.halfWidth > p.halfWidth {
		p = wider
	}
	p.at = b.at
	return p
}

func (r *Renderer) addLadder(b *block, scene *Scene) {
	const thickness = 0.04 // m, from the middle of a rail
	p := r.ladderPanel(b, scene)
	bar := func(x, y, halfWidth, halfHeight, halfDepth float64) {
		r.addBlock(&block{p.point(x, y), [3]geom.Vec{p.x, p.y, p.normal}, [3]float64{halfWidth, halfHeight, halfDepth}, p.planes})
	}
	r.beginProp(ladderColor)
	bays := p.columns(1, 20)
	half := min(bays.pitch/2-thickness, 0.36)
	for x := range bays.middles() {
		bar(x-half, 0, thickness, p.halfHeight, thickness)
		bar(x+half, 0, thickness, p.halfHeight, thickness)
		for y := range p.rows(0.33, 60).middles() {
			bar(x, y, half, 0.7*thickness, 0.7*thickness)
		}
	}
}

// addWater draws a block that half shows what is in it, with ripples on top.
func (r *Renderer) addWater(b *block, time float64) {
	l := &r.lens
	if l.fromSide() { // a deep backdrop, or the sky would show through a pool
		back := l.front(b)
		back.at = back.at.AddScaled(back.normal, -min(2.5, 2*dot(back.at.Sub(b.at), back.normal)))
		r.beginPaint(deepWaterColor)
		r.fillPanel(&back, evenLight)
	}
	r.beginProp(waterColor)
	r.list.surfaces[len(r.list.surfaces)-1].translucent = true
	for i := range faceCount {
		p := b.face(i)
		p.at = p.at.AddScaled(p.normal, -0.01) // behind any wall or floor that holds it
		if l.shows(&p) || !l.ortho {           // a camera may be under water
			lit := evenLight
			if i == topFace {
				lit = light{ambient: 2.6, sun: 1}
			}
			r.fillPanel(&p, lit)
		}
	}
	r.beginPaint(rgb{0.85, 0.96, 1})
	if l.fromSide() {
		p := l.front(b).raised()
		waves := p.columns(0.25, 120)
		height := func(x float64) float64 { return p.halfHeight + 0.03*math.Sin(5*x+2.5*time) }
		for x := range waves.middles() {
			from, to := x-waves.pitch/2, x+waves.pitch/2
			r.drawOn(&p, 0.05, from, height(from), to, height(to))
		}
		return
	}
	top := b.face(topFace).raised()
	columns := top.columns(1.5, 8)
	for y := range top.rows(1.1, 10).middles() {
		for x := range columns.middles() {
			x += 0.25 * columns.pitch * math.Sin(0.9*time+2.3*y+x)
			if half := 0.16 * columns.pitch; l.sees(top.point(x, y), half, false) {
				r.drawOn(&top, 0.035, x-half, y, x, y+0.07, x+half, y)
			}
		}
	}
}

// addHazard fills a zone with a red bed of spikes, whose tips are at its top.
func (r *Renderer) addHazard(b block) {
	l := &r.lens
	height := min(0.55, 1.6*b.half[1])
	b.at = b.at.AddScaled(b.axes[1], -height/2)
	b.half[1] -= height / 2
	r.beginProp(hazardColor.scale(0.6))
	r.addBlock(&b)
	r.beginProp(hazardColor)
	bed := b.face(topFace)
	columns, rows := bed.columns(0.5, 14), bed.rows(0.5, 14)
	if l.fromSide() { // the rows behind the first few are hidden
		columns, rows = bed.columns(0.5, 60), bed.rows(0.5, 60)
	}
	w, h := columns.pitch/2, rows.pitch/2
	for y := range rows.middles() {
		for x := range columns.middles() {
			middle := bed.point(x, y)
			if !l.sees(middle, 1, false) || l.fromSide() && l.cutOffset-dot(middle, l.Cut) > 1.5 && rows.end > 1 {
				continue
			}
			tip := middle.AddScaled(bed.normal, height)
			foot := [...]geom.Vec{bed.point(x-w, y-h), bed.point(x-w, y+h), bed.point(x+w, y+h), bed.point(x+w, y-h)}
			for i, a := range foot {
				next := foot[(i+1)%len(foot)]
				if normal := faceNormal(a, next, tip).Unit(); l.faces(a, normal) {
					r.addPolygon(normal, lightOn(normal), b.planes, a, next, tip)
				}
			}
		}
	}
}

// addCheckpoint draws a flag on a mat, at the middle of the zone's floor.
func (r *Renderer) addCheckpoint(b *block, center geom.Vec) {
	const height = 2.1 // m
	l := &r.lens
	up := b.axes[1]
	mat := b.face(bottomFace)
	mat.normal = up
	mat = mat.raised()
	w, h := mat.halfWidth-0.05, mat.halfHeight-0.05
	r.beginPaint(checkpointColor)
	r.drawOn(&mat, 0.1, -w, -h, w, -h, w, h, -w, h, -w, -h)

	planes := l.planes(false)
	foot := center.AddScaled(up, dot(mat.at.Sub(center), up)).AddScaled(b.axes[2], -min(clearOfBody, b.half[2]))
	top := foot.AddScaled(up, height)
	fly, hang := up.Cross(l.Forward).UnitOr(b.axes[0]).Neg(), up.Neg()
	if l.Overhead { // the flag lies flat, or it would be seen edge on
		fly, hang = b.axes[0], b.axes[2]
		top = foot.AddScaled(up, 0.03)
	}
	r.addPolygon(l.Forward.Neg(), evenLight, planes, top, top.AddScaled(hang, 0.6), top.AddScaled(hang, 0.3).AddScaled(fly, 0.85))
	r.mark(Stroke{From: foot, To: top, Metres: 0.05, Points: 0.5, Color: color.NRGBA{0xf4, 0xf5, 0xf7, 0xff}, Behind: true})
}
