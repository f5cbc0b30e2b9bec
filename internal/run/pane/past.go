package pane

import (
	"slices"
	"sort"

	"example.com/footfall/engine"
	"example.com/footfall/internal/run/film"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/internal/view/effects"
)

// past is how a pane goes back. An offline world is restored and simulated again, so that all
// within it is as it was. A link cannot be, and a recording must not be, so their frames are
// projected on a stage. Either way the poses and cues are the film's.
type past struct {
	shown       bool
	tick        int // the latest that is shown
	checkpoints []checkpoint
	eventsUntil int64 // the last frame in which the script's events ran

	stage      *film.Stage
	projecting bool
	astray     bool // between two frames, so the next must start from a checkpoint
	adopted    *config.Settings
	present    present
}

// present is what a pane had as it went back.
type present struct {
	Simulation
	settings config.Settings
	frames   frameClock
	events   []script.Event
	dangling Dangling
}

// A checkpoint is all that a frame carries to the next.
type checkpoint struct {
	frames   frameClock
	world    *engine.Snapshot // nil where it can only be projected
	events   []script.Event
	dangling Dangling
	settings config.Settings
	pose     engine.Pose
	animator anim.Animator
	rig      camera.Rig
	effects  effects.Stage
	others   []*Actor // which jets point into, so they are restored in place
	actors   []Actor
}

// checkpointEvery weighs memory against the frames that one seek plays.
const checkpointEvery = 1 // s

// warmUp is the least that is played before a frame, to fill the smoothing and the onion skins.
const warmUp = 0.25 // s

func (p *Pane) checkpoint(forced bool) {
	all := p.past.checkpoints
	if !forced && len(all) > 0 && p.frames.time < all[len(all)-1].frames.time+checkpointEvery {
		return
	}
	c := checkpoint{
		frames: p.frames, events: p.events, dangling: p.Dangling, settings: p.settings, pose: p.Pose,
		animator: p.Animator, rig: p.Rig, effects: p.Effects.Clone(), others: slices.Clone(p.Others),
	}
	for _, other := range p.Others {
		c.actors = append(c.actors, *other)
	}
	if p.Net == nil && !p.past.projecting {
		c.world = new(p.World.Snapshot())
	}
	p.past.checkpoints = append(all, c)
}

func (p *Pane) checkpointFor(frame int) *checkpoint {
	all := p.past.checkpoints
	i := max(0, sort.Search(len(all), func(i int) bool { return int(all[i].frames.count) > frame })-1)
	if i > 0 && p.Film.Frames.At(frame).Time-all[i].frames.time < warmUp && (all[i-1].world == nil) == (all[i].world == nil) {
		i--
	}
	return &all[i]
}

func (p *Pane) restore(c *checkpoint) {
	if c.world == nil {
		p.useStage()
	} else {
		p.Simulation, p.past.projecting = p.past.present.Simulation, false
	}
	p.adopt(&c.settings)
	if c.world != nil {
		p.World.Restore(*c.world)
		p.events = nil // the next tick's are not due yet
		p.World.Frame(c.frames.time)
	}
	p.frames, p.events, p.Dangling, p.Pose, p.past.astray = c.frames, c.events, c.dangling, c.pose, false
	p.Animator, p.Rig, p.Effects, p.Others = c.animator, c.rig, c.effects.Clone(), slices.Clone(c.others)
	for i, actor := range c.actors {
		*p.Others[i] = actor
	}
	p.Cued, p.heard = p.Cued[:0], p.heard[:0]
	p.observer.Drew(p)
}

func (p *Pane) useStage() {
	if p.past.stage == nil {
		p.past.stage = film.NewStage(p.script.Level)
	}
	s := p.past.stage
	p.Simulation, p.past.projecting = Simulation{World: s.World, Controller: s.Controller, Player: s.Player}, true
}

// adopt takes up the settings of some time, and keeps the view that the user has now.
func (p *Pane) adopt(then *config.Settings) {
	s := *then
	s.CopyView(&p.settings)
	if p.past.adopted = then; !p.past.projecting {
		p.configure(s, 0)
		return
	}
	p.settings = s
	p.scanCues()
}

// again shows a frame of the film, after the one before it.
func (p *Pane) again(number int) {
	f := p.Film
	frame := f.Frames.At(number)
	if s := f.Settings.InForce(number); s != p.past.adopted {
		p.adopt(s)
	}
	if int64(number) > p.past.eventsUntil {
		p.events = nil
	}
	seconds := max(0, frame.Time-p.frames.time)
	if p.frames = (frameClock{count: int64(number), time: frame.Time}); p.past.projecting {
		p.World.SetLayout(f.Scenery.InForce(number))
	} else {
		p.World.Frame(frame.Time)
	}
	p.Pose, p.seen = frame.Pose, f.OthersIn(p.seen[:0], &frame)
	p.animate(seconds)
	for _, c := range f.Cues.Of(number) {
		p.heard = append(p.heard, cuedOf(&c.Value))
	}
	p.playCues(seconds)
	p.checkpoint(false)
	p.observer.Drew(p)
}

// settle gives a projected frame the state of its tick, which the frames on the way to it did not need.
func (p *Pane) settle() {
	number := int(p.frames.count)
	frame := p.Film.Frames.At(number)
	if p.past.tick, p.Look, p.Report = int(frame.LastTick), frame.Look, frame.Report; !p.past.projecting {
		return
	}
	stage, tick := p.past.stage, p.past.tick
	if tick > p.Film.Ticks.First() && stage.Put(p.Film, tick-1) {
		stage.Retake(p.Film, tick, new(p.Film.Ticks.At(tick))) // for its contacts and casts
	}
	stage.Put(p.Film, tick)
	p.World.SetLayout(p.Film.Scenery.InForce(number))
}

// InPast reports whether the pane is showing its film.
func (p *Pane) InPast() bool { return p.past.shown }

// Oldest returns the time of the earliest frame that the pane can go back to.
func (p *Pane) Oldest() float64 { return p.past.checkpoints[0].frames.time }

// TickShown returns the number in the film of the latest tick that is shown.
func (p *Pane) TickShown() int { return p.past.tick }

// Seek shows the latest frame by a time. Nothing is lost until PlayOn.
func (p *Pane) Seek(time float64) {
	target, at := p.Film.Frames.By(max(time, p.Oldest())), int(p.frames.count)
	if target == at && !p.past.astray {
		return
	}
	p.leavePresent()
	if c := p.checkpointFor(target); target < at || p.past.astray || int(c.frames.count) > at || p.past.projecting != (c.world == nil) {
		p.restore(c)
	}
	for next := int(p.frames.count) + 1; next <= target; next++ {
		p.again(next)
	}
	p.settle()
}

func (p *Pane) leavePresent() {
	if !p.past.shown {
		p.past.shown, p.past.present = true, present{p.Simulation, p.settings, p.frames, p.events, p.Dangling}
	}
}

// SeekTick is Seek, and then moves the body on to any tick that has come since that frame.
func (p *Pane) SeekTick(time float64) {
	p.Seek(time)
	number := p.Film.Ticks.By(time)
	if number <= p.past.tick {
		return
	}
	p.leavePresent()
	from, to := p.Film.Ticks.At(p.past.tick), p.Film.Ticks.At(number)
	p.Pose.Feet, p.Pose.Time = p.Pose.Feet.Add(to.Feet.Sub(from.Feet)), p.Pose.Time+to.End-from.End
	if p.past.tick, p.past.astray = number, true; p.Film.CanStep(&to.Player.State) {
		p.Player.Correct(to.Player.State)
	}
	p.animate(to.End - from.End)
}

// PlayOn makes the frame that is shown the present, and drops all that came after it.
func (p *Pane) PlayOn() {
	if !p.past.shown {
		return
	}
	p.Seek(p.frames.time)
	number, was := int(p.frames.count), &p.past.present
	untouched := number == p.Film.Frames.Last() && was.World != nil
	p.Film.Cut(number)
	p.past.checkpoints = slices.DeleteFunc(p.past.checkpoints, func(c checkpoint) bool { return int(c.frames.count) > number })
	projected := p.past.projecting
	p.past.shown, p.past.projecting, p.past.adopted = false, false, nil
	p.camera, p.display = filming{last: p.Film.Ticks.At(p.past.tick), revised: true}, p.frames.time
	switch {
	case untouched:
		was.settings.CopyView(&p.settings)
		p.Simulation, p.frames, p.events, p.Dangling = was.Simulation, was.frames, was.events, was.dangling
		p.Configure(was.settings)
	case projected:
		p.reseat()
		p.checkpoint(true)
	}
}

// Forget frees the history from before a time.
func (p *Pane) Forget(time float64) {
	all := p.past.checkpoints
	if len(all) > 1 && all[1].frames.time <= time {
		p.past.checkpoints = slices.Delete(all, 0, sort.Search(len(all), func(i int) bool { return all[i].frames.time > time })-1)
		p.Film.Forget(p.Oldest())
	}
}
