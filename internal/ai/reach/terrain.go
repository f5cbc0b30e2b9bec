package reach

import (
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/ai/traverse"
	"example.com/footfall/movement"
)

// A terrain is the level and the rules, with what follows from them. It never changes, so all workers share it.
type terrain struct {
	level    *engine.Level
	settings movement.Settings
	rate     float64
	cellSize float64
	slopes   traverse.Slopes

	// techniques is those that the settings allow, the simplest first. headroom is how high the best could get.
	techniques []technique
	headroom   float64

	// uniform is whether down is the same everywhere. If so, a fall along -up past floor has left the level.
	uniform bool
	up      geom.Vec
	floor   float64

	outskirts outskirts

	// These have an entry for each of the level's solids. A solid that is not loaded has the zero handle.
	handles []collision.Handle
	sweeps  []geom.Bounds // all the space that it ever takes
}

func newTerrain(q Question) *terrain {
	t := &terrain{level: WithAllLoaded(q.Level), rate: q.Rate}
	t.settings = q.NewController().Settings
	// A cell is too narrow to hold a body on each side of a wall.
	t.cellSize = float64(2.4 * t.settings.Body.Radius)
	t.slopes = traverse.SlopesOf(&t.settings)
	t.up = traverse.Up(&t.settings)
	t.uniform = !t.hasFields() && t.settings.Gravity.Mode != gravity.Probes
	t.techniques = techniquesOf(&t.settings)
	t.headroom = t.rangeOf(t.strongest(), launch{}).height + t.settings.Body.Height

	t.floor = math.Inf(1)
	t.handles = make([]collision.Handle, len(t.level.Solids))
	t.sweeps = make([]geom.Bounds, len(t.level.Solids))
	world := engine.NewWorld(t.level, q.NewController(), engine.DefaultTicking())
	for handle, solid := range world.Solids().Around(geom.Bounds{}.Grow(1e9)) {
		index := world.Index(handle)
		t.handles[index] = handle
		t.sweeps[index] = solid.Reach()
		t.floor = min(t.floor, t.bottomOf(solid.Reach()))
	}
	for _, zone := range t.level.Zones {
		t.floor = min(t.floor, t.bottomOf(zone.Bounds()))
	}
	t.outskirts = t.findOutskirts()
	return t
}

// WithAllLoaded returns a level in which whatever would load as a player came near is there from the start.
func WithAllLoaded(level *engine.Level) *engine.Level {
	loaded := *level
	loaded.Sublevels = slices.Clone(level.Sublevels)
	for i, s := range loaded.Sublevels {
		loaded.Sublevels[i] = engine.Sublevel{Name: s.Name, Loaded: s.Loaded || s.LoadWithin > 0}
	}
	return &loaded
}

func (t *terrain) hasFields() bool {
	return len(t.level.Gravity.Fields) > 0 || len(t.level.Gravity.Zones) > 0
}

func (t *terrain) bottomOf(b geom.Bounds) float64 {
	return b.Center().Dot(t.up) - float64(traverse.ExtentAlong(b.Size(), t.up)/2)
}

func (t *terrain) topOf(b geom.Bounds) float64 {
	return b.Center().Dot(t.up) + float64(traverse.ExtentAlong(b.Size(), t.up)/2)
}

func (t *terrain) ticks(seconds float64) int { return max(1, int(math.Round(float64(seconds*t.rate)))) }

func (t *terrain) timeOf(tick int64) float64 { return float64(tick) / t.rate }

func (t *terrain) topSpeed(sprints bool) float64 {
	const slowest = 0.1 // m/s, so that it can be divided by
	if sprints {
		return max(t.settings.Walk.SprintSpeed, t.settings.Walk.Speed, slowest)
	}
	return max(t.settings.Walk.Speed, slowest)
}

// pointOn returns the point of a solid that is at a position at a time.
func (t *terrain) pointOn(solid int, at geom.Vec, time float64) Point {
	if solid == noSolid || !t.level.Solids[solid].Body.Moves() {
		return Point{solid: solid, local: at}
	}
	mover := &t.level.Solids[solid].Body
	return Point{solid, mover.PoseAt(time).ToLocal(at), mover}
}

// sweepOf returns the space in the world that some bounds in a point's frame may ever take.
func (t *terrain) sweepOf(frame Point, b geom.Bounds) geom.Bounds {
	switch {
	case frame.mover == nil:
		return b
	case frame.mover.Spin != geom.Vec{}:
		return t.sweeps[frame.solid]
	}
	start := b.Transformed(frame.mover.Place)
	return start.Union(start.Shift(frame.mover.Travel))
}

// carrierOf returns a point's solid if that moves, or is a belt too fast to walk against. Otherwise it returns noSolid.
// A walk on to or off a carrier cannot be counted on to work in reverse.
func (t *terrain) carrierOf(p Point) int {
	if p.solid == noSolid {
		return noSolid
	}
	if p.mover != nil || t.level.Solids[p.solid].Body.Belt.Len() > 0.9*t.topSpeed(false) {
		return p.solid
	}
	return noSolid
}

// isFlatBox reports whether a solid is a box that stands still with its top level, under a gravity along -Y.
func (t *terrain) isFlatBox(solid int) bool {
	if solid == noSolid || t.hasFields() || t.up.Y != 1 {
		return false
	}
	s := &t.level.Solids[solid]
	return s.Shape.Kind == engine.Box && !s.Body.Moves() && s.Body.Place.Rotation.Apply(t.up).Y > 1-1e-9
}

// intoPlane returns the nearest position that a planar level allows.
func (t *terrain) intoPlane(at geom.Vec) geom.Vec {
	if !t.level.Planar {
		return at
	}
	across := t.level.Facing.Cross(t.up).UnitOr(geom.Vec{Z: 1})
	return at.AddScaled(across, t.level.Spawn.Sub(at).Dot(across))
}

// A footing is a point, and the normal of the ground there in the same frame. On a ladder or in water the normal is zero.
type footing struct {
	Point
	normal geom.Vec
}

// areLevel reports whether two footings that are near each other could be on one floor.
func (t *terrain) areLevel(a, b *footing) bool {
	offset := a.local.Sub(b.local)
	step := min(math.Abs(offset.Dot(a.normal)), math.Abs(offset.Dot(b.normal)))
	// The second allowance is for ground that curves.
	return step <= max(t.settings.Walk.StepHeight, float64(0.3*offset.Len()))
}
