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

var (
	v, near, box = geom.V, testbed.Near, testbed.Box
	forward      = testbed.Forward
	idle         = movement.Command{}
)

func pushing(right, ahead float64, buttons movement.Buttons) movement.Command {
	return movement.Command{Stick: movement.Stick{Right: right, Forward: ahead}, Buttons: buttons}
}

func atRates(t *testing.T, name string, test func(t *testing.T, rate float64)) {
	for _, rate := range []float64{20, 30, 60, 144, 500} {
		t.Run(fmt.Sprint(name, " at ", rate, " Hz"), func(t *testing.T) { test(t, rate) })
	}
}

func grounded(t *testing.T, b *testbed.Bed) func() {
	return func() {
		if b.Mode() != movement.Walking {
			t.Fatalf("left the ground at %v, at %.3f s", b.Feet(), b.Time())
		}
	}
}

func Example() {
	planet := gravity.Map{Fields: []gravity.Field{{Shape: gravity.Point, Range: 20, Strength: 9}}}
	pull, _ := planet.At(geom.V(3, 4, 0), new(gravity.DefaultSettings()))
	fmt.Printf("%.1f, %.1f at %.0f m/s²\n", pull.Direction.X, pull.Direction.Y, pull.Strength)
	// Output: -0.6, -0.8 at 9 m/s²
}

func TestEachShapePullsToItsNearestPoint(t *testing.T) {
	r, set := testbed.Seeded(1), gravity.DefaultSettings()
	for _, c := range []struct {
		field       gravity.Field
		at, nearest geom.Vec
	}{
		{gravity.Field{Shape: gravity.Point}, v(1, 2, 2), v(0, 0, 0)},
		{gravity.Field{Shape: gravity.Line, Length: 4}, v(3, 1, 4), v(0, 1, 0)},
		{gravity.Field{Shape: gravity.Line, Length: 4}, v(3, -6, 0), v(0, -2, 0)},
		{gravity.Field{Shape: gravity.Ring, Radius: 10}, v(3, 2, 4), v(6, 0, 8)},
		{gravity.Field{Shape: gravity.Disc, Radius: 10}, v(3, -2, 4), v(3, 0, 4)},
		{gravity.Field{Shape: gravity.Disc, Radius: 2.5}, v(3, 2, 4), v(1.5, 0, 2)},
		{gravity.Field{Shape: gravity.Box, Size: v(2, 4, 6)}, v(0.5, 5, -1), v(0.5, 2, -1)},
		{gravity.Field{Shape: gravity.Box, Size: v(2, 4, 6)}, v(4, 6, -1), v(1, 2, -1)},
	} {
		f, distance := c.field, c.at.Dist(c.nearest)
		f.Place, f.Strength = geom.Transform{At: r.Vec(-50, 50), Rotation: r.Rotation()}, -1
		want := f.Place.Rotation.Apply(c.nearest.Sub(c.at).Unit())
		for _, f.Invert = range []bool{false, true} {
			f.Range = distance + 1e-6
			pull, _ := (&gravity.Map{Fields: []gravity.Field{f}}).At(f.Place.ToWorld(c.at), &set)
			near(t, string(f.Shape)+": direction", pull.Direction.Dist(want), 0, 1e-9)
			near(t, string(f.Shape)+": strength", pull.Strength, set.Strength, 0)
			f.Range, want = distance-1e-6, want.Neg()
			if _, reached := (&gravity.Map{Fields: []gravity.Field{f}}).At(f.Place.ToWorld(c.at), &set); reached {
				t.Errorf("%s reaches past its range", f.Shape)
			}
		}
	}
}

func TestUniformFieldsPrioritiesAndSums(t *testing.T) {
	uniform := func(direction geom.Vec, strength float64, priority int) gravity.Field {
		return gravity.Field{Shape: gravity.Uniform, Size: v(2, 2, 2), Direction: direction, Strength: strength, Priority: priority}
	}
	room := gravity.Field{Shape: gravity.Box, Size: v(9, 9, 2), Invert: true, Strength: 5}
	for name, c := range map[string]struct {
		fields   []gravity.Field
		want     geom.Vec
		strength float64
	}{
		"priority":      {[]gravity.Field{uniform(v(1, 0, 0), 9, 0), uniform(v(0, 2, 0), 3, 1), uniform(v(0, 0, 1), 9, -1)}, v(0, 1, 0), 3},
		"sum":           {[]gravity.Field{uniform(v(1, 0, 0), 3, 0), uniform(v(0, 1, 0), 4, 0)}, v(0.6, 0.8, 0), 4},
		"cancelled":     {[]gravity.Field{uniform(v(1, 0, 0), 3, 0), uniform(v(-1, 0, 0), 3, 0)}, geom.Vec{}, 3},
		"inside a room": {[]gravity.Field{room}, v(0, 0, 1), 5},
	} {
		pull, _ := (&gravity.Map{Fields: c.fields}).At(v(0.5, 0.5, 0.5), new(gravity.DefaultSettings()))
		near(t, name+": direction", pull.Direction.Dist(c.want), 0, 1e-12)
		near(t, name+": strength", pull.Strength, c.strength, 0)
	}
}

// world returns a character on top of a solid, under a field of the same shape.
func world(rate float64, shape *collision.Shape, f gravity.Field, top geom.Vec) *testbed.Bed {
	b := testbed.New(collision.Solid{Shape: shape})
	f.Range, f.Strength = 30, -1
	b.Rate, b.Map.Fields = rate, []gravity.Field{f}
	return b.At(top)
}

func TestSprintingKeepsToAnyCurve(t *testing.T) {
	for name, c := range map[string]struct {
		shape *collision.Shape
		field gravity.Field
		top   geom.Vec
	}{
		"3 m planet":   {collision.Sphere(3), gravity.Field{Shape: gravity.Point}, v(0, 3, 0)},
		"1.5 m planet": {collision.Sphere(1.5), gravity.Field{Shape: gravity.Point}, v(0, 1.5, 0)},
		"cube":         {collision.Box(v(4, 4, 4)), gravity.Field{Shape: gravity.Box, Size: v(4, 4, 4)}, v(0, 2, 0)},
		"torus":        {collision.Torus(5, 1.5), gravity.Field{Shape: gravity.Ring, Radius: 5}, v(5, 1.5, 0)},
		"coin":         {collision.Cylinder(3, 0.1), gravity.Field{Shape: gravity.Disc, Radius: 3}, v(0, 0.05, 0)},
	} {
		atRates(t, name, func(t *testing.T, rate float64) {
			b, path := world(rate, c.shape, c.field, c.top), 0.0
			last := b.Capsule().A
			b.Run(5, pushing(0.3, 1, movement.Sprint), grounded(t, b), func() { path, last = path+b.Capsule().A.Dist(last), b.Capsule().A })
			near(t, "path", path, 49, 1.5+20/rate)
		})
	}
}

func TestAJumpOnASmallPlanetIsAsOnTheFlat(t *testing.T) {
	atRates(t, "sprint", func(t *testing.T, rate float64) {
		b, apex := world(rate, collision.Sphere(3), gravity.Field{Shape: gravity.Point}, v(0, 3, 0)), 0.0
		b.Run(1, pushing(0, 1, movement.Sprint))
		b.Run(0.8, pushing(0, 1, movement.Sprint|movement.Jump), func() { apex = max(apex, b.Feet().Len()-3) })
		near(t, "apex", apex, 1.2, 0.04)
		near(t, "landings", float64(b.Count(movement.Landed)), 1, 0)
	})
}

func TestBetweenEqualPlanetsTheLastDirectionHolds(t *testing.T) {
	b := testbed.New()
	for _, x := range []float64{-9, 9} {
		b.Map.Fields = append(b.Map.Fields, gravity.Field{Shape: gravity.Point, Place: geom.Transform{At: v(x, 0, 0)}, Range: 99, Strength: 20})
	}
	b.At(geom.Vec{}).Teleport(v(0, -0.88, 0)) // which puts its centre where they cancel
	b.Step(idle)
	near(t, "up", b.Gravity().Up().Dist(v(0, 1, 0)), 0, 0)
	b.Run(20, pushing(0.1, 0.1, 0), func() {
		if !b.Feet().Finite() || math.Abs(b.Up().Len()-1) > 1e-9 {
			t.Fatalf("at %v with up %v", b.Feet(), b.Up())
		}
	})
}

func TestReversedGravityRollsAtItsRateAndKeepsTheWay(t *testing.T) {
	atRates(t, "running", func(t *testing.T, rate float64) {
		b := testbed.New(testbed.Floor(), box(v(0, 6.5, 0), v(99, 1, 99)))
		b.Rate = rate
		b.Run(1, pushing(0.6, 0.8, 0))
		b.Settings.Gravity.Direction = v(0, 1, 0)
		up := b.Up()
		b.Run(2, pushing(0.6, 0.8, 0), func() {
			near(t, "turn in a tick", b.Up().Angle(up), 180/rate, 180/rate+1e-6)
			up = b.Up()
		})
		near(t, "end", b.Feet().Dist(v(0.8*14.75, 6, 0.6*14.75)), 0, 0.01)
	})
}

func TestZonesSwitchWhoeverEntersAndTheSettingSwitchesAll(t *testing.T) {
	b := testbed.New(testbed.Floor())
	b.Map.Zones = []gravity.Zone{
		{Place: geom.Transform{At: v(4, 1, 0)}, Size: v(2, 2, 2), Mode: gravity.Probes},
		{Place: geom.Transform{At: v(9, 1, 0)}, Size: v(2, 2, 2), Constraint: gravity.SidewaysTurn},
	}
	expect := func(seconds float64, mode gravity.Mode, constraint gravity.Constraint) {
		t.Helper()
		b.Run(seconds, forward)
		if b.Gravity().Mode() != mode || b.Gravity().Constraint() != constraint {
			t.Errorf("at x = %.2f: %s, %s", b.Feet().X, b.Gravity().Mode(), b.Gravity().Constraint())
		}
	}
	expect(0.6, gravity.Fields, gravity.AnyTurn) // 2.75 m, short of the first
	expect(0.1, gravity.Probes, gravity.AnyTurn)
	before := b.State
	expect(2, gravity.Probes, gravity.SidewaysTurn) // past both
	b.Settings.Gravity.Constraint = gravity.ForwardTurn
	expect(0.1, gravity.Probes, gravity.ForwardTurn)
	if before.Gravity().Constraint() != gravity.AnyTurn {
		t.Error("a snapshot changed with the character")
	}
}

func TestFlightIgnoresGravityAndLeavesWithNoSnap(t *testing.T) {
	for _, rotates := range []bool{false, true} {
		b := world(60, collision.Sphere(3), gravity.Field{Shape: gravity.Point}, v(0, 5, 0))
		b.Settings.Gravity.RotateWhileFlying = rotates
		b.Run(1, pushing(0, 1, movement.Fly))
		b.Run(1, idle)
		center := b.Capsule().A.Lerp(b.Capsule().B, 0.5)
		near(t, "gravity's up", b.Gravity().Up().Angle(center), 0, 1e-6)
		if rotates {
			near(t, "the body's up", b.Up().Angle(center), 0, 1e-6)
			continue
		}
		near(t, "place", b.Feet().Dist(v(8, 5, 0)), 0, 1e-9)
		b.Step(movement.Command{Buttons: movement.Fly})
		b.Step(idle)
		near(t, "first turn on leaving", b.Up().Angle(v(0, 1, 0)), 6, 0.1)
		b.Run(2, idle)
		near(t, "landed", b.Feet().Len(), 3, 0.003)
	}
}

func TestFlightCollidesAndNeverLands(t *testing.T) {
	b := testbed.New(testbed.Floor(), box(v(0, 4, 0), v(9, 1, 9)))
	b.Run(1, movement.Command{Buttons: movement.Fly | movement.Jump})
	near(t, "under the ceiling", b.Feet().Y, 3.5-1.762, 1e-5)
	b.Run(1, movement.Command{Buttons: movement.Crouch})
	near(t, "on the floor", b.Feet().Y, 0.002, 1e-5)
	if b.Tags() != movement.TagFlying {
		t.Errorf("tags are %v", b.Tags())
	}
}

func TestASpawnOnAFloorInAReversedFieldRisesFromIt(t *testing.T) {
	b := testbed.New(testbed.Floor(), box(v(0, 4.5, 0), v(9, 1, 9)))
	b.Map.Fields = []gravity.Field{{Shape: gravity.Uniform, Size: v(20, 20, 20), Direction: v(0, 1, 0), Strength: -1}}
	b.At(geom.Vec{}).Run(2, idle)
	near(t, "distance from the ceiling above", b.Feet().Dist(v(0, 4, 0)), 0, 0.03)
}
