package pane

import (
	"slices"
	"sort"

	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/source"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/internal/view/stage"
)

// past is how a pane goes back. The past is always shown from the history. A source that can rewind is
// taken back too, but only when it is needed: to play on from there, or for what no history holds.
type past struct {
	shown    bool
	recorded *source.Recorded // made when the past is first shown
	// betweenFrames is whether a tick has been shown on top of the frame, so that the stage is at no frame.
	betweenFrames bool
	checkpoints   []checkpoint
}

// A checkpoint is all that one frame carries to the next.
type checkpoint struct {
	frame  int
	time   float64
	origin float64
	stage  stage.Snapshot
	source source.Snapshot // nil where the source cannot rewind
	// retunings is the changes of settings between this checkpoint and the next.
	retunings []retuning
	// elapsed is the source's own time in each frame after this one. The pane's clock would round it.
	elapsed []float64
}

// A retuning is a stack that a source was given after a frame.
type retuning struct {
	after int
	stack config.Stack
}

const (
	// checkpointEvery weighs memory against the frames that one seek plays.
	checkpointEvery = 1 // s
	// warmUp is the least that is played before a frame, to fill the onion skins.
	warmUp = 0.25 // s
	// nowhere is the place of a source that has made none of the history's frames.
	nowhere = -1
)

func (p *Pane) checkpointIfDue() {
	all := p.past.checkpoints
	if f := p.Frame(); len(all) == 0 || f.Time >= all[len(all)-1].time+checkpointEvery || f.Origin > all[len(all)-1].origin {
		p.checkpoint()
	}
}

func (p *Pane) checkpoint() {
	c := checkpoint{frame: p.number, time: p.Frame().Time, origin: p.Frame().Origin, stage: p.played.stage.Snapshot()}
	if rewinder, ok := p.source.(source.Rewinder); ok && p.sourceAt == p.number {
		const usualFrames = 64
		c.source = rewinder.Snapshot()
		c.elapsed = make([]float64, 0, usualFrames)
	}
	p.past.checkpoints = append(p.past.checkpoints, c)
}

func (p *Pane) noteElapsed(elapsed float64) {
	if all := p.past.checkpoints; len(all) > 0 && all[len(all)-1].source != nil {
		c := &all[len(all)-1]
		c.elapsed = append(c.elapsed[:p.number-1-c.frame], elapsed)
	}
}

func (p *Pane) noteRetuning() {
	c := &p.past.checkpoints[len(p.past.checkpoints)-1]
	c.retunings = append(c.retunings, retuning{p.number, p.setup.Stack})
}

// checkpointBy returns the index of the latest checkpoint at or before a frame.
func (p *Pane) checkpointBy(number int) int {
	all := p.past.checkpoints
	return max(0, sort.Search(len(all), func(i int) bool { return all[i].frame > number })-1)
}

// InPast reports whether the pane is showing its history.
func (p *Pane) InPast() bool { return p.past.shown }

// Oldest returns the time of the earliest frame that the pane can go back to.
func (p *Pane) Oldest() float64 { return p.past.checkpoints[0].time }

// LookShown returns how the user was looking at the frame that is shown.
func (p *Pane) LookShown() camera.Look { return p.History.Frames.At(p.number).Look }

// TickShown returns the number in the history of the latest tick that is shown.
func (p *Pane) TickShown() int {
	if p.past.shown {
		return p.past.recorded.Tick()
	}
	return p.History.Ticks.Last()
}

// Seek shows the latest frame by a time. Nothing is lost until PlayOn.
func (p *Pane) Seek(time float64) {
	target := p.History.Frames.By(max(time, p.Oldest()))
	if target == p.number && !p.past.betweenFrames {
		return
	}
	p.leavePresent()
	index := p.checkpointBy(target)
	if index > 0 && p.History.Frames.TimeOf(target)-p.past.checkpoints[index].time < warmUp {
		index--
	}
	if c := &p.past.checkpoints[index]; target < p.number || c.frame > p.number || p.past.betweenFrames {
		p.restore(c)
	}
	for p.number < target {
		p.showPast(p.number + 1)
	}
	p.settle()
}

func (p *Pane) leavePresent() {
	if p.past.shown {
		return
	}
	if p.past.recorded == nil {
		p.past.recorded = source.NewRecorded(p.setup.Script.Level, p.History)
	}
	p.past.recorded.ShowFrame(p.number)
	p.past.shown = true
	p.shown = p.past.recorded
}

func (p *Pane) restore(c *checkpoint) {
	p.past.recorded.ShowFrame(c.frame)
	p.past.betweenFrames = false
	p.number = c.frame
	p.played.stage.Restore(&c.stage)
	p.resolveTuning()
}

// showPast shows a frame of the history, after the one before it.
func (p *Pane) showPast(number int) {
	p.past.recorded.ShowFrame(number)
	p.show(number)
	p.checkpointIfDue() // a recording's are made as it is first played
}

// settle ends a move through the past.
func (p *Pane) settle() {
	p.trial.stale = true
	p.version++
	p.Refresh()
}

// SeekTick is Seek, and then moves the body on to any tick that has come since that frame.
func (p *Pane) SeekTick(time float64) {
	p.Seek(time)
	number := p.History.Ticks.By(time)
	if number <= p.TickShown() {
		return
	}
	p.leavePresent()
	seconds := p.past.recorded.ShowTick(number)
	p.past.betweenFrames = true
	p.played.stage.Animate(p.Frame(), seconds)
	p.settle()
}

// rewindSource brings the source to the frame that is shown, and reports whether it could.
func (p *Pane) rewindSource() bool {
	if p.sourceAt == p.number {
		return true
	}
	c := &p.past.checkpoints[p.checkpointBy(p.number)]
	if c.source == nil {
		return false
	}
	if p.sourceAt > p.number || p.sourceAt <= c.frame {
		p.source = c.source.Restore()
		p.sourceAt = c.frame
	}
	for p.sourceAt < p.number {
		for _, r := range c.retunings {
			if r.after == p.sourceAt {
				p.source.Configure(r.stack)
			}
		}
		p.source.Advance(c.elapsed[p.sourceAt-c.frame])
		p.sourceAt++
	}
	return true
}

// PlayOn makes the frame that is shown the present, under the wanted settings, and drops all that came after it.
func (p *Pane) PlayOn() {
	if !p.past.shown {
		if p.tuning.waiting {
			p.applyTuning()
		}
		return
	}
	p.Seek(p.Frame().Time) // back from between two frames
	rewound := p.rewindSource()
	if !rewound {
		p.source = source.Resume(p.setup, p.past.recorded.Resumption())
		p.sourceAt = p.number
	}
	if !rewound || p.number != p.History.Frames.Last() {
		p.clock = frame.Clock{Number: p.number, Time: p.source.Frame().Elapsed}
	}
	p.display = p.Frame().Time
	p.dropFuture()
	p.past.shown = false
	p.shown = p.source
	if !rewound {
		p.checkpoint()
	}
	p.applyTuning()
}

// dropFuture forgets all that came after the frame that is shown.
func (p *Pane) dropFuture() {
	p.History.Cut(p.number)
	last := p.checkpointBy(p.number)
	p.past.checkpoints = slices.Delete(p.past.checkpoints, last+1, len(p.past.checkpoints))
	c := &p.past.checkpoints[last]
	c.retunings = slices.DeleteFunc(c.retunings, func(r retuning) bool { return r.after >= p.number })
}

// Forget frees the history from before a time.
func (p *Pane) Forget(time float64) {
	all := p.past.checkpoints
	if len(all) < 2 || all[1].time > time {
		return
	}
	stillNeeded := sort.Search(len(all), func(i int) bool { return all[i].time > time }) - 1
	p.past.checkpoints = slices.Delete(all, 0, stillNeeded)
	p.History.Forget(p.Oldest())
}
