package companion_test

import (
	"flag"
	"fmt"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/companion"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

var places = flag.Int("places", 20, "how many seeded places to try in the Playground")

// somewhere returns a seeded place on top of a solid, or under one, where a character can stand still.
func somewhere(w *engine.World, random testbed.Random, name string) geom.Vec {
	var q collision.Query
	c := movement.NewController(movement.DefaultSettings())
	for {
		q.Begin(w.Solids(), 0)
		hit, _ := q.Ray(geom.V(random.Between(-5, 86), 4.5, random.Between(-16, 16)), geom.Vec{Y: -6}, nil)
		s := movement.Spawn(c, movement.Input{World: w.Solids()}, hit.Point, geom.Vec{X: 1})
		still := true
		for _, solid := range w.Solids().Around(s.Capsule().Bounds().Grow(0.3)) {
			still = still && !solid.Carries()
		}
		if ground, ok := s.Ground(); ok && still && !ground.Edge && s.Feet().Dist(hit.Point) < 0.2 && (name == "" || w.Describe(hit.Solid).Name == name) {
			return s.Feet()
		}
	}
}

func TestItCrossesThePlaygroundByTheGraphAlone(t *testing.T) {
	perches := []string{"", "island", "tower", "", "pillar", "terrace", "far tower", "60 cm", "tunnel roof", "dome"}
	var crouched, jumped, lifted int
	for seed := range *places {
		random, s := testbed.Seeded(seed), parse(t, `level = "playground"`)
		bare := start(s)
		s.Level.Companion = new(somewhere(bare.World, random, perches[(seed/10+seed*3)%len(perches)]))
		s.Level.Spawn = somewhere(bare.World, random, perches[seed%len(perches)])
		if perches[seed%len(perches)] == "tunnel roof" {
			// It is too high to jump on to, so the player crawls under it instead.
			s = parse(t, fmt.Sprintf(`level = "playground"
				spawn = { at = [30, 0, 0] }
				companion = { at = [%v, %v, %v] }
				input = [{ at = 0, crouch = true }, { at = 0.1, move = [1, 0, 0] }, { at = 1.3, move = [0, 0, 0] }]`,
				s.Level.Companion.X, s.Level.Companion.Y, s.Level.Companion.Z))
		}
		b := start(s)
		b.byGraph(t, 70)
		for count, happened := range map[*int]bool{&crouched: b.crouched, &jumped: b.jumped, &lifted: b.rode["lift"] || b.rode["shuttle"]} {
			if happened {
				*count++
			}
		}
		t.Logf("seed %d: %.1f s, blocked %d", seed, b.Time(), b.follower.Counts.Blocked)
	}
	if min(crouched, jumped, lifted) == 0 {
		t.Errorf("%d crouched, %d jumped and %d took a lift; the places should need some of each", crouched, jumped, lifted)
	}
}

const floor = `{ shape = "box", at = [0, -0.5, 0], size = [60, 1, 60] },`

// Each course has one way, which the companion at x = -8 must take to the player at x = 8.
var courses = []struct {
	name, solids, rest string
	height             float64 // of the player
}{
	{name: "a door off the grid", solids: floor + `{ shape = "box", at = [0, 2, -14.8], size = [0.6, 4, 30], repeat = [1, 1, 2], spacing = [0, 0, 30.85] }`},
	{name: "a tunnel", solids: floor + `{ shape = "box", at = [0, 3.2, 0], size = [5, 4, 60] }`},
	{name: "a fence", solids: floor + `{ shape = "box", at = [0.2, 0.45, 0], size = [0.05, 0.9, 60] }`},
	{name: "steep stairs", height: 3, solids: floor + `{ shape = "stairs", at = [0, 1.5, 9], size = [2.4, 3, 1.2], steps = 8 }, { shape = "box", at = [7.2, 1.5, 0], size = [12, 3, 20] }`},
	{name: "a slope at the limit", height: 3, solids: floor + `{ shape = "ramp", at = [0, 1.5, -7], size = [3, 3, 2] }, { shape = "box", at = [7.5, 1.5, 0], size = [12, 3, 20] }`},
	{name: "a beam", solids: `{ shape = "box", at = [-8, -0.5, 0], size = [6, 1, 6], repeat = [2, 1, 1], spacing = [16, 0, 0] }, { shape = "box", at = [0, -0.1, 0.26], size = [10, 0.2, 0.3] }`},
	{name: "a gap for a sprint", solids: `{ shape = "box", at = [-8, -0.5, 0], size = [11.5, 1, 6], repeat = [2, 1, 1], spacing = [16, 0, 0] }`},
	{
		name: "a gap with no air control", rest: "set = { air.acceleration = 0, walk.acceleration = 15 }",
		solids: `{ shape = "box", at = [-8, -0.5, 0], size = [13, 1, 6], repeat = [2, 1, 1], spacing = [16, 0, 0] }`,
	},
	{
		name: "a gap for a heavy runner", rest: "set = { walk = { speed = 3.6, sprint_speed = 6.5, acceleration = 7, braking = 13 }, air.acceleration = 2, jump.height = 0.7, gravity.strength = 26 }",
		solids: `{ shape = "box", at = [-8, -0.5, 0], size = [14, 1, 6], repeat = [2, 1, 1], spacing = [16, 0, 0] }`,
	},
	{
		name: "household stairs for a slim body", height: 2.8, rest: "set.body.radius = 0.25",
		solids: floor + `{ shape = "stairs", at = [2.9, 1.4, 0], size = [4.2, 2.8, 1], steps = 15 }, { shape = "box", at = [8, 1.4, 0], size = [6, 2.8, 4] }`,
	},
	{name: "a drop", height: -4, solids: `{ shape = "box", at = [-8, -0.5, 0], size = [16, 1, 6] }, { shape = "box", at = [8, -4.5, 0], size = [16, 1, 6] }`},
	{name: "a lift", height: 6, solids: floor + `{ shape = "box", at = [0, 0, 0], size = [3, 0.3, 3], travel = [0, 5.85, 0], period = 7 }, { shape = "box", at = [7.5, 3, 0], size = [12, 6, 8] }`},
	{
		name:   "a shuttle",
		solids: `{ shape = "box", at = [-9, -0.5, 0], size = [4, 1, 6], repeat = [2, 1, 1], spacing = [18, 0, 0] }, { shape = "box", at = [-5.5, -0.15, 0], size = [2.5, 0.3, 2.5], travel = [11, 0, 0], period = 9, ease = false }`,
	},
	{
		name: "two shuttles",
		solids: `{ shape = "box", at = [-9, -0.5, 0], size = [3, 1, 6], repeat = [2, 1, 1], spacing = [18, 0, 0] },
			{ shape = "box", at = [-6.3, -0.15, 0], size = [2, 0.3, 2], travel = [5.2, 0, 0], period = 5 }, { shape = "box", at = [6.3, -0.15, 0], size = [2, 0.3, 2], travel = [-5.2, 0, 0], period = 5 }`,
		rest: "set = { jump.height = 0.4, walk.sprint_speed = 5 }",
	},
	{name: "a turntable", solids: `{ shape = "box", at = [-8, -0.5, 0], size = [4, 1, 6], repeat = [2, 1, 1], spacing = [16, 0, 0] }, { shape = "cylinder", at = [0, -0.15, 0], radius = 5.5, height = 0.3, spin = [0, 35, 0] }`},
}

func TestItTakesTheOnlyWayAtAnyTickRate(t *testing.T) {
	for _, course := range courses {
		for _, rate := range []float64{20, 60, 144} {
			t.Run(fmt.Sprint(course.name, " at ", rate), func(t *testing.T) {
				b := start(parse(t, fmt.Sprintf("spawn = { at = [8, %v, 0] }\ncompanion = { at = [-8, 0, 0] }\nsolid = [%s]\n%s", course.height, course.solids, course.rest)))
				b.SetTicking(engine.Ticking{Policy: engine.Fixed, Rate: rate, Smoothing: engine.Interpolate})
				b.byGraph(t, 40)
				if b.follower.Counts.Blocked > 0 {
					t.Errorf("it took itself for stuck: %+v", b.follower.Counts)
				}
			})
		}
	}
}

func TestTheGraphFollowsTheSettingsAndTheLoads(t *testing.T) {
	const ledge = `spawn = { at = [8, 2, 0] }
		companion = { at = [-8, 0, 0] }
		sublevel = [{ name = "ramp", loaded = false }]
		solid = [` + floor + `{ shape = "box", at = [8, 1, 0], size = [1.5, 2, 1.5] }, { shape = "box", at = [3.25, 1, 0], size = [8, 2, 1.5] },
			{ shape = "ramp", at = [-2.75, 1, 0], size = [4, 2, 1.5], sublevel = "ramp" }]`
	for name, change := range map[string]func(*bed){
		"a higher jump": func(b *bed) { b.controller.Settings.Jump.Height = 2.5 },
		"a ramp":        func(b *bed) { b.Load("ramp") },
	} {
		b := start(parse(t, ledge))
		b.run(4)
		if b.follower.State.Feet().Y > 0.1 {
			t.Fatalf("it got up a 2 m ledge with a 1.2 m jump")
		}
		change(b)
		b.run(6)
		if b.follower.State.Feet().Y < 1.99 || b.follower.Counts.Rejoins > 0 {
			t.Errorf("given %s, it is at %.2f; %+v", name, b.follower.State.Feet(), b.follower.Counts)
		}
	}
}

func TestItSprintsToCatchUpAndThenNeverDithers(t *testing.T) {
	b := start(parse(t, `level = "flat"
		companion = { at = [-30, 0, 4] }
		input = [{ at = 0, move = [1, 0, 0] }, { at = 8, move = [0, 0, 0] }, { at = 12, move = [0.1, 0, 0] }, { at = 13, move = [0, 0, 0] }]`))
	fastest := 0.0
	b.run(7.9, func() { fastest = max(fastest, level(b.follower.State.Velocity())) })
	testbed.Near(t, "top speed", fastest, 10, 0.01)
	testbed.Near(t, "gap while walking", b.gap(), 2, 0.5)
	b.run(2)
	rest := b.follower.State.Feet()
	b.run(10)
	testbed.Near(t, "movement while the player shifted half a metre", b.follower.State.Feet().Dist(rest), 0, 0)
}

func TestItMakesRoomForAPlayerWhoStopsOnIt(t *testing.T) {
	b := start(parse(t, `level = "flat"
		companion = { at = [2.5, 0, 0] }
		input = [{ at = 0, move = [1, 0, 0] }, { at = 0.5, move = [0, 0, 0] }]`))
	if !b.arrives(6) {
		t.Errorf("it is %v, %.2f m away", b.follower.Doing, b.gap())
	}
	testbed.Near(t, "the player's x, unblocked", b.player.State.Feet().X, 2.5, 1e-6)
}

func TestItFollowsTheTrailWhereThereIsNoGraph(t *testing.T) {
	for name, text := range map[string]string{
		"round a planet": `spawn = { at = [0, 8, 0] }
			companion = { at = [-2, 7.75, 0] }
			solid = [{ shape = "sphere", radius = 8 }]
			field = [{ shape = "point" }]
			input = [{ at = 0, stick = [0, 1] }, { at = 2, jump = true }, { at = 2.5, jump = false }, { at = 5, stick = [0, 0] }]`,
		"up a wall": `companion = { at = [-6, 0, 3] }
			solid = [` + floor + `{ shape = "box", at = [8, 10, 0], size = [4, 20, 10] }]
			input = [{ at = 0, stick = [0, 1] }, { at = 4, stick = [0, 0] }]
			set = { gravity.mode = "probes", gravity.predictive = true }`,
		"round a cube": `spawn = { at = [0, 3, 0] }
			companion = { at = [-2, 3, 0] }
			solid = [{ shape = "box", size = [6, 6, 6] }]
			input = [{ at = 0, stick = [0, 0.7] }, { at = 4.2, stick = [0, 0] }]
			set = { gravity.mode = "probes", gravity.predictive = true }`,
		"over a gap that takes a double jump": `companion = { at = [-3, 0, 0] }
			solid = [{ shape = "box", at = [0, -0.5, 0], size = [12, 1, 6], repeat = [2, 1, 1], spacing = [20.5, 0, 0] }]
			input = [{ at = 0, move = [1, 0, 0], sprint = true }, { at = 0.65, jump = true }, { at = 1.1, jump = false }, { at = 1.15, jump = true }, { at = 2.1, move = [0, 0, 0] }]`,
	} {
		b := start(parse(t, text))
		b.run(5)
		if !b.arrives(15) || b.follower.Counts.Rejoins > 0 || b.follower.Counts.TrailSeconds == 0 || b.player.State.Cuts() > 0 {
			t.Errorf("%s: it is %v at %.2f, and the player at %.2f; %+v", name, b.follower.Doing, b.follower.State.Feet(), b.player.State.Feet(), b.follower.Counts)
		}
	}
}

// The graph knows nothing of a gate that moves, and this one hardly does.
const gated = `spawn = { at = [8, 0, 0] }
	companion = { at = [-8, 0, 0] }
	solid = [` + floor + `{ shape = "box", at = [0, 2, 0], size = [1, 4, 4], travel = [0, 0.01, 0], period = 5 },`

func TestBlockedItPlansAnotherWay(t *testing.T) {
	b := start(parse(t, gated+`{ shape = "box", at = [0, 2, -11], size = [1, 4, 18], repeat = [1, 1, 2], spacing = [0, 0, 22] }]`))
	blockedAt := 0.0
	b.run(9, func() {
		if b.follower.Counts.Blocked == 0 {
			blockedAt = b.Time()
		}
	})
	// It takes about a second to get to the gate, and ten samples span 4.5 s.
	testbed.Near(t, "time of the verdict", blockedAt, 5.9, 0.6)
	b.byGraph(t, 15)
}

func TestOneLeafOfADoorTellsItOfTheOther(t *testing.T) {
	b := start(parse(t, `spawn = { at = [8, 0, 0.5] }
		companion = { at = [-8, 0, 0.5] }
		solid = [`+floor+`{ shape = "box", at = [0, 2, -1], size = [1, 4, 2], travel = [0, 0.01, 0], period = 5, repeat = [1, 1, 2], spacing = [0, 0, 2] },
		{ shape = "box", at = [0, 2, -11], size = [1, 4, 18], repeat = [1, 1, 2], spacing = [0, 0, 22] }]`))
	b.byGraph(t, 30)
	if b.follower.Counts.Blocked != 1 {
		t.Errorf("it was blocked %d times", b.follower.Counts.Blocked)
	}
}

func TestWithNoWayItRejoinsOutOfView(t *testing.T) {
	b := start(parse(t, gated+`{ shape = "box", at = [0, 2, -16], size = [1, 4, 28], repeat = [1, 1, 2], spacing = [0, 0, 32] }]`))
	for b.follower.State.Cuts() == 0 && b.Time() < 60 {
		b.run(0.01)
	}
	if seen := b.follower.State.Feet().Sub(b.player.State.Feet()); b.follower.Counts.Rejoins != 1 || seen.Dot(b.player.State.Facing()) > 0.01 || seen.Len() < 5 {
		t.Errorf("it appeared at %.2f from the player; %+v", seen, b.follower.Counts)
	}
	if !b.arrives(10) {
		t.Errorf("it is %v at %.2f", b.follower.Doing, b.follower.State.Feet())
	}
}

func TestALongRideIsNotBeingStuck(t *testing.T) {
	b := start(parse(t, `spawn = { at = [4, 8, 0] }
		companion = { at = [-3, 0, 0] }
		solid = [`+floor+`{ shape = "box", at = [0, 0, 0], size = [3, 0.3, 3], travel = [0, 7.85, 0], period = 40 }, { shape = "box", at = [5.5, 4, 0], size = [8, 8, 8] }]`))
	b.byGraph(t, 30)
	if b.follower.Counts.Blocked > 0 || b.Time() < 15 {
		t.Errorf("after %.1f s: %+v", b.Time(), b.follower.Counts)
	}
}

func TestGoingBackRepeatsItToTheBitWhateverWasCached(t *testing.T) {
	s := parse(t, `level = "playground"
		spawn = { at = [64, 4, 0] }
		companion = { at = [0, 0, 0] }`)
	first := start(s)
	var snapshots []engine.Snapshot
	var states []movement.State
	first.run(12, func() {
		snapshots = append(snapshots, first.Snapshot())
		states = append(states, first.follower.State)
	})
	for _, tick := range []int{3, 40, 41, 200, 450} {
		for name, b := range map[string]*bed{"warm": first, "cold": start(s)} {
			b.Restore(snapshots[tick])
			b.run(3)
			if b.follower.State != states[tick+180] || b.follower.Doing == companion.Resting {
				t.Errorf("%s, from tick %d: it is at %v, and was at %v", name, tick, b.follower.State.Feet(), states[tick+180].Feet())
			}
		}
	}
}
