package editor

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
)

// Scoped returns the panes that a change to a setting is made from.
func (e *Editor) Scoped(f *config.Field) []*pane.Pane {
	if f.Scope == config.Window {
		return e.Session.Panes
	}
	return e.Chosen()
}

// ValueOf returns a setting's value in the scope, and whether its panes disagree.
func (e *Editor) ValueOf(f *config.Field) (value config.Value, mixed bool) {
	panes := e.Scoped(f)
	value = f.Get(panes[0].Wanted())
	return value, slices.ContainsFunc(panes[1:], func(p *pane.Pane) bool { return f.Get(p.Wanted()) != value })
}

// revise plays a revision of the workspace, unless it brings a mistake. Every edit comes through here.
// What names the edit, for when it is undone.
func (e *Editor) revise(w workspace.Workspace, what string) error {
	if err := w.CheckSettings(); err != nil && e.Workspace().CheckSettings() == nil {
		return err
	}
	e.noteStepTo(w, what)
	e.show(w)
	return nil
}

// show plays a revision that has the same page open.
func (e *Editor) show(w workspace.Workspace) {
	shown := e.shownModels()
	e.Session.Revise(w)
	if !slices.Equal(shown, e.shownModels()) {
		e.retryBrokenModels()
		e.Rewatch()
	}
	e.keeper.stale = true
	e.Choose(e.scope)
}

// scopeFor returns the panes that a change to a setting reaches, or why the scope may not change it.
func (e *Editor) scopeFor(f *config.Field) (workspace.Scope, error) {
	network := &e.Lead().Frame().Network
	recorded := e.Session.Page().Recording != nil
	switch {
	case e.Session.Online() && f.StartsGame():
		return 0, errors.New(f.Key + " cannot change during a network game; it is set as the host starts")
	case recorded && f.StartsGame() && (network.Linked || f.Key == "net.role"):
		return 0, errors.New(f.Key + " cannot change in this recording; save it as a scenario, and change it there")
	case !network.Linked || recorded || f.Scope != config.Simulation || f.StartsGame():
		return e.Workspace().ScopeOf(e.scope, f), nil
	case network.Joiner:
		return 0, errors.New("refused: only the host changes " + f.Key)
	case network.Screen == config.OnServer:
		return workspace.AllPanes, nil // the server tells everyone
	case e.Workspace().ScopeOf(e.scope, f) != workspace.AllPanes && !network.Host:
		return 0, errors.New("refused: this pane is a client, and only the server changes " + f.Key + "; choose All")
	}
	return e.scope, nil
}

// Set changes a setting in the scope.
func (e *Editor) Set(f *config.Field, value config.Value) error {
	return e.SetAll(config.Layer{{Field: f, Value: value}})
}

// SetAll makes some changes in the scope, as one edit.
func (e *Editor) SetAll(changes config.Layer) error {
	w := *e.Workspace()
	for _, c := range changes {
		scope, err := e.scopeFor(c.Field)
		if err != nil {
			return err
		}
		w = w.Set(scope, c)
	}
	return e.revise(w, ListChanges(changes))
}

// Reset takes a setting back to what the files and the page give it.
func (e *Editor) Reset(f *config.Field) error {
	scope, err := e.scopeFor(f)
	if err != nil {
		return err
	}
	return e.revise(e.Workspace().Reset(scope, f), "the reset of "+f.Key)
}

// ResetAll takes every setting of the scope back to what the files and the page give it.
// Where the server has a say in some, it is the server that resets those.
func (e *Editor) ResetAll() {
	w := *e.Workspace()
	var refused error
	reachesOthers := func(f *config.Field) bool {
		scope, err := e.scopeFor(f)
		return err != nil || scope != w.ScopeOf(e.scope, f)
	}
	if slices.ContainsFunc(e.Edited(), reachesOthers) {
		for _, f := range e.Edited() {
			if scope, err := e.scopeFor(f); err != nil {
				refused = err
			} else {
				w = w.Reset(scope, f)
			}
		}
	} else {
		w = w.ResetAll(e.scope)
	}
	e.Say("Settings reset. Undo brings them back.")
	e.Complain(cmp.Or(e.revise(w, "Reset all"), refused))
}

// Cycle moves a setting to its next value in the scope's panes, on this page only. What names the setting, for the notice.
func (e *Editor) Cycle(key, what string) {
	f := config.Lookup(key)
	scope, err := e.scopeFor(f)
	if err != nil {
		e.Complain(err)
		return
	}
	before := *e.Workspace()
	if err := e.revise(before.Cycle(scope, f), "the switch of "+key); err != nil {
		e.Complain(err)
		return
	}
	var switched []string
	for i, p := range e.Session.Panes {
		if f.Get(p.Wanted()) != f.Get(new(before.Settings(i))) {
			switched = append(switched, lab.Letter(i))
		}
	}
	_, mixed := e.ValueOf(f)
	switch {
	case len(switched) == 0:
		e.Say("That would leave two panes alike. Choose one pane to switch " + what + ".")
	case len(switched) < len(e.Chosen()):
		e.Say("Only " + strings.Join(switched, " and ") + " switched " + what + ", so that the panes still differ")
	case mixed:
		e.Say("Each pane has switched " + what)
	default:
		e.Say(lab.Describe(e.Lead().Wanted(), []*config.Field{f}))
	}
}

// Zoom moves the scope's cameras in or out by some clicks of the wheel, as one pane's view takes them.
func (e *Editor) Zoom(over *pane.Pane, clicks float64) {
	f := config.Lookup("camera.span")
	if over.Wanted().Camera.View == config.Third {
		f = config.Lookup("camera.distance")
	}
	w := *e.Workspace()
	for i := range w.Panes(e.scope) {
		zoomed := math.Round(f.Get(e.Session.Panes[i].Wanted()).Number*math.Pow(0.9, clicks)*100) / 100
		w = w.SetHere(i, config.Change{Field: f, Value: config.Value{Number: geom.Clamp(zoomed, f.Range.Min, f.Range.Max)}})
	}
	e.Complain(e.revise(w, zoomStep))
}

// ShowArc shows the jump's arc in every pane, or leaves it to the settings. That is no edit.
func (e *Editor) ShowArc(shown bool) { e.show(e.Workspace().WithArc(shown)) }

// NextGhost lays the next of the other panes over the lead one, and after the last, none.
func (e *Editor) NextGhost() {
	lead, count := e.LeadIndex(), len(e.Session.Panes)
	if count == 1 {
		e.Say("A ghost is another pane, and this page has only one")
		return
	}
	next := 0
	if ghost, ok := e.Session.GhostOf(lead); ok {
		next = ghost + 1
	}
	if next == lead {
		next++
	}
	choice := string(config.NoGhost)
	e.Say("No ghost")
	if next < count {
		choice = strings.ToLower(lab.Letter(next))
		e.Say("Pane " + lab.Letter(next) + " is laid over pane " + lab.Letter(lead))
	}
	change := config.Change{Field: config.Lookup("overlay.ghost"), Value: config.Value{Choice: choice}}
	e.Complain(e.revise(e.Workspace().SetHere(lead, change), "the ghost"))
}

// ToggleMute silences the sound, or brings it back.
func (e *Editor) ToggleMute() {
	muted := !e.Lead().Wanted().Audio.Mute
	e.Say("Sound on")
	if muted {
		e.Say("Muted")
	}
	e.Complain(e.Set(config.Lookup("audio.mute"), config.Value{On: muted}))
}

// linkPresets is some typical links, from the best to the worst.
var linkPresets = []struct {
	name                     string
	rtt, jitter, loss, burst float64
}{
	{"LAN", 2, 0, 0, 1},
	{"Broadband", 40, 5, 0.5, 1},
	{"Across an ocean", 120, 15, 1, 1},
	{"Mobile", 200, 40, 3, 2},
	{"Bad mobile", 350, 120, 12, 5},
}

// NextLink emulates the next worse link, and after the worst, the best.
func (e *Editor) NextLink() {
	next := linkPresets[0]
	for _, p := range slices.Backward(linkPresets) {
		if p.rtt > e.Lead().Wanted().Net.RttMS {
			next = p
		}
	}
	change := func(key string, number float64) config.Change {
		return config.Change{Field: config.Lookup(key), Value: config.Value{Number: number}}
	}
	e.Say(fmt.Sprintf("%s: %g ms, with %g ms of jitter and %g%% loss", next.name, next.rtt, next.jitter, next.loss))
	e.Complain(e.SetAll(config.Layer{
		change("net.rtt_ms", next.rtt),
		change("net.jitter_ms", next.jitter),
		change("net.loss_percent", next.loss),
		change("net.loss_burst", next.burst),
	}))
}
