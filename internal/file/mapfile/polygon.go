package mapfile

import (
	"cmp"
	"math"
	"slices"

	"example.com/footfall/geom"
)

// lineThickness is how far below a line its solid reaches, where a map gives ground as a line.
const lineThickness = 0.1 // m

// AddOutline adds a shape of a 2D map, moved by an offset. A named one is never merged, so that it keeps its name.
func (b *Builder) AddOutline(role Role, name string, outline Outline, offset Point) {
	if role == Ignored || len(outline.Points) < 2 || b.err != nil {
		return
	}
	if len(outline.Points) > MaxCorners {
		b.Failf("a polygon has %d corners, and the limit is %d; split it", len(outline.Points), MaxCorners)
		return
	}
	model := Block{Role: role, Name: name, Bare: b.bare}
	if r, ok := outline.rectangle(offset); ok {
		b.addUpright(model, r)
		return
	}
	corners := make([]geom.Vec, len(outline.Points))
	for i, p := range outline.Points {
		corners[i] = b.InWorld(p.Add(offset))
		if !InRange(corners[i]) {
			b.failOutOfRange()
			return
		}
	}
	low, high := boundsOf(outline.Points)
	switch {
	case outline.Open || low.Y == high.Y || low.X == high.X:
		for i := 1; i < len(corners); i++ {
			b.addLine(model, corners[i-1], corners[i])
		}
	case role != OneWay && isRectangle(corners):
		b.addTurnedBox(model, corners[0], corners[1].Sub(corners[0]), corners[3].Sub(corners[0]))
	default:
		b.addPolygon(model, outline.Map(offset.Add).Points)
	}
}

func (b *Builder) addUpright(model Block, r rectangle) {
	r.role = model.Role
	if model.Name == "" && !model.Bare || model.Role.IsZone() {
		b.addRectangle(r)
		return
	}
	block := b.blockOf(r)
	block.Name = model.Name
	block.Bare = model.Bare
	b.addBlock(block)
}

// rectangle reports whether the outline is an upright rectangle with some area.
func (o Outline) rectangle(offset Point) (rectangle, bool) {
	p := o.Points
	if o.Open || len(p) != 4 {
		return rectangle{}, false
	}
	startsAcross := p[0].Y == p[1].Y && p[1].X == p[2].X && p[2].Y == p[3].Y && p[3].X == p[0].X
	startsDown := p[0].X == p[1].X && p[1].Y == p[2].Y && p[2].X == p[3].X && p[3].Y == p[0].Y
	a, c := p[0].Add(offset), p[2].Add(offset)
	r := rectangle{
		left:   min(a.X, c.X),
		top:    min(a.Y, c.Y),
		right:  max(a.X, c.X),
		bottom: max(a.Y, c.Y),
	}
	return r, (startsAcross || startsDown) && r.left < r.right && r.top < r.bottom
}

func isRectangle(corners []geom.Vec) bool {
	const rounding = 1e-9
	if len(corners) != 4 {
		return false
	}
	across, down := corners[1].Sub(corners[0]), corners[3].Sub(corners[0])
	return math.Abs(across.Unit().Dot(down.Unit())) < rounding && corners[1].Add(down).Dist(corners[2]) < rounding
}

// addTurnedBox adds a box, given a corner and the two edges from it.
func (b *Builder) addTurnedBox(block Block, corner, across, down geom.Vec) {
	block.At = corner.AddScaled(across.Add(down), 0.5)
	block.Size = geom.V(across.Len(), down.Len(), Depth)
	block.Rotate.Z = geom.Atan2(across.Y, across.X)
	b.addBlock(block)
}

// addLine adds a thin box whose top is a line.
func (b *Builder) addLine(model Block, from, to geom.Vec) {
	if from.X > to.X {
		from, to = to, from
	}
	along := to.Sub(from)
	b.addTurnedBox(model, from, along, geom.V(along.Y, -along.X, 0).Unit().Scale(lineThickness))
}

// addRamp adds a right-angled triangle, given its square corner and the two edges from it.
func (b *Builder) addRamp(block Block, corner, base, rise geom.Vec) {
	block.Ramp = true
	block.At = corner.AddScaled(base.Add(rise), 0.5)
	block.Size = geom.V(base.Len(), rise.Len(), Depth)
	block.Rotate.Z = geom.Atan2(0-base.Y, 0-base.X)
	if base.Cross(rise).Z > 0 { // it is a ramp's mirror image
		block.Rotate.X = 180
	}
	b.addBlock(block)
}

// addTriangle cuts a triangle into two ramps, square to its longest side.
func (b *Builder) addTriangle(model Block, p, q, apex geom.Vec) {
	for range 2 {
		if p.Dist(q) < max(q.Dist(apex), apex.Dist(p)) {
			p, q = q, p
			q, apex = apex, q
		}
	}
	along := q.Sub(p).Unit()
	foot := p.AddScaled(along, apex.Sub(p).Dot(along))
	b.addRamp(model, foot, p.Sub(foot), apex.Sub(foot))
	b.addRamp(model, foot, q.Sub(foot), apex.Sub(foot))
}

// An edge runs from left to right.
type edge struct{ from, to Point }

func (e edge) at(x float64) Point {
	if x == e.to.X {
		return e.to
	}
	return Point{x, geom.Lerp(e.from.Y, e.to.Y, (x-e.from.X)/(e.to.X-e.from.X))}
}

func (e edge) between(left, right float64) edge { return edge{e.at(left), e.at(right)} }

// addPolygon cuts any polygon into upright strips, at each of its corners. Boxes and ramps are
// used rather than a mesh, because they have an inside from which a character is pushed out.
func (b *Builder) addPolygon(model Block, points []Point) {
	// The work grows with the square of the corners. This allows a dozen of the largest polygons.
	const mostWork = 200_000_000
	b.work += len(points) * len(points)
	if b.work > mostWork {
		b.Failf("its polygons have too many corners in all; simplify the largest")
		return
	}
	var cuts []float64
	var edges []edge
	for i, from := range points {
		to := points[(i+1)%len(points)]
		if from.X > to.X {
			from, to = to, from
		}
		cuts = append(cuts, points[i].X)
		edges = append(edges, edge{from, to})
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	var crossing []edge
	for i := 1; i < len(cuts) && b.err == nil; i++ {
		crossing = crossing[:0]
		for _, e := range edges {
			if e.from.X <= cuts[i-1] && e.to.X >= cuts[i] {
				crossing = append(crossing, e.between(cuts[i-1], cuts[i]))
			}
		}
		slices.SortStableFunc(crossing, func(a, b edge) int { return cmp.Compare(a.from.Y+a.to.Y, b.from.Y+b.to.Y) })
		for j := 1; j < len(crossing); j += 2 {
			b.addStrip(model, crossing[j-1], crossing[j])
		}
	}
}

// addStrip adds what lies between two edges that span the same range of X.
func (b *Builder) addStrip(model Block, top, bottom edge) {
	topLeft, topRight := b.InWorld(top.from), b.InWorld(top.to)
	bottomLeft, bottomRight := b.InWorld(bottom.from), b.InWorld(bottom.to)
	core := rectangle{
		left:   top.from.X,
		top:    max(top.from.Y, top.to.Y),
		right:  top.to.X,
		bottom: min(bottom.from.Y, bottom.to.Y),
	}
	switch {
	case model.Role.IsZone():
		b.addZoneStrip(model, top, bottom)
	case model.Role == OneWay: // any top within it would catch a character on the way through
		b.addLine(model, topLeft, topRight)
	case core.top > core.bottom:
		b.addTriangle(model, topLeft, topRight, bottomLeft)
		b.addTriangle(model, topRight, bottomRight, bottomLeft)
	default:
		if core.top < core.bottom {
			b.addUpright(model, core)
		}
		b.addWedge(model, topLeft, topRight, topLeft.Y > topRight.Y)
		b.addWedge(model, bottomLeft, bottomRight, bottomLeft.Y < bottomRight.Y)
	}
}

// addWedge fills the gap between a sloping edge and the core of its strip.
func (b *Builder) addWedge(model Block, thin, thick geom.Vec, isThickAtFirst bool) {
	if isThickAtFirst {
		thin, thick = thick, thin
	}
	corner := geom.V(thick.X, thin.Y, 0)
	b.addRamp(model, corner, thin.Sub(corner), thick.Sub(corner))
}

// zoneStep is how far the boxes of a zone may stray from a sloping side, since a zone can only be a box.
const zoneStep = 0.25 // m

// mostZoneSteps bounds the boxes for one sloping side.
const mostZoneSteps = 64

func (b *Builder) addZoneStrip(model Block, top, bottom edge) {
	rise := max(math.Abs(top.to.Y-top.from.Y), math.Abs(bottom.to.Y-bottom.from.Y))
	stray := b.Metres(min(rise, top.to.X-top.from.X))
	steps := geom.Clamp(math.Ceil(stray/zoneStep), 1, mostZoneSteps)
	for i := 0.0; i < steps; i++ {
		left := geom.Lerp(top.from.X, top.to.X, i/steps)
		right := geom.Lerp(top.from.X, top.to.X, (i+1)/steps)
		middle := geom.Lerp(left, right, 0.5)
		b.addUpright(model, rectangle{left: left, top: top.at(middle).Y, right: right, bottom: bottom.at(middle).Y})
	}
}

// AddVolume adds the zone of a convex solid, given its edges in metres. Unless it is an upright
// box, it is cut into slabs along the level axis on which it is longest.
func (b *Builder) AddVolume(role Role, edges [][2]geom.Vec, margin geom.Vec) {
	whole, _ := slabOf(edges, geom.Vec{X: 1}, math.Inf(-1), math.Inf(1))
	axis := geom.Vec{X: 1}
	if whole.Size().Z > whole.Size().X {
		axis = geom.Vec{Z: 1}
	}
	steps := 1.0
	if slices.ContainsFunc(edges, isOblique) {
		steps = geom.Clamp(math.Ceil(whole.Size().Dot(axis)/zoneStep), 1, mostZoneSteps)
	}
	var slabs []geom.Bounds
	for i := 0.0; i < steps; i++ {
		from, to := whole.Min.Lerp(whole.Max, i/steps), whole.Min.Lerp(whole.Max, (i+1)/steps)
		slab, found := slabOf(edges, axis, from.Dot(axis), to.Dot(axis))
		last := len(slabs) - 1
		switch {
		case !found:
		case last >= 0 && slabs[last].Min.Flatten(axis) == slab.Min.Flatten(axis) && slabs[last].Max.Flatten(axis) == slab.Max.Flatten(axis):
			slabs[last] = slabs[last].Union(slab)
		default:
			slabs = append(slabs, slab)
		}
	}
	for _, slab := range slabs {
		b.addBlock(Block{Role: role, At: slab.Center(), Size: slab.Size().AddScaled(margin, 2)})
	}
}

func isOblique(e [2]geom.Vec) bool {
	d := e[1].Sub(e[0])
	return d.X != 0 && d.Y != 0 || d.Y != 0 && d.Z != 0 || d.Z != 0 && d.X != 0
}

// slabOf returns the bounds of the parts of some edges that lie within a range along an axis.
func slabOf(edges [][2]geom.Vec, axis geom.Vec, low, high float64) (slab geom.Bounds, found bool) {
	for _, e := range edges {
		from, to := e[0].Dot(axis), e[1].Dot(axis)
		if max(from, to) < low || min(from, to) > high {
			continue
		}
		part := geom.Span(e[0], e[1])
		if min(from, to) < low || max(from, to) > high {
			cut := func(x float64) geom.Vec { return e[0].Lerp(e[1], (geom.Clamp(x, low, high)-from)/(to-from)) }
			part = geom.Span(cut(from), cut(to))
		}
		if !found {
			slab = part
		}
		slab = slab.Union(part)
		found = true
	}
	return slab, found
}
