package lab

import (
	"image/color"

	"example.com/footfall/engine"
	"example.com/footfall/internal/run/film"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/figure"
	"example.com/footfall/render"
)

// TrialSeconds is how much input an edit is tried on.
const TrialSeconds = 10

// A trial is the edits made while time stood still, and the path that they would have given.
type trial struct {
	changes  config.Layer
	settings config.Settings // the pane's, with the changes
	stale    bool
	redraws  int

	stage    *film.Stage
	old, new []meter.Tick
}

func (t *trial) resolve(p *Pane) {
	if len(t.changes) > 0 {
		t.settings = *p.Pane.Settings()
		t.changes.Apply(&t.settings)
	}
}

// redraw waits for the frame, since one move of the mouse can change several settings.
func (t *trial) redraw(p *Pane, log *engine.Log) {
	if !t.stale {
		return
	}
	t.old, t.new, t.stale = t.old[:0], t.new[:0], false
	if t.redraws++; len(t.changes) == 0 {
		return
	}
	if t.stage == nil {
		t.stage = film.NewStage(p.World.Level())
	}
	from, to := p.Film.Ticks.By(p.FrameTime()-TrialSeconds), p.TickShown()
	t.old = p.Film.Path(t.old, from, to)
	t.new = t.stage.Try(t.new, film.Trial{Film: p.Film, Input: log.Samples(), From: from, To: to, Changes: t.changes})
}

// Tried returns the edits that are being tried, and how far they move the path.
func (p *Pane) Tried() (config.Layer, film.Gap) {
	if len(p.trial.new) == 0 {
		return nil, film.Gap{}
	}
	return p.trial.changes, film.GapBetween(p.trial.old, p.trial.new)
}

// The colours of a trial's two paths.
var (
	OldPathColor = color.NRGBA{0x4a, 0x57, 0x70, 0xff}
	NewPathColor = color.NRGBA{0xf0, 0x2d, 0x8a, 0xff}
)

func (p *Pane) drawTrial(s sketch) {
	t := &p.trial
	if len(t.new) == 0 {
		return
	}
	s.path(render.Stroke{Points: 4.6, Color: OldPathColor}, t.old)
	s.path(render.Stroke{Points: 2.4, Color: NewPathColor}, t.new)
	if shift := t.new[len(t.new)-1].Feet.Sub(t.old[len(t.old)-1].Feet); shift.Len() > 0.01 {
		s.Strokes = figure.Silhouette(s.Strokes, &p.Animator.Skeleton, shift, NewPathColor)
	}
}

func (s sketch) path(like render.Stroke, path []meter.Tick) {
	const shortest = 0.04 // m
	from := path[0]
	for i, to := range path {
		if to.Cuts != from.Cuts {
			from = to
		} else if to.Feet.Dist(from.Feet) > shortest || i == len(path)-1 {
			s.lines(like, from.Feet, to.Feet)
			from = to
		}
	}
}
