package movement_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

func Example() {
	var world collision.World
	world.Add(collision.Solid{Shape: collision.Box(geom.V(100, 1, 100)), Place: geom.Transform{At: geom.V(0, -0.5, 0)}})

	controller := movement.NewController(movement.DefaultSettings())
	state := movement.Spawn(controller, movement.Input{World: &world}, geom.V(0, 0, 0), geom.V(1, 0, 0))
	var out movement.Output
	for tick := range 60 {
		movement.Step(controller, &state, movement.Input{
			World: &world, Command: movement.Command{Stick: movement.Stick{Forward: 1}},
			Start: float64(tick) / 60, End: float64(tick+1) / 60,
		}, &out)
	}
	fmt.Printf("%s at x = %.2f\n", controller.ModeName(state.Mode()), state.Feet().X)
	// Output: walking at x = 4.75
}

// jetpack is a mode such as a game would write, with only the exported names.
type jetpack struct {
	Climb, Tank float64 // its settings
	mode        movement.Mode
	burn        movement.Slot[burn]
}

type burn struct {
	Lit  bool
	Used float64
}

const (
	thrust   = movement.GameButton
	flameOut = movement.GameEvent
)

func addJetpack(t *testing.T, c *movement.Controller) *jetpack {
	j := &jetpack{Climb: 3, Tank: 1}
	var err error
	j.burn, err = movement.Reserve[burn](c)
	if err != nil {
		t.Fatal(err)
	}
	j.mode = c.AddMode("jetpack", j)
	c.AddLayer(movement.MoverFunc(func(b *movement.Body) {
		if b.Pressed(thrust) && !j.burn.Get(b.State()).Lit {
			b.SetMode(j.mode)
		}
	}))
	return j
}

func (j *jetpack) Move(b *movement.Body) {
	used := j.burn.Get(b.State()).Used + b.Seconds()
	j.burn.Set(b.State(), burn{true, used})
	b.SetVelocity(b.Wish().AddScaled(b.State().Up(), j.Climb))
	b.MoveAndSlide()
	if used > j.Tank-1e-9 {
		b.SetMode(movement.Falling)
		b.Raise(flameOut, used)
	}
}

func TestAGamesOwnModeReplaysFromASnapshot(t *testing.T) {
	b := testbed.New(floor())
	j := addJetpack(t, b.Controller)
	j.Climb = 4
	b.Run(0.5, pushing(0, 1, thrust))
	if got := b.ModeName(b.Mode()); got != "jetpack" {
		t.Fatalf("mode is %q", got)
	}
	snapshot, tick := b.State, b.Ticks
	b.Run(0.5, forward)
	near(t, "height when the tank is dry", b.Feet().Y, j.Climb*j.Tank, 0.003)
	b.Run(2, forward)
	first := b.State

	b.State, b.Ticks = snapshot, tick
	near(t, "fuel used, restored", j.burn.Get(&b.State).Used, 0.5, 1e-9)
	b.Run(2.5, forward)
	if b.State != first || b.Mode() != movement.Walking {
		t.Errorf("replay ended at %v, the first run at %v", b.Feet(), first.Feet())
	}
	var serials []uint32
	for _, e := range b.Events {
		if e.Kind == flameOut {
			serials = append(serials, e.Serial)
		}
	}
	if len(serials) != 2 || serials[0] != serials[1] {
		t.Errorf("the flame-out's identities were %v, want the same one twice", serials)
	}
}

func TestAGameCanEditTheCommand(t *testing.T) {
	b := testbed.New(floor())
	b.AddEdit(func(s *movement.State, c movement.Command) movement.Command {
		if s.Tags().Has(movement.TagCrouching) {
			c.Buttons &^= movement.Jump
		}
		return c
	})
	b.Step(movement.Command{Buttons: movement.Crouch})
	b.Run(0.2, movement.Command{Buttons: movement.Crouch | movement.Jump})
	near(t, "jumps", float64(b.Count(movement.Jumped)), 0, 0)
}

func TestReserveRefusesWhatCannotRollBack(t *testing.T) {
	c := movement.NewController(movement.DefaultSettings())
	if _, err := movement.Reserve[struct{ Target *int }](c); err == nil || !strings.Contains(err.Error(), "*int") {
		t.Errorf("a pointer gave %v", err)
	}
	if _, err := movement.Reserve[[99]float64](c); err == nil || !strings.Contains(err.Error(), "792 bytes") {
		t.Errorf("too much gave %v", err)
	}
}

func TestLaunchPeaksAtBallisticHeight(t *testing.T) {
	b := testbed.New(floor())
	b.Launch(v(0, 10, 0))
	b.Run(0.5, idle)
	near(t, "apex", b.Feet().Y, 10*10/(2*20.0)+0.002, 1e-9)
}

func TestTheHashCoversTheWholeState(t *testing.T) {
	b := testbed.New(floor())
	before, err := b.AppendBinary(nil)
	addJetpack(t, b.Controller).burn.Set(&b.State, burn{Lit: true})
	if after, _ := b.AppendBinary(nil); err != nil || string(before) == string(after) {
		t.Errorf("a slot's change does not show; error %v", err)
	}
}

func TestCommandsMergeInterpolateAndPrint(t *testing.T) {
	a := movement.Command{Stick: movement.Stick{Forward: 1}, Heading: 170, Buttons: movement.Jump}
	b := movement.Command{Stick: movement.Stick{Right: 1}, Heading: -170, Buttons: movement.Sprint | movement.GameButton<<2}
	for got, want := range map[movement.Command]string{
		a.Merge(b):      "stick (0.71, 0.71) heading -170° buttons jump+sprint+game2",
		a.Lerp(b, 0.49): "stick (0.49, 0.51) heading 180° buttons jump",
		a.Lerp(b, 0.5):  "stick (0.50, 0.50) heading 180° buttons sprint+game2",
		{}:              "stick (0.00, 0.00) heading 0° buttons none",
	} {
		if got.String() != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
