package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/footfall/internal/config"
	"example.com/footfall/internal/outcome"
)

type solveCommand struct {
	Want []string `help:"An outcome to meet: jump_height, air_time, jump_distance, time_to_speed, stop_distance or dash_distance. May be repeated." placeholder:"OUTCOME=VALUE" sep:"none"`
	Vary []string `help:"Change only this setting. May be repeated." placeholder:"KEY"`
}

// settings returns the settings in force with no level, once they are known to be sound.
func (e *environment) settings() (config.Settings, error) {
	sources, err := e.sources()
	if err == nil {
		err = config.Check(sources.Around()...)
	}
	return config.Resolve(sources.Around()...), err
}

// parseEach parses every use of a flag, so that one try shows all their mistakes.
func parseEach[T any](flag string, texts []string, parse func(string) (T, error)) (values []T, problems error) {
	for _, text := range texts {
		value, err := parse(text)
		if values = append(values, value); err != nil {
			problems = errors.Join(problems, fmt.Errorf("%s: %w", flag, err))
		}
	}
	return values, problems
}

func (c *solveCommand) Run(env *environment) error {
	before, settingsErr := env.settings()
	wants, wantErr := parseEach("--want", c.Want, outcome.ParseWant)
	vary, varyErr := parseEach("--vary", c.Vary, outcome.ParseVary)
	if len(wants) == 0 {
		wantErr = errors.New("nothing to solve for; add an outcome, as in --want air_time=0.8")
	}
	if err := errors.Join(settingsErr, wantErr, varyErr); err != nil {
		return err
	}
	changes, err := outcome.Solve(before, wants, vary)
	if conflict, ok := errors.AsType[*outcome.Conflict](err); ok {
		env.warn(conflict.Error())
		return errFailed
	} else if err != nil {
		return fmt.Errorf("--want: %w", err)
	}
	after := before
	changes.Apply(&after)
	env.printf("%s", describeSolution(outcome.Measure(before).Values, outcome.Measure(after).Values, wants))
	if caveat := outcome.Caveat(&before, &after); caveat != "" {
		env.printf("# %s\n", caveat)
	}
	env.printf("format = 1\n")
	env.printf("%s", config.PrintLayer(slices.Concat(config.Differences(&after), changes), func(f *config.Field) string {
		if !changes.Has(f) {
			return ""
		}
		return "was " + f.Format(f.Get(&before))
	}))
	return nil
}

// describeSolution returns a comment with every outcome, so that side effects show too.
func describeSolution(before, after outcome.Values, wants []outcome.Want) string {
	var out strings.Builder
	out.WriteString("# From `sandbox solve`; load it with --config. As measured:\n")
	for _, o := range outcome.All {
		var notes []string
		if i := slices.IndexFunc(wants, func(w outcome.Want) bool { return w.Kind == o.Kind }); i >= 0 {
			notes = append(notes, "wanted "+o.Kind.Format(wants[i].Value))
		}
		was, now := o.Kind.Format(before[o.Kind]), o.Kind.Format(after[o.Kind])
		if was != now {
			notes = append(notes, "was "+was)
		}
		out.WriteString(strings.TrimSpace(fmt.Sprintf("#   %-14s %-10s %s", o.Name, now, strings.Join(notes, "; "))) + "\n")
	}
	return out.String()
}
