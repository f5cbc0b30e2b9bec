package quiclink

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"time"

	"github.com/quic-go/quic-go"

	"example.com/footfall/internal/core/panics"
	"example.com/footfall/internal/net/link"
	"example.com/footfall/internal/net/wire"
)

// largestFromHost bounds a host's message, of which the largest holds the level.
const largestFromHost = 130 << 20

// Joined is a link that a host has let in.
type Joined struct {
	link.Conn
	First     []byte // the host's first message
	RoundTrip time.Duration
}

// Join connects to the host that a code names. It stops waiting for the host if the context ends.
func Join(ctx context.Context, text string) (*Joined, error) { return join(ctx, text, wire.Version) }

func join(ctx context.Context, text string, version byte) (*Joined, error) {
	c, err := parseCode(text)
	if err != nil {
		return nil, err
	}
	q, err := dial(ctx, c)
	if err != nil {
		return nil, err
	}
	relay := new(panics.Relay)
	timer := refuseAfter(6*greetingTimeout, q, "the host sent no welcome", relay)
	defer timer.Stop()
	stopWatching := context.AfterFunc(ctx, func() {
		defer relay.Catch()
		refuse(q, "interrupted")
	})
	defer stopWatching()
	stream, err := q.OpenStream()
	if err == nil {
		err = writeFrame(stream, append([]byte{version}, c.secret[:]...))
	}
	var first []byte
	if err == nil {
		first, err = readFrame(stream, largestFromHost)
	}
	if err != nil {
		refuse(q, "the welcome could not be read")
		return nil, explain(err)
	}
	return &Joined{
		Conn:      start(q, stream, largestFromHost, relay),
		First:     first,
		RoundTrip: q.ConnectionStats().SmoothedRTT,
	}, nil
}

// dial connects to the address in a code, if the host there is the one that made the code.
func dial(ctx context.Context, c code) (*quic.Conn, error) {
	errStranger := errors.New("the host there is not the one that made this code; ask for its new code")
	dialling, cancel := context.WithTimeout(ctx, greetingTimeout)
	defer cancel()
	q, err := quic.DialAddr(dialling, c.address.String(), &tls.Config{
		NextProtos: []string{protocol},
		MinVersion: tls.VersionTLS13,
		// No authority has signed the certificate. The code's fingerprint vouches for it instead.
		InsecureSkipVerify: true,
		VerifyPeerCertificate: func(chain [][]byte, _ [][]*x509.Certificate) error {
			if len(chain) == 0 || fingerprint(chain[0]) != c.fingerprint {
				return errStranger
			}
			return nil
		},
	}, quicConfig())
	switch {
	case errors.Is(err, errStranger):
		return nil, errStranger
	case err != nil && ctx.Err() != nil:
		return nil, errors.New("interrupted")
	case err != nil:
		return nil, fmt.Errorf("no host answers at %v; check that it is running, and that this is its latest code", c.address)
	}
	return q, nil
}
