package cli_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"example.com/footfall/internal/run/scenario"
)

// startHost starts a real host on loopback. It returns the join code, and the lines that the host prints next.
func startHost(t *testing.T) (code string, log *bufio.Scanner) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	host := exec.Command("sandbox", "host", "flat", "--headless", "--set", "walk.speed=3")
	out, _ := host.StdoutPipe()
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = host.Process.Kill(), host.Wait() })
	log = bufio.NewScanner(out)
	if !log.Scan() {
		t.Fatal("the host printed nothing")
	}
	return strings.TrimPrefix(log.Text(), "sandbox join "), log
}

func TestAJoinerThatNeverHearsTheServerFails(t *testing.T) {
	code, _ := startHost(t)
	script := filepath.Join(t.TempDir(), "walk.toml")
	if err := os.WriteFile(script, []byte("seconds = 1\ninput = [{ at = 0, move = [1, 0, 0] }]\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	printed, err := exec.Command("sandbox", "join", code, "--script", script, "--set", "net.loss_percent=100").Output()
	var s scenario.Summary
	if err == nil || json.Unmarshal(printed, &s) != nil || s.Passed || s.ServerGapMM < 1000 || !strings.Contains(string(printed), "no report came") {
		t.Errorf("%v: %s", err, printed)
	}
}

func TestAnInterruptedJoinerFails(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("one process cannot interrupt another")
	}
	code, log := startHost(t)
	script := filepath.Join(t.TempDir(), "wait.toml")
	if err := os.WriteFile(script, []byte("seconds = 60\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	joiner := exec.Command("sandbox", "join", code, "--script", script)
	joiner.Stdout, joiner.Stderr = &printed, &printed
	if err := joiner.Start(); err != nil {
		t.Fatal(err)
	}
	log.Scan() // it has joined
	if err := joiner.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	_ = joiner.Wait() // its status is checked below
	// The interrupt may come as it plays, or while it still waits for its welcome.
	if joiner.ProcessState.ExitCode() < 1 || strings.Contains(printed.String(), `"passed":true`) || !strings.Contains(printed.String(), "interrupted") {
		t.Errorf("%v: %s", joiner.ProcessState, &printed)
	}
}

func TestARealHostServesTwoJoiningProcesses(t *testing.T) {
	dir := t.TempDir()
	code, _ := startHost(t)
	var joiners sync.WaitGroup
	for _, way := range []float64{-1, 1} {
		script := filepath.Join(dir, fmt.Sprint(way, ".toml"))
		text := fmt.Sprintf("seconds = 5\ninput = [{ at = 1, move = [0, 0, %v] }, { at = 2, dash = true }, { at = 3, move = [0, 0, 0] }]\n", way)
		if err := os.WriteFile(script, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		joiners.Go(func() {
			printed, err := exec.Command("sandbox", "join", code, "--script", script, "--set", "net.rtt_ms=200").Output()
			var s scenario.Summary
			if err != nil || json.Unmarshal(printed, &s) != nil {
				t.Errorf("%v: %s", err, printed)
			}
			// The host's 3 m/s for 1.8 s and a dash of 4 m, give or take a busy machine's pauses.
			// Both dashes are heard, each once.
			if gone := way * s.End[2]; gone < 7.5 || gone > 11.5 || s.ServerGapMM != 0 || s.Cues["GameplayCue.Mobility.Dash"] != 2 {
				t.Errorf("%s", printed)
			}
		})
	}
	joiners.Wait()
}
