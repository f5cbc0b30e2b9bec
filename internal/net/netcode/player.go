package netcode

import (
	"errors"
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/net/link"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/movement"
)

// Player is one client, as the server sees it. It is its character's producer of commands.
type Player struct {
	*engine.Character
	// Patient exempts a player in the same process from the timeout.
	Patient bool

	server        *Server
	conn          link.Conn
	number, visit uint8
	heard         float64
	messages      float64 // lately, leaking away at the allowed rate

	inbox            []queued // a ring, by tick
	newest           int64
	last             movement.Command
	missed           int64   // commands in a row
	buffered, spread float64 // mean and deviation of how early commands come, in ticks

	hashes                      []uint32
	answered                    uint8 // the client's count of corrections when the last was sent
	corrected, guessed, touched int64 // the last tick of each
}

type queued struct {
	tick      int64
	command   movement.Command
	feet      geom.Vec // once it has been stepped
	hashed    bool
	hash      uint32
	corrected uint8
}

// never is a tick long before any game.
const never = -1 << 30

// inboxSeconds is how far ahead a command is kept, and how far back a position is.
const inboxSeconds = 8

// Limits on a client: five times what an honest one sends.
const (
	messagesASecond = 300
	largestMessage  = 1200 // bytes
)

func (p *Player) slot(tick int64) *queued { return &p.inbox[tick%int64(len(p.inbox))] }

// FeetAt returns where the server had the player at a recent tick.
func (p *Player) FeetAt(tick int64) (geom.Vec, bool) {
	slot := p.slot(max(tick, 0))
	return slot.feet, slot.tick == tick && tick > 0 && tick <= p.server.World.Tick()
}

func (p *Player) receive(now, elapsed float64) error {
	p.messages = max(0, p.messages-messagesASecond*elapsed)
	for packet, ok := p.conn.Receive(); ok; packet, ok = p.conn.Receive() {
		if p.messages++; p.messages > 2*messagesASecond || len(packet.Data) > largestMessage {
			return errors.New("it sent too much")
		}
		m, _ := wire.Decode(packet.Data)
		switch m := m.(type) {
		case *wire.Commands:
			p.heard = max(p.heard, now)
			p.take(m, now)
		case *wire.Revision:
			return errors.New("only the server changes the simulation's settings")
		default:
			return errors.New("it sent " + wire.ErrMalformed.Error())
		}
	}
	return p.conn.Err()
}

func (p *Player) take(m *wire.Commands, now float64) {
	tick := p.server.World.Tick()
	newest := m.Newest.Near(tick)
	for i, command := range m.Commands {
		at := newest - int64(len(m.Commands)-1-i)
		if at <= tick || at > tick+int64(len(p.inbox)/2) {
			continue
		}
		if p.slot(at).tick != at {
			*p.slot(at) = queued{tick: at, command: command}
		}
		if at == newest {
			p.slot(at).hashed, p.slot(at).hash, p.slot(at).corrected = true, m.Hash, m.Corrected
		}
	}
	if newest <= p.newest && newest > p.newest-int64(len(p.inbox)) {
		return // a repeat, or one that was overtaken
	}
	p.newest = newest
	// The world may be about to catch up to now, so count from where it will be.
	lead := float64(newest-tick) - min(now-p.server.World.Time(), engine.MaxFrame)*p.server.rate + 1
	if math.Abs(lead-p.buffered) > 0.15*p.server.rate+4*p.spread+2 { // a join, or a leap in the round trip
		p.buffered = lead
	}
	p.buffered += 0.05 * (lead - p.buffered)
	p.spread += 0.02 * (math.Abs(lead-p.buffered) - p.spread)
}

// early returns how many ticks the client's clock could give up.
func (p *Player) early() float64 { return p.buffered - spareTicks(p.server.rate) - 2*p.spread }

// Command returns the client's command for the coming tick, or a guess if that has not come.
func (p *Player) Command(*movement.State, float64, float64) movement.Command {
	tick := p.server.World.Tick() + 1
	if slot := p.slot(tick); slot.tick == tick {
		p.last, p.missed = slot.command, 0
		return p.last
	}
	// It probably goes on as it was, but must not run off a cliff for someone who has gone.
	// Buttons stay as they are, or one that is still held would come back as a new press.
	if p.missed, p.guessed = p.missed+1, tick; float64(p.missed) > p.server.rate/2 {
		p.last.Stick = movement.Stick{}
	}
	*p.slot(tick) = queued{tick: tick}
	return p.last
}

// Save has nothing to save: a server never goes back.
func (p *Player) Save(buf []byte) []byte { return buf }

// Restore likewise does nothing.
func (p *Player) Restore([]byte) {}

// confirm notes a tick's result, and sends the exact state if the client predicted another.
func (p *Player) confirm(tick int64) {
	slot, hash, second := p.slot(tick), hashOf(&p.State), int64(p.server.rate)
	slot.feet, p.hashes = p.State.Feet(), append(p.hashes, hash)
	for _, c := range p.Last.Contacts {
		if c.Solid == collision.BodyHandle {
			p.touched = tick
		}
	}
	if slot.hashed && slot.hash == hash { // so nothing before now can be the cause of a correction
		p.guessed, p.touched = never, never
	}
	// Predictions made before the last correction arrived are bound to be wrong. It
	// is sent again only in case it was lost.
	if !slot.hashed || slot.hash == hash || slot.corrected == p.answered && tick-p.corrected < second/3 {
		return
	}
	p.corrected, p.answered = tick, slot.corrected
	p.conn.Send(link.Packet{Data: wire.Encode(&wire.Correction{
		Tick: wire.Tick(tick), Guessed: tick-p.guessed < second, Touched: tick-p.touched < second, State: bytesOf(&p.State),
	})})
}

func (s *Server) remote(c *engine.Character, number, visit uint8) wire.Remote {
	pose := c.Simulated()
	r := wire.Remote{
		Player: number, Visit: visit, Base: pose.Base, Feet: pose.Feet, Up: pose.Up, Facing: pose.Facing, Velocity: pose.Velocity,
		Height: pose.Height, EyeHeight: pose.EyeHeight, Tags: pose.Tags, Cuts: uint8(pose.Cuts % wire.CutsWrap), Grounded: pose.Grounded,
	}
	if base := s.World.Solids().Solid(pose.Base); base != nil && base.Moves() {
		r.Frame = uint32(s.World.Index(pose.Base))
		frame := base.PoseAt(pose.Time)
		local := frame.Rotation.Inverse().Apply
		r.Relative, r.Feet, r.Up, r.Facing, r.Velocity = true, frame.ToLocal(r.Feet), local(r.Up), local(r.Facing), local(r.Velocity)
	}
	return r
}
