package export_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/movement"
)

// A standIn runs an exported script without its engine.
type standIn struct {
	engine, file string
	adapt        func(script string) string
	build, play  []string
	planar       bool
}

// patience ends a Godot whose script is broken, which would otherwise run for ever.
const patience = time.Minute

func runIn(t *testing.T, dir string, args []string) string {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "HOME="+dir, "XDG_DATA_HOME="+dir)
	out, err := cmd.CombinedOutput()
	if err != nil || strings.Contains(string(out), "SCRIPT ERROR") {
		t.Fatalf("%v: %v\n%.2000s", args, err, out)
	}
	return string(out)
}

func save(t *testing.T, dir, name, text string) {
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// install returns a folder in which the script for some settings is ready to play.
func (in standIn) install(t *testing.T, s config.Settings) (dir string) {
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	save(t, dir, in.file, in.adapt(write(t, in.engine, s)))
	if in.build != nil {
		runIn(t, dir, in.build)
	}
	return dir
}

// follow has the script in a folder play a course, and returns its path and our own.
func (in standIn) follow(t *testing.T, dir string, s config.Settings, c course) (ours, theirs []geom.Vec) {
	input, ours := c.play(&s)
	return ours, in.track(t, dir, c, input, "at", len(ours))
}

// track has the script in a folder play some input, and returns the places that it printed after a label.
func (in standIn) track(t *testing.T, dir string, c course, input, label string, ticks int) (theirs []geom.Vec) {
	save(t, dir, "input.txt", input)
	save(t, dir, "level.txt", c.level())
	for line := range strings.Lines(runIn(t, dir, in.play)) {
		var at geom.Vec
		if _, err := fmt.Sscanf(line, label+" %g %g %g", &at.X, &at.Y, &at.Z); err == nil {
			theirs = append(theirs, at)
		}
	}
	if len(theirs) < ticks {
		t.Fatalf("%d of %d ticks were played", len(theirs), ticks)
	}
	return theirs[:ticks]
}

// keepsWithin fails unless the gap between two paths is under a tolerance at every tick.
func keepsWithin(t *testing.T, tolerance float64, ours, theirs []geom.Vec, gap func(tick int) float64) {
	worst := 0
	for tick := range ours {
		if !(gap(tick) <= gap(worst)) {
			worst = tick
		}
	}
	t.Logf("at most %.1f mm from our path, at tick %d", 1000*gap(worst), worst)
	if !(gap(worst) < tolerance) {
		t.Errorf("it is at %.3f, and we are at %.3f", theirs[worst], ours[worst])
	}
}

// followAll plays the tour under each feel, the obstacles under the default one, and the feats.
func (in standIn) followAll(t *testing.T) {
	tour := tour
	if in.planar {
		tour = straightTour
	}
	for name, s := range feels(t) {
		t.Run(name, func(t *testing.T) {
			ours, theirs := in.follow(t, in.install(t, s), s, tour)
			keepsWithin(t, 0.01, ours, theirs, func(tick int) float64 { return theirs[tick].Dist(ours[tick]) })
		})
	}
	defaults := config.Defaults()
	dir := in.install(t, defaults)
	for name, c := range obstacles {
		if in.planar && !c.isStraight() {
			continue
		}
		t.Run(name, func(t *testing.T) {
			ours, theirs := in.follow(t, dir, defaults, c)
			keepsWithin(t, 0.05, ours, theirs, func(tick int) float64 {
				// At a riser a millimetre decides which tick lifts the foot, so a height may come a tick early or late.
				early, late := ours[max(tick-1, 0)].Y, ours[min(tick+1, len(ours)-1)].Y
				near := ours[tick]
				near.Y = geom.Clamp(theirs[tick].Y, min(early, near.Y, late), max(early, near.Y, late))
				return theirs[tick].Dist(near)
			})
		})
	}
	for name, c := range scrapes {
		t.Run(name, func(t *testing.T) {
			ours, theirs := in.follow(t, dir, defaults, c)
			keepsWithin(t, defaults.Body.Radius, ours, theirs, func(tick int) float64 { return theirs[tick].Dist(ours[tick]) })
			testbed.Near(t, "the height at which it ends", theirs[len(ours)-1].Y, ours[len(ours)-1].Y, 0.01)
		})
	}
	in.followFeats(t)
}

func (in standIn) followFeats(t *testing.T) {
	agile := config.Defaults()
	agile.Wall.SlideSpeed = 1.5
	agile.Wall.JumpHeight = 1.2
	agile.Wall.JumpSpeed = 6
	agile.Dash.Aim = movement.AimStick
	agile.Dash.Refill = movement.RefillOnLanding
	agile.Dash.Charges = 1
	for feel, s := range map[string]config.Settings{"agile": agile, "celeste": feels(t)["celeste"]} {
		s.Slide.Braking = 9
		dir := in.install(t, s)
		for name, f := range feats {
			t.Run(feel+", "+name, func(t *testing.T) {
				bed := f.bed(&s)
				input, ours := f.playOn(bed)
				if bed.Count(f.event) != f.times {
					t.Fatalf("our own character makes the move %d times, and not %d", bed.Count(f.event), f.times)
				}
				theirs := in.track(t, dir, f.course, input, "at", len(ours))
				keepsWithin(t, 0.05, ours, theirs, func(tick int) float64 { return theirs[tick].Dist(ours[tick]) })
			})
		}
	}
}

// skipWithout skips even in CI, which has no other engine installed.
func skipWithout(t *testing.T, program, debianPackage string) {
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("needs %s, from Debian's package %s", program, debianPackage)
	}
}

func TestTheUnityScriptFollowsOurPathOnAStandIn(t *testing.T) {
	skipWithout(t, "mcs", "mono-mcs")
	standIn{
		engine: "unity", file: "character.cs", adapt: strings.Clone,
		build: []string{"mcs", "play.cs", "physics.cs", "character.cs"},
		play:  []string{"mono", "play.exe"},
	}.followAll(t)
}

func TestTheGodotScriptFollowsOurPathInGodot3(t *testing.T) {
	skipWithout(t, "godot3-server", "godot3-server")
	standIn{
		engine: "godot", file: "character.gd", adapt: forGodot3,
		play: []string{"godot3-server", "--fixed-fps", "60", "-s", "play.gd"},
	}.followAll(t)
}

func godot2D() standIn {
	return standIn{
		engine: "godot-2d", file: "character.gd", adapt: forGodot3In2D, planar: true,
		play: []string{"godot3-server", "--fixed-fps", "60", "-s", "play.gd"},
	}
}

func TestThe2DScriptFollowsOurPathInGodot3(t *testing.T) {
	skipWithout(t, "godot3-server", "godot3-server")
	godot2D().followAll(t)
}

func TestThe2DScriptsCameraFollowsAsOursDoes(t *testing.T) {
	skipWithout(t, "godot3-server", "godot3-server")
	s := config.Defaults()
	s.Camera.DeadWidth = 1.5
	s.Camera.DeadHeight = 0.8
	s.Camera.LookAhead = 0.4
	s.Camera.VerticalStiffness = 3
	s.Camera.Height = 0.5
	c := course{open, []hold{{10, ""}, {90, "forward"}, {60, "forward jump"}, {20, "back"}, {60, "back dash"}, {90, ""}}}
	bed := c.bed(&s)
	var rig camera.Rig
	var ours []geom.Vec
	follow := func() {
		pose := engine.Pose{Feet: bed.Feet(), Up: bed.Up(), Forward: bed.Forward(), Velocity: bed.Velocity(), EyeHeight: bed.EyeHeight()}
		rig.Follow(&s.Camera, &pose, &bed.World, 1/bed.Rate)
		ours = append(ours, swapped(rig.Pivot))
	}
	follow()
	input, _ := c.playOn(bed, follow)
	in := godot2D()
	theirs := in.track(t, in.install(t, s), c, input, "camera", len(ours))
	keepsWithin(t, 0.01, ours, theirs, func(tick int) float64 { return theirs[tick].Dist(ours[tick]) })
}

// respelled changes the names that Godot 4 changed in both 2D and 3D, and none of the logic.
func respelled(script string) string {
	return strings.NewReplacer(
		"@export var", "var", "StringName", "String", ": Key)", ": int)", "physical_keycode", "scancode",
		"Input.get_vector", "get_vector", "Input.get_axis", "get_axis",
		"minf(", "min(", "maxf(", "max(", "lerpf(", "lerp(", "clampf(", "clamp(", "absf(", "abs(", "snappedf(", "stepify(",
		".lerp(", ".linear_interpolate(", "deg_to_rad", "deg2rad",
		"move_and_slide()", "slide()", "move_and_collide", "collide", "is_on_", "on_",
		// Godot 3's capsules leave the caps out of their height.
		"_capsule.height = height", "_capsule.height = height - 2.0 * body_radius",
	).Replace(regexp.MustCompile(`@export_group.*`).ReplaceAllString(script, ""))
}

func forGodot3(script string) string {
	return strings.NewReplacer(
		"extends CharacterBody3D", `extends "body.gd"`, "Node3D", "Spatial", "Shape3D", "Shape", "_camera_3d", "_camera",
		"global_rotation", "rotation", "global_position", "translation",
		"PhysicsRayQueryParameters3D.create", "ray_query", "get_world_3d().direct_space_state.", "",
		"_collider.position", "_collider.rotation.x = PI / 2.0; _collider.translation", // its capsule lies along Z
	).Replace(respelled(script))
}

func forGodot3In2D(script string) string {
	return strings.NewReplacer(
		"extends CharacterBody2D", `extends "body_2d.gd"`,
		"PhysicsRayQueryParameters2D.create", "ray_query", "get_world_2d().direct_space_state.", "",
		"top_level = true", "set_as_toplevel(true)", "process_callback", "process_mode",
	).Replace(respelled(script))
}
