package reach

import (
	"math"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

func TestTheLipOfAFastBeltHasAProofAndWhatItLeadsToIsATrap(t *testing.T) {
	s := plainSettings()
	s.Jump.Height = 0.1
	for _, speed := range []float64{-30, -8, 8, 30} {
		belt := slab("", 3, 9, 0)
		belt.Body.Belt = geom.Vec{X: speed}
		q := ask(s, true, slab("start", -9, 3, 0), belt, slab("end", 9, 30, 0))
		m := Search(t.Context(), q)
		if end := placeOf(t, m, "end"); end.Reached != (speed > 0) || end.Trap != end.Reached {
			t.Errorf("past a belt at %v m/s: %+v", speed, end)
		}
		checkProofs(t, q, m)
	}
}

// hill is tiles that rise and fall again at 45 degrees, from X = 2 to X = 9.
func hill() (solids []engine.Solid) {
	for i := range 3 {
		for side, x := range [...]float64{2 + float64(i), 8 - float64(i)} {
			tile := box("", geom.V(x, float64(i), -1.5), geom.V(x+1, float64(i+1), 1.5))
			tile.Shape.Kind = engine.Ramp
			tile.Body.Place.Rotation = geom.Euler(geom.Vec{Y: float64(180 * side)})
			solids = append(solids, tile, slab("", x, x+1, float64(i)))
		}
	}
	return append(solids, slab("", 5, 6, 3))
}

func TestAHillOfTilesIsOnePlace(t *testing.T) {
	for _, speed := range []float64{3, 12} {
		s := plainSettings()
		s.Walk.Speed = speed
		s.Walk.Snap = 0.5 - speed/24 // so that the faster leaves the ground at the crest
		if m := Search(t.Context(), ask(s, true, append(hill(), slab("", -4, 20, 0))...)); len(m.Places) != 1 {
			t.Errorf("at %v m/s it is %d places", speed, len(m.Places))
		}
	}
	m := Search(t.Context(), ask(plainSettings(), true, append(hill(), slab("", -4, 0, 0), slab("", 0, 1, 9), slab("", 1, 12, 0))...))
	if notFound := len(m.Places) - m.Reached(); notFound != 2 {
		t.Errorf("a wall and the hill behind it are %d places", notFound)
	}
}

func TestTheFloorInsideAMeshBlockIsNoPlace(t *testing.T) {
	block := slab("", 2, 6, 4)
	block.Shape = &engine.Shape{Kind: engine.Mesh}
	for _, y := range [...]float64{0, 3} {
		block.Shape.Vertices = append(block.Shape.Vertices, geom.V(-2, y, -2), geom.V(-2, y, 2), geom.V(2, y, 2), geom.V(2, y, -2))
	}
	block.Shape.Triangles = [][3]int{{4, 5, 6}, {4, 6, 7}}
	for i := range 4 {
		next := (i + 1) % 4
		block.Shape.Triangles = append(block.Shape.Triangles, [3]int{i, next, next + 4}, [3]int{i, next + 4, i + 4})
	}
	m := Search(t.Context(), ask(plainSettings(), false, box("", geom.V(-2, -1, -4), geom.V(8, 0, 4)), block))
	if len(m.Places) != 2 || m.Places[1].Middle.At(0).Y < 2 {
		t.Errorf("there should be the floor and the block's top, but there is %+v", m.Places)
	}
}

func TestOpenGroundIsCoveredAndHidesNothing(t *testing.T) {
	const side = 100.0
	floor := box("", geom.V(-side/2, -1, -side/2), geom.V(side/2, 0, side/2))
	q := ask(plainSettings(), false, floor,
		box("pebble", geom.V(31, 0, 17), geom.V(31.3, 0.2, 17.3)),
		box("shelf", geom.V(-30, 0.9, -21), geom.V(-29, 1, -20)),
	)
	m := Search(t.Context(), q)
	if pebble, shelf := placeOf(t, m, "pebble"), placeOf(t, m, "shelf"); !pebble.Reached || pebble.Window > 0 || shelf.Needs != Jump {
		t.Errorf("the pebble is %+v, and the shelf %+v", pebble, shelf)
	}
	area := 0.0
	for _, mark := range m.Marks {
		area += math.Pow(float64(mark.Across)*m.Spacing, 2)
	}
	testbed.Near(t, "the marked area", area, side*side, 4*side*m.Spacing)
	checkProofsEndAtRest(t, q, m)
}

func TestAVastFloorCostsNoMoreThanWhatStandsOnIt(t *testing.T) {
	floor := box("floor", geom.V(-1e4, -2, -1e4), geom.V(1e4, -1, 1e4))
	q := ask(plainSettings(), false, floor, slab("start", -3, 3, 0))
	q.Budget = 500_000
	if m := Search(t.Context(), q); m.Stopped || len(m.Places) != 2 || m.Reached() != 2 {
		t.Errorf("after %d steps it has %+v", m.Steps, m.Places)
	}
}

func TestAPlanetIsReachedOnlyIfItsFieldComesWithinAJump(t *testing.T) {
	const radius = 2
	s := plainSettings()
	// A jump lifts the middle of the body this far from home. Past halfway across the gap, the other planet pulls.
	lift := s.Jump.Height + s.Body.Height/2
	for gap, want := range map[float64]bool{1.8 * lift: true, 5 * lift: false} {
		q := ask(s, true)
		for i, name := range [...]string{"home", "moon"} {
			at := geom.Vec{Y: float64(i)*(gap+2*radius) - radius}
			planet := engine.Solid{Name: name, Shape: &engine.Shape{Kind: engine.Sphere, Radius: radius}}
			planet.Body.Place = geom.Transform{At: at, Rotation: geom.Euler(geom.Vec{})}
			q.Level.Solids = append(q.Level.Solids, planet)
			field := gravity.Field{Shape: gravity.Point, Place: planet.Body.Place}
			field.Range = radius + gap/2
			field.Strength = s.Gravity.Strength
			q.Level.Gravity.Fields = append(q.Level.Gravity.Fields, field)
		}
		m := Search(t.Context(), q)
		if moon := placeOf(t, m, "moon"); moon.Reached != want || moon.Trap {
			t.Errorf("across %.1f m: %+v", gap, moon)
		}
		checkProofsEndAtRest(t, q, m)
	}
}

func TestProbesLeadUpAWallToTheCeilingUnlessTheWallIsHiddenFromThem(t *testing.T) {
	s := plainSettings()
	s.Gravity.Mode = gravity.Probes
	for _, hidden := range []bool{false, true} {
		wall := box("wall", geom.V(4, 0, -1.5), geom.V(5, 9, 1.5))
		wall.Body.NoLatch = hidden
		q := ask(s, true, box("floor", geom.V(-4, -1, -1.5), geom.V(5, 0, 1.5)), wall, box("ceiling", geom.V(-4, 9, -1.5), geom.V(5, 10, 1.5)))
		m := Search(t.Context(), q)
		if ceiling := placeOf(t, m, "ceiling"); ceiling.Reached == hidden || ceiling.Needs != 0 {
			t.Errorf("with the wall hidden %v: %+v", hidden, ceiling)
		}
		checkProofsEndAtRest(t, q, m)
	}
}

// The companion's graph keeps a margin on its jumps, so it may find less than the search, but never more.
func TestWhereverTheCompanionFindsAPathIsReached(t *testing.T) {
	paths := 0
	for seed := range 6 {
		random := testbed.Seeded(seed)
		gap, top := random.Between(1, 9), random.Between(-2, 1.6)
		q := ask(movement.DefaultSettings(), false, slab("start", -6, 2, 0), slab("goal", 2+gap, 6+gap, top))
		controller := q.NewController()
		var graph nav.Graph
		graph.Follow(engine.NewWorld(q.Level, controller, engine.DefaultTicking()), nav.RulesOf(&controller.Settings))
		goal := geom.V(4+gap, top, 0)
		progress := nav.Progress{Request: nav.Request{Goal: goal}}
		progress.From, _ = graph.Locate(geom.Vec{}, collision.Handle{}, 0)
		progress.To, _ = graph.Locate(goal, collision.Handle{}, 0)
		var search nav.Search
		for ledger := new(nav.Ledger); !progress.Done; ledger.Earn() {
			search.Advance(&graph, &progress, ledger)
		}
		path := search.Path(&graph)
		if path.Points[path.Count-1].At.Dist(goal) > 1 {
			continue
		}
		paths++
		if !placeOf(t, Search(t.Context(), q), "goal").Reached {
			t.Errorf("a gap of %.1f m and a rise of %.1f m was not found", gap, top)
		}
	}
	if paths < 2 {
		t.Errorf("the companion found only %d paths", paths)
	}
}
