package reach

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// A cell is a small piece of ground, ladder or water, and the first moment at which the search came to it.
type cell struct {
	Point
	moment moment
	size   float64
	region *region
	// The action leads here from the parent's moment.
	parent *cell
	action action
	// blocked is the ways that led to a hazard or a fall.
	blocked []geom.Vec
}

// A cellKey tells cells apart.
type cellKey struct {
	solid int
	mode  movement.Mode
	size  float64
	voxel
}

// A region is cells that walking joins, both ways.
type region struct {
	id    int
	cells []*cell
	// window is that of the tightest press on the way here, or infinite.
	window float64
	// merged is the earlier region that it turned out to be part of.
	merged *region

	// These find its cells near a place. They are made when it first proposes a jump.
	bounds  geom.Bounds
	byVoxel map[voxel][]*cell
}

func (r *region) whole() *region {
	for r.merged != nil {
		r = r.merged
	}
	return r
}

// A link is a way from one region to another.
type link struct {
	from *cell
	// action ends at a moment, and to is the cell there once the search has it.
	action action
	end    arrival
	to     *cell

	moves  Moves
	window float64 // infinite with no press
	// supposed marks one that was played with the mantle off. It shows what a place needs, but proves nothing.
	supposed bool
}

// An arrival is a moment, and the cell that it would be in.
type arrival struct {
	moment
	point Point
	key   cellKey
}

// openSize is how many times wider the cells are on open ground, where nothing is to be found.
const openSize = 5

func (p *pilot) arrive(m *moment) arrival {
	point := p.pointOf(m)
	size := p.cellSize
	if p.isOpen(m, point) {
		size *= openSize
	}
	return arrival{*m, point, p.keyOf(point, m.BaseMode(), size)}
}

// keyOf cuts height twice as finely, so that a ledge does not share a cell with the floor beside it.
func (t *terrain) keyOf(point Point, mode movement.Mode, size float64) cellKey {
	const offLevel = 0.013 // m, so that a floor at a round height is not on a boundary
	at := geom.V(point.local.X, float64(2*(point.local.Y+offLevel)), point.local.Z)
	return cellKey{point.solid, mode, size, voxelOf(at, size)}
}

// isOpen reports whether a character is well inside the top of a still box, with no other solid or zone near.
func (p *pilot) isOpen(m *moment, point Point) bool {
	if point.solid == noSolid || point.body != nil || !p.uniform || p.level.Planar {
		return false
	}
	solid, margin := &p.level.Solids[point.solid], float64(openSize*p.cellSize)
	local := solid.Body.Place.ToLocal(point.local)
	if size := solid.Shape.Size; solid.Shape.Kind != engine.Box || math.Abs(local.X)+margin > size.X/2 || math.Abs(local.Z)+margin > size.Z/2 {
		return false
	}
	near := m.Capsule().Bounds().Grow(margin)
	for handle := range p.world.Solids().Around(near) {
		if p.world.Index(handle) != point.solid {
			return false
		}
	}
	var room [4]*collision.Zone
	for _, kind := range [...]collision.ZoneKind{collision.Ladder, collision.Water, collision.Hazard} {
		if len(p.world.Solids().ZonesAround(room[:0], kind, near)) > 0 {
			return false
		}
	}
	return true
}

// spotKey is for finding the spots near a cell.
func (t *terrain) spotKey(point Point) cellKey {
	return cellKey{solid: point.solid, voxel: voxelOf(point.local, float64(openSize*t.cellSize))}
}

// addCell keeps an arrival, and gives it the spots round it that have no nearer cell.
func (s *search) addCell(a *arrival, r *region, parent *cell, by action) {
	c := &cell{Point: a.point, moment: a.moment, size: a.key.size, region: r, parent: parent, action: by}
	s.cells[a.key] = c
	r.cells = append(r.cells, c)
	if a.BaseMode() == movement.Falling {
		return
	}
	key := s.spotKey(c.Point)
	for key.voxel = range s.spotKey(c.Point).around {
		for _, sp := range s.spotsAt[key] {
			distance := sp.local.Dist(c.local)
			nearer := sp.cell == nil || distance < sp.local.Dist(sp.cell.local)
			if nearer && distance < float64(1.5*c.size) && s.areLevel(sp.local, c.local, sp.up) {
				sp.cell = c
			}
		}
	}
}

// cellAt returns the cell that an arrival is in, or failing that the nearest beside it, or nil.
func (s *search) cellAt(a *arrival) *cell {
	if c := s.cells[a.key]; c != nil {
		return c
	}
	var nearest *cell
	key := a.key
	for key.voxel = range a.key.around {
		c := s.cells[key]
		if c == nil || c.local.Dist(a.point.local) > key.size || !s.areLevel(c.local, a.point.local, a.Up()) {
			continue
		}
		if nearest == nil || c.local.Dist(a.point.local) < nearest.local.Dist(a.point.local) {
			nearest = c
		}
	}
	return nearest
}
