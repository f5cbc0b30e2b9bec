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
	staged   *config.Settings // the frame's own, with the view that the user has now
	// tried is where wanted differs from the frame's own, if the user has changed more than the view since time last moved.
	tried config.Layer

	outcomes      outcome.Measurement
	outcomesUnder config.Settings
}

func (t *tuning) resolve(stack config.Stack, f *frame.Frame) {
	t.ranUnder = f.Settings
	t.wanted = new(stack.Resolve(f.Imposed))
	t.staged = new(*f.Settings)
	t.staged.CopyView(t.wanted)
	t.tried = nil
	if t.waiting && changesBeyondView(new(t.applied.Resolve(f.Imposed)), t.wanted) != nil {
		t.tried = changesBeyondView(f.Settings, t.wanted)
	}
}

func changesBeyondView(from, to *config.Settings) config.Layer {
	return config.Capture(to, func(f *config.Field) bool { return !f.OfView() && f.Get(from) != f.Get(to) })
}

func (p *Pane) resolveTuning() {
	p.tuning.resolve(p.setup.Stack, p.Frame())
	p.Stage.Configure(p.tuning.staged)
	p.trial.stale = true
	p.version++
}

// Retune gives the pane other settings. The view changes at once, and the rest as time next moves on.
func (p *Pane) Retune(stack config.Stack) {
	if stack.Equal(p.setup.Stack) {
		return
	}
	p.setup.Stack = stack
	p.tuning.waiting = true
	p.resolveTuning()
	p.inspect()
}

// ReloadCues takes up folders of cues and modules that have been read again.
func (p *Pane) ReloadCues() {
	p.tuning.waiting = true // since a module's numbers may have changed
	p.resolveTuning()
	p.Stage.ReloadCues()
}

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

// Trying reports whether an edit to more than the view is waiting for time to move on.
func (p *Pane) Trying() bool { return p.tuning.tried != nil }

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
