package netcode

import (
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/net/wire"
)

// streamNotice is how far ahead the server decides loads and unloads by distance. Given
// more than a round trip, a client makes each change on the same tick, and needs no correction.
const streamNotice = 0.5 // s

// Stream loads or unloads a sublevel at once. Clients hear of it late, and are corrected if it mattered.
func (s *Server) Stream(name string, loaded bool) {
	s.announce(s.World.LayoutWith(*s.layouts.latest(), name, loaded), 0)
	s.World.SetLayout(*s.layouts.at(s.World.Tick()))
}

func (s *Server) streamByDistance() {
	wanted := s.World.WantedLayout(*s.layouts.latest(), streamNotice)
	notice := float64(streamNotice)
	if s.needsNow(wanted) {
		notice = 0
	}
	s.announce(wanted, notice)
	s.World.SetLayout(*s.layouts.at(s.World.Tick()))
}

// needsNow reports whether a player is already at a sublevel that is still to come, as after a teleport.
func (s *Server) needsNow(wanted engine.Layout) bool {
	const near = 1 // m
	for i := range s.World.Level().Sublevels {
		if wanted.Generation(i) == 0 || s.World.Layout().Generation(i) != 0 {
			continue
		}
		around := s.World.SublevelBounds(i).Grow(near)
		for _, p := range s.Players {
			if p != nil && around.Contains(new(geom.Span(p.State.Feet(), p.State.Feet()))) {
				return true
			}
		}
	}
	return false
}

// announce tells everyone of a layout that starts some seconds from now, unless it is no news.
func (s *Server) announce(l engine.Layout, notice float64) {
	if !l.Equal(*s.layouts.latest()) || notice == 0 && !l.Equal(s.World.Layout()) {
		tick := s.World.Tick() + int64(notice*s.rate)
		s.layouts.add(tick, l, s.World.Tick())
		s.broadcast(&wire.Layout{Tick: tick, Layout: layoutBytes(l)})
	}
}

func layoutBytes(l engine.Layout) []byte {
	data, _ := l.AppendBinary(nil) // it cannot fail, since each load has a fixed size
	return data
}

func (c *Client) takeLayout(m *wire.Layout) error {
	var l engine.Layout
	if err := l.UnmarshalBinary(m.Layout); err != nil {
		return err
	}
	c.layouts.add(m.Tick, l, c.oldestTick())
	if len(c.layouts) > 2*len(c.history) {
		return errTooManyChanges
	}
	return nil
}

// prepare gives the world the rules and sublevels of the step that starts at a tick.
func (c *Client) prepare(tick int64) {
	c.rules.at(tick).Govern(c.Controller)
	c.World.SetLayout(*c.layouts.at(tick))
}
