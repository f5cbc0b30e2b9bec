package pane

import (
	"cmp"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/run/source"
)

// TryLevel shows another level round the frame, and tries the last few seconds in it. [Pane.OnLevel] plays on there.
// The pane's own level ends the trial.
func (p *Pane) TryLevel(level *engine.Level) {
	p.trial.scenery = nil
	if level != p.setup.Script.Level {
		p.trial.scenery = engine.NewWorld(level, p.Wanted().NewController(), p.Wanted().Tick)
		p.trial.scenery.SetLayout(p.Frame().Layout)
	}
	p.trial.replayer = nil
	p.trial.stale = true
	p.version++
}

// UseScript takes up a script whose level plays just as the pane's own does. The history still holds, so it goes on.
func (p *Pane) UseScript(s *script.Script) {
	if s.Level != p.setup.Script.Level {
		p.played.stage.UseLevel(s.Level)
		if p.redraw.stage != nil {
			p.redraw.stage.UseLevel(s.Level)
		}
	}
	p.setup.Script = s
	p.TryLevel(s.Level)
}

// TriesLevel reports whether another level is waiting for time to move on.
func (p *Pane) TriesLevel() bool { return p.trial.scenery != nil }

// Scenery returns the level that the picture is of, with nobody in it.
func (p *Pane) Scenery() *engine.World { return cmp.Or(p.trial.scenery, p.Stage.Scenery) }

// Script returns what the pane is playing.
func (p *Pane) Script() *script.Script { return p.setup.Script }

// StandingAt is [Pane.OnLevel] with the player at rest at a place.
func (p *Pane) StandingAt(setup source.Setup, feet geom.Vec) *Pane {
	last := p.History.Ticks.At(p.TickShown())
	last.Player.State.Teleport(feet)
	moved, _ := p.goingOnFrom(setup, &last)
	return moved
}
