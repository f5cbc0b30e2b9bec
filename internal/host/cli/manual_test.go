package cli_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/internal/host/cli"
)

func pages(t *testing.T) map[string]string {
	root, err := filepath.Abs("../../..")
	paths, _ := filepath.Glob(root + "/docs/*.md")
	all := map[string]string{}
	for _, path := range append(paths, root+"/README.md") {
		text, readErr := os.ReadFile(path)
		all[path] = string(text)
		if err != nil || readErr != nil {
			t.Fatal(err, readErr)
		}
	}
	return all
}

var block = regexp.MustCompile("(?s)```(?:sh|console)\n(.*?)```")

// A command after "$ " must print the lines that follow it. Any other must succeed.
func TestTheManualsCommandsRun(t *testing.T) {
	gap, err := os.ReadFile("../../../docs/gap.toml")
	if err != nil {
		t.Fatal(err)
	}
	ran, manual := 0, pages(t)
	t.Setenv("DISPLAY", "")
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	for path, text := range manual {
		t.Chdir(t.TempDir())
		const castle = "v -900 -900 0\nv 900 -900 0\nv 900 900 0\nv -900 900 0\nf 1 2 3 4\n"
		if os.WriteFile("gap.toml", gap, 0o600) != nil || os.WriteFile("castle.obj", []byte(castle), 0o600) != nil {
			t.Fatal("cannot write the examples' files")
		}
		for _, match := range block.FindAllStringSubmatch(text, -1) {
			lines := strings.Split(strings.ReplaceAll(match[1], "\\\n", ""), "\n")
			for i, line := range lines {
				command, shown := strings.CutPrefix(line, "$ ")
				command, _, _ = strings.Cut(command, " #")
				args := strings.Fields(command)
				if len(args) < 2 || args[0] != "sandbox" || args[1] == "host" || args[1] == "join" { // which wait for others, and have their own test
					continue
				}
				var out bytes.Buffer
				status, want := cli.Main(args[1:], &out, &out), strings.TrimSpace(strings.Join(lines[i+1:], "\n"))
				ran++
				if shown && strings.TrimSpace(out.String()) != want || !shown && status != 0 {
					t.Errorf("%s: %s exits %d, and prints:\n%s", filepath.Base(path), command, status, &out)
				}
			}
		}
	}
	if ran < 10 {
		t.Errorf("only %d commands were found", ran)
	}
}

var (
	link     = regexp.MustCompile(`\]\(([^)#]*)#?([^)]*)\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)`)
	notAWord = regexp.MustCompile(`[^\w -]`)
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	manual := pages(t)
	for path, text := range manual {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			target := path
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(path), match[1])
			}
			isAnchor := func(h []string) bool {
				return strings.ReplaceAll(notAWord.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == match[2]
			}
			if _, err := os.Stat(target); err != nil || match[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(manual[target], -1), isAnchor) {
				t.Errorf("%s: %s leads nowhere", filepath.Base(path), match[0])
			}
		}
	}
}
