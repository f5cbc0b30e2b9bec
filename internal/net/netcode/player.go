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

	server        *Server
	conn          link.Conn
	number, visit uint8
	local         bool    // it is in the server's process, so it never times out
	heardAt       float64 // when its last commands came
	messages      float64 // a count of its recent messages, which leaks away at the allowed rate

	inbox    []queued // a ring, by tick
	newest   int64    // the tick of its newest command
	last     movement.Command
	missed   int64   // commands in a row that came too late
	buffered float64 // the mean of how early its commands come, in ticks
	spread   float64 // and their mean deviation from that

	hashes          []uint32 // of its states since the last snapshot
	correctionsSeen uint8    // the client's count of corrections when the last one was sent

	// The last tick at which the server corrected it, guessed its command, and had it touch another player.
	correctedAt, guessedAt, touchedAt int64
}

func newPlayer(s *Server, conn link.Conn, number uint8) *Player {
	return &Player{
		server:      s,
		conn:        conn,
		number:      number,
		visit:       s.visits[number],
		heardAt:     s.now,
		inbox:       make([]queued, int(inboxSeconds*s.rate)),
		newest:      s.World.Tick(),
		buffered:    spareTicks(s.rate),
		correctedAt: never,
		guessedAt:   never,
		touchedAt:   never,
	}
}

func (p *Player) send(m wire.Message) { p.conn.Send(link.Packet{Data: wire.Encode(m)}) }

func (p *Player) sendReliably(m wire.Message) {
	p.conn.Send(link.Packet{Data: wire.Encode(m), Reliable: true})
}

// queued is what the server knows of a player's tick.
type queued struct {
	tick    int64
	command movement.Command
	feet    geom.Vec // once it has been stepped

	// With the newest command of a packet, the client says what it predicted, and how many corrections it had had.
	hashed      bool
	hash        uint32
	corrections uint8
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

// receive reads what the client has sent. An error ends its game.
func (p *Player) receive(now, elapsed float64) error {
	p.messages = max(0, p.messages-messagesASecond*elapsed)
	for {
		packet, ok := p.conn.Receive()
		if !ok {
			return p.conn.Err()
		}
		p.messages++
		if p.messages > 2*messagesASecond || len(packet.Data) > largestMessage {
			return errors.New("it sent too much")
		}
		m, _ := wire.Decode(packet.Data)
		switch m := m.(type) {
		case *wire.Commands:
			p.heardAt = max(p.heardAt, now)
			p.queue(m, now)
		case *wire.Revision:
			return errors.New("only the server changes the simulation's settings")
		default:
			return errors.New("it sent " + wire.ErrMalformed.Error())
		}
	}
}

// queue stores the commands that are not too late or too early.
func (p *Player) queue(m *wire.Commands, now float64) {
	tick := p.server.World.Tick()
	newest := m.Newest.Near(tick)
	for i, command := range m.Commands {
		at := newest - int64(len(m.Commands)-1-i)
		if at <= tick || at > tick+int64(len(p.inbox)/2) {
			continue
		}
		slot := p.slot(at)
		if slot.tick != at {
			*slot = queued{tick: at, command: command}
		}
		if at == newest {
			slot.hashed = true
			slot.hash = m.Hash
			slot.corrections = m.Corrected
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
		p.last = slot.command
		p.missed = 0
		return p.last
	}
	p.missed++
	p.guessedAt = tick
	// The guess is the last command again. After half a second the stick is let go, so that a player who has
	// gone does not run off a cliff. The buttons stay, or one that is still held would come back as a new press.
	if float64(p.missed) > p.server.rate/2 {
		p.last.Stick = movement.Stick{}
		p.last.Rise = 0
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
	hash := hashOf(&p.State)
	p.hashes = append(p.hashes, hash)
	slot := p.slot(tick)
	slot.feet = p.State.Feet()
	for _, c := range p.Last.Contacts {
		if c.Solid == collision.BodyHandle {
			p.touchedAt = tick
		}
	}
	if !slot.hashed {
		return
	}
	if slot.hash == hash { // the two agree, so nothing before now can be the cause of a correction
		p.guessedAt, p.touchedAt = never, never
		return
	}
	// Predictions made before the last correction arrived are bound to be wrong,
	// so another is sent only after a while, in case that one was lost.
	second := int64(p.server.rate)
	if slot.corrections == p.correctionsSeen && tick-p.correctedAt < second/3 {
		return
	}
	p.correctedAt = tick
	p.correctionsSeen = slot.corrections
	p.send(&wire.Correction{
		Tick:    wire.Tick(tick),
		Guessed: tick-p.guessedAt < second,
		Touched: tick-p.touchedAt < second,
		State:   stateBytes(&p.State),
	})
}
