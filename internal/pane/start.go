package pane

import (
	"math"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/internal/companion"
	"example.com/footfall/internal/config"
	"example.com/footfall/internal/film"
	"example.com/footfall/internal/script"
	"example.com/footfall/movement"
)

// New returns a pane at time zero. If filmed, it keeps a history.
func New(s *script.Script, settings config.Settings, log *engine.Log, observer Observer, filmed bool) *Pane {
	p := blank(s, settings, log, observer)
	if filmed {
		p.Film = &film.Film{}
	}
	p.begin(nil)
	if filmed {
		p.Film.Linked, p.Film.Followed = p.Net != nil, p.Net == nil && p.Companion != nil
	}
	p.beforeTick()
	p.filmTick()
	observer.Ticked(p)
	p.filmSettings()
	p.draw(0)
	return p
}

// Project returns a pane at the start of a film. Of the settings it takes only the view.
func Project(s *script.Script, f *film.Film, view config.Settings, log *engine.Log, observer Observer) *Pane {
	p := blank(s, view, log, observer)
	p.Film, p.past.shown = f, true
	first := f.Frames.First()
	p.frames = frameClock{count: int64(first), time: f.Frames.At(first).Time}
	p.useStage()
	p.again(first)
	p.settle()
	return p
}

func blank(s *script.Script, settings config.Settings, log *engine.Log, observer Observer) *Pane {
	return &Pane{script: s, log: log, settings: settings, observer: observer, events: s.Events, past: past{eventsUntil: math.MaxInt64}}
}

// A seat is where a new simulation takes up a film.
type seat struct {
	film.Tick
	layout engine.Layout
	now    float64
}

// begin makes the simulation: at time zero, or else from a seat.
func (p *Pane) begin(from *seat) {
	source := from.reader(p.log)
	p.Net = nil
	// A link within the process cannot fail to connect, and a real one's welcome has been checked.
	if p.settings.Net.Role == config.Offline || p.connect(source, from) != nil {
		p.Controller = movement.NewController(p.settings.Settings)
		p.World = engine.NewWorld(p.script.Level, p.Controller, p.settings.Tick)
		p.World.BeforeTick, p.World.AfterTick = func(start float64) { p.runEvents(start); p.beforeTick() }, p.ticked
	}
	if p.configure(p.settings, 0); p.Net == nil {
		p.Player = p.World.Spawn(source)
		p.Companion = companion.Spawn(p.World, p.Controller, p.Player)
	}
	if from != nil && p.Companion != nil && p.Film.CanStep(&from.Companion.State) && from.Companion.State != (movement.State{}) {
		p.Companion.Adopt(from.Companion.State)
	}
	if from != nil && p.Net == nil {
		p.Player.State = from.Player.State
		p.World.SetLayout(from.layout)
		p.World.StartAt(from.Number, from.End)
	}
	p.Authority().AfterAudit = p.audited
}

// reader returns a producer that has already taken all the presses before the seat.
func (from *seat) reader(log *engine.Log) engine.Producer {
	const mostQueued = 32
	reader := log.Reader()
	for i := 0; from != nil && i < mostQueued; i++ {
		reader.Command(&from.Player.State, from.Start-from.End+from.Time, from.Time)
	}
	return reader
}

// reseat starts a new simulation where the shown frame is. A link and a companion start with no memory.
func (p *Pane) reseat() {
	from := &seat{Tick: p.Film.Ticks.At(p.past.tick), layout: p.World.Layout(), now: p.frames.time}
	from.Player.State = p.Player.State // which the stage has made sure can be stepped
	from.HasSecondPlayer = from.HasSecondPlayer && p.Film.CanStep(&from.SecondPlayer)
	p.events = nil
	if next := slices.IndexFunc(p.script.Events, func(e script.Event) bool { return e.At > from.Start }); next >= 0 && p.frames.count < p.past.eventsUntil {
		p.events = p.script.Events[next:]
	}
	p.begin(from)
}
