package pane

import (
	"cmp"
	"math"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/net/link"
	"example.com/footfall/internal/net/netcode"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Net is a pane's game over a link. A lab's panes each run the whole game, which
// is deterministic, and differ only in whose screen they show.
type Net struct {
	Client *netcode.Client
	Server *netcode.Server // nil for a joiner
	Second *netcode.Client // a lab's second player, if any

	online    *netcode.Online
	serverLag float64  // how far the server's clock is behind the pane's
	behind    geom.Vec // what the drawn body has still to make up after corrections
	cuts      uint32
}

// connect gives the pane a client's world in place of its own.
func (p *Pane) connect(source engine.Producer, from *seat) (err error) {
	s := p.script
	n, set := &Net{online: s.Online}, p.settings
	if n.online != nil && n.online.Conn != nil {
		if n.Client, err = netcode.NewClient(n.online.Conn, n.online.Welcome, s.Level, source, set); err != nil {
			return err
		}
		// The welcome is already half a real round trip old. Steering does the rest.
		n.Client.Skew += n.online.RoundTrip + netcode.Lead(n.Client.Link.Quality, set.Tick.Rate)
	} else if err = n.serve(s, source, set, from); err != nil {
		return err
	}
	p.Net, p.World, p.Controller, p.Player = n, n.Client.World, n.Client.Controller, n.Client.Character
	p.World.BeforeTick = func(start float64) {
		n.Client.BeforeTick(start)
		p.beforeTick()
	}
	p.World.AfterTick = func() {
		n.Client.AfterTick()
		p.ticked()
	}
	if n.Server != nil {
		n.Server.BeforeTick, p.Companion = p.runEvents, n.Server.Companion
	}
	return nil
}

func (n *Net) serve(s *script.Script, source engine.Producer, set config.Settings, from *seat) (err error) {
	if n.online != nil {
		n.Server = n.online.Server
	} else {
		n.Server = netcode.NewServer(s.Level, nil, set)
	}
	if from != nil {
		n.Server.StartAt(from.Number, from.layout)
	}
	if n.Client, err = n.Server.Seat(source, set, func(p *netcode.Player) {
		if from != nil {
			p.State = from.Player.State
		}
	}); err != nil {
		return err
	}
	lag := n.Client.Link.Quality
	if set.Net.Role == config.Host {
		n.Client.Authority, n.Client.Link.Quality = true, link.Quality{}
	}
	if s.Second == nil {
		lag = n.Client.Link.Quality
	} else if n.Second, err = n.Server.Seat(from.reader(s.Second.Log(set.Seed)), set, func(p *netcode.Player) {
		if p.State.Respawn(s.Second.At, s.Second.Facing); from != nil && from.HasSecondPlayer {
			p.State = from.SecondPlayer
		}
	}); err != nil {
		return err
	}
	// Packets move only when a frame is drawn.
	n.serverLag = netcode.Lead(lag, set.Tick.Rate) + 1/cmp.Or(set.Frame.Rate, NoDisplayRate)
	if from != nil {
		if n.Client.StartClock(from.now, from.Time); n.Second != nil {
			n.Second.StartClock(from.now, from.Time)
		}
		n.serverLag -= n.Client.Skew
	}
	return nil
}

// configure gives the clients the local settings, and the server the simulation's.
func (n *Net) configure(s *config.Settings, notice float64) {
	if n.Client.Configure(s); n.Second != nil {
		n.Second.Configure(s)
	}
	if n.Server != nil {
		n.Server.Change(*s, notice)
	}
}

// Easing of corrections.
const (
	easeRate   = 12 // 1/s
	cutFurther = 2  // m
)

func (p *Pane) advanceNet(time, seconds float64) {
	n := p.Net
	n.Client.Advance(time)
	if n.Second != nil {
		n.Second.Advance(time)
	}
	if n.Server == nil {
		p.adoptServerSettings()
	} else {
		if n.online != nil {
			n.online.AdmitJoiners()
		}
		n.Server.Advance(time - n.serverLag)
		if n.Client.Link.Pump(time); n.Second != nil {
			n.Second.Link.Pump(time)
		}
	}
	n.behind = n.behind.Scale(math.Exp(-easeRate * seconds))
	for _, c := range n.Client.Stats.Latest {
		if n.behind = n.behind.Sub(c.Shift); n.behind.Len() > cutFurther || c.Teleported {
			n.behind, n.cuts = geom.Vec{}, n.cuts+1
		}
	}
	p.hearNet()
}

func (p *Pane) adoptServerSettings() {
	if theirs := p.Net.Client.Settings(); theirs.Settings != p.settings.Settings || theirs.Mobility != p.settings.Mobility {
		p.settings.Settings, p.settings.Mobility = theirs.Settings, theirs.Mobility
		p.camera.revised = true
		p.scanCues()
	}
}

// Screen returns whose screen the pane shows, of those that it has.
func (p *Pane) Screen() config.Screen {
	screen := p.settings.Net.Screen
	if p.Net == nil {
		return screen
	}
	if screen == config.OnServer && p.Net.Server == nil || screen == config.OnSecond && p.Net.Second == nil {
		return config.OnClient
	}
	return screen
}

// hearNet queues the cues of the screen that is shown.
func (p *Pane) hearNet() {
	n := p.Net
	viewer := n.Client
	switch p.Screen() {
	case config.OnSecond:
		viewer = n.Second
	case config.OnServer:
		for _, e := range n.Server.Events {
			tick := e.Tick.Near(n.Server.World.Tick())
			p.hear(e.Event, Cued{Tick: tick, Start: n.Client.StartOf(tick), Player: int(e.Player)})
		}
		return
	}
	for _, c := range viewer.Cues {
		p.hear(c.Event, Cued{Tick: c.Tick, Start: n.Client.StartOf(c.Tick), Player: c.Player, Err: c.Err})
	}
}

// poseNet replaces the drawn pose with the shown screen's, and finds the other players.
func (p *Pane) poseNet() {
	n := p.Net
	p.Pose.Feet, p.Pose.Cuts = p.Pose.Feet.Add(n.behind), p.Pose.Cuts+n.cuts<<8
	switch p.Screen() {
	case config.OnClient:
		p.seen = n.Client.Others(p.seen, p.Pose.Time)
	case config.OnSecond:
		own := n.Second.Character.Drawn()
		p.seen = append(n.Second.Others(p.seen, own.Time), netcode.Seen{Player: n.Second.Number(), Pose: own})
	case config.OnServer:
		if p.Companion != nil {
			p.seen = append(p.seen, netcode.Seen{Player: wire.Companion, Pose: p.Companion.Drawn()})
		}
		for number, player := range n.Server.Players {
			if player != nil {
				p.seen = append(p.seen, netcode.Seen{Player: number, Pose: player.Drawn()})
			}
		}
	}
	if p.Screen() != config.OnClient && p.frames.count > 0 {
		p.Pose = p.lastPose // until there is word of the first player
	}
	if i := slices.IndexFunc(p.seen, func(s netcode.Seen) bool { return s.Player == n.Client.Number() }); i >= 0 {
		p.Pose = p.seen[i].Pose
		p.seen = slices.Delete(p.seen, i, i+1)
	}
	p.lastPose = p.Pose
}

// authority returns the state that events act on.
func (p *Pane) authority() *movement.State {
	if p.Net != nil && p.Net.Server != nil {
		if player := p.Net.Server.Players[p.Net.Client.Number()]; player != nil {
			return &player.State
		}
	}
	return &p.Player.State
}

// ServerGap returns how far client and server are apart, in metres.
func (n *Net) ServerGap() float64 { return n.Client.Gap(n.Server) }
