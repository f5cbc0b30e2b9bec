// Package export writes the tuning in another engine's own names and units.
package export

import (
	"embed"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
)

// In a template, ${walk.speed} is that setting's value, and ${word} one of the blanks of Write.
//
//go:embed templates
var templates embed.FS

// Engine is somewhere to export to.
type Engine struct {
	name, template, comment string
	// blanks returns what the template needs beyond the settings themselves.
	blanks func(s *config.Settings) []blank
	losses []loss
}

type blank struct{ name, text string }

var engines = []Engine{
	{name: "godot", template: "godot.gd", comment: "#", losses: godotLosses},
	{name: "unreal", template: "unreal.cpp", comment: "//", losses: unrealLosses, blanks: unrealBlanks},
	{name: "unity", template: "unity.cs", comment: "//", losses: unityLosses},
}

// Find returns the engine with a name.
func Find(name string) (Engine, error) {
	var names []string
	for _, e := range engines {
		names = append(names, e.name)
		if strings.EqualFold(e.name, strings.TrimSpace(name)) {
			return e, nil
		}
	}
	return Engine{}, fmt.Errorf("no engine is called %q; %s", name, tomlfile.Suggest(name, names, ""))
}

// Write returns the source code that gives the engine some settings' feel.
func (e Engine) Write(s config.Settings) (string, error) {
	text, err := templates.ReadFile("templates/" + e.template)
	if err != nil {
		return "", err
	}
	s.Faults = config.Defaults().Faults // they are demonstrations, and no part of a tuning
	s.Stance.CrouchHeight = max(min(s.Stance.CrouchHeight, s.Body.Height), 2*s.Body.Radius)
	blanks := []blank{{"outcomes", e.commented(describeOutcomes(&s))}, {"losses", e.commented(describeLosses(&s, e.losses))}}
	if e.blanks != nil {
		blanks = append(blanks, e.blanks(&s)...)
	}
	filled := os.Expand(string(text), func(name string) string {
		if i := slices.IndexFunc(blanks, func(b blank) bool { return b.name == name }); i >= 0 {
			return blanks[i].text
		}
		f := config.Lookup(name)
		switch {
		case f == nil:
			err = fmt.Errorf("%s has an unknown blank %q", e.template, name)
			return ""
		case f.Kind == config.Number && !f.Range.Whole:
			return float(f.Get(&s).Number)
		}
		return f.Format(f.Get(&s))
	})
	return filled, err
}

// float writes a number as far as single precision goes, with the point that makes it a float in every language.
func float(x float64) string {
	text := strconv.FormatFloat(outcome.Round(x, 7)+0, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

func (e Engine) commented(lines []string) string {
	return e.comment + "   " + strings.Join(lines, "\n"+e.comment+"   ")
}

func describeOutcomes(s *config.Settings) (lines []string) {
	values := outcome.Measure(*s).Values
	for _, o := range values.Listed() {
		lines = append(lines, fmt.Sprintf("%-14s %s", o.Name, o.Kind.Format(values[o.Kind])))
	}
	return lines
}
