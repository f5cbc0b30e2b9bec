package camera_test

import (
	"math"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/levels"
	"example.com/footfall/movement"
)

func upright(feet geom.Vec) *engine.Pose {
	return &engine.Pose{Feet: feet, Up: geom.Vec{Y: 1}, GravityUp: geom.Vec{Y: 1}, Forward: geom.Vec{X: 1}, Radius: 0.34, Height: 1.76}
}

func TestASmoothCameraIgnoresTheFrameRate(t *testing.T) {
	set := config.Defaults().Camera
	set.Stiffness, set.Span = 2, 50
	for _, fps := range []float64{30, 240} {
		var rig camera.Rig
		for frame := 0.0; frame <= fps; frame++ {
			rig.Follow(&set, upright(geom.Vec{X: 5 * frame / fps}), &collision.World{}, 1/fps)
		}
		// x' = 2(5t - x) from rest, solved at t = 1.
		testbed.Near(t, "pivot", rig.Pivot.X, 5-2.5*(1-math.Exp(-2)), 1e-9)
	}
}

func worldWay(pose *engine.Pose, c movement.Command) geom.Vec {
	return pose.Forward.Scale(c.Stick.Forward).AddScaled(pose.Forward.Cross(pose.Up), c.Stick.Right)
}

func TestTheStickLeadsWhereTheScreenSaysUnderEveryUp(t *testing.T) {
	set := config.Defaults().Camera
	for _, up := range []geom.Vec{{X: 1}, {Y: 1}, {Z: 1}, {X: -1}, {Y: -1}, {Z: -1}} {
		for _, set.View = range []config.View{config.Side, config.Top, config.Third, config.First} {
			for _, pitch := range []float64{-camera.MaxPitch, 0, camera.MaxPitch} {
				var rig camera.Rig
				pose, look := upright(geom.Vec{}), camera.Look{Yaw: 130, Pitch: pitch}
				rig.Follow(&set, pose, &collision.World{}, 0)
				pose.Forward = geom.Between(pose.Up, up, pose.Forward).Apply(pose.Forward)
				pose.Up, pose.GravityUp = up, up
				for range 600 {
					rig.Follow(&set, pose, &collision.World{}, 1.0/60)
				}
				view := rig.View(&set, look, pose, &collision.World{})
				push := func(right, up float64) geom.Vec {
					return worldWay(pose, new(camera.Steering).Command(&rig, &set, look, pose, right, up))
				}
				away := map[config.View]geom.Vec{config.Top: view.Up, config.Third: view.Forward, config.First: view.Forward}[set.View]
				testbed.Near(t, string(set.View)+": right", push(1, 0).Dist(view.Forward.Cross(view.Up).Unit()), 0, 1e-6)
				testbed.Near(t, string(set.View)+": up", push(0, 1).Dist(away.Flatten(up).Unit()), 0, 1e-6)
			}
		}
	}
}

func TestAHeldPushGoesAllTheWayRoundAndANewOneFollowsTheScreen(t *testing.T) {
	set := config.Defaults().Camera
	set.Align = config.WorldUp
	for view, push := range map[config.View][2]float64{config.Side: {1, 0}, config.Top: {1, 0}, config.Third: {0, 1}} {
		var rig camera.Rig
		var steering camera.Steering
		set.View = view
		pose := upright(geom.Vec{})
		command := func(share float64) movement.Command {
			return steering.Command(&rig, &set, camera.Look{}, pose, share*push[0], share*push[1])
		}
		for degrees := 0.0; degrees <= 540; degrees += 5 { // a lap and a half of a planet
			turn := geom.Turn(geom.Vec{Z: -1}, degrees)
			pose.Up, pose.Forward = turn.Apply(geom.Vec{Y: 1}), turn.Apply(geom.Vec{X: 1})
			rig.Follow(&set, pose, &collision.World{}, 1.0/60)
			testbed.Near(t, string(view)+": forward", command(1).Stick.Forward, 1, 1e-9)
		}
		for range 600 { // for the third-person view to swing back
			rig.Follow(&set, pose, &collision.World{}, 1.0/60)
		}
		command(0)
		testbed.Near(t, string(view)+": pushed afresh, underneath", worldWay(pose, command(1)).X, 1, 1e-9)
	}
}

func TestTheSideViewKeepsItsSideWhenTheBodyRollsOver(t *testing.T) {
	var rig camera.Rig
	set, pose := config.Defaults().Camera, upright(geom.Vec{})
	rig.Follow(&set, pose, &collision.World{}, 0)
	pose.GravityUp = geom.Vec{Y: -1}
	for frame := range 300 {
		pose.Up = geom.Turn(pose.Forward, min(6*float64(frame), 180)).Apply(geom.Vec{Y: 1})
		rig.Follow(&set, pose, &collision.World{}, 1.0/60)
		testbed.Near(t, "toward the camera", rig.View(&set, camera.Look{}, pose, nil).Cut.Z, 1, 0.001)
	}
	testbed.Near(t, "the picture's up", rig.View(&set, camera.Look{}, pose, nil).Up.Y, -1, 1e-6)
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
		rig.Follow(&set, &pose, world.Solids(), 1.0/60)
		at := rig.View(&set, look, &pose, world.Solids()).At
		query.Begin(world.Solids(), pose.Time)
		if inside := query.Contacts(nil, collision.Capsule{A: at, B: at, Radius: 0.1}, 0); len(inside) > 0 {
			t.Fatalf("frame %d, %s person: the lens at %v is in %q", frame, set.View, at, world.Describe(inside[0].Solid).Name)
		}
	}
}
