package netcode

import (
	"errors"

	"example.com/footfall/engine"
	"example.com/footfall/internal/net/link"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/tuning/config"
)

// Welcomed reads the first message of a link.
func Welcomed(first []byte) (*wire.Welcome, error) {
	m, _ := wire.Decode(first)
	if w, ok := m.(*wire.Welcome); ok {
		return w, nil
	}
	return nil, errors.New("the host's first message was no welcome")
}

// Seat returns a client in the same process, which talks to the server in the same bytes as any other.
func (s *Server) Seat(source engine.Producer, local config.Settings, place func(*Player)) (*Client, error) {
	near, far := link.Pipe()
	s.Admit(far, func(p *Player) {
		if p.Patient = true; place != nil {
			place(p)
		}
	})
	first, ok := near.Receive()
	if !ok {
		return nil, near.Err()
	}
	welcome, err := Welcomed(first.Data)
	if err != nil {
		return nil, err
	}
	return NewClient(near, welcome, s.World.Level(), source, local)
}

// Online is a game with other machines, as one of its players has it.
type Online struct {
	// A host has the server, and the links that ask to join it.
	Server  *Server
	Joiners link.Listener
	Code    string
	// A joiner has its link, and what that first said.
	Conn    link.Conn
	Welcome *wire.Welcome
	// RoundTrip is the real link's, in seconds.
	RoundTrip float64
}

// AdmitJoiners lets in whoever is waiting.
func (o *Online) AdmitJoiners() {
	for {
		conn, waiting := o.Joiners.Accept()
		if !waiting {
			return
		}
		o.Server.Admit(conn, nil)
	}
}
