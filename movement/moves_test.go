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

// A yard is a small level, written for the default body with +Y up. It is built turned, scaled and
// perhaps on the move, with gravity scaled too, so that every time is as written.
type yard struct {
	*testbed.Bed
	t     *testing.T
	turn  geom.Rotation
	scale float64
	drift geom.Vec // the velocity of every solid, as written
	zones []collision.Zone
}

// inEveryYard plays at several rates, sizes and ups. With moving, each is also played on solids that travel.
func inEveryYard(t *testing.T, moving bool, play func(c *yard)) {
	drifts := []geom.Vec{{}}
	if moving {
		drifts = append(drifts, v(2, 1, 0.5), v(-2, -1, 0))
	}
	r := testbed.Seeded(1)
	for _, rate := range []float64{10, 60, 1000} {
		for _, scale := range []float64{0.2, 1, 5} {
			for _, drift := range drifts {
				t.Run(fmt.Sprintf("%v Hz, size %v, drift %v", rate, scale, drift), func(t *testing.T) {
					c := &yard{Bed: testbed.New(), t: t, turn: r.Rotation(), scale: scale, drift: drift}
					c.Rate = rate
					set := &c.Settings
					set.Gravity.Direction = c.turn.Apply(v(0, -1, 0))
					for _, length := range []*float64{
						&set.Body.Radius, &set.Body.Height, &set.Stance.CrouchHeight, &set.Stance.CrouchSpeed, &set.Gravity.Strength,
						&set.Walk.Speed, &set.Walk.SprintSpeed, &set.Walk.Acceleration, &set.Walk.Braking, &set.Walk.StepHeight, &set.Walk.Snap,
						&set.Air.Acceleration, &set.Jump.Height, &set.Wall.JumpSpeed, &set.Mantle.Speed, &set.Climb.Speed, &set.Dash.Speed,
						&set.Swim.Speed, &set.Swim.Acceleration, &set.Swim.FloatSpeed, &set.Swim.LeapHeight,
					} {
						*length *= scale
					}
					play(c)
				})
			}
		}
	}
}

func (c *yard) toWorld(p geom.Vec) geom.Vec { return c.turn.Apply(p.Scale(c.scale)) }

// block adds a box from one corner to another, as two halves with a seam between them.
func (c *yard) block(low, high geom.Vec, surface collision.Solid) {
	const period = 200 // s
	size := high.Sub(low)
	size.Z /= 2
	surface.Shape = collision.Box(size.Scale(c.scale))
	surface.Travel = c.toWorld(c.drift.Scale(period / 2))
	surface.Period = period
	surface.Linear = true
	for _, z := range []float64{0, size.Z} {
		surface.Place = geom.Transform{At: c.toWorld(low.Add(size.Scale(0.5)).Add(v(0, 0, z))), Rotation: c.turn}
		c.World.Add(surface)
	}
}

func (c *yard) wall(low, high geom.Vec) { c.block(low, high, collision.Solid{}) }

func (c *yard) floor() { c.wall(v(-50, -1, -9), v(50, 0, 9)) }

func (c *yard) zone(kind collision.ZoneKind, low, high geom.Vec) {
	place := geom.Transform{At: c.toWorld(low.Lerp(high, 0.5)), Rotation: c.turn}
	c.zones = append(c.zones, collision.Zone{Kind: kind, Place: place, Size: high.Sub(low).Scale(c.scale)})
}

func (c *yard) start(feet geom.Vec) {
	arena := collision.Arena{Spawn: c.toWorld(feet), Facing: c.turn.Apply(v(1, 0, 0)), Zones: c.zones}
	c.World.SetArena(arena)
	c.State = movement.Spawn(c.Controller, movement.Input{World: &c.World}, arena.Spawn, arena.Facing)
}

// at returns where the feet are, as written.
func (c *yard) at() geom.Vec {
	return c.turn.Inverse().Apply(c.Feet()).Scale(1/c.scale).AddScaled(c.drift, -c.Time())
}

// highest holds a command for some seconds, and returns the greatest height of the feet.
func (c *yard) highest(seconds float64, command movement.Command) float64 {
	top := c.at().Y
	c.Run(seconds, command, func() { top = max(top, c.at().Y) })
	return top
}

func (c *yard) expect(mode movement.Mode, height, tolerance float64) {
	c.t.Helper()
	if c.Mode() != mode {
		c.t.Errorf("at %.1f s it is %s, want %s", c.Time(), c.ModeName(c.Mode()), c.ModeName(mode))
	}
	near(c.t, "height", c.at().Y, height, tolerance)
}

// standing is how far off the feet may be on a floor: the skin, for the smallest body.
const standing = 0.015

// sampled is how far under its apex a jump may be seen at ten ticks a second.
const sampled = 0.04

func rising(rise float64) movement.Command { return movement.Command{Rise: rise} }

func TestAWallHoldsTheFallAndGivesAJump(t *testing.T) {
	inEveryYard(t, true, func(c *yard) {
		c.Settings.Wall.SlideSpeed = 2 * c.scale
		c.Settings.Wall.JumpHeight = 1.5 * c.scale
		for y := -20.0; y < 20; y += 2 {
			c.wall(v(0.4, y, -9), v(2, y+2, 9))
		}
		c.start(v(0, 0, 0))
		c.Run(1, forward)
		from := c.at().Y
		c.Run(2, forward)
		c.expect(movement.WallSliding, from-4, 0.001)
		from = c.at().Y
		near(c.t, "rise", c.highest(0.4, pushing(0, 1, movement.Jump))-from, 1.5, sampled)
		if c.Count(movement.WallJumped) != 1 || c.Count(movement.WallCaught) != 1 {
			c.t.Errorf("events: %v", c.Events)
		}
	})
}

func TestAMantleTakesTheLedgesThatItReachesAndFits(t *testing.T) {
	for _, ledge := range []struct{ height, headroom, endsAt float64 }{
		{2.55, 9, 2.55}, {2.65, 9, 0}, {2, 1.2, 2}, {2, 1, 0}, {2, 1.9, 2},
	} {
		inEveryYard(t, true, func(c *yard) {
			c.Settings.Mantle.Height = 1.4 * c.scale
			c.floor()
			c.wall(v(2, 0, -9), v(40, ledge.height, 9))
			c.wall(v(2, ledge.height+ledge.headroom, -9), v(40, 20, 9))
			c.start(v(0, 0, 0))
			c.Run(1, forward)
			c.Run(2, pushing(0, 1, movement.Jump), func() {
				if depth := c.Overlap(); depth > 0 {
					c.t.Fatalf("%v m deep", depth)
				}
			})
			c.expect(movement.Walking, ledge.endsAt, standing)
		})
	}
}

func TestASlideOnIceIsTenTimesAsLong(t *testing.T) {
	for _, grip := range []float64{1, 0.1} {
		inEveryYard(t, true, func(c *yard) {
			c.Settings.Slide.Braking = 25 * c.scale
			c.block(v(-9, -1, -9), v(200, 0, 9), collision.Solid{Grip: grip})
			c.start(v(0, 0, 0))
			c.Run(2, pushing(0, 1, movement.Sprint))
			from := c.at().X
			c.Run(4, pushing(0, 1, movement.Crouch))
			seconds := (10 - 2.5) / (25 * grip)
			near(c.t, "distance", c.at().X-from, seconds*(10+2.5)/2+(4-seconds)*2.5, 1e-3)
			c.expect(movement.Walking, 0, standing)
		})
	}
}

func TestALadderLeadsOntoItsLedgeAndDownAgain(t *testing.T) {
	for _, top := range []float64{4.8, 5, 6} {
		inEveryYard(t, false, func(c *yard) {
			c.floor()
			c.wall(v(-9, 0, -9), v(-0.5, 5, 9))
			c.zone(collision.Ladder, v(-0.5, 0, -0.5), v(-0.3, top, 0.5))
			c.start(v(0, 0, 0))
			c.Run(1, rising(1))
			c.Run(1, idle)
			c.expect(movement.Climbing, 3, standing)
			c.Run(2, rising(1))
			c.expect(movement.Walking, 5, standing)
			c.Run(3, rising(-1))
			c.expect(movement.Walking, 0, standing)
		})
	}
}

func TestALadderPassesAOneWayPlatformBothWays(t *testing.T) {
	inEveryYard(t, false, func(c *yard) {
		c.floor()
		c.block(v(-2, 3.8, -2), v(2, 4, 2), collision.Solid{OneWay: true})
		c.zone(collision.Ladder, v(-0.3, 0, -0.3), v(0.3, 4, 0.3))
		c.start(v(0, 0, 0))
		c.Run(2, rising(1))
		c.expect(movement.Walking, 4, standing)
		c.Run(2, rising(-1))
		c.expect(movement.Walking, 0, standing)
	})
}

func TestASwimmerFloatsDivesAndLeapsOntoTheBank(t *testing.T) {
	const afloat = -0.72 * 1.76
	inEveryYard(t, false, func(c *yard) {
		c.wall(v(3, -20, -9), v(40, 0.6, 9))
		c.zone(collision.Water, v(-9, -2, -9), v(9, 0, 9))
		c.zone(collision.Water, v(-9, -20, -9), v(9, -2, 9))
		c.start(v(0, 3, 0))
		c.Run(5, idle)
		c.expect(movement.Swimming, afloat, 0.001)
		c.Run(1, rising(-1))
		c.expect(movement.Swimming, afloat-3+3*3/(2*30.0), 0.001)
		c.Run(3, movement.Command{Stick: forward.Stick, Rise: 1})
		c.expect(movement.Swimming, afloat, 0.01)
		near(c.t, "leap", c.highest(1.5, pushing(0, 1, movement.Jump)), 1, sampled)
		c.expect(movement.Walking, 0.6, standing)
	})
}

func TestASwimmerWadesOutUpStairs(t *testing.T) {
	inEveryYard(t, false, func(c *yard) {
		for step := range 10 {
			c.wall(v(2+0.6*float64(step), -9, -9), v(90, 0.4*float64(step-9), 9))
		}
		c.zone(collision.Water, v(-9, -9, -9), v(9, 0, 9))
		c.start(v(0, -1.3, 0))
		c.Run(6, forward)
		c.expect(movement.Walking, 0, standing)
		if splashes := c.Count(movement.Splashed); splashes != 1 {
			c.t.Errorf("%d splashes", splashes)
		}
	})
}

func TestAOneWayPlatformHoldsOnlyFromAbove(t *testing.T) {
	inEveryYard(t, true, func(c *yard) {
		c.floor()
		for x := 2.0; x < 20; x++ {
			c.block(v(x, 0.8, -2), v(x+1, 1, 2), collision.Solid{OneWay: true})
		}
		c.start(v(0, 0, 0))
		c.Run(1, forward)
		near(c.t, "walk", c.at().X, 4.75, 1e-3)
		c.Run(2, pushing(0, 1, movement.Jump))
		near(c.t, "walk", c.at().X, 14.75, 0.02)
		c.expect(movement.Walking, 1, standing)
		c.Run(0.2, pushing(0, 0, movement.Crouch))
		c.Run(1, pushing(0, 0, movement.Crouch|movement.Jump))
		c.expect(movement.Walking, 0, standing)
	})
}

func TestASpringThrowsWhoeverStepsOnIt(t *testing.T) {
	inEveryYard(t, true, func(c *yard) {
		c.wall(v(-9, -1, -9), v(2, 0, 9))
		c.block(v(2, -1, -9), v(40, 0, 9), collision.Solid{Bounce: 3 * c.scale})
		c.start(v(0, 0, 0))
		near(c.t, "first", c.highest(1.4, forward), 3, sampled)
		near(c.t, "second", c.highest(1.1, pushing(0, 0, movement.Jump)), 3, sampled)
	})
}

func TestAThinHazardReturnsToTheLastCheckpointBeforeIt(t *testing.T) {
	inEveryYard(t, false, func(c *yard) {
		c.Settings.Walk.Speed *= 8
		c.floor()
		c.zone(collision.Checkpoint, v(10, 0, -2), v(10.02, 2, 2))
		c.zone(collision.Checkpoint, v(20, 0, -2), v(20.02, 2, 2))
		c.zone(collision.Hazard, v(21, 0, -2), v(21.01, 2, 2))
		c.zone(collision.Checkpoint, v(21.2, 0, -2), v(21.22, 2, 2))
		c.start(v(0, 0, 0))
		for c.Count(movement.Hurt) == 0 && c.Time() < 3 {
			c.Step(forward)
		}
		near(c.t, "return", c.at().X, 20.01, 1e-6)
		c.expect(movement.Walking, 0, standing)
	})
}

func TestADashGoesEachOfEightWays(t *testing.T) {
	for eighth := range 8 {
		sin, cos := math.Sincos(float64(eighth) * math.Pi / 4)
		inEveryYard(t, false, func(c *yard) {
			c.Settings.Dash.Charges = 1
			c.Settings.Dash.Aim = movement.AimStick
			c.start(v(0, 0, 0))
			c.Run(0.2, movement.Command{Stick: movement.Stick{Forward: math.Round(cos)}, Rise: math.Round(sin), Buttons: movement.Dash})
			near(c.t, "distance off", c.at().Dist(v(4*cos, 4*sin, 0)), 0, 1e-6)
		})
	}
}
