// Package export writes the tuning in another engine's own names and units.
package export

import (
	"embed"
	"fmt"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/movement"
)

// A template's {{actions}} choose and join its parts. In what results, ${walk.speed} is
// that setting's value in the engine's units, and ${word} is one of the blanks of Write.
//
//go:embed templates
var templates embed.FS

// Engine is somewhere to export to.
type Engine struct {
	name, template, comment string
	perMetre                float64 // its units of length in a metre
	planar                  bool    // it has two dimensions, and measures in pixels
	// blanks returns what the template needs beyond the settings themselves.
	blanks func(s *config.Settings) []blank
	losses func(s *config.Settings) []loss
}

type blank struct{ name, text string }

// defaultPixels is how many pixels make a metre in 2D. Godot's own gravity of 980 supposes as many.
const defaultPixels = 100

var engines = []Engine{
	{name: "godot", template: "godot.gd", comment: "#", perMetre: 1, losses: godotLosses},
	{name: "godot-2d", template: "godot.gd", comment: "#", perMetre: defaultPixels, planar: true, losses: godot2DLosses},
	{name: "unreal", template: "unreal.cpp", comment: "//", perMetre: centimetres, losses: unrealLosses, blanks: unrealBlanks},
	{name: "unity", template: "unity.cs", comment: "//", perMetre: 1, losses: unityLosses},
}

// Engines returns every engine that there is an export for.
func Engines() []Engine { return engines }

// Name returns the name that Find takes.
func (e Engine) Name() string { return e.name }

// Extension returns that of the engine's source files.
func (e Engine) Extension() string { return path.Ext(e.template) }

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

// WithPixels returns a 2D engine with some number of pixels to a metre.
func (e Engine) WithPixels(perMetre float64) (Engine, error) {
	if !e.planar {
		return e, fmt.Errorf("%s does not measure in pixels; leave this out, or export to godot-2d", e.name)
	}
	if !(perMetre >= 1 && perMetre <= 1000) { // negated, so that NaN is refused
		return e, fmt.Errorf("%v pixels to a metre is out of range; use 1 to 1000", perMetre)
	}
	e.perMetre = perMetre
	return e, nil
}

// Write returns the source code that gives the engine some settings' feel.
func (e Engine) Write(s config.Settings) (string, error) {
	text, err := e.assemble(s.Walk.Model)
	if err != nil {
		return "", err
	}
	s.Faults = config.Defaults().Faults // they are demonstrations, and no part of a tuning
	s.Stance.CrouchHeight = max(min(s.Stance.CrouchHeight, s.Body.Height), 2*s.Body.Radius)
	blanks := e.commonBlanks(&s)
	if e.blanks != nil {
		blanks = append(blanks, e.blanks(&s)...)
	}
	filled := os.Expand(text, func(name string) string {
		if i := slices.IndexFunc(blanks, func(b blank) bool { return b.name == name }); i >= 0 {
			return blanks[i].text
		}
		f := config.Lookup(name)
		if f == nil {
			err = fmt.Errorf("%s has an unknown blank %q", e.template, name)
			return ""
		}
		return e.literal(f, &s)
	})
	return filled, err
}

// assemble joins the parts of the engine's template that a walk model needs.
func (e Engine) assemble(model movement.WalkModel) (string, error) {
	parts, err := template.ParseFS(templates, "templates/*"+e.Extension())
	if err != nil {
		return "", err
	}
	choices := struct {
		Model  movement.WalkModel
		Planar bool
	}{model, e.planar}
	var text strings.Builder
	err = parts.ExecuteTemplate(&text, e.template, choices)
	return text.String(), err
}

func (e Engine) commonBlanks(s *config.Settings) []blank {
	dimensions, unit := "3", "m"
	if e.planar {
		dimensions, unit = "2", "px"
	}
	return []blank{
		{"outcomes", e.commented(e.describeOutcomes(s))},
		{"losses", e.commented(describeLosses(s, e.losses(s)))},
		{"D", dimensions},
		{"m", unit},
		{"metre", float(e.perMetre)},
		{"dash_aimed", strconv.FormatBool(s.Dash.Aim == movement.AimStick)},
		{"dash_refills_on_landing", strconv.FormatBool(s.Dash.Refill == movement.RefillOnLanding)},
		{"camera_is_rigid", strconv.FormatBool(s.Camera.Follow == config.Rigid)},
	}
}

// literal writes a setting's value as code, in the engine's units.
func (e Engine) literal(f *config.Field, s *config.Settings) string {
	value := f.Get(s)
	switch {
	case f.Kind != config.Number || f.Range.Whole:
		return f.Format(value)
	case slices.Contains([]string{"m", "m/s", "m/s²"}, f.Range.Unit):
		return float(value.Number * e.perMetre)
	}
	return float(value.Number)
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

func (e Engine) describeOutcomes(s *config.Settings) (lines []string) {
	values := outcome.Measure(*s).Values
	for _, o := range values.Listed() {
		text := o.Kind.Format(values[o.Kind])
		if e.planar && o.Range.Unit == "m" {
			text = strings.Replace(o.Kind.Format(values[o.Kind]*e.perMetre), " m", " px", 1)
		}
		lines = append(lines, fmt.Sprintf("%-14s %s", o.Name, text))
	}
	return lines
}
