package movement_test

import (
	"fmt"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

// moving sends a solid off at a constant velocity, for longer than any test runs.
func moving(s collision.Solid, velocity geom.Vec) collision.Solid {
	s.Travel = velocity.Scale(50)
	s.Period = 100
	s.Linear = true
	return s
}

func deck() collision.Solid { return box(v(0, -0.2, 0), v(6, 0.4, 6)) }

func TestRidersKeepTheirPlace(t *testing.T) {
	for _, velocity := range []geom.Vec{v(30, 0, 0), v(0, 25, 0), v(0, -25, 0), v(-4, 3, 9)} {
		atRates(t, fmt.Sprint(velocity), []collision.Solid{moving(deck(), velocity)}, func(t *testing.T, b *testbed.Bed) {
			b.Run(2, idle, staysGrounded(t, b))
			near(t, "slip", b.Feet().Dist(velocity.Scale(2)), 0.002, 1e-5)
		})
	}
}

func TestAJumpComesDownOnTheSameSpotOfAPlatform(t *testing.T) {
	for _, velocity := range []geom.Vec{v(12, 0, -5), v(0, 3, 0), v(2, -3, 0), v(0, 12, 0)} {
		atRates(t, fmt.Sprint(velocity), []collision.Solid{moving(deck(), velocity)}, func(t *testing.T, b *testbed.Bed) {
			b.Settings.Jump.ReleaseGravity = 1
			apex := 0.0
			b.Run(2, jump, func() { apex = max(apex, b.Feet().Y-velocity.Y*b.Time()) })
			near(t, "apex over the platform", apex, 1.2, 0.003+20/(8*b.Rate*b.Rate))
			near(t, "slip", b.Feet().Dist(velocity.Scale(2)), 0.002, 1e-4)
		})
	}
}

func TestAirControlDoesNotBrakeABelt(t *testing.T) {
	belt := deck()
	belt.Belt = v(4, 0, 0)
	atRates(t, "off the end", []collision.Solid{belt}, func(t *testing.T, b *testbed.Bed) {
		b.Run(0.5, idle)
		near(t, "carried", b.Feet().X, 2, 1e-9)
		b.Run(2, idle)
		near(t, "velocity", b.Velocity().X, 4, 0.5)
	})
}

func TestFacingTurnsWithTheBaseUnlessToldNotTo(t *testing.T) {
	table := deck()
	table.Spin = v(0, 90, 0)
	for ignore, want := range map[bool]geom.Vec{false: v(0, 0, -1), true: v(1, 0, 0)} {
		b := testbed.New(table).At(v(2, 0, 0))
		b.Settings.Movement.IgnoreBaseRotation = ignore
		b.Run(1, idle)
		near(t, "facing", b.Facing().Dist(want), 0, 1e-9)
		near(t, "place", b.Feet().Dist(v(0, 0.002, -2)), 0, 1e-9)
	}
}

func TestAMovingWallPushes(t *testing.T) {
	for _, speed := range []float64{1, 60} {
		wall := moving(box(v(-1, 1, 0), v(0.02, 2, 4)), v(speed, 0, 0))
		for _, command := range []movement.Command{idle, pushing(0, -1, 0), jump} {
			atRates(t, fmt.Sprint(speed, command), []collision.Solid{floor(), wall}, func(t *testing.T, b *testbed.Bed) {
				b.Run(2, command)
				near(t, "distance ahead of the wall", b.Feet().X-(2*speed-1), 0.352, 0.002+speed*speed/100*float64(b.Count(movement.Jumped)))
				near(t, "crushes", float64(b.Count(movement.Crushed)), 0, 0)
			})
		}
	}
}

func TestAStillWallScrapesARiderOff(t *testing.T) {
	atRates(t, "wall", []collision.Solid{moving(deck(), v(3, 0, 0)), box(v(2, 1.1, 0), v(0.1, 2, 9))}, func(t *testing.T, b *testbed.Bed) {
		b.Run(1.2, idle, staysGrounded(t, b))
		near(t, "x", b.Feet().X, 1.95-0.342, 1e-5)
	})
}

func TestSqueezesCrushOnceAndPushThroughNothing(t *testing.T) {
	for _, speed := range []float64{0.5, 3, 40} {
		for name, solids := range map[string][]collision.Solid{
			"slab": {floor(), moving(box(v(0, 2.3, 0), v(5, 0.1, 5)), v(0, -speed, 0))},
			"lift": {moving(deck(), v(0, speed, 0)), box(v(0, 2.3, 0), v(5, 0.1, 5))},
			"wall": {floor(), box(v(0.6, 2, 0), v(0.1, 4, 9)), moving(box(v(-0.6, 2, 0), v(0.1, 4, 9)), v(speed, 0, 0))},
		} {
			atRates(t, fmt.Sprint(name, speed), solids, func(t *testing.T, b *testbed.Bed) {
				b.Run(2, idle, func() {
					if p := b.Feet(); p.Y < -0.001 || p.Y+1.76 > 2.251 || p.X > 0.211 {
						t.Fatalf("pushed to %v", p)
					}
				})
				near(t, "crushes", float64(b.Count(movement.Crushed)), 1, 0)
			})
		}
	}
}

func TestItKeepsPaceWithAWallThatMovesAway(t *testing.T) {
	atRates(t, "wall", []collision.Solid{floor(), moving(box(v(1, 1, 0), v(0.2, 2, 4)), v(2, 0, 0))}, func(t *testing.T, b *testbed.Bed) {
		b.Run(1, forward)
		b.Run(1, forward, func() { near(t, "gap", 0.9+2*b.Time()-b.Feet().X, 0.342, 1e-5) })
	})
}

func TestABeltCarriesWhenFlushAndOverALip(t *testing.T) {
	belt := box(v(0, -0.1, 0), v(40, 0.2, 4))
	belt.Belt = v(3, 0, 0)
	for name, c := range map[string]struct {
		solids []collision.Solid
		want   geom.Vec
	}{
		"flush":              {[]collision.Solid{floor(), belt}, v(6, 0, 0)},
		"flush, named first": {[]collision.Solid{belt, floor()}, v(6, 0, 0)},
		"lip":                {[]collision.Solid{belt, box(v(5, 0, 0), v(4, 0.06, 4))}, v(3, 0.03, 0)},
	} {
		atRates(t, name, c.solids, func(t *testing.T, b *testbed.Bed) {
			b.Run(2, idle, staysGrounded(t, b))
			near(t, "x", b.Feet().X, c.want.X+1.5/b.Rate, 1.5/b.Rate+1e-3)
			near(t, "y", b.Feet().Y, c.want.Y, 0.003)
		})
	}
}

func TestALowSlabSlidesUnderTheFeet(t *testing.T) {
	for _, height := range []float64{0.03, 0.3} {
		atRates(t, fmt.Sprint(height), []collision.Solid{floor(), moving(box(v(-3, height/2, 0), v(4, height, 4)), v(1, 0, 0))}, func(t *testing.T, b *testbed.Bed) {
			b.Run(1, idle, staysGrounded(t, b))
			near(t, "x when its edge arrives", b.Feet().X, 0, 0.01)
			b.Run(1, idle)
			near(t, "y", b.Feet().Y, height, 0.003)
		})
	}
}

func TestAHeadBumpInALiftIsAsInAStillRoom(t *testing.T) {
	for _, speed := range []float64{0, 8, -8} {
		cabin := []collision.Solid{moving(deck(), v(0, speed, 0)), moving(box(v(0, 2.2, 0), v(6, 0.4, 6)), v(0, speed, 0))}
		for _, rate := range []float64{60, 240} {
			b := testbed.New(cabin...)
			b.Rate = rate
			b.Step(idle)
			// Up 0.236 m at 6.9 m/s, then a fall of as much from rest.
			_, seconds := flight(b, jump)
			near(t, fmt.Sprint("air time at ", speed, " m/s and ", rate, " Hz"), seconds, 0.036+0.154, 2.5/rate)
		}
	}
}

func TestASlowFallFromAFastLiftComesDownInTheEnd(t *testing.T) {
	atRates(t, "12 m/s", []collision.Solid{lift(12)}, func(t *testing.T, b *testbed.Bed) {
		b.Settings.Air.TerminalSpeed = 2
		b.Run(8, forward)
		near(t, "vy", b.Velocity().Y, -2, 1e-9)
	})
}

func TestAJumpFromALiftDoesNotGoRoundALedgeThatItCannotReach(t *testing.T) {
	// It leaves the deck at a height of 4 m, at 8 + 6.93 m/s, and so peaks at 9.57 m.
	for top, reaches := range map[float64]bool{9.4: true, 10: false} {
		atRates(t, fmt.Sprint(top), []collision.Solid{moving(deck(), v(0, 8, 0)), box(v(14, top/2, 0), v(20, top, 9))}, func(t *testing.T, b *testbed.Bed) {
			b.Run(0.5, forward)
			b.Run(1.5, pushing(0, 1, movement.Jump))
			if (b.Mode() == movement.Walking) != reaches {
				t.Errorf("%s at %v", b.ModeName(b.Mode()), b.Feet())
			}
		})
	}
}
