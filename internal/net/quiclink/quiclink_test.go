package quiclink

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/footfall/internal/core/panics"
	"example.com/footfall/internal/net/link"
	"example.com/footfall/internal/net/wire"
)

func listen(t *testing.T) *Host {
	host, err := Listen(netip.MustParseAddrPort("127.0.0.1:0"), netip.Addr{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = host.Close() })
	return host
}

// connect joins a host by a code, and returns the host's end of the link and the joiner's.
func connect(t *testing.T, host *Host, code string) (link.Conn, link.Conn) {
	accepted := make(chan link.Conn, 1)
	go func() {
		select {
		case c := <-host.joiners:
			c.Send(link.Packet{Data: []byte("welcome"), Reliable: true})
			accepted <- c
		case <-t.Context().Done():
		}
	}()
	joined, err := Join(t.Context(), code)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { joined.Close("goodbye") })
	return <-accepted, joined.Conn
}

func TestOnlyTheRightCodeAndVersionGetIn(t *testing.T) {
	host := listen(t)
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
		if _, err := join(t.Context(), c.code, c.version); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, waiting := host.Accept(); waiting {
		t.Error("one was let in")
	}
}

func TestEverySlipInACodeIsRefusedWithoutDialling(t *testing.T) {
	for _, address := range []string{"127.0.0.1:7777", "[::1]:7777"} {
		want := code{address: netip.MustParseAddrPort(address), fingerprint: [16]byte{1, 2, 3}, secret: [16]byte{4, 5, 6}}
		right := want.String()
		if got, err := parseCode(" " + strings.ToUpper(right) + "\n"); got != want || err != nil {
			t.Fatalf("%s read as %v, %v", right, got, err)
		}
		var slips []string
		for i := range len(right) {
			before, after := right[:i], right[i+1:]
			slips = append(slips, before, before+after)
			for _, wrong := range "abcdefghijklmnopqrstuvwxyz0123456789" {
				slips = append(slips, before+string(wrong)+after, before+string(wrong)+right[i:], right+string(wrong))
			}
			if after != "" {
				slips = append(slips, before+after[:1]+right[i:i+1]+after[1:])
			}
		}
		for _, slip := range slips {
			if got, err := parseCode(slip); err == nil && slip != right {
				t.Errorf("%s would dial %v", slip, got.address)
			}
		}
	}
}

// cable passes packets between a host and one joiner until it is cut. It returns a code that leads through it.
func cable(t *testing.T, host *Host, cut *atomic.Bool) string {
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	direct, _ := parseCode(host.Code)
	go func() {
		var joiner netip.AddrPort
		packet := make([]byte, 2048)
		for {
			size, from, err := socket.ReadFromUDPAddrPort(packet)
			if err != nil {
				return
			}
			to := joiner
			if from != direct.address {
				joiner = from
				to = direct.address
			}
			if !cut.Load() {
				_, _ = socket.WriteToUDPAddrPort(packet[:size], to) // QUIC sends again what is lost
			}
		}
	}()
	through := direct
	through.address = netip.MustParseAddrPort(socket.LocalAddr().String())
	return through.String()
}

func TestALinkOutlastsTheSilenceThatTheGameAllows(t *testing.T) {
	t.Parallel()
	var cut atomic.Bool
	host := listen(t)
	hostEnd, joinerEnd := connect(t, host, cable(t, host, &cut))
	cut.Store(true)
	time.Sleep(link.Timeout * time.Second)
	if err := errors.Join(hostEnd.Err(), joinerEnd.Err()); err != nil {
		t.Errorf("after %d s of silence: %v", link.Timeout, err)
	}
}

func TestAPanicOnALinksGoroutineComesOutWhereTheGamePollsIt(t *testing.T) {
	host := listen(t)
	_, joinerEnd := connect(t, host, host.Code)
	// Reading from no stream, and accepting from no listener, are bugs.
	brokenLink := start(joinerEnd.(*conn).quic, nil, largestFromHost, new(panics.Relay))
	brokenHost := new(Host)
	brokenHost.panics.Go(brokenHost.greetAll)
	for where, poll := range map[string]func(){
		"readFrame": func() { brokenLink.Receive() },
		"greetAll":  func() { brokenHost.Accept() },
	} {
		var game panics.Relay
		for game.First() == nil {
			game.Run(poll)
			runtime.Gosched()
		}
		if !strings.Contains(game.First().Stack, where) {
			t.Errorf("the stack lacks %s: %v", where, game.First())
		}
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
