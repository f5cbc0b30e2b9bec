package editor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/tuning/preset"
)

// Achieve changes the scope's settings to meet some wants. It solves from some settings, and may vary those given, or with none any.
func (e *Editor) Achieve(from config.Settings, vary []*config.Field, wants ...outcome.Want) error {
	changes, err := outcome.Solve(from, wants, vary)
	if err != nil {
		return err
	}
	solved := from
	changes.Apply(&solved)
	// An earlier move of the same drag may have changed others, which go back.
	now := e.Lead().Wanted()
	differs := func(f *config.Field) bool { return f.Scope == config.Simulation && f.Get(&solved) != f.Get(now) }
	if err := e.SetAll(config.Capture(&solved, differs)); err != nil {
		return err
	}
	if changes != nil {
		e.Say(strings.TrimSuffix(ListChanges(changes)+". "+outcome.Caveat(&from, &solved), ". "))
	}
	return nil
}

// PresetName returns that of the preset last chosen, while the lead pane still has all its values.
func (e *Editor) PresetName() string {
	chosen, settings := e.Workspace().Preset(), e.Lead().Wanted()
	if chosen.Name == "" || slices.ContainsFunc(chosen.Layer, func(c config.Change) bool { return c.Field.Get(settings) != c.Value }) {
		return "none"
	}
	return chosen.Name
}

// StepPreset goes to the next preset or the one before. After the last comes the feel that the files give.
func (e *Editor) StepPreset(step int) {
	scope, err := e.presetScope()
	if err != nil {
		e.Complain(err)
		return
	}
	presets, unreadable := preset.UserFolder().List()
	presets = slices.Insert(presets, 0, preset.Preset{})
	at := max(0, slices.IndexFunc(presets, func(p preset.Preset) bool { return p.Name == e.Workspace().Preset().Name }))
	next := presets[Wrap(at+step, len(presets))]
	e.Files.badPreset = nil
	if next.About != "" {
		e.Say(next.About)
	}
	e.Complain(cmp.Or(e.revise(e.Workspace().WithPreset(scope, next)), unreadable))
}

// presetScope returns the panes that a preset reaches, which are those that a change of speed would.
func (e *Editor) presetScope() (workspace.Scope, error) {
	return e.scopeFor(config.Lookup("walk.speed"))
}

// FreePresetName returns a name that no preset has yet.
func FreePresetName() string {
	name := "mine"
	for n := 2; n < 1000; n++ {
		if taken, _ := preset.UserFolder().Load(name); taken.Name == "" {
			break
		}
		name = fmt.Sprint("mine-", n)
	}
	return name
}

// SavePreset saves the lead pane's feel among the user's presets.
func (e *Editor) SavePreset(name string) error {
	saved, err := preset.UserFolder().Save(name, *e.Lead().Wanted(), false)
	if errors.Is(err, preset.ErrExists) {
		return fmt.Errorf("%w; type another name", err)
	}
	if err != nil {
		return err
	}
	e.sayWhere("Saved the preset to " + saved.Path)
	return e.revise(e.Workspace().NamingPreset(saved))
}
