package quiclink

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/subtle"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/netip"
	"time"

	"github.com/quic-go/quic-go"

	"example.com/footfall/internal/core/panics"
	"example.com/footfall/internal/net/link"
	"example.com/footfall/internal/net/wire"
)

// Host listens for joiners.
type Host struct {
	// Code is what a joiner needs. Whoever has it can join.
	Code string

	listener *quic.Listener
	secret   [16]byte
	joiners  chan link.Conn // those that have given the secret
	panics   panics.Relay
}

// Listen starts a host on an address of this machine's. The code tells joiners to
// use reachAt, if that is valid, which it must be for an address such as 0.0.0.0.
func Listen(address netip.AddrPort, reachAt netip.Addr) (*Host, error) {
	certificate, err := newCertificate()
	if err != nil {
		return nil, err
	}
	listener, err := quic.ListenAddr(address.String(), &tls.Config{
		Certificates: []tls.Certificate{certificate},
		NextProtos:   []string{protocol},
		MinVersion:   tls.VersionTLS13,
	}, quicConfig())
	if err != nil {
		return nil, err
	}
	if !reachAt.IsValid() {
		reachAt = address.Addr()
	}
	c := code{fingerprint: fingerprint(certificate.Certificate[0])}
	if bound, ok := listener.Addr().(*net.UDPAddr); ok {
		c.address = netip.AddrPortFrom(reachAt, uint16(bound.Port))
	}
	_, _ = rand.Read(c.secret[:]) // it never fails
	h := &Host{
		Code:     c.String(),
		listener: listener,
		secret:   c.secret,
		joiners:  make(chan link.Conn, wire.MaxPlayers),
	}
	h.panics.Go(h.greetAll)
	return h, nil
}

// newCertificate returns a self-signed certificate. A joiner checks only its fingerprint, so it needs no name.
func newCertificate() (tls.Certificate, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{NotAfter: time.Now().AddDate(10, 0, 0)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	return tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: private}, err
}

// Accept returns a link that has given the secret, if one is waiting. It raises
// any panic of the host's goroutines, so that the game can save its recording.
func (h *Host) Accept() (link.Conn, bool) {
	h.panics.Raise()
	select {
	case joiner := <-h.joiners:
		return joiner, true
	default:
		return nil, false
	}
}

// Close stops listening.
func (h *Host) Close() error { return h.listener.Close() }

// mostGreetings bounds the connections that have not yet given the secret.
const mostGreetings = 32

func (h *Host) greetAll() {
	greeting := make(chan struct{}, mostGreetings)
	for {
		q, err := h.listener.Accept(context.Background())
		if err != nil {
			return
		}
		select {
		case greeting <- struct{}{}:
			h.panics.Go(func() {
				defer func() { <-greeting }()
				h.greet(q)
			})
		default:
			refuse(q, "the host is busy; try again")
		}
	}
}

// largestFromJoiner bounds a joiner's reliable message. It has none to send but its greeting.
const largestFromJoiner = 256

// greet reads a joiner's greeting, which is its protocol version and then the secret, and lets it in or refuses it.
func (h *Host) greet(q *quic.Conn) {
	timer := refuseAfter(greetingTimeout, q, "the greeting took too long", &h.panics)
	defer timer.Stop()
	stream, err := q.AcceptStream(q.Context())
	var hello []byte
	if err == nil {
		hello, err = readFrame(stream, largestFromJoiner)
	}
	switch {
	case err != nil || len(hello) < 1+len(h.secret):
		refuse(q, "the greeting was malformed")
	case subtle.ConstantTimeCompare(hello[1:1+len(h.secret)], h.secret[:]) != 1:
		refuse(q, "the join code is wrong; copy the whole of what the host printed")
	case hello[0] != wire.Version:
		refuse(q, fmt.Sprintf("the host speaks protocol %d and this program %d; use the same release on both", wire.Version, hello[0]))
	default:
		select {
		case h.joiners <- start(q, stream, largestFromJoiner, &h.panics):
		case <-q.Context().Done():
		}
	}
}
