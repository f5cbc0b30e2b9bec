package pane

import (
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
)

// tuning is what follows from a pane's stack of settings and the frame that it shows.
type tuning struct {
	// applied is the stack that the present last ran under, and waiting is whether the pane has had another since.
	applied config.Stack
	waiting bool

	ranUnder *config.Settings // the frame's own, which the rest was worked out for
	wanted   *config.Settings // what the next frame would run under
	staged   *config.Settings // the frame's own, with the view and the drawing that the user has now
	asPlayed *config.Settings // staged, with the frame's own drawing
	// tried is where wanted differs from the frame's own, if the user has changed more than those since time last moved.
	tried config.Layer

	outcomes      outcome.Measurement
	outcomesUnder config.Settings
}

func (t *tuning) resolve(stack config.Stack, f *frame.Frame) {
	t.ranUnder = f.Settings
	t.wanted = new(stack.Resolve(f.Imposed))
	t.staged = new(*f.Settings)
	t.staged.CopyView(t.wanted)
	t.staged.SetDrawing(t.wanted.Drawing())
	t.asPlayed = new(*t.staged)
	t.asPlayed.SetDrawing(f.Settings.Drawing())
	t.tried = nil
	if t.waiting && !f.Traits.Untunable && changesToPlay(t.applied.Resolve(f.Imposed), t.wanted) != nil {
		t.tried = changesToPlay(*f.Settings, t.wanted)
	}
}

// PlayAlike reports whether two sets of settings differ only in the view and the drawing.
func PlayAlike(a, b config.Settings) bool { return changesToPlay(a, &b) == nil }

// changesToPlay returns the differences between two sets of settings, but for those of the view and the drawing.
func changesToPlay(from config.Settings, to *config.Settings) config.Layer {
	from.SetDrawing(to.Drawing())
	return config.Capture(to, func(f *config.Field) bool { return !f.OfView() && f.Get(&from) != f.Get(to) })
}

func (p *Pane) resolveTuning() {
	p.tuning.resolve(p.setup.Stack, p.Frame())
	p.played.stage.Configure(p.tuning.asPlayed)
	p.trial.stale = true
	p.version++
}

// Retune gives the pane other settings. The view changes at once, the drawing at the next Redraw, and the rest as time next moves on.
func (p *Pane) Retune(stack config.Stack) {
	if stack.Equal(p.setup.Stack) {
		return
	}
	p.setup.Stack = stack
	p.redraw.stale = true
	clear(p.redraw.restyled)
	p.tuning.waiting = true
	p.resolveTuning()
	p.inspect()
}

// ReloadCues takes up folders of cues and modules that have been read again.
func (p *Pane) ReloadCues() {
	p.tuning.waiting = true // since a module's numbers may have changed
	p.resolveTuning()
	p.played.stage.ReloadCues()
	p.Stage.Registry = p.played.stage.Registry
}

// Repaint asks for a new picture of the same frame, as a character that has been read again needs.
func (p *Pane) Repaint() { p.version++ }

// applyTuning hands the pane's stack to its source, which must stand at the frame that is shown.
func (p *Pane) applyTuning() {
	p.tuning.applied = p.setup.Stack
	p.tuning.waiting = false
	p.source.Configure(p.setup.Stack)
	p.noteRetuning()
	p.resolveTuning()
}

// Wanted returns the settings that the next frame would run under. They must not be changed.
func (p *Pane) Wanted() *config.Settings { return p.tuning.wanted }

// Settings returns the settings that the picture is of: in the past those of the time, unless others are being tried.
func (p *Pane) Settings() *config.Settings {
	if p.past.shown && !p.Trying() {
		return p.tuning.staged
	}
	return p.tuning.wanted
}

// Trying reports whether an edit to more than the view and the drawing is waiting for time to move on.
func (p *Pane) Trying() bool { return p.tuning.tried != nil || p.TriesLevel() }

// Outcomes returns what the wanted settings add up to. It measures only when they have changed.
func (p *Pane) Outcomes() *outcome.Measurement {
	t := &p.tuning
	now, then := t.wanted, &t.outcomesUnder
	if now.Settings != then.Settings || now.Faults != then.Faults || now.Tick != then.Tick || now.Frame != then.Frame {
		t.outcomes = outcome.Measure(*now)
		t.outcomesUnder = *now
	}
	return &t.outcomes
}
