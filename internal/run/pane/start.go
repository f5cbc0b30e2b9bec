package pane

import (
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/internal/ai/companion"
	"example.com/footfall/internal/run/film"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// New returns a pane at time zero. If filmed, it keeps a history.
func New(s *script.Script, settings config.Settings, log *engine.Log, observer Observer, filmed bool) *Pane {
	p := blank(s, settings, log, observer)
	if filmed {
		p.Film = &film.Film{}
	}
	p.open(nil)
	return p
}

func (p *Pane) open(from *seat) {
	if p.begin(from); p.Film != nil {
		p.Film.Linked, p.Film.Followed = p.Net != nil, p.Net == nil && p.Companion != nil
	}
	p.beforeTick()
	p.filmTick()
	p.observer.Ticked(p)
	p.filmSettings()
	p.draw(0)
}

// MovedTo returns a pane on another level, at the same time, with a new history and none of the
// script's events. The characters stay where they are if they fit, and else go to their spawns.
func (p *Pane) MovedTo(s *script.Script, settings config.Settings) (moved *Pane, fits bool) {
	moved = blank(s, settings, p.log, p.observer)
	moved.Film, moved.frames.time, moved.display = &film.Film{}, p.frames.time, p.frames.time
	moved.DropEvents()
	from := &seat{now: p.frames.time}
	from.Number = int64(from.now * settings.Tick.Rate)
	from.End = float64(from.Number) / settings.Tick.Rate
	from.Start, from.Time = from.End, from.End

	trial := engine.NewWorld(s.Level, movement.NewController(settings.Settings), settings.Tick)
	trial.Streaming = settings.Stream
	trial.StartAt(from.Number, from.End)
	player := trial.Spawn(p.log.Reader())
	atSpawn, layout := player.State, trial.Layout()
	player.State = p.Player.State
	trial.SetLayout(trial.WantedLayout(layout, 0))
	if fits = isClear(trial, &player.State); fits {
		from.Player.State, from.layout = player.State, trial.Layout()
	} else {
		from.Player.State, from.layout = atSpawn, layout
	}
	if fits && p.Companion != nil && isClear(trial, &p.Companion.State) {
		from.Companion.State = p.Companion.State
	}
	moved.open(from)
	return moved, fits
}

// isClear reports whether a body overlaps no solid by more than a step would quietly mend.
func isClear(w *engine.World, s *movement.State) bool {
	var query collision.Query
	query.Begin(w.Solids(), w.Time())
	capsule := s.Capsule()
	capsule.Radius /= 4
	return len(query.Contacts(nil, capsule, 0)) == 0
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
