package pane

import (
	"example.com/footfall/engine"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/tuning/config"
)

// TrialSeconds returns how much input an edit is tried on: the last ten seconds, or as much as the script's loop has had.
func (p *Pane) TrialSeconds() float64 {
	const most = 10
	f := p.Frame()
	return min(most, f.Time-max(p.Oldest(), f.Origin))
}

// A trial is the path that the edits made while time stood still would have given.
type trial struct {
	stale    bool
	scenery  *engine.World     // of another level, if one is being tried
	replayer *history.Replayer // made at the first trial
	played   []meter.Tick
	tried    []meter.Tick
}

// RunTrial plays the last few seconds again under any edits that are waiting. It is for
// once in a frame, since one move of the mouse can change several settings.
func (p *Pane) RunTrial() {
	t := &p.trial
	if !t.stale {
		return
	}
	t.stale = false
	t.played = t.played[:0]
	t.tried = t.tried[:0]
	p.version++
	if !p.Trying() {
		return
	}
	if t.replayer == nil {
		t.replayer = history.NewReplayer(p.Scenery().Level())
	}
	trial := p.Trial()
	t.played = p.History.Path(t.played, trial.From, trial.To)
	t.tried = t.replayer.Try(t.tried, trial)
}

// Trial returns the last few seconds, with the edits that are waiting.
func (p *Pane) Trial() history.Trial {
	return history.Trial{
		History: p.History,
		Input:   p.setup.Input.Samples(),
		From:    p.History.Ticks.By(p.Frame().Time - p.TrialSeconds()),
		To:      p.TickShown(),
		Changes: p.tuning.tried,
	}
}

// TrialPaths returns the path that was played, and the one that the waiting edits would have given. Both may be empty.
func (p *Pane) TrialPaths() (played, tried []meter.Tick) {
	if !p.Trying() {
		return nil, nil
	}
	return p.trial.played, p.trial.tried
}

// Tried returns the settings that are being tried, and how far they move the path.
// They are nil if there is no trial, and empty if only the level has changed.
func (p *Pane) Tried() (config.Layer, history.Gap) {
	played, tried := p.TrialPaths()
	if len(tried) == 0 {
		return nil, history.Gap{}
	}
	return append(config.Layer{}, p.tuning.tried...), history.GapBetween(played, tried)
}
