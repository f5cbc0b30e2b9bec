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

func probing(rate float64, predictive bool, solids ...collision.Solid) *testbed.Bed {
	b := testbed.New(solids...)
	b.Rate = rate
	b.Settings.Gravity.Mode = gravity.Probes
	b.Settings.Gravity.Predictive = predictive
	return b.At(geom.Vec{})
}

func eitherWay(t *testing.T, name string, test func(t *testing.T, rate float64, predictive bool)) {
	for _, predictive := range []bool{false, true} {
		atRates(t, fmt.Sprint(name, " predictive ", predictive), func(t *testing.T, rate float64) { test(t, rate, predictive) })
	}
}

// wall rises from the floor at x = 3, turned up from it by some degrees.
func wall(degrees float64) collision.Solid {
	turn := geom.Turn(v(0, 0, 1), degrees)
	return collision.Solid{Shape: collision.Box(v(200, 1, 200)), Place: geom.Transform{At: v(3, 0, 0).Add(turn.Apply(v(99, -0.5, 0))), Rotation: turn}}
}

func cube() collision.Solid { return box(v(0, -3, 0), v(6, 6, 6)) }

// neverTurnsBack checks that up only ever turns one way about Z.
func neverTurnsBack(t *testing.T, b *testbed.Bed, way float64) func() {
	last := b.Up()
	return func() {
		if back := -way * last.Cross(b.Up()).Z; back > 0.01 {
			t.Fatalf("up turned back by %.1f° at %v", back/geom.Radians, b.Feet())
		}
		last = b.Up()
	}
}

func TestInnerCornersOfAnyAngle(t *testing.T) {
	for _, degrees := range []float64{20, 44, 50, 90, 115} {
		for _, push := range []movement.Command{pushing(0, 0.4, 0), pushing(0.3, 1, movement.Sprint)} {
			eitherWay(t, fmt.Sprint(degrees, push.Stick), func(t *testing.T, rate float64, predictive bool) {
				b := probing(rate, predictive, testbed.Floor(), wall(degrees))
				b.Run(3.5, push, neverTurnsBack(t, b, 1))
				near(t, "up", b.Up().Angle(geom.Turn(v(0, 0, 1), degrees).Apply(v(0, 1, 0))), 0, 0.01)
				if b.Mode() != movement.Walking || b.Feet().Y < 1 {
					t.Errorf("%s at %v", b.ModeName(b.Mode()), b.Feet())
				}
			})
		}
	}
}

func TestPredictiveProbesRoundOuterEdgesAtAnySpeed(t *testing.T) {
	for name, solid := range map[string]collision.Solid{"cube": cube(), "plank": box(v(0, -0.1, 0), v(4, 0.2, 6))} {
		for _, push := range []movement.Command{pushing(0, 0.3, 0), forward, pushing(0, 1, movement.Sprint), pushing(0, 1, movement.Crouch)} {
			atRates(t, fmt.Sprint(name, push), func(t *testing.T, rate float64) {
				b, lowest := probing(rate, true, solid), 1.0
				b.Run(8, push, grounded(t, b), neverTurnsBack(t, b, -1), func() { lowest = min(lowest, b.Up().Y) })
				near(t, "underneath", lowest, -1, 0.02)
			})
		}
	}
}

func TestStoppingOnAnEdgeOrInACornerSettles(t *testing.T) {
	for name, solids := range map[string][]collision.Solid{"edge": {cube()}, "corner": {testbed.Floor(), wall(90)}, "ramp": {testbed.Floor(), wall(30)}} {
		eitherWay(t, name, func(t *testing.T, rate float64, predictive bool) {
			for stop := 1.1; stop < 1.9; stop += 0.05 {
				if name == "edge" && !predictive && stop > 1.55 {
					break // plain probes fall off it
				}
				b := probing(rate, predictive, solids...)
				b.Run(stop, pushing(0, 0.4, 0))
				b.Run(1.5, idle)
				up, feet := b.Up(), b.Feet()
				b.Run(1, idle, grounded(t, b), func() { near(t, "swing", b.Up().Angle(up)+b.Feet().Dist(feet), 0, 1e-3) })
			}
		})
	}
}

func TestStepsAndStairsDoNotRockUp(t *testing.T) {
	for _, step := range []geom.Vec{v(0.28, 0.18, 0), v(0.5, 0.45, 0), v(0.2, 0.3, 0)} {
		size := v(10*step.X, 10*step.Y, 9)
		eitherWay(t, fmt.Sprint(step), func(t *testing.T, rate float64, predictive bool) {
			b := probing(rate, predictive, testbed.Floor(), box(v(22+size.X, size.Y/2, 0), v(40, size.Y, 9)),
				collision.Solid{Shape: collision.Stairs(size, 10), Place: geom.Transform{At: v(2+size.X/2, size.Y/2, 0)}})
			for _, way := range []float64{1, -1} {
				b.Run(2.5, pushing(0, way, 0), grounded(t, b), func() { near(t, "up", b.Up().Y, 1, 1e-9) })
				near(t, "y", b.Feet().Y, max(way, 0)*size.Y, 0.003)
			}
		})
	}
}

func TestACrestIsFollowedWithNoFlicker(t *testing.T) {
	down := geom.Turn(v(0, 0, 1), -35)
	slope := collision.Solid{Shape: collision.Box(v(40, 2, 6)), Place: geom.Transform{At: v(3, 0, 0).Add(down.Apply(v(20, -1, 0))), Rotation: down}}
	for _, push := range []float64{0.2, 1} {
		eitherWay(t, fmt.Sprint(push), func(t *testing.T, rate float64, predictive bool) {
			b := probing(rate, predictive, cube(), slope)
			b.Run(5, pushing(0, push, 0), grounded(t, b), neverTurnsBack(t, b, -1))
			near(t, "up", b.Up().Angle(v(0, 1, 0)), 35, 0.01)
		})
	}
}

func TestSprintingAndJumpingRoundABall(t *testing.T) {
	eitherWay(t, "3 m", func(t *testing.T, rate float64, predictive bool) {
		b, highest := probing(rate, predictive, collision.Solid{Shape: collision.Sphere(3), Place: geom.Transform{At: v(0, -3, 0)}}), 0.0
		b.Run(3, pushing(0, 1, movement.Sprint), grounded(t, b))
		b.Run(1.2, pushing(0, 1, movement.Sprint|movement.Jump), func() { highest = max(highest, b.Feet().Dist(v(0, -3, 0))-3) })
		near(t, "apex", highest, 1.3, 0.45)
		near(t, "landings", float64(b.Count(movement.Landed)), 1, 0)
	})
}

func TestAJumpCatchesAWallOnlyWhenHeadingIntoIt(t *testing.T) {
	for push, want := range map[float64]geom.Vec{0: v(0, 1, 0), 1: v(-1, 0, 0)} {
		atRates(t, fmt.Sprint(push), func(t *testing.T, rate float64) {
			b := probing(rate, false, testbed.Floor(), wall(90)).At(v(2.6, 0, 0))
			b.Run(0.1, pushing(0, 0, movement.Jump))
			b.Run(1.5, pushing(1-push, push, movement.Jump))
			near(t, "up", b.Up().Dist(want), 0, 1e-9)
		})
	}
}

func TestACatchHasNoKickAndTurnsAtItsRate(t *testing.T) {
	atRates(t, "running", func(t *testing.T, rate float64) {
		b := probing(rate, false, testbed.Floor(), box(v(0, 3.3, 0), v(99, 1, 99)))
		b.Run(1, forward)
		up := b.Up()
		b.Run(2, pushing(0, 1, movement.Jump), func() {
			near(t, "vx", b.Velocity().X, 5, 1e-6)
			if b.Gravity().Committed() && up.Y > -0.9 {
				near(t, "turn in a tick", b.Up().Angle(up), 180/rate, 1e-6)
			}
			up = b.Up()
		})
		near(t, "up", up.Y, -1, 1e-9)
	})
}

func TestAMissedCatchIsGivenUp(t *testing.T) {
	atRates(t, "the ceiling slides away", func(t *testing.T, rate float64) {
		b := probing(rate, false, testbed.Floor())
		b.Settings.Probes.HeadReach = 1.5
		ceiling := b.World.Add(box(v(0, 4.3, 0), v(9, 1, 9)))
		for !b.Gravity().Committed() && b.Time() < 1 {
			b.Step(pushing(0, 0, movement.Jump))
		}
		b.World.Remove(ceiling...)
		caught := b.Time()
		for b.Gravity().Committed() && b.Time() < 5 {
			b.Step(idle)
		}
		near(t, "seconds committed", b.Time()-caught, 1, 1.01/rate)
		b.Run(5, idle)
		near(t, "back on the floor", b.Feet().Y+b.Up().Dist(v(0, 1, 0)), 0.002, 1e-5)
	})
}

func TestANoLatchWallOnlyBlocks(t *testing.T) {
	hidden := wall(90)
	hidden.NoLatch = true
	eitherWay(t, "wall", func(t *testing.T, rate float64, predictive bool) {
		b := probing(rate, predictive, testbed.Floor(), hidden, box(v(5, 0, 0), v(1, 50, 50)))
		for i := range 8 {
			b.Run(0.5, pushing(0, 1, movement.Jump*movement.Buttons(i%2)), func() { near(t, "up", b.Up().Y, 1, 1e-9) })
		}
		near(t, "x", b.Feet().X, 3-0.342, 1e-5)
	})
}

func TestAConstraintAllowsOnlyItsOwnTurns(t *testing.T) {
	room := []collision.Solid{testbed.Floor(), wall(90), box(v(0, 0, 3.5), v(200, 200, 1))}
	for constraint, climbs := range map[gravity.Constraint][2]bool{gravity.AnyTurn: {true, true}, gravity.ForwardTurn: {true, false}, gravity.SidewaysTurn: {false, true}} {
		for i, push := range []movement.Command{forward, pushing(1, 0, 0)} {
			b := probing(60, true, room...)
			b.Settings.Gravity.Constraint = constraint
			b.Run(2, push)
			if (b.Up().Y < 0.001) != climbs[i] || !climbs[i] && b.Up().Y != 1 {
				t.Errorf("%s, pushing %v: up is %v", constraint, push.Stick, b.Up())
			}
		}
	}
}

func TestADrumTurnsItsRider(t *testing.T) {
	drum := collision.Solid{Shape: collision.Box(v(4, 4, 4)), Place: geom.Transform{At: v(0, -2, 0)}, Spin: v(0, 0, 120)}
	eitherWay(t, "square", func(t *testing.T, rate float64, predictive bool) {
		b := probing(rate, predictive, drum)
		b.Run(4, idle, grounded(t, b), func() {
			up := geom.Turn(v(0, 0, 1), 120*b.Time()).Apply(v(0, 1, 0))
			near(t, "slip", b.Feet().Dist(v(0, -2, 0).AddScaled(up, 2.002))+b.Up().Dist(up), 0, 1e-6)
		})
	})
}

// roughness returns the root mean square change, from tick to tick, in how fast up turns.
func roughness(b *testbed.Bed, command movement.Command) float64 {
	b.Run(1, command)
	var sum, lastTurn, n float64
	up := b.Up()
	b.Run(3, command, func() {
		turn := b.Up().Angle(up)
		n++
		if n > 1 {
			sum += (turn - lastTurn) * (turn - lastTurn)
		}
		up, lastTurn = b.Up(), turn
	})
	return math.Sqrt(sum / n)
}

func TestAFirstStageAbsorbsFacets(t *testing.T) {
	var facets []collision.Solid
	for i := range 16 {
		turn := geom.Turn(v(0, 0, 1), 22.5*float64(i))
		facets = append(facets, collision.Solid{Shape: collision.Box(v(2, 1, 6)), Place: geom.Transform{At: v(0, 4, 0).Add(turn.Apply(v(0, -4.5, 0))), Rotation: turn}})
	}
	one, two := probing(60, false, facets...), probing(60, false, facets...)
	two.Settings.Probes.TwoStage = true
	if rough, smooth := roughness(one, forward), roughness(two, forward); smooth > rough/3 || two.Count(movement.Landed) > 0 {
		t.Errorf("one stage %.3f°, two %.3f°", rough, smooth)
	}
}

func TestAThousandKilometresOutIsAsSteadyAsTheOrigin(t *testing.T) {
	onBall := func(center geom.Vec, doubles bool) (*testbed.Bed, float64) {
		b := probing(60, true, collision.Solid{Shape: collision.Sphere(4), Place: geom.Transform{At: center}})
		b.Settings.Gravity.HighPrecision = doubles
		return b, roughness(b.At(center.Add(v(0, 4, 0))), pushing(0.2, 0.4, 0))
	}
	far := v(1, 1, 1).Unit().Scale(1e6)
	home, _ := onBall(geom.Vec{}, true)
	away, steady := onBall(far, true)
	near(t, "difference in path", away.Feet().Sub(far).Dist(home.Feet()), 0, 1e-5)
	near(t, "roughness in doubles", steady, 0, 1e-4)
	_, singlesAtHome := onBall(geom.Vec{}, false)
	near(t, "roughness in singles at the origin", singlesAtHome, 0, 1e-3)
	// Steps of 6 cm across a 31 cm probe are errors of several degrees.
	if _, jitter := onBall(far, false); jitter < 0.3 {
		t.Errorf("singles jitter by only %.3f°", jitter)
	}
}

func TestAFlipLandsStraightAboveAndKeepsTheWay(t *testing.T) {
	for _, constraint := range []gravity.Constraint{gravity.AnyTurn, gravity.ForwardTurn} {
		atRates(t, string(constraint), func(t *testing.T, rate float64) {
			b := probing(rate, false, testbed.Floor(), box(v(0, 3.3, 0), v(99, 1, 99)))
			b.Settings.Gravity.Constraint = constraint
			b.Run(1, forward)
			b.Run(3, pushing(0, 1, movement.Jump))
			near(t, "aside", b.Feet().Z, 0, 0.03)
			near(t, "along", b.Feet().X, 19.75, 0.4)
		})
	}
}

func TestWhatIsAndIsNotClimbed(t *testing.T) {
	log := func(radius float64) collision.Solid {
		return collision.Solid{Shape: collision.Cylinder(radius, 9), Place: geom.Transform{At: v(2+radius, radius, 0), Rotation: geom.Turn(v(1, 0, 0), 90)}}
	}
	panel := box(v(3.5, 8, 0), v(1, 10, 9))
	panel.NoLatch = true
	for name, c := range map[string]struct {
		solids    []collision.Solid
		low, high float64 // the highest that the feet get
	}{
		"small log":                 {[]collision.Solid{log(0.75)}, 1.4, 1.6},
		"large log":                 {[]collision.Solid{log(1.5)}, 2.9, 3.1},
		"lintel":                    {[]collision.Solid{box(v(4, 3.2, 0), v(2, 4, 9))}, 0, 0.01},
		"narrow shaft":              {[]collision.Solid{box(v(1.2, 5, 0), v(1, 10, 9)), box(v(-1.2, 5, 0), v(1, 10, 9))}, 0, 0.15},
		"wall under a no-latch one": {[]collision.Solid{box(v(3.5, 1.5, 0), v(1, 3, 9)), panel}, 2.8, 3.01},
	} {
		eitherWay(t, name, func(t *testing.T, rate float64, predictive bool) {
			b, highest := probing(rate, predictive, append(c.solids, testbed.Floor())...), 0.0
			b.Run(4, pushing(0, 0.6, 0), func() { highest = max(highest, b.Feet().Y) })
			near(t, "highest", highest, (c.low+c.high)/2, (c.high-c.low)/2)
		})
	}
}

func TestPredictiveProbesCrossAKneeHighBox(t *testing.T) {
	atRates(t, "0.5 m", func(t *testing.T, rate float64) {
		b := probing(rate, true, testbed.Floor(), box(v(4, 0.25, 0), v(2, 0.5, 9)))
		b.Run(3, forward, grounded(t, b), func() { near(t, "y", b.Feet().Y, 0.3, 0.35) })
		if b.Feet().X < 10 {
			t.Errorf("stopped at %v", b.Feet())
		}
	})
}

func TestAGrazedWallDoesNotHideTheOneAhead(t *testing.T) {
	b := probing(60, false, testbed.Floor(), wall(90), box(v(0, 0, 1.1), v(99, 99, 1)))
	b.Run(2, pushing(0.34, 0.94, 0))
	near(t, "up", b.Up().Dist(v(-1, 0, 0)), 0, 1e-9)
}
