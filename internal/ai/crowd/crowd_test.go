package crowd_test

import (
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/internal/ai/crowd"
	"example.com/footfall/levels"
	"example.com/footfall/movement"
)

func TestBotsRunStayNearAndLeaveThePlayerRoom(t *testing.T) {
	level, _, err := levels.Load("flat")
	if err != nil {
		t.Fatal(err)
	}
	controller := movement.NewController(movement.DefaultSettings())
	world := engine.NewWorld(level, controller, engine.DefaultTicking())
	var c crowd.Crowd
	for range 600 {
		world.Step()
		c.Tick(world, controller, 200, level.Spawn, world.Time())
	}
	for i, r := range c.Runners {
		// Ten seconds at a half to all of 5 m/s, and a little more for its jumps.
		if away := r.Feet().Dist(level.Spawn); r.Run < 15 || r.Run > 55 || away < 4 || away > crowd.Reach+5 || r.Feet().Y < 0 {
			t.Errorf("bot %d has run %.1f m, to %v", i, r.Run, r.Feet())
		}
	}
	c.Tick(world, controller, 3, level.Spawn, world.Time())
	if len(c.Runners) != 3 {
		t.Errorf("%d are left", len(c.Runners))
	}
}
