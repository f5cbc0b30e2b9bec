package gravity_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

var extremeRates = []float64{10, 20, 60, 120, 240, 1000}

func TestProbesHoldASprinterOnAnyPipe(t *testing.T) {
	for _, pipe := range []float64{0.02, 0.1, 0.5, 2} {
		solid := collision.Solid{Shape: collision.Cylinder(pipe, 200), Place: geom.Transform{At: v(0, -pipe, 0), Rotation: geom.Turn(v(1, 0, 0), 90)}}
		for _, radius := range []float64{0.15, 0.34, 0.8} {
			for _, speed := range []float64{3, 10, 30} {
				for i, rate := range extremeRates {
					t.Run(fmt.Sprint(pipe, " m, body ", radius, " m, ", speed, " m/s, ", rate, " Hz"), func(t *testing.T) {
						b := probing(rate, i%2 == 0, solid)
						b.Settings.Body.Radius = radius
						b.Settings.Walk.Speed = speed
						b.At(geom.Vec{}).Run(1.5, pushing(0.3, 1, 0), grounded(t, b))
					})
				}
			}
		}
	}
}

func TestALapOfAPoleTakesAsLongAtEveryRate(t *testing.T) {
	for _, pole := range []float64{0.05, 0.5} {
		for _, rate := range extremeRates {
			axis := v(0, -pole, 0)
			b := probing(rate, false, collision.Solid{Shape: collision.Cylinder(pole, 9), Place: geom.Transform{At: axis, Rotation: geom.Turn(v(1, 0, 0), 90)}})
			last, gone := b.Capsule().A.Sub(axis), 0.0
			b.Run(2, pushing(0, 1, movement.Sprint), func() {
				foot := b.Capsule().A.Sub(axis)
				gone += last.Angle(foot) * geom.Radians * foot.Len()
				last = foot
			})
			near(t, fmt.Sprint("distance round ", pole, " m at ", rate, " Hz"), gone, 2*10-10*10/(2*50.0), 0.1)
		}
	}
}

func TestTheLimitOnEasingIsARate(t *testing.T) {
	for _, rate := range extremeRates {
		b := probing(rate, false, testbed.Floor(), wall(90)).At(v(2.65, 0, 0))
		b.Settings.Probes.TickTurn = 1
		for !b.Gravity().Committed() && b.Time() < 1 {
			b.Step(forward)
		}
		before := b.Up()
		b.Run(0.5, forward)
		near(t, fmt.Sprint("turn in 0.5 s at ", rate, " Hz"), b.Up().Angle(before), 30, 1e-6)
	}
}

func TestAFlipUnderACeilingOfAnyHeightGoesStraightOn(t *testing.T) {
	for _, height := range []float64{2, 2.5, 3, 4, 6} {
		for _, turnRate := range []float64{120, 360, 720} {
			for _, rate := range extremeRates {
				t.Run(fmt.Sprint(height, " m, ", turnRate, " °/s, ", rate, " Hz"), func(t *testing.T) {
					b := testbed.New(testbed.Floor(), box(v(0, height+0.5, 0), v(99, 1, 99)))
					b.Rate = rate
					b.Settings.Gravity.TurnRate = turnRate
					b.Run(0.5, forward)
					b.Settings.Gravity.Direction = v(0, 1, 0)
					b.Run(2, forward, func() { near(t, "vz", b.Velocity().Z, 0, 0.01) })
					near(t, "distance from straight on", b.Feet().Dist(v(12.25, height-0.002, 0)), 0, 0.02)
				})
			}
		}
	}
}

func TestARollOntoANarrowBeamStaysOnIt(t *testing.T) {
	for _, width := range []float64{0.1, 0.3, 0.5, 1} {
		for _, underside := range []float64{2.2, 2.8, 3} {
			for _, mode := range []gravity.Mode{gravity.Probes, gravity.Fields} {
				for _, rate := range extremeRates {
					t.Run(fmt.Sprint(width, " m at ", underside, " m, ", mode, ", ", rate, " Hz"), func(t *testing.T) {
						b := testbed.New(testbed.Floor(), box(v(0, underside+0.25, 0), v(99, 0.5, width)))
						b.Rate = rate
						b.Settings.Gravity.Mode = mode
						b.Run(0.5, forward)
						if mode == gravity.Fields {
							b.Settings.Gravity.Direction = v(0, 1, 0)
						}
						b.Run(2.5, pushing(0, 1, movement.Jump))
						near(t, "y", b.Feet().Y, underside, 0.003)
						near(t, "z", b.Feet().Z, 0, 0.02)
					})
				}
			}
		}
	}
}

func TestPredictiveProbesDoNotStickAtANarrowGap(t *testing.T) {
	for _, gap := range []float64{0.3, 0.7, 0.9, 1.2, 1.5, 1.7, 1.8, 2.2} {
		for _, push := range []float64{0.2, 1} {
			for _, rate := range extremeRates {
				t.Run(fmt.Sprint(gap, " m, stick ", push, ", ", rate, " Hz"), func(t *testing.T) {
					b := probing(rate, true, box(v(-8, -20, 0), v(20, 40, 20)), box(v(2+gap+50, -20, 0), v(100, 40, 20)))
					b.Run(5, pushing(0, push, 0))
					if p := b.Feet(); p.X < 2+gap+1 && math.Abs(p.Y) < 2 {
						t.Errorf("neither over the gap nor down it, but at %.2f with up %.2f", p, b.Up())
					}
				})
			}
		}
	}
}
