package preset_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/tuning/preset"
	"example.com/footfall/movement"
)

// The answers in this file come from the games' own rules, stepped as the games step them.

const (
	pixel = 0.16     // m, in Celeste
	unit  = 1.0 / 32 // m, in Quake
	frame = 1.0 / 60 // s
)

var (
	still   movement.Command
	run     = testbed.Forward
	jump    = movement.Command{Buttons: movement.Jump}
	runJump = movement.Command{Stick: run.Stick, Buttons: movement.Jump}
)

func settingsOf(t *testing.T, name string) config.Settings {
	p, err := preset.Folder("").Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return config.Resolve(p.Layer)
}

// A trial is a character on a floor that is tilted, with its gravity, to catch an assumed up.
type trial struct {
	*testbed.Bed
	highest float64
}

var tilt = geom.Turn(geom.Vec{X: 1}, 35)

func newTrial(s config.Settings, rate float64, more ...collision.Solid) *trial {
	solids := append([]collision.Solid{testbed.Floor()}, more...)
	for i := range solids {
		solids[i].Place = geom.Transform{At: tilt.Apply(solids[i].Place.At), Rotation: tilt}
	}
	bed := testbed.New(solids...)
	s.Gravity.Direction = tilt.Apply(geom.Vec{Y: -1})
	s.Govern(bed.Controller)
	bed.Rate = rate
	return &trial{Bed: bed.At(geom.Vec{})}
}

func (tr *trial) elevation() float64 { return tr.Feet().Dot(tr.Up()) }

func (tr *trial) levelVelocity() geom.Vec { return tr.Velocity().Flatten(tr.Up()) }

func (tr *trial) hold(seconds float64, command movement.Command) {
	tr.Run(seconds, command, func() { tr.highest = max(tr.highest, tr.elevation()) })
}

func atEachRate(t *testing.T, rates []float64, test func(t *testing.T, rate float64)) {
	for _, rate := range rates {
		t.Run(fmt.Sprint(rate, " Hz"), func(t *testing.T) { test(t, rate) })
	}
}

func TestCelestesJumpIsAsHighAsItIsHeld(t *testing.T) {
	atEachRate(t, []float64{60, 120, 960}, func(t *testing.T, rate float64) {
		for frames, pixels := range map[float64]float64{1: 7, 3: 10.5, 6: 15.75, 9: 21, 60: 26.75} {
			tr := newTrial(settingsOf(t, "celeste"), rate)
			tr.hold(frames*frame, jump)
			tr.hold(1, still)
			testbed.Near(t, fmt.Sprint("pixels after ", frames, " frames"), tr.highest/pixel, pixels, 0.1)
		}
	})
}

func TestAHeldLaunchDoesNotComeBackWithTheButton(t *testing.T) {
	tr := newTrial(settingsOf(t, "celeste"), 60)
	tr.hold(frame, jump)
	tr.hold(frame, still)
	speed := tr.Velocity().Len()
	tr.hold(frame, jump)
	testbed.Near(t, "pixels a second lost in a frame", (speed-tr.Velocity().Len())/pixel, 900*frame, 1e-6)
}

func TestCelestesOutcomes(t *testing.T) {
	values := outcome.Measure(settingsOf(t, "celeste")).Values
	testbed.Near(t, "jump height", values[outcome.JumpHeight]/pixel, 26.75, 0.01)
	testbed.Near(t, "air time", values[outcome.AirTime]/frame, 39, 0.5)
	testbed.Near(t, "running jump", values[outcome.JumpDistance]/pixel, 61.9, 1)
	testbed.Near(t, "frames to top speed", math.Ceil(values[outcome.TimeToSpeed]/frame), 6, 0)
	testbed.Near(t, "stop", values[outcome.StopDistance]/pixel, 3.3, 1)
	testbed.Near(t, "dash", values[outcome.DashDistance]/pixel, 40, 0.01)
}

func TestCelestesDashWaitsAndThenCarriesOn(t *testing.T) {
	atEachRate(t, []float64{20, 60, 140, 1000}, func(t *testing.T, rate float64) {
		up := movement.Command{Rise: 1, Buttons: movement.Dash}
		tr := newTrial(settingsOf(t, "celeste"), rate)
		floor := tr.elevation()
		tr.hold(0.05, up)
		testbed.Near(t, "pixels in the pause", (tr.elevation()-floor)/pixel, 0, 1e-6)
		tr.hold(0.2, still)
		tr.hold(0.1, up) // it has no charge until it lands
		tr.hold(1, still)
		testbed.Near(t, "pixels up, in all", (tr.highest-floor)/pixel, 49.5, 1)

		tr.hold(0.25, movement.Command{Stick: run.Stick, Buttons: movement.Dash})
		testbed.Near(t, "pixels a second, 2 frames after a level dash", tr.Velocity().Len()/pixel, 160-400*2*frame, 1e-3)
		testbed.Near(t, "dashes", float64(tr.Count(movement.Dashed)), 2, 0)
	})
}

func TestCelestesWallJumpComesBackToWhereItLeft(t *testing.T) {
	atEachRate(t, []float64{60, 240}, func(t *testing.T, rate float64) {
		tr := newTrial(settingsOf(t, "celeste"), rate, testbed.Box(geom.V(2, 0, 0), geom.V(2, 100, 100)))
		tr.hold(0.3, runJump)
		tr.hold(frame, run)
		from, height := tr.Feet().X, tr.elevation()
		var out, frames float64
		for frames == 0 || tr.Feet().X < from-1e-6 && frames < 100 {
			tr.hold(frame, runJump)
			out = max(out, from-tr.Feet().X)
			frames++
		}
		testbed.Near(t, "pixels out", out/pixel, 25, 1)
		testbed.Near(t, "frames until it is back", frames, 40, 1)
		testbed.Near(t, "pixels higher", (tr.elevation()-height)/pixel, 0, 1.5)
	})
}

func TestGripScalesAModelsRates(t *testing.T) {
	stop := func(s config.Settings, grip float64) float64 {
		floor := testbed.Floor()
		floor.Grip = grip
		bed := testbed.New(floor)
		s.Govern(bed.Controller)
		bed.Run(4, run)
		from := bed.Feet().X
		bed.Run(6, still)
		return bed.Feet().X - from
	}
	quake := settingsOf(t, "quake")
	testbed.Near(t, "quake: a stop on ice, in ordinary stops", stop(quake, 0.1)/stop(quake, 1), 10, 0.1)

	// Unreal's frames stay as long on ice, so its stop there is that of weaker brakes, and not ten of its own.
	unreal := settingsOf(t, "unreal")
	weaker := unreal
	weaker.Unreal.GroundFriction /= 10
	weaker.Unreal.BrakingDecelerationWalking /= 10
	testbed.Near(t, "unreal: a stop on ice", stop(unreal, 0.1), stop(weaker, 1), 1e-6)
}

func TestQuakesOutcomes(t *testing.T) {
	values := outcome.Measure(settingsOf(t, "quake")).Values
	testbed.Near(t, "jump height", values[outcome.JumpHeight]/unit, 45.56, 0.01)
	testbed.Near(t, "air time", values[outcome.AirTime], 0.675, 1e-4)
	testbed.Near(t, "time to speed", values[outcome.TimeToSpeed], 0.15, 0.01)
	testbed.Near(t, "stop", values[outcome.StopDistance]/unit, 42.5, 2.5)
}

func TestQuakesStrafeJumpsGainSpeed(t *testing.T) {
	atEachRate(t, []float64{125, 1000}, func(t *testing.T, rate float64) {
		tr := newTrial(settingsOf(t, "quake"), rate)
		tr.hold(1, run)
		for hop, want := range []float64{491, 616, 720} {
			for pressed := movement.Jump; pressed != 0 || tr.Mode() == movement.Falling; pressed = 0 {
				// The best stick leaves just room for one step's acceleration along it.
				velocity := tr.levelVelocity()
				degrees := math.Acos(10*(1-1/rate)/velocity.Len()) * 180 / math.Pi
				way := geom.Turn(tr.Up(), degrees).Apply(velocity.Unit())
				tr.Step(movement.Command{Stick: tr.StickToward(way), Buttons: pressed})
			}
			testbed.Near(t, fmt.Sprint("speed after jump ", hop+1), tr.levelVelocity().Len()/unit, want, 3)
		}
	})
}

func TestRoundingMakesQuakesJumpDependOnTheFrame(t *testing.T) {
	s := settingsOf(t, "quake")
	s.Faults.RoundedVelocity = true
	for milliseconds, units := range map[float64]float64{3: 54.59, 8: 48.53, 16: 44.89, 17: 44.32} {
		tr := newTrial(s, 1000/milliseconds)
		floor := tr.elevation()
		tr.hold(1, jump)
		testbed.Near(t, fmt.Sprint("units at ", milliseconds, " ms"), (tr.highest-floor)/unit, units, 0.01)
	}
}

// Unreal brakes by speed' = -(drag × speed + deceleration), down to 0.1 m/s.
func TestUnrealsStarterStartsStopsAndSteersInTheAir(t *testing.T) {
	const speed, acceleration, drag, deceleration, crawl = 5, 20.48, 8 * 2, 20.0, 0.1
	s := settingsOf(t, "unreal")
	values := outcome.Measure(s).Values
	stop := 0.0
	for v := speed - (drag*speed+deceleration)*frame; v > crawl; v -= (drag*v + deceleration) * frame {
		stop += v * frame
	}
	testbed.Near(t, "stop", values[outcome.StopDistance], stop, 0.005)
	testbed.Near(t, "time to speed", values[outcome.TimeToSpeed], speed/acceleration, 1e-4)

	const boosted = 0.25 // m/s
	tr := newTrial(s, 60)
	tr.hold(0.5, runJump)
	testbed.Near(t, "speed in the air", tr.levelVelocity().Len(), 0.5*0.35*acceleration+boosted/2, 0.01)
}

// The script eases the speed by 10 a second, until it is within 0.1 m/s.
func TestUnitysStarterEasesItsSpeed(t *testing.T) {
	s := settingsOf(t, "unity")
	lost := 0.0 // the ground that a start loses is that which a stop takes
	for gap := 2.0; gap > 0.1; {
		gap -= 10 * frame * gap
		lost += gap * frame
	}
	testbed.Near(t, "stop", outcome.Measure(s).Values[outcome.StopDistance], lost, 0.003)
	tr := newTrial(s, 60)
	tr.hold(1, run)
	testbed.Near(t, "a second's walk", tr.Feet().X, 2-lost, 0.003)
}

func TestEachFeelTakesOnePathAtEveryTickRate(t *testing.T) {
	left := movement.Command{Stick: movement.Stick{Right: -1}}
	back := movement.Command{Stick: movement.Stick{Forward: -0.6}}
	path := func(s config.Settings, rate float64) geom.Vec {
		tr := newTrial(s, rate)
		for _, command := range []movement.Command{run, left, run, back, still, run} {
			tr.hold(0.4, command)
		}
		tr.hold(0.3, runJump)
		tr.hold(0.1, still)
		return tr.Feet()
	}
	for _, name := range []string{"celeste", "quake", "unreal", "unity", "godot"} {
		s := settingsOf(t, name)
		for _, rate := range []float64{10, 30, 140, 330, 1000} {
			testbed.Near(t, fmt.Sprint(name, " at ", rate, " Hz: gap"), path(s, rate).Dist(path(s, 60)), 0, 0.002)
		}
	}
}

func TestTheSolverTurnsAModelsOwnParameters(t *testing.T) {
	wants := []outcome.Want{{Kind: outcome.StopDistance, Value: 2}, {Kind: outcome.TimeToSpeed, Value: 0.2}}
	for _, name := range []string{"quake", "unreal"} {
		s := settingsOf(t, name)
		changes, err := outcome.Solve(s, wants, nil)
		for _, change := range changes {
			change.Field.Set(&s, change.Value)
		}
		if err != nil {
			t.Fatal(name, err)
		}
		values := outcome.Measure(s).Values
		for _, want := range wants {
			testbed.Near(t, name+" "+want.String(), values[want.Kind], want.Value, outcome.Tolerance*want.Value)
		}
	}
}
