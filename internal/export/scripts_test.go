package export_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/footfall/geom"
	"example.com/footfall/internal/config"
	"example.com/footfall/internal/testbed"
	"example.com/footfall/movement"
)

// tour holds some keys for some ticks each. It tries every move, and ends by leaning on a wall.
var tour = []struct {
	ticks int
	keys  string
}{
	{10, ""}, {70, "forward"}, {130, "forward jump"}, {140, ""}, {4, "jump"}, {120, ""},
	{60, "right sprint"}, {60, "back"}, {40, "back crouch"}, {140, ""}, {40, "dash"}, {140, ""},
	{8, "jump"}, {2, ""}, {14, "jump"}, {1, "jump forward dash"}, {160, "jump forward"}, {140, ""},
	{300, "left"}, {60, "right"},
}

var keyNames = []string{"right", "left", "forward", "back", "jump", "sprint", "crouch", "dash"}

// playTour returns the tour as a digit for each key in each tick, and where our own
// controller is before each tick: to the right, up, and forward.
func playTour(s *config.Settings) (input string, path []geom.Vec) {
	bed := testbed.New(testbed.Floor(), testbed.Box(geom.V(0, 0, -3), geom.V(200, 40, 2)))
	bed.Settings = s.Settings
	for _, part := range tour {
		var down [8]float64
		line := ""
		for i, name := range keyNames {
			if slices.Contains(strings.Fields(part.keys), name) {
				down[i] = 1
			}
			line += fmt.Sprint(down[i])
		}
		command := movement.Command{Stick: movement.Stick{Right: down[0] - down[1], Forward: down[2] - down[3]}}
		for i, button := range []movement.Buttons{movement.Jump, movement.Sprint, movement.Crouch, movement.Dash} {
			command.Buttons |= button * movement.Buttons(down[4+i])
		}
		for range part.ticks {
			input, path = input+line+"\n", append(path, geom.V(bed.Feet().Z, bed.Feet().Y, bed.Feet().X))
			bed.Step(command)
		}
	}
	return input, path
}

// patience ends a Godot whose script is broken, which would otherwise run for ever.
const patience = time.Minute

// followTour has a script play the tour under each feel, and compares every tick with our own.
func followTour(t *testing.T, engine, file string, adapt func(string) string, commands ...[]string) {
	for name, s := range feels(t) {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			input, ours := playTour(&s)
			if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
				t.Fatal(err)
			}
			for name, text := range map[string]string{"input.txt": input, file: adapt(write(t, engine, s)), "project.godot": ""} {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			var out []byte
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			for _, args := range commands {
				cmd := exec.CommandContext(ctx, args[0], args[1:]...)
				cmd.Dir, cmd.Env = dir, append(os.Environ(), "HOME="+dir, "XDG_DATA_HOME="+dir)
				var err error
				if out, err = cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "SCRIPT ERROR") {
					t.Fatalf("%v: %v\n%.2000s", args, err, out)
				}
			}
			tick, worst, worstTick := 0, 0.0, 0
			for line := range strings.Lines(string(out)) {
				var at geom.Vec
				if _, err := fmt.Sscanf(line, "at %g %g %g", &at.X, &at.Y, &at.Z); err == nil && tick < len(ours) {
					if gap := at.Dist(ours[tick]); !(gap <= worst) {
						worst, worstTick = gap, tick
					}
					tick++
				}
			}
			t.Logf("at most %.1f mm from our path, at tick %d", 1000*worst, worstTick)
			if tick != len(ours) || !(worst < 0.01) {
				t.Errorf("%d of %d ticks were played, and they strayed %g m", tick, len(ours), worst)
			}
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
	followTour(t, "unity", "character.cs", strings.Clone, []string{"mcs", "play.cs", "character.cs"}, []string{"mono", "play.exe"})
}

func TestTheGodotScriptFollowsOurPathInGodot3(t *testing.T) {
	skipWithout(t, "godot3-server", "godot3-server")
	followTour(t, "godot", "character.gd", forGodot3, []string{"godot3-server", "--fixed-fps", "60", "-s", "play.gd"})
}

// forGodot3 respells what Godot 4 renamed, and changes none of the logic.
func forGodot3(script string) string {
	return strings.NewReplacer(
		"extends CharacterBody3D", `extends "body.gd"`, "@export var", "var", "Node3D", "Spatial", "Shape3D", "Shape", "_camera_3d", "_camera",
		"StringName", "String", ": Key)", ": int)", "physical_keycode", "scancode", "Input.get_vector", "get_vector", "global_rotation", "rotation",
		"minf(", "min(", "maxf(", "max(", "lerpf(", "lerp(", "clampf(", "clamp(", "deg_to_rad", "deg2rad",
		"move_and_slide()", "slide()", "get_platform_velocity", "get_floor_velocity",
		// Its capsule lies along Z, and the height leaves out the caps.
		"_capsule.height = height", "_capsule.height = height - 2.0 * body_radius; _collider.rotation.x = PI / 2.0", ".position", ".translation",
	).Replace(regexp.MustCompile(`@export_group.*`).ReplaceAllString(script, ""))
}
