package source

import (
	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/internal/core/streaming"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Resumption is where a new simulation takes up a run.
type Resumption struct {
	// Tick is the last that was taken. Its states must be ones that this release can step.
	frame.Tick
	// Now is the time of the last frame.
	Now     float64
	Layout  engine.Layout
	Imposed config.Layer
}

// OnLevel returns where a run goes on after its level has changed. The characters of its last tick stay
// where they are if they fit, and else go to their spawns. It reports whether the player fits.
func OnLevel(level *engine.Level, settings *config.Settings, last *frame.Tick, now float64) (from *Resumption, fits bool) {
	from = &Resumption{Now: now}
	from.Origin = last.Origin
	from.Number = int64((now - from.Origin) * settings.Tick.Rate)
	from.End = float64(from.Number) / settings.Tick.Rate
	from.Start = from.End
	from.Time = from.Origin + from.End

	world := engine.NewWorld(level, settings.NewController(), settings.Tick)
	streaming.Of(world).Settings = settings.Stream
	world.StartAt(from.Number, from.End)
	player := world.Spawn(nil)
	from.Player.State = player.State
	from.Layout = world.Layout()

	player.State = last.Player.State
	world.SetLayout(world.WantedLayout(world.Layout(), 0))
	if !isClear(world, &player.State) {
		return from, false
	}
	from.Player.State = player.State
	from.Layout = world.Layout()
	if last.Companion.State != (movement.State{}) && isClear(world, &last.Companion.State) {
		from.Companion.State = last.Companion.State
	}
	return from, true
}

// isClear reports whether a body overlaps no solid by more than a step would quietly mend.
func isClear(w *engine.World, s *movement.State) bool {
	var query collision.Query
	query.Begin(w.Solids(), w.Time())
	capsule := s.Capsule()
	capsule.Radius /= 4
	return len(query.Contacts(nil, capsule, 0)) == 0
}
