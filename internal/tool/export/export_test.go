package export_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/tool/export"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/tuning/preset"
	"example.com/footfall/movement"
)

func write(t *testing.T, name string, s config.Settings) string {
	engine, err := export.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	source, err := engine.Write(s)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func feels(t *testing.T) map[string]config.Settings {
	presets, err := preset.Folder("").List()
	if err != nil {
		t.Fatal(err)
	}
	patient := config.Defaults() // whose press in the air is still waiting when it lands
	patient.DoubleJump.Count = 0
	patient.Dash.Charges = 0
	patient.Jump.Buffer = 0.5
	all := map[string]config.Settings{"default": config.Defaults(), "patient": patient}
	for _, p := range presets {
		all[p.Name] = config.Resolve(p.Layer)
	}
	return all
}

var comments = regexp.MustCompile(`(#|//) .*`)

func TestEverySettingOfMovementIsCarriedOverOrListed(t *testing.T) {
	for _, engine := range []string{"godot", "godot-2d", "unreal", "unity"} {
		for _, f := range config.Fields {
			defaults := config.Defaults()
			if model := movement.WalkModel(f.Section()); model == movement.QuakeModel || model == movement.UnrealModel {
				defaults.Walk.Model = model
			}
			s := defaults
			value := f.Get(&defaults)
			value.Number = math.Floor(value.Number*7)/10 + 0.001
			value.On = !value.On
			if len(f.Choices) > 0 {
				value.Choice = f.Choices[len(f.Choices)-1]
			}
			f.Set(&s, value)
			if s.Settings == defaults.Settings {
				continue
			}
			plain := write(t, engine, defaults)
			listed := strings.Contains(plain, f.Key+" = ") || strings.Contains(plain, f.Section()+".*")
			if !listed && comments.ReplaceAllString(write(t, engine, s), "") == comments.ReplaceAllString(plain, "") {
				t.Errorf("%s loses %s, and does not say so", engine, f.Key)
			}
		}
	}
}

func TestUnrealsLossesIncludeTheJumpFromACrouch(t *testing.T) {
	bed := testbed.New(testbed.Floor())
	bed.Run(0.2, movement.Command{Buttons: movement.Crouch})
	bed.Run(0.2, movement.Command{Buttons: movement.Crouch | movement.Jump})
	if bed.Count(movement.Jumped) != 1 {
		t.Fatal("our own character does not jump from a crouch, so nothing is lost")
	}
	source := write(t, "unreal", config.Defaults())
	for _, want := range []string{"A crouched character cannot jump", "CanJumpInternal_Implementation", "CanAttemptJump"} {
		if !strings.Contains(source, want) {
			t.Errorf("%q is missing from\n%s", want, source)
		}
	}
}

func TestExtremeSettingsGiveFiniteNumbers(t *testing.T) {
	for _, f := range config.Fields {
		for _, limit := range []float64{f.Range.Min, f.Range.Max} {
			if s := config.Defaults(); f.Kind == config.Number && preset.Holds(f) {
				f.Set(&s, config.Value{Number: limit})
				if bad := regexp.MustCompile(`.*(NaN|Inf).*`).FindString(write(t, "unreal", s)); bad != "" {
					t.Errorf("%s = %v gives %s", f.Key, limit, bad)
				}
			}
		}
	}
}

// printed returns the numbers that follow a name in the Unreal export.
func printed(t *testing.T, source, name string) (numbers []float64) {
	line := regexp.MustCompile(`(?m)\b` + name + `( =|  ).*`).FindString(source)
	for _, text := range regexp.MustCompile(`[\d.]+`).FindAllString(line, -1) {
		x, _ := strconv.ParseFloat(text, 64)
		numbers = append(numbers, x)
	}
	if numbers == nil {
		t.Fatalf("%s is missing from\n%s", name, source)
	}
	return numbers
}

// With turning at 1, our velocity runs in a straight line to its goal at a constant
// rate. Unreal's is integrated here from the printed properties, on the complex plane.
func TestUnrealsPrintedErrorIsTrueAndNoOtherFrictionDoesBetter(t *testing.T) {
	const dt, speed, rate = 1.0 / 60, 620.0, 2300.0 // cm
	s := config.Defaults()
	s.Walk.Speed = speed / 100
	s.Walk.Acceleration = rate / 100
	s.Walk.Braking = 9
	source := write(t, "unreal", s)
	top := printed(t, source, "MaxWalkSpeed")[0]
	push := printed(t, source, "MaxAcceleration")[0]
	friction := printed(t, source, "GroundFriction")[0]
	stray := func(wish complex128, friction float64) (squares, worst float64) {
		v, gap := complex(speed, 0), speed*wish-speed
		for n := 1.0; n <= 2*math.Ceil(cmplx.Abs(gap)/rate/dt); n++ {
			v -= (v - wish*complex(cmplx.Abs(v), 0)) * complex(friction*dt, 0)
			v += wish * complex(push*dt, 0)
			v *= complex(min(1, top/cmplx.Abs(v)), 0)
			miss := cmplx.Abs(speed + gap*complex(min(1, rate*n*dt/cmplx.Abs(gap)), 0) - v)
			squares, worst = squares+miss*miss, max(worst, miss)
		}
		return squares, worst
	}
	for name, wish := range map[string]complex128{"quarter turn": 1i, "reversal": -1} {
		_, worst := stray(wish, friction)
		testbed.Near(t, name, printed(t, source, name)[1], worst, 0.06)
	}
	total := func(friction float64) float64 {
		turn, _ := stray(1i, friction)
		back, _ := stray(-1, friction)
		return turn + back
	}
	for other := 0.0; other < 20; other += 0.05 {
		if total(other) < 0.995*total(friction) {
			t.Errorf("a friction of %.2f does better than %v", other, friction)
		}
	}
	// Constant braking is what ours is, and a step that moves by its last velocity falls half a frame behind.
	testbed.Near(t, "braking", printed(t, source, "BrakingDecelerationWalking")[0], 900, 9)
	testbed.Near(t, "braking friction", printed(t, source, "BrakingFriction")[0], 0, 0.02)
	testbed.Near(t, "gap after a stop", printed(t, source, "stop")[2], speed*dt/2, 0.2)
}

func TestUnrealsOwnParametersAreExportedAsTheyAre(t *testing.T) {
	s := feels(t)["slippery"]
	s.Walk.Model = movement.UnrealModel
	s.Unreal.MaxAcceleration = 8
	s.Unreal.GroundFriction = 0
	s.Unreal.BrakingFriction = 0.3
	s.Unreal.BrakingDecelerationWalking = 3.5
	source := write(t, "unreal", s)
	for name, want := range map[string]float64{"MaxAcceleration": 800, "BrakingFriction": 0.3, "BrakingDecelerationWalking": 350, "BrakingFrictionFactor": 2} {
		testbed.Near(t, name, printed(t, source, name)[0], want, 0)
	}
}

// Unreal's rule is stepped here once a frame, on the complex plane, and ours at other rates.
func TestUnrealsModelTakesUnrealsPathAtAnyTickRate(t *testing.T) {
	const dt, speed = 1.0 / 60, 5
	for _, friction := range []float64{2, 8, 15} {
		s := config.Defaults()
		s.Walk.Model = movement.UnrealModel
		s.Unreal.GroundFriction = friction
		for _, wish := range []complex128{0, 1i, -1} {
			v, travel := complex(speed, 0), 0i
			for range 60 {
				if wish == 0 {
					left := real(v) - (s.Unreal.BrakingFrictionFactor*friction*real(v)+s.Unreal.BrakingDecelerationWalking)*dt
					v = complex(max(left, 0), 0)
				} else {
					v -= (v - wish*complex(cmplx.Abs(v), 0)) * complex(friction*dt, 0)
					v += wish * complex(s.Unreal.MaxAcceleration*dt, 0)
					v *= complex(min(1, speed/cmplx.Abs(v)), 0)
				}
				travel += v * dt
			}
			for _, rate := range []int{10, 60, 1000} {
				r := outcome.NewRig(&s)
				r.RunUp(testbed.Forward)
				start := r.Feet()
				for range rate {
					r.Step(movement.Command{Stick: movement.Stick{Forward: real(wish), Right: imag(wish)}}, 1/float64(rate))
				}
				ours := r.Feet().Sub(start)
				what := fmt.Sprint("friction ", friction, ", stick ", wish, ", ", rate, " Hz: gap")
				testbed.Near(t, what, cmplx.Abs(complex(ours.X, ours.Z)-travel), 0, 0.015)
			}
		}
	}
}

func TestUnrealsJumpHasOurHeightAndAirTime(t *testing.T) {
	s := config.Defaults()
	// This jump takes half a second up, and a quarter down.
	s.Jump.Height = 2
	s.Gravity.Strength = 16
	s.Jump.FallGravity = 4
	source := write(t, "unreal", s)
	launch, gravity := printed(t, source, "JumpZVelocity")[0], 980*printed(t, source, "GravityScale")[0]
	testbed.Near(t, "height", launch*launch/(2*gravity), 200, 0.05)
	testbed.Near(t, "air time", 2*launch/gravity, 0.75, 1e-3)
}
