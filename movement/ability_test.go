package movement_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

func TestAnAbilityMayNotTakeNumbersThatAreInUse(t *testing.T) {
	still := movement.MoverFunc(func(*movement.Body) {})
	for owner, ability := range map[string]movement.Ability{
		"flying":  {Mode: movement.ModeRules{Number: movement.Flying, Mover: still}},
		"sprint":  {Button: movement.Button{Bit: movement.Sprint}},
		"dashing": {Tags: []movement.TagRule{{Tag: movement.TagDashing}}},
		"landed":  {Events: []movement.EventRule{{Kind: movement.Landed}}},
	} {
		err := movement.NewController(movement.DefaultSettings()).AddAbility(ability)
		if err == nil || !strings.Contains(err.Error(), owner) {
			t.Errorf("taking the number of %s gave %v", owner, err)
		}
	}
}

func TestAGameHasItsNinetySixBytes(t *testing.T) {
	b := equipped(testbed.New(floor()))
	slot, err := movement.Reserve[[12]float64](b.Controller)
	if err != nil {
		t.Fatal(err)
	}
	want := [12]float64{0: 1, 11: 2}
	slot.Set(&b.State, want)
	b.Run(0.1, dash)
	if got := slot.Get(&b.State); got != want || !b.Tags().Has(movement.TagDashing) {
		t.Errorf("the slot holds %v, and the character is %v", got, b.Tags())
	}
}

func TestAnAbilityHearsOfEachInterruption(t *testing.T) {
	b := testbed.New(floor())
	var heard []movement.Interruption
	err := b.AddAbility(movement.Ability{Reset: func(_ *movement.State, by movement.Interruption) { heard = append(heard, by) }})
	if err != nil {
		t.Fatal(err)
	}
	b.Run(1, pushing(0, 0, movement.Jump))
	b.Launch(v(0, 5, 0))
	b.Step(idle)
	b.Respawn(v(0, 0, 0), v(1, 0, 0))
	b.Step(idle)
	want := []movement.Interruption{movement.ByJump, movement.ByLanding, movement.ByLaunch, movement.ByRespawn, movement.ByTeleport}
	if !slices.Equal(heard, want) {
		t.Errorf("heard %v, want %v", heard, want)
	}
}

func TestABodySensesWallsZonesAndTime(t *testing.T) {
	const gap = 1 - 0.34 - 0.002 // to a wall at x = 1, less the radius and the skin
	b := testbed.New(floor(), testbed.Box(v(2, 2, 0), v(2, 4, 4)))
	b.Map.Zones = []gravity.Zone{{Place: geom.Transform{At: v(9, 0, 0)}, Size: v(2, 2, 2)}, {Size: v(4, 4, 4)}}
	steps := 0
	b.AddLayer(movement.MoverFunc(func(body *movement.Body) {
		steps++
		near(t, "time", body.Time(), float64(steps)/60, 1e-12)

		hit, _ := body.Cast(v(0.25, 0, 0), v(1, 0, 0))
		near(t, "cast", hit.Fraction, gap-0.25, 1e-4)
		hit, _ = body.Ray(v(0, 1, 0), v(4, 0, 0))
		near(t, "ray", hit.Fraction, 0.25, 1e-4)
		if !body.Fits(v(gap-0.01, 0, 0)) || body.Fits(v(gap+0.01, 0, 0)) {
			t.Error("it should fit as far as the wall, and no further")
		}

		if wall, found := body.Wall(gap - 0.01); found {
			t.Errorf("found a wall out of reach, or the floor: %+v", wall)
		}
		wall, _ := body.Wall(gap + 0.01)
		near(t, "wall's normal", wall.Normal.X, -1, 1e-9)
		near(t, "wall's gap", -wall.Depth, gap, 1e-4)
		near(t, "wall's speed", body.SurfaceVelocity(wall).Len(), 0, 0)

		if zones := slices.Collect(body.Zones(body.State().Center())); len(zones) != 1 || zones[0] != &b.Map.Zones[1] {
			t.Errorf("it is in the zones %v", zones)
		}
	}))
	b.Run(0.05, idle)
	near(t, "steps", float64(steps), 3, 0)
}

// A kick off a wall, which needs no state of its own.
func ExampleController_AddAbility() {
	const kicked = movement.GameEvent
	kick := func(b *movement.Body) {
		if !b.Pressed(movement.Jump) || b.CanJump() {
			return
		}
		if wall, touching := b.Wall(0.05); touching {
			b.SetVelocity(wall.Normal.Scale(5))
			b.Raise(kicked, b.Jump(1))
		}
	}
	bed := testbed.New(testbed.Box(geom.V(1.35, 0, 0), geom.V(2, 20, 4))).At(geom.V(0, 0, 0))
	err := bed.AddAbility(movement.Ability{
		Name:   "kick",
		Events: []movement.EventRule{{Kind: kicked, Name: "kicked"}},
		Layer:  movement.MoverFunc(kick),
	})
	bed.Step(movement.Command{Buttons: movement.Jump})
	fmt.Println(bed.Count(kicked), math.Round(bed.Velocity().Y), err)
	// Output: 1 6 <nil>
}
