package movement_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

var jump = movement.Command{Buttons: movement.Jump}

// flight holds a command until the landing, and returns the apex and the air time.
func flight(b *testbed.Bed, command movement.Command) (apex, seconds float64) {
	start, ground := b.Time(), b.Feet().Y
	for b.Step(jump); b.Mode() != movement.Walking && b.Time() < start+10; b.Step(command) {
		apex = max(apex, b.Feet().Y-ground)
	}
	return apex, b.Time() - start
}

func TestArcsAgreeAtEveryTickRate(t *testing.T) {
	var want geom.Vec
	atRates(t, "every phase", []collision.Solid{box(v(0, -0.5, 0), v(1, 1, 1))}, func(t *testing.T, b *testbed.Bed) {
		b.Settings.Jump.ApexGravity = 0.4
		b.Settings.Jump.FallGravity = 1.7
		b.Settings.Air.TerminalSpeed = 12
		b.Run(2, pushing(0, 1, movement.Jump))
		if want == (geom.Vec{}) {
			want = b.Feet()
		}
		near(t, "distance from the slowest rate's end", b.Feet().Dist(want), 0, 1e-9)
		near(t, "terminal speed", b.Velocity().Y, -12, 0)
	})
}

func TestEachFeelSettingShapesTheArc(t *testing.T) {
	const g, h = 20.0, 1.2
	up := math.Sqrt(2 * h / g)
	for name, c := range map[string]struct {
		change        func(*movement.JumpSettings)
		command       movement.Command
		apex, seconds float64
	}{
		"held":          {func(*movement.JumpSettings) {}, jump, h, 2 * up},
		"let go":        {func(j *movement.JumpSettings) { j.ReleaseGravity = 4 }, idle, h / 4, up/4 + up/2},
		"heavier fall":  {func(j *movement.JumpSettings) { j.FallGravity = 4 }, jump, h, 1.5 * up},
		"all apex hang": {func(j *movement.JumpSettings) { j.ApexGravity, j.ApexSpeed = 0.25, 20 }, jump, h, 4 * up},
		// Within 2 m/s it rises 0.2 m in 0.2 s. The other metre is from √44 m/s down to 2.
		"some apex hang": {func(j *movement.JumpSettings) { j.ApexGravity = 0.5 }, jump, h, 2 * (0.2 + (math.Sqrt(44)-2)/g)},
	} {
		b := testbed.New(floor())
		b.Rate = 1000
		c.change(&b.Settings.Jump)
		apex, seconds := flight(b, c.command)
		near(t, name+": apex", apex, c.apex, 0.006)
		near(t, name+": air time", seconds, c.seconds, 0.004)
	}
}

func TestEulerLosesHalfAStepOfLaunchSpeed(t *testing.T) {
	for _, rate := range []float64{20, 60, 240} {
		b := testbed.New(floor())
		b.Rate, fault.Of(b.Controller).EulerIntegration = rate, true
		apex, _ := flight(b, jump)
		near(t, "apex", apex, 1.2-math.Sqrt(2*20*1.2)/rate/2, 20/(8*rate*rate))
	}
}

func TestCoyoteTime(t *testing.T) {
	ledge := []collision.Solid{box(v(0, -0.5, 0), v(4, 1, 4))}
	for _, rate := range []float64{50, 100, 1000} {
		for late, jumps := range map[float64]int{0.08: 1, 0.15: 0} {
			b := testbed.New(ledge...)
			for b.Rate = rate; b.Mode() == movement.Walking; {
				b.Step(forward)
			}
			b.Run(late, forward)
			b.Step(pushing(0, 1, movement.Jump))
			if got := b.Count(movement.Jumped); got != jumps {
				t.Errorf("%v s late at %v Hz: %d jumps, want %d", late, rate, got, jumps)
			}
		}
	}
}

func TestCoyoteTimeNeverFollowsAJump(t *testing.T) {
	b := testbed.New(floor())
	for _, command := range []movement.Command{jump, idle, jump} {
		b.Step(command)
	}
	if got := b.Count(movement.Jumped); got != 1 {
		t.Errorf("%d jumps, want 1", got)
	}
}

func TestABufferedJumpFiresOnceOnLanding(t *testing.T) {
	const falls = 0.6 // s
	for _, rate := range []float64{25, 50, 100} {
		for early, jumps := range map[float64]int{0.08: 1, 0.16: 0} {
			b := testbed.New(floor()).At(v(0, 20*falls*falls/2, 0))
			b.Rate = rate
			b.Run(falls-early, idle)
			b.Run(3, jump) // held throughout, which must not bounce
			if got := b.Count(movement.Jumped); got != jumps {
				t.Errorf("%v s early at %v Hz: %d jumps, want %d", early, rate, got, jumps)
			}
		}
	}
}

func TestAJumpIsNudgedRoundACorner(t *testing.T) {
	for overlap, clears := range map[float64]bool{0.1: true, 0.25: false} {
		b := testbed.New(floor(), box(v(2.34-overlap, 2.7, 0), v(4, 1, 4)))
		b.Settings.Air.Acceleration = 1e4 // no drift, so only a nudge can move it
		apex, _ := flight(b, jump)
		if (apex > 1.19) != clears {
			t.Errorf("under %v m of ceiling the apex is %.2f m", overlap, apex)
		}
	}
}

func TestRunningUphillDoesNotSwallowAJump(t *testing.T) {
	b := testbed.New(floor(), ramp(44, 60))
	b.Run(1, pushing(0, 1, movement.Sprint))
	if _, seconds := flight(b, pushing(0, 1, movement.Sprint|movement.Jump)); seconds < 0.3 {
		t.Errorf("in the air for only %.2f s", seconds)
	}
}

func TestRunningOffALedgeIsBallisticFromItsTop(t *testing.T) {
	b := testbed.New(box(v(0, -0.5, 0), v(4, 1, 4)))
	for b.Mode() == movement.Walking {
		b.Step(forward)
	}
	near(t, "y on leaving", b.Feet().Y, 0, 0.003)
}

func TestWedgesAreGround(t *testing.T) {
	for _, faces := range []int{2, 3, 4} {
		for _, degrees := range []float64{65, 80} {
			var solids []collision.Solid
			for i := range faces {
				turn := geom.Turn(v(0, 0, 1), degrees).Then(geom.Turn(v(0, 1, 0), 17+360*float64(i)/float64(faces)))
				solids = append(solids, collision.Solid{Shape: collision.Box(v(30, 1, 30)), Place: geom.Transform{At: turn.Apply(v(0, -0.5, 0)), Rotation: turn}})
			}
			atRates(t, fmt.Sprint(faces, degrees), solids, func(t *testing.T, b *testbed.Bed) {
				b.At(v(0.1, 3, 0.05)).Run(2, idle)
				near(t, "y", b.Feet().Y, 0.342/math.Cos(degrees*geom.Radians)-0.34, 1e-3)
				b.Run(0.5, pushing(0.3, 1, 0), staysGrounded(t, b))
				b.Run(0.5, idle)
				if apex, _ := flight(b, jump); apex < 1.15 {
					t.Errorf("jumped %.2f m", apex)
				}
			})
		}
	}
}

func TestNoCrouchInTheAirUnlessAllowed(t *testing.T) {
	for _, allowed := range []bool{false, true} {
		b := testbed.New(floor()).At(v(0, 5, 0))
		b.Settings.Stance.AirCrouch = allowed
		b.Run(0.2, movement.Command{Buttons: movement.Crouch})
		if want := map[bool]string{false: "falling", true: "falling, crouching"}[allowed]; b.Tags().String() != want {
			t.Errorf("tags are %q, want %q", b.Tags(), want)
		}
	}
}

func TestTheLateDropSinksForOneTickOnStanding(t *testing.T) {
	b := testbed.New(floor())
	fault.Of(b.Controller).LateTeleport = true
	b.Run(0.5, movement.Command{Buttons: movement.Crouch})
	for _, want := range []float64{-(1.76 - 1.1) / 2, 0, 0} {
		b.Step(idle)
		near(t, "y", b.Feet().Y, want, 0.003)
	}
}

func TestMissingStanceIgnoresCrouch(t *testing.T) {
	b := testbed.New(floor())
	fault.Of(b.Controller).MissingStance = true
	b.Run(1, pushing(0, 1, movement.Crouch))
	near(t, "height", b.Height(), 1.76, 0)
	near(t, "speed", b.Velocity().X, 5, 1e-9)

	b.Settings.Stance.AirCrouch = true
	b.Run(0.2, pushing(0, 1, movement.Crouch|movement.Jump))
	near(t, "height in the falling mode, which has its settings still", b.Height(), 1.1, 0)
}

func TestACrouchTakesEffectAsSoonAtEveryRate(t *testing.T) {
	atRates(t, "from a sprint", []collision.Solid{floor()}, func(t *testing.T, b *testbed.Bed) {
		b.Run(1, pushing(0, 1, movement.Sprint))
		b.Run(1, pushing(0, 1, movement.Crouch))
		near(t, "x", b.Feet().X, 9+7.5*7.5/(2*50)+2.5, 1e-9)
	})
}

func TestRoundHolesAreWedges(t *testing.T) {
	vertices, triangles := []geom.Vec{{Y: -1}}, [][3]int{}
	for i := range 32 {
		sin, cos := geom.SinCos(360 * float64(i) / 32)
		vertices, triangles = append(vertices, v(cos, 1, sin)), append(triangles, [3]int{0, 1 + i, 1 + (i+1)%32})
	}
	for name, shape := range map[string]*collision.Shape{"ring": collision.Torus(0.8, 0.5), "funnel": collision.Mesh(vertices, triangles)} {
		atRates(t, name, []collision.Solid{{Shape: shape}}, func(t *testing.T, b *testbed.Bed) {
			b.At(v(0.05, 2, 0.02)).Run(2, idle)
			b.Run(0.5, idle, staysGrounded(t, b))
			if apex, _ := flight(b, jump); apex < 1.15 {
				t.Errorf("jumped %.2f m", apex)
			}
		})
	}
}
