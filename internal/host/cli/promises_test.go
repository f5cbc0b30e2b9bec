package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/levels"
)

func TestCommandsSettingsAndFieldsAreThoseThatWerePromised(t *testing.T) {
	var lines []string
	add := func(kind string, names ...string) {
		for _, name := range names {
			lines = append(lines, strings.TrimSpace(kind+" "+name))
		}
	}
	model := kong.Must(&commands{}, kong.Name("sandbox")).Model
	for _, command := range append(model.Children, model.Node) {
		add("command", command.Name)
		for _, flag := range command.Flags {
			add("command "+command.Name, "--"+flag.Name)
		}
	}
	for _, f := range config.Fields {
		if add("setting", f.Key); f.Kind == config.Choice {
			add("setting "+f.Key+" =", f.Choices...)
		}
	}
	add("lab", lab.Names...)
	add("level", levels.Names()...)
	for _, pkg := range []string{"bench", "cli", "scenario", "sweep"} {
		add("json "+pkg, jsonFields(t, pkg)...)
	}
	l, _, err := lab.Find("companion")
	if err != nil {
		t.Fatal(err)
	}
	l.Pages[0].Seconds = 0.1
	run := l.Pages[0].Run(config.Defaults())
	for kind, csv := range map[string]func() ([]byte, error){"csv ticks": run.TicksCSV, "csv frames": run.FramesCSV} {
		text, _ := csv()
		header, _, _ := strings.Cut(string(text), "\n")
		add(kind, strings.Split(header, ",")...)
	}
	testbed.Promised(t, "../../../api/sandbox.txt", lines)
}

var jsonTag = regexp.MustCompile("`json:\"(\\w+)")

func jsonFields(t *testing.T, pkg string) (fields []string) {
	files, _ := filepath.Glob("../" + pkg + "/*.go") // the pattern is well formed
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range jsonTag.FindAllSubmatch(source, -1) {
			if !strings.HasSuffix(file, "_test.go") {
				fields = append(fields, string(match[1]))
			}
		}
	}
	return fields
}
