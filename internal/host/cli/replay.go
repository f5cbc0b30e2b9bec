package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/internal/tuning/config"
)

type replayCommand struct {
	File     string `arg:"" help:"A recording."`
	Pane     string `help:"Replay only one of its panes, such as B." placeholder:"LETTER"`
	JSON     bool   `help:"Print one object a line."`
	Scenario string `help:"Save what was played as a new scenario, with its meshes beside it." placeholder:"OUT.toml"`
}

// replayed is a line of --json.
type replayed struct {
	File     string      `json:"file"`
	Pane     string      `json:"pane"`
	Ticks    int         `json:"ticks"`
	CutShort bool        `json:"cut_short"`
	Matches  bool        `json:"matches"`
	Differs  *difference `json:"differs,omitempty"`
	Moved    *moved      `json:"moved,omitempty"`
}

type difference struct {
	Tick     int64   `json:"tick"`
	Time     float64 `json:"time"`
	Field    string  `json:"field"`
	Recorded float64 `json:"recorded"`
	Now      float64 `json:"now"`
}

type moved struct {
	Most   float64 `json:"most"`
	MostAt float64 `json:"most_at"`
	End    float64 `json:"end"`
}

func (c *replayCommand) Run(env *environment) error {
	flags, err := config.FromFlags(env.flags)
	r, fileErr := recording.Open(c.File)
	err = errors.Join(err, fileErr)
	if err != nil {
		return err
	}
	only, err := paneNamed(c.Pane, len(r.Runs))
	if err != nil {
		return err
	}
	changes := slices.Concat(env.preset.Layer, flags)
	if err := checkTrial(r, changes); err != nil {
		return err
	}
	if c.Scenario != "" {
		if err := c.saveScenario(env, r, only); err != nil {
			return fmt.Errorf("--scenario: %w", err)
		}
		if changes != nil {
			env.warn("note: the scenario has the recording's own settings; give `sandbox run` the same --set or --preset")
		}
	}
	if _, end := r.Span(); r.CutShort {
		env.warn(fmt.Sprintf("note: %s is cut short; it opens up to its last whole part, at %.2f s", c.File, end))
	}
	for i := range r.Runs {
		if c.Pane != "" && i != only {
			continue
		}
		result := c.replay(r, i, changes)
		if printErr := c.print(env, result, len(r.Runs) > 1); printErr != nil {
			return printErr
		}
		if !result.Matches && changes == nil {
			err = errFailed
		}
	}
	if err != nil && r.Earlier {
		env.warn("note: an earlier release made this, and the controller has been mended since. The window still shows it as it was played; to check it from now on, save it with --scenario OUT.toml")
	}
	return err
}

// checkTrial refuses changes that a replay could not act on.
func checkTrial(r *recording.Recording, changes config.Layer) error {
	for _, c := range changes {
		if c.Field.Section() == "net" || c.Field.Section() == "stream" {
			return fmt.Errorf("--set: %s: a replay is of the player alone, with no link and no audit; save it with --scenario OUT.toml, and run that", c.Field.Key)
		}
	}
	for _, p := range r.Runs {
		if err := config.CheckOver(p.History.Rules.InForce(0), changes); err != nil {
			return err
		}
	}
	return nil
}

func (c *replayCommand) replay(r *recording.Recording, pane int, changes config.Layer) *replayed {
	f := r.Runs[pane].History
	result := &replayed{File: c.File, Pane: lab.Letter(pane), Ticks: f.Ticks.Last() - f.Ticks.First(), CutShort: r.CutShort}
	result.Differs = (*difference)(r.Verify(pane))
	result.Matches = result.Differs == nil
	if changes != nil {
		// Against a replay with no change, so that only the settings' own effect is measured.
		replayer, trial := history.NewReplayer(r.Level), history.Trial{History: f, Input: r.Input, From: f.Ticks.First(), To: f.Ticks.Last()}
		before := replayer.Try(nil, trial)
		trial.Changes = changes
		result.Moved = new(moved(history.GapBetween(before, replayer.Try(nil, trial))))
	}
	return result
}

func (c *replayCommand) print(env *environment, r *replayed, several bool) error {
	if c.JSON {
		return json.NewEncoder(env.stdout).Encode(r)
	}
	name := tomlfile.Printable(r.File)
	if several {
		name += " pane " + r.Pane
	}
	if d := r.Differs; d != nil {
		env.printf("FAIL  %s: first differs at tick %d (%.3f s), in %s: recorded %v, now %v\n", name, d.Tick, d.Time, d.Field, d.Recorded, d.Now)
	} else if r.Moved == nil {
		env.printf("ok    %s: %s match\n", name, count(r.Ticks, "tick"))
	}
	if m := r.Moved; m != nil && math.Round(1e6*m.Most) == 0 {
		env.printf("%s: the player's path does not move\n", name)
	} else if m != nil {
		env.printf("%s: the player's path moves by up to %.3f m (at %.2f s), and ends %.3f m away\n", name, m.Most, m.MostAt, m.End)
	}
	return nil
}

func (c *replayCommand) saveScenario(env *environment, r *recording.Recording, pane int) error {
	scenario, err := r.Scenario(pane)
	if err != nil {
		return err
	}
	// People go on to edit a scenario, so not even another scenario is replaced.
	out := output(c.Scenario, newScenarioKind)
	if err := checkOutputs([]string{c.File}, append(scenario.MeshOutputs(c.Scenario), out)...); err != nil {
		return err
	}
	if scenario.Inexact != "" {
		env.warn("note: the scenario will not take quite the same path: " + scenario.Inexact)
	}
	if err := scenario.WriteMeshes(c.Scenario); err != nil {
		return err
	}
	return out.Write([]byte(scenario.Text))
}
