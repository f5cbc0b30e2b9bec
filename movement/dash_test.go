package movement_test

import (
	"fmt"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

var dash = movement.Command{Buttons: movement.Dash}

func equipped(b *testbed.Bed) *testbed.Bed {
	b.Settings.Dash.Charges, b.Settings.DoubleJump.Count = 2, 1
	return b
}

func dashCharges(b *testbed.Bed) float64 {
	ready, _ := b.AbilityOf(movement.Dashed).Charges(&b.State)
	return ready
}

func TestADashCoversItsDistanceAtEveryRate(t *testing.T) {
	for _, height := range []float64{0, 30} {
		atRates(t, fmt.Sprint(height), []collision.Solid{floor()}, func(t *testing.T, b *testbed.Bed) {
			b.Settings.Dash.Time = 0.23 // which ends within a tick
			equipped(b).At(v(0, height, 0)).Run(1, dash, func() {
				if speed := b.Velocity().X; !b.Tags().Has(movement.TagDashing) && speed > 5 {
					t.Fatalf("still at %.1f m/s after it", speed)
				}
			})
			near(t, "x", b.Feet().X, 20*0.23+5*5/(2*50.0), 1e-6)
			near(t, "y", b.Feet().Y, max(0, height-10*0.77*0.77), 0.003)
		})
	}
}

func TestADashGoesAlongTheStickAndRoundAPlanet(t *testing.T) {
	b := equipped(testbed.New(collision.Solid{Shape: collision.Sphere(3)}))
	b.Map.Fields = []gravity.Field{{Shape: gravity.Point, Range: 20, Strength: -1}}
	b.At(v(0, 3, 0)).Run(0.2, pushing(0.3, 0, movement.Dash), staysGrounded(t, b))
	near(t, "angle gone round", b.Feet().Angle(v(0, 1, 0)), 4/3.342*57.296, 0.5)
	near(t, "x", b.Feet().X, 0, 1e-9)
}

func TestChargesComeBackOneAfterTheOther(t *testing.T) {
	b := equipped(testbed.New(floor()))
	for range 2 {
		b.Run(0.25, dash)
		b.Run(0.25, idle)
	}
	for _, want := range []float64{1 / 1.5, 1, 2 / 1.5, 2.5 / 1.5, 2, 2} {
		near(t, fmt.Sprint("charges at ", b.Time()), dashCharges(b), want, 1e-6)
		b.Run(0.5, idle)
	}
}

func TestABlockedDashRechargesUnlessItWaitsToArrive(t *testing.T) {
	for _, c := range []struct {
		waits         bool
		wall, charges float64
	}{{false, 2, 2}, {true, 2, 1}, {true, 9, 2}} {
		b := equipped(testbed.New(floor(), box(v(c.wall+0.01, 1, 0), v(0.02, 2, 9))))
		fault.Of(b.Controller).DashWaitsForArrival = c.waits
		b.Run(10, dash)
		near(t, fmt.Sprint(c), dashCharges(b), c.charges, 0)
		near(t, "x", b.Feet().X, min(4.25, c.wall-0.342), 1e-5)
	}
}

func TestTheDoubleJumpRisesItsHeightOnceEachFlight(t *testing.T) {
	b := equipped(testbed.New(floor()))
	b.Rate, b.Settings.DoubleJump.Height = 1000, 2
	for range 2 {
		b.Run(0.5, jump)
		b.Step(idle)
		from := b.Feet().Y
		apex := 0.0
		b.Run(0.5, jump, func() { apex = max(apex, b.Feet().Y-from) })
		b.Step(idle)
		b.Run(2, jump, func() { apex = max(apex, b.Feet().Y-from) })
		b.Step(idle)
		near(t, "rise", apex, 2, 1e-4)
	}
	near(t, "double jumps", float64(b.Count(movement.DoubleJumped)), 2, 0)
}

func TestAPressJustBeforeLandingKeepsTheDoubleJump(t *testing.T) {
	const falls = 0.6 // s
	for early, doubles := range map[float64]int{0.08: 0, 0.14: 1} {
		for _, push := range []float64{0, 1} { // the second presses against a wall on the way down
			b := equipped(testbed.New(floor(), box(v(0.9, 5, 0), v(1, 10, 9)))).At(v(0, 20*falls*falls/2, 0))
			b.Rate = 50
			b.Run(falls-early, pushing(0, push, 0))
			b.Run(0.2, pushing(0, push, movement.Jump))
			if b.Count(movement.DoubleJumped) != doubles || b.Count(movement.Jumped) != 1-doubles {
				t.Errorf("%v s early, pushing %v: events %v", early, push, b.Events)
			}
		}
	}
}

func lift(speed float64) collision.Solid {
	deck := box(v(0, -0.5, 0), v(9, 1, 9))
	deck.Travel = v(0, 100*speed, 0)
	deck.Period = 200
	deck.Linear = true
	return deck
}

func TestAPressAboveASinkingLiftIsNeverLost(t *testing.T) {
	for ticks := 10; ticks < 60; ticks++ {
		b := equipped(testbed.New(lift(-4))).At(v(0, 0, 0))
		b.Run(0.5, idle)
		b.Run(float64(ticks)/60, jump)
		b.Step(idle)
		b.Run(0.3, jump)
		if jumps := b.Count(movement.Jumped) + b.Count(movement.DoubleJumped); jumps != 2 {
			t.Errorf("two presses %d ticks apart gave %d jumps", ticks, jumps)
		}
	}
}

func TestADoubleJumpKeepsARisingLiftsSpeed(t *testing.T) {
	b := equipped(testbed.New(lift(8))).At(v(0, 0, 0))
	b.Run(0.5, idle)
	deck := b.Velocity().Y
	b.Run(0.3, jump)
	b.Step(idle)
	from := b.Feet().Y
	start := b.Time()
	gain := 0.0
	b.Run(0.5, jump, func() { gain = max(gain, b.Feet().Y-from-deck*(b.Time()-start)) })
	near(t, "the deck's speed", deck, 8, 0.01)
	near(t, "gain over the deck", gain, 1.2, 0.01)
}

func TestNearlySimultaneousPressesCountAsTogether(t *testing.T) {
	b, apex := equipped(testbed.New(floor())), 0.0
	b.Step(jump)
	b.Run(0.18, pushing(0, 0, movement.Jump|movement.Dash))
	b.Run(0.01, jump)
	b.Run(1, jump, func() { apex = max(apex, b.Feet().Y) })
	near(t, "apex of a jump with a dash just after", apex, 1.2, 0.01)

	b = equipped(testbed.New(floor()))
	b.Step(dash)
	b.Run(10.0/60, idle)
	b.Step(dash)
	b.Run(1, idle)
	near(t, "dashes, the second pressed in the first's last tick", float64(b.Count(movement.Dashed)), 2, 0)
}
