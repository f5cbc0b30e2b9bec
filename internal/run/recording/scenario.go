package recording

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Scenario is a run as a scenario file, and the meshes that it names.
type Scenario struct {
	Text string
	// Inexact is why it will not take the very same path, or empty if it will.
	Inexact string

	meshes []levelfile.File
}

// Meshes returns the files that the scenario names.
func (s *Scenario) Meshes() []levelfile.File { return s.meshes }

// MeshOutputs returns the files that go beside a scenario's own.
func (s *Scenario) MeshOutputs(path string) (outputs []atomicfile.Output) {
	folder, _ := filepath.Split(path)
	for _, m := range s.meshes {
		kind := atomicfile.Kind{Name: "the recording's own mesh", Extension: filepath.Ext(m.Name), Matches: atomicfile.Equals(m.Data)}
		outputs = append(outputs, atomicfile.Output{Path: folder + m.Name, Kind: kind})
	}
	return outputs
}

// WriteMeshes writes the files that go beside a scenario's own.
func (s *Scenario) WriteMeshes(path string) error {
	for i, output := range s.MeshOutputs(path) {
		if err := output.Write(s.meshes[i].Data); err != nil {
			return err
		}
	}
	return nil
}

// Scenario returns a pane's run as a scenario. Where the script has looped, that is of one loop.
func (r *Recording) Scenario(pane int) (*Scenario, error) {
	f := r.Runs[pane].History
	return r.scenario(history.Trial{History: f}, loopToSave(f))
}

// PreviewScenario returns a scenario that ends with a trial: its changes come in where it begins.
func (r *Recording) PreviewScenario(trial history.Trial) (*Scenario, error) {
	var shown history.Loop
	for loop := range trial.History.Loops() {
		if loop.FirstTick <= trial.To {
			shown = loop
		}
	}
	shown.LastTick = trial.To
	return r.scenario(trial, shown)
}

func (r *Recording) scenario(trial history.Trial, loop history.Loop) (*Scenario, error) {
	f := trial.History
	level, meshes, err := levelfile.Merge(r.Parts)
	if err != nil {
		return nil, fmt.Errorf("this cannot be a scenario: %w", err)
	}
	first, last := f.Ticks.At(loop.FirstTick), f.Ticks.At(loop.LastTick)
	spawn := r.Level.Spawn
	if first.Number > 0 {
		spawn = first.Feet
	}
	input, events := r.timeline(trial, loop)
	var out strings.Builder
	inexact := whyInexact(f, loop)
	if inexact != "" {
		fmt.Fprintf(&out, "# This will not take quite the path that was played: %s.\n", inexact)
	}
	fmt.Fprintf(&out, "format = 1\nseconds = %s\n", tomlfile.FormatNumber(max(last.End-first.End, 0.001)))
	for _, list := range [][2]string{{"input", input}, {"event", events}} {
		if list[1] != "" {
			fmt.Fprintf(&out, "%s = [\n%s]\n", list[0], list[1])
		}
	}
	if inexact == "" && trial.Changes == nil {
		out.WriteString("# Where it ended, to a centimetre.\nexpect = [\n")
		for axis, x := range last.Feet.Array() {
			fmt.Fprintf(&out, "  { of = \"%c\", take = \"last\", between = [%.3f, %.3f] },\n", 'x'+axis, x-0.01, x+0.01)
		}
		out.WriteString("]\n")
	}
	fmt.Fprintf(&out, "\nspawn = { at = %s, facing = %s }\n%s\n[set]\n", tomlfile.FormatVec(spawn), tomlfile.FormatVec(r.Level.Facing), level)
	// With every setting of the simulation written out, the user's own file cannot move the path.
	rules := trial.RulesAt(min(loop.FirstTick+1, loop.LastTick))
	defaults := config.Defaults()
	for _, field := range config.Fields {
		matters := field.Scope == config.Simulation || field.Scope == config.Local && field.Get(rules) != field.Get(&defaults)
		if matters && !rules.NeedsOwnFolder(field) {
			fmt.Fprintf(&out, "%s = %s\n", field.Key, field.Format(field.Get(rules)))
		}
	}
	return &Scenario{Text: out.String(), Inexact: inexact, meshes: meshes}, nil
}

// loopToSave returns the latest loop, or the one before if the latest has only begun to repeat that.
func loopToSave(h *history.History) history.Loop {
	loops := slices.Collect(h.Loops())
	latest := loops[len(loops)-1]
	if len(loops) == 1 {
		return latest
	}
	before := loops[len(loops)-2]
	for again := latest.FirstTick; again <= latest.LastTick; again++ {
		once := before.FirstTick + again - latest.FirstTick
		same := h.Ticks.At(once).Player == h.Ticks.At(again).Player && history.SameRules(h.Rules.InForce(once), h.Rules.InForce(again))
		if once > before.LastTick || !same {
			return latest
		}
	}
	return before
}

func whyInexact(f *history.History, loop history.Loop) string {
	if f.Linked {
		return "a link's timing, and any other player, are not part of it"
	}
	if f.Ticks.At(loop.FirstTick).Number > 0 {
		return "its start had been forgotten, so it begins at rest, with the level as at time zero"
	}
	all := []*config.Settings{f.Rules.InForce(loop.FirstTick)}
	for _, change := range f.Rules.Between(loop.FirstTick, loop.LastTick) {
		all = append(all, change.Value)
	}
	for _, rules := range all {
		if rules.Tick.Policy == engine.Independent && (rules.Frame.Rate == 0 || len(all) > 1) {
			return "under Independent ticking the steps were the display's own frames"
		}
	}
	return ""
}

// timeline returns the entries of input and of events.
func (r *Recording) timeline(trial history.Trial, loop history.Loop) (input, events string) {
	f := trial.History
	var inputs, happened strings.Builder
	var held movement.Command
	began := f.Ticks.At(loop.FirstTick).End
	for i := loop.FirstTick + 1; i <= loop.LastTick; i++ {
		tick := f.Ticks.At(i)
		at := math.Floor((tick.Start-began)*1e4+1e-6) / 1e4 // any time since the step before would do
		inputs.WriteString(script.InputEntry(at, held, tick.Player.Command))
		held = tick.Player.Command
		event := func(keys string) { fmt.Fprintf(&happened, "  { at = %s, %s },\n", tomlfile.FormatNumber(at), keys) }
		for _, change := range f.Changes.Of(i) {
			if change.Value.Teleported {
				event("teleport = " + tomlfile.FormatVec(change.Value.To))
			}
		}
		f.EachLoad(r.Level, i, func(sublevel string, loaded bool) {
			event(map[bool]string{true: "load", false: "unload"}[loaded] + " = " + tomlfile.Quote(sublevel))
		})
		if (len(f.Rules.Of(i)) > 0 || i == trial.From+1) && i > loop.FirstTick+1 {
			if set := changed(trial.RulesAt(i-1), trial.RulesAt(i)); set != "" {
				event("set = { " + set + " }")
			}
		}
	}
	return inputs.String(), happened.String()
}

func changed(before, after *config.Settings) string {
	var pairs []string
	for _, f := range config.Fields {
		if !f.OfView() && f.Get(before) != f.Get(after) && !after.NeedsOwnFolder(f) {
			pairs = append(pairs, f.Key+" = "+f.Format(f.Get(after)))
		}
	}
	return strings.Join(pairs, ", ")
}
