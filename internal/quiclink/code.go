package quiclink

import (
	"encoding/base32"
	"errors"
	"net/netip"
	"slices"
	"strings"
)

// A code is all that a joiner needs: where the host is, how to know it, and how to be let in.
type code struct {
	address     netip.AddrPort
	fingerprint [16]byte // the start of the SHA-256 of the host's certificate
	secret      [16]byte
}

var codeEncoding = base32.StdEncoding.WithPadding(base32.NoPadding)

func (c code) String() string {
	address, _ := c.address.MarshalBinary() // it never fails
	return strings.ToLower(codeEncoding.EncodeToString(slices.Concat(c.fingerprint[:], c.secret[:], address)))
}

func parseCode(text string) (c code, err error) {
	data, err := codeEncoding.DecodeString(strings.ToUpper(strings.TrimSpace(text)))
	if err != nil || len(data) < 32 || c.address.UnmarshalBinary(data[32:]) != nil || !c.address.IsValid() {
		return c, errors.New("this is not a join code; copy the whole of what `sandbox host` prints")
	}
	c.fingerprint, c.secret = [16]byte(data), [16]byte(data[16:])
	return c, nil
}
