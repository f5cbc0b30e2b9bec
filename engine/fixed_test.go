package engine_test

import (
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

func TestWorldsOfOneLevelShareItsSolidsAndNotTheirChanges(t *testing.T) {
	level := &engine.Level{Solids: []engine.Solid{block(geom.V(0, -0.5, 0), geom.V(10, 1, 10))}}
	newWorld := func() *engine.World {
		return engine.NewWorld(level, movement.NewController(movement.DefaultSettings()), engine.DefaultTicking())
	}
	groundIn := func(w *engine.World) (collision.Hit, *collision.Solid) {
		var q collision.Query
		q.Begin(w.Solids(), 0)
		hit, _ := q.Ray(geom.V(0, 5, 0), geom.V(0, -10, 0), nil)
		return hit, w.Solids().Solid(hit.Solid)
	}
	first, second := newWorld(), newWorld()
	hit, floor := groundIn(first)
	if _, same := groundIn(second); floor == nil || same != floor {
		t.Fatalf("the two worlds have the floors %p and %p", floor, same)
	}

	first.Solids().Remove(hit.Solid)
	if _, gone := groundIn(first); gone != nil {
		t.Error("the floor is still in the world that it was removed from")
	}
	for _, w := range []*engine.World{second, newWorld()} {
		if _, kept := groundIn(w); kept == nil {
			t.Error("removing the floor from one world took it from another")
		}
	}

	level.Solids[0].Body.Place.At.Y++
	raised, _ := groundIn(newWorld())
	if old, _ := groundIn(second); raised.Point.Y < 0.99 || old.Point.Y > 0.01 {
		t.Errorf("after the level changed, the floor is at %v in a new world and at %v in an old one", raised.Point, old.Point)
	}
}
