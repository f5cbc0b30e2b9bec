package engine

import "example.com/footfall/movement"

// Snapshot is a world at the end of a tick: its time, its settings, and every
// character with its producer's memory.
type Snapshot struct {
	schedule schedule
	ticking  Ticking
	settings movement.Settings
	states   []movement.State
	memories [][]byte
}

// Snapshot saves the world.
func (w *World) Snapshot() Snapshot {
	s := Snapshot{schedule: w.schedule, ticking: w.ticking, settings: w.controller.Settings}
	for _, c := range w.characters {
		s.states = append(s.states, c.State)
		s.memories = append(s.memories, c.producer.Save(nil))
	}
	return s
}

// Restore takes the world back to one of its own snapshots, and drops characters
// that have spawned since. Set the clock to [World.Time] before the next frame.
func (w *World) Restore(s Snapshot) {
	w.schedule, w.ticking, w.controller.Settings = s.schedule, s.ticking, s.settings
	w.now, w.dropped = s.schedule.time, 0
	w.display = display{ticking: s.ticking, time: w.now}
	w.characters = w.characters[:min(len(w.characters), len(s.states))]
	for i, c := range w.characters {
		c.State = s.states[i]
		c.producer.Restore(s.memories[i])
		c.forgetTrail(w.now)
	}
}
