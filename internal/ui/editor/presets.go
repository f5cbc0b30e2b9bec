package editor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
)

// PresetName returns that of the scope's preset, and says if it has been changed since it was chosen.
func (e *Editor) PresetName() string { return e.shown.preset }

func presetName(w *workspace.Workspace, scope workspace.Scope) string {
	chosen, changed := w.Preset(scope)
	inForce := w.PresetOf(max(int(scope), 0))
	for pane := range w.Panes(scope) {
		if w.PresetOf(pane).Name != inForce.Name {
			return "mixed"
		}
	}
	if changed {
		return chosen.Name + ", changed"
	}
	return cmp.Or(inForce.Name, "none")
}

// StepPreset goes to the next preset or the one before. After the last comes none, which is the user's own tuning as they left it.
func (e *Editor) StepPreset(step int) {
	scope, err := e.feelScope()
	if err != nil {
		e.Complain(err)
		return
	}
	presets, unreadable := preset.UserFolder().List()
	if written := preset.Index(presets, e.Workspace().WrittenPreset(scope)); written >= 0 {
		presets[written] = preset.Preset{} // so that coming back to it brings back all that the page's file says
	} else {
		presets = slices.Insert(presets, 0, preset.Preset{})
	}
	chosen, _ := e.Workspace().Preset(scope)
	at := max(0, preset.Index(presets, chosen.Name))
	next := presets[Wrap(at+step, len(presets))]
	w := e.Workspace().WithPreset(scope, next)
	if now, _ := w.Preset(scope); now.Name != next.Name { // one pane cannot be without the preset of all, so it steps past none
		next = presets[Wrap(at+2*step, len(presets))]
		w = w.WithPreset(scope, next)
	}
	e.Files.badPreset = nil
	if next.About != "" {
		e.Say(next.About)
	}
	e.Complain(cmp.Or(e.revise(w, "the preset"), unreadable))
}

// feelScope returns the panes that a change of feel reaches, which are those that a change of speed would.
func (e *Editor) feelScope() (workspace.Scope, error) {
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

// SavePreset saves the lead pane's feel among the user's presets, and chooses it. In a browser it is a download.
func (e *Editor) SavePreset(name string) error {
	settings := e.Lead().Wanted()
	if e.InBrowser() {
		return e.export(name, ".toml", "the preset", preset.Text("Your own.", settings, "."))
	}
	saved, err := preset.UserFolder().Save(name, *settings, false)
	if errors.Is(err, preset.ErrExists) {
		return fmt.Errorf("%w; type another name", err)
	}
	if err != nil {
		return err
	}
	e.sayWhere("Saved the preset to " + saved.Path)
	scope := e.scope
	if slices.ContainsFunc(e.Workspace().Differing(), preset.Holds) { // the other panes keep their own
		scope = workspace.Scope(e.LeadIndex())
	}
	return e.revise(e.Workspace().WithPreset(scope, saved), "the preset")
}

// reloadChosenPresets takes in what a save has changed in the presets that were chosen in the inspector.
func (e *Editor) reloadChosenPresets() error {
	for _, name := range e.Workspace().ChosenPresets() {
		saved, err := preset.UserFolder().Load(name)
		if err != nil {
			return err
		}
		w := e.Workspace().WithPresetFile(saved)
		if w.HasSameWork(*e.Workspace()) {
			continue
		}
		if err := e.revise(w, "the reload of "+name); err != nil {
			return err
		}
		e.Say("Reloaded the preset " + name)
	}
	return nil
}
