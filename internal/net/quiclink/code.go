package quiclink

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"net/netip"
	"slices"
	"strings"
)

// A code is all that a joiner needs: where the host is, how to know it, and how to be let in.
// Its text ends with a CRC of the rest, since a slip in the address would dial a stranger.
type code struct {
	address     netip.AddrPort
	fingerprint [16]byte // of the host's certificate
	secret      [16]byte
}

// fingerprint returns the start of a certificate's SHA-256.
func fingerprint(certificate []byte) [16]byte {
	sum := sha256.Sum256(certificate)
	return [16]byte(sum[:])
}

var codeEncoding = base32.StdEncoding.WithPadding(base32.NoPadding)

var errBadCode = errors.New("this is not a join code, or it is mistyped; copy the whole of what `sandbox host` prints, and use the same release on both")

func (c code) String() string {
	address, _ := c.address.MarshalBinary() // it never fails
	data := slices.Concat(c.fingerprint[:], c.secret[:], address)
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	return strings.ToLower(codeEncoding.EncodeToString(data))
}

func parseCode(text string) (code, error) {
	const addressAt = 32
	text = strings.TrimSpace(text)
	data, err := codeEncoding.DecodeString(strings.ToUpper(text))
	if err != nil || len(data) < addressAt+crc32.Size {
		return code{}, errBadCode
	}
	c := code{fingerprint: [16]byte(data), secret: [16]byte(data[16:])}
	err = c.address.UnmarshalBinary(data[addressAt : len(data)-crc32.Size])
	// Only a code with the right CRC is written again as it was read.
	if err != nil || !c.address.IsValid() || !strings.EqualFold(c.String(), text) {
		return code{}, errBadCode
	}
	return c, nil
}
