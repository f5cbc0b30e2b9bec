package camera_test

import (
	"math"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/camera"
	"example.com/footfall/internal/config"
	"example.com/footfall/internal/testbed"
	"example.com/footfall/levels"
	"example.com/footfall/movement"
)

func upright(feet geom.Vec) *engine.Pose {
	return &engine.Pose{Feet: feet, Up: geom.Vec{Y: 1}, Forward: geom.Vec{X: 1}, Radius: 0.34, Height: 1.76}
}

func TestASmoothCameraIgnoresTheFrameRate(t *testing.T) {
	set := config.Defaults().Camera
	set.Stiffness, set.Span = 2, 50
	for _, fps := range []float64{30, 240} {
		var rig camera.Rig
		for frame := 0.0; frame <= fps; frame++ {
			rig.Follow(&set, upright(geom.Vec{X: 5 * frame / fps}), 1/fps)
		}
		// x' = 2(5t - x) from rest, solved at t = 1.
		testbed.Near(t, "pivot", rig.Pivot.X, 5-2.5*(1-math.Exp(-2)), 1e-9)
	}
}

func TestTheStickLeadsWhereTheScreenSays(t *testing.T) {
	set, pose := config.Defaults().Camera, upright(geom.Vec{})
	for _, set.View = range []config.View{config.Side, config.Top, config.Third, config.First} {
		var rig camera.Rig
		look := camera.Look{Yaw: 130, Pitch: -40}
		rig.Follow(&set, pose, 0)
		view := rig.View(&set, look, pose, &collision.World{})
		screenRight := view.Forward.Cross(view.Up).Unit()
		world := func(right, up float64) geom.Vec {
			s := camera.Stick(set.View, look.Heading(set.View, pose), right, up)
			return geom.V(s.Forward, 0, s.Right)
		}
		testbed.Near(t, string(set.View)+": right", world(1, 0).Dist(screenRight), 0, 1e-9)
		away := pose.Up.Cross(screenRight)
		if set.View == config.Side {
			away = geom.Vec{} // it keeps to the plane
		}
		testbed.Near(t, string(set.View)+": up", world(0, 1).Dist(away), 0, 1e-9)
	}
}

func TestTheCameraNeverEntersAWall(t *testing.T) {
	level, _, err := levels.Load("playground")
	if err != nil {
		t.Fatal(err)
	}
	r, set := testbed.Seeded(1), config.Defaults().Camera
	var log engine.Log
	world := engine.NewWorld(level, movement.NewController(movement.DefaultSettings()), engine.DefaultTicking())
	player := world.Spawn(log.Reader())
	var rig camera.Rig
	var look camera.Look
	var query collision.Query
	for frame := range 12000 {
		if frame%200 == 0 {
			player.State.Teleport(geom.V(r.Between(4, 60), 0, r.Between(-12, 12)*float64(r.IntN(2))))
			set.View = []config.View{config.Third, config.Third, config.First}[r.IntN(3)]
		}
		if frame%20 == 0 {
			log.Add(engine.Sample{At: world.Time(), Command: r.Command()})
			look = look.Turned(r.Between(-90, 90), r.Between(-40, 40))
		}
		world.Step()
		pose := player.Simulated()
		rig.Follow(&set, &pose, 1.0/60)
		at := rig.View(&set, look, &pose, world.Solids()).At
		query.Begin(world.Solids(), pose.Time)
		if inside := query.Contacts(nil, collision.Capsule{A: at, B: at, Radius: 0.1}, 0); len(inside) > 0 {
			t.Fatalf("frame %d, %s person: the lens at %v is in %q", frame, set.View, at, world.Describe(inside[0].Solid).Name)
		}
	}
}
