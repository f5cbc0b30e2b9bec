package netcode_test

import (
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/net/link"
	"example.com/footfall/internal/net/netcode"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// input gives the command for a time on the client's clock.
type input func(time float64) movement.Command

func (f input) Command(_ *movement.State, start, _ float64) movement.Command { return f(start) }
func (input) Save(buf []byte) []byte                                         { return buf }
func (input) Restore([]byte)                                                 {}

func idle(float64) movement.Command { return movement.Command{} }

// circling changes its command in every tick, so that no guess of the server's is right.
func circling(time float64) movement.Command {
	if time < 0 { // a joiner runs ahead through these ticks, with nobody at the controls
		return movement.Command{}
	}
	sin, cos := geom.SinCos(200 * time)
	return movement.Command{Stick: movement.Stick{Right: sin, Forward: cos}}
}

func dashesAt(times ...float64) input {
	return func(time float64) (c movement.Command) {
		for _, at := range times {
			if time >= at && time < at+0.04 {
				c.Buttons = movement.Dash
			}
		}
		return c
	}
}

// valve drops what a client sends and receives, when told to.
type valve struct {
	link.Conn
	dropUp int
	dark   bool
}

func (v *valve) Send(p link.Packet) {
	v.dropUp--
	if v.dropUp < 0 && !v.dark {
		v.Conn.Send(p)
	}
}

func (v *valve) Receive() (link.Packet, bool) {
	for {
		if p, ok := v.Conn.Receive(); !ok || p.Reliable || !v.dark {
			return p, ok
		}
	}
}

type client struct {
	*netcode.Client
	valve  *valve
	joined float64
	pace   float64 // of its clock
	heard  []netcode.Cue
}

type game struct {
	t        testing.TB
	settings config.Settings
	server   *script.Server
	clients  []*client
	events   []movement.Event // on the server
	start    float64
	now      float64
}

func newGame(t testing.TB, flags ...string) *game {
	layer, err := config.FromFlags(append([]string{"net.role=client", "net.rtt_ms=200"}, flags...))
	if err != nil {
		t.Fatal(err)
	}
	g := &game{t: t, settings: config.Resolve(layer)}
	level := &engine.Level{Facing: geom.V(1, 0, 0), Solids: []engine.Solid{box(geom.V(0, -0.5, 0), geom.V(400, 1, 400)), box(geom.V(6, 0.15, 0), geom.V(2, 0.3, 4))}}
	g.server = script.NewServer(level, nil, g.settings)
	return g
}

func box(at, size geom.Vec) engine.Solid {
	return engine.Solid{Shape: &engine.Shape{Kind: engine.Box, Size: size}, Body: collision.Solid{Place: geom.Transform{At: at}}}
}

func (g *game) join(source input) *client {
	near, far := link.Pipe()
	g.server.Admit(far, nil)
	first, _ := near.Receive()
	welcome, err := netcode.ReadWelcome(first.Data)
	if err != nil {
		g.t.Fatal(err)
	}
	s := &client{valve: &valve{Conn: near}, joined: g.now, pace: 1}
	s.Client, err = netcode.NewClient(s.valve, welcome, g.server.World.Level(), script.ClientSetup(source, g.settings))
	if err != nil {
		g.t.Fatal(err)
	}
	s.Skew += netcode.Lead(s.Link.Quality, g.settings.Tick.Rate)
	g.clients = append(g.clients, s)
	return s
}

const frame = 1.0 / 120 // s

func (g *game) run(seconds float64, each ...func()) {
	for end := g.now + seconds; g.now < end; {
		g.now += frame
		for _, s := range g.clients {
			s.Advance((g.now - s.joined) * s.pace)
			s.heard = append(s.heard, s.Cues...)
		}
		g.server.Advance(g.start + g.now)
		for _, e := range g.server.Events {
			g.events = append(g.events, e.Event)
		}
		for _, f := range each {
			f()
		}
	}
}

// gap returns how far a client is from the server at the last tick that it has heard of.
func (g *game) gap(s *client) float64 {
	tick, feet := s.Acknowledged()
	truth, ok := g.server.Players[s.Number()].FeetAt(tick)
	if !ok {
		g.t.Fatalf("the server has no record of tick %d", tick)
	}
	return feet.Dist(truth)
}

func (s *client) dashes() (n int) {
	for _, c := range s.heard {
		if c.Event.Kind == movement.Dashed && c.Err == nil {
			n++
		}
	}
	return n
}
