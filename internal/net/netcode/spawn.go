package netcode

import (
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// makeRoom moves a new player from an occupied spawn to the nearest free ground in
// sight of it. Where there is none they overlap, and can walk apart.
func (s *Server) makeRoom(p *Player) {
	radius, level, time := s.Controller.Settings.Body.Radius, s.World.Level(), s.World.Time()
	taken := func(feet geom.Vec) bool {
		return slices.ContainsFunc(s.Players[:], func(other *Player) bool { return other != nil && other.State.Feet().Dist(feet) < 3*radius })
	}
	start, up := p.State.Feet(), p.State.Up()
	if !taken(start) {
		return
	}
	var sight collision.Query
	sight.Begin(s.World.Solids(), time)
	in := movement.Input{World: s.World.Solids(), Gravity: &level.Gravity, Start: time, End: time}
	for ring := 1.0; ring <= 4; ring++ {
		// Behind and ahead come first, since the side view keeps to that line.
		for _, degrees := range []float64{180, 0, 90, 270, 135, 225, 45, 315} {
			aside := geom.Turn(up, degrees).Apply(p.State.Facing()).Scale(4 * radius * ring)
			if _, hidden := sight.Ray(p.State.Capsule().B, aside, nil); hidden {
				continue
			}
			if there := movement.Spawn(s.Controller, in, start.Add(aside), level.Facing); there.Mode() == p.State.Mode() && !taken(there.Feet()) {
				p.Correct(there)
				return
			}
		}
	}
}
