package quiclink

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"example.com/footfall/internal/wire"
)

func TestOnlyTheRightCodeAndVersionGetIn(t *testing.T) {
	host, err := Listen(netip.MustParseAddrPort("127.0.0.1:0"), netip.Addr{})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = host.Close() }()
	right, _ := parseCode(host.Code)
	secret, fingerprint := right, right
	secret.secret[3]++
	fingerprint.fingerprint[3]++
	for want, c := range map[string]struct {
		code    string
		version byte
	}{
		"the join code is wrong":          {secret.String(), wire.Version},
		"not the one that made this code": {fingerprint.String(), wire.Version},
		"use the same release":            {host.Code, wire.Version + 1},
		"not a join code":                 {host.Code[:30], wire.Version},
	} {
		if _, err := join(c.code, c.version); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if len(host.Joiners) > 0 {
		t.Error("one was let in")
	}
}

func FuzzCode(f *testing.F) {
	f.Add(code{address: netip.MustParseAddrPort("127.0.0.1:7777")}.String())
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := parseCode(text); err == nil {
			if again, _ := parseCode(c.String()); again != c {
				t.Errorf("%v came back as %v", c, again)
			}
		}
	})
}
