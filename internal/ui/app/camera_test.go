package app

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/render"
)

func openText(t *testing.T, text string) user {
	path := filepath.Join(t.TempDir(), "level.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return openPath(t, path)
}

// cameraOf returns a pane's camera, and the middle of its character.
func (u user) cameraOf(p *pane.Pane) (render.Camera, geom.Vec) {
	pose := &p.Stage.Player.Pose
	return p.Stage.Camera(&p.Settings().Camera, u.session().Look), pose.Feet.AddScaled(pose.Up, pose.Height/2)
}

func TestASlackCameraKeepsARiderOnAFastLiftInThePicture(t *testing.T) {
	size := image.Pt(100, 100)
	for _, view := range []string{"side", "third"} {
		u := openText(t, `solid = [{ shape = "box", at = [0, -0.5, 0], size = [6, 1, 6], travel = [0, 200, 0], period = 20 }]
set.camera = { view = "`+view+`", stiffness = 2 }`)
		highest := 0.0
		for range 20 * 60 {
			u.hold(1, input.Raw{})
			camera, _ := u.cameraOf(u.lead())
			pose := &u.lead().Stage.Player.Pose
			highest = max(highest, pose.Feet.Y)
			for _, end := range []geom.Vec{pose.Feet, pose.Feet.AddScaled(pose.Up, pose.Height)} {
				if _, y, _ := camera.Project(end, size); y < 5 || y > 95 {
					t.Fatalf("%s view, at %.2f s: the body ends %.0f%% down the picture", view, u.session().Clock.Now(), y)
				}
			}
		}
		if highest < 199 {
			t.Errorf("it rode up only %v m", highest)
		}
	}
}

func TestAThirdPersonCameraStaysOutOfTheBody(t *testing.T) {
	u := open(t, "planets:3")
	u.press("V", "V")
	var last geom.Vec
	for frame := range 8 * 60 {
		u.hold(1, input.Raw{})
		camera, body := u.cameraOf(u.session().Panes[1])
		if camera.At.Dist(body) < 3 || frame > 0 && camera.Forward.Angle(last) > 8 {
			t.Fatalf("at %.2f s it is %.2f m away, and has turned %.1f°", u.session().Clock.Now(), camera.At.Dist(body), camera.Forward.Angle(last))
		}
		last = camera.Forward
	}

	u = openText(t, `solid = [{ shape = "box", at = [0, -0.5, 0], size = [20, 1, 20] }, { shape = "box", at = [-4, 5, 0], size = [1, 10, 20] }]
set.camera.view = "third"`)
	for range 120 {
		u.hold(1, input.Raw{Keys: []string{"S"}})
		if camera, body := u.cameraOf(u.lead()); camera.At.Dist(body) < 1.2 {
			t.Fatalf("backed toward a wall, it is %.2f m away", camera.At.Dist(body))
		}
	}
}

func TestABlindTestFeelsHowTheCameraFollowsAndNotWhereItStands(t *testing.T) {
	for key, felt := range map[string]bool{
		"dead_width": true, "dead_height": true, "look_ahead": true, "vertical_stiffness": true,
		"height": false, "shoulder": false, "max_x": false,
	} {
		u := openFlat(t)
		u.setText("camera."+key, "1")
		u.press("Y")
		if (u.Editor.Blind != nil) != felt {
			t.Errorf("camera.%s: felt is %v", key, !felt)
		}
	}
}
