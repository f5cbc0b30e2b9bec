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

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/tuning/config"
)

// A standIn runs an exported script without its engine.
type standIn struct {
	engine, file string
	adapt        func(script string) string
	build, play  []string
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
	save(t, dir, "input.txt", input)
	save(t, dir, "level.txt", c.level())
	for line := range strings.Lines(runIn(t, dir, in.play)) {
		var at geom.Vec
		if _, err := fmt.Sscanf(line, "at %g %g %g", &at.X, &at.Y, &at.Z); err == nil {
			theirs = append(theirs, at)
		}
	}
	if len(theirs) < len(ours) {
		t.Fatalf("%d of %d ticks were played", len(theirs), len(ours))
	}
	return ours, theirs[:len(ours)]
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

// followAll plays the tour under each feel, and the obstacles under the default one.
func (in standIn) followAll(t *testing.T) {
	for name, s := range feels(t) {
		t.Run(name, func(t *testing.T) {
			ours, theirs := in.follow(t, in.install(t, s), s, tour)
			keepsWithin(t, 0.01, ours, theirs, func(tick int) float64 { return theirs[tick].Dist(ours[tick]) })
		})
	}
	defaults := config.Defaults()
	dir := in.install(t, defaults)
	for name, c := range obstacles {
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

// forGodot3 respells what Godot 4 renamed, and changes none of the logic.
func forGodot3(script string) string {
	return strings.NewReplacer(
		"extends CharacterBody3D", `extends "body.gd"`, "@export var", "var", "Node3D", "Spatial", "Shape3D", "Shape", "_camera_3d", "_camera",
		"StringName", "String", ": Key)", ": int)", "physical_keycode", "scancode", "Input.get_vector", "get_vector",
		"global_rotation", "rotation", "global_position", "translation",
		"minf(", "min(", "maxf(", "max(", "lerpf(", "lerp(", "clampf(", "clamp(", "deg_to_rad", "deg2rad",
		"move_and_slide()", "slide()", "move_and_collide", "collide", "is_on_", "on_",
		"PhysicsRayQueryParameters3D.create", "ray_query", "get_world_3d().direct_space_state.", "",
		// Its capsule lies along Z, and the height leaves out the caps.
		"_capsule.height = height", "_capsule.height = height - 2.0 * body_radius; _collider.rotation.x = PI / 2.0", ".position", ".translation",
	).Replace(regexp.MustCompile(`@export_group.*`).ReplaceAllString(script, ""))
}
