package movement_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

var (
	v       = geom.V
	near    = testbed.Near
	box     = testbed.Box
	floor   = testbed.Floor
	forward = testbed.Forward
	idle    = movement.Command{}
	rates   = []float64{10, 30, 60, 144, 1000}
)

func pushing(right, ahead float64, buttons movement.Buttons) movement.Command {
	return movement.Command{Stick: movement.Stick{Right: right, Forward: ahead}, Buttons: buttons}
}

// atRates runs a test at each tick rate, on a new bed.
func atRates(t *testing.T, name string, solids []collision.Solid, test func(t *testing.T, b *testbed.Bed)) {
	for _, rate := range rates {
		t.Run(fmt.Sprint(name, " at ", rate, " Hz"), func(t *testing.T) {
			b := testbed.New(solids...)
			b.Rate = rate
			test(t, b)
		})
	}
}

func staysGrounded(t *testing.T, b *testbed.Bed) func() {
	return func() {
		if b.Mode() != movement.Walking {
			t.Fatalf("left the ground at %v", b.Feet())
		}
	}
}

// ramp rises along +X from x = 2.
func ramp(degrees, length float64) collision.Solid {
	height := length * math.Tan(degrees*geom.Radians)
	return collision.Solid{Shape: collision.Ramp(v(length, height, 60)), Place: geom.Transform{At: v(2+length/2, height/2, 0)}}
}

func TestDistancesFollowTheKinematics(t *testing.T) {
	atRates(t, "run and stop", []collision.Solid{floor()}, func(t *testing.T, b *testbed.Bed) {
		b.Settings.Walk.Acceleration, b.Settings.Walk.Braking = 8, 20
		b.Run(2, forward)
		near(t, "run", b.Feet().X, 5*2-5*5/(2*8.0), 1e-9)
		before := b.Feet().X
		b.Run(1, idle)
		near(t, "stop", b.Feet().X-before, 5*5/(2*20.0), 1e-9)
	})
}

func TestADiagonalIsNoFaster(t *testing.T) {
	b := testbed.New(floor())
	b.Run(1, pushing(1, 1, 0))
	near(t, "speed", b.Velocity().Len(), 5, 1e-9)
}

func TestTurningScalesTheTimeToReverse(t *testing.T) {
	b := testbed.New(floor())
	b.Settings.Walk.Turning, b.Rate = 0.25, 1000
	b.Run(1, forward)
	b.Run(0.2, pushing(0, -1, 0))
	near(t, "velocity", b.Velocity().X, 5-50*0.25*0.2, 1e-6)
}

func TestStepsUpToTheLimitAndNoHigher(t *testing.T) {
	for _, body := range []struct{ radius, step float64 }{{0.34, 0.45}, {0.15, 0.45}, {0.7, 0.2}, {0.34, 0.05}} {
		for _, height := range []float64{body.step / 3, body.step, body.step + 0.01} {
			for _, push := range []movement.Command{pushing(0, 0.15, 0), forward, pushing(0.9, 0.3, movement.Sprint)} {
				solids := []collision.Solid{floor(), box(v(51, height/2, 0), v(100, height, 200))}
				atRates(t, fmt.Sprint(body, height, push.Stick), solids, func(t *testing.T, b *testbed.Bed) {
					b.Settings.Body.Radius, b.Settings.Walk.StepHeight = body.radius, body.step
					b.At(geom.Vec{}).Run(2, push, staysGrounded(t, b))
					want := height
					if height > body.step {
						want = 0
					}
					near(t, "y", b.Feet().Y, want, 0.003)
				})
			}
		}
	}
}

func TestSnapsDownToTheLimitAndNoFurther(t *testing.T) {
	for _, drop := range []float64{0.2, 0.5, 0.52} {
		for _, push := range []movement.Command{pushing(0, 0.2, 0), forward, pushing(0, 1, movement.Sprint)} {
			solids := []collision.Solid{floor(), box(v(0, drop/2, 0), v(2, drop, 9))}
			atRates(t, fmt.Sprint(drop, push), solids, func(t *testing.T, b *testbed.Bed) {
				b.At(v(0, drop, 0)).Run(2.5, push)
				if fell := b.Count(movement.Landed) > 0; fell != (drop > 0.5) {
					t.Errorf("fell = %v", fell)
				}
				near(t, "y", b.Feet().Y, 0, 0.003)
			})
		}
	}
}

func TestStairsKeepGroundAndSpeed(t *testing.T) {
	for _, step := range []geom.Vec{v(0.28, 0.18, 0), v(0.2, 0.3, 0), v(0.534, 0.375, 0), v(0.3, 0.45, 0), v(0.1, 0.08, 0)} {
		size := v(10*step.X, 10*step.Y, 40)
		solids := []collision.Solid{
			floor(), box(v(2+size.X+20, size.Y/2, 0), v(40, size.Y, 40)),
			{Shape: collision.Stairs(size, 10), Place: geom.Transform{At: v(2+size.X/2, size.Y/2, 0)}},
		}
		for _, buttons := range []movement.Buttons{0, movement.Sprint} {
			atRates(t, fmt.Sprint(step, buttons), solids, func(t *testing.T, b *testbed.Bed) {
				flat := testbed.New(floor())
				flat.Rate = b.Rate
				for _, way := range []float64{1, -1} {
					b.Run(2.25-way/4, pushing(0.3*way, 0.95*way, buttons), staysGrounded(t, b))
					flat.Run(2.25-way/4, pushing(0.3*way, 0.95*way, buttons))
					near(t, "x", b.Feet().X, flat.Feet().X, 0.05)
					near(t, "y", b.Feet().Y, max(way, 0)*size.Y, 0.003)
				}
			})
		}
	}
}

func TestSlopesUpToTheLimitAreGround(t *testing.T) {
	for _, degrees := range []float64{10, 30, 45} {
		atRates(t, fmt.Sprint(degrees), []collision.Solid{floor(), ramp(degrees, 40)}, func(t *testing.T, b *testbed.Bed) {
			b.Run(2, pushing(0, 1, movement.Sprint), staysGrounded(t, b))
			b.Run(0.5, idle)
			near(t, "x", b.Feet().X, 20, 1e-3)
			rest := b.Feet()
			b.Run(3, idle)
			near(t, "creep", b.Feet().Dist(rest), 0, 0)
			b.Run(2.5, pushing(0, -1, movement.Sprint), staysGrounded(t, b))
		})
	}
}

func TestSteepFacesCannotBeClimbedOrClungTo(t *testing.T) {
	for _, degrees := range []float64{46, 60, 80} {
		atRates(t, fmt.Sprint(degrees), []collision.Solid{floor(), ramp(degrees, 10)}, func(t *testing.T, b *testbed.Bed) {
			highest := 0.0
			for i := range 16 {
				b.Run(0.4, pushing(0.2, 1, movement.Sprint|movement.Jump*movement.Buttons(i%2)), func() { highest = max(highest, b.Feet().Y) })
			}
			if highest > 1.25 {
				t.Errorf("got %.2f m up", highest)
			}
			// Pushing into the face, it slides as it would with no friction.
			sin := math.Sin(degrees * geom.Radians)
			b.At(v(1.5+6/math.Tan(degrees*geom.Radians), 6, 0)).Run(math.Sqrt(2*6/(20*sin*sin))+0.35, forward)
			near(t, "y after sliding", b.Feet().Y, 0, 0.003)
		})
	}
}

func TestCornersComeToRest(t *testing.T) {
	for _, degrees := range []float64{10, 45, 90, 150, 175} {
		for _, lean := range []float64{0, 20, -20} {
			solids := []collision.Solid{floor()}
			for _, side := range []float64{1, -1} {
				turn := geom.Turn(v(1, 0, 0), side*lean).Then(geom.Turn(v(0, 1, 0), side*degrees/2))
				solids = append(solids, collision.Solid{Shape: collision.Box(v(80, 20, 1)), Place: geom.Transform{At: v(8, 0, 0).Add(turn.Apply(v(0, 0, side*0.5))), Rotation: turn}})
			}
			atRates(t, fmt.Sprint(degrees, lean), solids, func(t *testing.T, b *testbed.Bed) {
				b.At(v(-6, 0, 0.02)).Run(5, pushing(0, 1, movement.Sprint), staysGrounded(t, b))
				rest := b.Feet()
				b.Run(0.5, pushing(0, 1, movement.Sprint), func() { near(t, "shake", b.Feet().Dist(rest), 0, 2e-4) })
				b.Run(1, pushing(0, -1, 0))
				near(t, "walked out", rest.X-b.Feet().X, 4.75, 0.01)
			})
		}
	}
}

func TestSeamsInWallsAndMeshesAreSmooth(t *testing.T) {
	r := testbed.Seeded(1)
	var vertices []geom.Vec
	var triangles [][3]int
	var solids []collision.Solid
	for x := -2.0; x < 30; x++ {
		solids = append(solids, box(v(x, 1, 1), v(1, 2, 1)))
		for _, p := range []geom.Vec{v(x, 0, -2), v(x+1, 0, -2), v(x+1, 0, 2), v(x, 0, -2), v(x, 0, 2), v(x+1, 0, 2)} {
			vertices = append(vertices, p.Add(r.Vec(-1e-5, 1e-5))) // unwelded, as single precision leaves them
		}
		n := len(vertices)
		triangles = append(triangles, [3]int{n - 6, n - 5, n - 4}, [3]int{n - 3, n - 2, n - 1})
	}
	atRates(t, "along a wall", append(solids, collision.Solid{Shape: collision.Mesh(vertices, triangles)}), func(t *testing.T, b *testbed.Bed) {
		b.Run(1, pushing(0.6, 0.8, 0))
		start := b.Feet()
		b.Run(4, pushing(0.6, 0.8, 0), staysGrounded(t, b), func() { near(t, "speed", b.Velocity().X, 4, 0.01) })
		near(t, "distance", b.Feet().X-start.X, 16, 0.01)
	})
}

func TestCurvesAreWalkedExactly(t *testing.T) {
	const radius = 0.34 + 0.002
	sphere := collision.Solid{Shape: collision.Sphere(6), Place: geom.Transform{At: v(0, -6, 0)}}
	atRates(t, "sphere", []collision.Solid{sphere}, func(t *testing.T, b *testbed.Bed) {
		b.Run(0.7, forward, staysGrounded(t, b), func() { near(t, "gap", b.Capsule().A.Dist(v(0, -6, 0)), 6+radius, 1e-5) })
	})
	ring := collision.Solid{Shape: collision.Torus(4, 1), Place: geom.Transform{At: v(0, 0.8, 0)}}
	atRates(t, "inside a ring", []collision.Solid{floor(), ring}, func(t *testing.T, b *testbed.Bed) {
		b.At(v(0, 0, 2.6)).Run(3, forward, staysGrounded(t, b))
		near(t, "where it slides to", b.Feet().Dist(v(3-radius, 0, 0)), 0, 0.05)
	})
}

func TestNothingTunnels(t *testing.T) {
	sheet := collision.Mesh([]geom.Vec{v(9, -50, -50), v(9, -50, 50), v(9, 90, 0)}, [][3]int{{0, 1, 2}})
	for _, buttons := range []movement.Buttons{0, movement.Jump} {
		atRates(t, buttons.String(), []collision.Solid{floor(), {Shape: sheet}}, func(t *testing.T, b *testbed.Bed) {
			b.Settings.Walk.Speed = 200
			b.Settings.Walk.Acceleration = 1e4
			b.Settings.Air.Acceleration = 1e4
			b.Run(1, pushing(0, 1, buttons))
			near(t, "x", b.Feet().X, 9-0.342, 1e-5)
		})
	}
}

func TestGetsOutOfOverlapsTheShortWay(t *testing.T) {
	var tiles []collision.Solid
	for i := range 25 {
		tiles = append(tiles, box(v(float64(i%5)-2, -2, float64(i/5)-2), v(1, 4, 1)))
	}
	for name, c := range map[string]struct {
		solids     []collision.Solid
		from, want geom.Vec
	}{
		"deep in a floor of tiles": {tiles, v(0.5, -1.3, 0.4), v(0.5, 0, 0.4)},
		"wholly inside a block":    {[]collision.Solid{floor(), box(v(0, 5, 0), v(4, 10, 20))}, v(1.2, 0, 0), v(2.34, 0, 0)},
		"astride a thin wall":      {[]collision.Solid{floor(), box(v(0, 5, 0), v(0.02, 10, 20))}, v(-0.05, 0, 0), v(-0.35, 0, 0)},
		"inside a ball":            {[]collision.Solid{{Shape: collision.Sphere(3)}}, v(0, 1.5, 0), v(0, 3, 0)},
	} {
		b := testbed.New(c.solids...).At(c.from)
		b.Run(0.5, idle)
		near(t, name, b.Feet().Dist(c.want), 0, 0.01)
	}
}

func TestItWalksOverAGapTooNarrowToFallInto(t *testing.T) {
	for _, gap := range []float64{0.2, 0.55, 0.65} {
		for _, push := range []float64{0.2, 0.5, 1} {
			atRates(t, fmt.Sprint(gap, push), []collision.Solid{box(v(-9, -2, 0), v(20, 4, 4)), box(v(11+gap, -2, 0), v(20, 4, 4))}, func(t *testing.T, b *testbed.Bed) {
				b.Run(3, pushing(0, push, 0), staysGrounded(t, b))
				near(t, "x", b.Feet().X, 15*push-push*push/4, 0.05)
			})
		}
	}
}
