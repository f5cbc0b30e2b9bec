package scenario_test

import (
	"bytes"
	"encoding/csv"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/scenario"
	"example.com/footfall/internal/tuning/config"
)

// gauntlet runs a test on each scenario in some groups.
func gauntlet(t *testing.T, groups string, test func(t *testing.T, s *scenario.Scenario)) {
	for group := range strings.FieldsSeq(groups) {
		files, _ := filepath.Glob(filepath.Join("testdata", "gauntlet", group, "*.toml"))
		if len(files) == 0 {
			t.Fatalf("no scenarios in %s", group)
		}
		for _, file := range files {
			t.Run(filepath.Base(filepath.Dir(file))+"/"+filepath.Base(file), func(t *testing.T) {
				t.Parallel()
				doc, err := tomlfile.Open(file)
				test(t, read(t, doc, err))
			})
		}
	}
}

func read(t *testing.T, doc *tomlfile.Doc, err error) *scenario.Scenario {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	s, err := scenario.FromDoc(doc)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func run(t *testing.T, s *scenario.Scenario, flags ...string) *scenario.Result {
	t.Helper()
	layer, err := config.FromFlags(flags)
	if err != nil {
		t.Fatal(err)
	}
	return s.Run(config.Resolve(s.Set, layer))
}

func passes(t *testing.T, s *scenario.Scenario, flags ...string) {
	t.Helper()
	for _, failure := range run(t, s, flags...).Summary.Failures {
		t.Error(flags, failure)
	}
}

func TestGauntlet(t *testing.T) {
	gauntlet(t, "*", func(t *testing.T, s *scenario.Scenario) { passes(t, s) })
}

func TestPredictionNeedsNoCorrectionAt200Milliseconds(t *testing.T) {
	gauntlet(t, "movement platforms crouch gravity cues", func(t *testing.T, s *scenario.Scenario) {
		if len(s.Events) > 0 {
			t.Skip("a client cannot foresee the server's events")
		}
		r := run(t, s, "net.role=client", "net.rtt_ms=200", "tick.policy=fixed")
		if got := r.Summary; !r.Linked || got.Download == 0 || got.Corrections > 0 || got.ServerGapMM > 0 {
			t.Errorf("%+v", got)
		}
	})
}

func TestGravityHoldsAtOtherTickRates(t *testing.T) {
	gauntlet(t, "gravity", func(t *testing.T, s *scenario.Scenario) {
		passes(t, s, "tick.rate=30")
		passes(t, s, "tick.rate=144")
	})
}

func TestATurnedScenarioTakesTheSamePath(t *testing.T) {
	gauntlet(t, "movement platforms crouch", func(t *testing.T, s *scenario.Scenario) {
		want, r := run(t, s).Paths.Ticks, testbed.Seeded(len(s.File))
		whole := geom.Transform{At: r.Vec(-100, 100), Rotation: r.Rotation()}
		turn := whole.Rotation.Apply
		s.Level.Spawn, s.Level.Facing = whole.ToWorld(s.Level.Spawn), turn(s.Level.Facing)
		for i := range s.Level.Solids {
			b := &s.Level.Solids[i].Body
			b.Place = geom.Transform{At: whole.ToWorld(b.Place.At), Rotation: b.Place.Rotation.Then(whole.Rotation)}
			b.Travel = turn(b.Travel)
			b.Spin = turn(b.Spin)
			b.Belt = turn(b.Belt)
		}
		for i := range s.Input {
			s.Input[i].Move = turn(s.Input[i].Move)
		}
		for i, got := range run(t, s, "gravity.direction="+tomlfile.FormatVec(turn(geom.Vec{Y: -1}))).Paths.Ticks {
			if off := whole.ToLocal(got.Feet).Dist(want[i].Feet); !(off < 1e-4) {
				t.Fatalf("tick %d is %.6f m off", i, off)
			}
		}
	})
}

func TestWhatIsDrawnNeverChangesTheHash(t *testing.T) {
	gauntlet(t, "movement platforms gravity", func(t *testing.T, s *scenario.Scenario) {
		s.Seconds = min(s.Seconds, 4)
		want := run(t, s).Summary.Hash
		for _, flags := range [][]string{
			{"frame.rate=7", "frame.jitter_ms=100", "seed=9", "camera.view=first"},
			{"frame.rate=237", "tick.smoothing=partial", "ik.enabled=false"},
		} {
			if got := run(t, s, flags...).Summary.Hash; got != want {
				t.Errorf("%v: hash %s, want %s", flags, got, want)
			}
		}
		if run(t, s, "body.radius=0.3").Summary.Hash == want {
			t.Error("another body has the same hash")
		}
	})
}

const walk = `seconds = 2
solid = [{ shape = "box", at = [0, -0.5, 0], size = [99, 1, 99] }]
input = [{ at = 1, move = [1, 0, 0] }]
`

func parse(t *testing.T, text string) *scenario.Scenario {
	doc, err := tomlfile.Parse("walk.toml", []byte(text))
	return read(t, doc, err)
}

func TestEachTakeReducesAsItSays(t *testing.T) {
	// From 1.5 s to 2 s it goes from 2.25 m to 4.75 m, in thirty even steps.
	for take, want := range map[string]float64{"min": 2.25, "max": 4.75, "mean": 3.5, "last": 4.75, "spread": 2.5, "step": 2.5 / 30, "biggest_step": 2.5 / 30} {
		for _, miss := range []float64{0, 0.001} {
			expect := `expect = [{ of = "x", from = 1.5, take = "` + take + `", is = ` + tomlfile.FormatNumber(want+miss) + ` }]`
			if got := run(t, parse(t, walk+expect)).Summary; got.Passed != (miss == 0) {
				t.Errorf("%s off by %v: %v", take, miss, got.Failures)
			}
		}
	}
}

func TestAWindowWithNoRowsFails(t *testing.T) {
	if run(t, parse(t, walk+`expect = [{ of = "x", from = 3, between = [-inf, inf] }]`)).Summary.Passed {
		t.Error("it passed")
	}
}

func TestTracesHoldEveryRowAtFullPrecision(t *testing.T) {
	r := run(t, parse(t, walk), "frame.rate=144")
	for _, trace := range []struct {
		write  func() ([]byte, error)
		header string
		rows   int
		lastX  float64
	}{
		{r.TicksCSV, "tick,time,x,y,z,vx,vy,vz,speed,up_x,up_y,up_z,gravity,height,mode,base_x,base_y,base_z", 121, r.Summary.End[0]},
		{r.FramesCSV, "frame,time,x,y,z,sole_gap,camera_x,camera_y,camera_z,left_x,left_y,left_z,right_x,right_y,right_z", 289, r.Paths.Frames[288].Feet.X},
	} {
		data, _ := trace.write()
		rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
		if err != nil || len(rows) != trace.rows+1 || strings.Join(rows[0], ",") != trace.header {
			t.Fatalf("%d rows under %v; error %v", len(rows)-1, rows[0], err)
		}
		x, _ := strconv.ParseFloat(rows[trace.rows][2], 64)
		testbed.Near(t, "last x", x, trace.lastX, 0)
	}
}

func TestFrameJitterIsSeededAndBounded(t *testing.T) {
	times := func(seed string) (all []float64) {
		for _, f := range run(t, parse(t, walk), "frame.jitter_ms=4", "seed="+seed).Paths.Frames {
			all = append(all, f.Time)
		}
		return all
	}
	first := times("1")
	again := times("1")
	other := times("2")
	widest := 0.0
	for k := 1; k < 110; k++ {
		widest = max(widest, first[k]-float64(k)/60, float64(k)/60-first[k])
		if first[k] != again[k] || first[k] == other[k] {
			t.Fatalf("frame %d at %v, then %v, and with another seed %v", k, first[k], again[k], other[k])
		}
	}
	testbed.Near(t, "widest jitter", widest, 0.0038, 0.0002)
}
