package reach

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

func box(name string, low, high geom.Vec) engine.Solid {
	solid := engine.Solid{Name: name, Shape: &engine.Shape{Kind: engine.Box, Size: high.Sub(low)}}
	solid.Body.Place = geom.Transform{At: low.Lerp(high, 0.5), Rotation: geom.Euler(geom.Vec{})}
	return solid
}

// slab is a floor 3 m wide, from one X to another, with its top at a height.
func slab(name string, from, to, top float64) engine.Solid {
	return box(name, geom.V(from, top-8, -1.5), geom.V(to, top, 1.5))
}

func ask(settings movement.Settings, planar bool, solids ...engine.Solid) Question {
	level := &engine.Level{Facing: geom.Vec{X: 1}, RespawnBeyond: 20, Planar: planar, Solids: solids}
	return Question{Level: level, NewController: func() *movement.Controller { return movement.NewController(settings) }, Rate: 60}
}

func plainSettings() movement.Settings {
	s := movement.DefaultSettings()
	s.Walk.SprintSpeed = s.Walk.Speed
	return s
}

func placeOf(t *testing.T, m *Map, name string) Place {
	t.Helper()
	if m.Find(name) < 0 {
		t.Fatalf("%s is not among the places", name)
	}
	return m.Places[m.Find(name)]
}

// checkProofs plays each place's route in a world of its own, from a log of input as a scenario does.
// It returns the names of the places on which the route does not come to rest.
func checkProofs(t *testing.T, q Question, m *Map) (restless []string) {
	t.Helper()
	for _, place := range m.Places {
		proof, proved := Prove(q, &place)
		if proved != place.Reached {
			t.Errorf("%s: reached %v, and proved %v", place.Name, place.Reached, proved)
		}
		if !proved {
			continue
		}
		var log engine.Log
		for tick, command := range proof.Commands {
			log.Add(engine.Sample{At: float64(tick) / q.Rate, Command: command})
		}
		world := engine.NewWorld(q.Level, q.NewController(), engine.Ticking{Policy: engine.Fixed, Rate: q.Rate})
		s := &world.Spawn(log.Reader()).State
		for range proof.Commands {
			world.Step()
		}
		ground, standing := s.Ground()
		if !standing || s.Cuts() > 0 || s.Feet() != proof.End || place.Named && world.Describe(ground.Solid).Name != place.Name {
			t.Errorf("the route to %s ends at %v", place.Name, s.Feet())
		}
		if s.OwnVelocity().Len() > 0.01 {
			restless = append(restless, place.Name)
		}
	}
	return restless
}

// checkProofsEndAtRest is checkProofs for a level in which a character can stay on every place.
func checkProofsEndAtRest(t *testing.T, q Question, m *Map) {
	t.Helper()
	if restless := checkProofs(t, q, m); restless != nil {
		t.Errorf("the routes to %v do not end at rest", restless)
	}
}

func TestGapsAndLedgesAreFoundAsFarAsArithmeticAllowsAndNoFurther(t *testing.T) {
	for seed := range 16 {
		random, s := testbed.Seeded(seed), plainSettings()
		s.Walk.Speed = random.Between(3, 9)
		s.Walk.SprintSpeed = s.Walk.Speed
		s.Walk.Braking = random.Between(8, 100)
		s.Jump.Height = random.Between(0.7, 2.5)
		s.Jump.Coyote = random.Between(0, 0.15)
		s.Gravity.Strength = random.Between(12, 40)
		s.Air.Acceleration = random.Between(5, 60)
		g, radius := s.Gravity.Strength, s.Body.Radius
		covered := s.Walk.Speed * 2 * math.Sqrt(2*s.Jump.Height/g)
		// Grace and the round foot add to that at each end, and a little more is gained by landing low on the foot.
		most := covered + s.Walk.Speed*(s.Jump.Coyote+2*math.Sqrt(2*radius/g)) + 2*radius

		gaps := []float64{0.5 * covered, 0.97 * covered, most + 0.1}
		solids := []engine.Solid{
			slab("start", -6, 6, 0),
			slab("ledge", -12, -6, 0.97*s.Jump.Height),
			slab("cliff", -18, -12, 1.97*s.Jump.Height+radius+0.1),
		}
		at := 6.0
		for i, gap := range gaps {
			solids = append(solids, slab(fmt.Sprint("gap", i), at+gap, at+gap+8, 0))
			at += gap + 8
		}
		q := ask(s, seed%2 == 0, solids...)
		q.Rate = []float64{60, 30, 120}[seed%3]
		m := Search(t.Context(), q)
		for name, want := range map[string]bool{"ledge": true, "cliff": false, "gap0": true, "gap1": true, "gap2": false} {
			if place := placeOf(t, m, name); place.Reached != want || !want && place.Short <= 0 {
				t.Errorf("seed %d, %s: %+v", seed, name, place)
			}
		}
		if easy, hard := placeOf(t, m, "gap0"), placeOf(t, m, "gap1"); hard.Needs != Jump || hard.Window > easy.Window || hard.Trap {
			t.Errorf("seed %d: the gaps are %+v and %+v", seed, easy, hard)
		}
		checkProofsEndAtRest(t, q, m)
	}
}

func TestAWindowIsWhatArithmeticGivesAndALowerJumpIsNeverEasier(t *testing.T) {
	const gap = 3
	last := math.Inf(1)
	for height := 1.6; height > 0.75; height -= 0.1 {
		s := plainSettings()
		s.Jump.Height = height
		window := placeOf(t, Search(t.Context(), ask(s, true, slab("start", -9, 3, 0), slab("far", 3+gap, 12, 0))), "far").Window
		least := 2*math.Sqrt(2*height/s.Gravity.Strength) - gap/s.Walk.Speed + s.Jump.Coyote
		if footAdds := 0.2; window > last || window < least || window > least+footAdds {
			t.Errorf("a jump of %.1f m has %.3f s, after %.3f s; arithmetic gives %.3f s", height, window, last, least)
		}
		last = window
	}
}

func wallJump(height float64) func(*movement.Settings) {
	return func(s *movement.Settings) {
		s.Wall.JumpHeight = height
		s.Wall.JumpLock = 0.4
	}
}

func TestEachMoveIsNeededWhereOnlyItWillDo(t *testing.T) {
	yard := slab("yard", -12, 4, 0)
	zone := func(kind collision.ZoneKind, low, high geom.Vec) []collision.Zone {
		return []collision.Zone{{Kind: kind, Place: box("", low, high).Body.Place, Size: high.Sub(low)}}
	}
	spring := box("", geom.V(1, 0, -1.5), geom.V(2.5, 0.1, 1.5))
	spring.Body.Bounce = 5
	lift := box("lift", geom.V(1, 0, -1.5), geom.V(3.9, 0.2, 1.5))
	lift.Body.Travel = geom.Vec{Y: 5}
	lift.Body.Period = 8
	belt := slab("belt", 4, 6, 0) // it runs back faster than a crouch can crawl
	belt.Body.Belt = geom.Vec{X: -3}
	shelf := box("goal", geom.V(0, 0.9, -1.5), geom.V(3, 1, 1.5))
	shelf.Body.OneWay = true
	for name, c := range map[string]struct {
		tune   func(*movement.Settings)
		solids []engine.Solid
		zones  []collision.Zone
		needs  Moves
	}{
		"sprint":      {func(s *movement.Settings) { s.Walk.SprintSpeed = 10 }, []engine.Solid{slab("goal", 10, 16, 0)}, nil, Jump | Sprint},
		"double jump": {func(s *movement.Settings) { s.DoubleJump.Count = 1 }, []engine.Solid{slab("goal", 4, 9, 2.2)}, nil, Jump | DoubleJump},
		"dash":        {func(s *movement.Settings) { s.Dash.Charges = 1 }, []engine.Solid{slab("goal", 11, 16, 0)}, nil, Jump | Dash},
		"mantle":      {func(s *movement.Settings) { s.Mantle.Height = 1.5 }, []engine.Solid{slab("goal", 4, 9, 2.2)}, nil, Jump | Mantle},
		"no mantle":   {func(s *movement.Settings) { s.Mantle.Height = 1.5 }, []engine.Solid{box("goal", geom.V(0, 0, -0.4), geom.V(2, 1, 0.4))}, nil, Jump},
		"chimney": {
			wallJump(1.2),
			[]engine.Solid{slab("goal", 4, 9, 5), box("", geom.V(1, 2, -1.5), geom.V(2, 9, 1.5))}, nil, Jump | WallJump,
		},
		"slide": {
			func(s *movement.Settings) {
				s.Walk.Speed = 8
				s.Slide.Braking = 2
			},
			[]engine.Solid{belt, box("", geom.V(4.2, 1.3, -9), geom.V(5.8, 9, 9)), slab("goal", 6, 16, 0)}, nil, Slide | Crouch,
		},
		"overhang": {
			wallJump(1.6),
			[]engine.Solid{box("goal", geom.V(-2, 2.4, -1.5), geom.V(2, 6, 1.5)), box("", geom.V(4, 0, -1.5), geom.V(5, 14, 1.5))}, nil, Jump | WallJump,
		},
		"ladder":  {nil, []engine.Solid{slab("goal", 4, 9, 5)}, zone(collision.Ladder, geom.V(3, 0, -0.5), geom.V(4, 5, 0.5)), Climb},
		"water":   {nil, []engine.Solid{slab("goal", 16, 20, 0)}, zone(collision.Water, geom.V(4, -6, -1.5), geom.V(16, -0.2, 1.5)), Swim},
		"tunnel":  {nil, []engine.Solid{slab("", 4, 10, 0), box("", geom.V(4, 1.3, -3), geom.V(9, 9, 3)), slab("goal", 10, 16, 0)}, nil, Crouch},
		"spikes":  {nil, []engine.Solid{slab("", 4, 6, 0), slab("goal", 6, 12, 0)}, zone(collision.Hazard, geom.V(4.3, 0, -3), geom.V(5.7, 0.3, 3)), Jump},
		"spring":  {nil, []engine.Solid{spring, slab("goal", 4, 9, 4)}, nil, 0},
		"lift":    {nil, []engine.Solid{lift, slab("goal", 4, 9, 5)}, nil, 0},
		"one way": {nil, []engine.Solid{shelf}, nil, Jump},
	} {
		for _, planar := range []bool{true, false} {
			s := plainSettings()
			if c.tune != nil {
				c.tune(&s)
			}
			q := ask(s, planar, append(c.solids, yard)...)
			q.Level.Zones = c.zones
			q.Level.Spawn.X = -4
			m := Search(t.Context(), q)
			if goal := placeOf(t, m, "goal"); !goal.Reached || goal.Needs != c.needs {
				t.Errorf("%s, planar %v: reached %v, %.2f m short, by %v", name, planar, goal.Reached, goal.Short, goal.Needs.Names())
			}
			checkProofsEndAtRest(t, q, m)
		}
	}
}

func TestAWayBackIsFoundOntoASolidThatAWallCutsInTwo(t *testing.T) {
	wall := box("wall", geom.V(4, 0, -2), geom.V(5, 1, 2))
	m := Search(t.Context(), ask(plainSettings(), true, slab("hall", -3, 14, 0), wall, slab("yard", 15, 20, -1)))
	for _, place := range m.Places {
		if !place.Reached || place.Trap {
			t.Errorf("%+v", place)
		}
	}
}

func TestAMeshFloorIsFoundWhicheverWayItIsWound(t *testing.T) {
	for _, triangles := range [][][3]int{{{0, 1, 2}, {0, 2, 3}}, {{2, 1, 0}, {3, 2, 0}}} {
		floor := slab("mesh", 5, 9, 4)
		floor.Shape = &engine.Shape{Kind: engine.Mesh, Triangles: triangles}
		floor.Shape.Vertices = []geom.Vec{{X: -2, Z: -2}, {X: -2, Z: 2}, {X: 2, Z: 2}, {X: 2, Z: -2}}
		if m := Search(t.Context(), ask(plainSettings(), false, slab("start", -3, 3, 0), floor)); !placeOf(t, m, "mesh").Reached {
			t.Errorf("%v was not reached", triangles)
		}
	}
}

func steps(s movement.Settings) Question {
	return ask(s, false, slab("start", -4, 2, 0), slab("low", 2, 5, 1), slab("high", 5, 8, 1.9), slab("far", 11, 15, 1.9), slab("pit", 15, 19, -3))
}

func TestTheAnswerIsTheSameOnAnyNumberOfCoresAndHoweverOftenItIsAskedFor(t *testing.T) {
	describe := func(workers int, progress func(int64, func() *Map)) string {
		q := steps(movement.DefaultSettings())
		q.Workers = workers
		q.Progress = progress
		m := Search(t.Context(), q)
		for i := range m.Places {
			m.Places[i].endings = nil // these hold pointers
		}
		return fmt.Sprint(*m)
	}
	want := describe(1, nil)
	if describe(5, nil) != want {
		t.Error("five cores give another map")
	}
	if describe(1, func(_ int64, soFar func() *Map) { soFar() }) != want {
		t.Error("asking for the map so far changes the final one")
	}
}

func TestCompareSaysWhatBrokeAndWhatOpenedButLosesNothingUntried(t *testing.T) {
	search := func(height float64, earlier *Map, budget int64) *Map {
		s := plainSettings()
		s.Jump.Height = height
		q := steps(s)
		q.Earlier = earlier
		q.Budget = budget
		return Search(t.Context(), q)
	}
	before := search(1.2, nil, 0)
	if !placeOf(t, before, "pit").Trap || placeOf(t, before, "far").Trap {
		t.Error("the pit should be a trap, and nothing else")
	}
	for height, want := range map[float64]string{1.2: "", 0.5: "1 jump broke, 4 places lost", 3: "shortcut"} {
		if got := Describe(Compare(before, search(height, before, 0))); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("at %v m: %q, want %q", height, got, want)
		}
	}
	if stopped := search(1.2, before, 10); !stopped.Stopped || len(Compare(before, stopped)) > 0 {
		t.Errorf("a search that stopped says %q", Describe(Compare(before, stopped)))
	}
}

func TestAFloorBeyondAWallIsShortByAtLeastTheWall(t *testing.T) {
	wall := box("wall", geom.V(4, 0, -2), geom.V(7, 9, 2))
	m := Search(t.Context(), ask(plainSettings(), true, slab("", -5, 25, 0), wall))
	beyond := slices.IndexFunc(m.Places, func(p Place) bool { return p.Middle.At(0).X > 7 && p.Middle.At(0).Y < 1 })
	if beyond < 0 {
		t.Fatal("the floor beyond the wall is no place")
	}
	if place := m.Places[beyond]; place.Reached || place.Short < 3 || place.Short > 5 {
		t.Errorf("beyond a wall of 3 m: %+v", place)
	}
}

func TestAShelfJustOutOfReachIsShortByWhatTheJumpLacks(t *testing.T) {
	const top = 1.05
	shelf := box("shelf", geom.V(-1, top-0.1, -1), geom.V(1, top, 1))
	shelf.Body.OneWay = true
	for _, height := range []float64{0.3, 0.4, 0.5, 0.6} {
		s := plainSettings()
		s.Jump.Height = height
		m := Search(t.Context(), ask(s, false, box("", geom.V(-5, -1, -5), geom.V(5, 0, 5)), shelf))
		testbed.Near(t, fmt.Sprint("the shortfall of a jump of ", height), placeOf(t, m, "shelf").Short, top-height, 0.05)
	}
}

func TestASearchStopsSoonAfterItsBudgetAndClaimsNoTrap(t *testing.T) {
	q := askWithEveryAirMove(true, ledges(20))
	q.Budget = 50_000
	m := Search(t.Context(), q)
	if !m.Stopped || m.StoppedAt != StepLimit || m.Steps > 3*q.Budget || m.Reached() < 2 || m.Reached() > 50 {
		t.Errorf("stopped is %v after %d steps, with %d places reached", m.Stopped, m.Steps, m.Reached())
	}
	if slices.ContainsFunc(m.Places, func(p Place) bool { return p.Trap }) {
		t.Error("a way back was never looked for, yet a place is a trap")
	}
	checkProofsEndAtRest(t, q, m)
}

func TestASearchThatHoldsTooMuchGroundSaysSo(t *testing.T) {
	s := newSearch(t.Context(), steps(plainSettings()))
	for i := range mostCells + 1 {
		s.cells[cellKey{solid: i}] = nil
	}
	if !s.mustStop() || s.report(true).StoppedAt != CellLimit {
		t.Errorf("stopped is %v, at limit %d", s.stopped, s.limit)
	}
}

func TestTheBedOfDeepWaterIsNoPlace(t *testing.T) {
	q := ask(plainSettings(), true, slab("shore", -5, 4, 0), slab("bed", 4, 12, -4), slab("far shore", 12, 16, 0))
	water := box("", geom.V(4, -4, -1.5), geom.V(12, -0.2, 1.5))
	q.Level.Zones = []collision.Zone{{Kind: collision.Water, Place: water.Body.Place, Size: water.Shape.Size}}
	m := Search(t.Context(), q)
	if m.Find("bed") >= 0 || !placeOf(t, m, "far shore").Reached {
		t.Errorf("the places are %+v", m.Places)
	}
}
