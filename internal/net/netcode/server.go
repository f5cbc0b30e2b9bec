package netcode

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/internal/ai/companion"
	"example.com/footfall/internal/net/link"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Server owns the truth. It takes one step for each player in each of its own
// ticks, so no client can go faster by sending more.
type Server struct {
	World      *engine.World
	Controller *movement.Controller
	// Players is by number. A free place is nil.
	Players [wire.MaxPlayers]*Player
	// Companion follows the player with the lowest number, in a level that has one.
	Companion *companion.Companion
	// BeforeTick, if set, may teleport players and change settings.
	BeforeTick func(start float64)
	// Log, if set, is told of joins and leaves.
	Log func(string)
	// Events is those of the latest Advance.
	Events []wire.Event

	revisions timeline[config.Settings]
	layouts   timeline[engine.Layout]
	level     [][]byte
	rate      float64
	visits    [wire.MaxPlayers]uint8
	now       float64
}

// NewServer returns a server at time zero. Joiners are sent levelText.
func NewServer(level *engine.Level, levelText [][]byte, settings config.Settings) *Server {
	s := &Server{Controller: movement.NewController(settings.Settings), revisions: timeline[config.Settings]{{0, settings}}, level: levelText, rate: settings.Tick.Rate}
	s.World = engine.NewWorld(level, s.Controller, engine.Ticking{Policy: engine.Fixed, Rate: s.rate, Smoothing: engine.Interpolate})
	s.World.BeforeTick, s.World.AfterTick = s.beforeTick, s.afterTick
	s.World.ManualLayout, s.World.Streaming, s.layouts = true, settings.Stream, timeline[engine.Layout]{{0, s.World.Layout()}}
	s.Companion = companion.Spawn(s.World, s.Controller, nil)
	return s
}

// StartAt puts a server that nobody has joined at a tick, with what was loaded then.
func (s *Server) StartAt(tick int64, layout engine.Layout) {
	s.World.SetLayout(layout)
	s.World.StartAt(tick, float64(tick)/s.rate)
	s.layouts = timeline[engine.Layout]{{tick, layout}}
}

// Settings returns the latest settings, which may not have begun yet.
func (s *Server) Settings() config.Settings { return *s.revisions.latest() }

// Change stamps new settings with a tick some seconds ahead, and sends them to all.
// Given more notice than a round trip, nobody needs a correction.
func (s *Server) Change(settings config.Settings, notice float64) {
	settings.Tick.Policy, settings.Tick.Rate = engine.Fixed, s.rate
	text := settingsText(&settings)
	if bytes.Equal(text, settingsText(new(s.Settings()))) {
		return
	}
	tick := s.World.Tick() + int64(notice*s.rate)
	s.revisions.add(tick, settings, s.World.Tick())
	s.broadcast(&wire.Revision{Tick: tick, Settings: text})
}

func (s *Server) broadcast(m wire.Message) {
	data := wire.Encode(m)
	for _, p := range s.Players {
		if p != nil {
			p.conn.Send(link.Packet{Data: data, Reliable: true})
		}
	}
}

// Admit gives a link a new character, or closes it if the game is full. place, if
// set, may move that character before the joiner is told of it.
func (s *Server) Admit(conn link.Conn, place func(*Player)) {
	number := slices.Index(s.Players[:], nil)
	if number < 0 {
		conn.Close(fmt.Sprintf("the game is full, with %d players; try again when one leaves", wire.MaxPlayers))
		return
	}
	tick := s.World.Tick()
	s.visits[number]++
	p := &Player{server: s, conn: conn, number: uint8(number), visit: s.visits[number], heard: s.now, newest: tick, corrected: never, guessed: never, touched: never}
	p.buffered, p.inbox = spareTicks(s.rate), make([]queued, int(inboxSeconds*s.rate))
	applySettings(s.revisions.at(tick), s.Controller)
	p.Character = s.World.Spawn(p)
	if s.makeRoom(p); place != nil {
		place(p)
	}
	s.Players[number] = p
	conn.Send(link.Packet{Reliable: true, Data: wire.Encode(&wire.Welcome{
		Player: p.number, Visit: p.visit, State: bytesOf(&p.State), Layout: layoutBytes(*s.layouts.at(tick)), Level: s.level,
		Revision: wire.Revision{Tick: tick, Settings: settingsText(s.revisions.at(tick))},
	})})
	for _, r := range s.revisions {
		if r.after > tick {
			conn.Send(link.Packet{Reliable: true, Data: wire.Encode(&wire.Revision{Tick: r.after, Settings: settingsText(&r.value)})})
		}
	}
	s.sendLayouts(conn)
	s.log("player %d joined", number+1)
}

// Close ends every player's link.
func (s *Server) Close(reason string) {
	for _, p := range s.Players {
		if p != nil {
			p.conn.Close(reason)
		}
	}
}

func (s *Server) log(format string, args ...any) {
	if s.Log != nil {
		s.Log(fmt.Sprintf(format, args...))
	}
}

// Advance reads what has come in, and takes the ticks that are due at a time.
func (s *Server) Advance(now float64) {
	elapsed := max(0, now-s.now)
	s.now, s.Events = max(s.now, now), s.Events[:0]
	for number, p := range s.Players {
		if p == nil {
			continue
		}
		err := p.receive(now, elapsed)
		if err == nil && s.now-p.heard > link.Timeout && !p.Patient {
			err = fmt.Errorf("timed out, after %d s of silence", link.Timeout)
		}
		if err != nil {
			p.conn.Close(err.Error())
			s.World.Remove(p.Character)
			s.Players[number] = nil
			s.log("player %d left: %v", number+1, err)
		}
	}
	s.World.Frame(now)
}

func (s *Server) beforeTick(start float64) {
	if s.BeforeTick != nil {
		s.BeforeTick(start)
	}
	settings := s.revisions.at(s.World.Tick())
	applySettings(settings, s.Controller)
	if s.World.Streaming = settings.Stream; s.Companion != nil {
		s.Companion.Leader = nil
		if i := slices.IndexFunc(s.Players[:], func(p *Player) bool { return p != nil }); i >= 0 {
			s.Companion.Leader = s.Players[i].Character
		}
	}
}

// snapshotRate is about how many snapshots go out in a second.
const snapshotRate = 30

func (s *Server) afterTick() {
	tick := s.World.Tick()
	due := tick%int64(math.Ceil(s.rate/snapshotRate-1e-9)) == 0
	var remotes []wire.Remote
	if due && s.Companion != nil {
		remotes = append(remotes, s.remote(s.Companion.Character, wire.Companion, 0))
	}
	for _, p := range s.Players {
		if p == nil {
			continue
		}
		for _, e := range p.Last.Events {
			s.Events = append(s.Events, wire.Event{Player: p.number, Visit: p.visit, Tick: wire.Tick(tick), Event: e})
			s.broadcast(new(s.Events[len(s.Events)-1]))
		}
		if p.confirm(tick); due {
			remotes = append(remotes, s.remote(p.Character, p.number, p.visit))
		}
	}
	for _, p := range s.Players {
		if p != nil && due {
			others := slices.DeleteFunc(slices.Clone(remotes), func(r wire.Remote) bool { return r.Player == p.number })
			p.conn.Send(link.Packet{Data: wire.Encode(&wire.Snapshot{Tick: wire.Tick(tick), Hashes: p.hashes, Buffered: p.buffered, Early: p.early(), Others: others})})
			p.hashes = p.hashes[:0]
		}
	}
	s.streamByDistance()
}
