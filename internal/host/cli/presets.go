package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/tuning/preset"
)

type presetsCommand struct {
	Save    *string `help:"Save the feel of the settings in force as a preset of your own." placeholder:"NAME" xor:"what"`
	Replace bool    `help:"Let --save replace a preset of that name."`
	JSON    bool    `help:"Print one object a line." xor:"what"`
}

func (e *environment) loadPreset(name string) error {
	if name == "" {
		return nil
	}
	p, err := preset.UserFolder().Load(name)
	switch {
	case err == nil:
		e.preset = p
	case p.Name == "":
		err = fmt.Errorf("--preset: %w", err)
	}
	return err
}

func (c *presetsCommand) Run(env *environment) error {
	withPreset, err := env.checkedSources()
	inForce := config.Resolve(withPreset.Around()...)
	switch {
	case err != nil:
		return err
	case c.Save != nil:
		return c.save(env, inForce)
	case c.Replace:
		return errors.New("--replace has nothing to replace; add --save NAME")
	}
	sources, err := config.Load(env.settingsFile, env.flags) // without --preset, whose place each takes in turn
	if err != nil {
		return err
	}
	presets, problems := preset.UserFolder().List()
	table := "Preset\t"
	for _, o := range outcome.Basic {
		table += o.Label + "\t"
	}
	table += "Feel\n" + presetRow("(in force)", outcome.Measure(inForce).Values, "The settings as they are now.")
	for _, p := range presets {
		values := outcome.Measure(config.Resolve(sources.Around(p.Layer)...)).Values
		table += presetRow(p.Name, values, p.About)
		if c.JSON {
			problems = errors.Join(problems, json.NewEncoder(env.stdout).Encode(listed(p, values)))
		}
	}
	if !c.JSON {
		env.printTable(table)
	}
	return problems
}

func presetRow(name string, values outcome.Values, about string) string {
	cells := []string{tomlfile.Printable(name)}
	for _, o := range outcome.Basic {
		cells = append(cells, o.Kind.Format(outcome.Round(values[o.Kind], 3)))
	}
	feel, _, _ := strings.Cut(about, ":") // the rest would make the table too wide
	return strings.Join(append(cells, strings.TrimSuffix(feel, ".")), "\t") + "\n"
}

// listedPreset is a line of --json. An outcome that never ends is null.
type listedPreset struct {
	Name     string              `json:"name"`
	About    string              `json:"about"`
	File     string              `json:"file,omitempty"`
	Outcomes map[string]*float64 `json:"outcomes"`
}

func listed(p preset.Preset, values outcome.Values) listedPreset {
	l := listedPreset{p.Name, p.About, p.Path, map[string]*float64{}}
	for _, o := range values.Listed() {
		l.Outcomes[o.Name] = new(outcome.Round(values[o.Kind], 5))
		if math.IsInf(values[o.Kind], 0) {
			l.Outcomes[o.Name] = nil
		}
	}
	return l
}

func (c *presetsCommand) save(env *environment, s config.Settings) error {
	p, err := preset.UserFolder().Save(*c.Save, s, c.Replace)
	if errors.Is(err, preset.ErrExists) {
		return fmt.Errorf("--save: %w; choose another name, or add --replace", err)
	} else if err != nil {
		return fmt.Errorf("--save: %w", err)
	}
	env.printf("Saved %s; use it with --preset %s\n", tomlfile.Printable(p.Path), p.Name)
	var left []string
	for _, change := range config.Differences(&s) {
		if !preset.Holds(change.Field) {
			left = append(left, change.Field.Key)
		}
	}
	if left != nil {
		env.printf("A preset holds only the character's feel, so it leaves out %s\n", strings.Join(left, ", "))
	}
	return nil
}
