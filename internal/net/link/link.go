// Package link carries bytes between a client and a server: within one process,
// and with emulated lag on top of that or of a real connection.
package link

import "errors"

// Timeout is how many seconds of silence disconnect a player.
const Timeout = 10

// Packet is one message. One that is not reliable may be lost, repeated or overtaken.
type Packet struct {
	Data     []byte
	Reliable bool
}

// Conn is one end of a link. None of its methods waits.
type Conn interface {
	Send(p Packet)
	// Receive returns the next packet, if one has arrived.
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

func (e *pipeEnd) Receive() (Packet, bool) {
	if len(e.inbox) == 0 {
		return Packet{}, false
	}
	p := e.inbox[0]
	e.inbox = e.inbox[1:]
	return p, true
}

func (e *pipeEnd) Close(reason string) {
	e.err = errors.New(reason)
	e.other.err = e.err
}

func (e *pipeEnd) Err() error { return e.err }
