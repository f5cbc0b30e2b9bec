package engine

import (
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/movement"
)

// Snapshot is a world at the end of a tick: its time, its settings, what is loaded, and
// every character with its producer's memory.
type Snapshot struct {
	schedule schedule
	ticking  Ticking
	settings movement.Settings
	layout   Layout
	audits   Audit
	states   []movement.State
	commands []movement.Command
	contacts [][]collision.Contact // which a producer may read
	memories [][]byte
}

// Snapshot saves the world.
func (w *World) Snapshot() Snapshot {
	s := Snapshot{schedule: w.schedule, ticking: w.ticking, settings: w.controller.Settings, layout: w.layout, audits: w.audits}
	for _, c := range w.characters {
		s.states, s.commands = append(s.states, c.State), append(s.commands, c.Command)
		s.contacts, s.memories = append(s.contacts, slices.Clone(c.Last.Contacts)), append(s.memories, c.producer.Save(nil))
	}
	return s
}

// Restore takes the world back to one of its own snapshots, and drops characters
// that have spawned since. Set the clock to [World.Time] before the next frame.
func (w *World) Restore(s Snapshot) {
	w.schedule, w.ticking, w.controller.Settings = s.schedule, s.ticking, s.settings
	w.now, w.dropped, w.audits = s.schedule.time, 0, s.audits
	w.arrange(s.layout)
	w.display = display{ticking: s.ticking, time: w.now}
	w.characters = w.characters[:min(len(w.characters), len(s.states))]
	for i, c := range w.characters {
		c.State, c.Command = s.states[i], s.commands[i]
		c.Last.Contacts, c.Last.Events, c.Last.Casts = append(c.Last.Contacts[:0], s.contacts[i]...), c.Last.Events[:0], c.Last.Casts[:0]
		c.producer.Restore(s.memories[i])
		c.forgetTrail(w.now)
	}
}
