// Package link carries bytes between a client and a server: within one process,
// and with emulated lag on top of that or of a real connection.
package link

import (
	"errors"
	"math/rand/v2"
	"slices"
)

// Timeout is how many seconds of silence end a player's visit.
const Timeout = 10

// Packet is one message. One that is not reliable may be lost, repeated or overtaken.
type Packet struct {
	Data     []byte
	Reliable bool
}

// Conn is one end of a link. None of its methods waits.
type Conn interface {
	Send(p Packet)
	Receive() (Packet, bool)
	// Close ends the link, and gives the other end a reason.
	Close(reason string)
	// Err returns why the link has ended, if it has.
	Err() error
}

// Listener is where a host's new links come from.
type Listener interface {
	// Accept returns a link that is waiting to be let in, if one is. It never waits.
	Accept() (Conn, bool)
}

type pipeEnd struct {
	inbox []Packet
	other *pipeEnd
	err   error
}

// Pipe returns the two ends of a perfect link, for use by one goroutine.
func Pipe() (Conn, Conn) {
	a, b := &pipeEnd{}, &pipeEnd{}
	a.other, b.other = b, a
	return a, b
}

func (e *pipeEnd) Send(p Packet) {
	if e.err == nil {
		e.other.inbox = append(e.other.inbox, p)
	}
}

func (e *pipeEnd) Receive() (p Packet, ok bool) {
	if ok = len(e.inbox) > 0; ok {
		p, e.inbox = e.inbox[0], e.inbox[1:]
	}
	return p, ok
}

func (e *pipeEnd) Close(reason string) { e.err, e.other.err = errors.New(reason), errors.New(reason) }

func (e *pipeEnd) Err() error { return e.err }

// Quality is how bad a link is. Times are in seconds, and chances from 0 to 1.
type Quality struct {
	RoundTrip float64
	Jitter    float64 // each way, a packet is up to half of this early or late
	Loss      float64
	Burst     float64 // mean packets in a run of losses
	Repeat    float64
}

// Lag is a Conn whose packets are delayed and lost, both ways, on a clock that it is handed.
type Lag struct {
	Conn
	Quality Quality

	now      float64
	random   *rand.Rand
	up, down lane
}

type lane struct {
	packets  []delayed // by time
	reliable float64   // when the last reliable one is due, since those keep their order
	losing   bool
}

type delayed struct {
	Packet
	due float64
}

// NewLag wraps a client's end of a link.
func NewLag(conn Conn, seed uint64) *Lag {
	return &Lag{Conn: conn, random: rand.New(rand.NewPCG(seed, 5))}
}

// Pump moves the clock on, and passes on what is due.
func (l *Lag) Pump(now float64) {
	l.now = now
	for p, ok := l.Conn.Receive(); ok; p, ok = l.Conn.Receive() {
		l.delay(&l.down, p)
	}
	for p, ok := l.up.take(now); ok; p, ok = l.up.take(now) {
		l.Conn.Send(p)
	}
}

// Send starts a packet on its way. Pump delivers it.
func (l *Lag) Send(p Packet) { l.delay(&l.up, p) }

// Receive returns a packet that has arrived.
func (l *Lag) Receive() (Packet, bool) { return l.down.take(l.now) }

func (l *Lag) delay(lane *lane, p Packet) {
	q := &l.Quality
	arrival := func() float64 { return l.now + max(0, q.RoundTrip/2+q.Jitter*(l.random.Float64()-0.5)) }
	// Losses come in runs whose mean length is Burst, and whose share of all packets is Loss.
	chance := q.Loss
	if leave := 1 / q.Burst; q.Burst > 1 && q.Loss < 1 {
		if chance = q.Loss * leave / (1 - q.Loss); lane.losing {
			chance = 1 - leave
		}
	}
	lane.losing = l.random.Float64() < chance
	switch {
	case p.Reliable:
		due := arrival()
		if lane.losing { // it is sent again
			due += q.RoundTrip
		}
		lane.reliable = max(lane.reliable, due)
		lane.add(p, lane.reliable)
	case !lane.losing:
		if lane.add(p, arrival()); l.random.Float64() < q.Repeat {
			lane.add(p, arrival())
		}
	}
}

func (l *lane) add(p Packet, due float64) {
	at := len(l.packets)
	for at > 0 && l.packets[at-1].due > due {
		at--
	}
	l.packets = slices.Insert(l.packets, at, delayed{p, due})
}

func (l *lane) take(now float64) (p Packet, ok bool) {
	if ok = len(l.packets) > 0 && l.packets[0].due <= now+1e-9; ok {
		p, l.packets = l.packets[0].Packet, l.packets[1:]
	}
	return p, ok
}
