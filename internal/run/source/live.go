package source

import (
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/companion"
	"example.com/footfall/internal/core/streaming"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/tuning/config"
)

// Live is a world of this machine's own, with no link.
type Live struct {
	simulation
}

func newLive(s simulation, from *Resumption) *Live {
	l := &Live{s}
	settings := l.frame.Settings
	l.controller = settings.NewController()
	l.world = engine.NewWorld(l.setup.Script.Level, l.controller, settings.Tick)
	l.world.BeforeTick = l.beforeTick
	l.world.AfterTick = l.afterTick
	l.applySettings()
	l.player = l.world.Spawn(l.playerInput(from))
	l.companion = companion.Spawn(l.world, l.controller, l.player)
	if from != nil {
		l.adoptCompanion(from)
		l.player.State = from.Player.State
		l.world.SetLayout(from.Layout)
		l.world.StartAt(from.Number, from.End)
	}
	l.watchAudits(l.world)

	// The first frame has one tick, of no length, that gives the starting state.
	l.beginStep()
	l.afterTick()
	l.endFrame()
	return l
}

// Advance takes the ticks that are due at a time.
func (l *Live) Advance(time float64) {
	l.beginFrame(time)
	l.world.Frame(time)
	l.endFrame()
}

// NextTick returns when the next fixed tick is due.
func (l *Live) NextTick() float64 { return l.world.NextTick() }

// Configure changes the settings at once.
func (l *Live) Configure(stack config.Stack) {
	l.setup.Stack = stack
	l.resolve()
	l.applySettings()
}

// Inspect adds the player's contacts and casts, and the companion's plans.
func (l *Live) Inspect(d *frame.Detail, view *config.Settings) {
	inspect(d, l.player)
	l.inspectCompanion(d, view)
}

func (l *Live) applySettings() {
	settings := l.frame.Settings
	settings.Govern(l.controller)
	l.world.SetTicking(settings.Tick)
	streaming.Of(l.world).Settings = settings.Stream
}

func (l *Live) beforeTick(start float64) {
	for _, e := range l.takeDueEvents(start) {
		if e.Teleport != nil {
			l.player.State.Teleport(*e.Teleport)
			l.step.Teleport = e.Teleport
		}
		if len(e.Set) > 0 {
			l.impose(e.Set)
			l.applySettings()
		}
		l.world.Unload(e.Unload)
		l.world.Load(e.Load)
	}
	l.beginStep()
}

func (l *Live) afterTick() {
	step := l.endStep(0)
	step.Rules = l.frame.Settings
	for _, e := range l.player.Last.Events {
		l.raise(e, frame.Event{Tick: step.Number, Start: step.Start})
	}
}

func (l *Live) endFrame() {
	f := &l.frame
	f.Player.Pose = l.drawnPose()
	f.Player.Tick = l.world.Tick()
	describe(&f.Player, l.player, l.controller)
	l.addCompanion()
	f.Layout = l.world.Layout()
	l.report(l.world)
}

// A liveSnapshot is all that a live source carries from one frame to the next.
type liveSnapshot struct {
	source    *Live
	world     engine.Snapshot
	time      float64
	stack     config.Stack
	imposed   config.Layer
	nextEvent int
	teleport  *geom.Vec
	report    frame.Report
}

// Snapshot saves the source as it is at its latest frame.
func (l *Live) Snapshot() Snapshot {
	return &liveSnapshot{
		source:    l,
		world:     l.world.Snapshot(),
		time:      l.frame.Elapsed,
		stack:     l.setup.Stack,
		imposed:   l.frame.Imposed,
		nextEvent: l.nextEvent,
		teleport:  l.step.Teleport,
		report:    l.frame.Report,
	}
}

func (s *liveSnapshot) Restore() Source {
	l := s.source
	l.nextEvent = s.nextEvent
	l.step.Teleport = s.teleport
	l.frame.Imposed = s.imposed
	l.frame.Report = s.report
	l.Configure(s.stack)
	l.world.Restore(s.world)
	l.Advance(s.time) // which takes no tick, and puts the world's picture back at the frame's time
	return l
}
