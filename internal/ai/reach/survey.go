package reach

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// A spot is somewhere that the character could stand, or hold a ladder, whether or not it can get there.
type spot struct {
	Point
	up    geom.Vec
	patch *patch
	// submerged is whether the water there is too deep to stand in.
	submerged bool
	// cell is one that the search has come to nearby, if it has.
	cell *cell
}

// A patch is the spots of one solid that lie next to each other. Jumps are proposed to a patch, and not to each spot.
type patch struct {
	id     int
	spots  []*spot
	bounds geom.Bounds // in the frame of its points
	swept  geom.Bounds // in the world, at any time
	// short is how near the best try has come, or 0 before any.
	short      float64
	failedFrom []Point
}

// missed returns the spots to stand on that the search never came to. A few among many are only corners that no cell happened to cover.
func (p *patch) missed() []*spot {
	const fewest = 8
	missed := slices.DeleteFunc(slices.Clone(p.spots), func(sp *spot) bool { return sp.cell != nil || sp.submerged })
	partlyReached := slices.ContainsFunc(p.spots, func(sp *spot) bool { return sp.cell != nil })
	if partlyReached && len(missed) < max(fewest, len(p.spots)/10) {
		return nil
	}
	return missed
}

// boundsOf returns the box round some spots of one solid, in the frame of their points.
func boundsOf(spots []*spot) geom.Bounds {
	bounds := geom.Span(spots[0].local, spots[0].local)
	for _, sp := range spots {
		bounds = bounds.Union(geom.Span(sp.local, sp.local))
	}
	return bounds
}

// survey finds the spots of every solid and ladder.
func (s *search) survey() {
	found := make([][]*spot, len(s.level.Solids))
	var handles []collision.Handle
	for handle := range s.pilots[0].world.Solids().Around(everywhere) {
		handles = append(handles, handle)
	}
	s.each(len(handles), func(p *pilot, i int) {
		index := p.world.Index(handles[i])
		found[index] = p.spotsOf(handles[i], index)
	})
	for _, zone := range s.level.Zones {
		if zone.Kind == collision.Ladder {
			found = append(found, s.rungsOf(zone))
		}
	}
	for _, spots := range found {
		s.addPatches(spots)
	}
}

func (t *terrain) rungsOf(ladder collision.Zone) (spots []*spot) {
	foot, head := ladder.Floor(t.up), ladder.Floor(t.up.Neg())
	count := min(200, 1+math.Floor(foot.Dist(head)/t.cellSize))
	for i := 0.0; i < count; i++ {
		spots = append(spots, &spot{Point: Point{solid: noSolid, local: foot.Lerp(head, i/count)}, up: t.up})
	}
	return spots
}

// spotsOf stands a character on each sample of a solid's surface, and keeps those where it stays.
func (p *pilot) spotsOf(handle collision.Handle, index int) (spots []*spot) {
	solid := &p.level.Solids[index]
	samples := p.samplesOfShape(handle, solid)
	if solid.Shape.Kind == engine.Mesh {
		samples = p.samplesOfMesh(handle, solid)
	}
	controller := movement.NewController(p.settings)
	in := movement.Input{World: p.world.Solids(), Gravity: &p.level.Gravity}
	taken := map[voxel]bool{}
	for at := range samples {
		if taken[voxelOf(at, p.cellSize/2)] {
			continue
		}
		m := moment{State: movement.Spawn(controller, in, at, p.level.Facing)}
		point := p.pointOf(&m)
		if point.solid == index && m.Feet().Dist(at) < p.settings.Body.Radius && !p.isBuried(&m) {
			taken[voxelOf(at, p.cellSize/2)] = true
			spots = append(spots, &spot{Point: point, up: m.Up(), submerged: p.isSubmerged(&m)})
		}
	}
	return spots
}

// isBuried reports whether a body is in a solid or a hazard.
func (p *pilot) isBuried(m *moment) bool {
	capsule := m.Capsule()
	capsule.Radius /= 2
	p.query.Begin(p.world.Solids(), 0)
	p.contacts = p.query.Contacts(p.contacts[:0], capsule, 0)
	solid := func(c collision.Contact) bool { return !p.world.Solids().Solid(c.Solid).OneWay }
	hurts := func(z *collision.Zone) bool { return z.Touches(m.Capsule()) }
	return slices.ContainsFunc(p.contacts, solid) || slices.ContainsFunc(p.world.Solids().ZonesAround(nil, collision.Hazard, m.Capsule().Bounds()), hurts)
}

// isSubmerged reports whether water covers a body's head.
func (p *pilot) isSubmerged(m *moment) bool {
	head := m.Capsule()
	head.A = head.B
	head.Radius = 0
	covers := func(z *collision.Zone) bool { return z.Touches(head) }
	return slices.ContainsFunc(p.world.Solids().ZonesAround(nil, collision.Water, head.Bounds()), covers)
}

// mayBeGround rules out what faces the wrong way, where up is known.
func (t *terrain) mayBeGround(normal geom.Vec) bool {
	_, least := geom.SinCos(t.settings.Walk.MaxSlope + 1)
	return !t.uniform || normal.Dot(t.up) >= least
}

// intoPlane returns the nearest point that a planar level allows.
func (t *terrain) intoPlane(at geom.Vec) geom.Vec {
	if !t.level.Planar {
		return at
	}
	across := t.level.Facing.Cross(t.up).UnitOr(geom.Vec{Z: 1})
	return at.AddScaled(across, t.level.Spawn.Sub(at).Dot(across))
}

// samplesOfShape casts rays in at each side of a solid's box: close together along the side's rim, where jumps land, and sparsely within.
func (p *pilot) samplesOfShape(handle collision.Handle, solid *engine.Solid) iter.Seq[geom.Vec] {
	const mostAlong, mostWithin = 400, 24
	place, shape := solid.Body.PoseAt(0), solid.Shape
	size := shape.Size
	if shape.Radius > 0 {
		across := 2 * (shape.Radius + shape.Tube)
		size = geom.V(across, cmp.Or(shape.Height, 2*shape.Tube, across), across)
	}
	only := func(h collision.Handle, _ *collision.Solid) bool { return h == handle }
	axes := [...]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}}
	return func(yield func(geom.Vec) bool) {
		for side := range 6 {
			outward, one, other := axes[side%3].Scale(float64(1-side/3*2)), axes[(side+1)%3], axes[(side+2)%3]
			inward := place.Rotation.Apply(outward).Neg()
			if p.uniform && inward.Dot(p.up) > -0.1 {
				continue
			}
			depth := math.Abs(size.Dot(outward))
			rows := int(min(mostAlong, math.Ceil(size.Dot(one)/p.cellSize)))
			columns := int(min(mostAlong, math.Ceil(size.Dot(other)/p.cellSize)))
			for i := range (rows + 1) * (columns + 1) {
				row, column := i%(rows+1), i/(rows+1)
				onRim := row%rows == 0 || column%columns == 0
				if !onRim && (row%(1+rows/mostWithin) != 0 || column%(1+columns/mostWithin) != 0) {
					continue
				}
				local := outward.Scale(depth/2+0.01).AddScaled(one, inset(row, rows, size.Dot(one))).AddScaled(other, inset(column, columns, size.Dot(other)))
				p.query.Begin(p.world.Solids(), 0)
				hit, met := p.query.Ray(p.intoPlane(place.ToWorld(local)), inward.Scale(depth+0.02), only)
				if met && p.mayBeGround(hit.Normal) && !yield(hit.Point) {
					return
				}
			}
		}
	}
}

// inset returns the offset from the middle of one of some points that are spread over a length, with the ends just inside it.
func inset(index, last int, length float64) float64 {
	const margin = 0.05 // m
	return float64((float64(index)/float64(last) - 0.5) * max(length-2*margin, 0))
}

// isOpenAbove tells a floor that is wound to face down from the underside of something closed.
func (p *pilot) isOpenAbove(handle collision.Handle, at geom.Vec) bool {
	const far = 1000 // m
	p.query.Begin(p.world.Solids(), 0)
	_, covered := p.query.Ray(at.AddScaled(p.up, 0.01), p.up.Scale(far), func(h collision.Handle, _ *collision.Solid) bool { return h == handle })
	return !covered
}

func (p *pilot) samplesOfMesh(handle collision.Handle, solid *engine.Solid) iter.Seq[geom.Vec] {
	const mostAlong = 100
	place, mesh := solid.Body.PoseAt(0), solid.Shape
	return func(yield func(geom.Vec) bool) {
		for _, corners := range mesh.Triangles {
			a := place.ToWorld(mesh.Vertices[corners[0]])
			ab, ac := place.ToWorld(mesh.Vertices[corners[1]]).Sub(a), place.ToWorld(mesh.Vertices[corners[2]]).Sub(a)
			normal, middle := ab.Cross(ac).Unit(), a.AddScaled(ab.Add(ac), 1.0/3)
			if !p.mayBeGround(normal) && (!p.mayBeGround(normal.Neg()) || !p.isOpenAbove(handle, middle)) {
				continue
			}
			count := min(mostAlong, math.Ceil(max(ab.Len(), ac.Len())/p.cellSize))
			for u := 1.0 / 3; u < count; u++ {
				for v := 1.0 / 3; u+v < count; v++ {
					if !yield(p.intoPlane(a.AddScaled(ab, u/count).AddScaled(ac, v/count))) {
						return
					}
				}
			}
		}
	}
}

// addPatches sorts one solid's spots into patches. Only a mesh has more than one.
func (s *search) addPatches(spots []*spot) {
	if len(spots) == 0 {
		return
	}
	first := spots[0]
	if first.solid == noSolid || s.level.Solids[first.solid].Shape.Kind != engine.Mesh {
		s.addPatch(spots)
		return
	}
	byVoxel := map[voxel][]*spot{}
	for _, sp := range spots {
		g := voxelOf(sp.local, 1.5*s.cellSize)
		byVoxel[g] = append(byVoxel[g], sp)
	}
	seen := map[*spot]bool{}
	for _, seed := range spots {
		if seen[seed] {
			continue
		}
		seen[seed] = true
		joined := []*spot{seed}
		for i := 0; i < len(joined); i++ {
			for g := range voxelOf(joined[i].local, 1.5*s.cellSize).around {
				for _, other := range byVoxel[g] {
					if !seen[other] && s.areLevel(joined[i].local, other.local, other.up) {
						seen[other] = true
						joined = append(joined, other)
					}
				}
			}
		}
		s.addPatch(joined)
	}
}

// areLevel reports whether two points that are near each other could be on one floor.
func (t *terrain) areLevel(a, b, up geom.Vec) bool {
	offset := a.Sub(b)
	return math.Abs(offset.Dot(up)) <= max(t.settings.Walk.StepHeight, float64(0.6*offset.Flatten(up).Len()))
}

func (s *search) addPatch(spots []*spot) {
	p := &patch{id: len(s.patches), spots: spots, bounds: boundsOf(spots)}
	for _, sp := range spots {
		sp.patch = p
		key := s.spotKey(sp.Point)
		s.spotsAt[key] = append(s.spotsAt[key], sp)
	}
	p.swept = p.bounds
	if body := spots[0].body; body != nil {
		radius := max(p.bounds.Min.Len(), p.bounds.Max.Len(), p.bounds.Size().Len())
		p.swept = geom.Span(body.Place.At, body.Place.At.Add(body.Travel)).Grow(radius)
	}
	s.patches = append(s.patches, p)
}
