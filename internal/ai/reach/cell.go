package reach

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// A cell is a small piece of ground, ladder or water, and the first moment at which the search came to it.
type cell struct {
	arrival
	region *region
	route  *route
	parent *cell // where the route's last action started
	// drops is the directions in which a walk from here fell.
	drops []geom.Vec
}

// An arrival is a moment, and the cell that it would be in.
type arrival struct {
	moment moment
	footing
	key cellKey
}

// A cellKey tells cells apart.
type cellKey struct {
	solid int
	mode  movement.Mode
	// across is the cell's width, in ordinary cells. It is over 1 only on open ground.
	across int32
	voxel  voxel
}

// widestCell is the most that a cell's width is multiplied by. Open ground has nothing to find, so the further
// that it is from anything else, the wider its cells are.
const widestCell = 16

func (c *cell) isOpen() bool { return c.key.across > 1 }

func (p *pilot) arrive(m *moment) arrival {
	f := p.footingOf(m)
	return arrival{*m, f, p.keyOf(f.Point, m.BaseMode())}
}

// fineKeyOf returns the key of the ordinary cell at a point. It cuts height twice as finely,
// so that a ledge does not share a cell with the floor beside it.
func (t *terrain) fineKeyOf(point Point, mode movement.Mode) cellKey {
	const offset = 0.013 // m, so that a floor or a plane at a round coordinate is not on a boundary
	at := geom.V(point.local.X, float64(2*(point.local.Y+offset)), point.local.Z+offset)
	return cellKey{point.solid, mode, 1, voxelOf(at, t.cellSize)}
}

// keyOf returns the key of the widest cell that a point is in.
func (p *pilot) keyOf(point Point, mode movement.Mode) cellKey {
	key := p.fineKeyOf(point, mode)
	if p.level.Planar || !p.isFlatBox(point.solid) {
		return key
	}
	if top := p.squareOf(key).Min.Y; math.Abs(point.local.Y-top) > p.cellSize/8 { // probes can lead on to another side
		return key
	}
	for key.across < widestCell {
		wider := key
		wider.across *= 2
		wider.voxel.x >>= 1
		wider.voxel.z >>= 1
		open, known := p.openness[wider]
		if !known {
			open = p.isOpenGround(wider)
			p.openness[wider] = open
		}
		if !open {
			break
		}
		key = wider
	}
	return key
}

// squareOf returns the ground that a cell on a flat box covers.
func (t *terrain) squareOf(key cellKey) geom.Bounds {
	width := float64(float64(key.across) * t.cellSize)
	middle := key.voxel.middle(width)
	solid := &t.level.Solids[key.solid]
	middle.Y = solid.Body.Place.At.Y + float64(solid.Shape.Size.Y/2)
	half := geom.V(1, 0, 1).Scale(width / 2)
	return geom.Span(middle.Sub(half), middle.Add(half))
}

// isOpenGround reports whether a cell on a flat box is clear of the rim, with nothing beside it or within a jump above.
func (p *pilot) isOpenGround(key cellKey) bool {
	solid := &p.level.Solids[key.solid]
	room := p.squareOf(key).Grow(p.cellSize)
	for _, x := range [...]float64{room.Min.X, room.Max.X} {
		for _, z := range [...]float64{room.Min.Z, room.Max.Z} {
			corner := solid.Body.Place.ToLocal(geom.V(x, 0, z))
			if 2*math.Abs(corner.X) > solid.Shape.Size.X || 2*math.Abs(corner.Z) > solid.Shape.Size.Z {
				return false
			}
		}
	}
	room.Min.Y += float64(0.9 * p.cellSize)
	room.Max.Y += p.headroom
	return solid.Body.Belt == geom.Vec{} && p.isAloneIn(room, key.solid)
}

// addCell keeps an arrival that an action led to from a parent.
func (s *search) addCell(a *arrival, r *region, parent *cell, by action) *cell {
	c := &cell{arrival: *a, region: r, parent: parent}
	c.route = &route{parent.route, by}
	s.cells[a.key] = c
	r.cells = append(r.cells, c)
	if !c.isOpen() {
		r.takeOffs.add(c.local, c)
	}
	s.claimSpots(c)
	return c
}

// claimSpots gives a cell the spots round it that have no nearer one.
func (s *search) claimSpots(c *cell) {
	if c.moment.isFalling() {
		s.claimSpring(c)
		return
	}
	reach := float64(1.5 * s.cellSize)
	area := cubeAt(c.local, 0)
	if c.isOpen() {
		area = s.squareOf(c.key)
	}
	for sp := range s.spotsOn[c.solid].near(area.Grow(reach)) {
		isNearer := sp.cell == nil || sp.local.Dist(c.local) < sp.local.Dist(sp.cell.local)
		if isNearer && distanceTo(area, sp.local) < reach && s.areLevel(&sp.footing, &c.footing) {
			sp.claim(c)
		}
	}
}

// claimSpring gives a cell in the air the spots of the spring that has just thrown it.
func (s *search) claimSpring(c *cell) {
	reach := float64(3 * s.cellSize)
	for p := range s.patchesNear(cubeAt(c.local, reach)) {
		if !s.isSpring(p.spots[0].solid) {
			continue
		}
		for _, sp := range p.spots {
			if sp.cell == nil && sp.At(s.timeOf(c.moment.tick)).Dist(c.local) < reach {
				sp.claim(c)
			}
		}
	}
}

func (t *terrain) isSpring(solid int) bool {
	return solid != noSolid && t.level.Solids[solid].Body.Bounce > 0
}

func (sp *spot) claim(c *cell) {
	if sp.cell == nil {
		sp.patch.unreached--
	}
	sp.cell = c
}

// cellAt returns the cell that an arrival is in, or failing that the nearest beside it, or nil.
func (s *search) cellAt(a *arrival) *cell {
	if c := s.cells[a.key]; c != nil {
		return c
	}
	var nearest *cell
	least := s.cellSize
	key := a.key
	for key.voxel = range a.key.voxel.around() {
		c := s.cells[key]
		if c != nil && c.local.Dist(a.local) < least && s.areLevel(&c.footing, &a.footing) {
			least = c.local.Dist(a.local)
			nearest = c
		}
	}
	return nearest
}
