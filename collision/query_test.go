package collision_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
)

func Example() {
	var world collision.World
	world.Add(collision.Solid{Shape: collision.Sphere(1), Place: geom.Transform{At: geom.V(5, 0, 0)}})

	var query collision.Query
	query.Begin(&world, 0)
	hit, _ := query.Cast(collision.Capsule{A: geom.V(0, -1, 0), B: geom.V(0, 1, 0), Radius: 0.5}, geom.V(10, 0, 0), nil)
	fmt.Printf("stops after %.1f m\n", 10*hit.Fraction)
	// Output: stops after 3.5 m
}

func randomWorld(r testbed.Random, count int) (*collision.World, []collision.Solid) {
	solids := make([]collision.Solid, count)
	for i := range solids {
		solids[i] = collision.Solid{Shape: r.Shape(), Place: geom.Transform{At: r.Vec(-6, 6), Rotation: r.Rotation()}}
		if i%5 == 0 {
			solids[i].Travel = r.Vec(-3, 3)
			solids[i].Period = 4
			solids[i].Spin = r.Vec(-90, 90)
		}
	}
	world := &collision.World{}
	world.Add(solids...)
	return world, solids
}

func randomCapsule(r testbed.Random) collision.Capsule {
	a := r.Vec(-7, 7)
	return collision.Capsule{A: a, B: a.AddScaled(r.Direction(), r.Between(0, 1.5)), Radius: r.Between(0.1, 0.6)}
}

func deepest(q *collision.Query, c collision.Capsule, margin float64) float64 {
	depth := math.Inf(-1)
	for _, contact := range q.Contacts(nil, c, margin) {
		depth = max(depth, contact.Depth)
	}
	return depth
}

func TestACastStopsAtTheFirstTouch(t *testing.T) {
	r, hits := testbed.Seeded(1), 0
	world, _ := randomWorld(r, 30)
	var q collision.Query
	q.Begin(world, 1.3)
	for range 600 {
		c, move := randomCapsule(r), r.Vec(-6, 6)
		if deepest(&q, c, 0) > 0 {
			continue
		}
		hit, ok := q.Cast(c, move, nil)
		for i := range 101 {
			if depth := deepest(&q, c.Shift(move.Scale(hit.Fraction*float64(i)/100)), 0); depth > 0.0021 {
				t.Fatalf("%v moved by %v is %.4f m deep before its hit at %.3f", c, move, depth, hit.Fraction)
			}
		}
		if ok {
			hits++
			testbed.Near(t, "depth at the hit", deepest(&q, c.Shift(move.Scale(hit.Fraction)), 0.1), 0.001, 0.00101)
		}
	}
	if hits < 100 {
		t.Errorf("only %d casts hit", hits)
	}
}

func TestTheIndexAndTheCacheChangeNoAnswer(t *testing.T) {
	r := testbed.Seeded(2)
	world, solids := randomWorld(r, 40)
	alone := make([]collision.World, len(solids))
	for i := range solids {
		alone[i].Add(solids[i])
	}
	var cached, fresh collision.Query
	cached.Begin(world, 2.7)
	cached.Expect(geom.Bounds{}.Grow(30))
	for range 300 {
		c, move := randomCapsule(r), r.Vec(-4, 4)
		got, _ := cached.Cast(c, move, nil)
		fresh.Begin(world, 2.7)
		if uncached, _ := fresh.Cast(c, move, nil); uncached != got {
			t.Fatalf("cached %+v, uncached %+v", got, uncached)
		}
		want := 1.0
		for i := range alone {
			fresh.Begin(&alone[i], 2.7)
			hit, _ := fresh.Cast(c, move, nil)
			want = min(want, hit.Fraction)
		}
		testbed.Near(t, "fraction", got.Fraction, want, 1e-5)
	}
}

func TestARemovedSolidsHandleNamesNothing(t *testing.T) {
	var world collision.World
	old := world.Add(testbed.Floor())[0]
	world.Remove(old)
	reused := world.Add(testbed.Floor())[0]
	if reused.Slot != old.Slot || world.Solid(old) != nil || world.Solid(reused) == nil || world.Solid(collision.Handle{}) != nil {
		t.Errorf("old %v gives %v, and new %v gives %v", old, world.Solid(old), reused, world.Solid(reused))
	}
}

func TestVelocityIsTheRateOfCarry(t *testing.T) {
	r := testbed.Seeded(3)
	for i := range 100 {
		s := collision.Solid{Place: geom.Transform{At: r.Vec(-3, 3)}, Travel: r.Vec(-5, 5), Period: 3, Linear: i%2 == 0, Spin: r.Vec(-200, 200)}
		const dt = 1e-6
		p, time := r.Vec(-4, 4), r.Between(0, 20)
		testbed.Near(t, "difference", s.Carry(p, time, time+dt).Sub(p).Scale(1/dt).Dist(s.VelocityAt(p, time)), 0, 1e-3)
	}
}
