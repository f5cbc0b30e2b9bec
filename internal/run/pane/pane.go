// Package pane is one world with its settings, animation and camera. The window,
// `run` and `shot` all drive it, so they cannot disagree.
package pane

import (
	"example.com/footfall/cues"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/companion"
	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/net/netcode"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/run/film"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/internal/view/effects"
	"example.com/footfall/movement"
)

// Pane plays a script's level with input from a log.
type Pane struct {
	Simulation
	Pose     engine.Pose // as the latest frame draws it
	Animator anim.Animator
	Rig      camera.Rig
	Registry *cues.Registry
	Effects  effects.Stage
	Net      *Net // nil offline
	// Others is the characters that the screen shows beside the one that it follows.
	Others   []*Actor
	Cued     []Cued // by the latest frame
	Dangling Dangling
	// Film is its history, if it keeps one. Look goes into it, and comes back out as the past is shown.
	Film *film.Film
	Look camera.Look
	// Speed is the clock's, for the film.
	Speed float64
	// Report is kept only with a film.
	Report film.Report

	script   *script.Script
	log      *engine.Log
	camera   filming
	past     past
	observer Observer
	settings config.Settings
	events   []script.Event // still to come
	frames   frameClock
	shots    uint32  // changes to the camera
	display  float64 // the clock at the last call of Present

	scanned   scanKey
	heard     []Cued // since the latest frame
	tickStart float64
	lastPose  engine.Pose
	seen      []netcode.Seen // the others in the latest frame

	// heardDrop is how far the stance changes of this frame's ticks move the capsule.
	heardDrop float64
}

// Simulation is the world that a pane shows.
type Simulation struct {
	World      *engine.World
	Controller *movement.Controller
	Player     *engine.Character
	// Companion is the authority's, so it is nil for a joiner, as in a level that has none.
	Companion *companion.Companion
}

// Observer is told of every tick and frame, starting with those at time zero.
type Observer interface {
	Ticked(p *Pane)
	Drew(p *Pane)
}

// Settings returns the settings in force. Change them with Configure.
func (p *Pane) Settings() *config.Settings { return &p.settings }

// Configure changes the settings, live. While the past is shown, only the view can change.
func (p *Pane) Configure(s config.Settings) {
	const notice = 0.5 // s: long enough for a change to reach clients before it starts
	if p.past.shown {
		p.settings.CopyView(&s)
		return
	}
	p.configure(s, notice)
}

func (p *Pane) configure(s config.Settings, notice float64) {
	if s.Camera != p.settings.Camera {
		p.shots++
	}
	if p.settings, p.camera.revised = s, true; p.Net != nil {
		p.Net.configure(&s, notice)
	} else {
		p.Controller.Settings, *fault.Of(p.Controller) = s.Settings, s.Faults
		p.World.SetTicking(s.Tick)
		p.World.Streaming = s.Stream
	}
	p.scanCues()
}

// DropEvents cancels the script's events that are still to come.
func (p *Pane) DropEvents() {
	p.events, p.past.eventsUntil = nil, min(p.past.eventsUntil, p.frames.count)
}

func (p *Pane) runEvents(start float64) {
	p.tickStart = start
	for ; len(p.events) > 0 && p.events[0].At <= start+timeSlack; p.events = p.events[1:] {
		e := p.events[0]
		if e.Teleport != nil {
			p.authority().Teleport(*e.Teleport)
			p.camera.teleport = e.Teleport
		}
		s := p.settings
		e.Set.Apply(&s)
		p.configure(s, 0)
		p.stream(e.Unload, false)
		p.stream(e.Load, true)
	}
}

func (p *Pane) ticked() {
	if p.past.shown {
		return
	}
	for _, e := range p.Player.Last.Events {
		if p.Net == nil {
			p.hear(e, Cued{Tick: p.World.Tick(), Start: p.tickStart})
		}
		if e.Kind == movement.StanceChanged {
			p.heardDrop += e.Amount / 2
		}
	}
	p.filmTick()
	p.observer.Ticked(p)
}

const timeSlack = 1e-9 // s

// FrameCount returns the number of the latest frame.
func (p *Pane) FrameCount() int64 { return p.frames.count }

// FrameTime returns the time of the latest frame.
func (p *Pane) FrameTime() float64 { return p.frames.time }

// NextFrame returns the time of the coming frame where there is no display to follow.
func (p *Pane) NextFrame() float64 {
	if rate := p.settings.Frame.Rate; rate > 0 {
		return p.frames.next(&p.settings, rate)
	}
	return p.frames.next(&p.settings, NoDisplayRate)
}

// RunTo plays every frame up to a time, with no display.
func (p *Pane) RunTo(time float64) {
	for next := p.NextFrame(); next <= time+timeSlack && p.Stopped() == nil; next = p.NextFrame() {
		p.frame(next)
	}
	p.display = time
}

// Present plays what is due when the real display shows a frame at a time.
func (p *Pane) Present(time float64) {
	if p.settings.Frame.Rate > 0 {
		p.RunTo(time)
	} else if at := p.frames.onDisplay(&p.settings, time, time-p.display); at > p.frames.time+timeSlack && p.Stopped() == nil {
		p.frame(at)
	}
	p.display = time
}

// ShowTicksTo plays up to a time, and then draws any fixed ticks that are due by
// then without waiting for a frame.
func (p *Pane) ShowTicksTo(time float64) {
	if p.settings.Frame.Rate > 0 || p.settings.Tick.Policy == engine.Independent {
		p.Present(time)
	}
	p.display = time
	if p.settings.Tick.Policy == engine.Fixed && p.NextTick() <= time+timeSlack {
		p.frame(time)
		p.frames.since-- // an extra frame, outside the display's own rhythm
	}
}

// Finish takes the fixed ticks that fall between the last frame and a time, so
// that the frame rate does not decide how many a run has.
func (p *Pane) Finish(time float64) {
	if p.settings.Tick.Policy == engine.Fixed && p.Stopped() == nil {
		p.World.Frame(time + p.skew())
	}
}

func (p *Pane) frame(time float64) {
	seconds := max(0, time-p.frames.time)
	p.frames.shown(time)
	p.filmSettings()
	if p.Net != nil {
		p.advanceNet(time, seconds)
	} else {
		p.World.Frame(time)
	}
	p.draw(seconds)
}

// skew returns the world's time less the pane's clock. A server steers its clients' time.
func (p *Pane) skew() float64 {
	if p.Net == nil {
		return 0
	}
	return p.Net.Client.Skew
}

// NextTick returns when, on the pane's clock, the next fixed tick is due.
func (p *Pane) NextTick() float64 { return p.World.NextTick() - p.skew() }

func (p *Pane) animation(pose engine.Pose, seconds float64) anim.Input {
	return anim.Input{Pose: pose, Seconds: seconds, Solids: p.World.Solids(), Settings: &p.settings.Settings, IK: p.settings.IK.Enabled}
}

func (p *Pane) draw(seconds float64) {
	p.Pose = p.Player.Drawn()
	if p.settings.Faults.MeshOffsetPatch {
		// The tempting repair: this frame shows the new stance, the drop should
		// have landed by the next, so cover for it until then.
		p.Pose.Feet = p.Pose.Feet.AddScaled(p.Pose.Up, p.heardDrop)
	}
	p.heardDrop = 0
	if p.seen = p.seen[:0]; p.Net != nil {
		p.poseNet()
	} else if p.Companion != nil {
		p.seen = append(p.seen, netcode.Seen{Player: wire.Companion, Pose: p.Companion.Drawn()})
	}
	p.animate(seconds)
	p.hearFootsteps()
	p.playCues(seconds)
	p.filmFrame()
	p.observer.Drew(p)
}

// animate moves the mannequins and the camera to the poses of a frame.
func (p *Pane) animate(seconds float64) {
	p.poseOthers(seconds)
	p.Animator.Update(p.animation(p.Pose, seconds))
	p.Rig.Follow(&p.settings.Camera, &p.Pose, seconds)
}

// MeterTick returns the latest tick, as the meters take it.
func (p *Pane) MeterTick() meter.Tick {
	return meter.Tick{Time: p.World.Time() - p.skew(), Feet: p.Player.State.Feet(), Cuts: p.Player.State.Cuts() % wire.CutsWrap}
}

// MeterFrame returns the latest frame, as the meters take it.
func (p *Pane) MeterFrame() meter.Frame {
	return meter.Frame{
		Tick:   meter.Tick{Time: p.frames.time, Feet: p.Pose.Feet, Cuts: p.Pose.Cuts % wire.CutsWrap},
		Camera: p.Rig.Pivot, Shot: p.shots + p.Pose.Cuts, SoleGap: p.Animator.SoleGap, Standing: p.Animator.Standing,
	}
}

// FeetOnBase returns the feet in the frame of the moving solid stood on, if any.
func (p *Pane) FeetOnBase() geom.Vec {
	s := &p.Player.State
	ground, _ := s.Ground()
	if base := p.World.Solids().Solid(ground.Solid); base != nil && base.Carries() {
		return base.PoseAt(p.World.Time()).ToLocal(s.Feet())
	}
	return s.Feet()
}
