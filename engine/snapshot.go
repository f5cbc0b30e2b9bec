package engine

import (
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/internal/core/streaming"
	"example.com/footfall/movement"
)

// Snapshot is a world at the end of a tick: its time, its settings, what is loaded, and
// every character with its producer's memory.
type Snapshot struct {
	schedule   schedule
	ticking    Ticking
	settings   movement.Settings
	layout     Layout
	audit      streaming.Audit
	unloads    []unload
	characters []savedCharacter
}

type savedCharacter struct {
	state    movement.State
	command  movement.Command
	contacts []collision.Contact // of its last tick, which its producer may read
	memory   []byte              // its producer's
}

// Snapshot saves the world.
func (w *World) Snapshot() Snapshot {
	s := Snapshot{
		schedule: w.schedule,
		ticking:  w.ticking,
		settings: w.controller.Settings,
		layout:   w.layout,
		audit:    w.monitor().Audit,
		unloads:  w.unloads,
	}
	s.characters = make([]savedCharacter, len(w.characters))
	for i, c := range w.characters {
		saved := &s.characters[i]
		saved.state = c.State
		saved.command = c.Command
		saved.contacts = slices.Clone(c.Last.Contacts)
		saved.memory = c.producer.Save(nil)
	}
	return s
}

// Restore takes the world back to one of its own snapshots, and drops characters
// that have spawned since. Set the clock to [World.Time] before the next frame.
func (w *World) Restore(s Snapshot) {
	w.schedule = s.schedule
	w.ticking = s.ticking
	w.controller.Settings = s.settings
	w.now = s.schedule.time
	w.dropped = 0
	w.display = display{ticking: s.ticking, time: w.now}
	w.monitor().Audit = s.audit
	w.unloads = s.unloads
	w.applyLayout(s.layout)
	w.characters = w.characters[:min(len(w.characters), len(s.characters))]
	for i, c := range w.characters {
		saved := &s.characters[i]
		c.State = saved.state
		c.Command = saved.command
		c.Last.Contacts = append(c.Last.Contacts[:0], saved.contacts...)
		c.Last.Events = c.Last.Events[:0]
		c.Last.Casts = c.Last.Casts[:0]
		c.producer.Restore(saved.memory)
		c.resetPoses(w.now)
	}
}
