// Package quiclink is the real link: QUIC, with datagrams for what may be lost and
// one stream for what may not.
package quiclink

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"time"

	"github.com/quic-go/quic-go"

	"example.com/footfall/internal/core/panics"
	"example.com/footfall/internal/core/printable"
	"example.com/footfall/internal/net/link"
)

const protocol = "footfall"

// greetingTimeout is how long an unfinished greeting is waited for.
const greetingTimeout = 5 * time.Second

// idleTimeout outlasts the game's own timeout, so that the game decides when a player has gone.
const idleTimeout = (link.Timeout + 2) * time.Second

func quicConfig() *quic.Config {
	return &quic.Config{
		EnableDatagrams:       true,
		MaxIdleTimeout:        idleTimeout,
		HandshakeIdleTimeout:  greetingTimeout,
		KeepAlivePeriod:       time.Second,
		MaxIncomingStreams:    1,
		MaxIncomingUniStreams: -1, // none
	}
}

// conn adapts a connection, whose calls wait, to a link.Conn, whose calls do not.
type conn struct {
	quic               *quic.Conn
	inbox              chan link.Packet
	reliable, datagram chan link.Packet // waiting to be sent
	// panics holds a panic of its goroutines, for Receive to raise where the game can save its recording.
	panics *panics.Relay
}

const queueLength = 1024

// start runs a greeted connection. Its peer's reliable messages may be up to limit bytes.
func start(q *quic.Conn, stream *quic.Stream, limit int, relay *panics.Relay) *conn {
	c := &conn{
		quic:     q,
		inbox:    make(chan link.Packet, queueLength),
		reliable: make(chan link.Packet, queueLength),
		datagram: make(chan link.Packet, queueLength),
		panics:   relay,
	}
	relay.Go(func() { c.read(func() ([]byte, error) { return q.ReceiveDatagram(q.Context()) }) })
	relay.Go(func() { c.read(func() ([]byte, error) { return readFrame(stream, limit) }) })
	relay.Go(func() { c.write(c.reliable, func(data []byte) error { return writeFrame(stream, data) }) })
	relay.Go(func() { c.write(c.datagram, q.SendDatagram) })
	return c
}

func (c *conn) read(next func() ([]byte, error)) {
	for {
		data, err := next()
		if err != nil {
			c.Close("a message was too long, or cut short")
			return
		}
		select {
		case c.inbox <- link.Packet{Data: data}:
		case <-c.quic.Context().Done():
			return
		}
	}
}

func (c *conn) write(queue <-chan link.Packet, send func([]byte) error) {
	for {
		select {
		case p := <-queue:
			if send(p.Data) != nil && p.Reliable { // a datagram may be lost anyway
				return
			}
		case <-c.quic.Context().Done():
			return
		}
	}
}

func (c *conn) Send(p link.Packet) {
	queue := c.datagram
	if p.Reliable {
		queue = c.reliable
	}
	select {
	case queue <- p:
	default:
		if p.Reliable {
			c.panics.Go(func() { c.Close("it fell too far behind") })
		}
	}
}

func (c *conn) Receive() (link.Packet, bool) {
	c.panics.Raise()
	select {
	case p := <-c.inbox:
		return p, true
	default:
		return link.Packet{}, false
	}
}

func (c *conn) Close(reason string) { refuse(c.quic, reason) }

func (c *conn) Err() error { return explain(context.Cause(c.quic.Context())) }

func refuse(q *quic.Conn, reason string) { _ = q.CloseWithError(0, reason) } // the connection ends even if this fails

// refuseAfter ends a connection unless the timer is stopped in time.
func refuseAfter(wait time.Duration, q *quic.Conn, reason string, relay *panics.Relay) *time.Timer {
	return time.AfterFunc(wait, func() {
		defer relay.Catch()
		refuse(q, reason)
	})
}

// explain puts the end of a connection into a player's words.
func explain(err error) error {
	if closed, ok := errors.AsType[*quic.ApplicationError](err); ok {
		return errors.New(printable.Line(closed.ErrorMessage))
	}
	if _, ok := errors.AsType[*quic.IdleTimeoutError](err); ok {
		return errors.New("the other side does not answer")
	}
	return err
}

// writeFrame writes a message on a stream, after its length.
func writeFrame(w io.Writer, data []byte) error {
	_, err := w.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(len(data))), data...))
	return err
}

func readFrame(r io.Reader, limit int) ([]byte, error) {
	var size uint32
	if err := binary.Read(r, binary.LittleEndian, &size); err != nil {
		return nil, err
	}
	if int64(size) > int64(limit) {
		return nil, errors.New("a message is over the limit")
	}
	data, err := io.ReadAll(io.LimitReader(r, int64(size))) // this allocates only for bytes that really come
	if err == nil && len(data) < int(size) {
		err = io.ErrUnexpectedEOF
	}
	return data, err
}
