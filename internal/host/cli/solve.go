package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
)

type solveCommand struct {
	From   paneFlags `embed:""`
	Want   []string  `help:"An outcome to meet: jump_height, air_time, jump_distance, time_to_speed, stop_distance, dash_distance, wall_jump_height, wall_jump_reach or slide_distance. May be repeated." placeholder:"OUTCOME=VALUE" sep:"none"`
	Like   string    `help:"Move as the character in a capture does: its speed, acceleration, braking and jump." placeholder:"FILE"`
	Vary   []string  `help:"Change only this setting. May be repeated." placeholder:"KEY"`
	Output string    `short:"o" help:"Save the answer. If this is the settings file in use, it is updated, and keeps its comments." placeholder:"OUT.toml"`

	Capture captureFlags `embed:""`
}

// parseEach parses every use of a flag, so that one try shows all their mistakes.
func parseEach[T any](flag string, texts []string, parse func(string) (T, error)) (values []T, problems error) {
	for _, text := range texts {
		value, err := parse(text)
		values = append(values, value)
		if err != nil {
			problems = errors.Join(problems, fmt.Errorf("%s: %w", flag, err))
		}
	}
	return values, problems
}

func (c *solveCommand) Run(env *environment) error {
	from, settingsErr := c.From.settings(env)
	wants, wantErr := parseEach("--want", c.Want, outcome.ParseWant)
	vary, varyErr := parseEach("--vary", c.Vary, outcome.ParseVary)
	if len(wants) == 0 && c.Like == "" {
		wantErr = errors.New("nothing to solve for; add an outcome, as in --want air_time=0.8, or a capture with --like")
	}
	if err := errors.Join(settingsErr, wantErr, varyErr); err != nil {
		return err
	}
	sources := from.sources
	inPlace := !from.ofPane && sources.Found && atomicfile.Same(c.Output, sources.Path)
	out := output(c.Output, config.FileKind)
	if !inPlace {
		if err := checkOutputs(append(from.inputs, c.Like), out); err != nil {
			return err
		}
	}
	before := from.Settings
	changes, wants, err := c.solve(before, wants, vary)
	if conflict, ok := errors.AsType[*outcome.Conflict](err); ok {
		env.warn(conflict.Error())
		return errFailed
	} else if err != nil {
		return err
	}
	after := before
	changes.Apply(&after)
	measured := describeSolution(outcome.Measure(before).Values, outcome.Measure(after).Values, wants)
	if caveat := outcome.Caveat(&before, &after); caveat != "" {
		measured += "# " + caveat + "\n"
	}
	was := func(f *config.Field) string {
		if !changes.Has(f) {
			return ""
		}
		return "was " + f.Format(f.Get(&before))
	}
	if inPlace {
		// The answer holds only under the flags that it was solved with, so they are saved too.
		saved := config.Differences(&after, sources.File)
		if err := config.Save(sources.Path, saved); err != nil {
			return err
		}
		env.printf("# Updated %s in %s. As measured:\n%s%s", count(len(saved), "setting"), c.Output, measured, config.PrintLayer(saved, nil, filepath.Dir(sources.Path), was))
		return nil
	}
	settings := config.PrintLayer(slices.Concat(config.Differences(&after), changes), nil, filepath.Dir(c.Output), was)
	return env.deliver(out, "# From `sandbox solve`; load it with --config. As measured:\n"+measured+"format = 1\n"+settings)
}

// solve returns the changes, and all that was wanted: the flags' outcomes, and the rest of a capture's.
func (c *solveCommand) solve(s config.Settings, wants []outcome.Want, vary []*config.Field) (config.Layer, []outcome.Want, error) {
	if c.Like == "" && c.Capture != (captureFlags{}) {
		return nil, nil, errors.New("--scale and --z-up convert a capture; name one with --like")
	}
	if c.Like == "" {
		changes, err := outcome.Solve(s, wants, vary)
		return changes, wants, prefixed("--want", err)
	}
	_, report, err := c.Capture.diagnose(c.Like, "")
	if err != nil {
		return nil, nil, err
	}
	for _, shown := range report.Feel.Wants() {
		if !slices.ContainsFunc(wants, func(w outcome.Want) bool { return w.Kind == shown.Kind }) {
			wants = append(wants, shown)
		}
	}
	changes, err := report.Feel.Settings(s, wants, vary)
	return changes, wants, prefixed(c.Like, err)
}

func prefixed(place string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", place, err)
}

// describeSolution returns a comment with every outcome, so that side effects show too.
func describeSolution(before, after outcome.Values, wants []outcome.Want) string {
	var out strings.Builder
	for _, o := range after.Listed() {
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
