package diagnose_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/footfall/internal/run/diagnose"
	"example.com/footfall/internal/run/toygame"
)

var (
	trials    = flag.Int("trials", 100, "how many games to try for each cause")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first game")
)

// randomGame varies every parameter, within what lets the faults show at all.
func randomGame(seed uint64, faults ...diagnose.Cause) toygame.Game {
	random := rand.New(rand.NewPCG(seed, 99))
	between := func(low, high float64) float64 { return low * math.Pow(high/low, random.Float64()) }
	oneOf := func(values ...float64) float64 { return values[random.IntN(len(values))] }
	has := func(fault diagnose.Cause) bool { return slices.Contains(faults, fault) }
	g := toygame.Game{
		Seed:       seed,
		Duration:   between(8, 15),
		Speed:      between(2, 12),
		JumpHeight: between(0.6, 3),
		AirTime:    between(0.45, 1.1),
		Heading:    oneOf(0, 90, 45, between(1, 360), between(100, 360)),
		Stunts:     random.IntN(2) == 0,
		Planar:     random.IntN(3) == 0,
		HasCamera:  random.IntN(3) > 0 || has(diagnose.CameraOnTicks) || has(diagnose.LateCamera),
		CameraLag:  oneOf(0, between(0.05, 0.3), between(0.05, 0.3)),
		LogsClocks: random.IntN(3) == 0,
		Faults:     faults,
		DropShare:  between(0.02, 0.15),
		Pixel:      1 / oneOf(8, 10, 16, 24, 32, 48, 64, 100),
		Distance:   between(20_000, 1_000_000),
		Pop:        between(0.1, 0.6),
		Correction: between(0.2, 1),
		Chatter:    between(0.004, 0.03),
	}
	g.Acceleration = g.Speed / between(0.02, 0.5)
	g.Braking = g.Speed / between(0.02, 0.5)
	if g.Planar {
		g.Heading = 0
	}
	for {
		g.FrameRate = oneOf(30, 59.94, 60, 72, 75, 90, 120, 144, 165, 240)
		g.TickRate = oneOf(20, 25, 30, 50, 60, 64, 100, 120, 128)
		ticksAFrame := g.TickRate / g.FrameRate
		// Ticks that fit the frames make even steps, and what lasts one tick may fall between two frames.
		hidesTicks := math.Abs(ticksAFrame-math.Round(ticksAFrame)) < 0.03
		if hidesTicks && (has(diagnose.UnsmoothedTicks) || has(diagnose.CameraOnTicks)) {
			continue
		}
		if ticksAFrame > 1.1 && (has(diagnose.GroundChatter) || has(diagnose.OneTickPop)) {
			continue
		}
		g.Noise = between(0.0007, min(0.004, 0.3/g.FrameRate))
		return g
	}
}

func analyse(t testing.TB, g toygame.Game) *diagnose.Report {
	t.Helper()
	return mustAnalyse(t, g.Play())
}

func causesOf(report *diagnose.Report) (causes []diagnose.Cause) {
	for _, f := range report.Findings {
		causes = append(causes, f.Cause)
	}
	slices.Sort(causes)
	return causes
}

// isRight reports whether a game is given all of its faults, and no other.
func isRight(t *testing.T, g toygame.Game) bool {
	t.Helper()
	got, want := causesOf(analyse(t, g)), slices.Sorted(slices.Values(g.Faults))
	if !slices.Equal(got, want) {
		t.Logf("miss: seed %d, %v ticks, %v frames, %.1f m/s, pixel %.3f, %.0f km, stunts %v: %v, want %v",
			g.Seed, g.TickRate, g.FrameRate, g.Speed, g.Pixel, g.Distance/1000, g.Stunts, got, want)
	}
	return slices.Equal(got, want)
}

func checkRate(t *testing.T, right, tried int, least float64) {
	t.Helper()
	rate := fmt.Sprintf("rate: %d of %d right", right, tried)
	if float64(right) < least*float64(tried) {
		t.Error(rate)
	} else {
		t.Log(rate)
	}
}

func TestSmoothGamesRaiseNoAlarm(t *testing.T) {
	right := 0
	for i := range uint64(5 * *trials) {
		if isRight(t, randomGame(*firstSeed+i)) {
			right++
		}
	}
	checkRate(t, right, 5**trials, 1)
}

func TestEachCauseIsNamed(t *testing.T) {
	for _, cause := range diagnose.Causes {
		t.Run(string(cause), func(t *testing.T) {
			t.Parallel()
			right := 0
			for i := range uint64(*trials) {
				faults := []diagnose.Cause{cause}
				if cause == diagnose.LateCamera { // which shows only when frames differ
					faults = append(faults, diagnose.DroppedFrames)
				}
				if isRight(t, randomGame(*firstSeed+i, faults...)) {
					right++
				}
			}
			checkRate(t, right, *trials, 0.95)
		})
	}
}

// Without a tick column, what lasts a tick this long could be the player's own doing.
func TestCausesAreNamedUnderSlowTicksThatAreLogged(t *testing.T) {
	right, tried := 0, 0
	for _, cause := range slices.DeleteFunc(slices.Clone(diagnose.Causes), func(c diagnose.Cause) bool { return c == diagnose.LateCamera }) {
		for i := range *trials / 5 {
			tried++
			g := randomGame(*firstSeed+uint64(tried), cause)
			g.TickRate = []float64{10, 12, 15}[i%3]
			g.LogsClocks = true
			if isRight(t, g) {
				right++
			}
		}
	}
	checkRate(t, right, tried, 0.95)
}

// canBothShow reports whether a log could hold the marks of two faults at once.
func canBothShow(a, b diagnose.Cause) bool {
	are := func(one diagnose.Cause, others ...diagnose.Cause) bool {
		return a == one && slices.Contains(others, b) || b == one && slices.Contains(others, a)
	}
	if a == diagnose.LateCamera || b == diagnose.LateCamera {
		return are(diagnose.LateCamera, diagnose.DroppedFrames, diagnose.NoisyFrameTime, diagnose.UnsmoothedTicks)
	}
	// A camera on ticks is no fault beside a body on ticks, and the coarser of two roundings erases the finer.
	return !are(diagnose.CameraOnTicks, diagnose.UnsmoothedTicks) && !are(diagnose.PixelSnapping, diagnose.FloatPrecision, diagnose.GroundChatter)
}

func TestTwoCausesAtOnceAreBothNamed(t *testing.T) {
	right, tried := 0, 0
	for i, a := range diagnose.Causes {
		for _, b := range diagnose.Causes[:i] {
			for n := 0; n < *trials/5 && canBothShow(a, b); n++ {
				tried++
				if isRight(t, randomGame(*firstSeed+uint64(tried), a, b)) {
					right++
				}
			}
		}
	}
	checkRate(t, right, tried, 0.95)
}

func TestTheFeelIsMeasured(t *testing.T) {
	right := 0
	for i := range uint64(*trials) {
		g := randomGame(*firstSeed + i)
		g.Stunts = false
		got := analyse(t, g).Feel
		blur := 1/g.TickRate + 1/g.FrameRate // s: nothing quicker can be timed
		isNear := func(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance+0.02*want }
		if isNear(got.Speed, g.Speed, 0) && isNear(got.JumpHeight, g.JumpHeight, 0) && isNear(got.AirTime, g.AirTime, 0) &&
			isNear(got.TimeToSpeed, g.Speed/g.Acceleration, blur) && isNear(got.StopDistance, g.Speed*g.Speed/g.Braking/2, g.Speed*blur/2) {
			right++
		} else {
			t.Logf("miss: %+v of %+v", got, g)
		}
	}
	checkRate(t, right, *trials, 0.98)
}

func TestTheTickRateOfAnUnsmoothedGameIsMeasured(t *testing.T) {
	for _, tickRate := range []float64{15, 20, 25, 30, 50} {
		for _, frameRate := range []float64{72, 144, 165, 240} {
			g := toygame.Example(diagnose.UnsmoothedTicks)
			g.TickRate = tickRate
			g.FrameRate = frameRate
			report := analyse(t, g)
			if !(math.Abs(report.TickRate/tickRate-1) < 0.005 && math.Abs(report.Feel.Speed/g.Speed-1) < 0.005) {
				t.Errorf("%v ticks and %v frames: measured %v ticks, and %v m/s", tickRate, frameRate, report.TickRate, report.Feel.Speed)
			}
		}
	}
}

func TestAShortStopIsMeasuredBetweenSlowTicks(t *testing.T) {
	g := toygame.Example()
	g.TickRate = 30
	g.FrameRate = 144
	g.Braking = g.Speed * g.TickRate / 3
	g.LogsClocks = true
	want := g.Speed * g.Speed / g.Braking / 2
	if got := analyse(t, g).Feel.StopDistance; !(math.Abs(got/want-1) < 0.05) {
		t.Errorf("it stops in %v m, want %v", got, want)
	}
}
