// Package pane is one of the window's side-by-side runs. A pane takes frames from a source, shows them on
// a stage, keeps them in a history, and feeds its meters from that. It does not know which kind of source it has.
package pane

import (
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/internal/ai/crowd"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/run/source"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/internal/view/stage"
	"example.com/footfall/movement"
)

// Pane is a source, and all that is kept of its frames.
type Pane struct {
	// Stage and Instruments are those of the frame as it was played, or else as it has been redrawn.
	Stage *stage.Stage
	*Instruments
	History *history.History
	// Detail is what overlays show of the frame, as of the last Refresh.
	Detail frame.Detail
	// Crowd is scenery that runs. It is no part of the history.
	Crowd crowd.Crowd
	// Heard is the cues that have played since the window last took them.
	Heard []stage.Heard
	// Watching goes into the history with each frame.
	Watching Watching

	played picture
	redraw redraw

	// source makes the present, and stands at the frame with the number sourceAt.
	source   source.Source
	sourceAt int
	// shown is the source, or else the history's own frames while the past is shown.
	shown source.Source
	// number is that of the frame that is shown.
	number int

	setup   source.Setup
	clock   frame.Clock // on the source's time
	display float64     // the real display's time at its last frame
	tuning  tuning
	past    past
	trial   trial
	version int

	crowdController *movement.Controller
}

// A picture is a stage, and the instruments that go with what it has shown.
type picture struct {
	stage       *stage.Stage
	instruments Instruments
}

// usePicture makes a picture the one that is drawn and metered.
func (p *Pane) usePicture(shown *picture) {
	p.Stage = shown.stage
	p.Instruments = &shown.instruments
}

// Watching is how the user was looking at a frame.
type Watching struct {
	Look camera.Look
	// Speed is the clock's, or 0 if that was not running.
	Speed float64
}

// Start returns a pane at time zero.
func Start(setup source.Setup) *Pane { return newPane(setup, source.Start(setup)) }

func newPane(setup source.Setup, from source.Source) *Pane {
	p := &Pane{History: &history.History{}, setup: setup, source: from, shown: from}
	p.clock.Time = from.Frame().Elapsed
	p.display = from.Frame().Time
	p.buildStage()
	p.takeFrame()
	p.Refresh()
	return p
}

// Loop starts the script again with a new source, at a time after the latest frame. The history goes on.
func (p *Pane) Loop(origin float64) {
	p.source = source.StartAt(p.setup, origin)
	p.shown = p.source
	p.tuning.applied = p.setup.Stack
	p.tuning.waiting = false
	p.clock = frame.Clock{}
	p.display = origin
	p.Crowd.Runners = nil
	p.takeFrame()
}

// Replay returns a pane at the start of a recorded history, which becomes its own.
func Replay(setup source.Setup, h *history.History) *Pane {
	recorded := source.NewRecorded(setup.Script.Level, h)
	p := &Pane{History: h, setup: setup, source: recorded, sourceAt: nowhere, shown: recorded}
	p.past.recorded = recorded
	p.past.shown = true
	p.buildStage()
	p.showPast(h.Frames.First())
	p.settle()
	return p
}

func (p *Pane) buildStage() {
	p.tuning.applied = p.setup.Stack
	p.tuning.resolve(p.setup.Stack, p.Frame())
	p.played.stage = stage.New(p.setup.Script.Level, p.tuning.asPlayed, p.Frame().Time)
	p.usePicture(&p.played)
	p.crowdController = p.tuning.staged.NewController()
}

// OnLevel returns a pane on another level, at the same time, with a new history and none of the script's
// events. The characters stay where they are if they fit, and it reports whether the player does.
func (p *Pane) OnLevel(setup source.Setup) (moved *Pane, fits bool) {
	return p.goingOnFrom(setup, new(p.History.Ticks.At(p.TickShown())))
}

func (p *Pane) goingOnFrom(setup source.Setup, last *frame.Tick) (moved *Pane, fits bool) {
	from, fits := source.OnLevel(setup.Script.Level, new(setup.Stack.Resolve(nil)), last, p.Frame().Time)
	resumed := source.Resume(setup, from)
	resumed.EndScript()
	return newPane(setup, resumed), fits
}

// Frame returns the frame that is shown.
func (p *Pane) Frame() *frame.Frame { return p.shown.Frame() }

// FrameNumber returns the shown frame's number in the history.
func (p *Pane) FrameNumber() int { return p.number }

// Version changes whenever the picture may have. While it holds, the picture need not be drawn again.
func (p *Pane) Version() int { return p.version }

// Stopped reports whether a poisoned slot has stopped the run.
func (p *Pane) Stopped() bool { return p.Frame().Stopped != "" }

// EndScript cancels the script's events that are still to come.
func (p *Pane) EndScript() { p.source.EndScript() }

// NextFrame returns the time of the coming frame, where there is no display to follow.
func (p *Pane) NextFrame() float64 { return p.origin() + p.nextFrame() }

// HasOwnRate reports whether frames come when NextFrame says, and not with the real display's.
func (p *Pane) HasOwnRate() bool {
	_, isPaced := p.source.(source.Pacer)
	return isPaced || p.Wanted().Frame.Rate > 0
}

// nextFrame is NextFrame on the source's time.
func (p *Pane) nextFrame() float64 {
	if pacer, ok := p.source.(source.Pacer); ok {
		return pacer.NextFrame()
	}
	return p.clock.Next(p.Wanted())
}

// origin returns when, on the pane's clock, the source's time began.
func (p *Pane) origin() float64 { return p.source.Frame().Origin }

// NextTick returns when the next fixed tick is due.
func (p *Pane) NextTick() float64 { return p.origin() + p.source.NextTick() }

// RunTo plays every frame up to a time, with no display.
func (p *Pane) RunTo(time float64) {
	for p.NextFrame() <= time+frame.Slack && !p.Stopped() {
		p.clock.Show(p.nextFrame())
		p.advance()
	}
	p.display = time
}

// Present plays what is due when the real display shows a frame at a time.
func (p *Pane) Present(time float64) {
	if p.HasOwnRate() {
		p.RunTo(time)
		return
	}
	at := p.clock.OnDisplay(p.Wanted(), time-p.origin(), time-p.display)
	if at > p.clock.Time+frame.Slack && !p.Stopped() {
		p.clock.Show(at)
		p.advance()
	}
	p.display = time
}

// ShowTicksTo plays up to a time, and then draws any fixed ticks that are due by then without waiting for a frame.
func (p *Pane) ShowTicksTo(time float64) {
	fixed := p.Wanted().Tick.Policy == engine.Fixed
	if p.HasOwnRate() || !fixed {
		p.Present(time)
	}
	p.display = time
	if fixed && p.NextTick() <= time+frame.Slack {
		p.clock.ShowExtra(time - p.origin())
		p.advance()
	}
}

// advance has the source make the clock's latest frame.
func (p *Pane) advance() {
	if p.redraw.stale { // a change made as time runs is from now on
		p.carryOnFromRedraw()
	}
	if p.tuning.waiting {
		p.applyTuning()
	}
	p.source.Advance(p.clock.Time)
	p.takeFrame()
}

// takeFrame shows the source's new frame, and remembers it.
func (p *Pane) takeFrame() {
	f := p.source.Frame()
	p.sourceAt = p.History.Frames.Last() + 1
	p.show(p.sourceAt)
	p.History.Add(f, history.Showing{
		Measured: p.played.stage.Measure(),
		Events:   p.played.stage.Events,
		Look:     p.Watching.Look,
		Speed:    p.Watching.Speed,
	})
	p.runCrowd(f)
	p.noteElapsed(f.Elapsed)
	p.checkpointIfDue()
}

// runCrowd steps the bots through a frame's ticks.
func (p *Pane) runCrowd(f *frame.Frame) {
	count := int(f.Settings.Crowd.Count)
	if count == 0 {
		p.Crowd.Runners = nil
		return
	}
	for i := range f.Steps {
		step := &f.Steps[i]
		step.Rules.Govern(p.crowdController)
		p.Crowd.Tick(p.played.stage.Scenery, p.crowdController, count, step.Feet, step.End)
	}
}

// show puts the shown source's frame, which has a number, on the stage.
func (p *Pane) show(number int) {
	const mostHeard = 64 // where no window takes them
	f := p.Frame()
	if f.Settings != p.tuning.ranUnder {
		p.resolveTuning()
	}
	p.number = number
	p.version++
	p.played.stage.Show(f)
	p.Heard = slices.Delete(p.Heard, 0, max(0, len(p.Heard)-mostHeard))
	p.Heard = append(p.Heard, p.played.stage.Heard...)
}

// Refresh brings the meters and the overlays' detail up to the frame that is shown.
func (p *Pane) Refresh() {
	p.readInstruments(&p.played.instruments, &measurements{})
	if p.past.shown || p.redraw.shown {
		p.Redraw()
	}
	p.inspect()
}

func (p *Pane) readInstruments(in *Instruments, redrawn *measurements) {
	// Figures that change in every frame can be read only while time is slow.
	in.follow(p.History, redrawn, p.number, p.TickShown(), p.Watching.Speed < 1)
}

func (p *Pane) inspect() {
	view := p.Settings()
	p.Detail.Clear()
	// Only a simulation knows the companion's plans, so for those it is taken back to the frame.
	needsSimulation := p.past.shown && (view.Overlay.Graph || view.Overlay.Path)
	if needsSimulation && p.rewindSource() {
		p.source.Inspect(&p.Detail, view)
	} else {
		p.shown.Inspect(&p.Detail, view)
	}
}
