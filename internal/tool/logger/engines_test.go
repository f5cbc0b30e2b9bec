package logger_test

import (
	"bufio"
	"context"
	"flag"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/footfall/internal/file/capture"
	"example.com/footfall/internal/run/diagnose"
	"example.com/footfall/internal/tool/logger"
)

var inEngines = flag.Bool("engines", false, "play real games in godot3-server and Ebitengine, by the wall clock")

// builtIn is the faults that the games can have. The empty one is a smooth game. A noisy clock needs a real display.
var builtIn = []diagnose.Cause{
	"", diagnose.UnsmoothedTicks, diagnose.CameraOnTicks, diagnose.LateCamera, diagnose.DroppedFrames,
	diagnose.PixelSnapping, diagnose.FloatPrecision, diagnose.OneTickPop, diagnose.Corrections, diagnose.GroundChatter,
}

// install returns a folder that holds a game and an engine's logger.
func install(t *testing.T, engine capture.Engine, game string, adapt *strings.Replacer) (dir string) {
	dir = t.TempDir()
	script, err := logger.For(string(engine))
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dir, os.DirFS(game)); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, script.File), []byte(adapt.Replace(script.Text)), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func run(t *testing.T, dir string, env []string, args ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "SCRIPT ERROR") {
		t.Fatalf("%v: %v\n%.2000s", args, err, out)
	}
}

// check diagnoses what a logger wrote. A game that runs by the wall clock on a shared machine may truly
// drop frames or have a noisy clock, so those two are allowed beside the fault that was built in.
func check(t *testing.T, dir string, engine capture.Engine, fault diagnose.Cause) {
	t.Helper()
	c, err := capture.Open(filepath.Join(dir, "capture.csv"), capture.Options{})
	if err != nil {
		t.Fatal(err)
	}
	report, err := diagnose.Analyse(c)
	if err != nil {
		t.Fatal(err)
	}
	allowed := []diagnose.Cause{fault, diagnose.DroppedFrames, diagnose.NoisyFrameTime}
	for _, f := range report.Findings {
		if !slices.Contains(allowed, f.Cause) {
			t.Errorf("a false alarm of %s: %s", f.Cause, f.Evidence)
		}
	}
	if fault != "" && report.Finding(fault) == nil {
		t.Errorf("%s was not found", fault)
	}
	if c.Engine != engine || math.Abs(report.Feel.Speed-5) > 0.4 {
		t.Errorf("the log is of %q, at %.2f m/s, and the game runs at 5", c.Engine, report.Feel.Speed)
	}
	if keep := os.Getenv("KEEP_CAPTURES"); keep != "" {
		run(t, dir, nil, "cp", "capture.csv", filepath.Join(keep, strings.ReplaceAll(t.Name(), "/", "-")+".csv"))
	}
}

func needEngines(t *testing.T) {
	if !*inEngines {
		t.Skip("`make engines` plays these games, which need a quiet machine")
	}
}

// godot3 respells the logger for Godot 3, which is the one that Debian has. Its logic is untouched.
var godot3 = strings.NewReplacer(
	"@export var", "var",
	"PackedFloat64Array()", "[]",
	"PackedStringArray", "PoolStringArray",
	"physics_frame.connect(_note_frame_start)", `connect("physics_frame", self, "_note_frame_start")`,
	"process_frame.connect(_note_frame_start)", `connect("idle_frame", self, "_note_frame_start")`,
	"Time.get_ticks_usec", "OS.get_ticks_usec",
	".lerp(", ".linear_interpolate(",
	"get_camera_3d", "get_camera",
	"FileAccess.open(PATH, FileAccess.WRITE)", "File.new()\n\tfile.open(PATH, File.WRITE)",
	`",".join(cells)`, `cells.join(",")`,
	"user://", "res://",
)

func TestRealGamesInGodot(t *testing.T) {
	needEngines(t)
	for _, space := range []string{"2d", "3d"} {
		for _, fault := range builtIn {
			t.Run(space+"_"+string(fault), func(t *testing.T) {
				t.Parallel()
				dir := install(t, capture.Godot, "testdata/godot", godot3)
				env := []string{"HOME=" + dir, "XDG_DATA_HOME=" + dir, "FAULT=" + string(fault), "SPACE=" + space}
				run(t, dir, env, "timeout", "30", "godot3-server", "--script", "game.gd")
				check(t, dir, capture.Godot, fault)
			})
		}
	}
}

// startDisplay starts an X server for the length of a test, and returns its name.
func startDisplay(t *testing.T) string {
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "64x64x24")
	out, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // it was interrupted
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return ":" + strings.TrimSpace(number)
}

func TestRealGamesInEbitengine(t *testing.T) {
	needEngines(t)
	source := install(t, capture.Ebitengine, "testdata/ebitengine", strings.NewReplacer())
	game := filepath.Join(source, "game")
	run(t, ".", nil, "go", "build", "-o", game, filepath.Join(source, "main.go"), filepath.Join(source, "footfall_logger.go"))
	display := startDisplay(t)
	for _, fault := range builtIn {
		t.Run(string(fault), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			run(t, dir, []string{"DISPLAY=" + display, "FAULT=" + string(fault)}, game)
			check(t, dir, capture.Ebitengine, fault)
		})
	}
}

func TestTheUnityLoggerRunsInAStandIn(t *testing.T) {
	if _, err := exec.LookPath("mcs"); err != nil {
		t.Skip("mono-mcs is not installed")
	}
	dir := install(t, capture.Unity, "testdata", strings.NewReplacer())
	run(t, dir, nil, "mcs", "-out:game.exe", "unity.cs", "FootfallLogger.cs")
	run(t, dir, nil, "mono", "game.exe")
	check(t, dir, capture.Unity, diagnose.UnsmoothedTicks)
}
