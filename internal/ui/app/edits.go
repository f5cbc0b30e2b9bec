package app

import (
	"fmt"
	"slices"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
)

// valueOf returns a setting's value in the scope, and whether its panes disagree.
func (a *App) valueOf(f *config.Field) (value config.Value, mixed bool) {
	panes := a.scoped(f)
	value = f.Get(panes[0].Settings())
	return value, slices.ContainsFunc(panes[1:], func(p *lab.Pane) bool { return f.Get(p.Settings()) != value })
}

// edited reports whether the user has changed a setting in the scope.
func (a *App) edited(f *config.Field) bool {
	if f.Key == "overlay.arc" && a.lead().Settings().Overlay.Arc == slices.Contains(a.inspector.opened, "outcomes") {
		return a.tuning.Has(f) // it came or went with the outcomes
	}
	return a.tuning.Has(f) || slices.ContainsFunc(a.scoped(f), func(p *lab.Pane) bool { return p.Edits.Has(f) })
}

// set changes a setting in the scope.
func (a *App) set(f *config.Field, value config.Value) {
	panes := a.scoped(f)
	// A role would make every other lab a network game, so it stays with its page.
	if a.edit(f, func(*lab.Pane) config.Value { return value }) && len(panes) == len(a.Session.Panes) && f.Key != "net.role" {
		a.tuning = a.tuning.Without(f)
		if untuned := config.Resolve(a.tunedSources().Around()...); value != f.Get(&untuned) {
			a.tuning = append(a.tuning, config.Change{Field: f, Value: value})
		}
	}
}

// reset takes a setting back to what the files and the page give it.
func (a *App) reset(f *config.Field) {
	before := make([]config.Value, len(a.Session.Panes))
	for i, p := range a.Session.Panes {
		before[i] = f.Get(p.Settings())
	}
	a.tuning = a.tuning.Without(f)
	a.Session.SetSources(a.tunedSources())
	for i, p := range a.Session.Panes {
		if slices.Contains(a.scoped(f), p) {
			before[i] = a.Session.Unedited(p, f)
		}
		a.Session.Edit(p, f, before[i])
	}
}

func (a *App) resetAll() {
	for _, f := range config.Fields {
		if a.edited(f) {
			a.reset(f)
		}
	}
	a.say("Settings reset")
}

// save writes the scope's edits to the settings file. One on which the panes
// disagree has no single value to write, and is left out.
func (a *App) save() {
	if a.inBrowser() {
		a.copyLink()
		return
	}
	var changes config.Layer
	skipped := ""
	for _, f := range config.Fields {
		switch value, mixed := a.valueOf(f); {
		case !a.edited(f):
		case mixed:
			skipped = "; " + f.Key + " differs between panes, so choose one pane to save it"
		default:
			changes = append(changes, config.Change{Field: f, Value: value})
		}
	}
	if len(changes) == 0 {
		a.say("Nothing to save" + skipped)
		return
	}
	if err := config.Save(a.sources.Path, changes); err != nil {
		a.Complain(fmt.Errorf("not saved: %w", err))
		return
	}
	a.sources.File = slices.Concat(a.sources.File, changes)
	for _, c := range changes {
		a.tuning, a.sources.Flags = a.tuning.Without(c.Field), a.sources.Flags.Without(c.Field)
	}
	a.Session.SetSources(a.tunedSources())
	for _, p := range a.Session.Panes {
		for _, c := range changes { // each pane keeps its value, which may now be an edit or no longer one
			a.Session.Edit(p, c.Field, c.Field.Get(p.Settings()))
		}
	}
	what := changes[0].Field.Key
	if len(changes) > 1 {
		what = fmt.Sprint(len(changes), " settings")
	}
	a.say("Saved " + what + " to " + a.sources.Path + skipped)
	a.notice.left *= 2
}
