package script

import (
	"example.com/footfall/engine"
	"example.com/footfall/internal/ai/companion"
	"example.com/footfall/internal/net/link"
	"example.com/footfall/internal/net/netcode"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/tuning/config"
)

// This file is where the sandbox's settings and its companion meet the netcode, which knows neither.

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

// Server is a network game's server, with the level's companion.
type Server struct {
	*netcode.Server
	// Companion is nil in a level that has none.
	Companion *companion.Companion

	tickRate float64
}

// NewServer returns a server at time zero. Joiners are sent levelText.
func NewServer(level *engine.Level, levelText [][]byte, settings config.Settings) *Server {
	s := &Server{Server: netcode.NewServer(level, levelText, rulesOf(settings)), tickRate: settings.Tick.Rate}
	s.Companion = companion.Spawn(s.World, s.Controller, nil)
	if s.Companion != nil {
		s.SetFollower(s.Companion.Character, func(leader *engine.Character) { s.Companion.Leader = leader })
	}
	return s
}

// Configure changes the simulation's settings, some seconds from now. The ticking of a game never changes.
func (s *Server) Configure(settings config.Settings, notice float64) {
	settings.Tick.Policy = engine.Fixed
	settings.Tick.Rate = s.tickRate
	s.Change(rulesOf(settings), notice)
}

func rulesOf(s config.Settings) netcode.Rules {
	return netcode.Rules{
		Text:          s.SimulationText(),
		Seed:          s.Seed,
		TickRate:      s.Tick.Rate,
		BodyRadius:    s.Body.Radius,
		Streaming:     s.Stream,
		NewController: s.NewController,
		Govern:        s.Govern,
	}
}

// ClientSetup returns what a client needs, on a machine with some settings of its own.
func ClientSetup(input engine.Producer, local config.Settings) netcode.ClientSetup {
	return netcode.ClientSetup{
		Input:   input,
		Options: ClientOptions(&local),
		ReadRules: func(text string) (netcode.Rules, error) {
			simulation, err := config.ReadSimulationText(text)
			settings := local
			simulation.Apply(&settings)
			return rulesOf(settings), err
		},
	}
}

// ClientOptions returns the settings that a client chooses for itself.
func ClientOptions(s *config.Settings) netcode.Options {
	return netcode.Options{
		Link: link.Quality{
			RoundTrip: s.Net.RttMS / 1000,
			Jitter:    s.Net.JitterMS / 1000,
			Loss:      s.Net.LossPercent / 100,
			Burst:     s.Net.LossBurst,
		},
		Smoothing:    s.Tick.Smoothing,
		BaseRotation: s.Net.BaseRotation,
		Faults:       s.Faults,
	}
}
