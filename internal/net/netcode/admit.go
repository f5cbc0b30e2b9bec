package netcode

import (
	"errors"
	"fmt"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/net/link"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/movement"
)

// Admit gives a link a new character, or closes it if the game is full. If place is
// not nil, it may move that character before the joiner is told of it.
func (s *Server) Admit(conn link.Conn, place func(*Player)) {
	number := slices.Index(s.Players[:], nil)
	if number < 0 {
		conn.Close(fmt.Sprintf("the game is full, with %d players; try again when one leaves", wire.MaxPlayers))
		return
	}
	s.visits[number]++
	p := newPlayer(s, conn, uint8(number))
	s.rules.at(s.World.Tick()).Govern(s.Controller)
	p.Character = s.World.Spawn(p)
	s.makeRoom(p)
	if place != nil {
		place(p)
	}
	s.Players[number] = p
	s.welcome(p)
	s.log(fmt.Sprintf("player %d joined", number+1))
}

// welcome tells a new player of the game as it is, and of the changes that are still to come.
func (s *Server) welcome(p *Player) {
	tick := s.World.Tick()
	p.sendReliably(&wire.Welcome{
		Player:   p.number,
		Visit:    p.visit,
		Revision: wire.Revision{Tick: tick, Settings: []byte(s.rules.at(tick).Text)},
		State:    stateBytes(&p.State),
		Layout:   layoutBytes(*s.layouts.at(tick)),
		Level:    s.levelText,
	})
	for _, r := range s.rules {
		if r.after > tick {
			p.sendReliably(&wire.Revision{Tick: r.after, Settings: []byte(r.value.Text)})
		}
	}
	for _, l := range s.layouts {
		if l.after > tick {
			p.sendReliably(&wire.Layout{Tick: l.after, Layout: layoutBytes(l.value)})
		}
	}
}

// ReadWelcome reads the first message of a link.
func ReadWelcome(first []byte) (*wire.Welcome, error) {
	m, _ := wire.Decode(first)
	if w, ok := m.(*wire.Welcome); ok {
		return w, nil
	}
	return nil, errors.New("the host's first message was no welcome")
}

// AdmitLocal returns a client in the same process. It talks to the server in the same bytes as any other.
func (s *Server) AdmitLocal(setup ClientSetup, place func(*Player)) (*Client, error) {
	clientEnd, serverEnd := link.Pipe()
	s.Admit(serverEnd, func(p *Player) {
		p.local = true
		if place != nil {
			place(p)
		}
	})
	first, ok := clientEnd.Receive()
	if !ok {
		return nil, clientEnd.Err()
	}
	welcome, err := ReadWelcome(first.Data)
	if err != nil {
		return nil, err
	}
	return NewClient(clientEnd, welcome, s.World.Level(), setup)
}

// makeRoom moves a new player from an occupied spawn to the nearest free ground in
// sight of it. Where there is none, the players overlap and can walk apart.
func (s *Server) makeRoom(p *Player) {
	const rings = 4
	spawn := p.State.Feet()
	if !s.isOccupied(spawn) {
		return
	}
	level := s.World.Level()
	now := s.World.Time()
	spacing := 4 * s.Controller.Settings.Body.Radius
	var sight collision.Query
	sight.Begin(s.World.Solids(), now)
	in := movement.Input{World: s.World.Solids(), Gravity: &level.Gravity, Start: now, End: now}
	for ring := 1.0; ring <= rings; ring++ {
		// Behind and ahead come first, since the side view keeps to that line.
		for _, degrees := range []float64{180, 0, 90, 270, 135, 225, 45, 315} {
			offset := geom.Turn(p.State.Up(), degrees).Apply(p.State.Facing()).Scale(spacing * ring)
			if _, hidden := sight.Ray(p.State.Capsule().B, offset, nil); hidden {
				continue
			}
			there := movement.Spawn(s.Controller, in, spawn.Add(offset), level.Facing)
			if there.Mode() == p.State.Mode() && !s.isOccupied(there.Feet()) {
				p.Correct(there)
				return
			}
		}
	}
}

func (s *Server) isOccupied(feet geom.Vec) bool {
	return slices.ContainsFunc(s.Players[:], func(p *Player) bool {
		return p != nil && p.State.Feet().Dist(feet) < 3*s.Controller.Settings.Body.Radius
	})
}
