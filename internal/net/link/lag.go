package link

import (
	"math/rand/v2"
	"slices"
)

// Quality says how bad a link is. Times are in seconds, and chances are from 0 to 1.
type Quality struct {
	RoundTrip float64
	Jitter    float64 // each way, a packet is up to half of this early or late
	Loss      float64 // the share of all packets that are lost
	Burst     float64 // the mean number of packets in a run of losses
	Repeat    float64 // the chance that a packet arrives twice
}

// lossChance returns the chance of losing a packet, given the fate of the one before. This is
// Gilbert's model: its two chances make runs of Burst packets that add up to a share of Loss.
func (q *Quality) lossChance(lostPrevious bool) float64 {
	if q.Burst <= 1 || q.Loss >= 1 {
		return q.Loss
	}
	recovery := 1 / q.Burst
	if lostPrevious {
		return 1 - recovery
	}
	return q.Loss * recovery / (1 - q.Loss)
}

// Lag is a Conn whose packets are delayed and lost, both ways, on a clock that it is handed.
type Lag struct {
	Conn
	Quality Quality

	now                float64
	random             *rand.Rand
	outgoing, incoming lane
}

// A lane holds the packets that are on their way in one direction.
type lane struct {
	packets      []delayed // in order of arrival
	reliableDue  float64   // when the latest reliable packet arrives; the next must not overtake it
	lostPrevious bool
}

type delayed struct {
	Packet
	due float64
}

// NewLag wraps a client's end of a link.
func NewLag(conn Conn, seed uint64) *Lag {
	return &Lag{Conn: conn, random: rand.New(rand.NewPCG(seed, 5))}
}

// Pump moves the clock on. It starts delaying what has come in, and sends on what is due to go out.
func (l *Lag) Pump(now float64) {
	l.now = now
	for {
		p, ok := l.Conn.Receive()
		if !ok {
			break
		}
		l.delay(&l.incoming, p)
	}
	for l.outgoing.hasDue(now) {
		l.Conn.Send(l.outgoing.take())
	}
}

// Send starts a packet on its way. Pump delivers it.
func (l *Lag) Send(p Packet) { l.delay(&l.outgoing, p) }

// Receive returns a packet that has arrived.
func (l *Lag) Receive() (Packet, bool) {
	if !l.incoming.hasDue(l.now) {
		return Packet{}, false
	}
	return l.incoming.take(), true
}

// delay decides a packet's fate, and puts it in a lane unless it is lost.
func (l *Lag) delay(lane *lane, p Packet) {
	lost := l.random.Float64() < l.Quality.lossChance(lane.lostPrevious)
	lane.lostPrevious = lost
	switch {
	case p.Reliable:
		due := l.randomArrival()
		if lost { // the sender notices after a round trip, and sends it again
			due += l.Quality.RoundTrip
		}
		lane.reliableDue = max(lane.reliableDue, due)
		lane.add(p, lane.reliableDue)
	case !lost:
		lane.add(p, l.randomArrival())
		if l.random.Float64() < l.Quality.Repeat {
			lane.add(p, l.randomArrival())
		}
	}
}

// randomArrival returns when a packet that is sent now gets to the other end.
func (l *Lag) randomArrival() float64 {
	return l.now + max(0, l.Quality.RoundTrip/2+l.Quality.Jitter*(l.random.Float64()-0.5))
}

func (l *lane) add(p Packet, due float64) {
	at := len(l.packets)
	for at > 0 && l.packets[at-1].due > due {
		at--
	}
	l.packets = slices.Insert(l.packets, at, delayed{p, due})
}

func (l *lane) hasDue(now float64) bool {
	const slack = 1e-9 // s, so that rounding never holds a packet for another frame
	return len(l.packets) > 0 && l.packets[0].due <= now+slack
}

func (l *lane) take() Packet {
	p := l.packets[0].Packet
	l.packets = l.packets[1:]
	return p
}
