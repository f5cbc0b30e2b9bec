package netcode

import (
	"fmt"
	"math"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/internal/core/streaming"
	"example.com/footfall/internal/net/link"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/movement"
)

// Server owns the truth. It takes one step for each player in each of its own
// ticks, so no client can go faster by sending more.
type Server struct {
	World      *engine.World
	Controller *movement.Controller
	// Players is indexed by the players' numbers. A free place is nil.
	Players [wire.MaxPlayers]*Player
	// BeforeTick, if set, may teleport players and change the rules.
	BeforeTick func(start float64)
	// Log, if set, is told of joins and leaves.
	Log func(string)
	// Events holds the events of the latest Advance.
	Events []wire.Event

	follower  *engine.Character
	setLeader func(*engine.Character)

	rules     timeline[Rules]
	layouts   timeline[engine.Layout]
	levelText [][]byte
	rate      float64
	visits    [wire.MaxPlayers]uint8 // how many players have had each number
	now       float64
}

// NewServer returns a server at time zero. Joiners are sent levelText.
func NewServer(level *engine.Level, levelText [][]byte, rules Rules) *Server {
	s := &Server{
		Controller: rules.NewController(),
		rules:      timeline[Rules]{{0, rules}},
		levelText:  levelText,
		rate:       rules.TickRate,
	}
	s.World = engine.NewWorld(level, s.Controller, engine.Ticking{Policy: engine.Fixed, Rate: s.rate, Smoothing: engine.Interpolate})
	s.World.BeforeTick = s.beforeTick
	s.World.AfterTick = s.afterTick
	streaming.Of(s.World).ManualLayout = true
	streaming.Of(s.World).Settings = rules.Streaming
	s.layouts = timeline[engine.Layout]{{0, s.World.Layout()}}
	return s
}

// SetFollower shows the clients a character of the server's world that is no player's. Before each
// tick, setLeader is called with the player who has the lowest number, or with nil if there is none.
func (s *Server) SetFollower(c *engine.Character, setLeader func(*engine.Character)) {
	s.follower = c
	s.setLeader = setLeader
}

// StartAt puts a server that nobody has joined at a tick, with what was loaded then.
func (s *Server) StartAt(tick int64, layout engine.Layout) {
	s.World.SetLayout(layout)
	s.World.StartAt(tick, float64(tick)/s.rate)
	s.layouts = timeline[engine.Layout]{{tick, layout}}
}

// Change stamps new rules with a tick some seconds ahead, and sends them to everyone.
// Given more notice than a round trip, nobody needs a correction.
func (s *Server) Change(rules Rules, notice float64) {
	if rules.Text == s.rules.latest().Text {
		return
	}
	tick := s.World.Tick() + int64(notice*s.rate)
	s.rules.add(tick, rules, s.World.Tick())
	s.broadcast(&wire.Revision{Tick: tick, Settings: []byte(rules.Text)})
}

func (s *Server) broadcast(m wire.Message) {
	data := wire.Encode(m)
	for _, p := range s.Players {
		if p != nil {
			p.conn.Send(link.Packet{Data: data, Reliable: true})
		}
	}
}

// Close ends every player's link.
func (s *Server) Close(reason string) {
	for _, p := range s.Players {
		if p != nil {
			p.conn.Close(reason)
		}
	}
}

func (s *Server) log(line string) {
	if s.Log != nil {
		s.Log(line)
	}
}

// Advance reads what has come in, and takes the ticks that are due at a time.
func (s *Server) Advance(now float64) {
	elapsed := max(0, now-s.now)
	s.now = max(s.now, now)
	s.Events = s.Events[:0]
	for number, p := range s.Players {
		if p == nil {
			continue
		}
		err := p.receive(now, elapsed)
		if err == nil && s.now-p.heardAt > link.Timeout && !p.local {
			err = fmt.Errorf("timed out, after %d s of silence", link.Timeout)
		}
		if err != nil {
			p.conn.Close(err.Error())
			s.World.Remove(p.Character)
			s.Players[number] = nil
			s.log(fmt.Sprintf("player %d left: %v", number+1, err))
		}
	}
	s.World.Frame(now)
}

func (s *Server) beforeTick(start float64) {
	if s.BeforeTick != nil {
		s.BeforeTick(start)
	}
	rules := s.rules.at(s.World.Tick())
	rules.Govern(s.Controller)
	streaming.Of(s.World).Settings = rules.Streaming
	if s.follower != nil {
		s.setLeader(s.firstPlayer())
	}
}

// firstPlayer returns the character of the player with the lowest number, or nil.
func (s *Server) firstPlayer() *engine.Character {
	for _, p := range s.Players {
		if p != nil {
			return p.Character
		}
	}
	return nil
}

// snapshotRate is about how many snapshots go out in a second.
const snapshotRate = 30

func (s *Server) afterTick() {
	tick := s.World.Tick()
	for _, p := range s.Players {
		if p == nil {
			continue
		}
		for _, e := range p.Last.Events {
			event := wire.Event{Player: p.number, Visit: p.visit, Tick: wire.Tick(tick), Event: e}
			s.Events = append(s.Events, event)
			s.broadcast(&event)
		}
		p.confirm(tick)
	}
	ticksPerSnapshot := int64(math.Ceil(s.rate/snapshotRate - 1e-9))
	if tick%ticksPerSnapshot == 0 {
		s.sendSnapshots(tick)
	}
	s.streamByDistance()
}

// sendSnapshots tells each player where everyone else is, and how its own prediction and clock are doing.
func (s *Server) sendSnapshots(tick int64) {
	var everyone []wire.Remote
	if s.follower != nil {
		everyone = append(everyone, s.remote(s.follower, wire.Companion, 0))
	}
	for _, p := range s.Players {
		if p != nil {
			everyone = append(everyone, s.remote(p.Character, p.number, p.visit))
		}
	}
	for _, p := range s.Players {
		if p == nil {
			continue
		}
		p.send(&wire.Snapshot{
			Tick:     wire.Tick(tick),
			Hashes:   p.hashes,
			Buffered: p.buffered,
			Early:    p.early(),
			Others:   slices.DeleteFunc(slices.Clone(everyone), func(r wire.Remote) bool { return r.Player == p.number }),
		})
		p.hashes = p.hashes[:0]
	}
}

// remote returns a character as other players are told of it. A rider is given in its base's frame.
func (s *Server) remote(c *engine.Character, number, visit uint8) wire.Remote {
	pose := c.Simulated()
	r := wire.Remote{
		Player:    number,
		Visit:     visit,
		Base:      pose.Base,
		Feet:      pose.Feet,
		Up:        pose.Up,
		Facing:    pose.Facing,
		Velocity:  pose.Velocity,
		Height:    pose.Height,
		EyeHeight: pose.EyeHeight,
		Mode:      pose.Mode,
		Tags:      pose.Tags,
		Cuts:      uint8(pose.Cuts % wire.CutsWrap),
		Grounded:  pose.Grounded,
	}
	if base := s.World.Solids().Solid(pose.Base); base != nil && base.Moves() {
		frame := base.PoseAt(pose.Time)
		toLocal := frame.Rotation.Inverse()
		r.Relative = true
		r.Frame = uint32(s.World.Index(pose.Base))
		r.Feet = frame.ToLocal(r.Feet)
		r.Up = toLocal.Apply(r.Up)
		r.Facing = toLocal.Apply(r.Facing)
		r.Velocity = toLocal.Apply(r.Velocity)
	}
	return r
}
