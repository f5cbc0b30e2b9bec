package outcome_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
)

func settings(t testing.TB, pairs string) config.Settings {
	layer, err := config.FromFlags(strings.Fields(pairs))
	if err != nil {
		t.Fatal(err)
	}
	return config.Resolve(layer)
}

func question(t testing.TB, pairs, keys string) (wants []outcome.Want, vary []*config.Field) {
	for pair := range strings.FieldsSeq(pairs) {
		w, err := outcome.ParseWant(pair)
		if err != nil {
			t.Fatal(err)
		}
		wants = append(wants, w)
	}
	for key := range strings.FieldsSeq(keys) {
		vary = append(vary, config.Lookup(key))
	}
	return wants, vary
}

// onPaper is the kinematics of constant acceleration, for a jump with no hang and no terminal speed.
func onPaper(s *config.Settings) outcome.Values {
	rise := math.Sqrt(2 * s.Jump.Height / s.Gravity.Strength)
	air, speed := rise*(1+1/math.Sqrt(s.Jump.FallGravity)), s.Walk.Speed
	return outcome.Values{s.Jump.Height, air, air * speed, speed / s.Walk.Acceleration, speed * speed / (2 * s.Walk.Braking), s.Dash.Speed * s.Dash.Time}
}

func anySettings(r testbed.Random) config.Settings {
	s := config.Defaults()
	s.Jump.Height = r.Between(0.1, 6)
	s.Gravity.Strength = r.Between(2, 60)
	s.Jump.FallGravity = r.Between(0.5, 3)
	s.Walk.Speed = r.Between(0.5, 20)
	s.Walk.Acceleration = r.Between(2, 300)
	s.Walk.Braking = r.Between(2, 300)
	s.Dash.Speed = r.Between(3, 60)
	s.Dash.Time = r.Between(0.03, 1)
	s.Tick.Rate = r.Between(5, 240)
	s.Gravity.Direction = r.Direction()
	return s
}

func TestMeasuresAgreeWithKinematics(t *testing.T) {
	for seed := range 100 {
		s := anySettings(testbed.Seeded(seed))
		m, want := outcome.Measure(s), onPaper(&s)
		for _, o := range outcome.All {
			testbed.Near(t, o.Name, m.Values[o.Kind], want[o.Kind], 2e-5*want[o.Kind])
		}
		rise := math.Sqrt(2 * s.Jump.Height / s.Gravity.Strength)
		testbed.Near(t, "distance to the apex", m.Apex.Distance, rise*s.Walk.Speed, 1e-4)
		testbed.Near(t, "the arc's end", m.Arc[len(m.Arc)-1].Distance, want[outcome.JumpDistance], 1e-3)
		for _, p := range m.Arc {
			pull, past := s.Gravity.Strength, p.Distance/s.Walk.Speed-rise
			if past > 0 {
				pull *= s.Jump.FallGravity
			}
			testbed.Near(t, "height on the arc", p.Height, s.Jump.Height-pull*past*past/2, 1e-4)
		}
	}
}

func TestEulerIntegrationLosesHalfATickOfRise(t *testing.T) {
	// A launch at 8 m/s loses 1 m/s a tick, so the ticks rise by 7, 6, ... 1 twentieths of a metre.
	m := outcome.Measure(settings(t, "jump.height=1.6 tick.rate=20 faults.euler_integration=true"))
	testbed.Near(t, "jump height", m.Values[outcome.JumpHeight], 1.4, 1e-6)
}

func TestExtremesEnd(t *testing.T) {
	never := math.Inf(1)
	for _, c := range []struct {
		set  string
		kind outcome.Kind
		want float64
	}{
		{"gravity.strength=0", outcome.AirTime, 0},
		{"jump.height=0", outcome.JumpDistance, 0},
		{"gravity.strength=0.00001", outcome.AirTime, never},
		{"walk.braking=0 walk.speed=200 body.radius=0.05", outcome.StopDistance, never},
		{"walk.braking=0 faults.euler_integration=true tick.rate=1000", outcome.StopDistance, never},
		{"walk.acceleration=0", outcome.TimeToSpeed, never},
		{"walk.acceleration=0", outcome.StopDistance, 0.25},
		{"walk.speed=0", outcome.TimeToSpeed, 0},
		{"mobility.module=none", outcome.DashDistance, 0},
		{"dash.time=5 dash.speed=200 dash.recharge=0", outcome.DashDistance, 1000},
		{"jump.height=0.001 gravity.strength=1000", outcome.AirTime, 2 * math.Sqrt(2e-6)},
	} {
		if got := outcome.Measure(settings(t, c.set)).Values[c.kind]; got != c.want {
			testbed.Near(t, c.set+": "+c.kind.String(), got, c.want, min(1e-3*c.want, 1))
		}
	}
}

func TestSolveGivesTheShortestAnswer(t *testing.T) {
	for _, c := range []struct{ set, wants, vary, answer string }{
		{"", "jump_height=1.2", "", ""},
		{"", "jump_height=2", "", "jump.height=2"},
		{"", "air_time=0.8", "", "gravity.strength=15"}, // 8 h / t²
		{"", "air_time=0.8", "jump.height", "jump.height=1.6"},
		{"", "jump_distance=6 air_time=0.8", "", "gravity.strength=15 walk.speed=7.5"},
		{"", "jump_distance=4 air_time=0.8", "", "gravity.strength=15"},
		{"", "time_to_speed=0.25 stop_distance=1", "", "walk.acceleration=20 walk.braking=12.5"},
		{"", "time_to_speed=0.2 stop_distance=1", "", "walk.speed=10"},
		{"", "dash_distance=6", "", "dash.speed=30"},
		{"", "dash_distance=80", "", "dash.time=4"}, // no dash is faster than 200 m/s
		{"walk.braking=0", "stop_distance=0.5", "", "walk.braking=25"},
		{"gravity.strength=0 jump.height=0", "jump_height=2 air_time=1", "", "jump.height=2 gravity.strength=16"},
		// It rises for 0.4 s, reaches 2 m/s in 0.1 s and 0.1 m, and sinks the other 1.5 m in 0.75 s.
		{"jump.height=1.6", "air_time=1.25", "air.terminal_speed", "air.terminal_speed=2"},
	} {
		wants, vary := question(t, c.wants, c.vary)
		changes, err := outcome.Solve(settings(t, c.set), wants, vary)
		var got []string
		for _, change := range changes {
			got = append(got, change.Field.Key+"="+change.Field.Format(change.Value))
		}
		if err != nil || strings.Join(got, " ") != c.answer {
			t.Errorf("%s from %q: got %v, %v; want %s", c.wants, c.set, got, err, c.answer)
		}
	}
}

func TestSolveReachesWhateverSomeSettingsGive(t *testing.T) {
	for seed := range 40 {
		r := testbed.Seeded(seed)
		s, goal := anySettings(r), onPaper(new(anySettings(r)))
		var wants []outcome.Want
		for _, kind := range r.Perm(len(outcome.Basic))[:1+seed%len(outcome.Basic)] {
			wants = append(wants, outcome.Want{Kind: outcome.Kind(kind), Value: goal[kind]})
		}
		changes, err := outcome.Solve(s, wants, nil)
		if err != nil || len(changes) > len(wants) {
			t.Fatalf("%v: %d changes, %v", wants, len(changes), err)
		}
		changes.Apply(&s)
		for _, w := range wants {
			testbed.Near(t, w.String(), onPaper(&s)[w.Kind], w.Value, w.Value*outcome.Tolerance)
		}
	}
}

func TestAConflictNamesOnlyTheWantsInIt(t *testing.T) {
	for _, c := range []struct{ set, wants, vary, guilty, says string }{
		{"", "jump_height=2 air_time=1 jump_distance=9", "jump.height gravity.strength", "air_time=1 jump_distance=9", "conflict"},
		{"", "stop_distance=1 jump_height=500", "", "jump_height=500", "100 m"},
		{"", "jump_height=2", "walk.speed", "jump_height=2", "nothing that may vary"},
		{"", "jump_distance=300 air_time=0.5 dash_distance=3", "", "jump_distance=300 air_time=0.5", "walk.speed"},
		{"mobility.module=none", "dash_distance=3", "", "dash_distance=3", "dash.charges"},
	} {
		wants, vary := question(t, c.wants, c.vary)
		guilty, _ := question(t, c.guilty, "")
		_, err := outcome.Solve(settings(t, c.set), wants, vary)
		if conflict, ok := errors.AsType[*outcome.Conflict](err); !ok || !slices.Equal(conflict.Wants, guilty) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: %v; want %v blamed, and %q", c.wants, err, guilty, c.says)
		}
	}
}

func BenchmarkMeasure(b *testing.B) {
	for _, set := range []string{"seed=1", "walk.braking=2 walk.speed=200 gravity.strength=0.01"} {
		b.Run(set, func(b *testing.B) {
			for s := settings(b, set); b.Loop(); {
				outcome.Measure(s)
			}
		})
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, pairs := range []string{
		"jump_height=2", "jump_distance=6", "jump_distance=6 air_time=0.8", "jump_distance=6 jump_height=2",
		"jump_height=2 air_time=1 jump_distance=7 time_to_speed=0.3 stop_distance=1 dash_distance=5",
	} {
		b.Run(pairs, func(b *testing.B) {
			wants, _ := question(b, pairs, "")
			for s := config.Defaults(); b.Loop(); {
				if _, err := outcome.Solve(s, wants, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkDrag is a solve as a drag of the arc asks for it, with the settings that may change named.
func BenchmarkDrag(b *testing.B) {
	for _, drag := range [][2]string{{"jump_height=2", "jump.height"}, {"jump_distance=6", "gravity.strength"}} {
		b.Run(drag[0], func(b *testing.B) {
			wants, vary := question(b, drag[0], drag[1])
			for s := config.Defaults(); b.Loop(); {
				if _, err := outcome.Solve(s, wants, vary); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAWantReadsAsPeopleTypeIt(t *testing.T) {
	want := outcome.Want{Kind: outcome.AirTime, Value: 0.8}
	for _, pair := range []string{"air_time=.8", "Air_Time = 8.e-1", "air_time=0.8s"} {
		if got, err := outcome.ParseWant(pair); got != want {
			t.Errorf("%s gives %v, %v", pair, got, err)
		}
	}
}

func TestTheMovesOutcomesAgreeWithKinematicsAndCanBeMet(t *testing.T) {
	s := config.Defaults()
	s.Wall.JumpHeight = 1.5
	s.Slide.Braking = 10
	values := outcome.Measure(s).Values
	testbed.Near(t, "height", values[outcome.WallJumpHeight], 1.5, 1e-4)
	testbed.Near(t, "reach", values[outcome.WallJumpReach], 5*2*math.Sqrt(2*1.5/20), 1e-4)
	testbed.Near(t, "slide", values[outcome.SlideDistance], (10*10-2.5*2.5)/(2*10), 1e-3)

	wants := []outcome.Want{{Kind: outcome.WallJumpHeight, Value: 2}, {Kind: outcome.WallJumpReach, Value: 5}, {Kind: outcome.SlideDistance, Value: 7}}
	for _, from := range []config.Settings{s, config.Defaults()} {
		changes, err := outcome.Solve(from, wants, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, change := range changes {
			change.Field.Set(&from, change.Value)
		}
		for _, want := range wants {
			testbed.Near(t, want.Kind.String(), outcome.Measure(from).Values[want.Kind], want.Value, want.Value*outcome.Tolerance)
		}
	}
}
