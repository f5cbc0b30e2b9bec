package quiclink

import (
	"context"
	"crypto/sha256"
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

// largestDownward bounds a host's message, of which the largest holds the level.
const largestDownward = 130 << 20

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
	errStranger := errors.New("the host there is not the one that made this code; ask for its new code")
	dialling, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	q, err := quic.DialAddr(dialling, c.address.String(), &tls.Config{
		NextProtos: []string{protocol}, MinVersion: tls.VersionTLS13,
		// No authority has signed the certificate. The code's fingerprint vouches for it instead.
		InsecureSkipVerify: true,
		VerifyPeerCertificate: func(chain [][]byte, _ [][]*x509.Certificate) error {
			if len(chain) > 0 {
				if sum := sha256.Sum256(chain[0]); [16]byte(sum[:]) == c.fingerprint {
					return nil
				}
			}
			return errStranger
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
	relay := new(panics.Relay)
	timer := refuseAfter(6*patience, q, "the host sent no welcome", relay)
	defer timer.Stop()
	forget := context.AfterFunc(ctx, func() {
		defer relay.Catch()
		refuse(q, "interrupted")
	})
	defer forget()
	stream, err := q.OpenStream()
	if err == nil {
		err = writeFrame(stream, append([]byte{version}, c.secret[:]...))
	}
	var first []byte
	if err == nil {
		first, err = readFrame(stream, largestDownward)
	}
	if err != nil {
		refuse(q, "the welcome could not be read")
		return nil, explain(err)
	}
	return &Joined{start(q, stream, largestDownward, relay), first, q.ConnectionStats().SmoothedRTT}, nil
}
