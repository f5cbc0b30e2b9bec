package session

import (
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/internal/run/source"
)

// ScriptEnd returns when the script's latest loop ends, or a recording does.
func (s *Session) ScriptEnd() float64 {
	if s.Page().Recording != nil {
		return s.Page().Seconds
	}
	h := s.Panes[0].History
	return h.LoopOf(h.Ticks.Last()).Origin + s.Page().Seconds
}

// loop starts the script again at the clock's time, which goes on, as the history does. A recording goes back to its start.
func (s *Session) loop() {
	origin := s.Clock.Now()
	if s.Page().Recording != nil {
		s.start()
		return
	}
	if origin <= s.present+source.LoopGap {
		return
	}
	s.reachPresent()
	s.Clock.Set(origin)

	s.input.Add(engine.Sample{At: s.present}) // which lets go of everything
	for _, sample := range s.Page().Timed(s.workspace.Settings(0).Seed) {
		sample.At += origin
		s.input.Add(sample)
	}
	for _, p := range s.Panes {
		p.Watching = s.watching()
		p.Loop(origin)
	}
}

// dropInputAfter forgets the input of the loops that were to follow a time.
func (s *Session) dropInputAfter(time float64) {
	for _, held := range slices.Backward(s.input.Samples()) {
		if held.At <= time {
			held.At = time
			s.input.Add(held)
			return
		}
	}
	s.input.Add(engine.Sample{At: time})
}
