package reach

import (
	"math"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/movement"
)

// A terrain is the level and the rules, with what follows from them. It never changes, so all workers share it.
type terrain struct {
	level    *engine.Level
	settings movement.Settings
	rate     float64
	cellSize float64
	// uniform is whether down is the same everywhere, and then up and floor say where a fall has left the level.
	uniform bool
	up      geom.Vec
	floor   float64
}

func newTerrain(q Question) *terrain {
	// What loads as a player comes near is there for anyone who gets to it.
	level := *q.Level
	level.Sublevels = slices.Clone(level.Sublevels)
	for i, s := range level.Sublevels {
		level.Sublevels[i] = engine.Sublevel{Name: s.Name, Loaded: s.Loaded || s.LoadWithin > 0}
	}
	t := &terrain{level: &level, settings: q.NewController().Settings, rate: q.Rate, floor: math.Inf(1)}
	// A cell is too narrow to hold a body on each side of a wall.
	t.cellSize = float64(2.4 * t.settings.Body.Radius)
	t.up = t.settings.Gravity.Direction.Neg().UnitOr(geom.Vec{Y: 1})
	t.uniform = len(level.Gravity.Fields) == 0 && len(level.Gravity.Zones) == 0 && t.settings.Gravity.Mode != gravity.Probes
	for _, solid := range engine.NewWorld(&level, q.NewController(), engine.DefaultTicking()).Solids().Around(everywhere) {
		t.lowerFloor(solid.Reach())
	}
	for _, zone := range level.Zones {
		t.lowerFloor(geom.Span(zone.Size.Scale(-0.5), zone.Size.Scale(0.5)).Transformed(zone.Place))
	}
	return t
}

var everywhere = geom.Bounds{}.Grow(1e9)

func (t *terrain) lowerFloor(b geom.Bounds) {
	depth := geom.V(math.Abs(t.up.X), math.Abs(t.up.Y), math.Abs(t.up.Z)).Dot(b.Size()) / 2
	t.floor = min(t.floor, b.Center().Dot(t.up)-depth)
}

func (t *terrain) ticks(seconds float64) int { return max(1, int(math.Round(float64(seconds*t.rate)))) }

func (t *terrain) timeOf(tick int64) float64 { return float64(tick) / t.rate }

// pointOn returns the point of a solid that is at a place at a time.
func (t *terrain) pointOn(solid int, at geom.Vec, time float64) Point {
	if solid == noSolid || !t.level.Solids[solid].Body.Moves() {
		return Point{solid: solid, local: at}
	}
	body := &t.level.Solids[solid].Body
	return Point{solid, body.PoseAt(time).ToLocal(at), body}
}

// period returns the time in which a point comes back to where it was, or 0 if it never moves.
func (p Point) period() float64 {
	const longestWait = 60 // s
	switch {
	case p.body == nil:
		return 0
	case p.body.Period > 0:
		return min(p.body.Period, longestWait)
	}
	return min(360/p.body.Spin.Len(), longestWait)
}

func (t *terrain) topSpeed(sprints bool) float64 {
	if sprints {
		return max(t.settings.Walk.SprintSpeed, 0.1)
	}
	return max(t.settings.Walk.Speed, 0.1)
}

// A voxel is one box of a grid.
type voxel struct{ x, y, z int32 }

func voxelOf(at geom.Vec, size float64) voxel {
	return voxel{int32(math.Floor(at.X / size)), int32(math.Floor(at.Y / size)), int32(math.Floor(at.Z / size))}
}

// around yields a voxel and the 26 that touch it.
func (g voxel) around(yield func(voxel) bool) {
	for i := range int32(27) {
		if !yield(voxel{g.x + i%3 - 1, g.y + i/3%3 - 1, g.z + i/9 - 1}) {
			return
		}
	}
}

// gap returns how far a point is outside a box.
func gap(b geom.Bounds, at geom.Vec) float64 {
	return at.Dist(geom.V(geom.Clamp(at.X, b.Min.X, b.Max.X), geom.Clamp(at.Y, b.Min.Y, b.Max.Y), geom.Clamp(at.Z, b.Min.Z, b.Max.Z)))
}
