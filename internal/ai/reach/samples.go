package reach

import (
	"cmp"
	"iter"
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/traverse"
)

// A shape that is not a mesh is sampled at no more than this many points along each rim, and across its middle.
const (
	mostAlongRim = 400
	mostAcross   = 24
)

// mostOnMesh is about the most samples of one mesh. A vast one is sampled more thinly.
const mostOnMesh = 150_000

// boxOf returns the size of the box round a shape that is not a mesh.
func boxOf(shape *engine.Shape) geom.Vec {
	if shape.Radius == 0 {
		return shape.Size
	}
	across := 2 * (shape.Radius + shape.Tube)
	return geom.V(across, cmp.Or(shape.Height, 2*shape.Tube, across), across)
}

// spacingOf returns about how far apart a solid's samples are, where they are thinnest.
func (t *terrain) spacingOf(solid *engine.Solid) float64 {
	if solid.Shape.Kind != engine.Mesh {
		size := boxOf(solid.Shape)
		longest := max(size.X, size.Y, size.Z)
		if t.level.Planar {
			return max(t.cellSize, longest/mostAlongRim)
		}
		return t.cellSize + longest/mostAcross
	}
	area := 0.0
	for _, corners := range solid.Shape.Triangles {
		_, one, other := sidesOf(solid, corners)
		area += float64(one.Cross(other).Len() / 2)
	}
	return max(t.cellSize, math.Sqrt(area/mostOnMesh))
}

// mayBeGround rules out a face that is turned the wrong way, where up is known.
func (t *terrain) mayBeGround(normal geom.Vec) bool { return !t.uniform || t.slopes.IsGround(normal) }

// samplesOfShape casts rays in at each side of the box round a solid.
func (p *pilot) samplesOfShape(index int) iter.Seq[geom.Vec] {
	const clearance = 0.01 // m outside the box that a ray starts
	solid := &p.level.Solids[index]
	place, size := solid.Body.PoseAt(0), boxOf(solid.Shape)
	filter := traverse.Only(p.handles[index])
	axes := [...]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}, {X: -1}, {Y: -1}, {Z: -1}}
	return func(yield func(geom.Vec) bool) {
		for side, outward := range axes {
			inward := place.Rotation.Apply(outward).Neg()
			if p.uniform && inward.Dot(p.up) > -0.1 {
				continue
			}
			depth := math.Abs(size.Dot(outward)) + 2*clearance
			for offset := range p.samplesOfSide(size, axes[(side+1)%3], axes[(side+2)%3]) {
				from := p.intoPlane(place.ToWorld(offset.AddScaled(outward, depth/2)))
				hit, met := p.beginQuery(0).Ray(from, inward.Scale(depth), filter)
				if met && p.mayBeGround(hit.Normal) && !yield(hit.Point) {
					return
				}
			}
		}
	}
}

// samplesOfSide yields offsets from the middle of one side of a box. They are close together along the rim,
// where jumps land, and sparse within.
func (t *terrain) samplesOfSide(size, one, other geom.Vec) iter.Seq[geom.Vec] {
	rows := int(geom.Clamp(math.Ceil(size.Dot(one)/t.cellSize), 1, mostAlongRim))
	columns := int(geom.Clamp(math.Ceil(size.Dot(other)/t.cellSize), 1, mostAlongRim))
	return func(yield func(geom.Vec) bool) {
		for i := range (rows + 1) * (columns + 1) {
			row, column := i%(rows+1), i/(rows+1)
			onRim := row%rows == 0 || column%columns == 0
			onLattice := row%(1+rows/mostAcross) == 0 && column%(1+columns/mostAcross) == 0
			if !onRim && !onLattice {
				continue
			}
			along := one.Scale(inset(row, rows, size.Dot(one)))
			if !yield(along.AddScaled(other, inset(column, columns, size.Dot(other)))) {
				return
			}
		}
	}
}

// inset returns the offset from the middle of one of some points that are spread over a length, with the ends just inside it.
func inset(index, last int, length float64) float64 {
	const margin = 0.05 // m
	return float64((float64(index)/float64(last) - 0.5) * max(length-2*margin, 0))
}

// sidesOf returns a corner of one of a mesh's triangles, and the two sides that start there.
func sidesOf(solid *engine.Solid, corners [3]int) (corner, one, other geom.Vec) {
	place, vertices := solid.Body.PoseAt(0), solid.Shape.Vertices
	corner = place.ToWorld(vertices[corners[0]])
	one = place.ToWorld(vertices[corners[1]]).Sub(corner)
	other = place.ToWorld(vertices[corners[2]]).Sub(corner)
	return corner, one, other
}

// samplesOfMesh covers some of a mesh's triangles with points.
func (p *pilot) samplesOfMesh(index int, triangles [][3]int, spacing float64) iter.Seq[geom.Vec] {
	return func(yield func(geom.Vec) bool) {
		for _, corners := range triangles {
			corner, one, other := sidesOf(&p.level.Solids[index], corners)
			normal := one.Cross(other).Unit()
			middle := corner.AddScaled(one.Add(other), 1.0/3)
			if !p.mayBeGround(normal) && (!p.mayBeGround(normal.Neg()) || p.isCovered(index, middle)) {
				continue
			}
			for at := range samplesOfTriangle(corner, one, other, spacing) {
				if !yield(p.intoPlane(at)) {
					return
				}
			}
		}
	}
}

// samplesOfTriangle yields rows of points that lie along a triangle's longest side, so that a sliver gets few.
func samplesOfTriangle(corner, one, other geom.Vec, spacing float64) iter.Seq[geom.Vec] {
	a, b, apex := corner, corner.Add(one), corner.Add(other)
	for range 2 {
		if a.Dist(b) < max(a.Dist(apex), b.Dist(apex)) {
			a, b, apex = b, apex, a
		}
	}
	rows := math.Ceil(apex.Sub(a).Flatten(b.Sub(a).Unit()).Len() / spacing)
	return func(yield func(geom.Vec) bool) {
		for row := 0.0; row < rows; row++ {
			share := (row + 1.0/3) / rows
			from, to := a.Lerp(apex, share), b.Lerp(apex, share)
			count := math.Ceil(from.Dist(to) / spacing)
			for i := 0.5; i < count; i++ {
				if !yield(from.Lerp(to, i/count)) {
					return
				}
			}
		}
	}
}

// isCovered tells the underside of a closed mesh from a floor that is only wound to face down.
func (p *pilot) isCovered(index int, at geom.Vec) bool {
	const far = 1000 // m
	_, covered := p.beginQuery(0).Ray(at.AddScaled(p.up, 0.01), p.up.Scale(far), traverse.Only(p.handles[index]))
	return covered
}
