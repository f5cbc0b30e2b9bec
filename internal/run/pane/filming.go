package pane

import (
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/run/film"
	"example.com/footfall/movement"
)

// filming is what a pane holds between the start of a tick and its record.
type filming struct {
	last     film.Tick
	began    movement.State
	layout   engine.Layout
	start    float64
	teleport *geom.Vec
	revised  bool // the settings, since the last frame
}

func (p *Pane) filming() bool { return p.Film != nil && !p.past.shown }

func (p *Pane) beforeTick() {
	if p.filming() {
		p.camera.began, p.camera.layout, p.camera.start = p.Player.State, p.World.Layout(), p.World.Time()
	}
}

func (p *Pane) filmTick() {
	if !p.filming() {
		return
	}
	f, c, s := p.Film, &p.camera, &p.Player.State
	number := f.Ticks.Last() + 1
	p.filmChanges(number)
	p.filmRules(number)
	noteLayout(&f.Layouts, number, c.layout)
	for _, blocker := range p.Player.Others {
		f.Blockers.Add(number, blocker)
	}
	c.last = film.Tick{
		Tick: p.MeterTick(), Number: p.World.Tick(), Start: c.start, End: p.World.Time(),
		Velocity: s.Velocity(), Up: s.Up(), Height: s.Height(), Tags: s.Tags(), Rise: p.rise(),
		Player: film.Body{Command: p.Player.Command, State: *s},
	}
	if p.Companion != nil {
		c.last.Companion = film.Body{Command: p.Companion.Character.Command, State: p.Companion.State}
	}
	if p.Net != nil && p.Net.Second != nil {
		c.last.SecondPlayer, c.last.HasSecondPlayer = p.Net.Second.Character.State, true
	}
	f.Ticks.Add(&c.last)
}

// filmChanges notes the states that were not as the last tick left them.
func (p *Pane) filmChanges(number int) {
	f, c := p.Film, &p.camera
	if number > 0 && c.began != c.last.Player.State {
		change := film.Change{State: c.began, Teleported: c.began.Cuts() != c.last.Player.State.Cuts(), To: c.began.Feet()}
		if c.teleport != nil && p.Net == nil {
			change.Teleported, change.To = true, *c.teleport
		}
		f.Changes.Add(number, change)
	}
	if c.teleport = nil; number > 0 && f.Followed && p.Companion.Began != c.last.Companion.State {
		f.Changes.Add(number, film.Change{State: p.Companion.Began, OfCompanion: true})
	}
}

// filmRules notes the settings that a step ran under, which over a link may lag the pane's.
func (p *Pane) filmRules(number int) {
	faults := *fault.Of(p.Controller)
	if len(p.Film.Rules) > 0 {
		if r := p.Film.Rules.InForce(number); r.Settings == p.Controller.Settings && r.Faults == faults &&
			r.Tick == p.settings.Tick && r.Frame == p.settings.Frame && r.Stream == p.settings.Stream {
			return
		}
	}
	rules := p.settings
	rules.Settings, rules.Faults = p.Controller.Settings, faults
	p.Film.Rules.Add(number, &rules)
}

func noteLayout(notes *film.Notes[engine.Layout], at int, l engine.Layout) {
	if len(*notes) == 0 || !notes.InForce(at).Equal(l) {
		notes.Add(at, l)
	}
}

// rise returns how far the latest tick took the feet off the plane of the ground, at either end of it.
func (p *Pane) rise() float64 {
	before, after := &p.camera.began, &p.Player.State
	from, was := before.Ground()
	to, is := after.Ground()
	if !was || !is || before.Cuts() != after.Cuts() || before.Height() != after.Height() {
		return 0
	}
	feet := before.Feet()
	if base := p.World.Solids().Solid(from.Solid); base != nil {
		feet = base.Carry(feet, p.camera.start, p.World.Time())
	}
	off := func(normal geom.Vec, edge bool) float64 {
		if edge {
			normal = after.Up()
		}
		return after.Feet().Sub(feet).Dot(normal)
	}
	a, b := off(from.Normal, from.Edge), off(to.Normal, to.Edge)
	switch {
	case a*b <= 0 || before.Up().Dot(after.Up()) < 0.999: // over a crease, or round a curve
		return 0
	case math.Abs(a) < math.Abs(b):
		return a
	}
	return b
}

// filmSettings notes the settings that the coming frame starts with.
func (p *Pane) filmSettings() {
	if p.filming() && p.camera.revised {
		p.Film.Settings.Add(int(p.frames.count), new(p.settings))
		p.camera.revised = false
	}
}

func (p *Pane) filmFrame() {
	if !p.filming() {
		return
	}
	f, number, time := p.Film, int(p.frames.count), p.frames.time
	for _, s := range p.seen {
		f.Others.Add(&film.Other{Time: time, Player: int64(s.Player), Pose: s.Pose})
	}
	for i := range p.Cued {
		f.Cues.Add(number, p.Cued[i].record(time))
	}
	p.report()
	frame := film.Frame{Report: p.Report, Frame: p.MeterFrame(), LastTick: int64(f.Ticks.Last()), LastOther: int64(f.Others.Last()), Pose: p.Pose, Look: p.Look, Speed: p.Speed}
	if n := p.Net; n != nil {
		stats := &n.Client.Stats
		frame.Link = film.Link{Buffer: max(0, stats.Buffered), Sent: int64(stats.Sent), Received: int64(stats.Received)}
		if n.Client.Err() == nil { // else there is no server to differ from
			frame.Link.Error = n.ServerGap()
		}
		for _, c := range stats.Latest {
			f.Corrections.Add(number, film.Correction{Correction: c, Time: time})
			frame.Link.Error = max(frame.Link.Error, c.Predicted.A.Dist(c.True.A))
		}
	}
	noteLayout(&f.Scenery, number, p.World.Layout())
	f.Frames.Add(&frame)
	p.past.tick = f.Ticks.Last()
	p.checkpoint(false)
}
