package diagnose_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/capture"
	"example.com/footfall/internal/run/diagnose"
	"example.com/footfall/internal/run/toygame"
)

func mustAnalyse(t testing.TB, c *capture.Capture) *diagnose.Report {
	t.Helper()
	report, err := diagnose.Analyse(c)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestSizesAreThoseThatWereBuiltIn(t *testing.T) {
	g := toygame.Example()
	for cause, want := range map[diagnose.Cause]float64{
		diagnose.UnsmoothedTicks: g.Speed / g.TickRate,
		diagnose.CameraOnTicks:   g.Speed / g.TickRate,
		diagnose.PixelSnapping:   g.Pixel,
		diagnose.FloatPrecision:  0.125, // 2^20 to 2^21, in 2^23 steps
		diagnose.OneTickPop:      g.Pop,
		diagnose.Corrections:     g.Correction,
		diagnose.GroundChatter:   0.8 * g.Chatter,
	} {
		f := analyse(t, toygame.Example(cause)).Finding(cause)
		if f == nil || math.Abs(f.Size/want-1) > 0.25 {
			t.Errorf("%s: want %.3f m, got %.200v", cause, want, f)
		}
	}
}

// path returns ten seconds of a body's path, at times that a function spaces.
func path(length func() float64, at func(time float64) geom.Vec) *capture.Capture {
	c := &capture.Capture{Scale: 1}
	for time := 0.0; time < 10; time += length() {
		c.Time = append(c.Time, time)
		c.Body = append(c.Body, at(time))
	}
	return c
}

func TestMotionThatTheToyGameLacks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	steady := func() float64 { return 1.0 / 60 }
	free := func() float64 { return 0.008 + 0.004*random.Float64() }
	run := func(time float64) geom.Vec { return geom.V(5*time, 0, 0) }
	for name, c := range map[string]struct {
		length func() float64
		at     func(time float64) geom.Vec
		want   []diagnose.Cause
	}{
		"no vsync": {free, run, nil},
		"a circle": {steady, func(t float64) geom.Vec { return geom.V(2*math.Cos(3*t), 0, 2*math.Sin(3*t)) }, nil},
		"a bob":    {steady, func(t float64) geom.Vec { return geom.V(5*t, 0.05*math.Abs(math.Sin(9*t)), 0) }, nil},
		"rebounds": {steady, func(t float64) geom.Vec { return geom.V(5*math.Abs(math.Remainder(t, 0.7)), 0, 0) }, nil},
		"a shake": {steady, func(t float64) geom.Vec {
			return run(t).AddScaled(geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()), 0.015)
		}, []diagnose.Cause{diagnose.Unexplained}},
		"a sway":             {steady, func(t float64) geom.Vec { return geom.V(5*t+0.03*math.Sin(70*t), 0, 0) }, []diagnose.Cause{diagnose.Unexplained}},
		"ticks at one speed": {steady, func(t float64) geom.Vec { return run(math.Floor(t*50+0.01) / 50) }, []diagnose.Cause{diagnose.UnsmoothedTicks}},
		"chatter on a slope": {steady, func(t float64) geom.Vec { return geom.V(5*t, t+0.01*math.Mod(math.Round(t*60), 2), 0) }, []diagnose.Cause{diagnose.GroundChatter}},
	} {
		if got := causesOf(mustAnalyse(t, path(c.length, c.at))); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestPixelsWithYDownGiveTheSameCause(t *testing.T) {
	for _, cause := range []diagnose.Cause{diagnose.UnsmoothedTicks, diagnose.PixelSnapping, diagnose.OneTickPop, diagnose.Corrections, diagnose.GroundChatter} {
		g := toygame.Example(cause)
		g.HasCamera = false
		c := g.Play()
		for i, p := range c.Body {
			c.Body[i] = geom.V(32*p.X, -32*p.Y, 0)
		}
		report := mustAnalyse(t, c)
		if got := causesOf(report); !slices.Equal(got, []diagnose.Cause{cause}) || math.Abs(report.Feel.JumpHeight/32/g.JumpHeight-1) > 0.06 {
			t.Errorf("%s: got %v and %+v", cause, got, report.Feel)
		}
	}
}

func TestANoisyClockThatTheGameIgnoresIsNoFault(t *testing.T) {
	g := toygame.Example()
	g.LogsClocks = true
	c, random := g.Play(), rand.New(rand.NewPCG(1, 2))
	for i := range c.Time {
		c.Time[i] += 0.004 * random.Float64()
	}
	for _, delta := range [][]float64{c.Delta, nil} {
		c.Delta = delta
		if got := causesOf(mustAnalyse(t, c)); got != nil {
			t.Errorf("got %v", got)
		}
	}
}

func TestTheRemedyRemovesMostOfTheJitter(t *testing.T) {
	// jitter returns how unevenly a run moves on the screen, frame by frame.
	jitter := func(c *capture.Capture) (sum float64) {
		for _, points := range [][]geom.Vec{c.Body, c.Camera} {
			for i := 2; i < len(points); i++ {
				bend := points[i].Add(points[i-2]).AddScaled(points[i-1], -2)
				sum += bend.Dot(bend)
			}
		}
		return sum
	}
	smooth := jitter(toygame.Example().Play())
	for _, cause := range diagnose.Causes {
		report := analyse(t, toygame.ExampleOf(cause))
		before, after := jitter(report.AsSeen())-smooth, jitter(report.Remedied())-smooth
		if !(after < before/8) {
			t.Errorf("%s: the jitter goes from %.4f to %.4f", cause, before, after)
		}
	}
}

func TestACaptureThatShowsNothingIsToldSo(t *testing.T) {
	short := toygame.Example()
	short.Duration = 0.6
	still := path(func() float64 { return 0.016 }, func(float64) geom.Vec { return geom.V(1, 2, 3) })
	for want, c := range map[string]*capture.Capture{"too short": short.Play(), "never moves": still} {
		if _, err := diagnose.Analyse(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWildCapturesGiveFiniteReports(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 3))
		size, longest := math.Pow10(random.IntN(14)-4), math.Pow10(random.IntN(3)-1)
		c := path(func() float64 { return 1e-6 + longest*math.Pow(random.Float64(), 12)/4 }, func(float64) geom.Vec {
			return geom.V(size*float64(random.IntN(3)), size*random.NormFloat64()*float64(seed%2), 0)
		})
		c.Camera = slices.Clone(c.Body)
		c.Delta = c.Time
		c.Tick = c.Time
		report, err := diagnose.Analyse(c)
		if err != nil || len(c.Time) < capture.MinFrames {
			continue
		}
		sum := report.FrameRate + report.TickRate + report.Feel.Speed + report.Feel.AirTime + report.Feel.TimeToSpeed + report.Feel.StopDistance
		for _, f := range report.Findings {
			sum += f.Size
		}
		for _, p := range report.Remedied().Camera {
			sum += p.Len()
		}
		if math.IsNaN(sum - sum) {
			t.Errorf("seed %d: a figure is not finite", seed)
		}
	}
}

// BenchmarkAnHour reads and diagnoses an hour at 240 frames a second, logged at full precision.
func BenchmarkAnHour(b *testing.B) {
	g := toygame.Example(diagnose.UnsmoothedTicks, diagnose.DroppedFrames)
	g.Duration = 3600
	g.FrameRate = 240
	g.DropShare = 0.001
	g.Heading = 30
	g.LogsClocks = true
	var file bytes.Buffer
	if err := g.Play().Write(&file); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		c, err := capture.Read("hour.csv", bytes.NewReader(file.Bytes()), capture.Options{})
		if err != nil {
			b.Fatal(err)
		}
		mustAnalyse(b, c)
	}
}
