package pane

import (
	"slices"

	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/run/source"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/stage"
)

// A redraw is the last few seconds acted out again, under the IK, smoothing and camera that the user has now.
// It has a stage and instruments of its own, so the picture as it was played is still there to go back to.
type redraw struct {
	picture
	// shown is whether it stands in for the picture as played. It has done so since the frame with the number since.
	shown bool
	since int
	// stale is whether the pane's settings have changed since it was drawn.
	stale bool

	frames   *source.Recorded
	smoother *history.Smoother
	// number is that of the frame on its stage, and betweenFrames whether a tick has been shown on top of that.
	number        int
	betweenFrames bool
	measured      measurements
	// restyled holds, for settings in the history, the same with the drawing that the user has now.
	restyled map[*config.Settings]*config.Settings
}

// measurements is a run of frames as the meters take them.
type measurements struct {
	first  int
	frames []meter.Frame
}

// of returns the measurement of the frame with a number, or another if it has none.
func (m *measurements) of(number int, otherwise meter.Frame) meter.Frame {
	if i := number - m.first; i >= 0 && i < len(m.frames) {
		return m.frames[i]
	}
	return otherwise
}

// redrawSeconds is the least that is acted out again: what the meters cover, and as long again for the camera to settle.
const redrawSeconds = 2 * MeterWindow

// Redraw shows the frame as if the drawing that the user has now had been in force for the last few seconds.
// Once begun, that goes on until time has passed every frame that was drawn otherwise.
func (p *Pane) Redraw() {
	r := &p.redraw
	frames := &p.History.Frames
	movedOn := r.shown && r.since != p.number
	from := p.number // the present is left as the user saw it, unless its own drawing has changed
	if p.past.shown || movedOn {
		from = frames.By(max(p.Frame().Time-MeterWindow, p.Frame().Origin))
	}
	differs, _ := p.drawingDiffers(from)
	switch {
	case !differs && movedOn && !p.past.shown && !r.stale:
		p.catchUpRedraw()
		p.carryOnFromRedraw()
	case !differs:
		p.dropRedraw()
	default:
		p.catchUpRedraw()
	}
}

// drawingDiffers reports whether any frame from one to that shown was drawn otherwise than is wanted, and whether any was smoothed otherwise.
func (p *Pane) drawingDiffers(from int) (atAll, inSmoothing bool) {
	h := p.History
	compare := func(number int) {
		played := h.Settings.InForce(number)
		wanted := p.restyle(played, h.Imposed.InForce(number))
		atAll = atAll || wanted.Drawing() != played.Drawing()
		inSmoothing = inSmoothing || wanted.Tick.Smoothing != played.Tick.Smoothing
	}
	compare(from)
	for _, note := range h.Settings.Between(from, p.number) {
		compare(note.At)
	}
	return atAll, inSmoothing
}

// restyle returns a frame's settings with the drawing that the user has now. What a script imposed then still counts.
func (p *Pane) restyle(played *config.Settings, imposed config.Layer) *config.Settings {
	const mostKept = 1024
	r := &p.redraw
	if r.restyled[played] == nil {
		if r.restyled == nil || len(r.restyled) > mostKept {
			r.restyled = map[*config.Settings]*config.Settings{}
		}
		wanted := p.setup.Stack.Resolve(imposed)
		restyled := *played
		restyled.CopyView(&wanted)
		restyled.SetDrawing(wanted.Drawing())
		r.restyled[played] = &restyled
	}
	return r.restyled[played]
}

// catchUpRedraw brings the redraw to the moment that is shown, and presents it.
func (p *Pane) catchUpRedraw() {
	r := &p.redraw
	current := r.shown && !r.stale
	if current && r.number == p.number && r.frames.Tick() == p.TickShown() {
		return
	}
	start := &p.past.checkpoints[p.checkpointBy(p.History.Frames.By(max(p.Frame().Time-redrawSeconds, p.Frame().Origin)))]
	if !current || r.betweenFrames || r.number >= p.number || r.number < start.frame {
		p.startRedraw(start)
	}
	_, smoothAgain := p.drawingDiffers(start.frame)
	for r.number < p.number {
		r.number++
		r.frames.ShowFrame(r.number)
		p.redrawFrame(r.frames.Frame(), smoothAgain)
	}
	if p.past.betweenFrames {
		seconds := r.frames.ShowTick(p.TickShown())
		r.stage.Animate(r.frames.Frame(), seconds)
		r.betweenFrames = true
	}
	p.readInstruments(&r.instruments, &r.measured)
	r.measured = measurements{first: r.number + 1, frames: r.measured.frames[:0]}
	p.usePicture(&r.picture)
	p.version++
}

// startRedraw puts the redraw's stage where the pane's own was at a checkpoint, so that the gait keeps its step.
func (p *Pane) startRedraw(c *checkpoint) {
	r, level := &p.redraw, p.setup.Script.Level
	if r.stage == nil {
		r.stage = stage.New(level, p.tuning.staged, c.time)
		r.frames = source.NewRecorded(level, p.History)
		r.smoother = history.NewSmoother(level)
	}
	if !r.shown {
		r.since = p.number
	}
	r.shown = true
	r.stale = false
	r.betweenFrames = false
	r.number = c.frame
	r.frames.ShowFrame(c.frame)
	f := r.frames.Frame()
	r.stage.RestoreCopy(c.stage)
	r.stage.Configure(p.restyle(f.Settings, f.Imposed))
	r.stage.Registry = p.played.stage.Registry
	r.stage.Animate(f, 0)
	r.instruments = Instruments{}
	r.measured = measurements{first: c.frame, frames: slices.Insert(r.measured.frames[:0], 0, r.stage.Measure())}
}

func (p *Pane) redrawFrame(f *frame.Frame, smoothAgain bool) {
	r := &p.redraw
	settings := p.restyle(f.Settings, f.Imposed)
	// A server, and another player's screen, have smoothing of their own.
	if smoothAgain && r.frames.ShowsOwnTicks() {
		r.smoother.Smooth(f, p.History, r.frames.Tick(), settings.Tick.Smoothing)
	}
	r.stage.Configure(settings)
	r.stage.Registry = p.played.stage.Registry
	r.stage.Show(f)
	r.measured.frames = append(r.measured.frames, r.stage.Measure())
}

// carryOnFromRedraw ends any redraw, and has the frames to come follow on from its picture.
func (p *Pane) carryOnFromRedraw() {
	r := &p.redraw
	if r.shown && r.number == p.number {
		p.played.stage.TakeOver(r.stage)
		p.played.instruments, r.instruments = r.instruments, Instruments{}
	}
	p.dropRedraw()
}

func (p *Pane) dropRedraw() {
	if p.redraw.shown {
		p.usePicture(&p.played)
		p.version++
	}
	p.redraw.shown = false
	p.redraw.stale = false
}
