package reach

import (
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
	footing
	patch *patch
	// cell is the nearest that the search has come to, or nil if none is close.
	cell *cell
	// short is how near the best leap that was aimed here came, or 0 before any.
	short float64
}

// A surface is all the spots of one solid or ladder that lie next to each other. Only a mesh has more than one.
type surface struct {
	spots   []*spot
	bounds  geom.Bounds // in the frame of its points
	spacing float64     // between its spots, at most
}

// A patch is a part of a surface that is small enough to aim a leap at.
type patch struct {
	surface *surface
	spots   []*spot
	sweep   geom.Bounds // in the world, at any time
	// unreached counts the spots that have no cell.
	unreached int
	// promised is the window of the easiest route here that has been found but not yet followed, or 0.
	promised float64
}

// patchSize is the most cells along each side of a patch.
const patchSize = 20

// boundsOf returns the box round some spots of one solid, in the frame of their points.
func boundsOf(spots []*spot) geom.Bounds {
	bounds := cubeAt(spots[0].local, 0)
	for _, sp := range spots {
		bounds = bounds.Union(cubeAt(sp.local, 0))
	}
	return bounds
}

// A surveyJob is a solid to find the spots of, or some triangles of a mesh, so that workers can share a large one.
type surveyJob struct {
	solid     int
	triangles [][3]int
	spots     []*spot
	// samples counts the points that were tried, and roomy those at which the body fits as it is put.
	samples, roomy int
}

// survey finds the spots of every solid and ladder.
func (s *search) survey() {
	const trianglesInJob = 256
	var jobs []surveyJob
	spacings := make([]float64, len(s.level.Solids))
	for index, handle := range s.handles {
		if handle == (collision.Handle{}) {
			continue
		}
		solid := &s.level.Solids[index]
		spacings[index] = s.spacingOf(solid)
		if solid.Shape.Kind != engine.Mesh {
			jobs = append(jobs, surveyJob{solid: index})
		}
		for triangles := range slices.Chunk(solid.Shape.Triangles, trianglesInJob) {
			jobs = append(jobs, surveyJob{solid: index, triangles: triangles})
		}
	}
	s.inParallel(len(jobs), func(p *pilot, i int) {
		job := &jobs[i]
		switch {
		case job.triangles != nil:
			spacing := spacings[job.solid]
			p.findSpots(job, p.samplesOfMesh(job.solid, job.triangles, spacing), spacing)
		case job.solid == p.outskirts.floor:
			p.findSpots(job, p.samplesOfFloor(), p.cellSize)
		default:
			p.findSpots(job, p.samplesOfShape(job.solid), p.cellSize)
		}
	})
	bySolid := make([]surveyJob, len(s.level.Solids))
	for _, job := range jobs {
		whole := &bySolid[job.solid]
		whole.spots = append(whole.spots, job.spots...)
		whole.samples += job.samples
		whole.roomy += job.roomy
	}
	for index, whole := range bySolid {
		s.addSolid(index, whole.spots, spacings[index])
		s.isSliver[index] = len(whole.spots) < s.fewestSpots() && 2*whole.roomy <= whole.samples
	}
	for _, zone := range s.level.Zones {
		if zone.Kind == collision.Ladder {
			s.addSurface(s.rungsOf(zone), s.cellSize)
		}
	}
}

func (t *terrain) rungsOf(ladder collision.Zone) (spots []*spot) {
	const mostRungs = 200
	foot, head := ladder.Floor(t.up), ladder.Floor(t.up.Neg())
	count := min(mostRungs, 1+math.Floor(foot.Dist(head)/t.cellSize))
	for i := 0.0; i < count; i++ {
		rung := Point{solid: noSolid, local: t.intoPlane(foot.Lerp(head, i/count))}
		spots = append(spots, &spot{footing: footing{Point: rung}})
	}
	return spots
}

// findSpots stands a character on each sample of a job's solid, and keeps those where it stays.
func (p *pilot) findSpots(job *surveyJob, samples iter.Seq[geom.Vec], spacing float64) {
	controller := movement.NewController(p.settings)
	in := movement.Input{World: p.world.Solids(), Gravity: &p.level.Gravity}
	taken := map[voxel]bool{}
	for at := range samples {
		v := voxelOf(at, spacing/2)
		if taken[v] {
			continue
		}
		m := moment{State: movement.Spawn(controller, in, at, p.level.Facing)}
		f := p.footingOf(&m)
		job.samples++
		pushed := m.Feet().Dist(at)
		if f.solid == job.solid && pushed < p.settings.Body.Radius && p.isFitToStand(&m) {
			taken[v] = true
			job.spots = append(job.spots, &spot{footing: f})
			if 2*pushed < p.settings.Body.Radius {
				job.roomy++
			}
		}
	}
}

// isFitToStand is false for a body that is in a solid, in a hazard, or out of its depth.
func (p *pilot) isFitToStand(m *moment) bool {
	body := m.Capsule()
	core := body
	core.Radius /= 2
	p.contacts = p.beginQuery(0).Contacts(p.contacts[:0], core, 0)
	for _, c := range p.contacts {
		if !p.world.Solids().Solid(c.Solid).OneWay {
			return false
		}
	}
	head := collision.Capsule{A: body.B, B: body.B}
	return !p.touchesZone(body, collision.Hazard) && !p.touchesZone(head, collision.Water)
}

func (p *pilot) touchesZone(c collision.Capsule, kind collision.ZoneKind) bool {
	zones := p.world.Solids().ZonesAround(nil, kind, c.Bounds())
	return slices.ContainsFunc(zones, func(z *collision.Zone) bool { return z.Touches(c) })
}

func (s *search) addSolid(index int, spots []*spot, spacing float64) {
	if len(spots) == 0 {
		return
	}
	if s.level.Solids[index].Shape.Kind != engine.Mesh {
		s.addSurface(spots, spacing)
		return
	}
	for _, group := range s.groupsOf(spots, spacing) {
		s.addSurface(group, spacing)
	}
}

// groupsOf sorts spots that are about some spacing apart into those that lie together on one floor.
func (t *terrain) groupsOf(spots []*spot, spacing float64) (groups [][]*spot) {
	reach := float64(1.8 * spacing)
	ungrouped := newGrid[*spot](reach)
	for _, sp := range spots {
		ungrouped.add(sp.local, sp)
	}
	grouped := make(map[*spot]bool, len(spots))
	for _, seed := range spots {
		if grouped[seed] {
			continue
		}
		var group []*spot
		// takeAround moves the spots that are next to one out of the grid and into the group.
		takeAround := func(from *spot) {
			for b := range ungrouped.bucketsIn(cubeAt(from.local, reach)) {
				b.things = slices.DeleteFunc(b.things, func(other *spot) bool {
					isNext := other.local.Dist(from.local) <= reach && t.areLevel(&from.footing, &other.footing)
					if isNext {
						grouped[other] = true
						group = append(group, other)
					}
					return isNext
				})
			}
		}
		takeAround(seed)
		for i := 0; i < len(group); i++ {
			takeAround(group[i])
		}
		groups = append(groups, group)
	}
	return groups
}

// addSurface cuts a surface into patches, and files them and their spots by position.
func (s *search) addSurface(spots []*spot, spacing float64) {
	whole := &surface{spots: spots, bounds: boundsOf(spots), spacing: spacing}
	s.surfaces = append(s.surfaces, whole)
	solid := spots[0].solid
	if s.spotsOn[solid] == nil {
		s.spotsOn[solid] = newGrid[*spot](3 * s.cellSize)
	}
	// The parts are counted from the surface's own corner, so that a small one is never cut.
	parts := newGrid[*spot](patchSize * s.cellSize)
	for _, sp := range spots {
		s.spotsOn[solid].add(sp.local, sp)
		parts.add(sp.local.Sub(whole.bounds.Min), sp)
	}
	for _, part := range parts.buckets {
		p := &patch{surface: whole, spots: part.things, unreached: len(part.things)}
		p.sweep = s.sweepOf(spots[0].Point, boundsOf(p.spots))
		for _, sp := range p.spots {
			sp.patch = p
		}
		if spots[0].mover != nil {
			s.movingPatches = append(s.movingPatches, p)
		} else {
			s.stillPatches.add(p.sweep.Center(), p)
		}
	}
}

// patchesNear yields the patches that may reach into a box, and some others.
func (s *search) patchesNear(box geom.Bounds) iter.Seq[*patch] {
	return func(yield func(*patch) bool) {
		for p := range s.stillPatches.near(box.Grow(patchSize / 2 * s.cellSize)) {
			if !yield(p) {
				return
			}
		}
		for _, p := range s.movingPatches {
			if p.sweep.Overlaps(&box) && !yield(p) {
				return
			}
		}
	}
}

// spotNear returns the spot that is nearest to a position at time 0, or nil if none is close.
func (s *search) spotNear(at geom.Vec) (nearest *spot) {
	least := math.Inf(1)
	for p := range s.patchesNear(cubeAt(at, s.cellSize)) {
		for _, sp := range p.spots {
			offset := sp.At(0).Sub(at)
			isClose := offset.Len() < float64(2*p.surface.spacing) && math.Abs(offset.Dot(s.up)) < float64(2*s.cellSize)
			if isClose && offset.Len() < least {
				least = offset.Len()
				nearest = sp
			}
		}
	}
	return nearest
}
