package editor

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
)

// OutcomeOf returns an outcome's value in the lead pane, and whether the scope's panes disagree on it by as much as shows.
func (e *Editor) OutcomeOf(kind outcome.Kind) (value float64, mixed bool) {
	value = e.Lead().Outcomes().Values[kind]
	return value, slices.ContainsFunc(e.Chosen(), func(p *pane.Pane) bool {
		other := p.Outcomes().Values[kind]
		return other != value && !(math.Abs(other-value) <= outcome.Tolerance*value)
	})
}

// Pinned reports whether an outcome is held where it is while others are solved for.
func (e *Editor) Pinned(kind outcome.Kind) bool { return slices.Contains(e.pinned, kind) }

// TogglePin pins an outcome, or lets it go.
func (e *Editor) TogglePin(kind outcome.Kind) {
	label := outcome.All[kind].Label
	if e.Pinned(kind) {
		e.pinned = slices.DeleteFunc(e.pinned, func(k outcome.Kind) bool { return k == kind })
		e.Say(label + " may change again")
		return
	}
	e.pinned = append(e.pinned, kind)
	e.Say(label + " is pinned: solving for another outcome keeps it")
}

// Baseline is the scope's panes as they are before some solving. Each move of a drag solves
// from the baseline at its start, so that the answer does not depend on the way that the mouse came.
type Baseline []origin

type origin struct {
	settings config.Settings
	values   outcome.Values
}

// Baseline returns the scope's panes as they are now.
func (e *Editor) Baseline() (b Baseline) {
	for _, p := range e.Chosen() {
		b = append(b, origin{*p.Wanted(), p.Outcomes().Values})
	}
	return b
}

// Goal is an outcome to solve for.
type Goal struct {
	outcome.Want
	// Hold is outcomes to keep, beside those that are pinned.
	Hold []outcome.Kind
	// Vary is the settings that may change, or nil for the usual ones. A pin frees them all.
	Vary []*config.Field
}

// Achieve meets a goal in each of the scope's panes, from that pane's own settings. If one cannot, none changes.
func (e *Editor) Achieve(from Baseline, goal Goal) error {
	scope, err := e.feelScope()
	if err != nil {
		return err
	}
	var solved []config.Settings
	var news string
	for i := range from {
		// Panes that move alike get one answer, and so go on moving alike.
		twin := slices.IndexFunc(from[:i], func(o origin) bool { return o.movesLike(&from[i]) })
		if twin >= 0 {
			solved = append(solved, solved[twin])
			continue
		}
		changes, err := e.solve(&from[i], goal)
		if err != nil && len(from) > 1 {
			err = fmt.Errorf("pane %s: %w", lab.Letter(i), err)
		}
		if err != nil {
			return err
		}
		solved = append(solved, from[i].settings)
		changes.Apply(&solved[i])
		if i > 0 {
			news = "Solved for each pane"
		} else if changes != nil {
			news = strings.TrimSuffix(ListChanges(changes)+". "+outcome.Caveat(&from[0].settings, &solved[0]), ". ")
		}
	}
	if err := e.revise(e.withFeels(scope, solved), strings.ToLower(outcome.All[goal.Kind].Label)); err != nil {
		return err
	}
	if news != "" {
		e.Say(news)
	}
	return nil
}

func (o *origin) movesLike(other *origin) bool {
	byStep := o.settings.Faults.DependsOnStep() || other.settings.Faults.DependsOnStep()
	return o.settings.Settings == other.settings.Settings && (!byStep || o.values == other.values)
}

func (e *Editor) solve(from *origin, goal Goal) (config.Layer, error) {
	wants := []outcome.Want{goal.Want}
	for _, o := range outcome.All {
		held := e.Pinned(o.Kind) || slices.Contains(goal.Hold, o.Kind)
		if value := from.values[o.Kind]; held && o.Kind != goal.Kind && value >= o.Range.Min && value <= o.Range.Max {
			wants = append(wants, outcome.Want{Kind: o.Kind, Value: value})
		}
	}
	if len(e.pinned) == 0 {
		return outcome.Solve(from.settings, wants, goal.Vary)
	}
	changes, err := outcome.Solve(from.settings, wants, nil)
	if conflict, ok := errors.AsType[*outcome.Conflict](err); ok && len(conflict.Wants) > 1 {
		return nil, fmt.Errorf("%s cannot be %s with those pins; unpin one", strings.ToLower(outcome.All[goal.Kind].Label), goal.Kind.Format(goal.Value))
	}
	return changes, err
}

// withFeels returns the workspace with the movement of some settings, one for each chosen pane.
// What comes out the same in all of them is one edit of the scope.
func (e *Editor) withFeels(scope workspace.Scope, solved []config.Settings) workspace.Workspace {
	w, chosen := *e.Workspace(), e.Chosen()
	feels := make([]config.Settings, len(chosen))
	for i, p := range chosen {
		feels[i] = *p.Wanted()
		feels[i].Settings = solved[i].Settings
	}
	for _, f := range config.Fields {
		first := f.Get(&feels[0])
		shared := !slices.ContainsFunc(feels, func(s config.Settings) bool { return f.Get(&s) != first })
		for i, p := range chosen {
			switch value := f.Get(&feels[i]); {
			case value == f.Get(p.Wanted()):
			case shared:
				w = w.Set(scope, config.Change{Field: f, Value: value})
			default:
				w = w.SetHere(e.LeadIndex()+i, config.Change{Field: f, Value: value})
			}
		}
	}
	return w
}
