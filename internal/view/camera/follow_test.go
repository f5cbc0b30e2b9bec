package camera_test

import (
	"image"
	"math"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/camera"
)

// A first-order follower of steady motion is behind by the speed over its stiffness, whatever the frames.
func TestUnevenFramesLeaveASteadyLag(t *testing.T) {
	set := config.Defaults().Camera
	set.VerticalStiffness = 4
	set.LookAhead = 0.3
	set.DeadWidth = 1
	set.Height = 0.5
	velocity := geom.V(5, 2, 0)
	random := testbed.Seeded(1)
	var rig camera.Rig
	for time := 0.0; time < 12; {
		seconds := random.Between(0.002, 0.05)
		time += seconds
		pose := upright(velocity.Scale(time))
		pose.Velocity = velocity
		rig.Follow(&set, pose, &collision.World{}, seconds)
		if offset := rig.Pivot.Sub(pose.Feet); time > 8 {
			testbed.Near(t, "ahead", offset.X, 5*0.3-0.5-5.0/8, 1e-6)
			testbed.Near(t, "above", offset.Y, 0.5-2.0/4, 1e-6)
		}
	}
}

func TestUnevenFramesLeaveASteadyRollRoundAPlanet(t *testing.T) {
	const degreesASecond = 70
	set := config.Defaults().Camera
	random := testbed.Seeded(2)
	var rig camera.Rig
	for time := 0.0; time < 5; {
		seconds := random.Between(0.002, 0.05)
		time += seconds
		turn := geom.Turn(geom.Vec{Z: -1}, degreesASecond*time)
		pose := upright(geom.Vec{})
		pose.Up, pose.Forward = turn.Apply(pose.Up), turn.Apply(pose.Forward)
		pose.GravityUp = pose.Up
		rig.Follow(&set, pose, &collision.World{}, seconds)
		if time > 3 {
			testbed.Near(t, "roll", rig.View(&set, camera.Look{}, pose, nil).Up.Angle(pose.Up), degreesASecond/set.TurnEase, 0.01)
		}
	}
}

func TestThePivotKeepsToItsBoundsAndTheShoulderIsToTheRight(t *testing.T) {
	set := config.Defaults().Camera
	set.View = config.Third
	set.MaxX = 3
	set.MinY = 2
	set.Shoulder = 0.6
	var rig camera.Rig
	pose := upright(geom.V(10, 0, 7))
	rig.Follow(&set, pose, &collision.World{}, 0)
	if rig.Pivot != geom.V(3, 2, 7) {
		t.Errorf("the pivot is at %v", rig.Pivot)
	}
	for _, yaw := range []float64{0, 90, 200} {
		view := rig.View(&set, camera.Look{Yaw: yaw}, pose, &collision.World{})
		sin, cos := math.Sincos(yaw * math.Pi / 180)
		testbed.Near(t, "to the right", view.At.Sub(rig.Pivot).Dot(geom.V(-sin, 0, cos)), 0.6, 1e-9)
	}
}

func TestBoundsNeverLeaveTheCharacterOutOfANarrowSideView(t *testing.T) {
	set := config.Defaults().Camera
	set.Span = 16
	set.MinX = 18
	set.MaxX = 18
	square, wide := image.Pt(400, 400), image.Pt(1200, 400)
	const pixelsPerMetre = 400.0 / 16
	for x := 0.0; x <= 36; x += 3 {
		var rig camera.Rig
		pose := upright(geom.V(x, 0, 0))
		rig.Follow(&set, pose, &collision.World{}, 0)
		view := rig.View(&set, camera.Look{}, pose, &collision.World{})

		across, _, _ := view.Project(pose.Feet, wide)
		testbed.Near(t, "a picture that holds the room stays still", across, 600+(x-18)*pixelsPerMetre, 1e-6)

		across, down, _ := view.Project(pose.Feet, square)
		testbed.Near(t, "a narrow one pans", across, geom.Clamp(200+(x-18)*pixelsPerMetre, 50, 350), 1e-6)
		from, _ := view.Ray(across, down, square)
		testbed.Near(t, "a click there meets the character", from.X, x, 1e-6)
	}
}

func TestAPinnedPictureFollowsTheCharacterInThirdPerson(t *testing.T) {
	for view, want := range map[config.View]float64{config.Side: 3, config.Third: 10} {
		set := config.Defaults().Camera
		set.View = view
		set.MinX = 3
		set.MaxX = 3
		var rig camera.Rig
		rig.Follow(&set, upright(geom.V(10, 0, 7)), &collision.World{}, 0)
		testbed.Near(t, "the pivot's x", rig.Pivot.X, want, 1e-9)
	}
}
