// Package compat has the tests that hold today's code to what an earlier release wrote and shipped.
// The files in testdata are that release's own, and are never edited or made again.
package compat

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"example.com/footfall/internal/host/cli"
	"example.com/footfall/internal/host/window"
)

const release = "testdata/dfdce3f"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// unpack writes one of the release's archives to a new folder. It returns that, and the names of the files.
func unpack(t *testing.T, name string) (dir string, files []string) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join(release, name))
	must(t, err)
	dir = t.TempDir()
	must(t, txtar.Write(archive, dir))
	for _, f := range archive.Files {
		files = append(files, f.Name)
	}
	return dir, files
}

// enter makes a folder the working one, with the user's config folder inside it.
func enter(t *testing.T, dir string) {
	t.Helper()
	t.Chdir(dir)
	t.Setenv("XDG_CONFIG_HOME", filepath.Join(dir, "home"))
	if config, _ := os.UserConfigDir(); config != filepath.Join(dir, "home") {
		t.Skip("this system's config folder cannot be moved")
	}
}

// sandbox runs a command, which must succeed with no warning, and returns what it printed.
func sandbox(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := cli.Main(args, &stdout, &stderr); status != 0 || stderr.Len() > 0 {
		t.Errorf("sandbox %s: status %d\n%s%s", strings.Join(args, " "), status, &stdout, &stderr)
	}
	return stdout.String()
}

// assignments returns each setting in a file that has one to a line, by its section and key.
func assignments(text string) map[string]string {
	values := map[string]string{}
	section := ""
	for line := range strings.Lines(text) {
		line = strings.TrimPrefix(line, "# ") // a value that the module gives is printed as a comment
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			section = line
		} else if key, value, ok := strings.Cut(line, " = "); ok && key != "format" {
			values[section+" "+key] = value
		}
	}
	return values
}

// inForce checks that `sandbox config`, given some flags, prints every setting in a file as that has it.
func inForce(t *testing.T, path string, flags ...string) {
	t.Helper()
	stored := assignments(read(t, path))
	if len(stored) == 0 {
		t.Fatalf("%s has no settings", path)
	}
	printed := assignments(sandbox(t, append([]string{"config"}, flags...)...))
	for key, want := range stored {
		if printed[key] != want {
			t.Errorf("%s: %s is %q, and was stored as %q", path, key, printed[key], want)
		}
	}
}

// A verdict is part of a pane's line from `sandbox run --json`.
type verdict struct {
	File, Pane, Title string
	Passed            bool
}

func verdicts(t *testing.T, lines string) (all []verdict) {
	t.Helper()
	for line := range strings.Lines(lines) {
		var v verdict
		must(t, json.Unmarshal([]byte(line), &v))
		all = append(all, v)
	}
	return all
}

func TestAFolderFromInitStillWorks(t *testing.T) {
	want := verdicts(t, read(t, filepath.Join(release, "labs.jsonl")))
	dir, files := unpack(t, "init.txtar")
	enter(t, dir)
	sandbox(t, append([]string{"check"}, files...)...)
	sandbox(t, "cues")
	inForce(t, "config.toml")

	// Some panes show faults, so they fail or warn on purpose.
	labs, err := filepath.Glob("labs/*.toml")
	must(t, err)
	var stdout, stderr strings.Builder
	cli.Main(append([]string{"run", "--json"}, labs...), &stdout, &stderr)
	if diff := cmp.Diff(want, verdicts(t, stdout.String())); diff != "" {
		t.Errorf("the labs differ (-release +now):\n%s%s", diff, &stderr)
	}
}

func TestSavedFilesKeepEveryValue(t *testing.T) {
	dir, _ := unpack(t, "saved.txtar")
	enter(t, dir)
	inForce(t, "printed.toml", "--config", "printed.toml")
	inForce(t, "home/footfall/presets/mine.toml", "--preset", "mine")
	sandbox(t, "run", "replayed.toml") // it expects to end where the release did, to a centimetre
	if got := window.LastLab(); got != "lag:2" {
		t.Errorf("the window remembers %q", got)
	}
}

// The examples take today's go.mod, as `go mod tidy` would give a game that upgrades.
func TestTheExamplesBuildAndPassUnchanged(t *testing.T) {
	root, err := filepath.Abs("../../..")
	must(t, err)
	dir, _ := unpack(t, "examples.txtar")
	for _, name := range []string{"go.mod", "go.sum"} {
		text := read(t, filepath.Join(root, "examples", name))
		text = regexp.MustCompile(`=> \.\.\S*`).ReplaceAllLiteralString(text, `=> "`+filepath.ToSlash(root)+`"`)
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	for _, args := range [][]string{{"test", "./..."}, {"run", "./glide"}} {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("go %s: %v\n%s", strings.Join(args, " "), err, out)
		}
	}
}
