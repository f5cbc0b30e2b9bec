package netcode

import "example.com/footfall/geom"

// Acknowledged returns the newest tick that the server has reported on, and where the client has the feet then.
func (c *Client) Acknowledged() (tick int64, feet geom.Vec) {
	return c.snapshotTick, c.slot(c.snapshotTick).state.Feet()
}

// Silence returns the seconds since the server last reported, or zero if a report is not yet overdue.
func (c *Client) Silence() float64 {
	const grace = 0.5 // s: longer than the wait between snapshots at the slowest tick rate
	silence := c.now - c.snapshotAt
	if silence < c.Link.Quality.RoundTrip+c.Link.Quality.Jitter+grace {
		return 0
	}
	return silence
}

// Gap returns how far the client is from a server in the same process, in metres. That is
// at the last tick that the server has reported on, since a correction of a later one may be
// on its way. When reports are not coming, it is at the last tick that both have taken.
//
// A joiner passes no server, and measures from the last state that it knows the server had.
func (c *Client) Gap(server *Server) float64 {
	tick, feet := c.Acknowledged()
	unheard := c.Stats.Snapshots == 0 || c.Silence() > 0
	if server == nil || server.Players[c.number] == nil {
		if unheard {
			feet = c.Character.State.Feet()
		}
		return feet.Dist(c.Stats.ServerState.Feet())
	}
	if unheard {
		tick = min(server.World.Tick(), c.World.Tick())
		feet = c.slot(tick).state.Feet()
	}
	truth, stepped := server.Players[c.number].FeetAt(tick)
	if !stepped || c.slot(tick).tick != tick { // the game has only just begun
		return 0
	}
	return feet.Dist(truth)
}
