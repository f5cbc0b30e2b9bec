package cli_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"example.com/footfall/internal/scenario"
)

func TestARealHostServesTwoJoiningProcesses(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", dir)
	host := exec.Command("sandbox", "host", "flat", "--headless", "--set", "walk.speed=3")
	out, _ := host.StdoutPipe()
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = host.Process.Kill(), host.Wait() }()
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	code := strings.TrimSpace(strings.TrimPrefix(line, "sandbox join "))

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
